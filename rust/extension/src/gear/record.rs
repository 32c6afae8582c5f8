//! What the records of the mechanisms have in common.

use std::cell::RefCell;

use crate::explain::setup::Checked;
use crate::prelude::*;
use crate::records::{Component, Registration};

/// The record of a mechanism with no replicated property.
pub struct GearRecord<Config, State> {
    pub(super) registration: Registration,
    pub config: RefCell<Config>,
    pub(super) state: RefCell<State>,
    pub(super) checked: Checked,
}

impl<Config: Default, State: Default> GearRecord<Config, State> {
    pub fn new(node: WeakGd<Node3D>) -> Self {
        let (config, state, checked) = Default::default();
        Self { registration: Registration::of(node), config, state, checked }
    }
}

/// Whether the mechanism's own node is in the tree, and neither paused nor disabled.
pub fn can_process(record: &impl Component) -> bool {
    record.node().in_tree().is_some_and(|node| node.can_process())
}

/// The methods of [`Component`] that every mechanism has alike. Given a function that finds the
/// problems of the set-up, it also reports those on the first arrival.
macro_rules! mechanism_methods {
    ($($problem:path)?) => {
        fn registration(&self) -> &$crate::records::Registration {
            &self.registration
        }

        fn is_tangible(&self) -> bool {
            false
        }

        $(fn arrive(&self, _cx: TargetRef) {
            self.checked.once(self.node(), $problem);
        })?
    };
}

pub(super) use mechanism_methods;
