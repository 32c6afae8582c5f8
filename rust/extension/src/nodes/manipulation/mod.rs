mod attachment;
mod carry;
mod control;
mod grips;
mod item;
mod manipulable;
mod mechanisms;
mod mounting;
mod origin;
mod prediction;
mod problems;
mod pull;
mod record;
mod replication;
mod travel;
mod working;

use std::rc::Rc;

use godot::classes::notify::Node3DNotification;
use godot::prelude::*;
use godot::register::info::PropertyInfo;

pub use self::grips::held_point;
pub use self::manipulable::Manipulable;
use super::holders::hands_of;
use super::interactor::InteractorNode;
use super::setup::{self, on_server};
use crate::editor::cautions;
use crate::editor::fields;
use crate::engine::convert::{ToCore, ToEngine};
use crate::engine::report;
use crate::engine::setters::{Between, Finite, NOT_NEGATIVE, Rule, set_checked};
use crate::engine::weak::WeakGd;
use crate::hub::Component;
use crate::memo::set_noted;
use crate::resources::ManipulationProfile;

/// Makes its parent something to pick up, carry and throw, or a handle to turn or slide.
///
/// The parent is usually a [RigidBody3D]. It is never reparented. Online this node replicates its
/// motion, so do not also give it a [MultiplayerSynchronizer] for its transform.
///
/// Of its properties only [member grab_enabled] is replicated: give every peer the same values for
/// the others.
#[derive(GodotClass)]
#[class(init, tool, base = Node3D)]
pub struct ManipulationNode {
    /// How the item is held and let go. With none, a profile's defaults apply.
    #[export]
    #[var(set)]
    profile: Option<Gd<ManipulationProfile>>,

    /// Off refuses new grips and ends the current ones. Set it on the server.
    #[export]
    #[var(get = is_grab_enabled, set)]
    grab_enabled: PhantomVar<bool>,

    /// Dotted names for [member InteractorNode.required_tags] and
    /// [member InteractorNode.blocked_tags]. Not replicated.
    #[export]
    tags: PackedStringArray,

    /// Whether [signal grip_started], [signal grip_ended] and [signal used] also fire on clients,
    /// for sounds and effects.
    #[export]
    broadcast_events: bool,

    /// Whether a client that holds it with physics movement sees it in the hand at once, instead of
    /// where the server has it. Other players always see that.
    #[export_group(name = "Network")]
    #[export]
    #[var(set)]
    #[init(val = true)]
    predict_physics_for_owner: bool,

    /// When the server's body lags behind the hand by half of this, as at a wall, the holder begins
    /// to see the server's pose. From all of it on, they see only that.
    #[export(range = (0.0, 1.0, 0.001, or_greater, suffix = "m"))]
    #[var(set)]
    #[init(val = 0.1)]
    owner_prediction_tolerance: f64,

    /// How far behind the server clients show it, up to 1 s. Negative: as little as the link allows.
    #[export(range = (-1.0, 1.0, 0.001, suffix = "s"))]
    #[var(set)]
    #[init(val = -1.0)]
    interpolation_delay: f64,

    #[init(val = Rc::new(Manipulable::new(WeakGd::new(&base.to_init_gd()))))]
    manipulable: Rc<Manipulable>,
    base: Base<Node3D>,
}

#[godot_api]
impl INode3D for ManipulationNode {
    fn on_validate_property(&self, property: &mut PropertyInfo) {
        fields::show_if(
            property,
            &[(&["owner_prediction_tolerance"], self.predict_physics_for_owner)],
        );
    }

    fn on_notification(&mut self, what: Node3DNotification) {
        setup::on_notification(self.manipulable.clone(), what, || self.base_mut());
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        let item = setup::target_of(&self.base());
        let about_item = |check: fn(&Gd<Node3D>) -> Option<String>| check(item.as_ref()?);
        setup::warnings_with(
            &self.base(),
            self.manipulable.problem(),
            [
                about_item(cautions::about_scale),
                about_item(cautions::about_synchronizers),
                cautions::about_tags(&self.tags),
            ],
        )
    }
}

