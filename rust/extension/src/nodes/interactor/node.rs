use godot::classes::Area3D;
use godot::classes::notify::Node3DNotification;
use godot::register::info::PropertyInfo;
use interaction_core::hand::{HandConfig, LimitOverrides, Reach};
use interaction_core::scene::PeerId;
use interaction_core::search::Side;
use interaction_core::session::Session;
use interaction_core::tags::Filter;

use crate::editor::{cautions, fields, freshness};
use crate::engine::convert::strings;
use crate::engine::setters::{
    ANY_NUMBER, Between, Finite, LAYERS, NOT_NEGATIVE, OneOf, Properties, UP_TO_FULL_TURN, class,
};
use crate::engine::slots::Slots;
use crate::engine::{report, settings};
use crate::explain::setup;
use crate::hands::poses::describe;
use crate::hub::{self, apply_events, catch_up, catch_up_with_nodes};
use crate::nodes::inventory::InteractionInventory;
use crate::prelude::*;
use crate::records::{Hand, HandExtras, Hub, InteractorRecord, Member, TargetRef};
use crate::resources::{InteractionOption, InteractionScorer, InteractionUse, expect_full_hands};

class! {
    /// One hand, or one camera: it finds targets, and asks the server to take or use them.
    ///
    /// It points along its -Z. Give it an [InteractionDesktopInput], or call its
    /// [code]request_[/code] methods yourself; each is answered by one [signal action_completed].
    /// On other peers it is moved to where its player has it, so a mesh under it follows.
    ///
    /// Under an [XROrigin3D], its distances and limits are multiplied by [member XROrigin3D.world_scale].
    ///
    /// Its methods work where the hand is controlled, unless they say otherwise. Its properties are not
    /// replicated, and the server checks each request against its own copy of them: set them on every
    /// peer.
    #[derive(GodotClass)]
    #[class(init, tool, base = Node3D)]
    pub struct InteractorNode: Base<Node3D> {
        /// Turning it off cancels the grip and the use, clears the focus and refuses requests.
        #[export]
        #[var(get = is_active, set)]
        active: bool = true,

        /// The peer that controls it, as the server sees it. 0 follows its multiplayer authority.
        #[export(range = (0.0, 16.0, 1.0, or_greater))]
        controller_peer: i64 => set_controller_peer(Between(0.0, i32::MAX.into())),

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

        /// Whether the hand is refused when it is hidden: when it has passed through something, or is
        /// more than a metre round a corner from the [member eyes]. The server's copy counts.
        #[export]
        sight_check: bool = true => set_sight_check,

        /// How it finds targets: one of the [code]SEARCH_[/code] constants.
        #[export_group(name = "Search")]
        #[export(enum = (Ray, Near, Cone))]
        search_mode: i64 => set_search_mode(OneOf(3, "SEARCH_")) then fields::refresh,

        /// For third person: this node is turned toward what the current camera points at. Reach and
        /// sight still start here, so put it in the pawn's chest or head and not under the camera.
        #[export]
        follow_camera: bool => set_follow_camera,

        /// The length of the ray, or of a cone with no [member triggers].
        #[export(range = (0.0, 10.0, 0.01, or_greater, suffix = "m"))]
        trace_distance: f64 = 3.0 => set_trace_distance(NOT_NEGATIVE),

        /// Above 0, a sphere of this radius is swept where the ray finds nothing.
        #[export(range = (0.0, 1.0, 0.001, or_greater, suffix = "m"))]
        trace_radius: f64 => set_trace_radius(NOT_NEGATIVE),

        /// How far from the palm a near search reaches.
        #[export(range = (0.0, 1.0, 0.001, or_greater, suffix = "m"))]
        near_radius: f64 = 0.15 => set_near_radius(NOT_NEGATIVE),

        /// With [constant SEARCH_NEAR]: a hand that touches nothing takes what its ray meets, and the
        /// item flies to the palm. It uses nothing from afar, and takes nothing that is held.
        #[export]
        distance_grab: bool => set_distance_grab then fields::refresh,

