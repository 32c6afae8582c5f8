//! Takes a shown hand from one state to the next with no jump.

use super::bends::Bends;
use crate::math::Pose;

/// How long the fingers take to close, and the palm to reach an item, in seconds.
const MOVE_TIME: f32 = 0.08;
/// How far a palm moves and turns in that time, in metres and radians.
const PALM_MOVE: (f32, f32) = (0.12, 1.6);

/// How a hand lies on what it holds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Grasping {
    /// Where the palm is shown, in hand space.
    pub palm: Pose,
    pub bends: Bends,
}

impl Grasping {
    pub const fn in_place(bends: Bends) -> Self {
        Self { palm: Pose::IDENTITY, bends }
    }

    /// Moves on for `delta` seconds, and arrives exactly. Returns whether anything changed.
    pub fn approach(&mut self, goal: &Self, delta: f32) -> bool {
        if self == goal {
            return false;
        }
        let moved = self.palm.position.distance(goal.palm.position) / PALM_MOVE.0;
        let turned = self.palm.angle_to(goal.palm) / PALM_MOVE.1;
        let left = self.bends.gap_to(&goal.bends).max(moved).max(turned) * MOVE_TIME;
        *self = if left > delta {
            let share = delta / left;
            Self {
                palm: self.palm.lerp(goal.palm, share),
                bends: self.bends.lerp(goal.bends, share),
            }
        } else {
            *goal
        };
        true
    }
}

/// Where the palm is, relative to the real hand. It follows its place with no lag, and eases only
/// from one `Place` to another.
#[derive(Clone, Copy, Debug)]
pub struct Seating<Place> {
    place: Place,
    from: Pose,
    progress: f32,
    shown: Pose,
}

impl<Place: PartialEq> Seating<Place> {
    pub fn new(place: Place, pose: Pose) -> Self {
        Self { place, from: pose, progress: 1.0, shown: pose }
    }

    pub fn follow(&mut self, place: Place, pose: Pose, delta: f32) -> Pose {
        if place != self.place {
            (self.place, self.from, self.progress) = (place, self.shown, 0.0);
        }
        self.progress = (self.progress + delta / MOVE_TIME).min(1.0);
        self.shown = if self.progress < 1.0 { self.from.lerp(pose, self.progress) } else { pose };
        self.shown
    }
}
