//! The hand as it is shown: where solids stop it, and how it pushes what is loose.

use glam::Vec3;

use super::Fingers;
use crate::math::Pose;

/// A shown hand that is this far from the real one goes back to it.
const MAX_STRETCH: f32 = 0.6;
/// Sweeps are only this exact, and a stopped hand must not tremble with them.
const STEADY: f32 = 0.0025;
/// A table and two walls, and a last stretch.
const MAX_SLIDES: usize = 4;
/// The default box: across the palm, from the thumb's side to the other, and behind the palm.
const THICKNESS: f32 = 0.04;
const WIDTH: f32 = 0.09;
const HEEL: f32 = 0.06;
/// How far it reaches ahead with straight fingers, and with curled ones.
const FINGERS: [f32; 2] = [0.1, 0.05];
/// Physics makes a shape anew for each size, so the fingers curl in steps.
const CURL_STEPS: f32 = 4.0;
const CLOSED_CURL: f32 = 0.6;
/// A body that the hand reaches into is pushed out at this many m/s for each metre.
const EXPULSION: f32 = 20.0;
const FASTEST_EXPULSION: f32 = 0.6;
const FASTEST_PUSH: f32 = 6.0;
/// The time over which a hand's velocity is smoothed.
const SMOOTHING: f32 = 0.06;
/// A hand that is faster than this is deep in a small thing by the time that it touches that.
const SWIPE_SPEED: f32 = 1.0;
const GLANCING: f32 = 0.3;

/// The solids around a hand. Each place is one of the palm, turned as the real one is.
pub trait Solids {
    /// How far the hand gets along `motion`, and the normal of what stops it.
    fn sweep(&mut self, from: Vec3, motion: Vec3) -> (Vec3, Option<Vec3>);

    fn overlaps(&mut self, place: Vec3) -> bool;

    /// Whether its player could see a hand there.
    fn is_in_sight(&mut self, place: Vec3) -> bool;
}

/// Where solids have left the shown hand.
#[derive(Clone, Copy, Debug, Default)]
pub struct Stop {
    /// In the world and in the hand's base. None until the hand has been clear of solids.
    place: Option<[Vec3; 2]>,
    is_blocked: bool,
}

impl Stop {
    pub fn is_blocked(&self) -> bool {
        self.is_blocked
    }

    /// Where the hand was left. On ground that moves, it has come along with its `base` since.
    pub fn place(&self, base: Pose, is_aboard: bool) -> Option<Vec3> {
        self.place.map(|[world, in_base]| if is_aboard { base * in_base } else { world })
    }

    /// As [`place`](Self::place), unless that is too far from the `real` palm to go on from.
    pub fn start(&self, real: Vec3, base: Pose, is_aboard: bool, scale: f32) -> Option<Vec3> {
        self.place(base, is_aboard).filter(|place| place.distance(real) < MAX_STRETCH * scale)
    }

    /// The hand is shown at the real palm, with nothing in its way.
    pub fn free(real: Vec3, base: Pose) -> Self {
        Self { place: Some([real, base.inverse() * real]), is_blocked: false }
    }

    /// Takes the hand from `start` as near to the `real` palm as the solids let it.
    pub fn toward(
        real: Vec3,
        start: Option<Vec3>,
        base: Pose,
        scale: f32,
        solids: &mut impl Solids,
    ) -> Self {
        let Some(start) = start else {
            return if solids.overlaps(real) { Self::default() } else { Self::free(real, base) };
        };
        let reached = slide(start, real, solids);
        // A hand that is through a thin table top or inside a mesh overlaps nothing, but is hidden.
        if reached.distance(real) < STEADY * scale
            || (!solids.overlaps(real) && solids.is_in_sight(real))
        {
            return Self::free(real, base);
        }
        let lift = (reached - start).project_onto(real - reached);
        let place = if lift.length() < STEADY * scale { reached - lift } else { reached };
        Self { is_blocked: true, ..Self::free(place, base) }
    }
}

