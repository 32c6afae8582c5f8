//! What the server remembers about one hand on an item.

use glam::Vec3;

use crate::hand::Load;
use crate::math::Strain;
use crate::scene::HandId;

/// The time over which a goal's velocity is smoothed. The server's copy of a pawn moves in jumps.
const SMOOTHING: f32 = 0.04;
/// A goal that is faster than this has jumped.
const JUMP_SPEED: f32 = 40.0;

/// Places are on the item's ground.
#[derive(Clone, Copy, Debug)]
pub(super) struct Carrier {
    pub hand: HandId,
    pub goal: Vec3,
    pub velocity: Vec3,
    pub load: Load,
    pub strain: Strain,
    /// Where the goal was when the grip was last at ease.
    pub at_ease: Vec3,
}

impl Carrier {
    pub fn new(hand: HandId, goal: Vec3) -> Self {
        let (velocity, load, strain) = Default::default();
        Self { hand, goal, velocity, load, strain, at_ease: goal }
    }

    pub fn move_goal(&mut self, goal: Vec3, seconds: f32) {
        let velocity = (goal - std::mem::replace(&mut self.goal, goal)) / seconds;
        let velocity = if velocity.length() < JUMP_SPEED { velocity } else { Vec3::ZERO };
        self.velocity = self.velocity.lerp(velocity, seconds / (seconds + SMOOTHING));
    }
}
