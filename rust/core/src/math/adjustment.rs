use glam::{Quat, Vec3};
use serde::{Deserialize, Serialize};

use super::Pose;

/// What a player with a mouse has done to an item since taking it: moved, turned and scaled it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Adjustment {
    /// In the palm's axes.
    pub shift: Vec3,
    /// About the item's origin, in the palm's axes.
    pub turn: Quat,
    /// A factor on its scale.
    pub zoom: f32,
}

impl Default for Adjustment {
    fn default() -> Self {
        Self::NONE
    }
}

impl Adjustment {
    /// The item as it was taken.
    pub const NONE: Self = Self { shift: Vec3::ZERO, turn: Quat::IDENTITY, zoom: 1.0 };

    /// The nearest that an item can be pulled, unless it was taken nearer.
    const NEAREST: f32 = 0.3;
    /// The farthest that it can be moved sideways.
    const SIDEWAYS: f32 = 1.0;

    /// Whether it is safe to compute with.
    pub fn is_valid(self) -> bool {
        Pose::new(self.shift, self.turn).is_valid() && (1e-6..=1e6).contains(&self.zoom)
    }

    /// Keeps an item that was taken at `offset` in front of the palm and within `reach`.
    pub fn limited(self, offset: Pose, reach: f32) -> Self {
        let depth = -offset.position.z;
        let along = self.shift.z.clamp((depth - reach).min(0.0), (depth - Self::NEAREST).max(0.0));
        Self { shift: self.shift.truncate().clamp_length_max(Self::SIDEWAYS).extend(along), ..self }
    }

    /// Where an item that was taken at `offset` is in the palm now.
    pub fn apply(self, offset: Pose) -> Pose {
        Pose::new(offset.position + self.shift, (self.turn * offset.rotation).normalize())
    }

    /// The adjustment `fraction` of the way to `other`.
    pub fn lerp(self, other: Self, fraction: f32) -> Self {
        Self {
            shift: self.shift.lerp(other.shift, fraction),
            turn: self.turn.slerp(other.turn, fraction).normalize(),
            zoom: self.zoom + (other.zoom - self.zoom) * fraction,
        }
    }
}