fn slide(mut place: Vec3, goal: Vec3, solids: &mut impl Solids) -> Vec3 {
    let (mut motion, mut before) = (goal - place, None::<Vec3>);
    for _ in 0..MAX_SLIDES {
        let (travel, normal) = solids.sweep(place, motion);
        place += travel;
        let Some(normal) = normal.and_then(Vec3::try_normalize) else { break };
        motion = goal - place;
        motion -= normal * motion.dot(normal).min(0.0);
        // Between two surfaces, the only way on is along their crease.
        if let Some(crease) = before
            .replace(normal)
            .filter(|before| before.dot(motion) < 0.0)
            .map(|before| before.cross(normal))
            .filter(|crease| crease.length() > 0.05)
        {
            motion = motion.project_onto(crease);
        }
        if motion.length() < 1e-4 {
            break;
        }
    }
    place
}

/// The size of a box that covers a hand, and its centre in the palm's frame.
pub fn default_box(fingers: Option<Fingers>) -> [Vec3; 2] {
    let curl = fingers.map_or(0.0, |fingers| fingers.curls[1].min(fingers.curls[2]));
    let ahead = FINGERS[0] + (FINGERS[1] - FINGERS[0]) * (curl * CURL_STEPS).round() / CURL_STEPS;
    [Vec3::new(THICKNESS, WIDTH, HEEL + ahead), Vec3::Z * (HEEL - ahead) / 2.0]
}

/// The thumb and the index finger do not count: a grip button closes neither.
pub fn is_closed(fingers: Option<Fingers>) -> bool {
    fingers.is_some_and(|fingers| fingers.curls[2..].iter().sum::<f32>() / 3.0 > CLOSED_CURL)
}

/// A hand's velocity after one more `step`. The server's copy of a hand moves in jumps.
pub fn smoothed(velocity: Vec3, step: Vec3, seconds: f32) -> Vec3 {
    velocity.lerp(step / seconds, seconds / (seconds + SMOOTHING))
}

/// Which way, and how fast, a hand at `velocity` moves a body that it is `depth` into along `inward`.
pub fn push(velocity: Vec3, inward: Vec3, depth: f32, scale: f32) -> (Vec3, f32) {
    let heading = velocity.normalize_or_zero();
    let is_past = velocity.length() > SWIPE_SPEED * scale && heading.dot(inward).abs() < GLANCING;
    let direction = if is_past { heading } else { inward };
    let expulsion = (depth * EXPULSION).min(FASTEST_EXPULSION * scale);
    (direction, (velocity.dot(direction).max(0.0) + expulsion).min(FASTEST_PUSH * scale))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// All below y = 0, for a hand that is a point.
    struct Floor;

    impl Solids for Floor {
        fn sweep(&mut self, from: Vec3, motion: Vec3) -> (Vec3, Option<Vec3>) {
            match from.y + motion.y < -1e-6 {
                true => (motion * (from.y / -motion.y), Some(Vec3::Y)),
                false => (motion, None),
            }
        }

        fn overlaps(&mut self, place: Vec3) -> bool {
            place.y < 0.0
        }

        fn is_in_sight(&mut self, place: Vec3) -> bool {
            place.y >= 0.0
        }
    }

    fn toward(real: Vec3, start: Option<Vec3>) -> Stop {
        Stop::toward(real, start, Pose::IDENTITY, 1.0, &mut Floor)
    }

    #[test]
    fn a_stopped_hand_slides_to_above_the_real_one() {
        let stop = toward(Vec3::new(0.2, -0.3, 0.0), Some(Vec3::Y * 0.1));
        assert!(stop.is_blocked());
        assert!(stop.place(Pose::IDENTITY, false).unwrap().distance(Vec3::X * 0.2) < 1e-5);
    }

    #[test]
    fn a_hand_that_begins_in_a_solid_is_not_stopped_by_it() {
        let stop = toward(Vec3::NEG_Y, None);
        assert!(!stop.is_blocked() && stop.place(Pose::IDENTITY, false).is_none());
    }

    #[test]
    fn no_push_is_faster_than_the_limit() {
        assert_eq!(push(Vec3::X * 500.0, Vec3::X, 1.0, 1.0), (Vec3::X, FASTEST_PUSH));
    }
}
