//! What a script can ask a hand, and tell it, without the server.

use interaction_core::hand::HandMotion;
use interaction_core::scene::Limits;
use interaction_core::session::Session;

use super::node::{InteractorNode, current_hand};
use crate::engine::report;
use crate::engine::setters::{Finite, Rule};
use crate::engine::{argument, settings};
use crate::explain::explain;
use crate::hands::focus::{
    can_focus, focus_contact, keeps_focus, refresh_focus, set_focus, subject,
};
use crate::hands::suitability::{can_grab, can_use};
use crate::hands::{footing, placing};
use crate::hub::emit_signals;
use crate::items::ManipulationRecord;
use crate::nodes::grip_point::GripPoint;
use crate::prelude::*;
use crate::records::{Hand, Hub, Target};
use crate::search::search_from;

type Check = fn(&Hub, &Hand, &Target) -> bool;

impl InteractorNode {
    fn can_do(this: &Gd<Self>, node: Option<Gd<Node>>, attempt: Check) -> bool {
        let check = |hub: &Hub, hand: &Hand| {
            Some(attempt(hub, hand, &hub.target_for_hand(hub.target_of(node?)?)))
        };
        Self::with_hand(this, check) == Some(true)
    }

    fn set_point(
        this: &Gd<Self>,
        argument: &str,
        value: &Variant,
        field: fn(&mut HandMotion) -> &mut Option<Vec3>,
    ) {
        let point = value
            .try_to::<Vector3>()
            .ok()
            .filter(|point| Finite.accepts(point))
            .map(Vector3::to_core);
        if point.is_none() && !value.is_nil() {
            return report::refused(
                report::label(this.upcast_ref()),
                argument,
                "a finite Vector3, or null",
                value,
            );
        }
        Self::with_hand(this, |_, hand| hand.state(|state| *field(&mut state.motion) = point));
    }

    fn limits_in_force(&self) -> Limits {
        let project = settings::refresh().limits;
        self.record.facts(&project).map_or(project, |facts| facts.limits)
    }
}

#[godot_api(secondary)]
impl InteractorNode {
    /// The target that the hand points at and could take or use. Null where it is not controlled.
    #[func(gd_self)]
    fn get_focused_target(this: Gd<Self>) -> Option<Gd<Node3D>> {
        Self::find_target(&this, |hub, hand| hand.focus().filter(|_| keeps_focus(hub, hand)))
    }

    /// Where the last search met the focus, as a [Vector3] in world space. Null with no focus.
    /// Works where the hand is controlled.
    #[func(gd_self)]
    fn get_focus_point(this: Gd<Self>) -> Variant {
        Self::with_hand(&this, focus_contact)
            .map_or(Variant::nil(), |found| found.contact.to_engine().to_variant())
    }

    /// Whether the focus was found by the ray of [member distance_grab]. Works where the hand is
    /// controlled.
    #[func(gd_self)]
    fn is_focus_distant(this: Gd<Self>) -> bool {
        Self::with_hand(&this, focus_contact).is_some_and(|contact| contact.distant)
    }

    /// What a request that names no target would be about: the focus, or else whatever is aimed at,
    /// even if that cannot be taken or used. Null where the hand is not controlled.
    #[func(gd_self)]
    fn get_aimed_target(this: Gd<Self>) -> Option<Gd<Node3D>> {
        Self::find_target(&this, |hub, hand| hub.is_local(hand).then(|| subject(hub, hand))?)
    }

    /// Searches for the focus now, instead of at the next update. Works where the hand is
    /// controlled.
    #[func(gd_self)]
    fn refresh_focus(this: Gd<Self>) {
        Self::with_hand(&this, |hub, hand| {
            refresh_focus(hub, hand);
            emit_signals(hub);
        });
    }

    /// Drops the focus until the next update. Works where the hand is controlled.
    #[func(gd_self)]
    fn clear_focus(this: Gd<Self>) {
        Self::with_hand(&this, |hub, hand| {
            set_focus(hub, hand, None);
            emit_signals(hub);
        });
    }

