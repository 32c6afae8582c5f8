//! Lays the palm on a solid and closes the fingers round that.

use std::array::from_fn;
use std::f32::consts::FRAC_PI_2;

use glam::{Quat, Vec3};

use super::bends::Bends;
use super::closing::Closing;
use super::easing::Grasping;
use super::rig::Rig;
use super::solid::Solid;
use crate::hand::Fingers;
use crate::math::Pose;

/// Nothing farther from the palm than this matters to a fit.
pub const REACH: f32 = 0.45;
/// How far the palm may move to a surface. A near search reaches 12 cm.
const MAX_SHIFT: f32 = 0.16;
/// Where the palm touches what it holds, in hand space.
const HOLLOW: Vec3 = Vec3::new(0.015, 0.0, 0.004);
/// What is at most twice as thick as this is gripped from the side that the hand is on.
const GRIP_DEPTH: f32 = 0.045;
const ON_SURFACE: f32 = 0.0002;
/// With this much fault the item is too small for five fingers, wherever the palm is.
const HOPELESS: f32 = 0.04;

/// The ways to adjust a palm that leaves a finger in the air, least first: along the fingers and
/// across them, in metres, and about the surface's normal, in right angles.
const SLIDES: [(f32, f32); 9] = [
    (0.0, 0.0),
    (0.008, 0.0),
    (-0.008, 0.0),
    (0.0, -0.018),
    (0.0, 0.018),
    (0.018, 0.0),
    (-0.018, 0.0),
    (0.03, -0.03),
    (-0.03, -0.03),
];
const ROLLS: [f32; 7] = [0.0, -0.33, 0.33, -0.67, 0.67, -1.0, 1.0];
/// How many more slides a roll gets before the next best has its turn.
const SLIDES_FOR_A_ROLL: usize = 2;

/// How far the shown palm may leave the given one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Freedom {
    /// On a grip point, which says how the hand is turned.
    Slide,
    /// Wherever the hand happened to take the item.
    SlideAndTurn,
}

/// The hand on `solid`, which is in hand space. With nothing in reach it just closes.
pub fn fit(rig: &Rig, solid: &Solid, freedom: Freedom) -> Grasping {
    let on_point = (freedom == Freedom::Slide).then(|| lay_palm(rig, solid)).flatten();
    let Some(start) = on_point.or_else(|| face_surface(solid)) else {
        return Grasping::in_place(Bends::CLOSED);
    };
    let palms = if on_point.is_some() { vec![start] } else { rank_rolls(rig, solid, start) };
    let mut order: Vec<_> = (0..palms.len())
        .flat_map(|roll| (0..SLIDES.len()).map(move |slide| (roll, slide)))
        .collect();
    order.sort_by_key(|&(roll, slide)| roll * SLIDES_FOR_A_ROLL + slide);
    let slid = order.into_iter().map(|(roll, slide)| {
        let (z, y) = SLIDES[slide];
        palms[roll] * Pose::at(Vec3::new(0.0, y, z))
    });
    let in_time = slid.enumerate().take_while(|&(count, _)| count == 0 || solid.has_time());
    let tries = in_time.filter_map(|(_, from)| {
        let palm = settle(rig, solid, from)?;
        let (bends, fault) = Closing { rig, solid, palm }.wrap();
        Some((Grasping { palm, bends }, fault))
    });
    least_faulty(tries).map_or(Grasping::in_place(Bends::CLOSED), |(grasping, _)| grasping)
}

/// The palm turned about the surface's normal, the most promising way first.
fn rank_rolls(rig: &Rig, solid: &Solid, start: Pose) -> Vec<Pose> {
    let rolled = ROLLS.iter().filter_map(|&roll| {
        let turn = Quat::from_rotation_x(roll * FRAC_PI_2);
        let palm = settle(rig, solid, start * Pose::new(HOLLOW - turn * HOLLOW, turn))?;
        let (bends, fault) = Closing { rig, solid, palm }.sketch();
        Some((fault + awkwardness(&bends, roll), palm))
    });
    let mut rolled: Vec<_> = rolled.collect();
    rolled.sort_by(|a, b| a.0.total_cmp(&b.0));
    rolled.into_iter().map(|(_, palm)| palm).collect()
}

