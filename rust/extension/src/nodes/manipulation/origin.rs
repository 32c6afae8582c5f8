//! Where an item began.

use std::cell::Cell;

use godot::prelude::*;
use interaction_core::math::Pose;

use crate::convert::ToCore;
use crate::handle::Handle;
use crate::world::Body;

/// A body that only settles by this much is, for other peers, still where the scene put it.
const UNMOVED_DISTANCE: f32 = 0.0005;
const UNMOVED_ANGLE: f32 = 0.0005;

/// A place under the node that was the item's parent then, so that it travels with a ship or a lift.
#[derive(Clone, Copy)]
struct Spot {
    parent: Option<Handle<Node3D>>,
    local: Transform3D,
    global: Transform3D,
}

impl Spot {
    fn of(node: Handle<Node3D>) -> Option<Self> {
        let node = node.in_tree()?;
        let parent = node.get_parent_node_3d().map(|parent| Handle::new(&parent));
        Some(Self { parent, local: node.get_transform(), global: node.get_global_transform() })
    }

    fn pose(self) -> Option<Pose> {
        let parent = self.parent.and_then(Handle::in_tree);
        parent.map_or(self.global, |parent| parent.get_global_transform() * self.local).to_core()
    }
}

pub struct Origin {
    node: Handle<Node3D>,
    /// Where its scene put it, which every peer knows without being told.
    authored: Option<Spot>,
    /// Where it was, and whether it was frozen, once the game's scripts had set it up.
    start: Cell<Option<(Spot, bool)>>,
}

impl Origin {
    pub fn new(node: Handle<Node3D>) -> Self {
        Self { node, authored: Spot::of(node), start: Cell::new(None) }
    }

    pub fn settle(&self, body: &Body) {
        if self.start.get().is_none() {
            self.start.set(Spot::of(self.node).map(|spot| (spot, body.is_frozen())));
        }
    }

    pub fn authored(&self) -> Option<Pose> {
        self.authored?.pose()
    }

    pub fn is_as_authored(&self, pose: Pose) -> bool {
        self.authored()
            .is_some_and(|authored| authored.is_near(pose, UNMOVED_DISTANCE, UNMOVED_ANGLE))
    }

    pub fn home(&self) -> Option<Pose> {
        self.start.get().map(|(spot, _)| spot).or_else(|| Spot::of(self.node))?.pose()
    }

    pub fn began_frozen(&self) -> Option<bool> {
        self.start.get().map(|(_, frozen)| frozen)
    }
}
