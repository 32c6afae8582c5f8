use godot::classes::notify::Node3DNotification;
use godot::register::info::PropertyInfo;
use interaction_core::search::Symmetry;
use interaction_core::search::{GripPointRule, Side};

use crate::editor::{fields, freshness};
use crate::engine::report;
use crate::engine::setters::{Finite, NOT_NEGATIVE, OneOf, Properties, class};
use crate::explain::setup;
use crate::prelude::*;
use crate::resources::InteractionHandPose;
use crate::world::Socket;
use crate::world::{ancestors, subtree};

const TARGET_CLASSES: [&str; 4] =
    ["ManipulationNode", "GrabTargetNode", "InteractionClimbable", "InteractableNode"];

class! {
    /// A place where a hand takes an item, such as a rifle's grip. Put it anywhere under the item.
    ///
    /// It counts if [member ManipulationProfile.grip_selection] asks for authored grips. Of the points
    /// that allow a hand, the one with the highest [member priority] wins, and then the nearest. The
    /// hand closes round its Y, with the thumb toward +Y and the index finger along -Z.
    ///
    /// Its properties are not replicated: give every peer the same ones.
    #[derive(GodotClass)]
    #[class(init, tool, base = Node3D)]
    pub struct GripPoint: Base<Node3D> {
        /// How near this point the palm must be. For a ray or a cone, the spot that it hits counts as
        /// the palm.
        #[export(range = (0.0, 1.0, 0.001, or_greater, suffix = "m"))]
        radius: f64 = 0.2 => set_radius(NOT_NEGATIVE),

        /// Which hand may take it: one of the [code]InteractionSystem.HAND_[/code] constants. A hand
        /// with no side may take any point.
        #[export(enum = (Any, Left, Right))]
        allowed_hand: i64 => set_allowed_hand(OneOf(3, "InteractionSystem.HAND_")),

        /// Whether it can start a grip.
        #[export]
        allow_first_hand: bool = true,

        /// Whether it can take the supporting hand.
        #[export]
        allow_second_hand: bool = true,

        /// A higher priority beats a nearer point.
        #[export]
        priority: i64,

        /// When a point is chosen, each radian that the palm is turned from this one counts as so many metres.
        #[export(range = (0.0, 0.5, 0.001, or_greater, suffix = "m/rad"))]
        angle_weight: f64 => set_angle_weight(NOT_NEGATIVE),
        /// Above 0, a hand takes it anywhere along its Y, up to half of this to either side, and there is room
        /// for any number of hands.
        #[export_group(name = "Hand")]
        #[export(range = (0.0, 3.0, 0.001, or_greater, suffix = "m"))]
        shaft_length: f64 => set_shaft_length(NOT_NEGATIVE) then fields::refresh,
        /// Whether a second hand slides along the shaft, while the first stays where it is.
        #[export]
        slide_along_shaft: bool,
        /// The turns that make no difference to the item, which then aligns by the least turn: one of the
        /// [code]SYMMETRY_[/code] constants.
        #[export(enum = (None, Flip, Axis, Sphere))]
        symmetry: i64 => set_symmetry(OneOf(4, "SYMMETRY_")),
        /// Whether it serves both hands: place it for the right, and the left has its mirror image across
        /// the item's X. [member allowed_hand] is then ignored.
        #[export]
        mirror_for_left_hand: bool,
        /// How an [InteractionHandModifier] bends the fingers here. With none, they close until they touch the item.
        #[export]
        hand_pose: Option<Gd<InteractionHandPose>>,
        /// A handle under the item, such as a pump. A second hand on this point steers the item, and works the
        /// handle too. A hand that touches the handle then takes the item. The point may be under the handle.
        #[export]
        #[var(get, set)]
        drives_handle: PhantomVar<Option<Gd<Node3D>>>,
        /// Where the anchor is: one of the [code]SOURCE_[/code] constants.
        #[export_group(name = "Anchor")]
        #[export(enum = (Component, Socket))]
        source: i64 => set_source(OneOf(2, "SOURCE_")) then fields::refresh,

        /// The model or [Skeleton3D] that has the socket. With none, this node's parent.
        #[export]
        #[var(get, set)]
        socket_node: PhantomVar<Option<Gd<Node3D>>>,

        /// The name of a bone or a [Node3D], at or under [member socket_node].
        #[export]
        socket_name: StringName,

        /// Where the anchor is, relative to the socket.
        #[export]
        socket_offset: Transform3D => set_socket_offset(Finite),

        /// Whether this node's own transform stands in for a missing socket. If not, the point cannot
        /// be taken, and a grip on it ends.
        #[export]
        fallback_to_component: bool,

        model: Option<WeakGd<Node3D>>,
        handle: Option<WeakGd<Node3D>>,
    }

    constants {
        /// This node's own transform.
        SOURCE_COMPONENT = 0,
        /// The bone or node called [member socket_name].
        SOURCE_SOCKET = 1,
        /// It is held one way only.
        SYMMETRY_NONE = 0,
        /// It may be half a turn round its Y, as a sword with two edges. A hand that touches it may also take it upside down.
        SYMMETRY_FLIP = 1,
        /// It may be turned any way round its Y, as a can or a staff. A hand that touches it may also take it upside down.
        SYMMETRY_AXIS = 2,
        /// It may be turned any way, as a ball.
        SYMMETRY_SPHERE = 3,
    }

    impl GripPoint {
        #[func]
        fn get_drives_handle(&self) -> Option<Gd<Node3D>> {
            self.handle?.get()
        }

