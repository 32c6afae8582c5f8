//! Holds and uses, as the peer that controls the hand follows them.

use std::mem;

use super::state::{Pending, Requests, Unsent};
use super::use_state::{OwnHold, PredictedUse, PredictionStage, RequestedUse, Usage};
use crate::event::{Event, Progress};
use crate::net::protocol::{Action, Refusal, Rejection, RequestId, UseUpdate};
use crate::scene::{HandId, TargetId};
use crate::usage::is_long_enough;

impl Requests {
    pub fn usage(&self, hand: HandId) -> Option<&Usage> {
        Some(&self.hands.get(&hand)?.usage)
    }

    fn usage_mut(&mut self, hand: HandId) -> &mut Usage {
        &mut self.hands.entry(hand).or_default().usage
    }

    /// The hand's hold, while its button has yet to be held for long enough.
    pub fn open_hold(&self, hand: HandId) -> Option<&OwnHold> {
        self.usage(hand)?.hold.as_ref().filter(|hold| !hold.reported)
    }

    /// The target of the hand's first use that has no answer yet.
    pub fn pending_use(&self, hand: HandId) -> Option<TargetId> {
        let uses = self.pending_of(hand).filter(|pending| pending.action == Action::Interact);
        uses.filter_map(|pending| pending.target).next()
    }

    pub fn start_hold(&mut self, request: RequestId, option: String, use_time: f64, now: f64) {
        if let Some(&Pending { hand, target: Some(target), .. }) = self.pending.get(&request) {
            let earlier = self.usage_mut(hand).hold.take();
            self.events.extend(earlier.map(|old| old.requested.event(hand, Progress::HoldCleared)));
            let requested = RequestedUse { request, target, option };
            self.events.push_back(requested.event(hand, Progress::HoldStarted));
            self.usage_mut(hand).hold =
                Some(OwnHold { requested, started: now, elapsed: 0.0, use_time, reported: false });
        }
    }

    /// Sends `held` once the hold has lasted long enough.
    pub fn advance_hold(&mut self, hand: HandId, seconds: f64, now: f64, held: UseUpdate) {
        if let Some(hold) = self.usage_mut(hand).hold.as_mut().filter(|hold| !hold.reported) {
            // The hold may have begun within this tick.
            hold.elapsed = (hold.elapsed + seconds).min(now - hold.started);
            // The margin keeps rounded stamps from making the hold too short for the server.
            if is_long_enough(hold.elapsed - 0.0015, hold.use_time) {
                hold.reported = true;
                let request = hold.requested.request;
                self.unsent.push(Unsent::UseUpdate { hand, update: held });
                self.show_prediction(hand, request);
            }
        }
    }

    /// Ends an open hold with no word from the server, which cannot complete it alone.
    pub fn give_up_hold(&mut self, hand: HandId, refusal: Refusal) {
        let Some(request) = self.open_hold(hand).map(|hold| hold.requested.request) else { return };
        self.unsent.push(Unsent::UseUpdate { hand, update: UseUpdate::Released });
        self.clear_hold(hand, request);
        self.end_prediction(request);
        if let Some(pending) = self.pending.remove(&request) {
            self.refuse(pending, refusal);
        }
    }

    pub(super) fn clear_hold(&mut self, hand: HandId, request: RequestId) {
        let hold = self.usage_mut(hand).hold.take_if(|hold| hold.requested.request == request);
        self.events.extend(hold.map(|hold| hold.requested.event(hand, Progress::HoldCleared)));
    }

    pub fn release_button(&mut self, hand: HandId) {
        self.set_repeat(hand, None);
        self.give_up_hold(hand, Rejection::Cancelled.into());
        if mem::take(&mut self.usage_mut(hand).pressed) && self.is_engaged(hand) {
            self.unsent.push(Unsent::UseUpdate { hand, update: UseUpdate::Released });
        }
    }

