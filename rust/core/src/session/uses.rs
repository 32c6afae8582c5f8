//! What the engine tells a session about holds and uses, and what it can ask.

use super::hands::Posture;
use super::state::{Role, Session};
use crate::net::protocol::{
    Action, Holding, Intent, Phase, Refusal, Rejection, UseRequest, UseUpdate,
};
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
}

impl Session {
    pub fn request_interaction(&mut self, hand: HandId, posture: Posture, press: Press) {
        let Press { target, option, use_time, latched } = press;
        let holding = self.requests.usage(hand).is_some_and(|usage| usage.hold.is_some());
        let on_own_item = target.is_some() && target == self.held_by(hand);
        if holding && !on_own_item {
            let stops = latched && self.requests.open_hold(hand).is_some();
            if stops {
                self.requests.give_up_hold(hand, Rejection::Cancelled.into());
            }
            let rejection = if stops { Rejection::Cancelled } else { Rejection::HandBusy };
            return self.refuse(hand, Action::Interact, target, rejection);
        }
        // The answer to an earlier use may change which option this press gets.
        let use_time =
            use_time.filter(|_| !on_own_item && self.requests.pending_use(hand).is_none());
        let expected = |time| if time > 0.0 { Holding::Begun } else { Holding::Needless };
        let hold = use_time.map_or(Holding::Unknown, expected);
        let options = UseRequest { option: option.clone(), hold, latched };
        let request = self.request(hand, posture, Intent::Interact { target, options }, target);
        if let (Some(request), Some(use_time), Holding::Begun) = (request, use_time, hold) {
            self.requests.start_hold(request, option, use_time, self.now);
        }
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
            (Some(target) != self.held_by(hand)).then_some((target, Phase::Pending))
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
