use interaction_core::ledger::Capacity;
use interaction_core::rules::GripPolicy;

use super::component::{ComponentNode, at_target, component_class, on_server};
use super::interactor::InteractorNode;
use crate::editor::cautions;
use crate::engine::setters::Between;
use crate::explain::setup;
use crate::items::GrabTargetRecord;
use crate::prelude::*;

component_class! {
    /// Lets hands hold its parent, and leaves what that means to your script: a rope, a ladder, a ledge.
    ///
    /// Extend it and override its virtual methods. It never moves its parent, and replicates only who
    /// holds it.
    ///
    /// Of its properties only [member grab_enabled] is replicated: give every peer the same values for
    /// the others.
    pub struct GrabTargetNode: GrabTargetRecord {
        /// How many hands of one pawn may hold it.
        #[export(range = (1.0, 2.0, 1.0))]
        maximum_hands: i64 = 1 => set_maximum_hands(Between(1.0, 2.0)),

        /// Off refuses new grips and ends the current ones. Set it on the server.
        #[export]
        #[var(get = is_grab_enabled, set)]
        grab_enabled: PhantomVar<bool>,

        /// Dotted names for [member InteractorNode.required_tags] and
        /// [member InteractorNode.blocked_tags]. Not replicated.
        #[export]
        tags: PackedStringArray => set_tags,
    }

    impl GrabTargetNode {
        /// [method get_hands] has changed. Fires on every peer.
        #[signal]
        fn hands_changed(hands: Array<Gd<InteractorNode>>);

        /// Return false to refuse a grip. Asked often, by the player's peer and the server.
        #[func(virtual, gd_self)]
        fn can_begin_grip(this: Gd<Self>, hand: Gd<InteractorNode>) -> bool {
            true
        }

        /// Called on the server once [param hand] is in [method get_hands]. Return false to back out.
        #[func(virtual, gd_self)]
        fn begin_grip(this: Gd<Self>, hand: Gd<InteractorNode>) -> bool {
            true
        }

        /// Called on the server when a hand has let go, as [signal ManipulationNode.grip_ended] is.
        #[func(virtual, gd_self)]
        fn end_grip(
            this: Gd<Self>,
            hand: Gd<InteractorNode>,
            reason: i64,
            linear: Vector3,
            angular: Vector3,
        ) {
        }

        /// Called on the server when a hand that holds it asks to use it. Return true if that did something.
        #[func(virtual, gd_self, rename = _use)]
        fn use_held(this: Gd<Self>, hand: Gd<InteractorNode>) -> bool {
            false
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

impl ComponentNode for GrabTargetNode {
    fn warnings(&self) -> PackedStringArray {
        let node = self.base();
        setup::warnings_with(&node, setup::problem(&node), [cautions::about_tags(&self.tags)])
    }

    fn push_config(&self) {
        let capacity = if self.maximum_hands == 2 { Capacity::TwoHands } else { Capacity::OneHand };
        self.record.configure(GripPolicy { capacity, ..GripPolicy::ONE_HAND }, self.tags.clone());
    }
}

#[godot_api(secondary)]
impl GrabTargetNode {
    /// The hands that hold it, in the order in which they took it. Works on every peer.
    #[func(gd_self)]
    fn get_hands(this: Gd<Self>) -> Array<Gd<InteractorNode>> {
        at_target(&this, |_, cx| InteractorNode::on_target(cx)).unwrap_or_default()
    }

    /// How many hands hold it. Works on every peer.
    #[func(gd_self)]
    fn get_hand_count(this: Gd<Self>) -> i64 {
        Self::get_hands(this).len() as i64
    }

    /// Whether any hand holds it. Works on every peer.
    #[func(gd_self)]
    fn is_held(this: Gd<Self>) -> bool {
        !Self::get_hands(this).is_empty()
    }

    /// Makes every hand let go. Server only.
    #[func(gd_self)]
    fn cancel_all_grips(this: Gd<Self>) {
        on_server(&this, "cancel_all_grips()", |_, cx| cx.cancel_grips());
    }
}
