//! The requests that are unsent or unanswered.

use std::collections::{BTreeMap, VecDeque};

use super::use_state::{PredictedUse, Usage};
use crate::FastMap;
use crate::event::Event;
use crate::gear::inventory::{Plan, Switch};
use crate::math::Pose;
use crate::net::protocol::{
    Action, Intent, MAX_PENDING_REQUESTS, Refusal, Rejection, ReleaseReason, Reply, RequestId,
    Sample, UseUpdate,
};
use crate::scene::{HandId, TargetId};

#[derive(Debug)]
pub enum Unsent {
    Request { id: RequestId, hand: HandId, sample: Sample, pawn: Pose, intent: Intent<TargetId> },
    Cancel { hand: HandId, grip: RequestId, reason: ReleaseReason },
    UseUpdate { hand: HandId, update: UseUpdate },
    Sample { hand: HandId, sample: Sample },
}

impl Unsent {
    pub fn hand(&self) -> HandId {
        let (Self::Request { hand, .. }
        | Self::Cancel { hand, .. }
        | Self::UseUpdate { hand, .. }
        | Self::Sample { hand, .. }) = self;
        *hand
    }
}

/// What the answer to a request will be about.
#[derive(Clone, Copy, Debug)]
pub struct Pending {
    pub hand: HandId,
    pub action: Action,
    pub target: Option<TargetId>,
    /// What this peer expects of a request that stows or equips.
    pub plan: Option<Plan>,
    /// A button that is kept down has made the request, and so nobody waits for its answer.
    pub is_repeat: bool,
}

impl Pending {
    pub fn new(hand: HandId, action: Action, target: Option<TargetId>) -> Self {
        Self { hand, action, target, plan: None, is_repeat: false }
    }

    fn answer(self, refusal: Option<Refusal>) -> Option<Event> {
        let Self { hand, action, target, .. } = self;
        (!self.is_repeat && action != Action::Press).then_some(Event::Answered {
            hand,
            action,
            target,
            refusal,
        })
    }
}

#[derive(Debug, Default)]
pub(super) struct OwnHand {
    last_grab: RequestId,
    /// When the hand last asked for something that `min_action_interval` counts from.
    pub last_action: Option<f64>,
    pub usage: Usage,
}

#[derive(Debug, Default)]
pub struct Requests {
    pub unsent: Vec<Unsent>,
    pub events: VecDeque<Event>,
    last_request: RequestId,
    pub(super) pending: BTreeMap<RequestId, Pending>,
    /// Answers that needed no server. They wait for the tick, like any other.
    refusals: Vec<Event>,
    /// Oldest first.
    pub(super) predictions: Vec<PredictedUse>,
    pub(super) hands: FastMap<HandId, OwnHand>,
}

impl Requests {
    /// Queues a request, unless too many are waiting.
    pub fn request(
        &mut self,
        pending: Pending,
        sample: Sample,
        pawn: Pose,
        intent: Intent<TargetId>,
    ) -> Option<RequestId> {
        let Pending { hand, action, .. } = pending;
        // The last place is kept for a release, so that a flood cannot trap an item in the hand.
        let room = MAX_PENDING_REQUESTS - usize::from(action != Action::Release);
        if self.pending_of(hand).count() >= room {
            self.refuse(pending, Rejection::HandBusy.into());
            return None;
        }
        self.last_request.0 += 1;
        let id = self.last_request;
        let own = self.hands.entry(hand).or_default();
        match action {
            Action::Grab | Action::Equip => own.last_grab = id,
            Action::Interact => own.usage.pressed = true,
            Action::Release | Action::Stow | Action::Place | Action::Press => {}
        }
        let keeps_item = matches!(
            intent,
            Intent::Interact { .. }
                | Intent::Press { .. }
                | Intent::Switch { switch: Switch::Assign(_), .. }
        );
        own.usage.repeat.take_if(|_| !keeps_item);
        self.pending.insert(id, pending);
        self.unsent.push(Unsent::Request { id, hand, sample, pawn, intent });
        Some(id)
    }

    pub fn refuse(&mut self, pending: Pending, refusal: Refusal) {
        self.refusals.extend(pending.answer(Some(refusal)));
    }

    pub fn tick(&mut self) {
        self.events.extend(self.refusals.drain(..));
    }

    pub fn receive(&mut self, request: RequestId, reply: Reply, now: f64) {
        match reply {
            Reply::Accepted => self.answer(request, None),
            Reply::Refused(refusal) => self.answer(request, Some(refusal)),
            Reply::UseStarted { option } => {
                self.start_use(request, option);
                self.answer(request, None);
            }
            Reply::HoldFor { option, seconds } => self.start_hold(request, option, seconds, now),
            Reply::UseEnded { interrupted } => self.end_use_of(request, interrupted),
        }
    }

