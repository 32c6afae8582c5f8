use godot::classes::Texture2D;
use godot::classes::notify::Node3DNotification;
use godot::register::info::PropertyInfo;
use interaction_core::item::Smoothing;
use interaction_core::item::describing::publish_now;

use crate::editor::{cautions, fields};
use crate::engine::setters::{Between, Finite, NOT_NEGATIVE, check};
use crate::explain::setup::{self, Problem};
use crate::hub::reset;
use crate::items::{ManipulationConfig, ManipulationRecord, problems, restore_early};
use crate::nodes::component::{ComponentNode, HasRecord, at_target, component_class, on_server};
use crate::nodes::interactor::InteractorNode;
use crate::prelude::*;
use crate::resources::ManipulationProfile;

/// How an inventory shows the item. Most items have none.
#[derive(Default)]
pub(crate) struct Listing {
    text: GString,
    icon: Option<Gd<Texture2D>>,
}

component_class! {
    /// Makes its parent something to pick up, carry and throw, or a handle to turn or slide.
    ///
    /// The parent is usually a [RigidBody3D], or for a ragdoll a [PhysicalBoneSimulator3D]. It is never
    /// reparented. Online this node replicates its
    /// motion, so do not also give it a [MultiplayerSynchronizer] for its transform.
    ///
    /// Of its properties only [member grab_enabled] is replicated: give every peer the same values for
    /// the others.
    pub struct ManipulationNode: ManipulationRecord {
        /// How the item is held and let go. With none, a profile's defaults apply.
        #[export]
        profile: Option<Gd<ManipulationProfile>> => set_profile then Self::follow_profile,

        /// Off refuses new grips and ends the current ones, and nothing pushes a handle with mass any more.
        /// Set it on the server.
        #[export]
        #[var(get = is_grab_enabled, set)]
        grab_enabled: PhantomVar<bool>,

        /// Dotted names for [member InteractorNode.required_tags] and
        /// [member InteractorNode.blocked_tags]. Not replicated.
        #[export]
        tags: PackedStringArray => set_tags,

        /// Whether [signal grip_started], [signal grip_ended] and [signal used] also fire on clients,
        /// for sounds and effects.
        #[export]
        broadcast_events: bool => set_broadcast_events,

        /// What an [InteractionHotbar] calls it. Empty: its parent's name.
        #[export_group(name = "Inventory")]
        #[export]
        #[var(get, set)]
        inventory_text: PhantomVar<GString>,

        /// A picture for an [InteractionHotbar].
        #[export]
        #[var(get, set)]
        inventory_icon: PhantomVar<Option<Gd<Texture2D>>>,

        /// Whether a client that holds it by force sees it answer the hand at once, instead of only
        /// where the server has it. Other players always see that.
        #[export_group(name = "Network")]
        #[export]
        predict_physics_for_owner: bool = true
            => set_predict_physics_for_owner then fields::refresh,

        /// When the server's body lags behind the hand by half of this, as at a wall, the holder begins
        /// to see the server's pose. From all of it on, they see only that.
        #[export(range = (0.0, 1.0, 0.001, or_greater, suffix = "m"))]
        owner_prediction_tolerance: f64 = 0.1 => set_owner_prediction_tolerance(NOT_NEGATIVE),

        /// How far behind the server clients show it, up to 1 s. Negative: as little as the link allows.
        #[export(range = (-1.0, 1.0, 0.001, suffix = "s"))]
        interpolation_delay: f64 = -1.0 => set_interpolation_delay(Between(-1e6, 1.0)),

        listing: Option<Box<Listing>>,
    }

    impl ManipulationNode {
        /// A hand has taken hold. [param first] is true if the item was free. Fires on the server.
        #[signal]
        fn grip_started(hand: Gd<InteractorNode>, first: bool);

        /// A hand has let go, for one of the [code]InteractionSystem.RELEASE_[/code] reasons. The
        /// velocities are the item's, and zero unless it was thrown. [param hand] is null if it has
        /// been freed. Fires on the server.
        #[signal]
        fn grip_ended(
            hand: Gd<InteractorNode>,
            last: bool,
            reason: i64,
            linear: Vector3,
            angular: Vector3,
        );

        /// A hand has used the item that it holds, which has no option
        /// [member InteractionOption.for_holder]. Fires on the server.
        #[signal]
        fn used(hand: Gd<InteractorNode>);

        /// [method get_hands] has changed. Fires on every peer.
        #[signal]
        fn hands_changed(hands: Array<Gd<InteractorNode>>);

        /// A handle's travel has changed: in metres or radians, and from 0 to 1. Fires on every peer.
        #[signal]
        fn handle_changed(value: f64, fraction: f64);

        /// [method get_stick_value] has changed. Fires on every peer.
        #[signal]
        fn stick_changed(value: Vector2);

        /// A handle has run into an end of its travel, at [param speed] in metres or radians a second:
        /// a slam. Fires on every peer.
        #[signal]
        fn limit_reached(at_maximum: bool, speed: f64);

        /// The item has been attached to [param surface], or to null. Fires on every peer.
        #[signal]
        fn attachment_changed(surface: Gd<Node3D>);

        /// [method is_stowed] has changed. Fires on every peer.
        #[signal]
        fn stowed_changed(stowed: bool);

        /// A hand has begun to point at the item. Fires where that hand is controlled.
        #[signal]
        fn focus_started(hand: Gd<InteractorNode>);

        /// A hand has stopped pointing at the item. Fires where that hand is controlled.
        #[signal]
        fn focus_ended(hand: Gd<InteractorNode>);

        /// Return false to refuse a grip. Asked often, by the player's peer and the server.
        #[func(virtual, gd_self)]
        fn can_begin_grip(this: Gd<Self>, hand: Gd<InteractorNode>) -> bool {
            true
        }

        #[func]
        fn get_inventory_text(&self) -> GString {
            self.listing.as_ref().map(|listing| listing.text.clone()).unwrap_or_default()
        }

        #[func]
        fn set_inventory_text(&mut self, text: GString) {
            self.listing.get_or_insert_default().text = text;
        }

        #[func]
        fn get_inventory_icon(&self) -> Option<Gd<Texture2D>> {
            self.listing.as_ref()?.icon.clone()
        }

        #[func]
        fn set_inventory_icon(&mut self, icon: Option<Gd<Texture2D>>) {
            self.listing.get_or_insert_default().icon = icon;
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

impl ComponentNode for ManipulationNode {
    fn hide_unused_fields(&self, property: &mut PropertyInfo) {
        fields::show_if(property, self.predict_physics_for_owner, &["owner_prediction_tolerance"]);
    }

    fn prepare_record(&mut self, what: Node3DNotification) {
        match what {
            Node3DNotification::ENTER_TREE | Node3DNotification::EXIT_TREE => {
                let (record, node) = (self.record.clone(), self.base_mut());
                record.set_in_tree((what == Node3DNotification::ENTER_TREE).then(|| node.clone()));
            }
            Node3DNotification::PARENTED => _ = restore_early(&self.base()),
            _ => {}
        }
    }

    fn warnings(&self) -> PackedStringArray {
        let item = setup::target_of(&self.base());
        let about_item = |check: fn(&Gd<Node3D>) -> Option<String>| check(item.as_ref()?);
        let (scale, synchronizers) =
            (about_item(cautions::about_scale), about_item(cautions::about_synchronizers));
        let cautions = [self.caution(), scale, synchronizers, cautions::about_tags(&self.tags)];
        setup::warnings_with(&self.base(), self.problem(), cautions)
    }

    fn push_config(&self) {
        let tolerance = self.owner_prediction_tolerance as f32;
        let smoothing = Smoothing {
            owner_tolerance: self.predict_physics_for_owner.then_some(tolerance),
            interpolation_delay: Some(self.interpolation_delay as f32)
                .filter(|&delay| delay >= 0.0),
        };
        self.record.configure(ManipulationConfig {
            profile: self.profile.as_ref().map(|profile| profile.bind().shared.clone()),
            smoothing,
            tags: self.tags.clone(),
            broadcasts: self.broadcast_events,
        });
    }
}

#[godot_api(secondary)]
impl ManipulationNode {
    /// The hands on the item, primary first. Works on every peer.
    #[func(gd_self)]
    fn get_hands(this: Gd<Self>) -> Array<Gd<InteractorNode>> {
        at_target(&this, |_, cx| InteractorNode::on_target(cx)).unwrap_or_default()
    }

    /// How many hands are on the item. Works on every peer.
    #[func(gd_self)]
    fn get_hand_count(this: Gd<Self>) -> i64 {
        Self::get_hands(this).len() as i64
    }

    /// Whether any hand is on the item. Works on every peer.
    #[func(gd_self)]
    fn is_held(this: Gd<Self>) -> bool {
        !Self::get_hands(this).is_empty()
    }

    /// Whether a hand that this peer controls has the target in focus. Works on every peer.
    #[func(gd_self)]
    fn has_local_focus(this: Gd<Self>) -> bool {
        at_target(&this, |_, cx| cx.hub.is_focused(cx.target.id)) == Some(true)
    }

    /// The hand that took the item first, or null. Works on every peer.
    #[func(gd_self)]
    fn get_primary_hand(this: Gd<Self>) -> Option<Gd<InteractorNode>> {
        Self::get_hands(this).get(0)
    }

    /// The supporting hand, or null. Works on every peer.
    #[func(gd_self)]
    fn get_secondary_hand(this: Gd<Self>) -> Option<Gd<InteractorNode>> {
        Self::get_hands(this).get(1)
    }

    /// The node that is moved: the parent, if that is a [Node3D]. Works on every peer.
    #[func]
    fn get_manipulated_node(&self) -> Option<Gd<Node3D>> {
        setup::target_of(&self.base())
    }

    /// What is wrong with the scene around this node and how to fix it, or an empty string. Works
    /// on every peer.
    #[func]
    fn validate_setup(&self) -> GString {
        let text = self.problem().map(|problem| problem.to_string()).or_else(|| self.caution());
        GString::from(&text.unwrap_or_default())
    }

    /// Makes every hand drop the item. Server only.
    #[func(gd_self)]
    fn cancel_all_grips(this: Gd<Self>) {
        on_server(&this, "cancel_all_grips()", |_, cx| cx.cancel_grips());
    }

    /// Ends the grips, driving, attachment and stowing, and puts the item at rest at its home, at its
    /// authored size and frozen if it began so. A handle goes to zero travel. Server only.
    #[func(gd_self)]
    fn reset_manipulation(this: Gd<Self>) {
        on_server(&this, "reset_manipulation()", |_, cx| reset(cx));
    }

    /// Where a reset puts the item, in world space: where it began, unless another has been set.
    /// Works on every peer.
    #[func(gd_self)]
    fn get_home_transform(this: Gd<Self>) -> Transform3D {
        let record = this.bind().record();
        at_target(&this, |_, _| ());
        record.home_pose().map_or(Transform3D::IDENTITY, ToEngine::to_engine)
    }

    /// Sets where a reset puts the item, in world space. Its scale is ignored. Server only.
    #[func(gd_self)]
    fn set_home_transform(this: Gd<Self>, transform: Transform3D) {
        if !check(this.upcast_ref(), "the argument of set_home_transform()", Finite, transform) {
            return;
        }
        on_server(&this, "set_home_transform()", |record, cx| {
            record.home.set(transform.to_core().map(Box::new));
            record.home.sync(cx);
        });
    }

    /// Sends the item's pose to the clients in this tick. Any move inside the tree is noticed
    /// without it. Server only.
    #[func(gd_self)]
    fn sync_transform(this: Gd<Self>) {
        on_server(&this, "sync_transform()", |record, cx| record.step(cx, publish_now));
    }

    /// `duplicate()` sets every property, and this node's after its parent's.
    fn follow_profile(&self) {
        restore_early(&self.base());
        self.sync_later();
    }

    fn caution(&self) -> Option<String> {
        self.record.profile(|profile| problems::cautions(&setup::target_of(&self.base())?, profile))
    }

    fn problem(&self) -> Option<Problem> {
        self.record
            .profile(|profile| problems::find(&self.record.registration.node.get()?, profile))
    }
}
