//! Putting a held item down at an exact pose.

use glam::Vec3;

use super::{
    Effect, Grips, Jointing, Step, Support, ground, holding, mounting, predicting, pulling,
};
use crate::hand::Reach;
use crate::math::{Ballistic, Pose};
use crate::net::protocol::{Rejection, require};
use crate::scene::HandId;

/// An item may be sunk this deep into what it is put on or against.
const SINKING: f32 = 0.004;
/// GodotPhysics3D lets a body that only touches the ground fall into that for a tick, and leaves it
/// 3 mm deep. So such a body is pressed in by this much.
const PRESS: f32 = 0.0004;
/// A hand with no ray puts things down this far beyond its touch.
const NUDGE: f32 = 0.3;
/// Sight is tested to an item's centre, and to points this share of the way to its top and bottom.
const HEIGHTS: [f32; 3] = [0.0, 0.8, -0.8];

/// A hand that wants to put its item down.
pub struct Placer<'a> {
    /// What its reach is measured from.
    pub origin: Vec3,
    /// The farthest that it has.
    pub reach: Reach,
    pub tolerance: f32,
    /// Whether nothing but the item and the pawn lies between the hand and a point.
    pub sees: &'a dyn Fn(Vec3) -> bool,
}

/// Why the hand cannot put the item at `pose`, if it cannot.
pub fn check(step: &Step, placer: Placer, pose: Pose) -> Result<(), Rejection> {
    let is_portable =
        !step.is_handle() && !step.item.is_driven() && step.world.jointing() == Jointing::None;
    require(is_portable && !pulling::is_too_heavy(step), Rejection::Unavailable)?;
    let reach = match placer.reach {
        Reach::Ray { distance, .. } | Reach::Cone { distance } => distance,
        Reach::Near { radius } => radius + NUDGE,
    };
    let bounds = step.world.bounds();
    let is_near = pose.is_valid()
        && bounds.distance(pose.inverse() * placer.origin) <= reach + placer.tolerance;
    let is_seen = || {
        HEIGHTS
            .into_iter()
            .any(|height| (placer.sees)(pose * (bounds.centre + Vec3::Y * bounds.half.y * height)))
    };
    require(is_near, Rejection::NotReachable)?;
    require(step.world.overlaps(pose).iter().all(|met| met.depth <= SINKING), Rejection::NoRoom)?;
    require(is_seen(), Rejection::NotReachable)
}

/// On the server, once the grip of `hand` has ended.
pub fn put_down(step: &mut Step, hand: HandId, pose: Pose) {
    let (frame, is_frozen) = (ground::frame_of_holder(step, hand), step.world.is_frozen());
    let pressed = Pose::at(Vec3::NEG_Y * PRESS) * pose;
    let depth = |pose| step.world.overlaps(pose).iter().map(|met| met.depth).fold(0.0, f32::max);
    let just_touches = !is_frozen && depth(pose) < PRESS / 2.0 && depth(pressed) > 0.0;
    let pose = if just_touches { pressed } else { pose };
    step.effects.extend([Effect::SetFrozen(is_frozen), Effect::Place(pose)]);
    mounting::loosen(step);
    holding::come_to_rest(step, is_frozen.then_some(Support::Hand(hand)));
    step.push(Effect::SetVelocity(
        frame.velocity_at(pose * step.world.centre_of_mass().unwrap_or_default()),
    ));
}

/// This client has asked to put the item at `pose`, and shows it there until the answer.
pub fn predict(step: &mut Step, pose: Pose) {
    let flight = predicting::flight_along(step, Ballistic { pose, ..Ballistic::default() });
    step.item.prediction().flight = Some(flight);
    step.item.solver = None;
    predicting::overlay(step, Grips::default());
    step.ease_over(0.0);
}
