use godot::classes::notify::Node3DNotification;
use godot::prelude::*;
use godot::register::info::PropertyInfo;
use interaction_core::math::Pose;
use interaction_core::search::{GripPointRule, Side};

use super::setup;
use crate::editor::fields;
use crate::editor::freshness;
use crate::engine::casts::Cast;
use crate::engine::convert::ToCore;
use crate::engine::report;
use crate::engine::setters::{Finite, NOT_NEGATIVE, OneOf, set_checked};
use crate::engine::weak::WeakGd;
use crate::world::{Socket, subtree_within};

/// A place where a hand takes an item, such as a rifle's grip. Put it anywhere under the item.
///
/// It counts if [member ManipulationProfile.grip_selection] asks for authored grips. Of the points
/// that allow a hand, the one with the highest [member priority] wins, and then the nearest.
///
/// Its properties are not replicated: give every peer the same ones.
#[derive(GodotClass)]
#[class(init, tool, base = Node3D)]
pub struct GripPoint {
    /// How near this point the palm must be. For a ray or a cone, the spot that it hits counts as
    /// the palm.
    #[export(range = (0.0, 1.0, 0.001, or_greater, suffix = "m"))]
    #[var(set)]
    #[init(val = 0.2)]
    radius: f64,

    /// Which hand may take it: one of the [code]InteractionSystem.HAND_[/code] constants. A hand
    /// with no side may take any point.
    #[export(enum = (Any, Left, Right))]
    #[var(set)]
    allowed_hand: i64,

    /// Whether it can start a grip.
    #[export]
    #[init(val = true)]
    allow_first_hand: bool,

    /// Whether it can take the supporting hand.
    #[export]
    #[init(val = true)]
    allow_second_hand: bool,

    /// A higher priority beats a nearer point.
    #[export]
    priority: i64,

    /// Where the anchor is: one of the [code]SOURCE_[/code] constants.
    #[export_group(name = "Anchor")]
    #[export(enum = (Component, Socket))]
    #[var(set)]
    source: i64,

    /// The model or [Skeleton3D] that has the socket. With none, this node's parent.
    #[export]
    #[var(get, set)]
    socket_node: PhantomVar<Option<Gd<Node3D>>>,

    /// The name of a bone or a [Node3D], at or under [member socket_node].
    #[export]
    socket_name: StringName,

    /// Where the anchor is, relative to the socket.
    #[export]
    #[var(set)]
    socket_offset: Transform3D,

    /// Whether this node's own transform stands in for a missing socket. If not, the point cannot
    /// be taken, and a grip on it ends.
    #[export]
    fallback_to_component: bool,

    model: Option<WeakGd<Node3D>>,
    base: Base<Node3D>,
}

#[godot_api]
impl INode3D for GripPoint {
    fn on_validate_property(&self, property: &mut PropertyInfo) {
        fields::show_if(
            property,
            &[(
                &["socket_node", "socket_name", "socket_offset", "fallback_to_component"],
                self.source == Self::SOURCE_SOCKET,
            )],
        );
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

#[godot_api]
impl GripPoint {
    /// This node's own transform.
    #[constant]
    const SOURCE_COMPONENT: i64 = 0;
    /// The bone or node called [member socket_name].
    #[constant]
    const SOURCE_SOCKET: i64 = 1;

    /// The anchor as a [Transform3D] in world space, or null if its socket is missing. Works on
    /// every peer.
    #[func]
    fn resolve_anchor(&self) -> Variant {
        self.anchor_transform().map(|anchor| anchor.to_variant()).unwrap_or_default()
    }

    #[func]
    fn get_socket_node(&self) -> Option<Gd<Node3D>> {
        self.model?.get()
    }

    #[func]
    fn set_socket_node(&mut self, node: Option<Gd<Node3D>>) {
        self.model = node.as_ref().map(WeakGd::new);
    }

    #[func]
    fn set_radius(&mut self, value: f64) {
        set_checked!(self.radius = value, NOT_NEGATIVE);
    }

    #[func]
    fn set_allowed_hand(&mut self, value: i64) {
        set_checked!(self.allowed_hand = value, OneOf(3, "InteractionSystem.HAND_"));
    }

    #[func]
    fn set_source(&mut self, value: i64) {
        set_checked!(self.source = value, OneOf(2, "SOURCE_"));
        fields::refresh(&mut self.base_mut());
    }

    #[func]
    fn set_socket_offset(&mut self, value: Transform3D) {
        set_checked!(self.socket_offset = value, Finite);
    }

    fn label(&self) -> String {
        report::label(&self.base())
    }
}

impl GripPoint {
    /// A target's points in tree order, without those of the targets inside it.
    pub fn all_of(target: Gd<Node3D>) -> impl Iterator<Item = Gd<Self>> {
        let makes_target = |node: Gd<Node>| {
            ["ManipulationNode", "GrabTargetNode", "InteractableNode"]
                .iter()
                .any(|&class| node.is_class(class))
        };
        subtree_within(target.up(), move |branch| {
            !branch.get_children().iter_shared().any(makes_target)
        })
    }

    pub fn anchor(&self) -> Option<Pose> {
        self.anchor_transform()?.to_core()
    }

    pub fn rule(&self) -> Option<GripPointRule> {
        Some(GripPointRule {
            position: self.anchor()?.position,
            radius: self.radius as f32,
            side: Side::from_number(self.allowed_hand),
            first_hand: self.allow_first_hand,
            second_hand: self.allow_second_hand,
            priority: self.priority,
        })
    }

    fn anchor_transform(&self) -> Option<Transform3D> {
        let own = || Socket::at(&self.to_gd().up()).transform();
        if self.source == Self::SOURCE_COMPONENT {
            return own();
        }
        self.socket()
            .map(|socket| socket * self.socket_offset)
            .or_else(|| own().filter(|_| self.fallback_to_component))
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
