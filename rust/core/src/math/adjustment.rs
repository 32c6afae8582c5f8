use glam::{Quat, Vec3};
use serde::{Deserialize, Serialize};

use super::Pose;

/// What a player with a mouse has done to an item since taking it: pushed, turned and scaled it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Adjustment {
    /// Along the palm's −Z.
    pub push: f32,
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
    pub const NONE: Self = Self { push: 0.0, turn: Quat::IDENTITY, zoom: 1.0 };

    /// The nearest that an item can be pulled, unless it was taken nearer.
    const NEAREST: f32 = 0.3;

    /// Whether it is safe to compute with.
    pub fn is_valid(self) -> bool {
        Pose::new(Vec3::Z * self.push, self.turn).is_valid() && (1e-6..=1e6).contains(&self.zoom)
    }

    /// Keeps an item that was taken at `offset` in front of the palm and within `reach`.
    pub fn limited(self, offset: Pose, reach: f32) -> Self {
        let depth = -offset.position.z;
        Self {
            push: self.push.clamp((Self::NEAREST - depth).min(0.0), (reach - depth).max(0.0)),
            ..self
        }
    }

    /// Where an item that was taken at `offset` is in the palm now.
    pub fn apply(self, offset: Pose) -> Pose {
        Pose::new(offset.position - Vec3::Z * self.push, (self.turn * offset.rotation).normalize())
    }

    /// The adjustment that undoes this one.
    pub fn inverse(self) -> Self {
        Self { push: -self.push, turn: self.turn.conjugate(), zoom: self.zoom.recip() }
    }

    /// The adjustment `fraction` of the way to `other`.
    pub fn lerp(self, other: Self, fraction: f32) -> Self {
        Self {
            push: self.push + (other.push - self.push) * fraction,
            turn: self.turn.slerp(other.turn, fraction).normalize(),
            zoom: self.zoom + (other.zoom - self.zoom) * fraction,
        }
    }
}
