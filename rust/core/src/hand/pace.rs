//! When a hand searches, and when its pose is sent.

use crate::net::protocol::HandPose;

const ROUNDING: f64 = 1e-6;

/// Something that is due at a steady rate, counted in ticks that need not divide it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Pace(f64);

impl Pace {
    #[inline]
    pub fn is_due(&mut self, now: f64, interval: f64) -> bool {
        // A wait is cut short when the rate goes up.
        let due = self.0.min(now + interval);
        let is_due = now + ROUNDING >= due;
        self.0 = match is_due {
            true if now - due < interval => due + interval,
            true => now + interval,
            false => due,
        };
        is_due
    }

    /// Whether [`is_due`](Self::is_due) would say no, and change nothing.
    #[inline]
    pub fn is_waiting(&self, now: f64, interval: f64) -> bool {
        now + ROUNDING < self.0 && self.0 <= now + interval
    }

    pub fn restart(&mut self) {
        self.0 = f64::MIN;
    }
}

/// What has been sent of one hand. A pawn's hands go together, at the pace of its first.
#[derive(Clone, Copy, Debug, Default)]
pub struct PoseSchedule {
    pub pace: Pace,
    sent: HandPose,
    /// The last two poses that were sent were the same.
    pub is_still: bool,
}

impl PoseSchedule {
    fn is_as_sent(&self, pose: HandPose) -> bool {
        self.sent.pose.is_near(pose.pose, 1e-3, 1e-3)
            && (self.sent.adjustment, self.sent.amount, self.sent.fingers, self.sent.teleports)
                == (pose.adjustment, pose.amount, pose.fingers, pose.teleports)
    }

    /// The start of a motion does not wait for its turn.
    pub fn starts_moving(&self, pose: HandPose) -> bool {
        self.is_still && !self.is_as_sent(pose)
    }

    pub fn note_sent(&mut self, pose: HandPose) {
        (self.is_still, self.sent) = (self.is_as_sent(pose), pose);
    }
}
