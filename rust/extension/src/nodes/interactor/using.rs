//! What a script can ask a hand about its options, its hold and its use.

use godot::classes::TranslationServer;
use interaction_core::net::protocol::Rejection;
use interaction_core::session::Session;

use super::node::InteractorNode;
use crate::engine::{argument, settings};
use crate::hands::focus::keeps_focus;
use crate::hands::suitability::usable_targets;
use crate::hands::uses::used_option;
use crate::hands::views::existing;
use crate::hub::apply_events;
use crate::prelude::*;
use crate::resources::InteractionOption;

#[godot_api(secondary)]
impl InteractorNode {
    /// The use button coming up: ends a hold, and a use with
    /// [constant InteractionOption.INTERRUPT_ON_RELEASE]. It does nothing while the project setting
    /// [code]skip_holds[/code] is on. Call it where the hand is controlled.
    #[func(gd_self)]
    fn release_interaction(this: Gd<Self>) {
        if !settings::refresh().skip_holds {
            Self::with_hand(&this, |hub, hand| {
                hub.session(|session| session.release_interaction(hand.id));
                apply_events(hub);
            });
        }
    }

    /// Ends the hold or interrupts the use, whatever its option says. Works on the server and where
    /// the hand is controlled.
    #[func(gd_self)]
    fn cancel_use(this: Gd<Self>) {
        let Some((hub, hand)) = Self::hand_to_cancel(&this, "cancel_use()") else { return };
        hub.session(|session| session.cancel_use(hand.id));
        apply_events(&hub);
    }

    /// What the focus had on offer at the last focus update. Empty where the hand is not controlled.
    #[func(gd_self)]
    fn get_options(this: Gd<Self>) -> Array<Gd<InteractionOption>> {
        Self::with_hand(&this, |hub, hand| {
            keeps_focus(hub, hand).then(|| Array::from(&hand.interactor.shown.borrow().options[..]))
        })
        .unwrap_or_default()
    }

    /// Every target that this hand could use now, best first. Works where the hand is controlled.
    #[func(gd_self)]
    fn get_usable_targets(this: Gd<Self>) -> Array<Gd<Node3D>> {
        Self::with_hand(&this, |hub, hand| {
            let targets = usable_targets(hub, hand).into_iter();
            targets.filter_map(|id| hub.target(id)?.node.get()).collect()
        })
    }

    /// The targets that deserve a marker: within [member nearby_radius] or a cone's reach, in
    /// sight, enabled, free, and with their [member InteractableNode.visible_conditions] met. The
    /// one that this hand uses stays among them. Works where the hand is controlled.
    #[func]
    fn get_nearby_targets(&self) -> Array<Gd<Node3D>> {
        existing(&self.record.shown.borrow().nearby)
    }

    /// This hand's instance of [member view_scene] for [param target], or null.
    ///
    /// It is a child of the target's [InteractableNode], or else of the target. Its properties
    /// [code]interactor[/code] and [code]target[/code] are set if it has them, and it is
    /// [code]visible[/code] while the target is nearby, focused or in use. Works where the hand is
    /// controlled.
    #[func]
    fn get_view(&self, target: Variant) -> Option<Gd<Node>> {
        let target = argument::node("get_view", &target)?.instance_id();
        let shown = self.record.shown.borrow();
        let (_, view) = shown.views.iter().find(|(plan, _)| plan.target.id() == target)?;
        view.get()
    }

    /// The target of the hold or the use. Other peers know it once the server has granted the use.
    #[func(gd_self)]
    fn get_used_target(this: Gd<Self>) -> Option<Gd<Node3D>> {
        Self::find_target(&this, |hub, hand| Some(hub.read(|session| session.use_of(hand.id))?.0))
    }

    /// The option of the hold or the use. Works on the server and where the hand is controlled.
    #[func(gd_self)]
    fn get_used_option(this: Gd<Self>) -> Option<Gd<InteractionOption>> {
        Self::with_hand(&this, used_option)
    }

    /// One of the [code]InteractionSystem.PHASE_[/code] constants. Other peers know it from
    /// [constant InteractionSystem.PHASE_MOVING] on.
    #[func(gd_self)]
    fn get_use_phase(this: Gd<Self>) -> i64 {
        Self::ask(&this, Session::use_of).map_or(0, |(_, phase)| phase as i64)
    }

    /// From 0 to 1 in a hold, 1 until its answer, and otherwise 0. Works where the hand is
    /// controlled.
    #[func(gd_self)]
    fn get_hold_progress(this: Gd<Self>) -> f64 {
        Self::ask(&this, Session::hold_progress)
    }

    /// Why the latest [signal action_completed] was a refusal, translated for the player: the
    /// failed condition's [member InteractionCondition.failure_text], or else as in
    /// [method InteractionSystem.describe_rejection]. Empty if it was accepted. Works where the
    /// hand is controlled.
    #[func]
    fn get_refusal_text(&self) -> GString {
        let Some(refusal) = self.record.shown.borrow().refusal.clone() else {
            return GString::new();
        };
        let own = Some(refusal.text()).filter(|text| !text.is_empty());
        let text = own.or(Rejection::describe(refusal.rejection as i64)).unwrap_or_default();
        GString::from(&TranslationServer::singleton().translate(text))
    }
}
