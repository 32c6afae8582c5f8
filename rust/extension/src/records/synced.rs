//! Properties that the server sets and every peer sees.

use std::cell::RefCell;

use interaction_core::net::protocol::Value;

use super::hub::{Component, TargetRef};
use crate::prelude::*;

pub trait Replicable: Clone + PartialEq + 'static {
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

impl Replicable for Option<Box<Pose>> {
    fn to_value(&self) -> Value {
        self.as_deref().copied().map_or(Value::Nothing, Value::Pose)
    }

    fn from_value(value: Value) -> Option<Self> {
        Some(if let Value::Pose(pose) = value { Some(Box::new(pose)) } else { None })
    }
}

/// A property's name, and its default.
pub struct Property<T>(pub &'static str, pub fn() -> T);

/// A replicated property. While it has the value that its scene gave it, it costs no bytes.
pub struct Synced<T: 'static> {
    property: &'static Property<T>,
    values: RefCell<Values<T>>,
}

struct Values<T> {
    /// What every peer has from loading the scene.
    authored: T,
    changed: Option<T>,
}

impl<T: Replicable> Synced<T> {
    pub fn new(property: &'static Property<T>) -> Self {
        Self { property, values: RefCell::new(Values { authored: property.1(), changed: None }) }
    }

    pub fn name(&self) -> &'static str {
        self.property.0
    }

    pub fn get(&self) -> T {
        let Values { authored, changed } = &*self.values.borrow();
        changed.as_ref().unwrap_or(authored).clone()
    }

    /// Changes the value on the server, to go out with the next [`sync`](Self::sync).
    pub fn set(&self, value: T) {
        self.values.borrow_mut().changed = Some(value);
    }

    /// For a save. Unless `always`, None for the value that the scene gave it.
    pub fn saved(&self, always: bool) -> Option<T> {
        Some(self.get()).filter(|value| always || *value != self.values.borrow().authored)
    }

    /// The opposite of [`saved`](Self::saved).
    pub fn restore(&self, saved: Option<T>) {
        let value = saved.unwrap_or_else(|| self.values.borrow().authored.clone());
        if value != self.get() {
            self.set(value);
        }
    }

    /// Takes the value from a scene that is being loaded.
    pub fn set_authored(&self, value: T) {
        let values = &mut *self.values.borrow_mut();
        (values.changed, values.authored) = (values.changed.as_ref().map(|_| value.clone()), value);
    }

    pub fn enter(&self, component: &dyn Component, cx: TargetRef) {
        if self.get() != self.property.1() && !is_vouched_for(component, cx) {
            self.set(self.get());
        }
    }

    pub fn sync(&self, cx: TargetRef) {
        let (target, changed) = (cx.target.id, &mut self.values.borrow_mut().changed);
        cx.hub.session(|session| {
            if session.is_host() {
                session.set_value(target, self.name(), changed.as_ref().map(T::to_value));
            } else if session.is_informed() {
                // Of a spawned target the server mentions all but the defaults, whatever this copy began with.
                let is_default = || !cx.target.is_placed() && session.is_known(target);
                *changed = session
                    .value(target, self.name())
                    .and_then(T::from_value)
                    .or_else(|| is_default().then(self.property.1));
            }
        });
    }
}

/// For a node that was spawned or built in code, no scene vouches that others have its values.
pub fn is_vouched_for(component: &dyn Component, cx: TargetRef) -> bool {
    cx.target.is_placed() && component.node().get().is_some_and(|node| node.get_owner().is_some())
}
