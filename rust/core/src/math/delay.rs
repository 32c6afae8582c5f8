#![allow(missing_docs, reason = "hidden from the promised API")]

use super::track::LONGEST_GAP;

/// How far behind its newest sample a stream is shown, so that there is a next one to head for.
///
/// It rises at once, which is not seen: playback was standing still for lack of that sample. It
/// sinks slowly, which playback shows as a few percent of haste.
#[derive(Clone, Copy, Debug)]
pub struct Delay {
    seconds: f64,
    least: f64,
    newest: Option<f64>,
    /// How far playback had got when the delay last rose.
    reached: f64,
}

impl Default for Delay {
    fn default() -> Self {
        Self { seconds: 0.08, least: 0.05, newest: None, reached: f64::MIN }
    }
}

impl Delay {
    /// For a stream that has another delay as its least.
    pub const EXTRA: Self = Self { seconds: 0.0, least: 0.0, newest: None, reached: f64::MIN };
    /// Frames are drawn up to a tick after the time at which packets are taken in.
    const MARGIN: f64 = 0.01;
    /// The time in which the delay sinks most of the way.
    const MEMORY: f64 = 4.0;

    pub fn seconds(self) -> f64 {
        self.seconds
    }

    /// The time to show at `now`. A rise makes it wait, and never go back.
    pub fn playhead(self, now: f64) -> f64 {
        (now - self.seconds).max(self.reached.min(now))
    }

    /// A sample has come at `now`. Both times are on the sender's clock, less the usual latency.
    pub fn observe(&mut self, stamp: f64, now: f64) {
        let newest = self.newest.map_or(stamp, |newest| newest.max(stamp));
        let Some(previous) = self.newest.replace(newest) else { return };
        let gap = stamp - previous;
        if gap > 0.0 && gap <= LONGEST_GAP {
            let sunk = self.least + (self.seconds - self.least) * (-gap / Self::MEMORY).exp();
            let needed = (now - previous + Self::MARGIN).min(LONGEST_GAP);
            if needed > self.seconds {
                self.reached = self.playhead(now + Self::MARGIN).min(previous).max(self.reached);
            }
            self.seconds = sunk.max(needed);
        }
    }

    /// The sender has paused, so the gap before the next sample must not raise the delay.
    pub fn pause(&mut self) {
        self.newest = None;
    }
}
