use glam::Vec3;
use serde::{Deserialize, Serialize};

/// How a rigid thing moves, measured at one of its points.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Velocity {
    /// Metres a second.
    pub linear: Vec3,
    /// Radians a second, about this axis.
    pub angular: Vec3,
}

/// The fastest that a thrown item may move.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SpeedLimits {
    /// Metres a second.
    pub linear: f32,
    /// Radians a second.
    pub angular: f32,
}

impl Velocity {
    /// At rest.
    pub const ZERO: Self = Self { linear: Vec3::ZERO, angular: Vec3::ZERO };

    /// Whether no component is NaN or infinite.
    pub fn is_finite(self) -> bool {
        self.linear.is_finite() && self.angular.is_finite()
    }

    /// The velocity of an item that leaves a palm moving like this.
    ///
    /// `lever` runs from the palm to the item's centre of mass, so a flick of the wrist throws a
    /// long item. The result is within `limits`, and is zero if any input is not finite.
    pub fn thrown(self, lever: Vec3, limits: SpeedLimits) -> Self {
        if !self.is_finite() || !lever.is_finite() {
            return Self::ZERO;
        }
        // Double precision, because the length of a finite `Vec3` can overflow.
        let angular = self.angular.as_dvec3().clamp_length_max(limits.angular.max(0.0).into());
        let linear = (self.linear.as_dvec3() + angular.cross(lever.as_dvec3()))
            .clamp_length_max(limits.linear.max(0.0).into());
        Self { linear: linear.as_vec3(), angular: angular.as_vec3() }
    }
}
