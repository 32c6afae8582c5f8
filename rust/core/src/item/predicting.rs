//! How a client shows its own grabs and throws before the server has answered.

use glam::{BVec3, Vec3};

use super::following;
use super::holding::Taken;
use super::prediction::Flight;
use super::{Grips, Jointing, Mover, Step, holding, pulling};
use crate::event::{Grasp, Throw};
use crate::math::{Ballistic, Pose, Velocity};
use crate::net::protocol::Stamp;
use crate::scene::HandId;

/// A throw starts a round trip and a delay ahead of the stream. It never stops or goes back to let
/// the stream catch up: once answered, it runs at this pace.
const WAITING_PACE: f64 = 0.7;
/// A stream that has been silent for this much longer than its delay has come to rest.
const SILENCE: f64 = 0.1;

/// The hand has asked for the item, and is shown with it until the answer.
pub fn predict_grip(step: &mut Step, hand: HandId, grasp: Grasp) {
    if step.jointing() != Jointing::None && !step.profile.physics && !step.item.is_ragdoll() {
        return;
    }
    step.item.prediction().is_jointed = step.jointing() != Jointing::None;
    let Some(Taken { grips, .. }) = holding::with_hand(step, hand, grasp) else { return };
    step.item.end_flight();
    step.item.prediction().worked_at = Some(step.moment.time);
    step.item.prediction().grips = Some(grips.clone());
    step.item.prediction().is_too_heavy = pulling::is_too_heavy(step);
    overlay(step, grips);
    // Now, before the hand moves on and its motion is taken for an error.
    following::follow(step);
}

/// The hand has asked to let go. None if that cannot be shown before the answer.
pub fn predict_release(step: &mut Step, hand: HandId, throw: Throw) -> Option<()> {
    step.item.grips()?.of(hand)?;
    following::follow(step);
    let is_shown_as_own = match step.item.mover {
        Mover::Hands => {
            !step.profile.physics
                || step.item.stuck.is_some()
                || step.item.prediction().is_trusted()
        }
        Mover::Travel => step.travel().is_held(),
        _ => false,
    };
    let remaining = holding::after_release(step, hand)?;
    if remaining.is_empty() {
        let path = path_of(step, throw).filter(|_| is_shown_as_own)?;
        step.item.prediction().flight = Some(flight_along(step, path));
        step.item.release_handle();
        step.ease_over(0.0);
    }
    step.item.solver = None;
    overlay(step, remaining);
    Some(())
}

/// The hand has asked to put the item away.
pub fn predict_stow(step: &mut Step) {
    step.item.end_flight();
    (step.item.solver, step.item.strayed) = (None, true);
    let prediction = step.item.prediction();
    (prediction.grips, prediction.is_stowed) = (Some(Grips::default()), true);
    step.settle();
}

/// The hand has asked for the item out of an inventory.
pub fn predict_given(step: &mut Step, hand: HandId) {
    if let Some(Taken { grips, .. }) = holding::as_given(step, hand) {
        overlay(step, grips);
        following::follow(step);
    }
}

pub(super) fn flight_along(step: &Step, path: Ballistic) -> Flight {
    let blocked = path.velocity == Velocity::ZERO && path.gravity == Vec3::ZERO;
    Flight {
        path,
        unhindered: Some(path),
        flown: 0.0,
        time: step.moment.time,
        blocked,
        ground: ground_pose(step),
    }
}

fn ground_pose(step: &Step) -> Option<Pose> {
    Some(step.world.frame_of(step.item.ground()?.node)?.pose)
}

/// The flight, taken along with the item's ground.
fn carried_flight(step: &Step) -> Option<Flight> {
    let (flight, ground) = (step.item.flight()?, ground_pose(step));
    let by = flight
        .ground
        .zip(ground)
        .filter(|(then, now)| then != now)
        .map(|(then, now)| now * then.inverse());
    let carried = |path: Ballistic| by.map_or(path, |by| path.carried(by));
    Some(Flight {
        path: carried(flight.path),
        unhindered: flight.unhindered.map(carried),
        ground,
        ..flight
    })
}

pub(super) fn overlay(step: &mut Step, grips: Grips) {
    step.item.prediction().grips = Some(grips);
    step.item.prediction().is_stowed = false;
    // If the request is refused, the item has to go back to where its scene put it.
    step.item.strayed = true;
    step.settle();
}