    /// Whether the hand is controlled here, active, tracked, and neither holds nor uses anything.
    #[func(gd_self)]
    fn can_focus_new_target(this: Gd<Self>) -> bool {
        Self::with_hand(&this, can_focus)
    }

    /// Whether the hand passes its [member sight_check] now. With physics on a separate thread, call
    /// it in a physics tick. Works where the hand is controlled.
    #[func(gd_self)]
    fn is_hand_in_sight(this: Gd<Self>) -> bool {
        Self::with_hand(&this, |hub, hand| {
            let search = hand.posture().and_then(|posture| search_from(hub, hand, posture));
            search.is_some_and(|search| search.is_hand_in_sight(None))
        })
    }

    /// Whether this hand could take [param target] now, as far as this peer can tell.
    #[func(gd_self)]
    fn can_grab(this: Gd<Self>, target: Variant) -> bool {
        Self::can_do(&this, argument::node("can_grab", &target), can_grab)
    }

    /// Whether this hand could use [param target] now, as far as this peer can tell.
    #[func(gd_self)]
    fn can_use(this: Gd<Self>, target: Variant) -> bool {
        Self::can_do(&this, argument::node("can_use", &target), can_use)
    }

    /// Whether [method request_place] would be granted now, as far as this peer can tell. With physics
    /// on a separate thread, or on fast ground, call it in a physics tick.
    #[func(gd_self)]
    fn can_place(this: Gd<Self>, transform: Transform3D) -> bool {
        let pose = transform.to_core().filter(|_| transform.is_finite());
        Self::with_hand(&this, |hub, hand| {
            pose.is_some_and(|pose| placing::check_own(hub, hand, pose).is_ok())
        })
    }

    /// The share of the hand's strength that is in use, from 0 to 1. It is 0 unless the hand holds
    /// something by force. Works on every peer.
    #[func(gd_self)]
    fn get_load(this: Gd<Self>) -> f32 {
        Self::ask(&this, Session::load)
    }

    /// What the pawn stands on or jumps over, if that can move, as a ship or a lift can. Otherwise null.
    /// Works on every peer.
    #[func(gd_self)]
    fn get_ground(this: Gd<Self>) -> Option<Gd<Node3D>> {
        Self::with_hand(&this, |hub, hand| footing::ground_of(hub, hand)?.get())
    }

    /// How [method get_ground] moves where the pawn is, in metres a second. Works on every peer.
    #[func(gd_self)]
    fn get_ground_velocity(this: Gd<Self>) -> Vector3 {
        Self::with_hand(&this, footing::ground_velocity).to_engine()
    }

    /// For developers: why this hand can or cannot take or use [param target] now, and what to change.
    /// For a [Dock], whether that would take what the hand holds.
    /// With null it is about what the hand aims at. Works where the hand is controlled, and goes by
    /// that peer's copy of the scene: a client does not know of reservations. The wording may change
    /// in any release.
    #[func(gd_self)]
    fn explain(this: Gd<Self>, target: Variant) -> GString {
        let node = argument::node("explain", &target);
        let text = match current_hand(this.instance_id_unchecked()) {
            _ if node.is_none() && !target.is_nil() => {
                "The target has been freed, or is no node.".into()
            }
            Some((hub, hand)) if this.is_inside_tree() => explain(&hub, &hand, node),
            _ => "The hand is not in the tree of a running game. Add it under a player.".into(),
        };
        GString::from(&text)
    }

    /// What the server has confirmed to be in the hand. Works on every peer.
    #[func(gd_self)]
    fn get_held_target(this: Gd<Self>) -> Option<Gd<Node3D>> {
        Self::find_target(&this, |hub, hand| hub.read(|session| session.held_by(hand.id)))
    }

    /// The point by which the hand holds [method get_held_target], if any. Works on every peer.
    #[func(gd_self)]
    fn get_grip_point(this: Gd<Self>) -> Option<Gd<GripPoint>> {
        Self::with_hand(&this, |hub, hand| {
            let target = hub.held_by(hand)?;
            let record = ManipulationRecord::of(&target)?;
            let index = record.item(|item| item.record().state.grips()?.of(hand.id)?.point)?;
            GripPoint::all_of(target.node.get()?).nth(index as usize)
        })
    }

