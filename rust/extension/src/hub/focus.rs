//! What each of this peer's hands is pointing at.

use std::rc::Rc;

use glam::Vec3;
use interaction_core::scene::{Activity, TargetId};
use interaction_core::search::keeps_focus;
use interaction_core::session::Posture;

use super::search::{Found, Search};
use super::{Deed, Hand, HandNotice, Hub, Notice, Reach, Site, Target};

fn in_range(hand: &Hand, posture: Posture) -> bool {
    let farthest = posture.eyes.length().max(posture.hand.pose.position.length());
    hand.facts.get().is_some_and(|facts| farthest <= facts.limits.max_origin_distance)
}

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
        let found = self.choose(&search, hand);
        hand.focus_point.set(found.as_ref().map(|found| found.point));
        let target = found
            .map(|found| found.target)
            .filter(|target| in_range(hand, posture) && search.is_hand_in_sight(Some(target)));
        // The scripts that were asked may have changed anything.
        self.set_focus(
            hand,
            target.filter(|target| self.can_focus(hand) && self.target(target.id).is_some()),
        );
    }

    fn choose(&self, search: &Search, hand: &Hand) -> Option<Found> {
        let suits = |found: &Found| {
            [Deed::Grab { at: found.point }, Deed::Use("")]
                .into_iter()
                .any(|deed| self.suits(hand, &found.target, deed))
        };
        let best = search.find(0.0, &suits)?;
        let near = matches!(hand.interactor.settings()?.reach, Reach::Near { .. });
        let focus = hand
            .focus()
            .filter(|&focus| near && focus != best.target.id)
            .and_then(|id| self.target(id));
        let distance = |found: &Found| found.point.distance(found.contact);
        let kept = focus.and_then(|focus| search.reach(&focus, 0.0));
        Some(
            kept.filter(|kept| keeps_focus(distance(kept), distance(&best)) && suits(kept))
                .unwrap_or(best),
        )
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
        let Some(search) = hand.posture().and_then(|posture| Search::new(self, hand, posture))
        else {
            return hand.focus();
        };
        // The hand may have moved on since the focus was searched for.
        let focused = hand.focus().and_then(|id| search.reach(&*self.target(id)?, 0.0));
        // The item in the pawn's other hand counts only if there is nothing behind it.
        let free = || search.find(0.0, &|found| !self.is_held_by_pawn_of(hand, &found.target));
        let aimed = focused
            .or_else(|| self.choose(&search, hand))
            .or_else(free)
            .or_else(|| search.find(0.0, &|_| true));
        aimed.map(|found| found.target.id).or(hand.focus())
    }

    /// Whether the server would accept the deed now, as far as this peer can tell.
    pub fn can_do(
        &self,
        hand: &Hand,
        target: &Target,
        deed: impl FnOnce(Vec3) -> Deed<'static>,
    ) -> bool {
        let Some(posture) =
            hand.posture().filter(|&posture| self.can_focus(hand) && in_range(hand, posture))
        else {
            return false;
        };
        let point = match Search::new(self, hand, posture) {
            Some(search) => search
                .reach(target, 0.0)
                .filter(|_| search.is_hand_in_sight(Some(target)))
                .map(|found| found.point),
            None => hand.focus_point.get().filter(|_| hand.focus() == Some(target.id)),
        };
        point.is_some_and(|point| self.suits(hand, target, deed(point)))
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
            && (!matches!(deed, Deed::Grab { .. }) || holders < target.capacity().hands())
            && target.permits(hand, deed)
    }
}