    /// Ends a request. A second answer, or one to a request that was given up, is ignored.
    fn answer(&mut self, request: RequestId, refusal: Option<Refusal>) {
        if let Some(pending) = self.pending.remove(&request) {
            self.clear_hold(pending.hand, request);
            if refusal.is_some() {
                self.end_prediction(request);
            }
            self.events.extend(pending.answer(refusal));
        }
    }

    pub fn last_grab(&self, hand: HandId) -> RequestId {
        self.hands.get(&hand).map(|own| own.last_grab).unwrap_or_default()
    }

    /// The target of the hand's latest grab that has no answer yet.
    pub fn pending_grab(&self, hand: HandId) -> Option<TargetId> {
        let grabs = self.pending_of(hand).filter(|pending| pending.action == Action::Grab);
        grabs.filter_map(|grab| grab.target).last()
    }

    /// What the hand will hold after its unanswered requests. None if none of them stows or equips.
    pub fn after_switches(&self, hand: HandId) -> Option<Option<TargetId>> {
        self.pending_of(hand).fold(None, |holds, pending| match (pending.action, pending.plan) {
            (Action::Stow | Action::Equip, Some(plan)) => Some(plan.holds),
            (Action::Grab, _) => holds.map(|holds| holds.or(pending.target)),
            _ => holds,
        })
    }

    /// The unanswered requests that may move an item, oldest first.
    pub fn moves(&self) -> impl DoubleEndedIterator<Item = &Pending> {
        self.pending
            .values()
            .filter(|pending| !matches!(pending.action, Action::Interact | Action::Press))
    }

    pub fn last_action(&mut self, hand: HandId) -> &mut Option<f64> {
        &mut self.hands.entry(hand).or_default().last_action
    }

    /// Whether the last that the hand has asked about a grip, with no answer yet, is to let go.
    pub fn is_letting_go(&self, hand: HandId) -> bool {
        let actions = self.pending_of(hand).map(|pending| pending.action);
        matches!(
            actions.filter(|action| !matches!(action, Action::Interact | Action::Press)).last(),
            Some(Action::Release | Action::Place)
        )
    }

    pub fn awaits_grip_answer(&self, target: TargetId) -> bool {
        let stowed = |pending: &Pending| Some(pending.plan?.stows?.0);
        self.moves().any(|pending| [pending.target, stowed(pending)].contains(&Some(target)))
    }

    pub fn awaits_press_answer(&self, target: TargetId) -> bool {
        self.pending
            .values()
            .any(|pending| pending.action == Action::Press && pending.target == Some(target))
    }

    /// Gives up what the hand has asked for and not sent, so that the server never hears of it.
    pub fn withdraw(&mut self, hand: HandId, which: impl Fn(Action) -> bool) {
        let own = |unsent: &mut Unsent| {
            unsent.hand() == hand
                && matches!(unsent, Unsent::Request { intent, .. } if which(intent.action()))
        };
        for unsent in self.unsent.extract_if(.., own).collect::<Vec<_>>() {
            if let Unsent::Request { id, .. } = unsent {
                self.answer(id, Some(Rejection::Cancelled.into()));
            }
        }
    }

    pub fn send_sample(&mut self, hand: HandId, sample: Sample) {
        // One is enough for all the requests of a tick.
        if !self.unsent_of(hand).any(|unsent| matches!(unsent, Unsent::Sample { .. })) {
            self.unsent.push(Unsent::Sample { hand, sample });
        }
    }

    /// Asks the server to drop whatever the hand has taken so far.
    pub fn cancel(&mut self, hand: HandId, reason: ReleaseReason) {
        if !self.unsent_of(hand).any(|unsent| matches!(unsent, Unsent::Cancel { .. })) {
            self.unsent.push(Unsent::Cancel { hand, grip: self.last_grab(hand), reason });
        }
    }

    /// Answers every request of a hand that can no longer expect an answer, and ends its use.
    pub fn abandon(&mut self, hand: HandId) {
        self.withdraw(hand, |_| true);
        self.set_repeat(hand, None);
        self.end_use(hand, true);
        let own = self.pending.iter().filter(|(_, pending)| pending.hand == hand);
        for request in own.map(|(&request, _)| request).collect::<Vec<_>>() {
            self.answer(request, Some(Rejection::Cancelled.into()));
        }
        let own = |event: &mut Event| matches!(*event, Event::Answered { hand: asker, .. } if asker == hand);
        self.events.extend(self.refusals.extract_if(.., own));
    }

    pub fn forget(&mut self, hand: HandId) {
        self.abandon(hand);
        self.hands.remove(&hand);
    }

    pub(super) fn unsent_of(&self, hand: HandId) -> impl Iterator<Item = &Unsent> {
        self.unsent.iter().filter(move |unsent| unsent.hand() == hand)
    }

    pub(super) fn pending_of(&self, hand: HandId) -> impl Iterator<Item = &Pending> {
        self.pending.values().filter(move |pending| pending.hand == hand)
    }
}
