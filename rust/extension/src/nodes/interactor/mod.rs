mod conduct;
mod handling;
mod methods;
mod pawn;
mod requests;
mod source;
mod using;
mod views;

use std::rc::Rc;

use godot::classes::Area3D;
use godot::classes::notify::Node3DNotification;
use godot::prelude::*;
use godot::register::info::PropertyInfo;

use self::source::Source;
use super::setup;
use crate::editor::fields;
use crate::editor::{cautions, freshness};
use crate::engine::report;
use crate::engine::setters::{
    ANY_NUMBER, Between, Finite, LAYERS, NOT_NEGATIVE, OneOf, set_checked,
};
use crate::engine::slots::Slots;
use crate::engine::weak::WeakGd;
use crate::hub::{Interactor, Member};
use crate::memo::{self, set_noted};
use crate::resources::{InteractionOption, InteractionScorer, InteractionUse};

/// One hand, or one camera: it finds targets, and asks the server to take or use them.
///
/// It points along its -Z. Give it an [InteractionDesktopInput], or call its
/// [code]request_[/code] methods yourself; each is answered by one [signal action_completed].
/// On other peers it is moved to where its player has it, so a mesh under it follows.
///
/// Its methods work where the hand is controlled, unless they say otherwise. Its properties are not
/// replicated, and the server checks each request against its own copy of them: set them on every
/// peer.
#[derive(GodotClass)]
#[class(init, tool, base = Node3D)]
pub struct InteractorNode {
    /// Turning it off cancels the grip and the use, clears the focus and refuses requests.
    #[export]
    #[var(get = is_active, set)]
    #[init(val = true)]
    active: bool,

    /// The peer that controls it, as the server sees it. 0 follows its multiplayer authority.
    #[export(range = (0.0, 16.0, 1.0, or_greater))]
    #[var(set)]
    controller_peer: i64,

    /// The body that this hand belongs to. Its colliders never block the hand. With none, see
    /// [method find_pawn].
    #[export]
    #[var(get, set)]
    pawn: PhantomVar<Option<Gd<Node3D>>>,

    /// What the hand must be visible from. With none: the [Camera3D] above it, or else the pawn's
    /// first, or else this node, as always with [member follow_camera].
    #[export]
    #[var(get, set)]
    eyes: PhantomVar<Option<Gd<Node3D>>>,

    /// How it finds targets: one of the [code]SEARCH_[/code] constants.
    #[export_group(name = "Search")]
    #[export(enum = (Ray, Near, Cone))]
    #[var(set)]
    search_mode: i64,

    /// For third person: this node is turned toward what the current camera points at. Reach and
    /// sight still start here, so put it in the pawn's chest or head and not under the camera.
    #[export]
    #[var(set)]
    follow_camera: bool,

    /// The length of the ray, or of a cone with no [member triggers].
    #[export(range = (0.0, 10.0, 0.01, or_greater, suffix = "m"))]
    #[var(set)]
    #[init(val = 3.0)]
    trace_distance: f64,

    /// Above 0, a sphere of this radius is swept where the ray finds nothing.
    #[export(range = (0.0, 1.0, 0.001, or_greater, suffix = "m"))]
    #[var(set)]
    trace_radius: f64,

    /// How far from the palm a near search reaches.
    #[export(range = (0.0, 1.0, 0.001, or_greater, suffix = "m"))]
    #[var(set)]
    #[init(val = 0.15)]
    near_radius: f64,

    /// With [constant SEARCH_NEAR]: a hand that touches nothing takes what its ray meets, and the
    /// item flies to the palm. It uses nothing from afar, and takes nothing that is held.
    #[export]
    #[var(set)]
    distance_grab: bool,

    /// The whole width of the cone, in radians.
    #[export(range = (0.0, 360.0, 0.1, radians_as_degrees))]
    #[var(set)]
    #[init(val = std::f64::consts::FRAC_PI_4)]
    interaction_angle: f64,

