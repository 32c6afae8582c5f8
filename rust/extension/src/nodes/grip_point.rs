use godot::classes::notify::Node3DNotification;
use godot::register::info::PropertyInfo;
use interaction_core::search::{GripPointRule, Side};

use crate::editor::{fields, freshness};
use crate::engine::report;
use crate::engine::setters::{Finite, NOT_NEGATIVE, OneOf, Properties, class};
use crate::explain::setup;
use crate::prelude::*;
use crate::world::{Socket, subtree_within};

const TARGET_CLASSES: [&str; 3] = ["ManipulationNode", "GrabTargetNode", "InteractableNode"];

class! {
    /// A place where a hand takes an item, such as a rifle's grip. Put it anywhere under the item.
    ///
    /// It counts if [member ManipulationProfile.grip_selection] asks for authored grips. Of the points
    /// that allow a hand, the one with the highest [member priority] wins, and then the nearest.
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
    }

    constants {
        /// This node's own transform.
        SOURCE_COMPONENT = 0,
        /// The bone or node called [member socket_name].
        SOURCE_SOCKET = 1,
    }

    impl GripPoint {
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
        setup::warnings_with(&self.base(), None, [is_lost.then_some(warning)])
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
    /// A target's points in tree order, without those of the targets inside it.
    pub fn all_of(target: Gd<Node3D>) -> impl Iterator<Item = Gd<Self>> {
        let makes_target = |node: Gd<Node>| TARGET_CLASSES.iter().any(|&name| node.is_class(name));
        subtree_within(target.up(), move |branch| {
            !branch.get_children().iter_shared().any(makes_target)
        })
    }

    /// The point's pose and its rule. None if its socket is missing.
    pub fn sample(&self) -> Option<(Pose, GripPointRule)> {
        let anchor = self.anchor_transform()?.to_core()?;
        let rule = GripPointRule {
            position: anchor.position,
            radius: self.radius as f32,
            side: Side::from_number(self.allowed_hand),
            first_hand: self.allow_first_hand,
            second_hand: self.allow_second_hand,
            priority: self.priority,
        };
        Some((anchor, rule))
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
