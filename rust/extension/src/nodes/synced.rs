//! Properties that the server sets and every peer sees.

use std::cell::{Cell, RefCell};

use godot::prelude::*;
use interaction_core::math::Pose;
use interaction_core::net::protocol::Value;

use super::setup::{at_site, greeted_hub};
use crate::engine::report;
use crate::hub::{Component, Site};

pub trait Replicable: Clone + PartialEq {
    fn to_value(&self) -> Value;
    fn from_value(value: Value) -> Option<Self>;
}

impl Replicable for bool {
    fn to_value(&self) -> Value {
        Value::Bool(*self)
    }

    fn from_value(value: Value) -> Option<Self> {
        if let Value::Bool(flag) = value { Some(flag) } else { None }
    }
}

impl Replicable for f32 {
    fn to_value(&self) -> Value {
        Value::Float(*self)
    }

    fn from_value(value: Value) -> Option<Self> {
        if let Value::Float(number) = value { Some(number) } else { None }
    }
}

impl Replicable for StringName {
    fn to_value(&self) -> Value {
        Value::Text(self.to_string())
    }

    fn from_value(value: Value) -> Option<Self> {
        if let Value::Text(text) = value { Some(Self::from(&text)) } else { None }
    }
}

impl Replicable for Option<Pose> {
    fn to_value(&self) -> Value {
        self.map_or(Value::Nothing, Value::Pose)
    }

    fn from_value(value: Value) -> Option<Self> {
        Some(if let Value::Pose(pose) = value { Some(pose) } else { None })
    }
}

/// A replicated property. While it has the value that its scene gave it, it costs no bytes.
pub struct Synced<T> {
    name: &'static str,
    value: RefCell<T>,
    /// What every peer has from loading the scene.
    authored: RefCell<T>,
    changed: Cell<bool>,
}

impl<T: Replicable> Synced<T> {
    pub fn new(name: &'static str, default: T) -> Self {
        Self {
            name,
            value: RefCell::new(default.clone()),
            authored: RefCell::new(default),
            changed: Cell::new(false),
        }
    }

    pub fn get(&self) -> T {
        self.value.borrow().clone()
    }

    /// Changes the value on the server, to go out with the next [`sync`](Self::sync).
    pub fn set(&self, value: T) {
        self.value.replace(value);
        self.changed.set(true);
    }

    /// The property's setter. Call it with the node's borrow released.
    pub fn assign(&self, component: &dyn Component, value: T) {
        let Some(node) = component.node().get().filter(|_| value != self.get()) else { return };
        // A scene sets a node's properties before it sets the node's owner.
        if !node.is_inside_tree() && node.get_owner().is_none() && component.seat().get().is_none()
        {
            self.authored.replace(value.clone());
            self.value.replace(value);
        } else if greeted_hub(component).is_some_and(|hub| !hub.is_server()) {
            // Up to then it is accepted: a `_ready` that sets it runs on every peer.
            report::server_only(&node, self.name);
        } else {
            self.set(value);
            at_site(component, |site| {
                site.hub.sync_target(site.target);
                site.hub.apply_events();
            });
        }
    }

    /// For a node that was spawned or built in code, no scene vouches that others have its value.
    pub fn enter(&self, component: &dyn Component, site: Site, default: &T) {
        let placed = site.target.is_placed()
            && component.node().get().is_some_and(|node| node.get_owner().is_some());
        self.changed.set(self.changed.get() || (!placed && self.get() != *default));
    }

    pub fn sync(&self, site: Site) {
        let target = site.target.id;
        if site.hub.is_server() {
            let value = self.changed.get().then(|| self.get().to_value());
            site.hub.session(|session| session.set_value(target, self.name, value));
        } else if site.hub.session(|session| session.is_informed()) {
            let value = site
                .hub
                .session(|session| session.value(target, self.name))
                .and_then(T::from_value);
            self.changed.set(value.is_some());
            self.value.replace(value.unwrap_or_else(|| self.authored.borrow().clone()));
        }
    }
}
