//! A blade that sticks while it is held. It then slides along its shaft, and moves no other way.

use glam::Vec3;

use super::spear::SpearConfig;
use crate::math::Pose;

/// No arm is this fast, so the hand has been teleported.
const FASTEST: f32 = 30.0;
/// How much deeper than its last step a tip may be, and still have just gone in.
const SLACK: f32 = 0.02;
/// A hand that is farther than this to the side is wrenching the blade, and not pulling it.
const WRENCH: f32 = 0.3;

/// Where a blade has gone in.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Wound {
    /// The item with its tip at the surface.
    pub entry: Pose,
    /// The way in, in the item's own axes.
    pub shaft: Vec3,
    pub length: f32,
}

/// How hands pull at a blade.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pull {
    /// From the entry, into the surface.
    pub along: f32,
    pub aside: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Sticks,
    ComesOut,
    /// The hands have left the blade behind.
    SlipsOff,
}

impl Wound {
    /// For hands that would have the item at `wanted`, by its point `grip`. How they turn it does not count.
    pub fn pull(&self, wanted: Pose, grip: Vec3) -> Pull {
        let way = wanted.relative_to(self.entry) * grip - grip;
        Pull { along: way.dot(self.shaft), aside: way.reject_from_normalized(self.shaft).length() }
    }

    pub fn depth(&self, pull: Pull) -> f32 {
        pull.along.min(self.length).max(0.0)
    }

    pub fn pose_at(&self, depth: f32) -> Pose {
        self.entry * Pose::at(self.shaft * depth)
    }

    /// `deepest` is how far in the blade has been.
    pub fn judge(
        &self,
        pull: Pull,
        deepest: f32,
        pull_out_distance: f32,
        break_distance: f32,
    ) -> Outcome {
        if pull.along <= (deepest - pull_out_distance).min(0.0) && pull.aside <= WRENCH {
            Outcome::ComesOut
        } else if pull.aside.hypot(pull.along - self.depth(pull)) > break_distance {
            Outcome::SlipsOff
        } else {
            Outcome::Sticks
        }
    }
}

/// How a held tip has moved in one step.
#[derive(Clone, Copy, Debug)]
pub struct Thrust {
    pub tip: Pose,
    pub velocity: Vec3,
    pub seconds: f32,
}

impl Thrust {
    /// Whether it is fast enough and goes the way that the blade points, over something that moves at `carried`.
    pub fn is_forceful(&self, config: SpearConfig, carried: Vec3) -> bool {
        let velocity = self.velocity - carried;
        (config.minimum_embed_speed..FASTEST).contains(&velocity.length())
            && config.is_steep(velocity.normalize_or_zero(), -self.tip.forward())
    }

    /// Whether it sticks in a surface that its shaft crosses `depth` behind the tip.
    pub fn sticks(&self, config: SpearConfig, depth: f32, normal: Vec3, carried: Vec3) -> bool {
        let velocity = self.velocity - carried;
        self.is_forceful(config, carried)
            && depth <= 2.0 * velocity.length() * self.seconds + SLACK
            && config.is_steep(velocity.normalize_or_zero(), normal)
            && config.is_steep(self.tip.forward(), normal)
    }
}