        /// The whole width of the cone, in radians.
        #[export(range = (0.0, 360.0, 0.1, radians_as_degrees))]
        interaction_angle: f64 = std::f64::consts::FRAC_PI_4 => set_interaction_angle(UP_TO_FULL_TURN),

        /// If there are any, a cone reaches what overlaps their shapes. Put them under the pawn or under
        /// this node. Their own layers and masks do not count.
        #[export]
        triggers: Slots<Area3D> => set_triggers,

        /// Their sum ranks the targets in the cone. With none, [member InteractableNode.priority] does.
        /// Of two equals, the one nearer the middle wins.
        #[export]
        scorers: Slots<InteractionScorer> => set_scorers,

        /// The physics layers that it finds targets on and is blocked by.
        #[export(flags_3d_physics)]
        collision_mask: i64 = u32::MAX.into() => set_collision_mask(LAYERS),

        /// How many times a second the focus is searched for.
        #[export(range = (1.0, 120.0, 1.0, suffix = "Hz"))]
        focus_update_hz: f64 = 30.0 => set_focus_update_hz(Between(0.01, 1000.0)),

        /// Tags that a target must all have. [code]Item[/code] also matches [code]Item.Spear[/code].
        #[export_group(name = "Filter")]
        #[export]
        required_tags: PackedStringArray => set_required_tags,

        /// Tags that rule a target out. It still blocks what is behind it.
        #[export]
        blocked_tags: PackedStringArray => set_blocked_tags,

        /// Groups that a target must all be in.
        #[export]
        required_groups: PackedStringArray => set_required_groups,

        /// How long the button must be held for an option that has no time of its own.
        #[export_group(name = "Use")]
        #[export(range = (0.0, 10.0, 0.01, or_greater, suffix = "s"))]
        use_time: f64 => set_use_time(NOT_NEGATIVE),

        /// Whether a hand that holds something is offered every option, as if each had
        /// [member InteractionOption.allow_while_holding].
        #[export]
        use_while_holding: bool => set_use_while_holding,

        /// How fast the pawn walks to an [member InteractionOption.approach_point].
        #[export(range = (0.0, 10.0, 0.01, or_greater, suffix = "m/s"))]
        approach_speed: f64 = 3.0 => set_approach_speed(NOT_NEGATIVE),

        /// Above 0, the targets that are this close are tracked. See [method get_nearby_targets].
        #[export(range = (0.0, 20.0, 0.01, or_greater, suffix = "m"))]
        nearby_radius: f64 => set_nearby_radius(NOT_NEGATIVE),

        /// Instanced for each target that the hand tracks, focuses or uses, where it is controlled. See
        /// [method get_view].
        #[export]
        view_scene: Option<Gd<PackedScene>> => set_view_scene,

        /// Anything that conditions, scorers and abilities need to know: they find it in
        /// [member InteractionQuery.data]. Not replicated.
        query_data: Variant => set_query_data,

        /// Which hand this is: one of the [code]InteractionSystem.HAND_[/code] constants.
        #[export_group(name = "Grip")]
        #[export(enum = (Any, Left, Right))]
        hand: i64 => set_hand(OneOf(3, "InteractionSystem.HAND_")),

        /// Where the palm is, relative to this node. Its scale is ignored.
        #[export]
        palm_offset: Transform3D => set_palm_offset(Finite),

        /// Where an aligned item is carried, relative to the palm. Under a camera, try (0, -0.3, -1).
        #[export]
        grab_offset: Vector3 => set_grab_offset(Finite),

        /// Added to [member grab_offset] for an item that is equipped or given, and for an aligned one
        /// that has options [member InteractionOption.for_holder] or a profile with
        /// [member ManipulationProfile.carry_as_tool]. It puts a first-person tool at the side of the screen.
        #[export]
        equip_offset: Vector3 => set_equip_offset(Finite),

