//! What an item remembers of its ground, and when it looks for that again.

use crate::math::{Frame, Pose, Velocity};
use crate::net::protocol::{GroundKey, Streamed};
use crate::scene::NodeId;

/// A ground counts as moving for this long after it last did, as a client's copy moves in jumps.
const MOVING_TIME: f64 = 0.5;

#[derive(Clone, Copy, Debug)]
pub struct Ground {
    pub node: NodeId,
    /// As of the last update.
    pub frame: Frame,
    /// None if other peers cannot be told of it.
    key: Option<GroundKey>,
    moving_until: f64,
    /// On a client: where on it the item was shown in the last tick.
    pub(super) shown: Option<Pose>,
}

impl Ground {
    pub(super) fn new(node: NodeId, frame: Frame, key: Option<GroundKey>, now: f64) -> Self {
        let moving_until =
            if frame.velocity == Velocity::ZERO { f64::MIN } else { now + MOVING_TIME };
        Self { node, frame, key, moving_until, shown: None }
    }

    pub(super) fn note_motion(&mut self, now: f64) {
        self.moving_until = now + MOVING_TIME;
    }

    pub fn is_moving(&self, now: f64) -> bool {
        now < self.moving_until
    }

    /// None unless other peers know the ground.
    pub(super) fn streamed(&self, pose: Pose) -> Option<Streamed> {
        Some(Streamed::Aboard(self.key?, pose.relative_to(self.frame.pose)))
    }
}

/// Looks come soon after a change, and then ever more rarely.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Looks {
    ticks_left: u8,
    interval: u8,
    /// Since the item was last at rest.
    pub has_moved: bool,
}

impl Looks {
    pub fn is_due(&mut self, longest: u8) -> bool {
        let is_due = self.ticks_left == 0;
        if is_due {
            self.interval = (2 * self.interval).clamp(2, longest);
            self.ticks_left = self.interval;
        }
        self.ticks_left -= 1;
        is_due
    }
}