        #[func]
        fn set_drives_handle(&mut self, handle: Option<Gd<Node3D>>) {
            self.handle = handle.as_ref().map(WeakGd::new);
        }

        #[func]
        fn get_socket_node(&self) -> Option<Gd<Node3D>> {
            self.model?.get()
        }

        #[func]
        fn set_socket_node(&mut self, node: Option<Gd<Node3D>>) {
            self.model = node.as_ref().map(WeakGd::new);
        }
    }
}

#[godot_api]
impl INode3D for GripPoint {
    fn on_validate_property(&self, property: &mut PropertyInfo) {
        let names = ["socket_node", "socket_name", "socket_offset", "fallback_to_component"];
        fields::show_if(property, self.source == Self::SOURCE_SOCKET, &names);
        fields::show_if(property, self.shaft_length > 0.0, &["slide_along_shaft"]);
    }

    fn on_notification(&mut self, what: Node3DNotification) {
        freshness::notice::<Self>(what, || WeakGd::from_id(self.base().instance_id()));
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        let is_lost = self.source == Self::SOURCE_SOCKET
            && self.base().is_inside_tree()
            && self.socket().is_none();
        let warning = format!(
            "There is no bone or Node3D called \"{}\" at or under its socket_node, or its parent if that is empty. Correct socket_name, or set source to Component.",
            self.socket_name
        );
        setup::warnings_with(
            &self.base(),
            None,
            [is_lost.then_some(warning), self.caution_about_handle()],
        )
    }
}

impl Properties for GripPoint {
    fn label(&self) -> String {
        report::label(&self.base())
    }
}

#[godot_api(secondary)]
impl GripPoint {
    /// The anchor as a [Transform3D] in world space, or null if its socket is missing. Works on
    /// every peer.
    #[func]
    fn resolve_anchor(&self) -> Variant {
        self.anchor_transform().map(|anchor| anchor.to_variant()).unwrap_or_default()
    }
}

impl GripPoint {
    /// A target's points in tree order. One that is under a part is the part's, unless it drives that.
    pub fn all_of(target: Gd<Node3D>) -> impl Iterator<Item = Gd<Self>> {
        let id = target.instance_id();
        subtree::<Self>(target.up())
            .filter(move |point| point.bind().item().is_some_and(|item| item.instance_id() == id))
    }

    /// The target that the point is for.
    fn item(&self) -> Option<Gd<Node>> {
        let makes_target = |node: Gd<Node>| TARGET_CLASSES.iter().any(|&name| node.is_class(name));
        let driven = self.driven_part();
        ancestors(self.base().get_parent()?)
            .filter(|node| driven.is_none_or(|part| !part.is(node)))
            .find(|node| node.get_children().iter_shared().any(makes_target))
    }

    /// The node that [`drives_handle`](Self::drives_handle) moves.
    pub fn driven_part(&self) -> Option<WeakGd<Node3D>> {
        let named = self.handle?.get()?;
        let part =
            if named.is_class("ManipulationNode") { named.get_parent_node_3d()? } else { named };
        Some(WeakGd::new(&part))
    }

    fn caution_about_handle(&self) -> Option<String> {
        let part = self.handle.and_then(|_| self.driven_part()?.get())?;
        let mut components = part.get_children().iter_shared().collect::<Vec<_>>().into_iter();
        let profile = components
            .find(|child| child.is_class("ManipulationNode"))
            .map(|node| node.get("profile"));
        let is_handle = profile
            .and_then(|it| it.try_to::<Gd<Resource>>().ok())
            .is_some_and(|it| it.get("constraint").booleanize());
        let is_part = self.item().is_some_and(|item| item.is_ancestor_of(&part));
        let advice = "Its drives_handle must be a ManipulationNode under the same item, whose profile has a constraint.";
        (!is_handle || !is_part).then(|| advice.into())
    }

    /// None if its socket is missing.
    pub fn sample(&self) -> Option<GripPointRule> {
        let anchor = self.anchor_transform()?;
        Some(GripPointRule {
            anchor: anchor.to_core()?,
            radius: self.radius as f32,
            side: Side::from_number(self.allowed_hand),
            first_hand: self.allow_first_hand,
            second_hand: self.allow_second_hand,
            priority: self.priority,
            shaft_length: self.shaft_length as f32 * anchor.basis.col_b().length(),
            slides: self.slide_along_shaft,
            symmetry: match self.symmetry {
                Self::SYMMETRY_FLIP => Symmetry::Flip,
                Self::SYMMETRY_AXIS => Symmetry::Axis,
                Self::SYMMETRY_SPHERE => Symmetry::Sphere,
                _ => Symmetry::None,
            },
            angle_weight: self.angle_weight as f32,
            mirrors: self.mirror_for_left_hand,
        })
    }

    fn anchor_transform(&self) -> Option<Transform3D> {
        let own = || Socket::at(&self.to_gd().up()).transform();
        if self.source == Self::SOURCE_COMPONENT {
            return own();
        }
        let at_socket = self.socket().map(|socket| socket * self.socket_offset);
        at_socket.or_else(|| own().filter(|_| self.fallback_to_component))
    }

    fn socket(&self) -> Option<Transform3D> {
        let model = match self.model {
            Some(model) => model.get(),
            None => self.base().get_parent().and_then(|parent| parent.as_a()),
        };
        Socket::find(&model?, &self.socket_name, Some(WeakGd::from_id(self.base().instance_id())))?
            .transform()
    }
}
