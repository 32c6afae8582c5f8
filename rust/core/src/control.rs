//! The hands that this peer controls: their requests, each answered once, and their tracking.

use std::collections::{BTreeMap, VecDeque};

use crate::event::Event;
use crate::math::Pose;
use crate::protocol::{
    Action, Intent, MAX_PENDING_REQUESTS, Rejection, ReleaseReason, RequestId, Sample,
};
use crate::scene::{HandId, TargetId};

#[derive(Debug)]
pub enum Unsent {
    Request { id: RequestId, hand: HandId, sample: Sample, pawn: Pose, intent: Intent<TargetId> },
    Cancel { hand: HandId, grip: RequestId, reason: ReleaseReason },
}

#[derive(Clone, Copy, Debug)]
struct Pending {
    hand: HandId,
    action: Action,
    target: Option<TargetId>,
}

#[derive(Debug, Default)]
struct OwnHand {
    last_grab: RequestId,
    untracked_since: Option<f64>,
}

#[derive(Debug, Default)]
pub struct Control {
    pub unsent: Vec<Unsent>,
    pub events: VecDeque<Event>,
    last_request: RequestId,
    pending: BTreeMap<RequestId, Pending>,
    /// Answers that needed no server. They wait for the tick, like any other.
    refusals: Vec<Event>,
    hands: BTreeMap<HandId, OwnHand>,
}

impl Control {
    /// Queues a request. Its answer will name `target`.
    pub fn request(
        &mut self,
        hand: HandId,
        sample: Sample,
        pawn: Pose,
        intent: Intent<TargetId>,
        target: Option<TargetId>,
    ) {
        let action = intent.action();
        // The last place is kept for a release, so that a flood cannot trap an item in the hand.
        let room = MAX_PENDING_REQUESTS - usize::from(action != Action::Release);
        if self.pending_of(hand).count() >= room {
            return self.refuse(hand, action, target, Rejection::HandBusy);
        }
        self.last_request.0 += 1;
        let id = self.last_request;
        if action == Action::Grab {
            self.hands.entry(hand).or_default().last_grab = id;
        }
        self.pending.insert(id, Pending { hand, action, target });
        self.unsent.push(Unsent::Request { id, hand, sample, pawn, intent });
    }

    pub fn refuse(
        &mut self,
        hand: HandId,
        action: Action,
        target: Option<TargetId>,
        rejection: Rejection,
    ) {
        self.refusals.push(Event::Answered { hand, action, target, rejection: Some(rejection) });
    }

    pub fn tick(&mut self) {
        self.events.extend(self.refusals.drain(..));
    }

    /// Ends a request. A second answer, or one to a request that was given up, is ignored.
    pub fn answer(&mut self, request: RequestId, rejection: Option<Rejection>) {
        if let Some(Pending { hand, action, target }) = self.pending.remove(&request) {
            self.events.push_back(Event::Answered { hand, action, target, rejection });
        }
    }

    pub fn last_grab(&self, hand: HandId) -> RequestId {
        self.hands.get(&hand).map(|own| own.last_grab).unwrap_or_default()
    }

    /// The target of the hand's latest grab that has no answer yet.
    pub fn pending_grab(&self, hand: HandId) -> Option<TargetId> {
        self.pending_of(hand)
            .filter(|pending| pending.action == Action::Grab)
            .filter_map(|grab| grab.target)
            .last()
    }

    /// Gives up what the hand has asked for and not sent, so that the server never hears of it.
    pub fn withdraw(&mut self, hand: HandId) {
        let own = |unsent: &mut Unsent| matches!(*unsent, Unsent::Request { hand: sender, .. } if sender == hand);
        for unsent in self.unsent.extract_if(.., own).collect::<Vec<_>>() {
            if let Unsent::Request { id, .. } = unsent {
                self.answer(id, Some(Rejection::Cancelled));
            }
        }
    }

    /// Asks the server to drop whatever the hand has taken so far.
    pub fn cancel(&mut self, hand: HandId, reason: ReleaseReason) {
        let queued = |unsent: &Unsent| matches!(*unsent, Unsent::Cancel { hand: sender, .. } if sender == hand);
        if !self.unsent.iter().any(queued) {
            self.unsent.push(Unsent::Cancel { hand, grip: self.last_grab(hand), reason });
        }
    }

    /// Answers every request of a hand that can no longer expect an answer.
    pub fn abandon(&mut self, hand: HandId) {
        self.withdraw(hand);
        let own = self.pending.iter().filter(|(_, pending)| pending.hand == hand);
        for request in own.map(|(&request, _)| request).collect::<Vec<_>>() {
            self.answer(request, Some(Rejection::Cancelled));
        }
        let own = |event: &mut Event| matches!(*event, Event::Answered { hand: asker, .. } if asker == hand);
        self.events.extend(self.refusals.extract_if(.., own));
    }

    pub fn forget(&mut self, hand: HandId) {
        self.abandon(hand);
        self.hands.remove(&hand);
    }

    /// Follows a hand's tracking, and says for how long it has been lost.
    pub fn untracked_for(&mut self, hand: HandId, tracked: bool, now: f64) -> Option<f64> {
        let since = &mut self.hands.entry(hand).or_default().untracked_since;
        *since = (!tracked).then(|| since.unwrap_or(now));
        since.map(|since| now - since)
    }

    fn pending_of(&self, hand: HandId) -> impl Iterator<Item = &Pending> {
        self.pending.values().filter(move |pending| pending.hand == hand)
    }
}
