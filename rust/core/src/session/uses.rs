//! What the engine tells a session about holds and uses, and what it can ask.

use super::hands::Posture;
use super::state::{Role, Session};
use crate::net::protocol::{
    Action, Holding, Intent, Phase, Refusal, Rejection, UseRequest, UseUpdate,
};
use crate::net::requests::{Pending, PredictionStage};
use crate::rules::is_rested;
use crate::scene::{HandId, TargetId};
use crate::usage::ActiveUse;

/// The button going down, as the controlling peer sees it.
#[derive(Clone, Debug, Default)]
pub struct Press {
    pub target: Option<TargetId>,
    /// Empty for the first that is on offer.
    pub option: String,
    /// Above 0, a hold comes first. None if this peer sees no such option on offer.
    pub use_time: Option<f64>,
    /// See [`UseRequest::latched`].
    pub latched: bool,
    /// The target is the item in the hand, and has options for its holder.
    pub is_of_tool: bool,
    /// See [`Terms::is_self_paced`](crate::usage::Terms::is_self_paced).
    pub is_self_paced: bool,
    /// This client is to show the use at once, unless it comes too soon for the hand.
    pub predicts: bool,
    /// See [`UseRequest::waits`].
    pub waits: bool,
    /// The button has only been kept down.
    pub is_repeat: bool,
}

impl Session {
    /// Says whether the request is on its way.
    pub fn request_interaction(&mut self, hand: HandId, posture: Posture, press: Press) -> bool {
        let Press { target, option, use_time, latched, waits, is_repeat, .. } = press;
        let pending = Pending { is_repeat, ..Pending::new(hand, Action::Interact, target) };
        let holding = self.requests.usage(hand).is_some_and(|usage| usage.hold.is_some());
        let on_own_item = !press.is_of_tool && target.is_some() && target == self.held_by(hand);
        if holding && !on_own_item {
            let stops = latched && self.requests.open_hold(hand).is_some();
            if stops {
                self.requests.give_up_hold(hand, Rejection::Cancelled.into());
            }
            let rejection = if stops { Rejection::Cancelled } else { Rejection::HandBusy };
            self.requests.refuse(pending, rejection.into());
            return false;
        }
        let has_hold = use_time.is_some_and(|time| time > 0.0);
        let is_in_time = press.is_self_paced || self.note_action(hand);
        let is_predicted = press.predicts && is_in_time;
        // The answer to an earlier use may change which option this press gets.
        let use_time =
            use_time.filter(|_| !on_own_item && self.requests.pending_use(hand).is_none());
        let expected = |time| if time > 0.0 { Holding::Begun } else { Holding::Needless };
        let hold = use_time.map_or(Holding::Unknown, expected);
        let options = UseRequest { option: option.clone(), hold, latched, is_predicted, waits };
        let Some(request) = self.request(pending, posture, Intent::Interact { target, options })
        else {
            return false;
        };
        if is_predicted {
            self.requests.predict(request, option.clone(), has_hold);
        }
        if let (Some(use_time), Holding::Begun) = (use_time, hold) {
            self.requests.start_hold(request, option, use_time, self.now);
        }
        true
    }

    /// Says whether the hand's `min_action_interval` has passed, and if so begins the next.
    fn note_action(&mut self, hand: HandId) -> bool {
        let interval =
            self.scene.hands.get(&hand).map_or(0.0, |hand| hand.facts.limits.min_action_interval);
        let last = self.requests.last_action(hand);
        is_rested(*last, self.now, interval).then(|| *last = Some(self.now)).is_some()
    }

    /// Sets the option that the hand asks for again and again, until the button comes up.
    pub fn set_repeat(&mut self, hand: HandId, repeat: Option<(TargetId, String)>) {
        self.requests.set_repeat(hand, repeat);
    }

    pub fn repeat_of(&self, hand: HandId) -> Option<&(TargetId, String)> {
        self.requests.usage(hand)?.repeat.as_ref()
    }

    /// Whether the hand has asked for a use with no answer yet, or has one that has not ended.
    pub fn is_engaged(&self, hand: HandId) -> bool {
        self.requests.is_engaged(hand)
    }

