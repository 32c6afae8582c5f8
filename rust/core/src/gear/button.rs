//! A push button: when something has pushed it in, and whether it is down.
//!
//! Points are in the frame of the cap's face at rest, which looks along +Z.

use glam::{Vec2, Vec3};
use smallvec::SmallVec;

use crate::scene::{HandId, TargetId};

/// At a world scale of 1.
pub const PALM_RADIUS: f32 = 0.03;
pub const FINGERTIP_RADIUS: f32 = 0.008;
/// How near the face a palm or an item has to be for the button to watch it. A longer step is a jump.
pub const WATCHED: f32 = 0.35;
/// How far a finger that pushes may stray to the side.
const SLIP: f32 = 0.02;
/// An item pushes from this far off, as the cap is solid.
pub const SKIN: f32 = 0.005;
/// How long the use key keeps the button down.
const KEY_TIME: f64 = 0.15;
/// How long the cap takes for its whole travel, when no finger is on it.
const EASE_TIME: f32 = 0.06;

#[derive(Clone, Copy, Debug, Default)]
pub struct ButtonConfig {
    pub travel: f32,
    pub press_fraction: f32,
    pub toggle: bool,
}

impl ButtonConfig {
    /// Whether a finger at `depth` pushes. One that `has_pushed` comes off only halfway back, so that it may tremble.
    pub fn is_pushed_at(self, depth: Option<f32>, has_pushed: bool) -> bool {
        let least = self.travel * self.press_fraction * if has_pushed { 0.5 } else { 1.0 };
        depth.is_some_and(|depth| depth >= least)
    }

    /// How far in the cap is shown after `seconds`. It gives way to a `finger` at once.
    pub fn ease(self, shown: f32, finger: f32, is_down: bool, seconds: f32) -> f32 {
        let (goal, most) =
            (if is_down { self.travel } else { 0.0 }, self.travel * seconds / EASE_TIME);
        let eased =
            if (goal - shown).abs() <= most { goal } else { shown + most.copysign(goal - shown) };
        eased.max(finger).min(self.travel)
    }
}

/// A palm or a fingertip near a button. It pushes only once it has come in through the face.
#[derive(Clone, Copy, Debug, Default)]
pub struct Finger {
    last: Option<Vec3>,
    is_in: bool,
}

impl Finger {
    /// How deep a ball at `centre` pushes a face that reaches `half` to either side. `scale` is the hand's.
    pub fn follow(
        &mut self,
        centre: Option<Vec3>,
        radius: f32,
        half: Vec2,
        scale: f32,
    ) -> Option<f32> {
        let now = centre.map(|centre| centre - Vec3::Z * radius * scale);
        let step = std::mem::replace(&mut self.last, now).zip(now);
        let is_over =
            |point: Vec3, margin: f32| point.truncate().abs().cmple(half + margin * scale).all();
        self.is_in = step.is_some_and(|(from, to)| match self.is_in {
            _ if to.z > 0.0 || from.distance(to) > 2.0 * WATCHED * scale => false,
            true => is_over(to, radius + SLIP) && -to.z <= WATCHED * scale,
            false => from.z > 0.0 && is_over(from.lerp(to, from.z / (from.z - to.z)), radius / 2.0),
        });
        now.filter(|_| self.is_in).map(|point| -point.z)
    }
}

/// Whether a held item that has just touched the face comes from the front. The point of it that is at the
/// face now was at `before` a tick ago.
pub fn comes_from_front(before: Vec3) -> bool {
    before.z > before.truncate().length() / 2.0
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Presser {
    /// A hand, or the item in it.
    Touch {
        hand: HandId,
        item: Option<TargetId>,
    },
    Key {
        hand: HandId,
        is_predicted: bool,
    },
    Loose(TargetId),
}

impl Presser {
    /// The hand whose peer has shown the push by itself.
    pub fn predictor(self) -> Option<HandId> {
        match self {
            Self::Touch { hand, .. } | Self::Key { hand, is_predicted: true } => Some(hand),
            Self::Key { .. } | Self::Loose(_) => None,
        }
    }
}

/// What keeps a button pushed, each with the time at which it began.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Pressers(SmallVec<[(Presser, f64); 2]>);

impl Pressers {
    /// Says whether that pushes the button in.
    pub fn add(&mut self, presser: Presser, now: f64) -> bool {
        self.0.push((presser, now));
        self.0.len() == 1
    }

    /// Takes off those that are `gone`. Returns the last of them, if that lets the button out.
    pub fn remove(&mut self, mut gone: impl FnMut(Presser, f64) -> bool) -> Option<Presser> {
        let last = self.0.iter().rev().find(|&&(presser, since)| gone(presser, since))?.0;
        self.0.retain(|&mut (presser, since)| !gone(presser, since));
        self.0.is_empty().then_some(last)
    }

    pub fn iter(&self) -> impl Iterator<Item = Presser> {
        self.0.iter().map(|&(presser, _)| presser)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The hand whose peer has shown all of the pushing by itself.
    pub fn predictor(&self) -> Option<HandId> {
        if let [(only, _)] = self.0[..] { only.predictor() } else { None }
    }
}

/// Whether a press of the use key at `since` is over.
pub fn is_key_up(since: f64, now: f64) -> bool {
    now - since >= KEY_TIME
}

/// Whether a peer shows the button down, ahead of the server where its own hands work it.
#[derive(Clone, Copy, Debug, Default)]
pub struct ButtonView {
    /// The server has it pushed, by anything or by something other than this peer's hand.
    pub is_pushed: bool,
    pub is_pushed_by_others: bool,
    /// What this peer's unanswered pushes will leave a toggle at.
    guess: Option<bool>,
    key_at: Option<f64>,
}

impl ButtonView {
    /// One of this peer's hands pushes a button that is shown as `is_down`, by touch or with the key.
    pub fn predict(&mut self, is_down: bool, key_at: Option<f64>) {
        (self.guess, self.key_at) = (Some(!is_down), key_at);
    }

    pub fn is_predicting(&self) -> bool {
        self.guess.is_some() || self.key_at.is_some()
    }

    /// `latched` is the server's state of a toggle.
    pub fn is_down(
        &mut self,
        latched: Option<bool>,
        is_touched: bool,
        awaits_answer: bool,
        now: f64,
    ) -> bool {
        self.guess = self.guess.filter(|_| awaits_answer);
        self.key_at = self.key_at.filter(|&since| !is_key_up(since, now));
        let is_own = self.key_at.is_some() || (is_touched && (awaits_answer || self.is_pushed));
        latched.map_or(is_own || self.is_pushed_by_others, |latched| self.guess.unwrap_or(latched))
    }
}
