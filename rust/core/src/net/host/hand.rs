//! The server's view of one hand. Every hand is judged alone.

use glam::Vec3;

use crate::math::{Delay, Pose, RemoteClock, Track};
use crate::net::protocol::{HandPose, RequestId, Sample, Stamp};
use crate::scene::Limits;

/// How long a request may have been held up, and still be judged from where it was made.
const MAX_HOLD_UP: f64 = 0.5;

/// Whether a sample can be true, before the world is asked what it hides.
pub fn is_plausible(sample: &Sample, limits: &Limits) -> bool {
    let in_range =
        |pose: Pose| pose.is_valid() && pose.position.length() <= limits.max_origin_distance;
    sample.tracked
        && sample.hand.is_valid()
        && in_range(sample.hand.pose)
        && in_range(Pose::at(sample.eyes))
}

#[derive(Debug, Default)]
pub struct HostHand {
    /// The highest request decided. Any other with this number or less is a replay.
    pub last_request: RequestId,
    /// The request that took what it holds.
    pub grip: RequestId,
    /// When its last grab or use was accepted.
    pub last_action: Option<f64>,
    /// How many of its commands wait in the queue.
    pub queued: usize,
    /// When its last sample came, good or not.
    pub last_heard: f64,
    /// The newest sample that has yet to be judged.
    pub incoming: Option<Sample>,
    /// The newest sample judged, and whether it was good.
    latest: Option<(Sample, bool)>,
    last_good: Option<HandPose>,
    clock: RemoteClock,
    delay: Delay,
    /// Where its pawn has been, on our clock.
    pub trail: Track<Vec3>,
    /// On its own peer's clock.
    pub track: Track<HandPose>,
}

impl HostHand {
    pub fn offer(&mut self, sample: Sample) {
        if self.is_news(&sample)
            && self.incoming.is_none_or(|waiting| waiting.stamp <= sample.stamp)
        {
            self.incoming = Some(sample);
        }
    }

    /// Takes note of a verdict, and returns the hand's pose for other peers, on the server's clock.
    pub fn judged(&mut self, sample: Sample, good: bool, now: f64) -> Option<(Stamp, HandPose)> {
        self.last_heard = now;
        if self.is_news(&sample) {
            self.clock.observe(sample.stamp.seconds(), now);
            self.delay.observe(sample.stamp.seconds(), self.clock.to_theirs(now));
            self.latest = Some((sample, good));
            self.last_good = if good { Some(sample.hand) } else { self.last_good };
        } else if !good {
            return None;
        }
        // One that has been overtaken still fills its gap.
        let pose = if good { sample.hand } else { self.last_good? };
        self.track.record(sample.stamp.seconds(), pose);
        Some((Stamp::at(self.clock.to_ours(sample.stamp.seconds())), pose))
    }

    /// The time on its own peer's clock that is shown at our `time`.
    pub fn playhead(&self, time: f64) -> f64 {
        self.delay.playhead(self.clock.to_theirs(time))
    }

    pub fn time_of_showing(&self, stamp: Stamp) -> f64 {
        self.clock.to_ours(stamp.seconds() + self.delay.seconds())
    }

    /// Where the pawn was when `sample` would have come, had it not been held up.
    pub fn pawn_when_sent(&self, sample: Sample, now: f64) -> Option<Vec3> {
        self.trail.at(self.clock.to_ours(sample.stamp.seconds()).max(now - MAX_HOLD_UP))
    }

    pub fn is_tracked(&self) -> bool {
        self.latest.is_none_or(|(sample, _)| sample.tracked)
    }

    /// The last good pose, for as long as newer ones are refused.
    pub fn stranded_at(&self) -> Option<HandPose> {
        self.last_good.filter(|_| self.latest.is_some_and(|(_, good)| !good))
    }

    fn is_news(&self, sample: &Sample) -> bool {
        self.latest.is_none_or(|(latest, _)| latest.stamp <= sample.stamp)
    }
}
