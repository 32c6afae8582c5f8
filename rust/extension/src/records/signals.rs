//! Turns the hub's notices into a component's signals, on the server and on clients.

use interaction_core::net::protocol::{ReleaseReason, Value};

use super::hub::{Component, Hub, TargetRef};
use crate::prelude::*;

/// A signal's argument, kept so that a node that is freed meanwhile becomes null.
pub enum Argument {
    Node(Option<WeakGd<Node3D>>),
    Plain(Variant),
}

impl Argument {
    pub fn plain(value: impl ToGodot) -> Self {
        Self::Plain(value.to_variant())
    }

    pub fn from_value(hub: &Hub, value: &Value) -> Self {
        match *value {
            Value::Nothing | Value::Numbers(_) => Self::Node(None),
            Value::Bool(flag) => Self::plain(flag),
            Value::Int(number) => Self::plain(number),
            Value::Float(number) => Self::plain(number),
            Value::Text(ref text) => Self::plain(StringName::from(text)),
            Value::Vector(vector) => Self::plain(vector.to_engine()),
            Value::Pose(pose) => Self::plain(pose.to_engine()),
            Value::Path(ref path) => Self::Node(hub.node_at(path).as_ref().map(WeakGd::new)),
            Value::Hand(id) => Self::Node(hub.hand(id).map(|hand| hand.node)),
            Value::Target(id) => Self::Node(hub.target(id).map(|target| target.node)),
        }
    }

    pub fn into_variant(self) -> Variant {
        match self {
            Self::Node(node) => node.and_then(WeakGd::get).to_variant(),
            Self::Plain(variant) => variant,
        }
    }
}

pub fn emit(hub: &Hub, node: WeakGd<Node3D>, name: &'static str, arguments: Vec<Argument>) {
    hub.emit(node, name, || arguments.into_iter().map(Argument::into_variant).collect());
}

pub fn emit_focus(hub: &Hub, node: WeakGd<Node3D>, hand: WeakGd<Node3D>, started: bool) {
    let name = if started { "focus_started" } else { "focus_ended" };
    emit(hub, node, name, vec![Argument::Node(Some(hand))]);
}

/// Any node as an event's argument: a wall or a pawn has no id.
pub fn node_value<T: GodotClass>(hub: &Hub, node: Option<WeakGd<T>>) -> Value {
    let node = node.and_then(|node| node.cast::<Node3D>().in_tree());
    node.map_or(Value::Nothing, |node| Value::Path(hub.path_to(&node)))
}

/// Tells the clients of an event that may name nodes by their paths.
pub fn announce(cx: TargetRef, name: &str, values: &[Value]) {
    for value in values {
        if let Value::Path(path) = value
            && let Some(node) = cx.hub.node_at(path)
        {
            cx.hub.registry.borrow_mut().paths.note_mention(node.instance_id(), path);
        }
    }
    cx.hub.session(|session| session.announce(cx.target.id, name, values.to_vec()));
}

/// The arguments that end every signal of a release.
pub fn release_values(reason: ReleaseReason, velocity: Velocity) -> [Value; 3] {
    [Value::Int(reason as i64), Value::Vector(velocity.linear), Value::Vector(velocity.angular)]
}

/// A component with events: signals that fire on the server, and on clients if it broadcasts.
pub trait Events: Component {
    /// The only signals that a server can make a client emit.
    const NAMES: &[&str];

    fn broadcasts(&self) -> bool;

    fn argument(&self, hub: &Hub, value: &Value) -> Argument {
        Argument::from_value(hub, value)
    }

    fn raise(&self, cx: TargetRef, name: &str, values: &[Value]) {
        let Some(&name) = Self::NAMES.iter().find(|&&own| own == name) else { return };
        if self.broadcasts() {
            announce(cx, name, values);
        }
        let arguments = values.iter().map(|value| self.argument(cx.hub, value));
        emit(cx.hub, self.node(), name, arguments.collect());
    }
}
