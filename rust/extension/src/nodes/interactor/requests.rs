//! What a hand can ask of the server.

use std::rc::Rc;

use godot::prelude::*;
use interaction_core::math::Velocity;
use interaction_core::net::protocol::{Action, MAX_TEXT_BYTES, Rejection, ReleaseReason};
use interaction_core::scene::{HandId, TargetId};
use interaction_core::session::{Posture, Session};

use super::InteractorNode;
use crate::engine::convert::ToCore;
use crate::engine::{report, settings};
use crate::hub::{Hand, Hub, Site};
use crate::nodes::argument;

/// A request that is being made, by a hand that may make it.
struct Request {
    hub: Rc<Hub>,
    hand: Rc<Hand>,
    method: &'static str,
    action: Action,
}

impl Request {
    /// None if the hand cannot ask here. The error is logged and the answer is on its way.
    fn begin(node: &Gd<InteractorNode>, method: &'static str, action: Action) -> Option<Self> {
        let Some((hub, hand)) = InteractorNode::source(node).refresh() else {
            report::error(
                node.upcast_ref(),
                format_args!("{method}() needs the node to be in the tree."),
            );
            let answer = vslice![
                "action_completed",
                Variant::nil(),
                action as i64,
                false,
                Rejection::Unavailable as i64
            ];
            node.clone().call_deferred("emit_signal", answer);
            return None;
        };
        hub.aim(&hand);
        let request = Self { hub, hand, method, action };
        if request.hub.session(|session| session.is_local(request.hand.id)) {
            return Some(request);
        }
        let problem = "works only on the peer that controls the hand. Check controller_peer and the multiplayer authority";
        request.refuse(Rejection::Unavailable, format_args!("{method}() {problem}."));
        None
    }

    fn refuse(&self, rejection: Rejection, message: std::fmt::Arguments) {
        self.hand.node.get().iter().for_each(|node| report::error(node, message));
        self.hub.session(|session| {
            session.refuse(self.hand.id, self.action, self.held(session), rejection)
        });
    }

    fn held(&self, session: &Session) -> Option<TargetId> {
        session.requested_by(self.hand.id)
    }

    fn named(&self, target: &Variant) -> Option<TargetId> {
        Some(self.hub.target_of(argument::node(self.method, target)?)?.id)
    }

    fn send(&self, target: Option<TargetId>, request: impl FnOnce(&mut Session, HandId, Posture)) {
        let posture =
            self.hand.posture_toward(target.and_then(|id| self.hub.target(id)).as_deref());
        self.hub.session(|session| request(session, self.hand.id, posture));
    }

    fn release(&self, velocity: Velocity) {
        for other in self
            .hub
            .hands()
            .iter()
            .filter(|other| other.id != self.hand.id && other.shares_pawn_with(&self.hand))
        {
            self.hub.describe_hand(other, settings::limits());
            let posture = other.posture().unwrap_or(Posture::INVALID);
            self.hub.session(|session| {
                session.held_by(other.id).map(|_| session.send_pose_ahead(other.id, posture))
            });
        }
        self.send(None, |session, hand, posture| session.request_release(hand, posture, velocity));
        self.hub.foresee_release(&self.hand, velocity);
    }

    fn grab(&self, id: Option<TargetId>) {
        let (hub, target) = (&*self.hub, id.and_then(|id| self.hub.target(id)));
        let site = target.as_deref().map(|target| Site { hub, target });
        let grasp = site.and_then(|site| hub.likely_grasp(&self.hand, site.target));
        let seen = site.and_then(|site| site.target.with_grabbable(|item| item.seen_at(site))?);
        self.send(id, |session, hand, posture| session.request_grab(hand, posture, id, seen));
        if let Some((site, grasp)) = site.zip(grasp)
            && hub.session(|session| session.awaits_grip_answer(site.target.id))
        {
            site.target.with_grabbable(|item| item.foresee_grip(site, &self.hand, grasp));
        }
    }

    fn interact(&self, target: Option<TargetId>, option: &StringName) {
        let option = option.to_string();
        if option.len() > MAX_TEXT_BYTES {
            return self.refuse(
                Rejection::Unavailable,
                format_args!("option_id must be at most {MAX_TEXT_BYTES} bytes long."),
            );
        }
        let press = self.hub.press(
            &self.hand,
            target.and_then(|id| self.hub.target(id)).as_deref(),
            option,
        );
        // The scripts that were asked may have freed the hand.
        self.hub.catch_up();
        self.send(target, |session, hand, posture| {
            session.request_interaction(hand, posture, press)
        });
    }
}

