//! Whether a hand of this peer could take or use a target now, as far as this peer can tell.

use std::rc::Rc;

use godot::prelude::*;
use interaction_core::session::Posture;

use super::focus::in_range;
use super::offers::Tolerance;
use super::search::{Found, Search};
use super::{Deed, Hand, Hub, Target};

impl Hub {
    pub fn can_grab(&self, hand: &Hand, target: &Target) -> bool {
        let grab =
            |at| self.is_free_for(hand, target, true) && target.permits(hand, Deed::Grab { at });
        self.judge(
            hand,
            target,
            || hand.focus_point.get().is_some_and(grab),
            |search| {
                search.reach(target, 0.0).is_some_and(|found| self.suits_grab(search, hand, &found))
            },
        )
    }

    pub fn can_use(&self, hand: &Hand, target: &Target) -> bool {
        let unseen = || self.foresee(hand, target, "", Tolerance::default()).is_ok();
        self.judge(hand, target, unseen, |search| {
            search
                .reach_to_use(target, 0.0)
                .is_some_and(|found| !self.options(search, hand, &found).is_empty())
        })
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
    fn judge(
        &self,
        hand: &Hand,
        target: &Target,
        as_focus: impl FnOnce() -> bool,
        by_search: impl FnOnce(&Search) -> bool,
    ) -> bool {
        self.searching_posture(hand).is_some_and(|posture| match Search::new(self, hand, posture) {
            Some(search) => search.is_hand_in_sight(Some(target)) && by_search(&search),
            None => hand.focus() == Some(target.id) && as_focus(),
        })
    }

    pub(super) fn suits_grab(&self, search: &Search, hand: &Hand, found: &Found) -> bool {
        let deed = Deed::Grab { at: found.point };
        self.is_free_for(hand, &found.target, true)
            && search.is_in_range(found, deed, 0.0)
            && search.is_in_view(&found.target, deed, 0.0)
            && found.target.permits(hand, deed)
    }

    pub(super) fn options(&self, search: &Search, hand: &Hand, found: &Found) -> Vec<Gd<Resource>> {
        let usable = found.target.is_usable()
            && self.is_free_for(hand, &found.target, false)
            && search.is_in_range(found, Deed::Use, 0.0);
        if usable { search.encounter(found, 0.0).options() } else { Vec::new() }
    }

    /// Whether the claims that this peer knows of leave room for a grab, or for a use.
    fn is_free_for(&self, hand: &Hand, target: &Target, grab: bool) -> bool {
        let (held, holders, user, claimed_by_other) = self.session(|session| {
            let ledger = session.ledger().zip(hand.facts.get());
            let other = ledger
                .is_some_and(|(ledger, facts)| ledger.is_claimed_by_other(target.id, facts.pawn));
            (
                session.held_by(hand.id),
                session.holders(target.id).len(),
                session.user(target.id),
                other,
            )
        });
        let has_room = if grab {
            let is_own = |user| self.hand(user).is_some_and(|user| user.shares_pawn_with(hand));
            held.is_none() && holders < target.capacity().hands() && user.is_none_or(is_own)
        } else {
            held != Some(target.id) && user.is_none_or(|user| user == hand.id)
        };
        has_room && !claimed_by_other && (holders == 0 || self.is_held_by_pawn_of(hand, target))
    }
}
