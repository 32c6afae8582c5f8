//! Physics movement: the server pulls a live body toward where the hands want it.

use glam::Vec3;
use smallvec::SmallVec;

use super::clearance::is_drawn_in;
use super::state::ItemState;
use super::{Effect, Grips, Step, carriers, ground, leading};
use crate::hand::Palm;
use crate::math::{BodyState, Frame, Pose, Velocity, distrust};
use crate::moment::Moment;
use crate::scene::HandId;

/// A body must lag for this long before its holder is told. Brushing a wall is not worth that.
const LAG_INTERVAL: f64 = 0.03;
/// The same with nothing in the way. The server's copy of a running pawn moves in jumps.
const FREE_LAG_TIME: f64 = 0.4;
/// A client expects its item to be stuck once walls keep it this far from the hand.
const STUCK_DISTANCE: f32 = 0.25;
const STUCK_EASE: f64 = 0.08;

/// The body's `state` once it has been taken along, if the hand has teleported and it `may` come.
/// Both that and the palm are in the `frame`.
pub(super) fn after_teleport(
    step: &mut Step,
    frame: Frame,
    palm: Palm,
    state: BodyState,
    may: bool,
) -> Option<BodyState> {
    let pull = step.item.pull.as_mut()?;
    let pose = pull.teleports.follow(palm.teleports, palm.pose, state.pose, step.moment.time);
    let Some(pose) = pose.filter(|_| may).map(|pose| frame.pose * pose) else { return Some(state) };
    pull.tether = Default::default();
    step.item.notes().carriers.clear();
    let pose = step.item.grips()?.locks.as_ref().map_or(pose, |locks| locks.limit(pose));
    let by = pose * (frame.pose * state.pose).inverse();
    step.push(Effect::Teleport { by, velocity: frame.velocity_at(pose.position).linear });
    Some(BodyState { pose: pose.relative_to(frame.pose), velocity: Velocity::ZERO, ..state })
}

/// Whether the body is to stay where it is, as the hand's pawn has jumped ahead of the news of that.
pub(super) fn hesitates(step: &Step, hand: HandId) -> bool {
    let (now, is_remote) = (step.moment.time, !step.session.is_local(hand));
    let is_announced = || {
        let [shown, latest] = [step.moment, Moment::LATEST]
            .map(|at| step.session.remote_pose(hand, at.time).map(|told| told.teleports));
        shown != latest
    };
    let is_primary = step.item.grips().and_then(|grips| grips.hands().next()) == Some(hand);
    (is_primary
        && step.item.pull.as_ref().is_some_and(|pull| pull.teleports.hesitates(now, is_remote)))
        || (is_remote && is_announced())
}

/// The body in the `frame`, where a teleport of the `palm` has taken it.
fn state_in(step: &mut Step, frame: Frame, palm: Palm) -> Option<BodyState> {
    let palm = Palm { pose: palm.pose.relative_to(frame.pose), ..palm };
    let (state, may) = (frame.inward(step.world.body_state()?), !step.item.is_anchored());
    after_teleport(step, frame, palm, state, may)
}

/// As much of a velocity in the `frame` as does not carry the body into a wall, in the world.
fn guarded(
    step: &Step,
    frame: Frame,
    state: &BodyState,
    wanted: Velocity,
    seconds: f32,
) -> (Velocity, bool) {
    let wanted = frame.outward(state, wanted);
    let linear = step.world.guard(
        &BodyState { pose: frame.pose * state.pose, ..*state },
        wanted.linear,
        seconds,
    );
    (Velocity { linear, ..wanted }, !linear.abs_diff_eq(wanted.linear, 1e-3))
}

pub(super) fn step_seconds(step: &Step) -> Option<f32> {
    Some(step.world.step_seconds() as f32).filter(|&seconds| seconds > 0.0)
}

/// One tick toward `goal`, in the frame of the item's ground. Ends the grips if the body is stuck too far from the hands.
pub(super) fn pull(step: &mut Step, goal: Pose) -> Option<()> {
    let (grips, frame) = (step.item.grips()?, ground::frame(step));
    let hands: SmallVec<[_; 2]> = grips.hands().collect();
    let (primary, drive) = (*hands.first()?, step.profile.drive.with_hands(hands.len()));
    let state = state_in(step, frame, step.world.palm(primary, step.moment)?)?;
    let (seconds, pawn) =
        (step_seconds(step)?, step.world.pawn_pose(primary)?.relative_to(frame.pose).position);
    let waits = hesitates(step, primary);
    let pull = step.item.pull.as_mut()?;
    let goal = if waits {
        pull.tether = Default::default();
        state.pose
    } else {
        goal.relative_to(frame.pose)
    };
    pull.is_too_heavy = !drive.can_lift(&state);
    let wanted = drive.step(&mut pull.tether, &state, goal, pawn, seconds);
    step.push(Effect::SetSlippery(drive.can_lift(&state)));
    let mut is_hindered = !drive.can_lift(&state);
    if wanted.is_finite() {
        let (allowed, is_slowed) = guarded(step, frame, &state, wanted, seconds);
        let added_in_step = if state.has_custom_integrator {
            Vec3::ZERO
        } else {
            frame.pose.rotation * state.gravity
        };
        step.push(Effect::SetVelocity(Velocity {
            linear: allowed.linear - added_in_step * seconds,
            ..allowed
        }));
        is_hindered |= is_slowed;
        let force = ((wanted.linear - state.velocity.linear) / seconds - state.gravity).length()
            * state.mass;
        hands.iter().for_each(|&hand| {
            carriers::note_load(step, hand, (force / drive.maximum_force).min(1.0))
        });
    }

    let places = [state.pose, goal].map(|pose| pose * state.centre);
    let (lag, pull) = (places[0].distance(places[1]), step.item.pull.as_mut()?);
    pull.hindered |= is_hindered;
    pull.least_lag = Some(pull.least_lag.map_or(lag, |least| least.min(lag)));
    // Of two pawns, only the one who has strayed loses the item.
    let is_alone = !step.item.record.state.grips().is_some_and(|grips| grips.by_points);
    let (distance, time) = (step.profile.break_distance as f32, step.profile.break_time as f32);
    let breaks =
        pull.strain.breaks(lag, if is_alone { distance } else { 2.0 * distance }, time, seconds);
    step.effects.extend(breaks.then_some(Effect::CancelGrips));
    note_resistance(step, &state, places, pawn, seconds)
}

