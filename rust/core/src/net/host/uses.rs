//! The holds that the server is timing, and the uses that it has granted.

use super::query::QueryKind;
use super::request::Request;
use super::state::Host;
use super::use_state::{HostHold, HostUse};
use crate::event::Event;
use crate::net::protocol::{Holding, Intent, Phase, Rejection, Reply, UseUpdate};
use crate::scene::{HandFacts, HandId, TargetId};
use crate::usage::{ActiveUse, Hold, Interruption, Offer, Step};

/// Seconds between two checks of an open hold.
const REVIEW_INTERVAL: f64 = 0.05 - 1e-6;

impl Host {
    /// What the hand has been granted the use of.
    pub fn use_of(&self, hand: HandId) -> Option<(TargetId, Phase)> {
        let running = self.uses.get(&hand)?;
        Some((running.target, running.active_use.phase()?))
    }

    pub fn active_use(&self, hand: HandId) -> Option<ActiveUse> {
        Some(self.uses.get(&hand)?.active_use)
    }

    pub(super) fn begin_hold(&mut self, mut request: Request, offer: Offer, now: f64) {
        let (option, seconds) = (offer.option, offer.terms.use_time);
        if let Intent::Interact { options, .. } = &mut request.intent {
            if options.hold == Holding::Unknown {
                let reply = Reply::HoldFor { option: option.clone(), seconds };
                self.reply(request.peer, request.id, reply);
            }
            // "The first on offer" must not come to mean another option meanwhile.
            options.option = option;
        }
        let timer = Hold::new(seconds, now, request.sample.stamp);
        let (released, complete, tried) = Default::default();
        let hold = HostHold { request, timer, released, complete, reviewed: now, tried };
        self.holds.insert(hold.request.hand, hold);
    }

    /// The next hold to check. Of those that complete in one tick, the oldest comes first.
    pub(super) fn next_hold(&mut self, now: f64) -> Option<QueryKind> {
        let due = self.holds.values_mut().filter(|hold| hold.complete && hold.tried != Some(now));
        let complete = due.filter(|hold| hold.timer.has_run_out(now));
        let oldest = complete.min_by(|a, b| b.timer.elapsed(now).total_cmp(&a.timer.elapsed(now)));
        if let Some(hold) = oldest {
            hold.tried = Some(now);
            return Some(QueryKind::CompleteHold(hold.request.clone()));
        }
        let hold = self.holds.values_mut().find(|hold| now - hold.reviewed >= REVIEW_INTERVAL)?;
        hold.reviewed = now;
        Some(QueryKind::OpenHold(hold.request.clone()))
    }

    pub(super) fn apply_use_update(&mut self, hand: HandId, update: UseUpdate) {
        match (update, self.holds.get_mut(&hand)) {
            (UseUpdate::Cancelled, _) => self.cancel_use(hand),
            (UseUpdate::Arrived, _) => self.update_use(hand, ActiveUse::arrive),
            (UseUpdate::Held { sample, pawn }, Some(hold)) if hold.timer.believes(sample.stamp) => {
                (hold.request.sample, hold.request.pawn, hold.complete) = (sample, pawn, true);
            }
            (UseUpdate::Held { .. }, _) => self.refuse_hold(hand, Rejection::HoldTooShort),
            (UseUpdate::Released, Some(hold)) if hold.complete => hold.released = true,
            (UseUpdate::Released, Some(_)) => self.refuse_hold(hand, Rejection::Cancelled),
            (UseUpdate::Released, None) => {
                self.update_use(hand, |active_use| match active_use.interruption {
                    Interruption::OnRelease => active_use.interrupt(),
                    _ => Default::default(),
                })
            }
        }
    }

    fn refuse_hold(&mut self, hand: HandId, rejection: Rejection) {
        if let Some(HostHold { request, .. }) = self.holds.remove(&hand) {
            self.reply(request.peer, request.id, rejection.into());
        }
    }

