//! The server's view of one hand. Every hand is validated alone.

use glam::Vec3;

use crate::hand::MAX_HIDDEN_LENGTH;
use crate::math::{Delay, Pose, RemoteClock, Track};
use crate::net::protocol::{HandPose, RequestId, Sample, Stamp};
use crate::rules::is_rested;
use crate::scene::Limits;
use crate::usage::MAX_QUIET_COOLDOWN;

/// How long a request may have been held up, and still be validated from where it was made.
const MAX_HOLD_UP: f64 = 0.5;
/// The longest that a request waits for a cooldown.
const MAX_WAIT: f64 = MAX_QUIET_COOLDOWN + 0.1;

/// Whether a sample can be true, before the world is asked what it hides.
pub fn is_plausible(sample: &Sample, limits: &Limits) -> bool {
    let in_range =
        |pose: Pose| pose.is_valid() && pose.position.length() <= limits.max_origin_distance;
    sample.tracked
        && sample.hand.is_valid()
        && in_range(sample.hand.pose)
        && in_range(Pose::at(sample.eyes))
        && sample.route.is_none_or(|route| {
            route.is_within(limits.max_origin_distance + MAX_HIDDEN_LENGTH * limits.world_scale)
        })
        && sample.pinch.is_none_or(|pinch| pinch.is_finite())
}

#[derive(Debug, Default)]
pub struct HostHand {
    /// The highest request decided. Any other with this number or less is a replay.
    pub last_request: RequestId,
    /// The request that took what the hand holds.
    pub grip: RequestId,
    /// When the hand's last grab or use was accepted, and when its player had asked for it.
    pub last_action: Option<(f64, Stamp)>,
    /// How many of the hand's commands wait in the queue.
    pub queued: usize,
    /// When the hand's last sample came, good or not.
    last_heard: Option<f64>,
    /// When the hand's next request was first and last put off for a cooldown.
    pub waited: Option<[f64; 2]>,
    /// The newest sample that has yet to be validated.
    pub incoming: Option<Sample>,
    /// The newest sample validated, and whether it was good.
    latest: Option<(Sample, bool)>,
    last_good: Option<HandPose>,
    clock: RemoteClock,
    delay: Delay,
    /// Where the hand's pawn has been, on the server's clock.
    pub pawn_track: Track<Vec3>,
    /// The hand's poses, on its own peer's clock.
    pub track: Track<HandPose>,
}

impl HostHand {
    pub fn offer(&mut self, sample: Sample) {
        let is_overtaken = self.incoming.is_some_and(|waiting| waiting.stamp > sample.stamp);
        if self.is_newest(&sample) && !is_overtaken {
            self.incoming = Some(sample);
        }
    }

    /// Records a validated sample, and returns the hand's pose for other peers, on the server's clock.
    pub fn record_sample(
        &mut self,
        sample: Sample,
        good: bool,
        is_remote: bool,
        now: f64,
    ) -> Option<(Stamp, HandPose)> {
        self.last_heard = Some(now);
        if self.is_newest(&sample) {
            self.clock.observe(sample.stamp.seconds(), now);
            if is_remote {
                self.delay.observe(sample.stamp.seconds(), self.clock.to_theirs(now));
            }
            self.latest = Some((sample, good));
            self.last_good = if good { Some(sample.hand) } else { self.last_good };
        } else if !good {
            return None;
        }
        // A sample that arrives out of order still fills its gap in the track.
        let pose = if good { sample.hand } else { self.last_good? };
        if is_remote {
            self.track.record(sample.stamp.seconds(), pose);
        }
        // Whatever its player's clock says, the pose is about as old as its way here was long.
        let time = self.clock.to_ours(sample.stamp.seconds());
        Some((Stamp::at(time.clamp(now - MAX_HOLD_UP, now + MAX_HOLD_UP)), pose))
    }

    /// The time on the controller's clock that is shown at the server's `time`.
    pub fn playhead(&self, time: f64) -> f64 {
        self.delay.playhead(self.clock.to_theirs(time))
    }

    pub fn shown_pose(&self, time: f64) -> Option<HandPose> {
        self.track.at(self.playhead(time))
    }

    /// The server's own hands have no track, and send a sample when it matters.
    pub fn pose_at(&self, stamp: Stamp) -> Option<HandPose> {
        self.track.at(stamp.seconds()).or(self.last_good)
    }

    pub fn time_of_showing(&self, stamp: Stamp) -> f64 {
        self.clock.to_ours(stamp.seconds() + self.delay.seconds())
    }

    /// Where the pawn was when `sample` would have come, had it not been held up.
    pub fn pawn_when_sent(&self, sample: Sample, now: f64) -> Option<Vec3> {
        self.pawn_track.at(self.clock.to_ours(sample.stamp.seconds()).max(now - MAX_HOLD_UP))
    }

    pub fn is_rested(&self, now: f64, limits: &Limits) -> bool {
        is_rested(self.last_action.map(|(time, _)| time), now, limits.min_action_interval)
    }

    /// Whether a request that was made at `stamp` comes too soon only because the last was held up.
    pub fn is_early(&self, stamp: Stamp, now: f64, limits: &Limits) -> bool {
        let asked = self.last_action.map(|(_, stamp)| stamp.seconds());
        !self.is_rested(now, limits)
            && is_rested(asked, stamp.seconds(), limits.min_action_interval)
    }

    /// Puts the next request off for a tick, unless it has waited too long.
    pub fn wait(&mut self, now: f64) -> bool {
        let since = self.waited.map_or(now, |[since, _]| since);
        self.waited = Some([since, now]);
        now - since <= MAX_WAIT
    }

    pub fn has_just_waited(&self, now: f64) -> bool {
        self.waited.is_some_and(|[_, last]| last == now)
    }

    /// A hand that has yet to be heard is not: it may be given an item while its peer is still loading.
    pub fn is_silent(&self, now: f64, limits: &Limits) -> bool {
        self.last_heard.is_some_and(|heard| now - heard > limits.pose_timeout)
    }

    pub fn is_tracked(&self) -> bool {
        self.latest.is_none_or(|(sample, _)| sample.tracked)
    }

    /// The last good pose, for as long as newer ones are refused.
    pub fn fallback_pose(&self) -> Option<HandPose> {
        self.last_good.filter(|_| self.latest.is_some_and(|(_, good)| !good))
    }

    fn is_newest(&self, sample: &Sample) -> bool {
        self.latest.is_none_or(|(latest, _)| latest.stamp <= sample.stamp)
    }
}
