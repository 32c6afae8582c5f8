//! What each of this peer's hands is pointing at.

use std::mem;

use interaction_core::net::protocol::Phase;
use interaction_core::scene::Activity;
use interaction_core::search::Found;

use super::aim::aim;
use super::broad_phase::hands_in_the_open;
use super::inventories::item_to_draw;
use super::views::{track, track_nothing, tracks_anything};
use crate::prelude::*;
use crate::records::signals::{Argument, emit};
use crate::records::{Hand, Hub, Notice, Target, TargetRef};
use crate::resources::{InteractionOption, may_serve_full_hands};
use crate::search::{HandWorld, Search, search_from};
use crate::uses::offers::{options_of, suits_grab};

/// Whether the hand is local, running, tracked and free.
pub fn can_focus(hub: &Hub, hand: &Hand) -> bool {
    may_focus(hub, hand) && hub.read(|session| session.held_by(hand.id).is_none())
}

/// As [`can_focus`], for a hand that may also hold a key to a lock.
pub fn may_focus(hub: &Hub, hand: &Hand) -> bool {
    let phase = hub.read(|session| session.use_of(hand.id)).map(|(_, phase)| phase);
    keeps_focus(hub, hand) && matches!(phase, None | Some(Phase::Holding | Phase::Pending))
}

/// A use takes the focus only in the next tick, so one that ends at once never does.
pub fn keeps_focus(hub: &Hub, hand: &Hand) -> bool {
    may_search(hub, hand)
        && hub.read(|session| session.requested_by(hand.id) == session.held_by(hand.id))
}

pub fn focus_contact(hub: &Hub, hand: &Hand) -> Option<Found> {
    hand.state(|state| state.focus.and(state.contact)).filter(|_| keeps_focus(hub, hand))
}

fn may_search(hub: &Hub, hand: &Hand) -> bool {
    hand.activity() == Activity::Running
        && hub.read(|session| session.is_local(hand.id) && session.is_tracked(hand.id))
}

/// Searches for the hands whose turn it is.
pub fn update_all(hub: &Hub, now: f64, is_meant: impl Fn(&Hand) -> bool) {
    let hands = hub.hands();
    let due: Vec<_> =
        hands.iter().filter(|hand| is_meant(hand) && is_due(hub, hand, now)).collect();
    let in_the_open = hands_in_the_open(hub, &due);
    for (hand, is_in_the_open) in due.into_iter().zip(in_the_open) {
        let is_empty = || hub.read(|session| session.held_by(hand.id).is_none());
        if is_in_the_open || !(hand.config().tracks() || may_serve_full_hands() || is_empty()) {
            track_nothing(hub, hand);
        } else {
            refresh_focus(hub, hand);
        }
    }
}

/// Drops what the hand can no longer have, and says whether it is to search now.
fn is_due(hub: &Hub, hand: &Hand, now: f64) -> bool {
    let interval = hand.config().focus_interval;
    if hand.state(|state| state.focus.is_none() && state.focus_pace.is_waiting(now, interval))
        && !tracks_anything(hand)
    {
        return false;
    }
    if hand.focus().is_some() && !may_focus(hub, hand) {
        set_focus(hub, hand, None);
    }
    if may_search(hub, hand) {
        return hand.state(|state| state.focus_pace.is_due(now, interval));
    }
    hand.state(|state| state.focus_pace.restart());
    if hand.activity() != Activity::Paused {
        track_nothing(hub, hand);
    }
    false
}

