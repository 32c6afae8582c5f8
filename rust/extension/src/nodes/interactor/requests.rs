//! What a hand can ask of the server.

use interaction_core::gear::inventory::Switch;
use interaction_core::net::protocol::{Action, MAX_TEXT_BYTES, Rejection, ReleaseReason};

use super::node::{InteractorNode, commanding_hand};
use crate::engine::setters::{Finite, Rule};
use crate::engine::{argument, report};
use crate::hands::aim::aim;
use crate::hands::focus::subject;
use crate::hands::footing::ground_velocity;
use crate::hands::inventories::InventoryRef;
use crate::hands::palms::throw_velocity;
use crate::hub::emit_signals;
use crate::prelude::*;
use crate::records::{Hand, Hub};
use crate::requests::{grab, place, press, release, subject_of_use, switch};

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
        let Some((hub, hand)) = commanding_hand(node.instance_id_unchecked()) else {
            let message = format!("{method}() needs the node to be in the tree.");
            report::error(node.upcast_ref(), message);
            let (action, reason) = (action as i64, Rejection::Unavailable as i64);
            let answer = vslice!["action_completed", Variant::nil(), action, false, reason];
            node.clone().call_deferred("emit_signal", answer);
            return None;
        };
        aim(&hub, &hand);
        hub.mark_busy(&hand);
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
            session.refuse(self.hand.id, self.action, session.requested_by(self.hand.id), rejection)
        });
    }

    fn named(&self, target: &Variant) -> Option<TargetId> {
        Some(self.hub.target_of(argument::node(self.method, target)?)?.id)
    }

    /// `least` is the lowest slot that the method takes.
    fn switch(&self, slot: i64, least: i64, wish: fn(u8) -> Switch) {
        let Some(own) = InventoryRef::chosen_for(&self.hub, &self.hand) else {
            let problem = format_args!(
                "{}() needs an InteractionInventory under the pawn, or in stow_inventory.",
                self.method
            );
            return self.refuse(Rejection::Unavailable, problem);
        };
        let last = own.rules(&self.hub).slot_count as i64 - 1;
        if !(least..=last).contains(&slot) {
            return self.refuse(
                Rejection::InvalidTarget,
                format_args!("{}() takes a slot from {least} to {last}, not {slot}.", self.method),
            );
        }
        switch(&self.hub, &self.hand, slot.try_into().map_or(Switch::Stow(None), wish));
    }

    fn interact(&self, target: Option<TargetId>, option: &StringName) {
        let option = option.to_string();
        if option.len() > MAX_TEXT_BYTES {
            let problem = format_args!("option_id must be at most {MAX_TEXT_BYTES} bytes long.");
            return self.refuse(Rejection::Unavailable, problem);
        }
        press(&self.hub, &self.hand, target, option);
    }
}

#[godot_api(secondary)]
impl InteractorNode {
    /// Asks to take the focused target. With no focus it asks for whatever is aimed at, so that the
    /// answer says why that cannot be taken. Call it where the hand is controlled.
    #[func(gd_self)]
    fn request_grab(this: Gd<Self>) {
        if let Some(request) = Request::begin(&this, "request_grab", Action::Grab) {
            grab(&request.hub, &request.hand, subject(&request.hub, &request.hand));
        }
    }

    /// Asks to take [param target], which passes the same checks as a focused one. Call it where
    /// the hand is controlled.
    #[func(gd_self)]
    fn request_grab_target(this: Gd<Self>, target: Variant) {
        if let Some(request) = Request::begin(&this, "request_grab_target", Action::Grab) {
            grab(&request.hub, &request.hand, request.named(&target));
        }
    }