#[godot_api(secondary)]
impl InteractorNode {
    /// Asks to take the focused target. With no focus it asks for whatever is aimed at, so that the
    /// answer says why that cannot be taken. Call it where the hand is controlled.
    #[func(gd_self)]
    fn request_grab(this: Gd<Self>) {
        if let Some(request) = Request::begin(&this, "request_grab", Action::Grab) {
            request.grab(request.hub.subject(&request.hand));
        }
    }

    /// Asks to take [param target], which passes the same checks as a focused one. Call it where
    /// the hand is controlled.
    #[func(gd_self)]
    fn request_grab_target(this: Gd<Self>, target: Variant) {
        if let Some(request) = Request::begin(&this, "request_grab_target", Action::Grab) {
            request.grab(request.named(&target));
        }
    }

    /// The use button going down: asks to use the target as in [method request_grab], with the first
    /// option on offer unless one is named. Call [method release_interaction] when it comes up.
    ///
    /// A hand that holds an item uses that, unless its focus has an option with
    /// [member InteractionOption.allow_while_holding]. During a use this is the second press. Call
    /// it where the hand is controlled.
    #[func(gd_self)]
    fn request_interaction(this: Gd<Self>, #[opt(default = "")] option_id: StringName) {
        if let Some(request) = Request::begin(&this, "request_interaction", Action::Interact) {
            request.interact(request.hub.subject_of_use(&request.hand), &option_id);
        }
    }

    /// Asks to use [param target], which passes the same checks as a focused one. Call it where the
    /// hand is controlled.
    #[func(gd_self)]
    fn request_interaction_with(
        this: Gd<Self>,
        target: Variant,
        #[opt(default = "")] option_id: StringName,
    ) {
        if let Some(request) = Request::begin(&this, "request_interaction_with", Action::Interact) {
            request.interact(request.named(&target), &option_id);
        }
    }

    /// Asks to let go, with the palm's velocities in world space. The server adds what the spin
    /// gives the item's centre of mass, and applies the speed limits. Call it where the hand is
    /// controlled.
    #[func(gd_self)]
    fn request_release(
        this: Gd<Self>,
        #[opt(default = Vector3::ZERO)] linear: Vector3,
        #[opt(default = Vector3::ZERO)] angular: Vector3,
    ) {
        let Some(request) = Request::begin(&this, "request_release", Action::Release) else {
            return;
        };
        let velocity = Velocity { linear: linear.to_core(), angular: angular.to_core() };
        if velocity.is_finite() {
            request.release(velocity);
        } else {
            let problem = format_args!(
                "request_release() needs finite velocities, not {linear} and {angular}. Nothing was changed."
            );
            request.refuse(Rejection::InvalidPose, problem);
        }
    }

    /// As [method request_release], with velocities that are estimated from the hand's recent
    /// motion. A hand that has stopped puts the item down. Call it where the hand is controlled.
    #[func(gd_self)]
    fn request_throw(this: Gd<Self>) {
        if let Some(request) = Request::begin(&this, "request_throw", Action::Release) {
            request.release(request.hub.throw_velocity(&request.hand));
        }
    }

    /// Drops the item with no throw, for one of the [code]InteractionSystem.RELEASE_[/code]
    /// reasons, and gives up unsent requests. Works on the server and where the hand is controlled.
    #[func(gd_self)]
    fn cancel_grip(this: Gd<Self>, #[opt(default = ReleaseReason::Cancelled as i64)] reason: i64) {
        let Some(reason) = ReleaseReason::from_number(reason) else {
            let expected = "one of the InteractionSystem.RELEASE_ constants";
            return report::refused(
                this.bind().label(),
                "the argument of cancel_grip()",
                expected,
                reason,
            );
        };
        let Some((hub, hand)) = Self::source(&this).refresh() else { return };
        if hub.session(|session| session.is_host() || session.is_local(hand.id)) {
            hub.session(|session| session.cancel_grip(hand.id, reason));
            hub.tell();
        } else {
            report::error(
                this.upcast_ref(),
                "cancel_grip() works only on the server and on the peer that controls the hand.",
            );
        }
    }
}
