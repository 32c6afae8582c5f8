//! Each tick of a use: the hold and the walk where the hand is controlled, and the server's watch.

use interaction_core::event::Progress;
use interaction_core::net::host::MAX_PAWN_DRIFT;
use interaction_core::net::protocol::{Phase, Rejection};
use interaction_core::scene::Activity;
use interaction_core::usage::{ActiveUse, Interruption};

use super::arms::posture_for_use;
use super::palms::latest_posture;
use crate::engine::clock::{game_tick_length, tick_length};
use crate::engine::script::{Outcome, typed};
use crate::prelude::*;
use crate::records::signals::{Argument, emit};
use crate::records::{Chosen, Granted, Hand, Hub, Target, TargetRef};
use crate::resources::InteractionOption;
use crate::search::search_from;
use crate::uses::context::UseContext;
use crate::uses::offers::{Tolerance, predict_use};
use crate::uses::options::{approach_point, choose, find_option};
use crate::uses::record::{interactable, is_usable};
use crate::world::walk;

/// Seconds between two looks at whether a use may go on.
const REVIEW_INTERVAL: f64 = 0.05;

fn approach_distance(hand: &Hand, target: &Target, option: &Gd<InteractionOption>) -> Option<f32> {
    Some(approach_point(target, option)?.position.distance(hand.pawn_pose()?.position))
}

/// Whether the server has granted the hand a use that has not begun to end.
pub fn is_using(hub: &Hub, hand: &Hand) -> bool {
    matches!(hub.read(|session| session.use_of(hand.id)), Some((_, Phase::Moving | Phase::Acting)))
}

/// The option of the hold or use, where the hand is controlled or on the server.
pub fn used_option(hub: &Hub, hand: &Hand) -> Option<Gd<InteractionOption>> {
    let (target, phase) = hub.read(|session| session.use_of(hand.id))?;
    hand.state(|state| match phase {
        Phase::Holding | Phase::Pending => {
            let chosen = state.chosen.as_ref().filter(|chosen| chosen.target == target);
            state.hold_option.as_ref().or(chosen.map(|chosen| &chosen.option)).cloned()
        }
        _ => state.use_option.clone().or_else(|| Some(state.granted.as_ref()?.option.clone())),
    })
}

/// A hold or a use by one of this peer's hands has started or ended.
pub fn show_progress(hub: &Hub, hand: &Hand, target: TargetId, id: &str, progress: Progress) {
    let is_this = |chosen: &Chosen| chosen.target == target && chosen.id == id;
    let chosen =
        hand.state(|state| state.chosen.clone()).filter(is_this).map(|chosen| chosen.option);
    let target = hub.target(target);
    let start = |slot: &mut Option<_>| {
        let target = target.as_ref()?;
        let option = chosen.or_else(|| Some(find_option(&*interactable(target)?, id)))?;
        Some(slot.insert(option).clone())
    };
    let (signal, option, interrupted) = hand.state(|state| {
        state.focus_pace.restart();
        match progress {
            Progress::HoldStarted => ("hold_started", start(&mut state.hold_option), None),
            Progress::HoldCleared => ("hold_cleared", state.hold_option.take(), None),
            Progress::UseStarted => ("use_started", start(&mut state.use_option), None),
            Progress::UseEnded { interrupted } => {
                ("use_ended", state.use_option.take(), Some(interrupted))
            }
        }
    });
    let mut arguments =
        vec![Argument::Node(target.map(|target| target.node)), Argument::plain(option)];
    arguments.extend(interrupted.map(Argument::plain));
    emit(hub, hand.node, signal, arguments);
}

/// The server has granted the hand the option `id`.
pub fn note_grant(hand: &Hand, target: &Target, id: &str) {
    let option = interactable(target).map(|record| find_option(&record, id));
    let start_distance = option.as_ref().and_then(|option| approach_distance(hand, target, option));
    let (id, bearing) = (id.to_owned(), hand.state(|state| state.bearing));
    let granted = option.map(|option| Granted { id, option, bearing, start_distance });
    hand.state(|state| state.granted = granted);
}

