//! Whether an item that does not follow the hand is solid to its holder.
//!
//! It is, so that nobody walks through a door by holding it. It gives way only while it would push
//! or carry the holder. The holder is then kept from going farther in, as making it solid would
//! throw them out on either side.

use glam::Vec3;

use crate::math::BodyState;

/// An item that moves less than this between two looks is only trembling.
const LEAST_STEP: f32 = 0.0007;
/// A holder who moves more than this between two looks has been put there by the game.
const LONGEST_STEP: f32 = 0.5;
/// The steepest surface that counts as stood on, as the height of its normal.
const FLOOR: f32 = 0.7;
/// How far a floor may rise as it turns solid, once it has been let go.
const FLOOR_PLAY: f32 = 0.1;
/// A kinematic body gets to where its node is only a step later.
const LOOKS_TO_SETTLE: u8 = 4;

/// An item at or in its holder, and how each has moved since the last look.
#[derive(Clone, Copy, Debug)]
pub struct Touch {
    /// From the item toward the holder.
    pub normal: Vec3,
    pub item_step: Vec3,
    pub holder_step: Vec3,
    /// The server says when a pulled body is to give way. It may rattle against its holder meanwhile.
    pub is_pulled: bool,
    pub is_held: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Clearance {
    Solid,
    /// `depth` is how far the two have closed in since they touched. `calm` counts the looks in a row
    /// at which the item could have been solid.
    Passing {
        depth: f32,
        calm: u8,
    },
}

impl Clearance {
    /// For an item that was not solid before, and so may be deep in its holder.
    pub const PASSING: Self = Self::Passing { depth: 1.0, calm: 0 };

    /// Also returns how far the holder has to be moved back.
    pub fn after(self, touch: Option<Touch>) -> (Self, Vec3) {
        let (depth, calm) = match self {
            Self::Passing { depth, calm } => (depth, calm),
            Self::Solid if touch.is_some_and(Touch::moves_holder) => (0.0, 0),
            Self::Solid => return (self, Vec3::ZERO),
        };
        let (depth, back) = touch.map_or((0.0, Vec3::ZERO), |touch| touch.close_in(depth));
        let is_calm = touch.is_none_or(|touch| touch.could_bear(depth));
        let calm = if is_calm { calm + 1 } else { 0 };
        (if calm > LOOKS_TO_SETTLE { Self::Solid } else { Self::Passing { depth, calm } }, back)
    }
}

impl Touch {
    fn is_floor(self) -> bool {
        self.normal.y > FLOOR
    }

    fn moves_holder(self) -> bool {
        if self.is_floor() {
            return self.item_step.length() > LEAST_STEP;
        }
        !self.is_pulled
            && self.item_step.dot(self.normal) > LEAST_STEP
            && self.holder_step.dot(self.normal) > -LEAST_STEP
    }

    /// The depth after this look, and what undoes the holder's own part in that.
    fn close_in(self, depth: f32) -> (f32, Vec3) {
        let outward =
            if self.is_floor() { Vec3::Y } else { self.normal.with_y(0.0).normalize_or_zero() };
        let advance = -self.holder_step.dot(outward);
        let depth = depth + advance + self.item_step.dot(outward);
        let is_walked = self.holder_step.length() < LONGEST_STEP && self.normal.y > -FLOOR;
        let back = if is_walked { advance.min(depth).max(0.0) } else { 0.0 };
        (depth - back, outward * back)
    }

    /// Whether the holder could stand on the item, and not be lifted by it again and again.
    fn could_bear(self, depth: f32) -> bool {
        let play = if self.is_held { LEAST_STEP } else { FLOOR_PLAY };
        self.is_floor() && !self.moves_holder() && depth < play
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
pub(super) fn is_drawn_in(body: &BodyState, pull: Vec3, pawn: Vec3) -> bool {
    const LEAST_SPEED: f32 = 0.05;
    let centre = body.pose * body.centre;
    let inward = (pawn - centre).with_y(0.0).normalize_or_zero();
    pull.dot(inward) > 0.0 && body.velocity.linear.dot(inward) > LEAST_SPEED
}