    /// Whether the hand holds something, or is waiting for the answer to a grab. Works where the
    /// hand is controlled.
    #[func(gd_self)]
    fn has_requested_grip(this: Gd<Self>) -> bool {
        Self::ask(&this, Session::requested_by).is_some()
    }

    /// Whether this peer is the one that controls the hand. Works on every peer.
    #[func(gd_self)]
    fn is_locally_controlled(this: Gd<Self>) -> bool {
        Self::ask(&this, Session::is_local)
    }

    /// Says whether the device's pose can be trusted. While it cannot, requests are refused, and
    /// after [member tracking_loss_grace] the item drops. Call it where the hand is controlled.
    #[func(gd_self)]
    fn set_tracking_valid(this: Gd<Self>, valid: bool) {
        // It is called in every frame, and binding the node makes a system call.
        let known = Hub::of_hand(this.instance_id_unchecked());
        if known.is_none_or(|(_, hand)| hand.interactor.tracked.get() != valid) {
            let record = &this.bind().record;
            record.tracked.set(valid);
            record.forget_facts();
        }
    }

    /// What [method set_tracking_valid] last said. Works on every peer.
    #[func(gd_self)]
    fn has_valid_tracking(this: Gd<Self>) -> bool {
        match current_hand(this.instance_id_unchecked()) {
            Some((hub, hand)) => hub.read(|session| session.is_tracked(hand.id)),
            None => this.bind().record.tracked.get(),
        }
    }

    /// For a tracked hand: where the thumb and the index finger meet, as a [Vector3] relative to this node.
    /// A near search starts there, up to 20 cm from the palm. Null goes back to the palm. Call it where the
    /// hand is controlled.
    #[func(gd_self)]
    fn set_pinch_point(this: Gd<Self>, point: Variant) {
        Self::set_point(&this, "the point of set_pinch_point()", &point, |motion| {
            &mut motion.pinch
        });
    }

    /// Where the tip of a stretched finger is, as a [Vector3] relative to this node, or null with none. It works
    /// an [InteractionPushButton] as the palm does. Call it where the hand is controlled.
    #[func(gd_self)]
    fn set_fingertip(this: Gd<Self>, point: Variant) {
        Self::set_point(&this, "the point of set_fingertip()", &point, |motion| {
            &mut motion.fingertip
        });
    }

    /// The palm in world space, with no scale. Works on every peer.
    #[func]
    fn get_grip_transform(&self) -> Transform3D {
        let hand = self.record.transform().and_then(ToCore::to_core);
        (hand.unwrap_or_default() * self.record.config().palm_offset).to_engine()
    }

    /// The pawn in force: [member pawn], or else the [XROrigin3D] above (its parent if that is a
    /// [CharacterBody3D]), or else the nearest [PhysicsBody3D] above, or else the parent. Works on
    /// every peer.
    #[func]
    fn find_pawn(&self) -> Option<Gd<Node3D>> {
        self.record.pawn()
    }

    /// How far the hand and the eyes may be from the pawn, in metres. Each peer gives its own
    /// value, and the server's decides.
    #[func]
    fn get_max_origin_distance(&self) -> f32 {
        self.limits_in_force().max_origin_distance
    }

    /// The shortest time between two accepted grabs or uses, in seconds. Each peer gives its own
    /// value, and the server's decides.
    #[func]
    fn get_min_action_interval(&self) -> f64 {
        self.limits_in_force().min_action_interval
    }

    /// How long a client's hand may be silent before its item drops, in seconds. Each peer gives
    /// its own value, and the server's decides.
    #[func]
    fn get_pose_timeout(&self) -> f64 {
        self.limits_in_force().pose_timeout
    }

    /// The fastest throw, in metres a second. Each peer gives its own value, and the server's
    /// decides.
    #[func]
    fn get_max_throw_speed(&self) -> f32 {
        self.limits_in_force().speed.linear
    }

    /// The fastest spin of a throw, in radians a second. Each peer gives its own value, and the
    /// server's decides.
    #[func]
    fn get_max_angular_speed(&self) -> f32 {
        self.limits_in_force().speed.angular
    }
}
