//! The holds that the server is timing, and the uses that it has granted.

use super::query::Subject;
use super::{Host, Request};
use crate::event::Event;
use crate::net::protocol::{Holding, Intent, Phase, Rejection, Reply, RequestId, UseUpdate};
use crate::scene::{HandFacts, HandId, PeerId, TargetId};
use crate::usage::{ActiveUse, Hold, Interruption, Offer, Step};

/// Seconds between two checks of an open hold.
const REVIEW_INTERVAL: f64 = 0.05 - 1e-6;

/// It claims nothing, and its request has no answer yet.
#[derive(Debug)]
pub struct HostHold {
    pub request: Request,
    pub timer: Hold,
    /// The button came up after the hold, while the server was still waiting it out.
    pub released: bool,
    complete: bool,
    reviewed: f64,
    /// When it was last put forward as complete. A paused one is not decided.
    tried: Option<f64>,
}

#[derive(Debug)]
pub struct HostUse {
    peer: PeerId,
    request: RequestId,
    target: TargetId,
    course: ActiveUse,
}

impl HostUse {
    pub fn stops_for_press_on(&self, target: Option<TargetId>) -> bool {
        target == Some(self.target) && self.course.interruption == Interruption::OnSecondPress
    }
}

impl Host {
    /// What the hand has been granted the use of.
    pub fn use_of(&self, hand: HandId) -> Option<(TargetId, Phase)> {
        let running = self.uses.get(&hand)?;
        Some((running.target, running.course.phase()?))
    }

    pub fn active_use(&self, hand: HandId) -> Option<ActiveUse> {
        Some(self.uses.get(&hand)?.course)
    }

    pub(super) fn begin_hold(
        &mut self,
        mut request: Request,
        option: String,
        use_time: f64,
        now: f64,
    ) {
        if let Intent::Interact { wish, .. } = &mut request.intent {
            if wish.hold == Holding::Unknown {
                self.reply(
                    request.peer,
                    request.id,
                    Reply::HoldFor { option: option.clone(), seconds: use_time },
                );
            }
            // "The first on offer" must not come to mean another option meanwhile.
            wish.option = option;
        }
        let timer = Hold::new(use_time, now, request.sample.stamp);
        let hold = HostHold {
            request,
            timer,
            released: false,
            complete: false,
            reviewed: now,
            tried: None,
        };
        self.holds.insert(hold.request.hand, hold);
    }

    /// The next hold to check. Of those that complete in one tick, the oldest comes first.
    pub(super) fn next_hold(&mut self, now: f64) -> Option<Subject> {
        let complete = self
            .holds
            .values_mut()
            .filter(|hold| hold.complete && hold.timer.has_run_out(now) && hold.tried != Some(now));
        let oldest = complete.min_by(|a, b| b.timer.elapsed(now).total_cmp(&a.timer.elapsed(now)));
        if let Some(hold) = oldest {
            hold.tried = Some(now);
            return Some(Subject::CompleteHold(hold.request.clone()));
        }
        let hold = self.holds.values_mut().find(|hold| now - hold.reviewed >= REVIEW_INTERVAL)?;
        hold.reviewed = now;
        Some(Subject::OpenHold(hold.request.clone()))
    }

    pub(super) fn take_cue(&mut self, hand: HandId, cue: UseUpdate, now: f64) {
        match (cue, self.holds.get_mut(&hand)) {
            (UseUpdate::Cancelled, _) => self.cancel_use(hand),
            (UseUpdate::Arrived, _) => self.steer(hand, ActiveUse::arrive),
            (UseUpdate::Held { sample, pawn }, Some(hold))
                if hold.timer.believes(now, sample.stamp) =>
            {
                (hold.request.sample, hold.request.pawn, hold.complete) = (sample, pawn, true);
            }
            (UseUpdate::Held { .. }, _) => self.refuse_hold(hand, Rejection::HoldTooShort),
            (UseUpdate::Released, Some(hold)) if hold.complete => hold.released = true,
            (UseUpdate::Released, Some(_)) => self.refuse_hold(hand, Rejection::Cancelled),
            (UseUpdate::Released, None) => self.steer(hand, |course| match course.interruption {
                Interruption::OnRelease => course.interrupt(),
                _ => Default::default(),
            }),
        }
    }

    fn refuse_hold(&mut self, hand: HandId, rejection: Rejection) {
        if let Some(HostHold { request, .. }) = self.holds.remove(&hand) {
            self.reply(request.peer, request.id, rejection.into());
        }
    }

    fn refuse_holds_on(&mut self, target: TargetId, rejection: Rejection) {
        let on_it =
            self.holds.iter().filter(|(_, hold)| hold.request.intent.target() == Some(target));
        for hand in on_it.map(|(&hand, _)| hand).collect::<Vec<_>>() {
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
        if self.ledger.begin_use(target, hand, facts.pawn).is_err() {
            return self.reply(peer, id, Rejection::Unavailable.into());
        }
        if matches!(&request.intent, Intent::Interact { wish, .. } if wish.latched)
            && terms.interruption == Interruption::OnRelease
        {
            terms.interruption = Interruption::OnSecondPress;
        }
        // Even if this use ends at once, two players who held together have caused only one.
        self.refuse_holds_on(target, Rejection::Claimed);
        self.reply(peer, id, Reply::UseStarted { option: option.clone() });
        let (course, steps) = ActiveUse::begin(terms, facts.limits.approach_timeout);
        self.uses.insert(hand, HostUse { peer, request: id, target, course });
        self.events
            .extend([Event::UseStarted { target, hand, option }, Event::TargetChanged(target)]);
        self.steer(hand, |_| steps);
    }

    /// Changes the course of the hand's use, if it has one, and reports what follows.
    pub fn steer<Steps: IntoIterator<Item = Step>>(
        &mut self,
        hand: HandId,
        change: impl FnOnce(&mut ActiveUse) -> Steps,
    ) {
        let Some(running) = self.uses.get_mut(&hand) else { return };
        let HostUse { peer, request, target, .. } = *running;
        for step in change(&mut running.course) {
            self.events.push_back(Event::UseStepped { target, hand, step });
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
        self.steer(hand, ActiveUse::interrupt);
    }

    /// As [`cancel_use`](Self::cancel_use), for a hand that will not be there in the next tick.
    pub fn end_use(&mut self, hand: HandId) {
        self.refuse_hold(hand, Rejection::Cancelled);
        self.steer(hand, ActiveUse::end);
    }

    pub fn end_uses_of(&mut self, target: TargetId) {
        self.refuse_holds_on(target, Rejection::InvalidTarget);
        self.ledger.user(target).into_iter().for_each(|hand| self.end_use(hand));
    }

    /// A hand that asks for more need not wait for its last use to show its ending.
    pub(super) fn close_ending_use(&mut self, hand: HandId) {
        if self.uses.get(&hand).is_some_and(|running| !running.course.is_under_way()) {
            self.steer(hand, ActiveUse::end);
        }
    }

    /// Records who uses what for the clients. A use that ends within its tick never costs a record.
    pub fn publish_uses(&mut self) {
        for (&hand, running) in &self.uses {
            self.feed.set_user(running.target, running.course.phase().map(|phase| (hand, phase)));
        }
    }
}
