//! Reading and writing poses, as simulated and as drawn.

use std::cell::{Cell, RefCell};
use std::iter;

use interaction_core::math::Placer;

use crate::engine::convert::affine;
use crate::prelude::*;

thread_local! {
    static INTERPOLATES: Cell<bool> = const { Cell::new(false) };
}

/// Call before placing things: the poses as drawn are worked out only if the tree interpolates.
pub fn note_interpolation(tree: &SceneTree) {
    INTERPOLATES.set(tree.is_physics_interpolation_enabled());
}

pub fn interpolates() -> bool {
    INTERPOLATES.get()
}

pub fn pose_of(node: &Node3D) -> Option<Pose> {
    node.get_global_transform().to_core()
}

/// Where a node appears in this frame, which under physics interpolation is not where it is.
pub fn drawn_pose(node: &Gd<Node3D>) -> Option<Pose> {
    Some(as_drawn(node, pose_of(node)?))
}

/// Where a `pose` that is fixed to `node` appears in this frame.
pub fn as_drawn(node: &Gd<Node3D>, pose: Pose) -> Pose {
    interpolation(node).map_or(pose, |(real, drawn)| drawn * pose.relative_to(real))
}

/// Where a node that is not interpolated itself must be to appear at `pose`, whatever its parents do.
pub fn to_appear_at(node: &Gd<Node3D>, pose: Pose) -> Pose {
    interpolation(node).map_or(pose, |(real, drawn)| real * pose.relative_to(drawn))
}

/// The real and the drawn pose of the nearest interpolated node that carries `node`.
///
/// Godot works out interpolated transforms before `_process`, so asking `node` itself would miss
/// a camera that has been turned since.
fn interpolation(node: &Gd<Node3D>) -> Option<(Pose, Pose)> {
    interpolates().then_some(())?;
    let mut carriers = iter::successors(Some(node.clone()), |node| node.get_parent_node_3d());
    let mut carrier = carriers.find(|node| node.is_physics_interpolated())?;
    Some((pose_of(&carrier)?, carrier.get_global_transform_interpolated().to_core()?))
}

/// A node that is moved again and again. See [`Placer::next`].
pub struct PlacedNode {
    pub node: Gd<Node3D>,
    placer: RefCell<Placer>,
}

impl PlacedNode {
    pub fn new(node: Gd<Node3D>) -> Self {
        Self { node, placer: RefCell::default() }
    }

    pub fn place(&self, pose: Pose, roughly: bool) {
        let current = affine(self.node.get_global_transform());
        let next = self.placer.borrow_mut().next(current, pose, roughly);
        next.inspect(|next| self.node.clone().set_global_transform(next.to_engine()));
    }

    pub fn place_in_parent(&self, pose: Pose) {
        let node = &mut *self.node.clone();
        let next = self.placer.borrow_mut().next(affine(node.get_transform()), pose, true);
        next.inspect(|next| node.set_transform(next.to_engine()));
    }

    pub fn forget_scale(&self) {
        self.placer.take();
    }
}
