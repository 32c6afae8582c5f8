//! An item that is a handle: worked by a hand, left to its springs, or following the server.

use glam::Vec2;

use super::{Effect, Step, swinging};
use crate::event::{Grasp, Throw};
use crate::math::{Adjustment, Constraint, Handle, Pose, pose_of};
use crate::moment::Moment;
use crate::net::protocol::Streamed;
use crate::scene::HandId;
use crate::session::Playback;

/// Moves a handle to `value`, within its limits. Says whether the item is a handle.
pub fn set_value(step: &mut Step, value: f64) -> bool {
    let Some(handle) = step.profile.handle() else { return false };
    step.effects.extend([Effect::NoteStart, Effect::WakeNeighbours]);
    step.travel().set_value(handle.clamp(value));
    step.commit();
    true
}

/// Tilts a joystick by `value`, which is at most 1 long.
pub fn set_stick(step: &mut Step, value: Vec2) {
    if let Some(handle) = step.profile.handle() {
        step.travel().set_heading(value);
        set_value(step, f64::from(value.length()) * handle.maximum);
    }
}

/// As [`grasp`], for a hand that has asked for the handle. Returns the grasp as it is on what the handle is a part of.
pub(super) fn take(step: &mut Step, hand: HandId, pose: Pose, asked: Grasp) -> Option<Grasp> {
    if let Some(lag) = step.world.lag_of_whole(hand) {
        let taken = Grasp {
            palm: lag * asked.own_palm,
            point: lag * asked.own_palm * (asked.palm.inverse() * asked.point),
            ..asked
        };
        grasp(step, pose, taken);
        return Some(taken);
    }
    grasp(step, pose, asked);
    // What the hand has done since it asked counts too.
    let teleports = step.world.palm(hand, Moment::LATEST)?.teleports;
    pull_toward(step, asked.own_palm * pose.relative_to(asked.palm), teleports);
    Some(asked)
}

/// A hand on the item above begins to work the handle from `palm`, or with None, stops.
pub fn steer(step: &mut Step, by: Option<(HandId, Pose)>) -> Option<()> {
    let handle = step.profile.handle()?;
    step.push(Effect::Wake);
    step.travel().end_steering();
    let ((hand, palm), pose) = by.zip(step.pose()).filter(|_| step.item.grips().is_none())?;
    step.push(Effect::NoteStart);
    step.travel().steer(&handle, pose, hand, palm);
    pull_toward(step, pose, step.world.palm(hand, Moment::LATEST)?.teleports);
    Some(())
}

/// Follows the hand as far as it had come when it let go.
pub(super) fn let_go(step: &mut Step, hand: HandId, throw: Throw, teleports: u8) -> Option<()> {
    if step.world.lag_of_whole(hand).is_some() {
        return work(step);
    }
    pull_toward(step, carried_by(step, throw.palm, throw.adjustment)?, teleports);
    Some(())
}

/// A hand takes hold of the handle, which is at `pose`.
pub(super) fn grasp(step: &mut Step, pose: Pose, grasp: Grasp) {
    if let Some(handle) = step.profile.handle() {
        step.travel().grasp(&handle, pose, grasp);
    }
}

/// Follows a hand that would have the handle at `carried` if that were free.
fn pull_toward(step: &mut Step, carried: Pose, teleports: u8) {
    if let Some((handle, [_, parent])) = step.profile.handle().zip(step.world.frames()) {
        let has_mass = step.profile.physics;
        step.travel().follow(&handle, parent, carried, teleports, has_mass);
    }
}

/// Where a palm would have the handle if that were free. A handle has limits of its own.
fn carried_by(step: &Step, palm: Pose, adjustment: Adjustment) -> Option<Pose> {
    let (hand, offset) = step.item.worker()?;
    // A pistol is shown later than its slide's hand is known, and may lag behind its own hand.
    let lag = step.world.lag_of_whole(hand).unwrap_or_default();
    Some(lag * palm * adjustment.apply(offset))
}

/// Goes by the hand's samples themselves, as interpolating them would hide a tracking jump.
fn work(step: &mut Step) -> Option<()> {
    let palm = step.world.palm(step.item.worker()?.0, Moment::LATEST)?;
    pull_toward(step, carried_by(step, palm.pose, palm.adjustment)?, palm.teleports);
    Some(())
}

/// Ends the grip of a hand that is too far from the point that it took.
fn check_distance(step: &mut Step) -> Option<()> {
    let limit = Some(step.profile.handle_break_distance as f32).filter(|&limit| limit > 0.0)?;
    let grip = *step.item.grips()?.as_slice().first()?;
    let palm = step.world.palm(grip.hand, Moment::LATEST)?;
    let point = grip.contact?.point;
    let distance =
        (carried_by(step, palm.pose, palm.adjustment)? * point).distance(step.pose()? * point);
    (distance > limit).then(|| step.push(Effect::CancelGrips))
}