    /// If there are any, a cone reaches what overlaps their shapes. Put them under the pawn or under
    /// this node. Their own layers and masks do not count.
    #[export]
    triggers: Slots<Area3D>,

    /// Their sum ranks the targets in the cone. With none, [member InteractableNode.priority] does.
    /// Of two equals, the one nearer the middle wins.
    #[export]
    scorers: Slots<InteractionScorer>,

    /// The physics layers that it finds targets on and is blocked by.
    #[export(flags_3d_physics)]
    #[var(set)]
    #[init(val = u32::MAX.into())]
    collision_mask: i64,

    /// How many times a second the focus is searched for.
    #[export(range = (1.0, 120.0, 1.0, suffix = "Hz"))]
    #[var(set)]
    #[init(val = 30.0)]
    focus_update_hz: f64,

    /// Tags that a target must all have. [code]Item[/code] also matches [code]Item.Spear[/code].
    #[export_group(name = "Filter")]
    #[export]
    #[var(set)]
    required_tags: PackedStringArray,

    /// Tags that rule a target out. It still blocks what is behind it.
    #[export]
    #[var(set)]
    blocked_tags: PackedStringArray,

    /// Groups that a target must all be in.
    #[export]
    #[var(set)]
    required_groups: PackedStringArray,

    /// How long the button must be held for an option that has no time of its own.
    #[export_group(name = "Use")]
    #[export(range = (0.0, 10.0, 0.01, or_greater, suffix = "s"))]
    #[var(set)]
    use_time: f64,

    /// How fast the pawn walks to an [member InteractionOption.approach_point].
    #[export(range = (0.0, 10.0, 0.01, or_greater, suffix = "m/s"))]
    #[var(set)]
    #[init(val = 3.0)]
    approach_speed: f64,

    /// Above 0, the targets that are this close are tracked. See [method get_nearby_targets].
    #[export(range = (0.0, 20.0, 0.01, or_greater, suffix = "m"))]
    #[var(set)]
    nearby_radius: f64,

    /// Instanced for each target that the hand tracks, focuses or uses, where it is controlled. See
    /// [method get_view].
    #[export]
    #[var(set)]
    view_scene: Option<Gd<PackedScene>>,

    /// Anything that conditions, scorers and abilities need to know: they find it in
    /// [member InteractionQuery.data]. Not replicated.
    #[var]
    pub query_data: Variant,

    /// Which hand this is: one of the [code]InteractionSystem.HAND_[/code] constants.
    #[export_group(name = "Grip")]
    #[export(enum = (Any, Left, Right))]
    #[var(set)]
    hand: i64,

    /// Where the palm is, relative to this node. Its scale is ignored.
    #[export]
    #[var(set)]
    palm_offset: Transform3D,

    /// Where an aligned item is carried, relative to the palm. Under a camera, try (0, -0.3, -1).
    #[export]
    #[var(set)]
    grab_offset: Vector3,

    /// How long tracking may be lost before the item drops.
    #[export(range = (0.0, 2.0, 0.01, or_greater, suffix = "s"))]
    #[var(set)]
    #[init(val = 0.25)]
    tracking_loss_grace: f64,

    /// How many times a second the pawn's hands are sent. The pawn's first active hand decides.
    #[export_group(name = "Network")]
    #[export(range = (1.0, 120.0, 1.0, suffix = "Hz"))]
    #[var(set)]
    #[init(val = 30.0)]
    pose_replication_hz: f64,

    /// Whether a client shows its grabs, releases and throws at once, and undoes them if they are
    /// refused. Signals and getters wait for the server either way, except for a handle's value.
    #[export]
    #[var(set)]
    #[init(val = true)]
    predict_grab: bool,

    /// Replaces the project's limit unless negative. See [method get_max_origin_distance].
    #[export(range = (-1.0, 20.0, 0.01, or_greater, suffix = "m"))]
    #[var(set)]
    #[init(val = -1.0)]
    max_origin_distance_override: f64,

