//! Where a hand points: its view cone, and the aim that a third-person camera gives it.

use std::cmp::Ordering;

use glam::{Quat, Vec3};

use crate::math::Pose;

/// The angle between the way that `hand` faces and `point`. 0 for a point in the hand.
pub fn angle_off(hand: Pose, point: Vec3) -> f32 {
    let (forward, toward) = (hand.forward(), point - hand.position);
    if toward.length() < 1e-4 {
        return 0.0;
    }
    forward.cross(toward).length().atan2(forward.dot(toward))
}

/// How good a target in a cone is.
#[derive(Clone, Copy, Debug)]
pub struct Rank {
    pub score: f64,
    pub angle: f32,
}

impl Rank {
    /// The higher score comes first, and of equal ones the smaller angle.
    pub fn best_first(self, other: Self) -> Ordering {
        // Adding zero turns −0 into 0, which `total_cmp` would tell apart.
        (other.score + 0.0).total_cmp(&(self.score + 0.0)).then(self.angle.total_cmp(&other.angle))
    }
}

/// The distances along a camera's view between which a hand looks for something to aim at: from
/// abreast of the hand, so that nothing behind the pawn counts, to the end of its reach.
pub fn camera_span(camera: Pose, hand: Vec3, reach: f32) -> [f32; 2] {
    let abreast = (hand - camera.position).dot(camera.forward()).max(0.0);
    let aside = (camera.position + camera.forward() * abreast).distance(hand);
    let ahead = if aside < reach { (reach * reach - aside * aside).sqrt() } else { reach };
    [abreast, abreast + ahead]
}

/// The least turn of `camera` that makes it face along `direction`.
pub fn facing(camera: Pose, direction: Vec3) -> Quat {
    let turn = |direction| Quat::from_rotation_arc(camera.forward().normalize(), direction);
    let direction = direction.try_normalize().filter(|direction| direction.is_normalized());
    (direction.map_or(Quat::IDENTITY, turn) * camera.rotation).normalize()
}
