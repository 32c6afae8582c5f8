//! An `InteractableNode`'s shared values.

use std::cell::RefCell;
use std::mem;

use interaction_core::shared_values::SharedValues;

use crate::engine::shared::to_variant;
use crate::prelude::*;
use crate::records::TargetRef;
use crate::records::signals::{Argument, emit};

#[derive(Default)]
struct State {
    /// What every peer has from loading the scene.
    authored: SharedValues,
    changed: Option<SharedValues>,
    /// What `shared_value_changed` last reported.
    shown: SharedValues,
}

/// While they are as their scene gave them, they cost no bytes.
#[derive(Default)]
pub struct Values(RefCell<State>);

impl Values {
    pub fn read<R>(&self, read: impl FnOnce(&SharedValues) -> R) -> R {
        let State { authored, changed, .. } = &*self.0.borrow();
        read(changed.as_ref().unwrap_or(authored))
    }

    /// The change goes out with the next [`sync`](Self::sync).
    pub fn edit<R>(&self, change: impl FnOnce(&mut SharedValues) -> R) -> R {
        let State { authored, changed, .. } = &mut *self.0.borrow_mut();
        change(changed.get_or_insert_with(|| authored.clone()))
    }

    pub fn authored(&self) -> SharedValues {
        self.0.borrow().authored.clone()
    }

    /// Takes the values from a scene that is being loaded.
    pub fn set_authored(&self, values: SharedValues) {
        let state = &mut *self.0.borrow_mut();
        (state.changed, state.authored) = (state.changed.as_ref().map(|_| values.clone()), values);
    }

    pub fn sync(&self, cx: TargetRef) {
        let changed = &mut self.0.borrow_mut().changed;
        cx.hub.session(|session| match changed {
            Some(values) if session.is_host() => session.set_shared_values(cx.target.id, values),
            _ if !session.is_host() && session.is_informed() => {
                let has_none = !cx.target.is_placed() && session.is_known(cx.target.id);
                *changed = session
                    .shared_values(cx.target.id)
                    .cloned()
                    .or_else(|| has_none.then(SharedValues::default))
            }
            _ => {}
        });
    }

    /// Has `node` signal what has changed.
    pub fn show(&self, cx: TargetRef, node: WeakGd<Node3D>) {
        let current = self.read(SharedValues::clone);
        let before = mem::replace(&mut self.0.borrow_mut().shown, current.clone());
        for (key, value) in current.changes_from(&before) {
            let value = Argument::Plain(value.as_ref().map(to_variant).unwrap_or_default());
            emit(
                cx.hub,
                node,
                "shared_value_changed",
                vec![Argument::plain(StringName::from(&key)), value],
            );
        }
    }
}
