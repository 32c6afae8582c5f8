//! What each of this peer's hands is pointing at.

use std::rc::Rc;

use interaction_core::scene::{Activity, TargetId};

use super::search::Search;
use super::{Deed, Hand, HandNotice, Hub, Notice, Site, Target};

impl Hub {
    /// Whether the hand is local, running, tracked and free.
    pub fn can_focus(&self, hand: &Hand) -> bool {
        hand.activity() == Activity::Running
            && self.session(|session| {
                session.is_local(hand.id)
                    && session.is_tracked(hand.id)
                    && session.requested_by(hand.id).is_none()
            })
    }

    pub(super) fn update_focus(&self, now: f64) {
        for hand in self.hands() {
            if !self.can_focus(&hand) {
                self.set_focus(&hand, None);
                hand.focus_pace.restart();
            } else if hand
                .interactor
                .settings()
                .is_some_and(|settings| hand.focus_pace.is_due(now, settings.focus_interval))
            {
                self.refresh_focus(&hand);
            }
        }
    }

    pub fn refresh_focus(&self, hand: &Hand) {
        let Some(posture) = hand.posture().filter(|_| self.can_focus(hand)) else {
            return self.set_focus(hand, None);
        };
        let Some(search) = Search::new(self, hand, posture) else {
            // Physics is busy on its own thread, so the search has to wait for the tick.
            return hand.focus_pace.restart();
        };
        let suits = |target: &Target| {
            [Deed::Grab, Deed::Use("")].into_iter().any(|deed| self.suits(hand, target, deed))
        };
        let found = search.find(0.0, &suits).map(|found| found.target);
        let target = found.filter(|target| search.is_hand_in_sight(Some(target)));
        // The scripts that were asked may have changed anything.
        self.set_focus(
            hand,
            target.filter(|target| self.can_focus(hand) && self.target(target.id).is_some()),
        );
    }

    pub fn set_focus(&self, hand: &Hand, target: Option<Rc<Target>>) {
        let current = target.as_ref().map(|target| (target.id, target.node));
        let previous = hand.focus.replace(current);
        if previous == current {
            return;
        }
        for (target, started) in
            [(previous.and_then(|(id, _)| self.target(id)), false), (target, true)]
        {
            if let Some(target) = target {
                Site { hub: self, target: &target }
                    .notify(&Notice::Focus { hand: hand.node, started });
            }
        }
        let node = |focus: Option<(TargetId, _)>| focus.map(|(_, node)| node);
        hand.interactor
            .notice(self, HandNotice::Focus { previous: node(previous), current: node(current) });
    }

    pub(super) fn drop_focus_on(&self, target: TargetId) {
        for hand in self.hands().iter().filter(|hand| hand.focus() == Some(target)) {
            self.set_focus(hand, None);
        }
    }

    /// What a request that names no target is about: the focus, or else whatever is aimed at.
    pub fn subject(&self, hand: &Hand) -> Option<TargetId> {
        hand.focus().or_else(|| {
            let search = Search::new(self, hand, hand.posture()?)?;
            // The item in the pawn's other hand counts only if there is nothing behind it.
            let free = |target: &Target| !self.is_held_by_pawn_of(hand, target);
            Some(search.find(0.0, &free).or_else(|| search.find(0.0, &|_| true))?.target.id)
        })
    }

    /// Whether the server would accept the deed now, as far as this peer can tell.
    pub fn can_do(&self, hand: &Hand, target: &Target, deed: Deed) -> bool {
        let Some(posture) = hand.posture().filter(|_| self.can_focus(hand)) else { return false };
        let reaches = match Search::new(self, hand, posture) {
            Some(search) => {
                search.find(0.0, &|found| found.id == target.id).is_some()
                    && search.is_hand_in_sight(Some(target))
            }
            None => hand.focus() == Some(target.id),
        };
        reaches && self.suits(hand, target, deed)
    }

    fn suits(&self, hand: &Hand, target: &Target, deed: Deed) -> bool {
        let holders = self.session(|session| session.holders(target.id)).len();
        let reserved_by_other = hand.facts.get().is_some_and(|facts| {
            self.session(|session| {
                session
                    .ledger()
                    .is_some_and(|ledger| ledger.is_claimed_by_other(target.id, facts.pawn))
            })
        });
        !reserved_by_other
            && (holders == 0 || self.is_held_by_pawn_of(hand, target))
            && (deed != Deed::Grab || holders < target.capacity().hands())
            && target.permits(hand, deed)
    }
}