    /// Replaces the project's limit unless negative. See [method get_min_action_interval].
    #[export(range = (-1.0, 1.0, 0.001, or_greater, suffix = "s"))]
    #[var(set)]
    #[init(val = -1.0)]
    min_action_interval_override: f64,

    /// Replaces the project's limit unless negative. See [method get_pose_timeout].
    #[export(range = (-1.0, 5.0, 0.01, or_greater, suffix = "s"))]
    #[var(set)]
    #[init(val = -1.0)]
    pose_timeout_override: f64,

    /// Replaces the project's limit unless negative. See [method get_max_throw_speed].
    #[export(range = (-1.0, 100.0, 0.1, or_greater, suffix = "m/s"))]
    #[var(set)]
    #[init(val = -1.0)]
    max_throw_speed_override: f64,

    /// Replaces the project's limit unless negative. See [method get_max_angular_speed].
    #[export(range = (-60.0, 7200.0, 0.1, or_greater, radians_as_degrees, suffix = "°/s"))]
    #[var(set)]
    #[init(val = -1.0)]
    max_angular_speed_override: f64,

    #[init(val = Rc::new(Source::new(WeakGd::new(&base.to_init_gd()))))]
    source: Rc<Source>,
    base: Base<Node3D>,
}

impl Drop for InteractorNode {
    fn drop(&mut self) {
        memo::note_edit();
    }
}

#[godot_api]
impl INode3D for InteractorNode {
    fn on_validate_property(&self, property: &mut PropertyInfo) {
        let mode = self.search_mode;
        fields::show_if(
            property,
            &[
                (
                    &["trace_radius"],
                    mode == Self::SEARCH_RAY || (mode == Self::SEARCH_NEAR && self.distance_grab),
                ),
                (&["near_radius", "distance_grab"], mode == Self::SEARCH_NEAR),
                (&["interaction_angle", "triggers", "scorers"], mode == Self::SEARCH_CONE),
            ],
        );
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        setup::warnings_with(
            &self.base(),
            None,
            [&self.required_tags, &self.blocked_tags].map(cautions::about_tags),
        )
    }

    fn on_notification(&mut self, what: Node3DNotification) {
        use Node3DNotification as N;
        freshness::notice::<Self>(what, || self.source.node());
        if what == N::ENTER_WORLD {
            self.source.space.take();
        }
        if matches!(what, N::ENTER_TREE | N::PATH_RENAMED | N::EXIT_TREE) {
            self.source.lineage.forget();
            let present = self.source.node().in_tree().filter(|_| what != N::EXIT_TREE);
            if what != N::PATH_RENAMED {
                self.source.lineage.hand.set(present);
            }
            let member = Member::Interactor(self.source.clone());
            let _released = self.base_mut();
            if what == N::EXIT_TREE { member.exit() } else { member.enter() }
        }
    }
}

#[godot_api]
impl InteractorNode {
    /// The first collider along -Z, within [member trace_distance].
    #[constant]
    const SEARCH_RAY: i64 = 0;
    /// The nearest visible collider within [member near_radius] of the palm.
    #[constant]
    const SEARCH_NEAR: i64 = 1;
    /// The best visible target within [member interaction_angle] and in reach.
    #[constant]
    const SEARCH_CONE: i64 = 2;

    /// The hand points at another target, or at none. Fires where it is controlled.
    #[signal]
    fn focus_changed(previous: Gd<Node3D>, current: Gd<Node3D>);

    /// The answer to a request: an [code]InteractionSystem.ACTION_[/code], and a
    /// [code]REJECT_[/code] reason. Fires on the peer that made the request, never inside the call.
    #[signal]
    fn action_completed(target: Gd<Node3D>, action: i64, accepted: bool, reason: i64);

    /// [method get_held_target] has changed. Fires on every peer.
    #[signal]
    fn held_target_changed(target: Gd<Node3D>);

    /// A [StrikeNode] of the held item has struck, at [param speed] in metres a second. Fires where
    /// the hand is controlled, for haptics and camera shake.
    #[signal]
    fn strike_felt(speed: f64);

