use std::f32::consts::TAU;

use glam::Vec3;

use crate::math::Pose;

/// The yaws from which a thing can be used, from its −Z and positive about its +Y.
///
/// They run counter-clockwise from the first to the second, through the back if need be.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sides {
    pub from: f32,
    pub to: f32,
}

impl Sides {
    /// A scene stores 180° with less precision than it takes to close the circle.
    const ROUNDING: f32 = 1e-4;

    /// Whether `user` stands on these sides of `thing`, or within `tolerance` of them.
    pub fn admit(self, thing: Pose, user: Vec3, tolerance: f32) -> bool {
        let span = self.to - self.from;
        if span.abs() >= TAU - Self::ROUNDING {
            return true;
        }
        let local = Pose::at(user).relative_to(thing).position;
        let (yaw, slack) = ((-local.x).atan2(-local.z), tolerance + Self::ROUNDING);
        (yaw - self.from + slack).rem_euclid(TAU) <= span.rem_euclid(TAU) + 2.0 * slack
    }
}
