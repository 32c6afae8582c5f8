//! An `InteractableNode`'s part in the hub.

use std::cell::{Cell, OnceCell, RefCell};

use godot::prelude::*;
use interaction_core::protocol::{Action, Value};
use interaction_core::scene::TargetId;
use interaction_core::tags::Tags;

use super::InteractableNode;
use crate::convert::strings;
use crate::handle::Handle;
use crate::hub::{Component, Deed, Hand, Hub, Notice, Seat, Site};
use crate::nodes::script::Override;
use crate::nodes::setup;
use crate::nodes::signals::{Argument, Events, emit, emit_focus, release_values};
use crate::nodes::synced::Synced;
use crate::resources::InteractionOption;

pub struct Usable {
    pub enabled: Synced<bool>,
    pub state: Synced<StringName>,
    node: Handle<Node3D>,
    seat: Seat<TargetId>,
    /// What `state_changed` last reported.
    shown_state: RefCell<StringName>,
    option: OnceCell<Gd<InteractionOption>>,
    checked: Cell<bool>,
    can_interact: Override,
    get_tags: Override,
}

impl Usable {
    pub fn new(node: Handle<Node3D>) -> Self {
        Self {
            enabled: Synced::new("enabled", true),
            state: Synced::new("state", StringName::default()),
            node,
            seat: Seat::default(),
            shown_state: RefCell::default(),
            option: OnceCell::new(),
            checked: Cell::new(false),
            can_interact: Override::default(),
            get_tags: Override::default(),
        }
    }
}

impl Component for Usable {
    fn node(&self) -> Handle<Node3D> {
        self.node
    }

    fn seat(&self) -> &Seat<TargetId> {
        &self.seat
    }

    fn enter(&self, site: Site) {
        self.enabled.enter(self, site, &true);
        self.state.enter(self, site, &StringName::default());
    }

    fn arrive(&self, site: Site) {
        if let Some(node) = self.node.get().filter(|_| !self.checked.replace(true)) {
            setup::report_problem(site, &node, setup::problem(&node));
        }
    }

    fn sync(&self, site: Site) {
        self.enabled.sync(site);
        self.state.sync(site);
        if !self.enabled.get() {
            site.cancel_grips();
        }
        let state = self.state.get();
        let known = site.target.is_greeted() && site.hub.session(|session| session.is_informed());
        if known && self.shown_state.replace(state.clone()) != state {
            emit(site.hub, self.node, "state_changed", vec![Argument::plain(state)]);
        }
    }

    fn notice(&self, site: Site, notice: &Notice) {
        match *notice {
            Notice::Interacted { hand } => {
                self.raise(
                    site,
                    "interacted",
                    &[Value::Hand(hand), Value::Text(InteractionOption::PLAIN_USE.into())],
                );
            }
            Notice::GripStarted { hand, first: true } => {
                self.raise(site, "grabbed", &[Value::Hand(hand)])
            }
            Notice::GripEnded { hand, last: true, reason, velocity } => {
                self.raise(
                    site,
                    "released",
                    &[&[Value::Hand(hand)], &release_values(reason, velocity)[..]].concat(),
                );
            }
            Notice::Announced { name, arguments } => self.raise(site, name, arguments),
            Notice::Focus { hand, started } => emit_focus(site.hub, self.node, hand, started),
            _ => {}
        }
    }

    fn add_tags(&self, tags: &mut Tags) {
        self.node.read(|node: &InteractableNode| tags.extend(strings(&node.tags)));
        let none = PackedStringArray::new;
        tags.extend(strings(&self.get_tags.ask(self.node, "_get_tags", &[], none(), none())));
    }

    fn offers(&self, deed: Deed) -> bool {
        matches!(deed, Deed::Use("" | InteractionOption::PLAIN_USE))
    }

    fn allows(&self, hand: &Hand, deed: Deed) -> bool {
        let action =
            if matches!(deed, Deed::Grab { .. }) { Action::Grab } else { Action::Interact };
        let arguments = vslice![hand.node.get(), action as i64];
        // The script may be what disables it.
        self.enabled.get()
            && self.can_interact.ask(self.node, "_can_interact", arguments, true, false)
            && self.enabled.get()
    }
}

impl Events for Usable {
    const NAMES: &[&str] = &["interacted", "grabbed", "released"];

    fn emitter(&self) -> Handle<Node3D> {
        self.node
    }

    fn broadcasts(&self) -> bool {
        self.node.read(|node: &InteractableNode| node.broadcast_events).unwrap_or(false)
    }

    /// An option travels as its id.
    fn argument(&self, hub: &Hub, value: &Value) -> Argument {
        match value {
            Value::Text(_) => {
                Argument::plain(self.option.get_or_init(InteractionOption::plain_use).clone())
            }
            other => Argument::from_value(hub, other),
        }
    }
}
