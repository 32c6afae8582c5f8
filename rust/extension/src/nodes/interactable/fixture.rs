//! An `InteractableNode`'s part in the hub.

use std::cell::{Cell, RefCell};

use godot::prelude::*;
use interaction_core::net::protocol::{Action, Value};
use interaction_core::scene::TargetId;
use interaction_core::tags::Tags;
use interaction_core::usage::Tally;

use super::InteractableNode;
use super::options::Catalogue;
use super::running::Running;
use crate::engine::convert::strings;
use crate::engine::script::Override;
use crate::engine::weak::WeakGd;
use crate::hub::{
    Attempt, Blocker, Component, Hand, Hub, Moment, Notice, Seat, Site, Usable, expect_full_hands,
    game_tick_length,
};
use crate::nodes::field::Field;
use crate::nodes::setup;
use crate::nodes::signals::{Argument, Events, emit, emit_focus, release_values};
use crate::nodes::synced::Synced;

const TALLY: Field = Field("tally");

pub struct Fixture {
    pub enabled: Synced<bool>,
    pub state: Synced<StringName>,
    pub tally: RefCell<Tally>,
    pub(super) catalogue: Catalogue,
    /// Only on the server.
    pub(super) running: RefCell<Option<Running>>,
    pub(super) node: WeakGd<Node3D>,
    seat: Seat<TargetId>,
    /// What `state_changed` and `user_changed` last reported.
    shown_state: RefCell<StringName>,
    shown_user: Cell<Option<WeakGd<Node3D>>>,
    checked: Cell<bool>,
    can_interact: Override,
    get_tags: Override,
}

pub fn user(site: Site) -> Option<WeakGd<Node3D>> {
    Some(site.hub.hand(site.hub.session(|session| session.user(site.target.id))?)?.node)
}

impl Fixture {
    pub fn new(node: WeakGd<Node3D>) -> Self {
        Self {
            enabled: Synced::new("enabled", true),
            state: Synced::new("state", StringName::default()),
            tally: RefCell::default(),
            catalogue: Catalogue::default(),
            running: RefCell::default(),
            node,
            seat: Seat::default(),
            shown_state: RefCell::default(),
            shown_user: Cell::default(),
            checked: Cell::new(false),
            can_interact: Override::default(),
            get_tags: Override::default(),
        }
    }

    pub(super) fn sync_tally(&self, site: Site) {
        if site.hub.is_server() {
            let numbers =
                Some(self.tally.borrow().to_numbers()).filter(|numbers| !numbers.is_empty());
            TALLY.set(site, numbers.map(Value::Numbers));
        } else if let Some(Value::Numbers(numbers)) = TALLY.get(site) {
            self.tally.replace(Tally::from_numbers(&numbers));
        } else {
            self.tally.take();
        }
    }

    fn needs_ticks(&self, site: Site) -> bool {
        site.hub.is_server()
            && (self.tally.borrow().is_cooling() || self.running.borrow().is_some())
    }

    fn show_user(&self, site: Site, user: Option<WeakGd<Node3D>>) {
        if self.shown_user.replace(user) != user {
            emit(site.hub, self.node, "user_changed", vec![Argument::Node(user)]);
        }
    }
}

impl Component for Fixture {
    fn node(&self) -> WeakGd<Node3D> {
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
        if self.node.get().is_some_and(|node| node.has_method("_gather_options")) {
            expect_full_hands();
        }
        if let Some(node) = self.node.get().filter(|_| !self.checked.replace(true)) {
            setup::report_problem(site, &node, setup::problem(&node));
        }
    }

    fn leave(&self, site: Site) {
        site.hub.set_use_distance(site.target.id, None);
        self.show_user(site, None);
    }

    fn sync(&self, site: Site) {
        self.sync_tally(site);
        if self.needs_ticks(site) {
            site.hub.wake(site.target.id);
        }
        let max_distance = self.node.read(|node: &InteractableNode| node.max_distance);
        site.hub.set_use_distance(site.target.id, max_distance.map(|distance| distance as f32));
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
        if known {
            self.show_user(site, user(site));
        }
    }

    fn update(&self, site: Site, moment: Moment) -> bool {
        if self.needs_ticks(site) && !moment.drawn && site.target.is_running() {
            self.tally.borrow_mut().advance(game_tick_length());
            self.sync_tally(site);
            self.watch_ability();
        }
        self.needs_ticks(site)
    }

    fn notice(&self, site: Site, notice: &Notice) {
        match *notice {
            Notice::UseStarted { hand, option } => self.start_use(site, hand, option),
            Notice::UseStepped(step) => self.step_use(site, step),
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

    fn offers(&self, deed: Attempt) -> bool {
        deed == Attempt::Use
    }

    fn usable(&self) -> Option<&dyn Usable> {
        Some(self)
    }

    fn allows(&self, hand: &Hand, deed: Attempt) -> Result<(), Blocker> {
        let action =
            if matches!(deed, Attempt::Grab { .. }) { Action::Grab } else { Action::Interact };
        let arguments = vslice![hand.node.get(), action as i64];
        let is_enabled =
            || Blocker::TurnedOff("InteractableNode.enabled").unless(self.enabled.get());
        is_enabled()?;
        self.can_interact
            .approves(self.node, "_can_interact", arguments)
            .map_err(Blocker::Vetoed)?;
        // The script may be what disables it.
        is_enabled()
    }
}

impl Events for Fixture {
    const NAMES: &[&str] = &["use_started", "interacted", "use_ended", "grabbed", "released"];

    fn emitter(&self) -> WeakGd<Node3D> {
        self.node
    }

    fn broadcasts(&self) -> bool {
        self.node.read(|node: &InteractableNode| node.broadcast_events).unwrap_or(false)
    }

    /// An option travels as its id.
    fn argument(&self, hub: &Hub, value: &Value) -> Argument {
        match value {
            Value::Text(id) => {
                let running = self.running.borrow().as_ref().map(|running| running.option.clone());
                Argument::plain(running.unwrap_or_else(|| self.find_option(id)))
            }
            other => Argument::from_value(hub, other),
        }
    }
}
