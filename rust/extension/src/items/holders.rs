//! What the two kinds of node that can be held have in common.

use std::cell::Cell;

use crate::prelude::*;
use crate::records::synced::{Property, Synced};
use crate::records::{Component, TargetRef};

pub struct Holders {
    pub grab_enabled: Synced<bool>,
    /// What `hands_changed` last reported.
    shown: Cell<Box<[WeakGd<Node3D>]>>,
}

impl Default for Holders {
    fn default() -> Self {
        Self {
            grab_enabled: Synced::new(&Property("grab_enabled", || true)),
            shown: Cell::default(),
        }
    }
}

impl Holders {
    pub fn sync(&self, component: &dyn Component, cx: TargetRef) {
        self.grab_enabled.sync(cx);
        if !self.grab_enabled.get() {
            cx.cancel_grips();
        }
        if cx.target.is_ready() {
            self.show(component, cx, cx.holders().iter().map(|hand| hand.node).collect());
        }
    }

    pub fn leave(&self, component: &dyn Component, cx: TargetRef) {
        self.show(component, cx, Vec::new());
    }

    fn show(&self, component: &dyn Component, cx: TargetRef, hands: Vec<WeakGd<Node3D>>) {
        if *self.shown.replace(hands[..].into()) != hands {
            cx.hub.emit(component.node(), "hands_changed", || vec![typed_hands(hands)]);
        }
    }
}

/// An `Array[InteractorNode]` of those of `hands` that still exist. That class uses this one.
fn typed_hands(hands: Vec<WeakGd<Node3D>>) -> Variant {
    let array = godot::global::str_to_var("Array[InteractorNode]([])");
    for hand in hands.into_iter().filter_map(WeakGd::get) {
        array.call("append", &[hand.to_variant()]);
    }
    array
}
