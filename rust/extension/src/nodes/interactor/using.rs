//! What a script can ask a hand about its options, its hold and its use.

use std::cell::{Cell, RefCell};

use godot::classes::TranslationServer;
use godot::prelude::*;
use interaction_core::event::Progress;
use interaction_core::net::protocol::Rejection;

use super::InteractorNode;
use super::methods::node_of;
use crate::engine::report;
use crate::engine::settings::SKIP_HOLDS;
use crate::engine::weak::WeakGd;
use crate::hub::Hub;
use crate::nodes::argument;
use crate::nodes::signals::{Argument, emit};
use crate::resources::{InteractionOption, Look};

pub fn typed_options(options: &[Gd<Resource>]) -> Array<Gd<InteractionOption>> {
    options.iter().filter_map(|option| option.clone().try_cast().ok()).collect()
}

pub fn signal(
    target: Option<WeakGd<Node3D>>,
    option: Option<Gd<Resource>>,
    progress: Progress,
) -> (&'static str, Vec<Argument>) {
    let mut arguments = vec![Argument::Node(target), Argument::plain(option)];
    let name = match progress {
        Progress::HoldStarted => "hold_started",
        Progress::HoldCleared => "hold_cleared",
        Progress::UseStarted => "use_started",
        Progress::UseEnded { interrupted } => {
            arguments.push(Argument::plain(interrupted));
            "use_ended"
        }
    };
    (name, arguments)
}

/// The options of the focus.
#[derive(Default)]
pub struct Offered {
    options: RefCell<Vec<Gd<Resource>>>,
    /// What `options_changed` last reported. A script may gather new resources each time.
    shown: RefCell<Vec<Look>>,
    refocused: Cell<bool>,
}

impl Offered {
    /// The options of a new focus follow.
    pub fn refocus(&self, hub: &Hub, hand: WeakGd<Node3D>, has_focus: bool) {
        self.refocused.set(true);
        if !has_focus {
            self.show(hub, hand, &[]);
        }
    }

    pub fn show(&self, hub: &Hub, hand: WeakGd<Node3D>, options: &[Gd<Resource>]) {
        self.options.replace(options.to_vec());
        let refocused = self.refocused.take() && !options.is_empty();
        let looks =
            options.iter().filter_map(|option| WeakGd::new(option).read(InteractionOption::look));
        let looks: Vec<Look> = looks.collect();
        if refocused || *self.shown.borrow() != looks {
            self.shown.replace(looks);
            emit(hub, hand, "options_changed", vec![Argument::plain(typed_options(options))]);
        }
    }
}

#[godot_api(secondary)]
impl InteractorNode {
    /// The use button coming up: ends a hold, and a use with
    /// [constant InteractionOption.INTERRUPT_ON_RELEASE]. It does nothing while the project setting
    /// [code]skip_holds[/code] is on. Call it where the hand is controlled.
    #[func(gd_self)]
    fn release_interaction(this: Gd<Self>) {
        if !SKIP_HOLDS.is_on() {
            Self::with_hand(&this, |hub, hand| {
                hub.session(|session| session.release_interaction(hand.id));
                hub.apply_events();
            });
        }
    }

    /// Ends the hold or interrupts the use, whatever its option says. Works on the server and where
    /// the hand is controlled.
    #[func(gd_self)]
    fn cancel_use(this: Gd<Self>) {
        let Some((hub, hand)) = Self::source(&this).refresh() else { return };
        if hub.session(|session| session.is_host() || session.is_local(hand.id)) {
            hub.session(|session| session.cancel_use(hand.id));
            hub.apply_events();
        } else {
            report::error(
                this.upcast_ref(),
                "cancel_use() works only on the server and on the peer that controls the hand.",
            );
        }
    }

    /// What the focus had on offer at the last focus update. Empty where the hand is not controlled.
    #[func(gd_self)]
    fn get_options(this: Gd<Self>) -> Array<Gd<InteractionOption>> {
        let focused = Self::with_hand(&this, Hub::keeps_focus);
        if focused {
            typed_options(&Self::source(&this).offered.options.borrow())
        } else {
            Array::new()
        }
    }

    /// Every target that this hand could use now, best first. Works where the hand is controlled.
    #[func(gd_self)]
    fn get_usable_targets(this: Gd<Self>) -> Array<Gd<Node3D>> {
        Self::with_hand(&this, |hub, hand| {
            hub.usable_targets(hand).iter().filter_map(|target| target.node.get()).collect()
        })
    }

    /// The targets that deserve a marker: within [member nearby_radius] or a cone's reach, in
    /// sight, enabled, free, and with their [member InteractableNode.visible_conditions] met. The
    /// one that this hand uses stays among them. Works where the hand is controlled.
    #[func]
    fn get_nearby_targets(&self) -> Array<Gd<Node3D>> {
        self.source.views.nearby()
    }

    /// This hand's instance of [member view_scene] for [param target], or null.
    ///
    /// It is a child of the target's [InteractableNode], or else of the target. Its properties
    /// [code]interactor[/code] and [code]target[/code] are set if it has them, and it is
    /// [code]visible[/code] while the target is nearby, focused or in use. Works where the hand is
    /// controlled.
    #[func]
    fn get_view(&self, target: Variant) -> Option<Gd<Node>> {
        self.source.views.of(WeakGd::new(&argument::node("get_view", &target)?).cast())
    }

    /// The target of the hold or the use. Other peers know it once the server has granted the use.
    #[func(gd_self)]
    fn get_used_target(this: Gd<Self>) -> Option<Gd<Node3D>> {
        Self::with_hand(&this, |hub, hand| {
            node_of(hub, hub.session(|session| session.use_of(hand.id)).map(|(target, _)| target))
        })
    }

    /// The option of the hold or the use. Works on the server and where the hand is controlled.
    #[func(gd_self)]
    fn get_used_option(this: Gd<Self>) -> Option<Gd<InteractionOption>> {
        Self::with_hand(&this, |hub, hand| hub.used_option(hand)?.try_cast().ok())
    }

    /// One of the [code]InteractionSystem.PHASE_[/code] constants. Other peers know it from
    /// [constant InteractionSystem.PHASE_MOVING] on.
    #[func(gd_self)]
    fn get_use_phase(this: Gd<Self>) -> i64 {
        Self::with_hand(&this, |hub, hand| {
            hub.session(|session| session.use_of(hand.id)).map_or(0, |(_, phase)| phase as i64)
        })
    }

    /// From 0 to 1 in a hold, 1 until its answer, and otherwise 0. Works where the hand is
    /// controlled.
    #[func(gd_self)]
    fn get_hold_progress(this: Gd<Self>) -> f64 {
        Self::with_hand(&this, |hub, hand| hub.session(|session| session.hold_progress(hand.id)))
    }

    /// Why the latest [signal action_completed] was a refusal, translated for the player: the
    /// failed condition's [member InteractionCondition.failure_text], or else as in
    /// [method InteractionSystem.describe_rejection]. Empty if it was accepted. Works where the
    /// hand is controlled.
    #[func]
    fn get_refusal_text(&self) -> GString {
        let Some(refusal) = self.source.refusal.borrow().clone() else { return GString::new() };
        let own = Some(refusal.text()).filter(|text| !text.is_empty());
        let text = own.or(Rejection::describe(refusal.rejection as i64)).unwrap_or_default();
        GString::from(&TranslationServer::singleton().translate(text))
    }
}