/// Works out whether the body blocks its holders. A `point` of it is being pulled to `goal`.
pub(super) fn note_resistance(
    step: &mut Step,
    state: &BodyState,
    [point, goal]: [Vec3; 2],
    pawn: Vec3,
    seconds: f32,
) -> Option<()> {
    let is_anchored = step.item.is_anchored();
    let pull = step.item.pull.as_mut()?;
    let is_stuck = pull.snag.is_stuck(point, point.distance(goal), seconds);
    let resists =
        (pull.is_too_heavy || is_stuck || is_anchored) && !is_drawn_in(state, goal - point, pawn);
    if std::mem::replace(&mut step.item.record.resists, resists) != resists {
        step.effects.extend([Effect::UpdateExceptions, Effect::Replicate]);
    }
    Some(())
}

/// Whether the item is held by force, and by too few hands to lift it.
pub(super) fn is_too_heavy(step: &Step) -> bool {
    let hands = step.item.grips().map_or(0, |grips| grips.as_slice().len());
    let fall =
        (step.profile.physics && !step.is_handle()).then(|| step.world.free_fall()).flatten();
    let body = fall.and_then(|fall| Some(BodyState { gravity: fall.gravity, ..fall.state?.0 }));
    body.is_some_and(|body| !step.profile.drive.with_hands(hands).can_lift(&body))
}

/// On the holder's client: `goal`, unless walls will stop the body well short of that.
///
/// The server's word comes a round trip later, when a running holder would be through the item.
pub(super) fn stop_short(step: &mut Step, goal: Pose) -> Pose {
    // The stream of an item that is still stowed is of where it last lay.
    if !step.moment.drawn && step.item.record.state != ItemState::Stowed {
        let stop = slide_toward(step, goal.position);
        let most = step.item.smoothing.owner_tolerance.unwrap_or_default().max(STUCK_DISTANCE);
        let stop = stop.filter(|stop| stop.distance(goal.position) > most);
        if std::mem::replace(&mut step.item.prediction().stops_at, stop).is_some() != stop.is_some()
        {
            step.ease_over(STUCK_EASE);
            step.push(Effect::UpdateExceptions);
        }
    }
    Pose { position: step.item.prediction().stops_at.unwrap_or(goal.position), ..goal }
}

/// How far the body gets toward `goal`, from where the server last had it.
fn slide_toward(step: &Step, goal: Vec3) -> Option<Vec3> {
    let at = step.world.resolve(step.playback(f64::MAX)?.value)?;
    let motion = Some(goal - at.position).filter(|way| way.length() > STUCK_DISTANCE)?;
    Some(
        at.position
            + leading::slide(at, motion, |from, motion| step.world.obstruction(from, motion)),
    )
}

/// As much of a throw over the `frame` as the hand's strength and the walls allow.
pub(super) fn throw(
    step: &mut Step,
    frame: Frame,
    palm: Palm,
    wanted: Velocity,
) -> Option<Velocity> {
    let state = state_in(step, frame, palm)?;
    let back = frame.pose.rotation.conjugate();
    let thrown = step
        .profile
        .drive
        .throw(&state, Velocity { linear: back * wanted.linear, angular: back * wanted.angular });
    let (allowed, _) = guarded(step, frame, &state, thrown, step_seconds(step)?);
    Some(frame.take_from(allowed, frame.pose * (state.pose * state.centre)))
}

/// Tells the client that holds the item how far its body is from where that client sees it.
pub(super) fn report_lag(step: &mut Step) {
    let Step { item, world, session, moment, .. } = step;
    let is_due = |reviewed_at: f64| moment.time - reviewed_at >= LAG_INTERVAL;
    if !item.pull.as_ref().is_some_and(|pull| is_due(pull.reviewed_at)) {
        return;
    }
    // A pawn jumps before the news of that is shown, and the body is about to follow.
    let is_teleporting = |hand| {
        let [shown, latest] =
            [*moment, Moment::LATEST].map(|at| Some(world.palm(hand, at)?.teleports));
        shown != latest
    };
    let hands = || item.grips().into_iter().flat_map(Grips::hands);
    let matters = hands().any(|hand| !session.is_local(hand)) && !hands().any(is_teleporting);
    let Some(pull) = &mut item.pull else { return };
    pull.reviewed_at = moment.time;
    let lag = pull.least_lag.take().filter(|_| matters).zip(item.smoothing.owner_tolerance);
    let share = lag
        .map(|(lag, tolerance)| if pull.is_too_heavy { 1.0 } else { distrust(lag, tolerance) })
        .filter(|&share| share > 0.0);
    pull.lagging_since = share.map(|_| pull.lagging_since.unwrap_or(moment.time));
    let is_real = std::mem::take(&mut pull.hindered)
        || item.record.lag.is_some()
        || pull.lagging_since.is_some_and(|since| moment.time - since >= FREE_LAG_TIME);
    let lag = share.filter(|_| is_real);
    if std::mem::replace(&mut item.record.lag, lag) != lag {
        step.push(Effect::Replicate);
    }
}