    /// [method get_options] has changed, or is about another target. Fires where it is controlled.
    #[signal]
    fn options_changed(options: Array<Gd<InteractionOption>>);

    /// [method get_nearby_targets] has changed. Fires where it is controlled.
    #[signal]
    fn nearby_changed(targets: Array<Gd<Node3D>>);

    /// The button must now be held. Fires where it is controlled.
    #[signal]
    fn hold_started(target: Gd<Node3D>, option: Gd<InteractionOption>);

    /// Follows each [signal hold_started] once, whether or not a use has started. Fires where it is
    /// controlled.
    #[signal]
    fn hold_cleared(target: Gd<Node3D>, option: Gd<InteractionOption>);

    /// The server has granted a use. Fires where it is controlled.
    #[signal]
    fn use_started(target: Gd<Node3D>, option: Gd<InteractionOption>);

    /// Follows each [signal use_started] once. A target that has been freed is null. Fires where it
    /// is controlled.
    #[signal]
    fn use_ended(target: Gd<Node3D>, option: Gd<InteractionOption>, interrupted: bool);

    /// A use with an [member InteractionOption.event_tag] has begun to act. Fires on the server.
    #[signal]
    fn event_received(tag: StringName, active_use: Gd<InteractionUse>);

    /// Return those of [param options] that this hand may use, in the order to show them. Asked
    /// often, by the player's peer and the server.
    #[func(virtual, gd_self)]
    #[allow(unused_variables)]
    fn filter_options(
        this: Gd<Self>,
        target: Gd<Node3D>,
        options: Array<Gd<InteractionOption>>,
    ) -> Array<Gd<InteractionOption>> {
        options
    }

    /// Replaces the stock walk to an approach point. Called in each physics tick where the hand is
    /// controlled. Return true on arrival.
    #[func(virtual, gd_self)]
    #[allow(unused_variables)]
    fn move_pawn(this: Gd<Self>, goal: Transform3D, delta: f64) -> bool {
        true
    }

    #[func]
    fn is_active(&self) -> bool {
        self.active
    }

    #[func]
    fn set_active(&mut self, active: bool) {
        set_noted!(self.active = active);
        let source = self.source.clone();
        let _released = self.base_mut();
        source.refresh();
    }

    #[func]
    fn get_pawn(&self) -> Option<Gd<Node3D>> {
        self.source.lineage.chosen_pawn.get()?.get()
    }

    #[func]
    fn set_pawn(&mut self, pawn: Option<Gd<Node3D>>) {
        self.source.lineage.chosen_pawn.set(pawn.as_ref().map(WeakGd::new));
        self.source.lineage.forget();
    }

    #[func]
    fn get_eyes(&self) -> Option<Gd<Node3D>> {
        self.source.lineage.chosen_eyes.get()?.get()
    }

    #[func]
    fn set_eyes(&mut self, eyes: Option<Gd<Node3D>>) {
        self.source.lineage.chosen_eyes.set(eyes.as_ref().map(WeakGd::new));
    }

    #[func]
    fn set_controller_peer(&mut self, value: i64) {
        set_checked!(self.controller_peer = value, Between(0.0, i32::MAX.into()));
    }

    #[func]
    fn set_view_scene(&mut self, value: Option<Gd<PackedScene>>) {
        set_noted!(self.view_scene = value);
    }

    #[func]
    fn set_follow_camera(&mut self, value: bool) {
        set_noted!(self.follow_camera = value);
    }

    #[func]
    fn set_distance_grab(&mut self, value: bool) {
        set_noted!(self.distance_grab = value);
        fields::refresh(&mut self.base_mut());
    }

    #[func]
    fn set_predict_grab(&mut self, value: bool) {
        set_noted!(self.predict_grab = value);
    }

    #[func]
    fn set_required_tags(&mut self, value: PackedStringArray) {
        set_noted!(self.required_tags = value);
    }

