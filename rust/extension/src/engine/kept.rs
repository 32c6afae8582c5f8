//! A node that is read in every tick or frame.

use std::ops::Deref;

use godot::prelude::*;

/// A `Gd` takes a global lock each time that it is dereferenced, which costs more than most calls.
/// This does so once. Each call still checks that the node is alive.
#[ouroboros::self_referencing]
pub struct KeptNode {
    gd: Gd<Node3D>,
    #[borrows(gd)]
    node: &'this Node3D,
}

impl KeptNode {
    pub fn of(node: Gd<Node3D>) -> Self {
        Self::new(node, |gd| gd)
    }

    pub fn gd(&self) -> &Gd<Node3D> {
        self.borrow_gd()
    }
}

impl Deref for KeptNode {
    type Target = Node3D;

    fn deref(&self) -> &Node3D {
        self.borrow_node()
    }
}
