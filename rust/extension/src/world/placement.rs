//! Reading and writing poses, as simulated and as drawn.

use std::cell::Cell;
use std::iter;

use glam::Vec3;
use godot::prelude::*;
use interaction_core::math::Pose;

use crate::engine::convert::{ToCore, scale_of, scaled};
use crate::sparse::Sparse;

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

/// Moves one node again and again, leaving its scale alone.
#[derive(Default)]
pub struct Placer {
    /// Reading the scale back each frame would let rounding errors add up.
    scale: Cell<Vec3>,
    /// The last pose that it was put at, and the transform for that.
    last: Sparse<(Pose, Transform3D)>,
}

impl Placer {
    /// The node has been scaled on purpose, however slightly.
    pub fn forget_scale(&self) {
        self.scale.take();
        self.last.set(None);
    }

    pub fn place(&self, node: &mut Gd<Node3D>, pose: Pose) {
        self.place_unless(node, pose, |_, _| false);
    }

    /// As [`place`](Self::place), unless the node is there but for rounding.
    pub fn nudge(&self, node: &mut Gd<Node3D>, pose: Pose) {
        // A transform under a parent cannot be more exact than this.
        let rounding = 1e-6 + 2.0 * f32::EPSILON * pose.position.length();
        self.place_unless(node, pose, |current, next| {
            current.origin.distance_to(next.origin) <= rounding
                && current
                    .basis
                    .to_core()
                    .abs_diff_eq(next.basis.to_core(), 2e-6 * self.scale.get().abs().max_element())
        });
    }

    fn place_unless(
        &self,
        node: &mut Gd<Node3D>,
        pose: Pose,
        is_there: impl FnOnce(Transform3D, Transform3D) -> bool,
    ) {
        let current = node.get_global_transform();
        if self.last.get() == Some((pose, current)) {
            return;
        }
        let scale = scale_of(current);
        if !scale.abs_diff_eq(self.scale.get(), 1e-4) {
            self.scale.set(if scale.is_finite() { scale } else { Vec3::ONE });
        }
        let next = scaled(pose, self.scale.get());
        if next != current && !is_there(current, next) {
            self.last.set(Some((pose, next)));
            node.set_global_transform(next);
        }
    }
}
