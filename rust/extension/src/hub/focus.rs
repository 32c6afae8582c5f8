//! What each of this peer's hands is pointing at.

use std::rc::Rc;

use glam::Vec3;
use interaction_core::net::protocol::Phase;
use interaction_core::scene::{Activity, TargetId};
use interaction_core::search::keeps_focus;
use interaction_core::session::Posture;

use super::offers::may_serve_full_hands;
use super::search::{Found, Search};
use super::{Attempt, Hand, HandNotice, HandSettings, Hub, Notice, Reach, Site, Target};

/// How the last search met the focus. See [`Found`].
#[derive(Clone, Copy)]
pub struct Contact {
    pub at: Vec3,
    pub point: Vec3,
    pub distant: bool,
}

pub(super) fn in_range(hand: &Hand, posture: Posture) -> bool {
    hand.facts.get().is_some_and(|facts| posture.span() <= facts.limits.max_origin_distance)
}

impl Hub {
    /// Whether the hand is local, running, tracked and free.
    pub fn can_focus(&self, hand: &Hand) -> bool {
        self.may_focus(hand) && self.session(|session| session.held_by(hand.id).is_none())
    }

    /// As [`can_focus`](Self::can_focus), for a hand that may also hold a key to a lock.
    pub fn may_focus(&self, hand: &Hand) -> bool {
        let phase = self.session(|session| session.use_of(hand.id)).map(|(_, phase)| phase);
        self.keeps_focus(hand) && matches!(phase, None | Some(Phase::Holding | Phase::Pending))
    }

    /// A use takes the focus only in the next tick, so one that ends at once never does.
    pub fn keeps_focus(&self, hand: &Hand) -> bool {
        self.may_search(hand)
            && self.session(|session| session.requested_by(hand.id) == session.held_by(hand.id))
    }

    pub fn focus_contact(&self, hand: &Hand) -> Option<Contact> {
        hand.contact.get().filter(|_| hand.focus().is_some() && self.keeps_focus(hand))
    }

    fn may_search(&self, hand: &Hand) -> bool {
        hand.activity() == Activity::Running
            && self.session(|session| session.is_local(hand.id) && session.is_tracked(hand.id))
    }

    pub(super) fn update_focus(&self, now: f64) {
        for hand in self.hands().iter() {
            if hand.focus().is_some() && !self.may_focus(hand) {
                self.set_focus(hand, None);
            }
            if let Some(settings) = hand.interactor.settings().filter(|_| self.may_search(hand)) {
                if hand.focus_pace.is_due(now, settings.focus_interval) {
                    self.look(hand, settings);
                }
                continue;
            }
            hand.focus_pace.restart();
            if hand.activity() != Activity::Paused {
                hand.interactor.notice(self, HandNotice::Tracking(Vec::new()));
            }
        }
    }

    fn look(&self, hand: &Hand, settings: HandSettings) {
        if settings.tracks()
            || may_serve_full_hands()
            || self.session(|session| session.held_by(hand.id).is_none())
        {
            self.refresh_focus(hand);
        } else {
            hand.interactor.notice(self, HandNotice::Tracking(Vec::new()));
        }
    }

    pub fn refresh_focus(&self, hand: &Hand) {
        self.aim(hand);
        let Some(posture) = hand.posture().filter(|_| self.may_search(hand)) else {
            return self.set_focus(hand, None);
        };
        let Some(search) = Search::new(self, hand, posture) else {
            // Physics is busy on its own thread, so the search has to wait for the tick.
            return hand.focus_pace.restart();
        };
        let held_on = self.session(|session| session.open_hold(hand.id)).map(|(target, _)| target);
        // A better target must not take the prompt from under a hold.
        if held_on.is_none() || held_on != hand.focus() {
            let found = self.may_focus(hand).then(|| self.choose(&search, hand)).flatten();
            hand.contact.set(found.as_ref().map(|found| Contact {
                at: found.contact,
                point: found.point,
                distant: found.distant,
            }));
            let found = found.filter(|found| {
                in_range(hand, posture) && search.is_hand_in_sight(Some(&found.target))
            });
            let options =
                found.iter().flat_map(|found| self.options(&search, hand, found)).collect();
            // The scripts that were asked may have changed anything.
            let target = found
                .map(|found| found.target)
                .filter(|target| self.may_focus(hand) && self.target(target.id).is_some());
            self.set_focus(hand, target);
            if hand.focus().is_some() {
                hand.interactor.notice(self, HandNotice::Options(options));
            }
        }
        self.track(&search, hand);
    }

    fn choose(&self, search: &Search, hand: &Hand) -> Option<Found> {
        let suits = |found: &Found| {
            self.suits_grab(search, hand, found) || !self.options(search, hand, found).is_empty()
        };
        let Some(best) = search.find(search.stretch(), &suits) else { return search.afar(&suits) };
        let near = matches!(hand.interactor.settings()?.reach, Reach::Near { .. });
        let focus = hand
            .focus()
            .filter(|&focus| near && focus != best.target.id)
            .and_then(|id| self.target(id));
        let kept = focus.and_then(|focus| search.meet(&focus, 0.0));
        Some(
            kept.filter(|kept| keeps_focus(kept.distance, best.distance) && suits(kept))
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

    /// Only the hands that this peer controls have a focus.
    pub fn is_focused(&self, target: TargetId) -> bool {
        self.hands().iter().any(|hand| hand.focus() == Some(target))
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
            .filter(|found| {
                search.is_in_view(&found.target, Attempt::Grab { at: found.point }, 0.0)
            })
            .or_else(|| self.choose(&search, hand))
            .or_else(free)
            .or_else(|| search.find(0.0, &|_| true))
            .or_else(|| search.afar(&|_| true))
            .or_else(|| {
                search.find(search.stretch(), &|found| search.is_in_range(found, Attempt::Use, 0.0))
            });
        aimed.map(|found| found.target.id).or(hand.focus())
    }

    /// The same for a use: a second press is about the running use, and a full hand uses its item
    /// unless it points at something that is made for that.
    pub fn subject_of_use(&self, hand: &Hand) -> Option<TargetId> {
        let (used, holding, held) = self.session(|session| {
            (
                session.use_of(hand.id),
                session.open_hold(hand.id).is_some(),
                session.requested_by(hand.id),
            )
        });
        match (used, held) {
            (Some((target, _)), _) if holding || self.is_using(hand) => Some(target),
            (_, None) => self.subject(hand),
            (_, Some(held)) => {
                let usable = |&id: &TargetId| {
                    self.target(id).is_some_and(|target| self.can_use(hand, &target))
                };
                self.subject(hand).filter(usable).or(Some(held))
            }
        }
    }
}
