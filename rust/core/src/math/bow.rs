//! The draw of a bow, and the shot that it gives.
#![allow(missing_docs, reason = "hidden from the promised API")]

use glam::{Mat3, Quat, Vec3};

use super::Pose;

/// How a bow draws and shoots.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Draw {
    pub nock_radius: f32,
    pub maximum: f32,
    pub maximum_lateral_offset: f32,
    pub minimum_shot_fraction: f32,
    pub full_speed: f32,
    pub exponent: f32,
}

/// The middle of a string at rest, facing along the guide.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bowstring(pub Pose);

impl Bowstring {
    /// In the bow's own space. None if the two points give no direction.
    pub fn new(rest: Vec3, guide: Vec3) -> Option<Self> {
        let back = (rest - guide).try_normalize().filter(|_| rest.distance(guide) > 1e-4)?;
        let right = Vec3::Y.cross(back).try_normalize().unwrap_or(Vec3::X);
        let axes = Mat3::from_cols(right, back.cross(right), back);
        Some(Self(Pose::new(rest, Quat::from_mat3(&axes).normalize())))
            .filter(|string| string.0.is_valid())
    }

    fn offset(self, tail: Vec3) -> Vec3 {
        Pose::at(tail).relative_to(self.0).position
    }
}

impl Draw {
    pub fn can_nock(self, string: Bowstring, tail: Vec3) -> bool {
        string.offset(tail).length() <= self.nock_radius
    }

    /// Pulling too far back does no harm. Going too far any other way takes the arrow off.
    pub fn stays_nocked(self, string: Bowstring, tail: Vec3) -> bool {
        let offset = string.offset(tail);
        offset.with_z(offset.z.min(0.0)).length() <= self.maximum_lateral_offset
    }

    /// From 0 to 1, for a hand that has the arrow's tail at `tail`.
    pub fn fraction(self, string: Bowstring, tail: Vec3) -> f32 {
        (string.offset(tail).z / self.maximum).clamp(0.0, 1.0)
    }

    /// Where the string has the tail, facing as the arrow does.
    pub fn nock(self, string: Bowstring, fraction: f32) -> Pose {
        string.0 * Pose::at(Vec3::Z * fraction * self.maximum)
    }

    /// The arrow's velocity. None if the string just goes back.
    pub fn shot(self, string: Bowstring, fraction: f32) -> Option<Vec3> {
        (fraction >= self.minimum_shot_fraction && fraction > 0.0)
            .then(|| string.0.forward() * self.full_speed * fraction.powf(self.exponent))
    }
}