    #[func]
    fn set_blocked_tags(&mut self, value: PackedStringArray) {
        set_noted!(self.blocked_tags = value);
    }

    #[func]
    fn set_required_groups(&mut self, value: PackedStringArray) {
        set_noted!(self.required_groups = value);
    }

    #[func]
    fn set_search_mode(&mut self, value: i64) {
        set_checked!(self.search_mode = value, OneOf(3, "SEARCH_"));
        fields::refresh(&mut self.base_mut());
    }

    #[func]
    fn set_interaction_angle(&mut self, value: f64) {
        set_checked!(self.interaction_angle = value, NOT_NEGATIVE);
    }

    #[func]
    fn set_use_time(&mut self, value: f64) {
        set_checked!(self.use_time = value, NOT_NEGATIVE);
    }

    #[func]
    fn set_approach_speed(&mut self, value: f64) {
        set_checked!(self.approach_speed = value, NOT_NEGATIVE);
    }

    #[func]
    fn set_nearby_radius(&mut self, value: f64) {
        set_checked!(self.nearby_radius = value, NOT_NEGATIVE);
    }

    #[func]
    fn set_trace_distance(&mut self, value: f64) {
        set_checked!(self.trace_distance = value, NOT_NEGATIVE);
    }

    #[func]
    fn set_trace_radius(&mut self, value: f64) {
        set_checked!(self.trace_radius = value, NOT_NEGATIVE);
    }

    #[func]
    fn set_near_radius(&mut self, value: f64) {
        set_checked!(self.near_radius = value, NOT_NEGATIVE);
    }

    #[func]
    fn set_collision_mask(&mut self, value: i64) {
        set_checked!(self.collision_mask = value, LAYERS);
    }

    #[func]
    fn set_focus_update_hz(&mut self, value: f64) {
        set_checked!(self.focus_update_hz = value, Between(0.01, 1000.0));
    }

    #[func]
    fn set_hand(&mut self, value: i64) {
        set_checked!(self.hand = value, OneOf(3, "InteractionSystem.HAND_"));
    }

    #[func]
    fn set_palm_offset(&mut self, value: Transform3D) {
        set_checked!(self.palm_offset = value, Finite);
    }

    #[func]
    fn set_grab_offset(&mut self, value: Vector3) {
        set_checked!(self.grab_offset = value, Finite);
    }

    #[func]
    fn set_tracking_loss_grace(&mut self, value: f64) {
        set_checked!(self.tracking_loss_grace = value, NOT_NEGATIVE);
    }

    #[func]
    fn set_pose_replication_hz(&mut self, value: f64) {
        set_checked!(self.pose_replication_hz = value, Between(1.0, 120.0));
    }

    #[func]
    fn set_max_origin_distance_override(&mut self, value: f64) {
        set_checked!(self.max_origin_distance_override = value, ANY_NUMBER);
    }

    #[func]
    fn set_min_action_interval_override(&mut self, value: f64) {
        set_checked!(self.min_action_interval_override = value, ANY_NUMBER);
    }

    #[func]
    fn set_pose_timeout_override(&mut self, value: f64) {
        set_checked!(self.pose_timeout_override = value, ANY_NUMBER);
    }

    #[func]
    fn set_max_throw_speed_override(&mut self, value: f64) {
        set_checked!(self.max_throw_speed_override = value, ANY_NUMBER);
    }

    #[func]
    fn set_max_angular_speed_override(&mut self, value: f64) {
        set_checked!(self.max_angular_speed_override = value, ANY_NUMBER);
    }

    /// A typed array of those of `hands` that still exist.
    pub fn array(hands: impl IntoIterator<Item = WeakGd<Node3D>>) -> Array<Gd<Self>> {
        hands.into_iter().filter_map(|hand| hand.cast().get()).collect()
    }

    fn source(this: &Gd<Self>) -> Rc<Source> {
        this.bind().source.clone()
    }

    fn label(&self) -> String {
        report::label(&self.base())
    }
}
