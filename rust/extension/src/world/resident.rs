//! A node that is known to be in the tree, and so is read with one call into the engine.

use std::cell::{Cell, RefCell};

use godot::prelude::*;
use interaction_core::math::Pose;

use crate::engine::convert::ToCore;

/// Its owner must hear of the node leaving the tree, which it does before it is freed.
#[derive(Default)]
pub struct Resident {
    node: RefCell<Option<Gd<Node3D>>>,
    /// The last transform that it had, and that as a pose.
    seen: Cell<Option<(Transform3D, Option<Pose>)>>,
}

impl Resident {
    pub fn set(&self, node: Option<Gd<Node3D>>) {
        self.node.replace(node);
    }

    /// None while the node is not known. `read` must not change the engine or call a script.
    pub fn read<R>(&self, read: impl FnOnce(&Gd<Node3D>) -> R) -> Option<R> {
        self.node.borrow().as_ref().map(read)
    }

    /// The pose of the node, or else of the one that `otherwise` finds.
    pub fn pose(&self, otherwise: impl FnOnce() -> Option<Gd<Node3D>>) -> Option<Pose> {
        let known = self.read(|node| node.get_global_transform());
        let transform = known.or_else(|| Some(otherwise()?.get_global_transform()))?;
        let seen = self.seen.get().filter(|&(seen, _)| seen == transform);
        let seen = seen.unwrap_or_else(|| (transform, transform.to_core()));
        self.seen.set(Some(seen));
        seen.1
    }
}