#[godot_api]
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

    /// A hand has used the item that it holds. Fires on the server.
    #[signal]
    fn used(hand: Gd<InteractorNode>);

    /// [method get_hands] has changed. Fires on every peer.
    #[signal]
    fn hands_changed(hands: Array<Gd<InteractorNode>>);

    /// A handle's travel has changed: in metres or radians, and from 0 to 1. Fires on every peer.
    #[signal]
    fn handle_changed(value: f64, fraction: f64);

    /// The item has been attached to [param surface], or to null. Fires on every peer.
    #[signal]
    fn attachment_changed(surface: Gd<Node3D>);

    /// A hand has begun to point at the item. Fires where that hand is controlled.
    #[signal]
    fn focus_started(hand: Gd<InteractorNode>);

    /// A hand has stopped pointing at the item. Fires where that hand is controlled.
    #[signal]
    fn focus_ended(hand: Gd<InteractorNode>);

    /// Return false to refuse a grip. Asked often, by the player's peer and the server.
    #[func(virtual, gd_self)]
    #[allow(unused_variables)]
    fn can_begin_grip(this: Gd<Self>, hand: Gd<InteractorNode>) -> bool {
        true
    }

    /// The hands on the item, primary first. Works on every peer.
    #[func(gd_self)]
    fn get_hands(this: Gd<Self>) -> Array<Gd<InteractorNode>> {
        hands_of(&*Self::part(&this))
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
        setup::at_site(&*Self::part(&this), |site| site.hub.is_focused(site.target.id))
            == Some(true)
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
        self.manipulable
            .problem()
            .map(|problem| GString::from(&problem.to_string()))
            .unwrap_or_default()
    }

    /// Makes every hand drop the item. Server only.
    #[func(gd_self)]
    fn cancel_all_grips(this: Gd<Self>) {
        on_server(&*Self::part(&this), "cancel_all_grips()", |site| site.cancel_grips());
    }

    /// Ends the grips, driving and attachment, and puts the item at rest at its home, at its authored
    /// size and frozen if it began so. A handle goes to zero travel. Server only.
    #[func(gd_self)]
    fn reset_manipulation(this: Gd<Self>) {
        on_server(&*Self::part(&this), "reset_manipulation()", |site| site.reset());
    }

    /// Where a reset puts the item, in world space: where it began, unless another has been set.
    /// Works on every peer.
    #[func(gd_self)]
    fn get_home_transform(this: Gd<Self>) -> Transform3D {
        Self::part(&this).home().map_or(Transform3D::IDENTITY, ToEngine::to_engine)
    }

    /// Sets where a reset puts the item, in world space. Its scale is ignored. Server only.
    #[func(gd_self)]
    fn set_home_transform(this: Gd<Self>, transform: Transform3D) {
        if !Finite.accepts(&transform) {
            return report::refused(
                report::label(this.upcast_ref()),
                "the argument of set_home_transform()",
                Finite,
                transform,
            );
        }
        let part = Self::part(&this);
        on_server(&*part, "set_home_transform()", |site| part.set_home(site, transform.to_core()));
    }

    /// Sends the item's pose to the clients in this tick. Any move inside the tree is noticed
    /// without it. Server only.
    #[func(gd_self)]
    fn sync_transform(this: Gd<Self>) {
        let part = Self::part(&this);
        on_server(&*part, "sync_transform()", |site| {
            part.item().iter().for_each(|item| item.publish_now(site))
        });
    }

    #[func]
    fn is_grab_enabled(&self) -> bool {
        self.manipulable.holders.grab_enabled.get()
    }

    #[func]
    fn set_grab_enabled(&mut self, enabled: bool) {
        let part = self.manipulable.clone();
        let _released = self.base_mut();
        part.holders.grab_enabled.assign(&*part, enabled);
    }

    #[func]
    fn set_profile(&mut self, profile: Option<Gd<ManipulationProfile>>) {
        set_noted!(self.profile = profile);
        self.manipulable.seat().get().into_iter().for_each(|(hub, target)| hub.sync_later(target));
    }

    #[func]
    fn set_predict_physics_for_owner(&mut self, value: bool) {
        set_noted!(self.predict_physics_for_owner = value);
        fields::refresh(&mut self.base_mut());
    }

    #[func]
    fn set_owner_prediction_tolerance(&mut self, value: f64) {
        set_checked!(self.owner_prediction_tolerance = value, NOT_NEGATIVE);
    }

    #[func]
    fn set_interpolation_delay(&mut self, value: f64) {
        set_checked!(self.interpolation_delay = value, Between(-1e6, 1.0));
    }

    fn label(&self) -> String {
        report::label(&self.base())
    }

    fn part(this: &Gd<Self>) -> Rc<Manipulable> {
        this.bind().manipulable.clone()
    }
}