        /// What [method request_stow] and [method request_equip] are about. With none: the pawn's first.
        #[export]
        #[var(get, set)]
        stow_inventory: PhantomVar<Option<Gd<InteractionInventory>>>,

        /// How long tracking may be lost before the item drops.
        #[export(range = (0.0, 2.0, 0.01, or_greater, suffix = "s"))]
        tracking_loss_grace: f64 = 0.25 => set_tracking_loss_grace(NOT_NEGATIVE),

        /// How many times a second the pawn's hands are sent. The pawn's first active hand decides.
        #[export_group(name = "Network")]
        #[export(range = (1.0, 120.0, 1.0, suffix = "Hz"))]
        pose_replication_hz: f64 = 30.0 => set_pose_replication_hz(Between(1.0, 120.0)),

        /// Whether a client shows its grabs, releases, throws, stowing and equipping at once, and undoes
        /// them if they are refused. Signals and getters wait for the server either way, except for a
        /// handle's value and [method get_equipped_slot].
        #[export]
        predict_grab: bool = true => set_predict_grab,

        /// Replaces the project's limit unless negative. See [method get_max_origin_distance].
        #[export(range = (-1.0, 20.0, 0.01, or_greater, suffix = "m"))]
        max_origin_distance_override: f64 = -1.0 => set_max_origin_distance_override(ANY_NUMBER),

        /// Replaces the project's limit unless negative. See [method get_min_action_interval].
        #[export(range = (-1.0, 1.0, 0.001, or_greater, suffix = "s"))]
        min_action_interval_override: f64 = -1.0 => set_min_action_interval_override(ANY_NUMBER),

        /// Replaces the project's limit unless negative. See [method get_pose_timeout].
        #[export(range = (-1.0, 5.0, 0.01, or_greater, suffix = "s"))]
        pose_timeout_override: f64 = -1.0 => set_pose_timeout_override(ANY_NUMBER),

        /// Replaces the project's limit unless negative. See [method get_max_throw_speed].
        #[export(range = (-1.0, 100.0, 0.1, or_greater, suffix = "m/s"))]
        max_throw_speed_override: f64 = -1.0 => set_max_throw_speed_override(ANY_NUMBER),

        /// Replaces the project's limit unless negative. See [method get_max_angular_speed].
        #[export(range = (-60.0, 7200.0, 0.1, or_greater, radians_as_degrees, suffix = "°/s"))]
        max_angular_speed_override: f64 = -1.0 => set_max_angular_speed_override(ANY_NUMBER),

        chosen_inventory: Option<WeakGd<Node3D>>,
        record: Rc<InteractorRecord> =
            Rc::new(InteractorRecord::new(WeakGd::new(&base.to_init_gd()))),
    }

    constants {
        /// The first collider along -Z, within [member trace_distance].
        SEARCH_RAY = 0,
        /// The nearest visible collider within [member near_radius] of the palm.
        SEARCH_NEAR = 1,
        /// The best visible target within [member interaction_angle] and in reach.
        SEARCH_CONE = 2,
    }

    impl InteractorNode {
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

        /// The hand or its item has pushed an [InteractionPushButton] in. Fires where the hand is controlled,
        /// at once, for haptics.
        #[signal]
        fn press_felt(button: Gd<Node3D>);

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
        fn move_pawn(this: Gd<Self>, goal: Transform3D, delta: f64) -> bool {
            true
        }

        #[func]
        fn is_active(&self) -> bool {
            self.active
        }

        #[func]
        fn set_active(&mut self, active: bool) {
            self.active = active;
            self.push_config();
            let node = self.record.node.id();
            let _released = self.base_mut();
            current_hand(node);
        }

        #[func]
        fn get_pawn(&self) -> Option<Gd<Node3D>> {
            self.record.lookup.borrow().chosen_pawn?.get()
        }

