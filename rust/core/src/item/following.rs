//! Where the hands want the item that they hold, and placing it there.

use super::sticking;
use super::{Effect, Grips, Mover, Sequel, Step, carriers, pulling, springs};
use crate::hand::Palm;
use crate::math::{Adjustment, PairGrip, Placement, Pose};
use crate::moment::Moment;
use crate::scene::HandId;

/// How long a client waits for the server to see what it saw. The holder sees it a round trip sooner.
const OWNER_PATIENCE: f64 = 1.0;
const WATCHER_PATIENCE: f64 = 0.2;

pub(super) fn in_one_palm(step: &Step, palm: Pose, adjustment: Adjustment) -> Option<Placement> {
    let grips = step.item.grips()?;
    let reach = match adjustment == Adjustment::NONE {
        true => 0.0,
        false => step.world.hand_config(grips.hands().next()?)?.trace_distance,
    };
    Some(as_allowed(step, grips, grips.in_one_palm(palm, adjustment, reach, step.steering())?))
}

/// As much of what the hands want as the profile's rotation mode and the body's axis locks allow.
#[inline]
fn as_allowed(step: &Step, grips: &Grips, wanted: Placement) -> Placement {
    let levelled = grips
        .as_slice()
        .first()
        .map(|primary| primary.levelled(wanted.pose, step.profile.rotation));
    grips.unless_locked(Placement { pose: levelled.unwrap_or(wanted.pose), ..wanted })
}

/// As much of an adjustment as the item allows a hand. None if it cannot be adjusted.
pub fn limit_adjustment(step: &Step, hand: HandId, wanted: Adjustment) -> Option<Adjustment> {
    let grips = step.item.grips()?;
    let reach = step.world.hand_config(hand)?.trace_distance;
    let limited = grips.limit(hand, wanted, reach, step.steering())?;
    Some(if step.is_handle() { wanted } else { limited })
}

/// Where the palms put the item. `solver` remembers how two hands have moved.
fn solve(
    step: &Step,
    solver: &mut Option<PairGrip>,
    palm_of: impl Fn(HandId) -> Option<Palm>,
) -> Option<Placement> {
    let grips = step.item.grips()?;
    let primary = palm_of(grips.hands().next()?)?;
    let Some(second) = grips.hands().nth(1) else {
        return in_one_palm(step, primary.pose, primary.adjustment);
    };
    if grips.by_points {
        return Some(as_allowed(step, grips, carriers::between(grips, palm_of)?));
    }
    let palms = [primary.pose, palm_of(second)?.pose];
    *solver = step.item.solver.as_deref().copied().or_else(|| grips.solver());
    Some(as_allowed(step, grips, solver.as_mut()?.solve(palms, step.steering())))
}

/// Where the hands would have the item at `moment`, were nothing else to move it.
pub fn placement(step: &Step, moment: Moment) -> Option<Placement> {
    solve(step, &mut None, |hand| step.world.palm(hand, moment))
}

/// From where the hands' latest poses have the item to where it is. None unless it follows them.
pub fn lag(step: &Step) -> Option<Pose> {
    (!step.is_sprung() && !step.item.resists()).then_some(())?;
    Some(step.world.pose()? * placement(step, Moment::LATEST)?.pose.inverse())
}

/// Where the hands want the item now. It is scaled as they want it, too.
fn goal(step: &mut Step) -> Option<Pose> {
    let (world, moment, is_pulled) = (step.world, step.moment, step.item.mover == Mover::Pull);
    let palm_of =
        |hand| if is_pulled { world.steady_palm(hand, moment) } else { world.palm(hand, moment) };
    let mut solver = None;
    let Placement { pose, scale } = solve(step, &mut solver, palm_of)?;
    if let Some(solver) = solver {
        keep_solver(step, solver);
    }
    step.resize(scale);
    step.item.recoil.take_if(|recoil| recoil.is_over(moment.time));
    let pose = step.item.recoil.as_ref().map_or(pose, |recoil| pose * recoil.at(moment.time));
    Some(sticking::restrain(step, pose)).filter(|pose| pose.is_valid())
}

/// Kicks a held item on this peer, in its own axes.
pub fn apply_recoil(step: &mut Step, kick: Pose) {
    if step.item.grips().is_some() {
        step.item.recoil.get_or_insert_default().kick(
            kick,
            step.moment.time,
            step.profile.recoil_time,
        );
        step.item.followed = false;
    }
}

fn keep_solver(step: &mut Step, solver: PairGrip) {
    let Some(grips) = step.item.grips() else { return };
    let before = step.item.solver.as_deref().copied().or_else(|| grips.solver());
    // Two hands may have had to take the item afresh. Only the server's way of doing so counts.
    if before.is_some_and(|before| before.offsets() != solver.offsets()) {
        let mut grips = grips.clone();
        grips.set_steering(solver.offsets());
        if step.session.is_host() {
            step.item.record.state = step.item.record.state.with_grips(grips, step.is_handle());
            step.push(Effect::Replicate);
        } else {
            let is_own = grips.hands().next().is_some_and(|hand| step.session.is_local(hand));
            let patience = if is_own { OWNER_PATIENCE } else { WATCHER_PATIENCE };
            let resync_at = step.item.record.state.grips().map(|_| step.moment.time + patience);
            step.item.prediction().resync_at = resync_at;
        }
    }
    **step.item.solver.get_or_insert_with(|| Box::new(solver)) = solver;
}

/// Places the item in the hands, if they are what moves it.
pub(super) fn follow(step: &mut Step) {
    let goal = if step.item.mover == Mover::Hands { goal(step) } else { None };
    let Some(mut pose) = goal else { return };
    if step.profile.physics && step.item.stuck.is_none() {
        let (now, lag) = (step.moment.time, step.item.record.lag.unwrap_or_default());
        let server = step.playback(now).and_then(|stream| step.world.resolve(stream.value));
        pose = pulling::stop_short(step, pose);
        pose = step.item.prediction().blend_to_server(pose, server, lag, now);
    }
    step.show(pose);
}

pub(super) fn follow_by_force(step: &mut Step) {
    if step.is_sprung() {
        step.world.is_running().then(|| springs::pull(step));
    } else {
        goal(step).filter(|_| step.world.is_running()).and_then(|goal| pulling::pull(step, goal));
        pulling::report_lag(step);
    }
    step.push(Effect::Then(Sequel::Publish));
}
