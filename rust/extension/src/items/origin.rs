//! Where an item began, and the frame in which its pose is streamed.

use interaction_core::net::protocol::Streamed;

use crate::engine::convert::scale_of;
use crate::prelude::*;

/// Gives a parent's transform in the world, if that is in the tree.
type ReadParent<'a> = &'a dyn Fn(WeakGd<Node3D>) -> Option<Transform3D>;

pub fn read_parent(parent: WeakGd<Node3D>) -> Option<Transform3D> {
    Some(parent.in_tree()?.get_global_transform())
}

/// A place under the node that was the item's parent then, so that it travels with a ship or a lift.
#[derive(PartialEq)]
struct Spot {
    parent: Option<WeakGd<Node3D>>,
    local: Transform3D,
    /// For when the parent is gone. None if it is the same as `local`.
    global: Option<Box<Transform3D>>,
}

impl Spot {
    /// `offset` leads from the node to the spot.
    fn of(node: &Node3D, offset: Option<Transform3D>) -> Self {
        let parent = node.get_parent_node_3d().map(|parent| WeakGd::new(&parent));
        let [local, global] = [node.get_transform(), node.get_global_transform()]
            .map(|own| offset.map_or(own, |offset| own * offset));
        Self { parent, local, global: (global != local).then(|| Box::new(global)) }
    }

    fn pose(&self, read: ReadParent) -> Option<Pose> {
        let global = self.global.as_deref().copied().unwrap_or(self.local);
        self.parent.and_then(read).map_or(global, |parent| parent * self.local).to_core()
    }
}

pub struct Origin {
    /// Where its scene put the item, which every peer knows without being told.
    authored: Spot,
    /// Where the item was once the game's scripts had set it up, if that is somewhere else.
    /// Until then, where a handle that begins with some travel was.
    start: Option<Box<Spot>>,
    /// Whether the item was frozen then. None until that time.
    pub began_frozen: Option<bool>,
}

impl Origin {
    /// `node` must be in the tree, here and below.
    pub fn new(node: &Node3D) -> Self {
        Self { authored: Spot::of(node, None), start: None, began_frozen: None }
    }

    pub fn note_start(&mut self, node: &Node3D, is_frozen: bool) {
        self.began_frozen = Some(is_frozen);
        let offset =
            self.start.take().map(|resumed| resumed.local.affine_inverse() * self.authored.local);
        self.start =
            Some(Spot::of(node, offset)).filter(|start| *start != self.authored).map(Box::new);
    }

    /// The item is a handle that begins with some travel, and belongs at `rest` in its parent.
    pub fn set_rest(&mut self, node: &Node3D, rest: Transform3D) {
        self.start = Some(Box::new(Spot::of(node, None)));
        self.authored = Spot::of(node, Some(node.get_transform().affine_inverse() * rest));
    }

    /// The node is about to be scaled about its parent's origin.
    pub fn rescale(&mut self, ratio: f32) {
        for spot in self.start.as_deref_mut().into_iter().chain([&mut self.authored]) {
            spot.local = spot.local.scaled(Vector3::splat(ratio));
        }
    }

    pub fn authored_pose(&self, read: ReadParent) -> Option<Pose> {
        self.authored.pose(read)
    }

    pub fn authored_transform(&self) -> Transform3D {
        self.authored.local
    }

    /// None until the start has been noted.
    pub fn home(&self) -> Option<Pose> {
        self.began_frozen
            .and_then(|_| self.start.as_deref().unwrap_or(&self.authored).pose(&read_parent))
    }

    /// The item's pose for other peers. It is relative to its first parent for as long as the item
    /// and whoever pulls it are under that, so that nothing lags behind a ship.
    pub fn streamed(
        &self,
        node: &Node3D,
        parent: Option<WeakGd<Node>>,
        pose: Pose,
        puller: Option<Gd<Node3D>>,
        read: ReadParent,
    ) -> Option<Streamed> {
        let first = self.authored.parent.filter(|first| Some(first.cast()) == parent);
        let frame = first.filter(|first| {
            puller.is_none_or(|pawn| first.get().is_some_and(|first| first.is_ancestor_of(&pawn)))
        });
        let is_uniform = |frame: Transform3D| {
            let scale = scale_of(frame);
            scale.abs_diff_eq(Vec3::splat(scale.x), 1e-4) && scale.x > 1e-4
        };
        Some(match frame.and_then(read) {
            Some(Transform3D::IDENTITY) => Streamed::LocalPose(pose),
            Some(frame) if is_uniform(frame) && node.is_set_as_top_level() => Streamed::LocalPose(
                (frame.affine_inverse() * node.get_global_transform()).to_core()?,
            ),
            Some(frame) if is_uniform(frame) => {
                Streamed::LocalPose(node.get_transform().to_core()?)
            }
            _ => Streamed::Pose(pose),
        })
    }

    /// Where a streamed value puts the item, in world space.
    pub fn resolve(&self, streamed: Streamed) -> Option<Pose> {
        match streamed {
            Streamed::Pose(pose) => Some(pose),
            Streamed::LocalPose(local) => match self.authored.parent.and_then(read_parent) {
                None | Some(Transform3D::IDENTITY) => Some(local),
                Some(parent) => (parent * local.to_engine()).to_core(),
            },
            Streamed::Number(_) | Streamed::Tilt(_) | Streamed::Aboard(..) => None,
        }
    }

    /// Whether the item is still under its first parent, and so moves with that.
    pub fn is_under(&self, parent: Option<WeakGd<Node>>) -> bool {
        self.authored.parent.map(WeakGd::cast) == parent
    }
}
