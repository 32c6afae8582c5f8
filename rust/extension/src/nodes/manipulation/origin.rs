//! Where an item began.

use std::cell::Cell;

use glam::Vec3;
use godot::prelude::*;
use interaction_core::math::Pose;
use interaction_core::net::protocol::Streamed;

use crate::engine::casts::Cast;
use crate::engine::convert::{ToCore, ToEngine, scale_of};
use crate::engine::weak::WeakGd;
use crate::world::Body;

/// A body that only settles by this much is, for other peers, still where the scene put it.
const UNMOVED_DISTANCE: f32 = 0.0005;
const UNMOVED_ANGLE: f32 = 0.0005;

/// A place under the node that was the item's parent then, so that it travels with a ship or a lift.
#[derive(Clone, Copy)]
struct Spot {
    parent: Option<WeakGd<Node3D>>,
    local: Transform3D,
    global: Transform3D,
}

impl Spot {
    fn of(node: WeakGd<Node3D>) -> Option<Self> {
        let node = node.in_tree()?;
        let parent = node.get_parent_node_3d().map(|parent| WeakGd::new(&parent));
        Some(Self { parent, local: node.get_transform(), global: node.get_global_transform() })
    }

    fn pose(self) -> Option<Pose> {
        let parent = self.parent.and_then(WeakGd::in_tree);
        parent.map_or(self.global, |parent| parent.get_global_transform() * self.local).to_core()
    }
}

pub struct Origin {
    node: WeakGd<Node3D>,
    /// Where its scene put it, which every peer knows without being told.
    authored: Cell<Option<Spot>>,
    /// Where it was, and whether it was frozen, once the game's scripts had set it up.
    start: Cell<Option<(Spot, bool)>>,
}

impl Origin {
    pub fn new(node: WeakGd<Node3D>) -> Self {
        Self { node, authored: Cell::new(Spot::of(node)), start: Cell::new(None) }
    }

    pub fn settle(&self, body: &Body) {
        if self.start.get().is_none() {
            self.start.set(Spot::of(self.node).map(|spot| (spot, body.is_frozen())));
        }
    }

    /// The node is about to be scaled about its parent's origin.
    pub fn rescale(&self, ratio: f32) {
        let grow = |spot: Spot| Spot { local: spot.local.scaled(Vector3::splat(ratio)), ..spot };
        self.authored.set(self.authored.get().map(grow));
        self.start.set(self.start.get().map(|(spot, frozen)| (grow(spot), frozen)));
    }

    pub fn authored(&self) -> Option<Pose> {
        self.authored.get()?.pose()
    }

    /// The item's pose for other peers. It is relative to its first parent for as long as the item
    /// and whoever pulls it are under that, so that nothing lags behind a ship.
    pub fn streamed(
        &self,
        node: &Gd<Node3D>,
        pose: Pose,
        puller: Option<Gd<Node3D>>,
    ) -> Option<Streamed> {
        let first = self.authored.get()?.parent;
        let parent = node
            .get_parent()
            .filter(|own| first.is_some_and(|first| first.id() == own.instance_id_unchecked()));
        let parent = parent.filter(|parent| puller.is_none_or(|pawn| parent.is_ancestor_of(&pawn)));
        let frame = parent.and_then(|parent| Some(parent.as_a::<Node3D>()?.get_global_transform()));
        let is_uniform = |&frame: &Transform3D| {
            let scale = scale_of(frame);
            scale.abs_diff_eq(Vec3::splat(scale.x), 1e-4) && scale.x > 1e-4
        };
        Some(match frame.filter(is_uniform) {
            Some(Transform3D::IDENTITY) => Streamed::LocalPose(pose),
            Some(frame) if node.is_set_as_top_level() => Streamed::LocalPose(
                (frame.affine_inverse() * node.get_global_transform()).to_core()?,
            ),
            Some(_) => Streamed::LocalPose(node.get_transform().to_core()?),
            None => Streamed::Pose(pose),
        })
    }

    /// Where a streamed value puts the item, in world space.
    pub fn resolve(&self, streamed: Streamed) -> Option<Pose> {
        match streamed {
            Streamed::Pose(pose) => Some(pose),
            Streamed::LocalPose(local) => {
                Spot { local: local.to_engine(), global: local.to_engine(), ..self.authored.get()? }
                    .pose()
            }
            Streamed::Number(_) => None,
        }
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
