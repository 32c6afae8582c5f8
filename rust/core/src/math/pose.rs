use std::ops::Mul;

use glam::{Quat, Vec3};
use serde::{Deserialize, Serialize};

/// A position and a rotation, with no scale.
///
/// Poses compose like transforms: `parent * child` is the child's pose in the parent's space.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Pose {
    /// Where it is.
    pub position: Vec3,
    /// Which way it faces. A unit quaternion.
    pub rotation: Quat,
}

impl Pose {
    /// At the origin, facing −Z.
    pub const IDENTITY: Self = Self::new(Vec3::ZERO, Quat::IDENTITY);

    /// Far beyond any level, yet small enough that squared distances stay finite.
    const MAX_COORDINATE: f32 = 1e9;

    /// A pose from its parts.
    pub const fn new(position: Vec3, rotation: Quat) -> Self {
        Self { position, rotation }
    }

    /// An unrotated pose.
    pub const fn at(position: Vec3) -> Self {
        Self::new(position, Quat::IDENTITY)
    }

    /// Whether it is safe to compute with: a unit rotation, and finite coordinates under 10⁹ m.
    pub fn is_valid(self) -> bool {
        self.position.abs().cmplt(Vec3::splat(Self::MAX_COORDINATE)).all()
            && self.rotation.is_normalized()
    }

    /// The direction of its −Z axis.
    pub fn forward(self) -> Vec3 {
        self.rotation * Vec3::NEG_Z
    }

    /// The pose that undoes this one.
    pub fn inverse(self) -> Self {
        let rotation = self.rotation.conjugate();
        Self::new(rotation * -self.position, rotation)
    }

    /// This pose as seen from `frame`.
    pub fn relative_to(self, frame: Self) -> Self {
        // Subtracting before rotating keeps the precision far from the origin.
        let back = frame.rotation.conjugate();
        Self::new(back * (self.position - frame.position), renormalized(back * self.rotation))
    }

    /// The pose `fraction` of the way to `other`, turning the short way round.
    pub fn lerp(self, other: Self, fraction: f32) -> Self {
        Self::new(
            self.position.lerp(other.position, fraction),
            self.rotation.slerp(other.rotation, fraction).normalize(),
        )
    }

    /// The angle between the two rotations, from 0 to π.
    pub fn angle_to(self, other: Self) -> f32 {
        // The arc cosine of a dot product cannot tell angles under 0.04° from zero.
        let turn = self.rotation.conjugate() * other.rotation;
        2.0 * turn.xyz().length().atan2(turn.w.abs())
    }

    /// Whether `other` is within `distance` and `angle` of this pose.
    pub fn is_near(self, other: Self, distance: f32, angle: f32) -> bool {
        self.position.distance(other.position) <= distance && self.angle_to(other) <= angle
    }
}

/// A product of unit rotations is off by rounding alone, which one step of Newton's method removes
/// with no root or division.
#[inline]
fn renormalized(rotation: Quat) -> Quat {
    let squared = rotation.length_squared();
    if (squared - 1.0).abs() < 1e-4 {
        rotation * (1.5 - 0.5 * squared)
    } else {
        rotation.normalize()
    }
}

impl Mul for Pose {
    type Output = Self;

    #[inline]
    fn mul(self, child: Self) -> Self {
        Self::new(self * child.position, renormalized(self.rotation * child.rotation))
    }
}

impl Mul<Vec3> for Pose {
    type Output = Vec3;

    fn mul(self, point: Vec3) -> Vec3 {
        self.position + self.rotation * point
    }
}
