use glam::Vec3;

use crate::math::Pose;

/// One level step of at most `length` toward `goal`, and the turn about +Y that goes with it, so
/// that the pawn faces as the goal does when it gets there.
pub fn stride(pawn: Pose, goal: Pose, length: f32) -> (Vec3, f32) {
    let way = (goal.position - pawn.position).with_y(0.0);
    let fraction = if way.length() > length { length / way.length() } else { 1.0 };
    let (from, to) = (pawn.forward().with_y(0.0), goal.forward().with_y(0.0));
    let level = from.length().min(to.length()) > 1e-3;
    let turn = if level { from.cross(to).y.atan2(from.dot(to)) } else { 0.0 };
    (way * fraction, turn * fraction)
}