    /// The options of the uses of `target` that this client shows ahead of the server, oldest first.
    pub fn predicted_uses(
        &self,
        target: TargetId,
    ) -> impl Iterator<Item = (&str, PredictionStage)> {
        self.requests.predictions_on(target)
    }

    /// The button of one of this peer's hands has come up.
    pub fn release_interaction(&mut self, hand: HandId) {
        self.requests.release_button(hand);
    }

    /// Ends a hold or interrupts a use, whatever its terms. A client can do so only for its own hands.
    pub fn cancel_use(&mut self, hand: HandId) {
        self.requests.cancel_use(hand);
        self.on_host(|host| host.cancel_use(hand));
    }

    /// Ends the holds on a target and its use, at once.
    pub fn end_uses_of(&mut self, target: TargetId) {
        self.on_host(|host| host.end_uses_of(target));
    }

    /// The target and option of a hold whose button has yet to be held for long enough.
    pub fn open_hold(&self, hand: HandId) -> Option<(TargetId, String)> {
        let requested = &self.requests.open_hold(hand)?.requested;
        Some((requested.target, requested.option.clone()))
    }

    /// The hold has gone on for a tick. `posture` is as in a request.
    pub fn advance_hold(&mut self, hand: HandId, seconds: f64, posture: Posture) {
        // Until the client is welcomed, the hold's request has not been sent.
        if self.is_informed() {
            let held = UseUpdate::Held { sample: self.sample(hand, posture), pawn: posture.pawn };
            self.requests.advance_hold(hand, seconds, self.now, held);
        }
    }

    /// This peer sees for itself that the hold can no longer succeed.
    pub fn give_up_hold(&mut self, hand: HandId, refusal: Refusal) {
        self.requests.give_up_hold(hand, refusal);
    }

    pub fn hold_progress(&self, hand: HandId) -> f64 {
        let hold = self.requests.usage(hand).and_then(|usage| usage.hold.as_ref());
        hold.map_or(0.0, |hold| hold.progress())
    }

    /// What the hand uses. Before the server has granted it, only the controlling peer knows.
    pub fn use_of(&self, hand: HandId) -> Option<(TargetId, Phase)> {
        let granted = match &self.role {
            Role::Host(host) => host.use_of(hand),
            Role::Client(replica) => replica.use_of(hand),
        };
        let holding = || Some((self.requests.open_hold(hand)?.requested.target, Phase::Holding));
        granted.or_else(holding).or_else(|| {
            let target = self.requests.pending_use(hand)?;
            (![self.held_by(hand), self.requests.after_switches(hand).flatten()]
                .contains(&Some(target)))
            .then_some((target, Phase::Pending))
        })
    }

    pub fn user(&self, target: TargetId) -> Option<HandId> {
        match &self.role {
            Role::Host(host) => host.ledger.user(target),
            Role::Client(replica) => replica.user(target),
        }
    }

    /// The target whose approach point this peer has to walk the hand's pawn to.
    pub fn approached_by(&self, hand: HandId) -> Option<TargetId> {
        let usage = self.requests.usage(hand).filter(|usage| !usage.arrived)?;
        let target = usage.running.as_ref()?.target;
        (self.use_of(hand) == Some((target, Phase::Moving))).then_some(target)
    }

    pub fn arrive(&mut self, hand: HandId) {
        self.requests.arrive(hand);
    }

    /// The server's view of a granted use.
    pub fn active_use(&self, hand: HandId) -> Option<ActiveUse> {
        self.role.host()?.active_use(hand)
    }

    /// See [`ActiveUse::finish`].
    pub fn finish_use(&mut self, hand: HandId, at_once: bool) {
        self.on_host(|host| host.update_use(hand, |active_use| active_use.finish(at_once)));
    }

    /// See [`ActiveUse::tick`].
    pub fn tick_use(&mut self, hand: HandId, seconds: f64) {
        self.on_host(|host| host.update_use(hand, |active_use| active_use.tick(seconds)));
    }
}
