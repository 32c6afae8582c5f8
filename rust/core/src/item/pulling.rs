//! Physics movement: the server pulls a live body toward where the hands want it.

use glam::Vec3;

use super::clearance::is_drawn_in;
use super::state::ItemState;
use super::{Effect, Grips, Step};
use crate::hand::Palm;
use crate::math::{BodyState, Pose, Velocity, distrust};
use crate::moment::Moment;

/// A body must lag for this long before its holder is told. Brushing a wall is not worth that.
const LAG_INTERVAL: f64 = 0.03;
/// The same with nothing in the way. The server's copy of a running pawn moves in jumps.
const FREE_LAG_TIME: f64 = 0.4;
/// A client expects its item to be stuck once walls keep it this far from the hand.
const STUCK_DISTANCE: f32 = 0.25;
const STUCK_EASE: f64 = 0.08;
/// A floor and two walls.
const MAX_SLIDES: usize = 3;
const SKIN: f32 = 0.002;

/// Another hand has become primary, so the goal has jumped for a reason that is no motion.
pub(super) fn restart(step: &mut Step) {
    if let Some(pull) = &mut step.item.pull {
        (pull.tether, pull.teleports) = Default::default();
    }
}

/// The body's state, once it has been taken along if the hand has teleported.
fn state_after_teleport(step: &mut Step, palm: Palm) -> Option<BodyState> {
    let (pull, now) = (step.item.pull.as_mut()?, step.moment.time);
    let follow = |pose| pull.teleports.follow(palm.teleports, palm.pose, pose, now);
    let Some(pose) = step.world.pose().and_then(follow) else { return step.world.body_state() };
    pull.tether = Default::default();
    let pose = step.item.grips()?.locks.as_ref().map_or(pose, |locks| locks.limit(pose));
    step.push(Effect::Teleport(pose));
    Some(BodyState { pose, velocity: Velocity::ZERO, ..step.world.body_state()? })
}

fn step_seconds(step: &Step) -> Option<f32> {
    Some(step.world.step_seconds() as f32).filter(|&seconds| seconds > 0.0)
}

/// One tick toward `goal`. Ends the grips if the body is stuck too far from the hands.
pub(super) fn pull(step: &mut Step, goal: Pose) -> Option<()> {
    let grips = step.item.grips()?;
    let (primary, drive) =
        (grips.hands().next()?, step.profile.drive.with_hands(grips.as_slice().len()));
    let state = state_after_teleport(step, step.world.palm(primary, step.moment)?)?;
    let (seconds, pawn) = (step_seconds(step)?, step.world.pawn_pose(primary)?.position);
    let Step { item, world, profile, effects, moment, .. } = step;
    let pull = item.pull.as_mut()?;
    let goal = if pull.teleports.hesitates(moment.time) {
        pull.tether = Default::default();
        state.pose
    } else {
        goal
    };

    effects.push(Effect::SetSlippery(drive.can_lift(&state)));
    let wanted = drive.step(&mut pull.tether, &state, goal, pawn, seconds);
    if wanted.is_finite() {
        let allowed = world.guard(&state, wanted.linear, seconds);
        pull.hindered |= !allowed.abs_diff_eq(wanted.linear, 1e-3) || !drive.can_lift(&state);
        let added_in_step = if state.has_custom_integrator { Vec3::ZERO } else { state.gravity };
        let linear = allowed - added_in_step * seconds;
        effects.push(Effect::SetVelocity(Velocity { linear, ..wanted }));
    }
    let lag = (goal * state.centre).distance(state.pose * state.centre);
    pull.least_lag = Some(pull.least_lag.map_or(lag, |least| least.min(lag)));
    let (distance, time) = (profile.break_distance as f32, profile.break_time as f32);
    effects.extend(pull.strain.breaks(lag, distance, time, seconds).then_some(Effect::CancelGrips));

    pull.is_too_heavy = !drive.can_lift(&state);
    let is_stuck = pull.snag.is_stuck(state.pose * state.centre, lag, seconds);
    let is_anchored = item.record.jointed && item.notes.as_ref().is_some_and(|it| it.is_anchored);
    let resists =
        (pull.is_too_heavy || is_stuck || is_anchored) && !is_drawn_in(&state, goal, pawn);
    if std::mem::replace(&mut item.record.resists, resists) != resists {
        effects.extend([Effect::UpdateExceptions, Effect::Replicate]);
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
    let mut at = step.world.resolve(step.playback(f64::MAX)?.value)?;
    let mut motion = Some(goal - at.position).filter(|way| way.length() > STUCK_DISTANCE)?;
    for _ in 0..MAX_SLIDES {
        let Some((travel, normal)) = step.world.obstruction(at, motion) else {
            return Some(at.position + motion);
        };
        at.position += travel + normal * SKIN;
        motion = (motion - travel).reject_from_normalized(normal);
    }
    Some(at.position)
}

/// As much of a throw as the hand's strength and the walls allow.
pub(super) fn throw(step: &mut Step, palm: Palm, wanted: Velocity) -> Option<Velocity> {
    let state = state_after_teleport(step, palm)?;
    let thrown = step.profile.drive.throw(&state, wanted);
    let linear = step.world.guard(&state, thrown.linear, step_seconds(step)?);
    Some(Velocity { linear, ..thrown })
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
