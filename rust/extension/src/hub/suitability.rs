//! Whether a hand of this peer could take or use a target now, as far as this peer can tell.

use std::rc::Rc;

use glam::Vec3;
use godot::prelude::*;
use interaction_core::ledger::Capacity;
use interaction_core::session::Posture;

use super::focus::in_range;
use super::offers::Tolerance;
use super::search::{Found, Search};
use super::{Attempt, Hand, Hub, Target};

impl Hub {
    pub fn can_grab(&self, hand: &Hand, target: &Target) -> bool {
        self.grab_point(hand, target).is_some()
    }

    /// What the hand would reach the target with, if it can take it.
    pub(super) fn grab_point(&self, hand: &Hand, target: &Target) -> Option<Vec3> {
        let suits = |&at: &Vec3| {
            self.is_free_for(hand, target, true) && target.permits(hand, Attempt::Grab { at })
        };
        self.judge(
            hand,
            target,
            || hand.contact.get().map(|contact| contact.point).filter(suits),
            |search| {
                search
                    .reach_to_grab(target)
                    .filter(|found| self.suits_grab(search, hand, found))
                    .map(|found| found.point)
            },
        )
    }

    pub fn can_use(&self, hand: &Hand, target: &Target) -> bool {
        let unseen =
            || self.foresee(hand, target, "", Tolerance::default()).ok().map(|(option, _)| option);
        let option = self.judge(hand, target, unseen, |search| {
            self.options(search, hand, &search.reach_to_use(target, 0.0)?).pop()
        });
        option.is_some()
    }

    /// Every target that the hand could use now, best first.
    pub fn usable_targets(&self, hand: &Hand) -> Vec<Rc<Target>> {
        let Some(posture) = self.searching_posture(hand) else { return Vec::new() };
        let Some(search) = Search::new(self, hand, posture) else {
            let focus = hand.focus().and_then(|id| self.target(id));
            return focus.into_iter().filter(|focus| self.can_use(hand, focus)).collect();
        };
        search.find_all(search.stretch(), &|found| {
            search.is_hand_in_sight(Some(&found.target))
                && !self.options(&search, hand, found).is_empty()
        })
    }

    fn searching_posture(&self, hand: &Hand) -> Option<Posture> {
        self.aim(hand);
        hand.posture().filter(|&posture| self.may_focus(hand) && in_range(hand, posture))
    }

    /// While physics is busy on its own thread, only the focus is known to be in reach.
    fn judge<T>(
        &self,
        hand: &Hand,
        target: &Target,
        as_focus: impl FnOnce() -> Option<T>,
        by_search: impl FnOnce(&Search) -> Option<T>,
    ) -> Option<T> {
        match Search::new(self, hand, self.searching_posture(hand)?) {
            Some(search) => search.is_hand_in_sight(Some(target)).then(|| by_search(&search))?,
            None => (hand.focus() == Some(target.id)).then(as_focus)?,
        }
    }

    pub(super) fn suits_grab(&self, search: &Search, hand: &Hand, found: &Found) -> bool {
        let deed = Attempt::Grab { at: found.point };
        self.is_free_for(hand, &found.target, true)
            && search.is_in_range(found, deed, 0.0)
            && search.is_in_view(&found.target, deed, 0.0)
            && found.target.permits(hand, deed)
    }

    pub(super) fn options(&self, search: &Search, hand: &Hand, found: &Found) -> Vec<Gd<Resource>> {
        let usable = found.target.is_usable()
            && self.is_free_for(hand, &found.target, false)
            && search.is_in_range(found, Attempt::Use, 0.0);
        if usable { search.encounter(found, 0.0).options() } else { Vec::new() }
    }

    /// Whether the claims that this peer knows of leave room for a grab, or for a use.
    pub(super) fn is_free_for(&self, hand: &Hand, target: &Target, grab: bool) -> bool {
        let (held, holders, user, reserved_for) = self.session(|session| {
            let reserved =
                session.ledger().filter(|ledger| ledger.linked_parent(target.id).is_some());
            (
                session.held_by(hand.id),
                session.holders(target.id),
                session.user(target.id),
                reserved.and_then(|ledger| ledger.owner(target.id)),
            )
        });
        let is_own = |other| self.hand(other).is_some_and(|other| other.shares_pawn_with(hand));
        let (capacity, held_by_other) = (target.capacity(), !holders.iter().copied().all(is_own));
        let has_room = if !grab {
            held != Some(target.id) && user.is_none_or(|user| user == hand.id) && !held_by_other
        } else if held_by_other && capacity != Capacity::Shared {
            held.is_none() && user.is_none() && target.hands_over()
        } else {
            held.is_none() && holders.len() < capacity.hands() && user.is_none_or(is_own)
        };
        has_room
            && reserved_for
                .is_none_or(|pawn| hand.facts.get().is_some_and(|facts| facts.pawn == pawn))
    }
}