        #[func]
        fn set_pawn(&mut self, pawn: Option<Gd<Node3D>>) {
            let lookup = &mut *self.record.lookup.borrow_mut();
            lookup.chosen_pawn = pawn.as_ref().map(WeakGd::new);
            lookup.forget();
        }

        #[func]
        fn get_stow_inventory(&self) -> Option<Gd<InteractionInventory>> {
            self.chosen_inventory?.cast().get()
        }

        #[func]
        fn set_stow_inventory(&mut self, inventory: Option<Gd<InteractionInventory>>) {
            self.chosen_inventory = inventory.map(|inventory| WeakGd::new(&inventory).cast());
            self.push_config();
        }

        #[func]
        fn get_eyes(&self) -> Option<Gd<Node3D>> {
            self.record.lookup.borrow().chosen_eyes?.get()
        }

        #[func]
        fn set_eyes(&mut self, eyes: Option<Gd<Node3D>>) {
            self.record.lookup.borrow_mut().chosen_eyes = eyes.as_ref().map(WeakGd::new);
        }
    }
}

#[godot_api]
impl INode3D for InteractorNode {
    fn on_validate_property(&self, property: &mut PropertyInfo) {
        let (mode, is_near) = (self.search_mode, self.search_mode == Self::SEARCH_NEAR);
        let has_ray = mode == Self::SEARCH_RAY || (is_near && self.distance_grab);
        fields::show_if(property, has_ray, &["trace_radius"]);
        fields::show_if(property, is_near, &["near_radius", "distance_grab"]);
        let is_cone = mode == Self::SEARCH_CONE;
        fields::show_if(property, is_cone, &["interaction_angle", "triggers", "scorers"]);
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        let about_tags = [&self.required_tags, &self.blocked_tags].map(cautions::about_tags);
        setup::warnings_with(&self.base(), None, about_tags)
    }

    fn on_notification(&mut self, what: Node3DNotification) {
        use Node3DNotification as N;
        freshness::notice::<Self>(what, || self.record.node);
        self.record.forget_facts();
        if what == N::ENTER_WORLD {
            self.record.lookup.borrow_mut().space = None;
        }
        if matches!(what, N::ENTER_TREE | N::PATH_RENAMED | N::EXIT_TREE) {
            let mut lookup = self.record.lookup.borrow_mut();
            lookup.forget();
            if what != N::PATH_RENAMED {
                lookup.hand = (what == N::ENTER_TREE).then(|| KeptNode::of(self.base().clone()));
            }
            drop(lookup);
            self.push_config();
            let member = Member::Interactor(self.record.clone());
            let _released = self.base_mut();
            if what == N::EXIT_TREE { hub::exit(member) } else { hub::enter(&member) }
        }
    }
}

impl Properties for InteractorNode {
    fn label(&self) -> String {
        report::label(&self.base())
    }

    fn push_config(&self) {
        let (required, blocked) = (strings(&self.required_tags), strings(&self.blocked_tags));
        let filter = Filter::new(required.collect(), blocked.collect());
        let extras = HandExtras {
            filter: Rc::new(filter.with_groups(strings(&self.required_groups))),
            triggers: self.triggers.clone(),
            scorers: self.scorers.clone(),
            view_scene: self.view_scene.clone(),
            query_data: self.query_data.clone(),
            stow_inventory: self.chosen_inventory,
        };
        if self.use_while_holding {
            expect_full_hands();
        }
        self.record.configure(self.config(), extras);
    }
}

/// As [`current_hand`] for a command, which must also go by the present connection and settings.
pub(super) fn commanding_hand(node: InstanceId) -> Option<(Rc<Hub>, Rc<Hand>)> {
    settings::refresh();
    catch_up(&Hub::of_hand(node)?.0);
    current_hand(node)
}

/// Brings the hub up to date with an `InteractorNode`, and returns the hand as the hub has it.
pub(super) fn current_hand(node: InstanceId) -> Option<(Rc<Hub>, Rc<Hand>)> {
    catch_up_with_nodes(&Hub::of_hand(node)?.0);
    let (hub, hand) = Hub::of_hand(node)?;
    describe(&hub, &hand, &settings::current().limits);
    apply_events(&hub);
    Some((hub, hand))
}