    fn refuse_holds_on(&mut self, target: TargetId, rejection: Rejection) {
        let on_target =
            self.holds.iter().filter(|(_, hold)| hold.request.intent.target() == Some(target));
        for hand in on_target.map(|(&hand, _)| hand).collect::<Vec<_>>() {
            self.refuse_hold(hand, rejection);
        }
    }

    pub(super) fn begin_use(
        &mut self,
        request: &Request,
        target: TargetId,
        offer: Offer,
        facts: &HandFacts,
    ) {
        let (&Request { id, peer, hand, .. }, Offer { option, mut terms }) = (request, offer);
        self.ledger.add_user(target, hand, facts.pawn);
        let (latched, is_predicted) = match &request.intent {
            Intent::Interact { options, .. } => (options.latched, options.is_predicted),
            _ => (false, false),
        };
        if latched && terms.interruption == Interruption::OnRelease {
            terms.interruption = Interruption::OnSecondPress;
        }
        // Even if this use ends at once, two players who held together have caused only one.
        self.refuse_holds_on(target, Rejection::Claimed);
        self.reply(peer, id, Reply::UseStarted { option: option.clone() });
        let (active_use, steps) = ActiveUse::begin(terms, facts.limits.approach_timeout);
        self.uses.insert(hand, HostUse { peer, request: id, target, active_use });
        self.events.extend([
            Event::UseStarted { target, hand, option, is_predicted },
            Event::TargetChanged(target),
        ]);
        self.update_use(hand, |_| steps);
    }

    /// Changes the hand's use, if it has one, and reports what follows.
    pub fn update_use<Steps: IntoIterator<Item = Step>>(
        &mut self,
        hand: HandId,
        change: impl FnOnce(&mut ActiveUse) -> Steps,
    ) {
        let Some(running) = self.uses.get_mut(&hand) else { return };
        let HostUse { peer, request, target, .. } = *running;
        for step in change(&mut running.active_use) {
            self.events.push_back(Event::UseStepped { target, hand, step });
            self.feed.values.hurry(target);
            if let Step::Ended { interrupted } = step {
                self.uses.remove(&hand);
                self.ledger.end_use(hand);
                self.feed.set_user(target, None);
                self.reply(peer, request, Reply::UseEnded { interrupted });
                self.events.push_back(Event::TargetChanged(target));
            }
        }
    }

    /// Refuses the hand's hold or interrupts its use.
    pub fn cancel_use(&mut self, hand: HandId) {
        self.refuse_hold(hand, Rejection::Cancelled);
        self.update_use(hand, ActiveUse::interrupt);
    }

    /// As [`cancel_use`](Self::cancel_use), for a hand that will not be there in the next tick.
    pub fn end_use(&mut self, hand: HandId) {
        self.refuse_hold(hand, Rejection::Cancelled);
        self.update_use(hand, ActiveUse::end);
    }

    /// As [`end_use`](Self::end_use), for a hold or a use of `target` alone.
    pub(super) fn end_use_on(&mut self, hand: HandId, target: TargetId) {
        let held_on = self.holds.get(&hand).and_then(|hold| hold.request.intent.target());
        if held_on.or(self.uses.get(&hand).map(|running| running.target)) == Some(target) {
            self.end_use(hand);
        }
    }

    pub fn end_uses_of(&mut self, target: TargetId) {
        self.refuse_holds_on(target, Rejection::InvalidTarget);
        self.ledger.user(target).into_iter().for_each(|hand| self.end_use(hand));
    }

    /// A hand that asks for more need not wait for its last use to show its ending.
    pub(super) fn close_ending_use(&mut self, hand: HandId) {
        if self.uses.get(&hand).is_some_and(|running| !running.active_use.is_under_way()) {
            self.update_use(hand, ActiveUse::end);
        }
    }

    /// Records who uses what for the clients. A use that ends within its tick never costs a record.
    pub fn publish_uses(&mut self) {
        for (&hand, running) in &self.uses {
            let user = running.active_use.phase().map(|phase| (hand, phase));
            self.feed.set_user(running.target, user);
        }
    }
}
