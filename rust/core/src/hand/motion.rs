//! Where a hand is as far as its item is concerned, and how it has been moving.

use super::Fingers;
use crate::math::{Adjustment, HandHistory, Pose, Velocity};
use crate::net::protocol::HandPose;
use glam::Vec3;

/// A hand and what it moves in, in world space, as read from the engine.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct HandSample {
    /// The hand's play area, or else its pawn. A body that follows the head moves through the play area, and not with the hand.
    pub base: Pose,
    pub hand: Pose,
    /// None outside a play area.
    pub world_scale: Option<f32>,
}

/// A palm in world space.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Palm {
    pub pose: Pose,
    pub adjustment: Adjustment,
    /// Changes with each teleport.
    pub teleports: u8,
}

impl Palm {
    /// `hand` is in world space.
    #[inline]
    pub fn of(hand: HandPose, palm_offset: Pose) -> Self {
        Self {
            pose: if palm_offset == Pose::IDENTITY { hand.pose } else { hand.pose * palm_offset },
            adjustment: hand.adjustment.unwrap_or_default(),
            teleports: hand.teleports,
        }
    }
}

/// What the controlling peer knows about a hand beyond its transform.
#[derive(Clone, Debug, Default)]
pub struct HandMotion {
    pub adjustment: Option<Adjustment>,
    /// How far the analogue trigger is pulled, from 0 to 1.
    pub use_amount: f64,
    pub fingers: Option<Fingers>,
    /// Where the fingers meet, and the tip of one that is stretched out, in the hand's own axes.
    pub pinch: Option<Vec3>,
    pub fingertip: Option<Vec3>,
    teleports: u8,
    history: HandHistory,
    /// The sample that was last observed, and the palm in its base.
    seen: Option<(HandSample, Pose)>,
    /// Whether the pawn, and the hand in it, are out of physics' hands.
    unsimulated: Option<[bool; 2]>,
}

impl HandMotion {
    #[inline]
    pub fn at(&self, pose: Pose) -> HandPose {
        let Self { adjustment, teleports, .. } = *self;
        let amount = (self.use_amount * f64::from(u8::MAX) + 0.5) as u8;
        let fingers = self.fingers.map(Into::into);
        HandPose { pose, adjustment, teleports, let_go: false, amount, fingers, footing: None }
    }

    pub fn note_teleport(&mut self) {
        self.teleports = self.teleports.wrapping_add(1);
        self.forget_history();
        self.history.expect_landing();
    }

    /// Where the ground under the pawn is by now. The history is of no use on a ground that `is_new`.
    pub fn set_ground(&mut self, ground: Option<Pose>, is_new: bool) {
        if is_new {
            self.forget_history();
        }
        self.history.ground = ground;
    }

    pub fn forget_history(&mut self) {
        if self.seen.take().is_some() {
            let ground = self.history.ground;
            (self.history, self.unsimulated) = Default::default();
            self.history.ground = ground;
        }
    }

    /// None while the hand is not being observed.
    pub fn last_seen(&self) -> Option<HandSample> {
        self.seen.map(|(sample, _)| sample)
    }

    fn palm_in_base(&mut self, sample: HandSample, palm_offset: Pose) -> Pose {
        let palm = match self.seen {
            Some((seen, palm)) if seen == sample => palm,
            _ => Palm::of(HandPose::at(sample.hand.relative_to(sample.base)), palm_offset).pose,
        };
        self.seen = Some((sample, palm));
        palm
    }

    /// `drawn` says whether a frame or a tick has just ended, if either has.
    pub fn observe(&mut self, time: f64, sample: HandSample, offset: Pose, drawn: Option<bool>) {
        let palm = self.palm_in_base(sample, offset);
        // Another addon's snap turn or teleport is not announced.
        if sample.world_scale.is_some_and(|scale| self.history.forget_jump(sample.base, scale)) {
            self.teleports = self.teleports.wrapping_add(1);
        }
        self.history.observe(time, sample.base, palm, drawn);
    }

    /// Before the ticks of a frame, when input has moved the hand. So has physics, if the hand is on
    /// a body: `unsimulated` says for the pawn and for the hand in it that it is not.
    pub fn anticipate(
        &mut self,
        sample: HandSample,
        palm_offset: Pose,
        unsimulated: impl FnOnce() -> Option<[bool; 2]>,
    ) {
        if self.last_seen().is_some_and(|seen| seen != sample) {
            self.unsimulated = self.unsimulated.or_else(unsimulated);
            let palm = self.palm_in_base(sample, palm_offset);
            self.unsimulated.inspect(|&counts| self.history.anticipate(sample.base, palm, counts));
        }
    }

    /// See [`HandHistory::steady_palm`].
    pub fn steady_palm(&self, time: f64, tick: f64) -> Option<Pose> {
        self.history.steady_palm(time, tick)
    }

    /// The palm's velocity for a throw that lets go now.
    pub fn throw_velocity(&self, time_scale: f32) -> Velocity {
        let Velocity { linear, angular } = self
            .history
            .velocity_at_scale(self.last_seen().and_then(|seen| seen.world_scale).unwrap_or(1.0));
        // The history runs on real time, and the item will fly in the game's.
        let pace = time_scale.max(0.01);
        Velocity { linear: linear / pace, angular: angular / pace }
    }
}