pub fn refresh_focus(hub: &Hub, hand: &Hand) {
    aim(hub, hand);
    let Some(posture) = hand.posture().filter(|_| may_search(hub, hand)) else {
        return set_focus(hub, hand, None);
    };
    let Some(search) = search_from(hub, hand, posture) else {
        // Physics is busy on its own thread, so the search has to wait for the tick.
        return hand.state(|state| state.focus_pace.restart());
    };
    let held_on = hub.read(|session| session.open_hold(hand.id)).map(|(target, _)| target);
    // A better target must not take the prompt from under a hold.
    if held_on.is_none() || held_on != hand.focus() {
        // The options that made a target suit are not gathered a second time.
        let mut offered = None;
        let suits = &mut |found: &Found| {
            suits_grab(&search, found)
                || !offered.insert((found.target, options_of(&search, found))).1.is_empty()
        };
        let found = may_focus(hub, hand)
            .then(|| or_from_pouch(&search, search.choose_focus(hand.focus(), suits)))
            .flatten();
        hand.state(|state| state.contact = found);
        let found = found.filter(|found| {
            hand.is_in_range(posture) && search.is_hand_in_sight(Some(found.target))
        });
        let options = found.map(|found| match offered {
            Some((target, options)) if target == found.target && !options.is_empty() => options,
            _ => options_of(&search, &found),
        });
        // The scripts that were asked may have changed anything.
        let found = found.filter(|_| may_focus(hub, hand));
        set_focus(hub, hand, found.and_then(|found| hub.target(found.target)));
        if hand.focus().is_some() {
            show_options(hub, hand, options.unwrap_or_default());
        }
    }
    track(&search);
}

pub fn set_focus(hub: &Hub, hand: &Hand, target: Option<Rc<Target>>) {
    let current = target.as_ref().map(|target| (target.id, target.node));
    let previous = hand.state(|state| mem::replace(&mut state.focus, current));
    if previous == current {
        return;
    }
    for (target, started) in [(previous.and_then(|(id, _)| hub.target(id)), false), (target, true)]
    {
        if let Some(target) = target {
            TargetRef { hub, target: &target }.notify(&Notice::Focus { hand: hand.node, started });
        }
    }
    let arguments = [previous, current].map(|focus| Argument::Node(focus.map(|(_, node)| node)));
    emit(hub, hand.node, "focus_changed", arguments.into());
    hand.interactor.shown.borrow_mut().refocused = true;
    if current.is_none() {
        show_options(hub, hand, Vec::new());
    }
}

fn show_options(hub: &Hub, hand: &Hand, options: Vec<Gd<InteractionOption>>) {
    let looks: Vec<_> = options.iter().map(|option| option.bind().look()).collect();
    let mut shown = hand.interactor.shown.borrow_mut();
    if (mem::take(&mut shown.refocused) && !options.is_empty()) || shown.looks != looks {
        shown.looks = looks;
        emit(hub, hand.node, "options_changed", vec![Argument::plain(Array::from(&options[..]))]);
    }
    // An option's script may run as its last reference goes.
    let before = mem::replace(&mut shown.options, options);
    drop((shown, before));
}

/// A pouch comes after what the hand touches, and before what it points at from afar.
fn or_from_pouch(search: &Search, found: Option<Found>) -> Option<Found> {
    let HandWorld { hub, hand, .. } = search.world;
    found
        .filter(|found| !found.distant)
        .or_else(|| item_to_draw(hub, hand, search.palm.position))
        .or(found)
}

fn suits(search: &Search, found: &Found) -> bool {
    suits_grab(search, found) || !options_of(search, found).is_empty()
}

/// What a request that names no target is about: the focus, or else whatever is aimed at.
pub fn subject(hub: &Hub, hand: &Hand) -> Option<TargetId> {
    let Some(search) = hand.posture().and_then(|posture| search_from(hub, hand, posture)) else {
        return hand.focus();
    };
    let is_held_by_pawn =
        |id| hub.target(id).is_some_and(|target| hub.is_held_by_pawn_of(hand, &target));
    let suits = &mut |found: &Found| suits(&search, found);
    let drawn = item_to_draw(hub, hand, search.palm.position)
        .and_then(|_| or_from_pouch(&search, search.choose_focus(hand.focus(), suits)));
    drawn
        .map(|found| found.target)
        .or_else(|| search.choose_subject(hand.focus(), suits, is_held_by_pawn))
}