fn path_of(step: &Step, throw: Throw) -> Option<Ballistic> {
    let (still, profile) = (Ballistic { pose: step.pose()?, ..Ballistic::default() }, step.profile);
    let falls = profile.simulate_on_release
        && !step.is_handle()
        && !step.item.hovers
        && step.item.stuck.is_none();
    let Some(fall) = falls.then(|| step.world.free_fall()).flatten() else { return Some(still) };
    let centre = fall.state.map(|(_, centre)| centre).unwrap_or_default();
    let wanted = if profile.allow_throw { throw.at(still.pose * centre) } else { Velocity::ZERO };
    let pulled = fall.state.filter(|_| profile.physics);
    let velocity = pulled.map_or(wanted, |(state, _)| profile.drive.throw(&state, wanted));
    let [linear, angular] =
        step.world.axis_locks().map_or([BVec3::FALSE; 2], |locks| [locks.linear, locks.angular]);
    let free = |locked, vector| Vec3::select(locked, Vec3::ZERO, vector);
    let velocity = Velocity {
        linear: free(linear, velocity.linear),
        angular: free(angular, velocity.angular),
    };
    Some(Ballistic {
        velocity,
        centre,
        gravity: free(linear, fall.gravity),
        damping: fall.damping,
        ..still
    })
}

/// Goes back to what the server last said.
pub(super) fn forget(step: &mut Step) {
    if step.item.prediction.take().is_some_and(|prediction| prediction.grips.is_some()) {
        step.item.solver = None;
        step.item.release_handle();
    }
}

/// Ends an answered flight once the stream has caught up with it, or shows something else.
pub(super) fn check_flight(step: &mut Step) {
    let Some(flight) = carried_flight(step).filter(|_| step.item.predicted_grips().is_none())
    else {
        return;
    };
    let now = step.moment.time;
    let flown =
        flight.flown + if flight.blocked { 0.0 } else { (now - flight.time) * WAITING_PACE };
    if !step.item.record.state.is_loose()
        || is_contradicted(step, flight) == Some(true)
        || step.playback(now).is_none_or(|stream| stream.since_release >= flown)
    {
        if step.item.mover == Mover::Flight {
            fly(step);
        }
        step.item.end_flight();
        step.settle();
    }
}

/// Whether the newest that the server has said is no such flight: the game has stepped in.
fn is_contradicted(step: &Step, flight: Flight) -> Option<bool> {
    let [first, newest] = [f64::MIN, f64::MAX].map(|time| {
        let stream = step.playback(time)?;
        Some((step.world.resolve(stream.value)?.position, stream.time))
    });
    let (((from, start), (to, end)), path) = (first.zip(newest)?, flight.unhindered?);
    let shown = step.playback(step.moment.time)?.since_release;
    let seconds = (end.seconds() - start.seconds()).max(shown - SILENCE);
    Some(path.is_contradicted([from, to], (seconds * step.world.time_scale()) as f32))
}

pub(super) fn fly(step: &mut Step) {
    let Some(mut flight) = carried_flight(step) else { return };
    let pace = if step.item.predicted_grips().is_some() { 1.0 } else { WAITING_PACE };
    let seconds = (step.moment.time - flight.time).max(0.0) * pace;
    flight.time = flight.time.max(step.moment.time);
    if !flight.blocked && step.world.is_running() {
        let (from, next) =
            (flight.path.pose, flight.path.after((seconds * step.world.time_scale()) as f32));
        let motion =
            Some(next.pose.position - from.position).filter(|motion| motion.length() > 1e-5);
        match motion.and_then(|motion| step.world.obstruction(from, motion)) {
            Some((travel, normal)) => {
                flight.blocked = !flight.path.meet(travel, normal);
                flight.unhindered = None;
            }
            None if next.pose.is_valid() => flight.path = next,
            None => flight.blocked = true,
        }
        flight.flown += seconds;
    }
    step.item.prediction().flight = Some(flight);
    let ground = step.item.ground().filter(|_| step.moment.drawn);
    step.show(
        ground
            .map_or(flight.path.pose, |ground| step.world.as_drawn(ground.node, flight.path.pose)),
    );
}

/// When the server had the item where this client shows it. None unless it is streamed.
pub fn seen_at(step: &Step) -> Option<Stamp> {
    let stream = step.playback(step.moment.time)?;
    match (step.item.mover, step.item.flight()) {
        (Mover::Stream, _) => Some(stream.time),
        (Mover::Flight, Some(flight)) => {
            Some(Stamp::at(stream.time.seconds() + flight.flown - stream.since_release.max(0.0)))
        }
        _ => None,
    }
}
