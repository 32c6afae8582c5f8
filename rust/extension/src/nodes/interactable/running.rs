//! What the steps of a use do on the server: its signals, its ability, its count and its next state.

use std::cell::Cell;
use std::rc::Rc;

use godot::prelude::*;
use interaction_core::net::protocol::Value;
use interaction_core::scene::HandId;
use interaction_core::usage::{Interruption, Step};

use super::fixture::Fixture;
use crate::engine::script;
use crate::hub::{Component, Site, UseContext};
use crate::nodes::signals::{Argument, Events, emit};
use crate::resources::{InteractionAbility, InteractionOption, InteractionQuery, InteractionUse};

pub struct Running {
    pub option: Gd<InteractionOption>,
    id: String,
    hand: HandId,
    action: Option<Action>,
}

/// The part of a use from `interacted` on.
struct Action {
    handle: Gd<InteractionUse>,
    ability: Option<Gd<InteractionAbility>>,
    started: Rc<Cell<bool>>,
    /// The count of script errors in the last tick, if a script had the handle then.
    kept: Cell<Option<u64>>,
}

impl Running {
    fn values(&self) -> Vec<Value> {
        vec![Value::Hand(self.hand), Value::Text(self.id.clone())]
    }

    fn is_interruptible(&self) -> bool {
        self.option.bind().terms(0.0).interruption != Interruption::None
    }
}

impl Fixture {
    pub(super) fn start_use(&self, site: Site, hand: HandId, id: &str) {
        let running =
            Running { option: self.find_option(id), id: id.to_owned(), hand, action: None };
        let values = running.values();
        self.running.replace(Some(running));
        self.raise(site, "use_started", &values);
    }

    pub(super) fn step_use(&self, site: Site, step: Step) {
        let Some(mut values) = self.running.borrow().as_ref().map(Running::values) else { return };
        match step {
            Step::Acting => {
                self.raise(site, "interacted", &values);
                self.running
                    .borrow_mut()
                    .iter_mut()
                    .for_each(|running| running.action = self.act(site, running));
                self.sync_tally(site);
            }
            Step::Interrupted => self
                .running
                .borrow()
                .iter()
                .flat_map(|running| &running.action)
                .for_each(|action| action.interrupt(site)),
            Step::Ended { interrupted } => {
                self.running
                    .borrow()
                    .iter()
                    .for_each(|running| self.conclude(running, interrupted));
                self.sync(site);
                values.push(Value::Bool(interrupted));
                self.raise(site, "use_ended", &values);
                self.running.take();
            }
        }
    }

    /// Queues the event and then the ability, behind the handlers of `interacted`.
    fn act(&self, site: Site, running: &Running) -> Option<Action> {
        let ((hub, _), hand) = (self.seat().get()?, site.hub.hand(running.hand)?);
        let query = InteractionQuery::about(&UseContext::anywhere(site, &hand));
        let handle = InteractionUse::begin(&query.bind(), running.option.clone(), &hub, hand.id);
        let option = running.option.bind();
        self.tally.borrow_mut().count(&running.id, option.use_limit());
        if !option.event_tag.is_empty() {
            let arguments =
                vec![Argument::plain(option.event_tag.clone()), Argument::plain(handle.clone())];
            emit(&hub, hand.node, "event_received", arguments);
        }
        let action = Action {
            handle: handle.clone(),
            ability: option.ability.clone(),
            started: Rc::default(),
            kept: Cell::default(),
        };
        let (ability, started) = (action.ability.clone(), action.started.clone());

        let interruptible = running.is_interruptible();
        hub.later(move || match ability {
            Some(ability) if InteractionUse::is_running(handle.clone()) => {
                started.set(true);
                InteractionAbility::run(&ability, handle, interruptible);
            }
            _ => InteractionUse::finish(handle),
        });
        Some(action)
    }

    fn conclude(&self, running: &Running, interrupted: bool) {
        let option = running.option.bind();
        if running.action.is_some() {
            self.tally.borrow_mut().cool(&running.id, option.cooldown);
        }
        if !interrupted && !option.next_state.is_empty() {
            self.state.set(option.next_state.clone());
        }
    }

    /// An ability that fails after an `await` drops its use, which then nobody could ever end.
    pub(super) fn watch_ability(&self) {
        if let Some(running) =
            self.running.borrow().as_ref().filter(|running| !running.is_interruptible())
            && let Some(Action { handle, kept, .. }) = &running.action
        {
            let is_kept = handle.upcast_ref::<RefCounted>().get_reference_count() > 1;
            let errors_before = kept.replace(is_kept.then(script::errors));
            if !is_kept && errors_before.is_some_and(|errors| errors != script::errors()) {
                InteractionUse::abandon(handle);
            }
        }
    }
}

impl Action {
    fn interrupt(&self, site: Site) {
        let mut handle = self.handle.clone();
        let was_running = handle.bind_mut().close() && self.started.get();
        if let Some(ability) = self.ability.clone().filter(|_| was_running) {
            site.hub.later(move || InteractionAbility::stop(&ability, &handle));
        }
    }
}
