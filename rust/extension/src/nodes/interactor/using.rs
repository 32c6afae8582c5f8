//! What a script can ask a hand about its options, its hold and its use.

use godot::classes::TranslationServer;
use interaction_core::net::protocol::Rejection;
use interaction_core::session::Session;

use super::node::InteractorNode;
use crate::engine::setters::{Between, check};
use crate::engine::{argument, settings};
use crate::hands::focus::keeps_focus;
use crate::hands::suitability::usable_targets;
use crate::hands::uses::used_option;
use crate::hands::views::existing;
use crate::hub::apply_events;
use crate::prelude::*;
use crate::records::{Moment, TargetRef};
use crate::resources::InteractionOption;
use crate::uses::context::UseContext;
use crate::uses::options::{Choice, choices};

#[godot_api(secondary)]
impl InteractorNode {
    /// The use button coming up: ends a hold, and a use with
    /// [constant InteractionOption.INTERRUPT_ON_RELEASE], unless the project setting
    /// [code]skip_holds[/code] is on. It always ends [member InteractionOption.repeat_while_down]. Call it
    /// where the hand is controlled.
    #[func(gd_self)]
    fn release_interaction(this: Gd<Self>) {
        let skips_holds = settings::refresh().skip_holds;
        Self::with_hand(&this, |hub, hand| {
            hub.session(|session| {
                if skips_holds {
                    session.set_repeat(hand.id, None)
                } else {
                    session.release_interaction(hand.id)
                }
            });
            apply_events(hub);
        });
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

    /// The options [member InteractionOption.for_holder] of [method get_requested_target] that are on offer
    /// or only cooling down. With [param include_unavailable], the others follow. Works where the hand is
    /// controlled.
    #[func(gd_self)]
    fn get_held_options(
        this: Gd<Self>,
        #[opt(default = false)] include_unavailable: bool,
    ) -> Array<Gd<InteractionOption>> {
        Self::with_hand(&this, |hub, hand| {
            let item = hub.target(hub.read(|session| session.expected().held_by(hand.id))?)?;
            let is_open = |choice: &Choice| {
                choice.refusal.as_ref().is_none_or(|it| it.rejection == Rejection::Cooldown)
            };
            let all = choices(&UseContext::anywhere(TargetRef { hub, target: &item }, hand));
            let (open, others): (Vec<_>, _) = all.into_iter().partition(is_open);
            Some(
                open.into_iter()
                    .chain(others.into_iter().filter(|_| include_unavailable))
                    .map(|choice| choice.option)
                    .collect(),
            )
        })
        .unwrap_or_default()
    }

    /// How far an analogue trigger is pulled, from 0 to 1. It travels with the hand's poses. Call it where
    /// the hand is controlled.
    #[func(gd_self)]
    fn set_use_amount(this: Gd<Self>, amount: f64) {
        if check(this.upcast_ref(), "the amount of set_use_amount()", Between(0.0, 1.0), amount) {
            Self::with_hand(&this, |_, hand| hand.state(|state| state.motion.use_amount = amount));
        }
    }

    /// What [method set_use_amount] last said. Works on every peer, on others in steps of 1/255.
    #[func(gd_self)]
    fn get_use_amount(this: Gd<Self>) -> f64 {
        Self::with_hand(&this, |hub, hand| {
            if hub.is_local(hand) {
                return hand.state(|state| state.motion.use_amount);
            }
            let time = if hub.is_server() { Moment::LATEST } else { hub.moment() }.time;
            let told = hub.read(|session| session.remote_pose(hand.id, time));
            told.map_or(0.0, |pose| f64::from(pose.amount) / f64::from(u8::MAX))
        })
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
