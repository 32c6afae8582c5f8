//! Whether an item that does not follow the hand is solid to its holder.
//!
//! It is, so that nobody walks through a door by holding it. It gives way only while it would push
//! or carry the holder.

use crate::math::{BodyState, Pose};

use glam::Vec3;

/// An item that moves less than this between two looks is only trembling.
const LEAST_STEP: f32 = 0.0007;
/// How far a holder may go on into an item that has come into them.
const MOST_ADVANCE: f32 = 0.15;
/// The steepest surface that counts as stood on, as the height of its normal.
const FLOOR: f32 = 0.7;
/// A kinematic body gets to where its node is only a step later.
const LOOKS_APART: u8 = 4;
/// How long the engine gets to move a holder out of an item that has turned solid.
const LOOKS_TO_RECOVER: u8 = 12;

/// An item at or in its holder, and how each has moved since the last look.
#[derive(Clone, Copy, Debug)]
pub struct Touch {
    /// From the item toward the holder.
    pub normal: Vec3,
    pub item_step: Vec3,
    pub holder_step: Vec3,
    /// The server says when a pulled body is to give way. It may rattle against its holder meanwhile.
    pub is_pulled: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Clearance {
    Solid {
        recovering: u8,
    },
    /// `side` is the normal of the first touch, and `advance` how far the holder has walked against that.
    Passing {
        side: Option<Vec3>,
        advance: f32,
        apart: u8,
    },
}

impl Clearance {
    pub const SOLID: Self = Self::Solid { recovering: 0 };
    pub const PASSING: Self = Self::Passing { side: None, advance: 0.0, apart: 0 };

    pub fn is_solid(self) -> bool {
        matches!(self, Self::Solid { .. })
    }

    pub fn after(self, touch: Option<Touch>) -> Self {
        match (self, touch) {
            (Self::Solid { recovering: 0 }, Some(touch)) if touch.moves_holder() => {
                Self::Passing { side: Some(touch.normal), advance: 0.0, apart: 0 }
            }
            (Self::Solid { recovering }, _) => {
                Self::Solid { recovering: recovering.saturating_sub(1) }
            }
            (Self::Passing { apart: LOOKS_APART, .. }, None) => Self::SOLID,
            (Self::Passing { side, advance, apart }, None) => {
                Self::Passing { side, advance, apart: apart + 1 }
            }
            (Self::Passing { side, advance, .. }, Some(touch)) => {
                let side = side.unwrap_or(touch.normal);
                let inward =
                    if side.y > FLOOR { Vec3::ZERO } else { -side.with_y(0.0).normalize_or_zero() };
                let given_way = touch.item_step.dot(inward).max(0.0);
                let advance = (advance + touch.holder_step.dot(inward) - given_way).max(0.0);
                match advance > MOST_ADVANCE {
                    true => Self::Solid { recovering: LOOKS_TO_RECOVER },
                    false => Self::Passing { side: Some(side), advance, apart: 0 },
                }
            }
        }
    }
}

impl Touch {
    fn moves_holder(self) -> bool {
        if self.normal.y > FLOOR {
            return self.item_step.length() > LEAST_STEP;
        }
        !self.is_pulled
            && self.item_step.dot(self.normal) > LEAST_STEP
            && self.holder_step.dot(self.normal) > -LEAST_STEP
    }
}

/// Tells a body that has caught on something from one that is following. It may rattle as it is pulled.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Snag {
    place: Vec3,
    seconds: f32,
}

impl Snag {
    const LAG: f32 = 0.1;
    const TIME: f32 = 0.045;
    /// How far a body may move and still get stuck, and still stay so.
    const PLAY: [f32; 2] = [0.04, 0.25];

    pub fn is_stuck(&mut self, place: Vec3, lag: f32, seconds: f32) -> bool {
        let play = Self::PLAY[usize::from(self.seconds >= Self::TIME)];
        *self = match lag > Self::LAG && place.distance(self.place) < play {
            true => Self { seconds: self.seconds + seconds, ..*self },
            false => Self { place, seconds: 0.0 },
        };
        self.seconds >= Self::TIME
    }
}

/// Whether a hand is pulling a body toward its own pawn, and the body is coming.
pub(super) fn is_drawn_in(body: &BodyState, goal: Pose, pawn: Vec3) -> bool {
    const LEAST_SPEED: f32 = 0.05;
    let centre = body.pose * body.centre;
    let inward = (pawn - centre).with_y(0.0).normalize_or_zero();
    (goal * body.centre - centre).dot(inward) > 0.0
        && body.velocity.linear.dot(inward) > LEAST_SPEED
}