/// Moves a handle by itself for one tick, on the server. Says whether it will go on.
fn tick(step: &mut Step, handle: &Handle) -> bool {
    let (before, seconds) = (step.item.travel(), step.game_seconds());
    let goes_on = if step.profile.physics {
        swinging::advance(step, handle)
    } else {
        if !step.travel().is_held() {
            let relaxed = handle.relax(before, seconds, step.profile.blend_time);
            step.travel().swing_to(relaxed);
        }
        (seconds > 0.0).then(|| step.travel().measure_speed(seconds as f32));
        step.item.travel() != before
    };
    if let Some(at_maximum) = step.travel().slam(handle) {
        let speed = step.travel().arrival_speed;
        step.push(Effect::LimitReached { at_maximum, speed });
    }
    check_distance(step);
    goes_on
}

fn place(step: &mut Step, handle: &Handle) {
    let frames = step.world.frames();
    let transform = frames.and_then(|[_, parent]| step.travel().place(handle, parent));
    step.effects.extend(transform.map(Effect::SetTransform));
    if let Some((local, [_, parent])) = transform.zip(frames).filter(|_| !step.moment.drawn) {
        pose_of(parent * local).into_iter().for_each(|pose| step.note_shown(pose));
    }
}

fn find_rest(step: &mut Step) -> bool {
    step.world.frames().is_some_and(|frames| step.travel().find_rest(frames))
}

fn describe_rest(step: &mut Step) {
    let known = step.world.is_placed().then(|| step.world.authored_transform());
    step.item.record.rest = step.travel().rest_unless(known);
}

fn publish(step: &mut Step) {
    let value = step.item.travel();
    if step.session.is_online() && (value != 0.0 || step.session.is_streamed(step.id)) {
        let place = step.world.pose().unwrap_or_default().position;
        let is_stick = step.profile.constraint == Some(Constraint::Joystick);
        let streamed = if is_stick {
            Streamed::Tilt(step.travel().tilt())
        } else {
            Streamed::Number(value as f32)
        };
        step.push(Effect::Stream(streamed, place));
    }
}

pub(super) fn describe(step: &mut Step) {
    let Some(handle) = step.profile.handle() else { return };
    find_rest(step);
    describe_rest(step);
    place(step, &handle);
    publish(step);
}

/// On a client: takes the travel and the rest from the server.
pub(super) fn take_from_server(step: &mut Step, stream: Option<Playback>) {
    let (record, authored) = (&step.item.record, step.world.authored_transform());
    let heading = step.item.heading();
    let value = match stream.map(|stream| stream.value) {
        Some(Streamed::Number(value)) => (value.into(), heading),
        Some(Streamed::Tilt(tilt)) => (tilt.length().into(), tilt.normalize_or(heading)),
        Some(_) => (record.travel.map_or(step.item.travel(), f64::from), heading),
        None => (0.0, heading),
    };
    let rest = record.rest;
    step.travel().follow_server(value, rest, authored);
}

/// Says whether the handle has to be updated again.
pub(super) fn follow(step: &mut Step) -> bool {
    let Some(handle) = step.profile.handle() else { return true };
    step.push(Effect::Seize);
    if step.travel().steered_by().is_some_and(|(hand, _)| step.session.requested_by(hand).is_none())
    {
        step.travel().end_steering();
    }
    let follow = if step.session.is_host() { follow_on_server } else { follow_on_client };
    follow(step, &handle)
}

fn follow_on_server(step: &mut Step, handle: &Handle) -> bool {
    let (held, drawn) = (step.travel().is_held(), step.moment.drawn);
    if find_rest(step) {
        describe_rest(step);
        step.push(Effect::Replicate);
    }
    if held {
        work(step);
    }
    let goes_on = !drawn && tick(step, handle);
    place(step, handle);
    if !drawn && step.travel().has_moved() {
        // Jolt would let a drawer pass through what sleeps in it.
        step.push(Effect::WakeNeighbours);
    }
    publish(step);
    drawn || held || goes_on || !step.world.is_running()
}

fn follow_on_client(step: &mut Step, handle: &Handle) -> bool {
    let (before, now) = (step.travel().tilt(), step.moment.time);
    let stream = step.playback(now);
    work(step);
    let (held, has_mass) = (step.travel().is_held(), step.profile.physics);
    let is_worked = step.travel().tilt() != before || step.travel().is_being_pulled();
    let swings = has_mass
        && !step.moment.drawn
        && (is_worked || step.item.prediction().is_ahead_on_handle(true, now));
    // It coasts on only while the server's does, which a script may have stopped.
    let coasts = swings && swinging::advance(step, handle) && stream.is_some_and(|it| it.moving);
    if coasts || is_worked {
        step.item.prediction().worked_at = Some(now);
    }
    let value = step.item.travel();
    let mut ahead = step.item.prediction().leads_handle([held, has_mass], value, now);
    if !ahead && step.session.is_informed() {
        take_from_server(step, stream);
        let value = step.item.travel();
        let eased = step.item.prediction().ease_handle(value, now, step.profile.blend_time);
        match eased.filter(|_| !held) {
            Some(value) => step.travel().set_value(value),
            // A hand goes on from the server's value.
            None => _ = work(step),
        }
        ahead = eased.is_some();
    }
    place(step, handle);
    ahead || held || stream.is_some_and(|stream| stream.moving)
}