impl InteractorNode {
    /// The hands on a target, primary first.
    pub fn on_target(cx: TargetRef) -> Array<Gd<Self>> {
        cx.holders().iter().filter_map(|hand| hand.node.cast().get()).collect()
    }

    /// The default for a node that is outside the tree.
    pub(super) fn with_hand<R: Default>(
        this: &Gd<Self>,
        action: impl FnOnce(&Hub, &Hand) -> R,
    ) -> R {
        let found = current_hand(this.instance_id_unchecked());
        found.map(|(hub, hand)| action(&hub, &hand)).unwrap_or_default()
    }

    /// Asks the session about this hand.
    pub(super) fn ask<R: Default>(this: &Gd<Self>, question: fn(&Session, HandId) -> R) -> R {
        Self::with_hand(this, |hub, hand| hub.read(|session| question(session, hand.id)))
    }

    /// The node of the target that `find` picks for this hand.
    pub(super) fn find_target(
        this: &Gd<Self>,
        find: fn(&Hub, &Hand) -> Option<TargetId>,
    ) -> Option<Gd<Node3D>> {
        Self::with_hand(this, |hub, hand| hub.target(find(hub, hand)?)?.node.get())
    }

    /// The hand, for a `method` of the server and of the controlling peer. Any other is reported.
    pub(super) fn hand_to_cancel(this: &Gd<Self>, method: &str) -> Option<(Rc<Hub>, Rc<Hand>)> {
        let (hub, hand) = commanding_hand(this.instance_id_unchecked())?;
        let may_cancel = hub.read(|session| session.is_host() || session.is_local(hand.id));
        if !may_cancel {
            let peers = "on the server and on the peer that controls the hand";
            report::error(this.upcast_ref(), format_args!("{method} works only {peers}."));
        }
        may_cancel.then_some((hub, hand))
    }

    pub(super) fn config(&self) -> HandConfig {
        let distance = self.trace_distance as f32;
        let set = |value: f64| (value >= 0.0).then_some(value);
        let ray = Reach::Ray { distance, radius: self.trace_radius as f32 };
        HandConfig {
            active: self.active,
            controller: Some(PeerId(self.controller_peer as i32))
                .filter(|&peer| peer != PeerId::NOBODY),
            reach: match self.search_mode {
                Self::SEARCH_NEAR => Reach::Near { radius: self.near_radius as f32 },
                Self::SEARCH_CONE => Reach::Cone { distance },
                _ => ray,
            },
            far_reach: (self.distance_grab && self.search_mode == Self::SEARCH_NEAR).then_some(ray),
            trace_distance: distance,
            view_angle: self.interaction_angle as f32,
            follow_camera: self.follow_camera,
            checks_sight: self.sight_check,
            predicts: self.predict_grab,
            nearby_radius: self.nearby_radius as f32,
            use_time: self.use_time,
            uses_while_holding: self.use_while_holding,
            approach_speed: self.approach_speed,
            side: Side::from_number(self.hand),
            collision_mask: self.collision_mask as u32,
            palm_offset: self.palm_offset.to_core().unwrap_or_default(),
            grab_offset: self.grab_offset.to_core(),
            equip_offset: self.equip_offset.to_core(),
            focus_interval: self.focus_update_hz.recip(),
            pose_interval: self.pose_replication_hz.recip(),
            tracking_grace: self.tracking_loss_grace,
            world_scale: None,
            overrides: LimitOverrides {
                max_origin_distance: set(self.max_origin_distance_override),
                min_action_interval: set(self.min_action_interval_override),
                pose_timeout: set(self.pose_timeout_override),
                max_throw_speed: set(self.max_throw_speed_override),
                max_angular_speed: set(self.max_angular_speed_override),
            },
        }
    }
}