/// The nearest that a pose with one curl for each finger comes to `fitted`.
pub fn fit_curls(rig: &Rig, solid: &Solid, fitted: &Grasping) -> Fingers {
    let (closing, Bends { curls, spreads }) =
        (Closing { rig, solid, palm: fitted.palm }, fitted.bends);
    let curl = |finger| {
        let tip = rig.joints(finger, curls[finger], spreads[finger])[3];
        closing.curl_toward(finger, spreads[finger], tip)
    };
    Fingers { curls: from_fn(curl), spreads }
}

/// Moves the palm straight out of the solid, or onto it. None if that would be too far.
pub fn lay_palm(rig: &Rig, solid: &Solid) -> Option<Pose> {
    settle(rig, solid, Pose::IDENTITY)
}

/// In metres of fault. A hand would rather wrap round a shaft than lie along it, and rather not turn.
/// One way round costs more, so that rounding cannot make peers choose opposite ways.
fn awkwardness(bends: &Bends, roll: f32) -> f32 {
    let curl = bends.curls[1..].as_flattened().iter().sum::<f32>() / 12.0;
    0.03 * (1.0 - curl) + roll.abs() * if roll < 0.0 { 0.006 } else { 0.008 }
}

/// The first with no fault. Otherwise a later one, which has moved more, must be clearly better.
fn least_faulty(tries: impl Iterator<Item = (Grasping, f32)>) -> Option<(Grasping, f32)> {
    let mut best: Option<(Grasping, f32)> = None;
    for (count, (grasping, fault)) in tries.enumerate() {
        if fault == 0.0 {
            return Some((grasping, fault));
        }
        if best.is_none_or(|(_, least)| fault < least * 0.8) {
            best = Some((grasping, fault));
        }
        if count > 0 && best.is_some_and(|(_, least)| least > HOPELESS) {
            break;
        }
    }
    best
}

/// Moves `palm` along its own X until it lies on the surface.
fn settle(rig: &Rig, solid: &Solid, palm: Pose) -> Option<Pose> {
    let at = |shift: f32| palm * Pose::at(Vec3::X * shift);
    let gap = |shift: f32| {
        let palm = at(shift);
        let gaps = rig.palm().map(|(centre, radius)| solid.distance(palm * centre) - radius);
        gaps.fold(f32::INFINITY, f32::min)
    };
    let mut shift = 0.0_f32;
    for _ in 0..40 {
        let gap = gap(shift);
        if gap.abs() < ON_SURFACE {
            return Some(at(shift));
        }
        shift -= gap;
        if !(-MAX_SHIFT..=MAX_SHIFT).contains(&shift) {
            return None;
        }
    }
    // A palm that grazes the surface comes nearer ever more slowly.
    (gap(shift).abs() < 10.0 * ON_SURFACE).then(|| at(shift))
}

/// A palm that faces the solid, turned as little as the solid's shape allows.
fn face_surface(solid: &Solid) -> Option<Pose> {
    let distance = Some(solid.distance(Vec3::ZERO)).filter(|it| it.abs() < MAX_SHIFT * 2.0)?;
    (distance < MAX_SHIFT).then_some(())?;
    let outward = solid.normal(Vec3::ZERO).unwrap_or(Vec3::X);
    let nearest = -outward * distance;
    let (spot, normal) = near_side(solid, nearest, outward).unwrap_or((nearest, outward));
    // Half a turn has no shortest way, and about Y it keeps the thumb up.
    let turn = if normal.x < -0.999 {
        Quat::from_rotation_y(2.0 * FRAC_PI_2)
    } else {
        Quat::from_rotation_arc(Vec3::X, normal).normalize()
    };
    Some(Pose::new(spot - turn * HOLLOW, turn))
}

/// Where a hand that does not turn would touch the part of the solid that is under `spot`.
fn near_side(solid: &Solid, spot: Vec3, outward: Vec3) -> Option<(Vec3, Vec3)> {
    let inside = (1..=30).map(|step| spot - outward * (step as f32 / 30.0 * GRIP_DEPTH));
    let deeper =
        |best: (Vec3, f32), next: (Vec3, f32)| if next.1 < best.1 - 1e-4 { next } else { best };
    let (core, _) = inside.map(|point| (point, solid.distance(point))).reduce(deeper)?;
    let mut way_out = (0..=45).map(|step| core + Vec3::X * (step as f32 / 30.0 * GRIP_DEPTH));
    let outside = way_out.find(|&point| solid.distance(point) > 0.0)?;
    let normal = solid.normal(outside)?;
    Some((outside - normal * solid.distance(outside), normal))
}
