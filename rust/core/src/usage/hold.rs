//! The hold is timed twice: by its player, who sees it, and by the server, which decides.

use crate::net::protocol::Stamp;

/// Stamps are whole milliseconds, and timers are sums of ticks.
const ROUNDING: f64 = 0.002;
pub fn is_long_enough(held: f64, use_time: f64) -> bool {
    held + ROUNDING >= use_time
}

/// A hold as the server times it.
///
/// A stall or a resent packet brings its two ends closer together than they were. So a hold that
/// is long enough on its player's clock is waited out, and nobody gains by reporting one early.
#[derive(Clone, Copy, Debug)]
pub struct Hold {
    /// On the server's clock, and on the player's.
    started: (f64, Stamp),
    use_time: f64,
}

impl Hold {
    pub fn new(use_time: f64, now: f64, stamp: Stamp) -> Self {
        Self { started: (now, stamp), use_time }
    }

    pub fn elapsed(self, now: f64) -> f64 {
        now - self.started.0
    }

    /// Whether the hold is complete at `stamp`, by its player's own clock.
    pub fn believes(self, stamp: Stamp) -> bool {
        is_long_enough(stamp.seconds() - self.started.1.seconds(), self.use_time)
    }

    pub fn has_run_out(self, now: f64) -> bool {
        is_long_enough(self.elapsed(now), self.use_time)
    }
}
