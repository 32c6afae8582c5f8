//! The timed values that messages carry: hand poses and streamed values.

use glam::Vec2;
use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::hand::Route;
use crate::hand::{Fingers, PackedFingers};
use crate::math::{Adjustment, Lerp, Pose};
use crate::scene::PathKey;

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

/// Names something that is ridden on, by a hash of its path. The path itself is sent once, reliably.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct GroundKey([u8; 4]);

impl GroundKey {
    pub fn of(path: &str) -> Self {
        Self(PathKey::of(path).folded().to_le_bytes())
    }
}

/// Whether every peer can find a ground by this path.
pub fn is_ground_path(path: &str) -> bool {
    const LONGEST: usize = 1000;
    let is_name = |name: &str| !name.is_empty() && !name.contains(['.', ':', '@', '%', '"', '\0']);
    path.len() <= LONGEST && path.split('/').all(is_name)
}

/// Where a pawn is on ground that moves. Its place in the world says little, as that is late.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Footing {
    pub ground: GroundKey,
    pub pawn: Pose,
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
    pub fingers: Option<PackedFingers>,
    pub footing: Option<Footing>,
}

impl HandPose {
    pub const fn at(pose: Pose) -> Self {
        Self {
            pose,
            adjustment: None,
            teleports: 0,
            let_go: false,
            amount: 0,
            fingers: None,
            footing: None,
        }
    }

    pub fn is_valid(self) -> bool {
        self.pose.is_valid()
            && self.adjustment.is_none_or(Adjustment::is_valid)
            && self.footing.is_none_or(|footing| footing.pawn.is_valid())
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
        let footing = match self.footing.zip(other.footing) {
            Some((from, to)) if from.ground == to.ground => {
                Some(Footing { pawn: from.pawn.lerp(to.pawn, fraction), ..from })
            }
            _ => self.footing,
        };
        let bent = self.fingers.zip(other.fingers).filter(|(from, to)| from != to);
        let fingers = bent
            .map(|(from, to)| Fingers::from(from).lerp(to.into(), fraction).into())
            .or(self.fingers);
        Self { pose, adjustment: adjustment.or(self.adjustment), amount, fingers, footing, ..self }
    }
}

/// The one fast-changing value of a target, which is streamed and interpolated.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Streamed {
    Pose(Pose),
    /// A pose in the node's parent, which every peer moves by itself.
    LocalPose(Pose),
    Number(f32),
    /// A pose on the ground that the item rides on.
    Aboard(GroundKey, Pose),
    /// A joystick's heading, times its angle.
    Tilt(Vec2),
}

impl Streamed {
    /// Whether the two can be compared, and blended.
    pub fn is_like(self, other: Self) -> bool {
        std::mem::discriminant(&self) == std::mem::discriminant(&other)
            && self.ground() == other.ground()
    }

    pub fn ground(self) -> Option<GroundKey> {
        if let Self::Aboard(ground, _) = self { Some(ground) } else { None }
    }

    /// In whichever frame it is given.
    pub fn pose(self) -> Option<Pose> {
        match self {
            Self::Pose(pose) | Self::LocalPose(pose) | Self::Aboard(_, pose) => Some(pose),
            Self::Number(_) | Self::Tilt(_) => None,
        }
    }

    /// Another pose in the same frame.
    pub fn with_pose(self, pose: Pose) -> Self {
        match self {
            Self::Pose(_) | Self::Number(_) | Self::Tilt(_) => Self::Pose(pose),
            Self::LocalPose(_) => Self::LocalPose(pose),
            Self::Aboard(ground, _) => Self::Aboard(ground, pose),
        }
    }

    /// The tolerance lets a body that is held by force, and so always jitters, count as at rest.
    pub fn is_near(self, other: Self) -> bool {
        self.is_within(other, [5e-5; 2])
    }

    pub fn is_within(self, other: Self, [distance, angle]: [f32; 2]) -> bool {
        match self.pose().zip(other.pose()) {
            Some((a, b)) => self.is_like(other) && a.is_near(b, distance, angle),
            None => self == other,
        }
    }

    pub fn is_valid(self) -> bool {
        match self {
            Self::Pose(pose) | Self::LocalPose(pose) | Self::Aboard(_, pose) => pose.is_valid(),
            Self::Number(number) => number.abs() < 1e9,
            Self::Tilt(tilt) => tilt.length() < 2.0,
        }
    }
}

impl Lerp for Streamed {
    fn lerp(self, other: Self, fraction: f32) -> Self {
        match (self, other, self.pose().zip(other.pose())) {
            (Self::Number(from), Self::Number(to), _) => {
                Self::Number(from + (to - from) * fraction)
            }
            (Self::Tilt(from), Self::Tilt(to), _) => Self::Tilt(from.lerp(to, fraction)),
            (.., Some((from, to))) if self.is_like(other) => {
                self.with_pose(from.lerp(to, fraction))
            }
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
    /// Where the fingers meet, in the hand's own axes. Only requests have this.
    pub pinch: Option<Vec3>,
    pub tracked: bool,
}