    /// The use button going down: asks to use the target as in [method request_grab], with the first
    /// option on offer unless one is named. Call [method release_interaction] when it comes up.
    ///
    /// A hand that holds an item uses that, unless its focus has an option with
    /// [member InteractionOption.allow_while_holding]. An option with a
    /// [member InteractionOption.holder_action] runs only if it is named. During a use this is the second
    /// press. Call it where the hand is controlled.
    #[func(gd_self)]
    fn request_interaction(this: Gd<Self>, #[opt(default = "")] option_id: StringName) {
        if let Some(request) = Request::begin(&this, "request_interaction", Action::Interact) {
            request.interact(subject_of_use(&request.hub, &request.hand), &option_id);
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
    /// gives the item's centre of mass, and applies the speed limits. With no [param linear] the item is
    /// put down, and so goes on with a ship that the pawn is on. For a throw there, add
    /// [method get_ground_velocity]. Call it where the hand is controlled.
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
            let carried = if linear == Vector3::ZERO {
                Vec3::ZERO
            } else {
                ground_velocity(&request.hub, &request.hand)
            };
            release(
                &request.hub,
                &request.hand,
                Velocity { linear: velocity.linear - carried, ..velocity },
            );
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
            release(&request.hub, &request.hand, throw_velocity(&request.hub, &request.hand));
        }
    }

    /// Asks to put the held item down at exactly [param transform], in world space. Its scale is ignored.
    /// That must be in reach, in sight and free, or the hand keeps the item. The answer has
    /// [constant InteractionSystem.ACTION_PLACE]. Call it where the hand is controlled.
    #[func(gd_self)]
    fn request_place(this: Gd<Self>, transform: Transform3D) {
        let Some(request) = Request::begin(&this, "request_place", Action::Place) else { return };
        match transform.to_core().filter(|_| Finite.accepts(&transform)) {
            Some(pose) => place(&request.hub, &request.hand, pose),
            None => request.refuse(Rejection::InvalidPose, format_args!("request_place() needs a transform that is {Finite}, not {transform}. Nothing was changed.")),
        }
    }

    /// Asks to put the held item away in [param slot] of [method find_inventory]. With -1 that is the slot
    /// that it came from, or else the first free one. Call it where the hand is controlled.
    #[func(gd_self)]
    fn request_stow(this: Gd<Self>, #[opt(default = -1)] slot: i64) {
        if let Some(request) = Request::begin(&this, "request_stow", Action::Stow) {
            request.switch(slot, -1, |slot| Switch::Stow(Some(slot)));
        }
    }

    /// Asks to stow what the hand holds, and to take out the item in [param slot]. That keeps its slot until
    /// it is dropped. An empty slot leaves the hand empty. Call it where the hand is controlled.
    #[func(gd_self)]
    fn request_equip(this: Gd<Self>, slot: i64) {
        if let Some(request) = Request::begin(&this, "request_equip", Action::Equip) {
            request.switch(slot, 0, Switch::Equip);
        }
    }

    /// Asks to give the held item [param slot], and to leave it in the hand as it is. It is then equipped.
    /// The answer has [constant InteractionSystem.ACTION_EQUIP]. Call it where the hand is controlled.
    #[func(gd_self)]
    fn request_assign_slot(this: Gd<Self>, slot: i64) {
        if let Some(request) = Request::begin(&this, "request_assign_slot", Action::Equip) {
            request.switch(slot, 0, Switch::Assign);
        }
    }

    /// Drops the item with no throw, for one of the [code]InteractionSystem.RELEASE_[/code]
    /// reasons, and gives up unsent requests. Works on the server and where the hand is controlled.
    #[func(gd_self)]
    fn cancel_grip(this: Gd<Self>, #[opt(default = ReleaseReason::Cancelled as i64)] reason: i64) {
        let Some(reason) = ReleaseReason::from_number(reason) else {
            let expected = "one of the InteractionSystem.RELEASE_ constants";
            let label = report::label(this.upcast_ref());
            return report::refused(label, "the argument of cancel_grip()", expected, reason);
        };
        let Some((hub, hand)) = Self::hand_to_cancel(&this, "cancel_grip()") else { return };
        hub.session(|session| session.cancel_grip(hand.id, reason));
        emit_signals(&hub);
    }
}