    pub fn cancel_use(&mut self, hand: HandId) {
        self.set_repeat(hand, None);
        self.give_up_hold(hand, Rejection::Cancelled.into());
        self.withdraw(hand, |action| action == Action::Interact);
        let last = self.unsent_of(hand).last();
        let is_queued =
            matches!(last, Some(Unsent::UseUpdate { update: UseUpdate::Cancelled, .. }));
        if self.is_engaged(hand) && !is_queued {
            self.unsent.push(Unsent::UseUpdate { hand, update: UseUpdate::Cancelled });
        }
    }

    pub fn arrive(&mut self, hand: HandId) {
        if !mem::replace(&mut self.usage_mut(hand).arrived, true) {
            self.unsent.push(Unsent::UseUpdate { hand, update: UseUpdate::Arrived });
        }
    }

    /// Whether the server has a use of the hand's, or may be about to.
    pub fn is_engaged(&self, hand: HandId) -> bool {
        self.pending_use(hand).is_some()
            || self.usage(hand).is_some_and(|usage| usage.running.is_some())
    }

    pub(super) fn start_use(&mut self, request: RequestId, option: String) {
        if let Some(&Pending { hand, target: Some(target), .. }) = self.pending.get(&request) {
            self.end_use(hand, true);
            self.set_stage(request, PredictionStage::Running);
            let requested = RequestedUse { request, target, option };
            self.events.push_back(requested.event(hand, Progress::UseStarted));
            let usage = self.usage_mut(hand);
            (usage.running, usage.arrived) = (Some(requested), false);
        }
    }

    pub(super) fn end_use_of(&mut self, request: RequestId, interrupted: bool) {
        let runs = |usage: &Usage| usage.running.as_ref().is_some_and(|run| run.request == request);
        if let Some((&hand, _)) = self.hands.iter().find(|(_, own)| runs(&own.usage)) {
            self.end_use(hand, interrupted);
        }
    }

    pub(super) fn end_use(&mut self, hand: HandId, interrupted: bool) {
        let ended = self.hands.get_mut(&hand).and_then(|own| own.usage.running.take());
        if let Some(ended) = ended {
            self.end_prediction(ended.request);
            self.events.push_back(ended.event(hand, Progress::UseEnded { interrupted }));
        }
    }

    pub fn set_repeat(&mut self, hand: HandId, repeat: Option<(TargetId, String)>) {
        self.usage_mut(hand).repeat = repeat;
    }

    /// Shows a use now, or with a hold once that is complete.
    pub fn predict(&mut self, request: RequestId, option: String, has_hold: bool) {
        if let Some(&Pending { hand, target: Some(target), .. }) = self.pending.get(&request) {
            let requested = RequestedUse { request, target, option };
            self.predictions.push(PredictedUse { requested, stage: PredictionStage::Holding });
            if !has_hold {
                self.show_prediction(hand, request);
            }
        }
    }

    /// The options of the uses of `target` that are shown, oldest first.
    pub fn predictions_on(
        &self,
        target: TargetId,
    ) -> impl Iterator<Item = (&str, PredictionStage)> {
        let shown = self.predictions.iter().filter(move |it| {
            it.requested.target == target && it.stage != PredictionStage::Holding
        });
        shown.map(|it| (it.requested.option.as_str(), it.stage))
    }

    fn show_prediction(&mut self, hand: HandId, request: RequestId) {
        if let Some(RequestedUse { target, option, .. }) =
            self.set_stage(request, PredictionStage::Asked)
        {
            let event = Event::UsePredicted { target: *target, hand, option: option.clone() };
            self.events.push_back(event);
        }
    }

    fn set_stage(&mut self, request: RequestId, stage: PredictionStage) -> Option<&RequestedUse> {
        let predicted = self.predictions.iter_mut().find(|it| it.requested.request == request)?;
        predicted.stage = stage;
        self.events.push_back(Event::TargetChanged(predicted.requested.target));
        Some(&predicted.requested)
    }

    pub(super) fn end_prediction(&mut self, request: RequestId) {
        let ended = self.predictions.extract_if(.., |it| it.requested.request == request);
        self.events.extend(ended.map(|it| Event::TargetChanged(it.requested.target)));
    }
}
