use interaction_core::ledger::Capacity;
use interaction_core::rules::GripPolicy;

use super::component::{ComponentNode, at_target, component_class};
use super::interactor::InteractorNode;
use crate::editor::cautions;

use crate::explain::setup;
use crate::items::GrabTargetRecord;
use crate::prelude::*;

/// Each hand adds its id to the target's record, which has to fit a packet.
const MAX_CLIMBERS: u8 = 64;

component_class! {
    /// Makes every collider of its parent something to climb: a ladder, a ledge, a whole wall.
    ///
    /// A hand takes it as it takes an item, and an [InteractionClimber] under the pawn then moves the pawn. Up
    /// to 64 pawns can be on it. It is never taken by [member InteractorNode.distance_grab].
    ///
    /// Of its properties only [member grab_enabled] is replicated: give every peer the same values for
    /// the others.
    pub struct InteractionClimbable: GrabTargetRecord {
        /// Off refuses new grips and ends the current ones. Set it on the server.
        #[export]
        #[var(get = is_grab_enabled, set)]
        grab_enabled: PhantomVar<bool>,
        /// Dotted names for [member InteractorNode.required_tags] and
        /// [member InteractorNode.blocked_tags]. Not replicated.
        #[export]
        tags: PackedStringArray => set_tags,
    }

    impl InteractionClimbable {
        /// [method get_hands] has changed. Fires on every peer.
        #[signal]
        fn hands_changed(hands: Array<Gd<InteractorNode>>);

        /// Return false to refuse a grip. Asked often, by the player's peer and the server.
        #[func(virtual, gd_self)]
        fn can_begin_grip(this: Gd<Self>, hand: Gd<InteractorNode>) -> bool {
            true
        }

        #[func]
        fn is_grab_enabled(&self) -> bool {
            self.record.holders.grab_enabled.get()
        }

        #[func]
        fn set_grab_enabled(&mut self, enabled: bool) {
            self.assign(|record| &record.holders.grab_enabled, enabled);
        }
    }
}

impl ComponentNode for InteractionClimbable {
    fn warnings(&self) -> PackedStringArray {
        let node = self.base();
        setup::warnings_with(&node, setup::problem(&node), [cautions::about_tags(&self.tags)])
    }

    fn push_config(&self) {
        let capacity = Capacity::Team { pawns: MAX_CLIMBERS, hands_each: 2 };
        self.record.is_scenery.set(true);
        self.record.configure(
            GripPolicy { capacity, from_afar: false, ..GripPolicy::ONE_HAND },
            self.tags.clone(),
        );
    }
}

#[godot_api(secondary)]
impl InteractionClimbable {
    /// The hands that are on it, in the order in which they took it. Works on every peer.
    #[func(gd_self)]
    fn get_hands(this: Gd<Self>) -> Array<Gd<InteractorNode>> {
        at_target(&this, |_, cx| InteractorNode::on_target(cx)).unwrap_or_default()
    }
}
