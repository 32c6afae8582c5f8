//! The timed values that messages carry: hand poses and streamed values.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::hand::Route;
use crate::math::{Adjustment, Lerp, Pose};

/// Milliseconds on the sender's clock.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Stamp(pub u64);

impl Stamp {
    pub fn at(seconds: f64) -> Self {
        Self((seconds * 1000.0).round() as u64)
    }

    pub fn seconds(self) -> f64 {
        self.0 as f64 / 1000.0
    }
}

/// A hand as other peers need to see it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct HandPose {
    /// Relative to the hand's pawn.
    pub pose: Pose,
    pub adjustment: Option<Adjustment>,
    /// Counts the times that the hand has been teleported, and wraps.
    pub teleports: u8,
    /// The player has let go, and the release request may arrive after this pose.
    pub let_go: bool,
    /// How far the analogue trigger is pulled.
    pub amount: u8,
}

impl HandPose {
    pub const fn at(pose: Pose) -> Self {
        Self { pose, adjustment: None, teleports: 0, let_go: false, amount: 0 }
    }

    pub fn is_valid(self) -> bool {
        self.pose.is_valid() && self.adjustment.is_none_or(Adjustment::is_valid)
    }
}

impl Lerp for HandPose {
    fn lerp(self, other: Self, fraction: f32) -> Self {
        if self.teleports != other.teleports {
            return self;
        }
        let adjustment =
            other.adjustment.map(|to| self.adjustment.unwrap_or_default().lerp(to, fraction));
        let pose = self.pose.lerp(other.pose, fraction);
        let [from, to] = [self.amount, other.amount].map(f32::from);
        let amount = (from + (to - from) * fraction).round() as u8;
        Self { pose, adjustment: adjustment.or(self.adjustment), amount, ..self }
    }
}

/// The one fast-changing value of a target, which is streamed and interpolated.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Streamed {
    Pose(Pose),
    /// A pose in the node's parent, which every peer moves by itself.
    LocalPose(Pose),
    Number(f32),
}

impl Streamed {
    /// The tolerance lets a body that is held by force, and so always jitters, count as at rest.
    pub fn is_near(self, other: Self) -> bool {
        match (self, other) {
            (Self::Pose(a), Self::Pose(b)) | (Self::LocalPose(a), Self::LocalPose(b)) => {
                a.is_near(b, 5e-5, 5e-5)
            }
            _ => self == other,
        }
    }

    pub fn is_valid(self) -> bool {
        match self {
            Self::Pose(pose) | Self::LocalPose(pose) => pose.is_valid(),
            Self::Number(number) => number.abs() < 1e9,
        }
    }
}

impl Lerp for Streamed {
    fn lerp(self, other: Self, fraction: f32) -> Self {
        match (self, other) {
            (Self::Pose(from), Self::Pose(to)) => Self::Pose(from.lerp(to, fraction)),
            (Self::LocalPose(from), Self::LocalPose(to)) => {
                Self::LocalPose(from.lerp(to, fraction))
            }
            (Self::Number(from), Self::Number(to)) => Self::Number(from + (to - from) * fraction),
            _ => self,
        }
    }
}

/// Where a hand and the eyes behind it are, relative to their pawn.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sample {
    pub stamp: Stamp,
    pub eyes: Vec3,
    pub hand: HandPose,
    /// How a hand that the eyes cannot see has got there.
    pub route: Option<Route>,
    pub tracked: bool,
}
