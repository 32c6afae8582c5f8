//! Whether a hand of this peer could take or use a given target now.

use interaction_core::search::Found;
use interaction_core::session::Posture;

use super::aim::aim;
use super::focus::may_focus;
use super::inventories::item_to_draw;
use super::uses::is_using;
use crate::prelude::*;
use crate::records::{Attempt, Hand, Hub, Target, TargetRef};
use crate::search::{Search, search_from};
use crate::uses::context::{UseContext, check_attempt};
use crate::uses::offers::{Tolerance, is_free_to_grab, options_of, predict_use, suits_grab};

pub fn can_grab(hub: &Hub, hand: &Hand, target: &Target) -> bool {
    meet_to_grab(hub, hand, target).is_some()
}

/// How the hand would meet the target, if it can take it.
pub fn meet_to_grab(hub: &Hub, hand: &Hand, target: &Target) -> Option<Found> {
    let suits = |found: &Found| {
        is_free_to_grab(hub, hand, target)
            && check_attempt(target, hand, Attempt::Grab { at: found.point }).is_ok()
    };
    let as_focus = || hand.state(|state| state.contact).filter(suits);
    judge(hub, hand, target, as_focus, |search| {
        let drawn =
            item_to_draw(hub, hand, search.palm.position).filter(|found| found.target == target.id);
        drawn.or_else(|| search.reach_to_grab(target.id).filter(|found| suits_grab(search, found)))
    })
}

pub fn can_use(hub: &Hub, hand: &Hand, target: &Target) -> bool {
    let as_focus =
        || predict_use(TargetRef { hub, target }, hand, "", Tolerance::default()).ok().map(drop);
    if UseContext::anywhere(TargetRef { hub, target }, hand).holds_target() {
        return !is_using(hub, hand) && as_focus().is_some();
    }
    let by_search =
        |search: &Search| options_of(search, &search.reach_to_use(target.id, 0.0)?).pop().map(drop);
    judge(hub, hand, target, as_focus, by_search).is_some()
}

/// Every target that the hand could use now, best first.
pub fn usable_targets(hub: &Hub, hand: &Hand) -> Vec<TargetId> {
    let Some(posture) = searching_posture(hub, hand) else { return Vec::new() };
    let Some(search) = search_from(hub, hand, posture) else {
        let is_usable = |&id: &_| hub.target(id).is_some_and(|focus| can_use(hub, hand, &focus));
        return hand.focus().into_iter().filter(is_usable).collect();
    };
    search.find_all(search.stretch(), &mut |found| {
        search.is_hand_in_sight(Some(found.target)) && !options_of(&search, found).is_empty()
    })
}

fn searching_posture(hub: &Hub, hand: &Hand) -> Option<Posture> {
    aim(hub, hand);
    hand.posture().filter(|&posture| may_focus(hub, hand) && hand.is_in_range(posture))
}

/// While physics is busy on its own thread, only the focus is known to be in reach.
fn judge<T>(
    hub: &Hub,
    hand: &Hand,
    target: &Target,
    as_focus: impl FnOnce() -> Option<T>,
    by_search: impl FnOnce(&Search) -> Option<T>,
) -> Option<T> {
    match search_from(hub, hand, searching_posture(hub, hand)?) {
        Some(search) => search.is_hand_in_sight(Some(target.id)).then(|| by_search(&search))?,
        None => (hand.focus() == Some(target.id)).then(as_focus)?,
    }
}