/// Goes on with the hold or the approach of one of this peer's hands.
pub fn advance(hub: &Hub, hand: &Hand) {
    if hand.activity() != Activity::Running {
        return;
    }
    if let Some((target, option)) = hub.read(|session| session.open_hold(hand.id)) {
        advance_hold(hub, hand, target, &option);
    } else if let Some(target) =
        hub.read(|session| session.approached_by(hand.id)).and_then(|id| hub.target(id))
    {
        let option = hand.state(|state| state.use_option.clone());
        let goal = option.and_then(|option| approach_point(&target, &option));
        if !target.is_paused() && goal.is_none_or(|goal| move_pawn(hand, goal, game_tick_length()))
        {
            hub.session(|session| session.arrive(hand.id));
        }
    }
}

fn advance_hold(hub: &Hub, hand: &Hand, id: TargetId, option: &str) {
    let target = hub.target(id);
    let outcome = match &target {
        Some(target) if target.is_paused() => return,
        Some(target) => {
            predict_use(TargetRef { hub, target }, hand, option, Tolerance::of_project()).map(drop)
        }
        None => Err(Rejection::InvalidTarget.into()),
    };
    let posture = posture_for_use(hub, hand, target.as_deref());
    hub.session(|session| match outcome {
        Ok(()) => session.advance_hold(hand.id, tick_length(), posture),
        Err(refusal) => session.give_up_hold(hand.id, refusal),
    });
}

/// Takes the pawn a tick's way toward `goal`, and says whether it is there. May run a script.
fn move_pawn(hand: &Hand, goal: Pose, seconds: f64) -> bool {
    let arguments = vslice![goal.to_engine(), seconds];
    match hand.interactor.move_pawn.consult(hand.node, "_move_pawn", [None; 2], arguments, typed) {
        Outcome::Absent => {
            let step = (hand.config().approach_speed * seconds) as f32;
            hand.interactor.pawn().is_some_and(|pawn| walk(pawn, goal, step))
        }
        outcome => outcome.or(false, false),
    }
}

/// On the server: interrupts the hand's use if that can no longer go on, and lets its time pass.
pub fn watch(hub: &Hub, hand: &Hand, now: f64) {
    let used = hub.read(|session| Some((session.active_use(hand.id)?, session.use_of(hand.id)?.0)));
    let Some((active, target)) = used.and_then(|(active, id)| Some((active, hub.target(id)?)))
    else {
        return;
    };
    let paused = hand.activity() == Activity::Paused || target.is_paused();
    let is_due = active.is_under_way()
        && !paused
        && hand.state(|state| state.review_pace.is_due(now, REVIEW_INTERVAL));
    if !is_usable(&target)
        || (is_due && may_go_on(TargetRef { hub, target: &target }, hand, active) == Some(false))
    {
        hub.session(|session| session.cancel_use(hand.id));
    }
    let seconds = if paused { 0.0 } else { game_tick_length() };
    hub.session(|session| session.tick_use(hand.id, seconds));
}

/// Once a use acts, its option need not stay on offer: using a key may be what uses the key up.
fn may_go_on(cx: TargetRef, hand: &Hand, active: ActiveUse) -> Option<bool> {
    let granted = hand.state(|state| state.granted.clone())?;
    // The walk changes both, and that is no reason to stop it.
    let (distance, angle) = granted.bearing;
    let context = UseContext { distance, angle, ..UseContext::anywhere(cx, hand) };
    if active.is_waiting() && choose(&context, &granted.id).is_err() {
        return Some(false);
    }
    if context.holds_target()
        || (active.interruption == Interruption::None && active.phase() == Some(Phase::Acting))
    {
        return Some(true);
    }
    let arm = hand.config().trace_distance;
    let leash = granted.start_distance.map(|start| arm.max(start + MAX_PAWN_DRIFT));
    let distance = approach_distance(hand, cx.target, &granted.option);
    if distance.zip(leash).is_some_and(|(distance, leash)| distance <= leash) {
        return Some(true);
    }
    let search = search_from(cx.hub, hand, latest_posture(cx.hub, hand)?)?;
    let lag = if cx.hub.is_local(hand) { 0.0 } else { MAX_PAWN_DRIFT };
    // A player who sits on a thing does not keep a hand on it.
    let least = if active.interruption == Interruption::OnRelease { 0.0 } else { arm };
    Some(search.is_near(cx.target.id, least, Tolerance::of_project().distance + lag))
}
