//! A rigid body's axis locks, which a hold keeps as physics does: along and about the world's axes.

use glam::{BVec3, Quat, Vec3};
use serde::{Deserialize, Serialize};

use crate::math::Pose;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct AxisLocks {
    pub linear: BVec3,
    pub angular: BVec3,
    /// Where the body was when it was taken.
    pub start: Pose,
}

/// The part of `turn` that is about the axis which `axis` marks.
fn twist(turn: Quat, axis: BVec3) -> Quat {
    let along = Vec3::select(axis, turn.xyz(), Vec3::ZERO).extend(turn.w);
    along.try_normalize().map_or(Quat::IDENTITY, Quat::from_vec4)
}

impl AxisLocks {
    /// As much of `wanted` as the locks allow.
    pub fn limit(&self, wanted: Pose) -> Pose {
        let turn = wanted.rotation * self.start.rotation.conjugate();
        let allowed = match self.angular.bitmask().count_ones() {
            0 => turn,
            1 => turn * twist(turn, self.angular).conjugate(),
            2 => twist(turn, !self.angular),
            _ => Quat::IDENTITY,
        };
        let position = Vec3::select(self.linear, self.start.position, wanted.position);
        Pose::new(position, (allowed * self.start.rotation).normalize())
    }
}
