//! An `InteractableNode` as a component: its state, and what the steps of a use do on the server.

use std::mem;

use interaction_core::net::protocol::{Action, Value};
use interaction_core::session::PredictionStage;
use interaction_core::tags::Tags;
use interaction_core::usage::{Interruption, Step, Tally};

use crate::engine::clock::game_tick_length;
use crate::engine::convert::strings;
use crate::engine::script;
use crate::engine::shared::values_of;
use crate::explain::setup;
use crate::hub::{apply_events, catch_up};
use crate::prelude::*;
use crate::records::field::Field;
use crate::records::signals::{Argument, Events, announce, emit, emit_focus, release_values};
use crate::records::synced::is_vouched_for;
use crate::records::{
    Attempt, Blocker, Component, Hand, Hub, Moment, Next, Notice, Registration, TargetRef,
};
use crate::resources::{
    InteractionAbility, InteractionOption, InteractionUse, UseCommand, expect_full_hands,
};
use crate::uses::context::UseContext;
use crate::uses::options::{OptionError, find_option, report};
use crate::uses::record::{InteractableRecord, RunningAction, RunningUse, interactable};

const TALLY: Field = Field("tally");
const USE_SHOWN: &str = "use_shown";

fn is_interruptible(running: &RunningUse) -> bool {
    running.option.bind().terms(0.0).interruption != Interruption::None
}

fn sync_tally(record: &InteractableRecord, cx: TargetRef) {
    if cx.hub.is_server() {
        let numbers = Some(record.inner(|inner| inner.tally.to_numbers()))
            .filter(|numbers| !numbers.is_empty());
        TALLY.set(cx, numbers.map(Value::Numbers));
    } else {
        let numbers =
            if let Some(Value::Numbers(numbers)) = TALLY.get(cx) { numbers } else { Vec::new() };
        record.inner(|inner| inner.tally = Tally::from_numbers(&numbers));
    }
}

fn needs_ticks(record: &InteractableRecord, cx: TargetRef) -> bool {
    let is_server = cx.hub.is_server();
    record.inner(|inner| {
        inner.own_tally.is_cooling()
            || (is_server && (inner.tally.is_cooling() || inner.running.is_some()))
    })
}

/// What a use changes as it acts.
fn take_effect(record: &InteractableRecord, option: &InteractionOption) {
    record.inner(|inner| inner.tally.count(&option.key(), option.use_limit()));
    if !option.value_changes.0.is_empty() {
        let outcome = values_of(&option.value_changes)
            .and_then(|amounts| record.values.edit(|values| values.add_all(&amounts)));
        outcome.unwrap_or_else(|cause| report(record, OptionError::Values(option.key(), cause)));
    }
}

/// What a use changes as it ends uninterrupted.
fn conclude(record: &InteractableRecord, option: &InteractionOption) {
    if !option.next_state.is_empty() {
        record.state.set(option.next_state.clone());
    }
    if !option.next_values.0.is_empty() {
        let outcome = values_of(&option.next_values)
            .and_then(|next| record.values.edit(|values| values.set_all(&next)));
        outcome.unwrap_or_else(|cause| report(record, OptionError::Values(option.key(), cause)));
    }
}

/// On a client that has just taken up the server's state: adds what its own uses are about to change.
fn add_predictions(record: &InteractableRecord, cx: TargetRef) {
    let predicted: Vec<_> = cx.hub.read(|session| {
        session.predicted_uses(cx.target.id).map(|(id, stage)| (id.to_owned(), stage)).collect()
    });
    for (id, stage) in predicted {
        let option = find_option(record, &id);
        if stage == PredictionStage::Asked {
            take_effect(record, &option.bind());
        }
        conclude(record, &option.bind());
    }
}

/// `values` begin with the hand and the option's id.
fn show_use(record: &InteractableRecord, cx: TargetRef, values: &[Value]) {
    let arguments = values.iter().take(2).map(|value| record.argument(cx.hub, value));
    emit(cx.hub, record.node(), USE_SHOWN, arguments.collect());
}

fn show_user(record: &InteractableRecord, cx: TargetRef, user: Option<WeakGd<Node3D>>) {
    if record.inner(|inner| mem::replace(&mut inner.shown_user, user)) != user {
        emit(cx.hub, record.node(), "user_changed", vec![Argument::Node(user)]);
    }
}

fn start_use(
    record: &InteractableRecord,
    cx: TargetRef,
    hand: HandId,
    id: &str,
    is_predicted: bool,
) {
    let running = RunningUse {
        option: find_option(record, id),
        id: id.to_owned(),
        hand,
        action: None,
        is_announced: false,
        is_overruled: false,
        is_predicted,
    };
    record.inner(|inner| (inner.running, inner.errors_while_kept) = (Some(running), None));
    record.raise(cx, "use_started", &[Value::Hand(hand), Value::Text(id.to_owned())]);
    if let Some((hub, id)) = record.registration.get() {
        let hub = Rc::downgrade(&hub);
        cx.hub.later(move || _ = hub.upgrade().and_then(|hub| go_on_from_start(&hub, id)));
    }
}

/// The handlers of `use_started` have had their chance to cancel the use.
fn go_on_from_start(hub: &Hub, id: TargetId) -> Option<()> {
    let target = hub.target(id)?;
    let (cx, record) = (TargetRef { hub, target: &target }, interactable(&target)?);
    let hand = record.inner(|inner| {
        let running = inner.running.as_mut()?;
        (!mem::replace(&mut running.is_announced, true)).then_some(running.hand)
    })?;
    let active = hub.read(|session| session.active_use(hand))?;
    // `interacted` still comes before the answer, which is queued already.
    (active.is_under_way() && !active.is_waiting())
        .then(|| hub.queue_first(|| step_use(&record, cx, Step::Acting)))
}

fn step_use(record: &InteractableRecord, cx: TargetRef, step: Step) {
    let Some(running) = record.inner(|inner| inner.running.clone()) else { return };
    let mut values = vec![Value::Hand(running.hand), Value::Text(running.id.clone())];
    match step {
        Step::Acting if !running.is_announced => {}
        Step::Acting => {
            take_effect(record, &running.option.bind());
            record.sync(cx);
            record.raise(cx, "interacted", &values);
            values.push(Value::Bool(running.is_predicted));
            announce(cx, USE_SHOWN, &values);
            show_use(record, cx, &values);
            cx.notify(&Notice::Acted { hand: running.hand, is_predicted: running.is_predicted });
            let action = act(record, cx, &running);
            record.inner(|inner| inner.running = Some(RunningUse { action, ..running }));
        }
        Step::Interrupted => {
            if let Some(RunningAction { mut handle, ability, started }) = running.action
                && handle.bind_mut().close()
                && let Some(ability) = ability.filter(|_| started.get())
            {
                cx.hub.later(move || InteractionAbility::stop(&ability, &handle));
            }
        }
        Step::Ended { interrupted } => {
            let use_time = cx.hub.hand(running.hand).map_or(0.0, |hand| hand.config().use_time);
            let option = running.option.bind();
            if running.action.is_some() && !running.is_overruled {
                record.inner(|inner| {
                    inner.tally.cool(&running.id, option.cooldown(option.terms(use_time)))
                });
            }
            if !interrupted && !running.is_overruled {
                conclude(record, &option);
            }
            drop(option);
            record.sync(cx);
            values.push(Value::Bool(interrupted));
            record.raise(cx, "use_ended", &values);
            record.inner(|inner| inner.running = None);
        }
    }
}

fn command(hub: &Hub, hand: HandId, command: UseCommand) {
    match command {
        UseCommand::CatchUp => catch_up(hub),
        UseCommand::Finish { at_once } => {
            hub.session(|session| session.finish_use(hand, at_once));
            apply_events(hub);
        }
        UseCommand::Interrupt => hub.session(|session| session.cancel_use(hand)),
    }
}

/// Queues the event and then the ability, behind the handlers of `interacted`.
fn act(record: &InteractableRecord, cx: TargetRef, running: &RunningUse) -> Option<RunningAction> {
    let (hub, hand) = (Rc::downgrade(&record.registration.get()?.0), cx.hub.hand(running.hand)?);
    let (option, id, interruptible) = (running.option.bind(), hand.id, is_interruptible(running));
    let control = Rc::new(move |what| hub.upgrade().map(|hub| command(&hub, id, what)).is_some());
    let acts_on_pawn = option.ability.as_ref().is_some_and(|ability| ability.bind().acts_on_pawn());
    let query = UseContext::anywhere(cx, &hand).query();
    let resource = running.option.clone().upcast();
    let handle = InteractionUse::begin(&query.bind(), resource, acts_on_pawn, control);

    if !option.event_tag.is_empty() {
        let arguments =
            vec![Argument::plain(option.event_tag.clone()), Argument::plain(handle.clone())];
        emit(cx.hub, hand.node, "event_received", arguments);
    }
    let action = RunningAction { handle, ability: option.ability.clone(), started: Rc::default() };
    let RunningAction { handle, ability, started } = action.clone();
    cx.hub.later(move || match ability {
        Some(ability) if InteractionUse::is_running(handle.clone()) => {
            started.set(true);
            InteractionAbility::run(&ability, handle, interruptible);
        }
        _ => InteractionUse::finish(handle),
    });
    Some(action)
}

/// An ability that fails after an `await` drops its use, which then nobody could ever end.
fn watch_ability(record: &InteractableRecord) {
    record.inner(|inner| {
        if let Some(running) = inner.running.as_ref().filter(|running| !is_interruptible(running))
            && let Some(RunningAction { handle, .. }) = &running.action
        {
            let is_kept = handle.upcast_ref::<RefCounted>().get_reference_count() > 1;
            let errors_before =
                mem::replace(&mut inner.errors_while_kept, is_kept.then(script::errors));
            if !is_kept && errors_before.is_some_and(|errors| errors != script::errors()) {
                InteractionUse::abandon(handle);
            }
        }
    });
}

impl Component for InteractableRecord {
    fn registration(&self) -> &Registration {
        &self.registration
    }

    fn enter(&self, cx: TargetRef) {
        self.enabled.enter(self, cx);
        self.state.enter(self, cx);
        if !is_vouched_for(self, cx) && self.values.read(|values| values.iter().next().is_some()) {
            self.values.edit(|_| ());
        }
    }

    fn arrive(&self, cx: TargetRef) {
        let Some(node) = self.node().get() else { return };
        if node.has_method("_gather_options") {
            expect_full_hands();
        }
        if !self.inner(|inner| mem::replace(&mut inner.is_setup_checked, true)) {
            setup::report_problem(cx, &node, setup::problem(&node));
        }
    }

    fn leave(&self, cx: TargetRef) {
        cx.hub.long_range.borrow_mut().set(cx.target.id, None);
        show_user(self, cx, None);
    }

    fn sync(&self, cx: TargetRef) {
        sync_tally(self, cx);
        if needs_ticks(self, cx) {
            cx.hub.wake(cx.target.id);
        }
        cx.hub.long_range.borrow_mut().set(cx.target.id, self.config().max_distance);
        self.enabled.sync(cx);
        self.state.sync(cx);
        self.values.sync(cx);
        add_predictions(self, cx);
        if !self.enabled.get() {
            cx.cancel_grips();
        }
        if !cx.target.is_ready() || !cx.hub.read(|session| session.is_informed()) {
            return;
        }
        let state = self.state.get();
        if self.inner(|inner| mem::replace(&mut inner.shown_state, state.clone())) != state {
            emit(cx.hub, self.node(), "state_changed", vec![Argument::plain(state)]);
        }
        self.values.show(cx, self.node());
        show_user(self, cx, cx.user().map(|hand| hand.node));
    }

    fn update(&self, cx: TargetRef, moment: Moment) -> Next {
        if needs_ticks(self, cx) && !moment.drawn && cx.target.is_running() {
            self.inner(|inner| inner.own_tally.advance(game_tick_length()));
            if cx.hub.is_server() {
                self.inner(|inner| inner.tally.advance(game_tick_length()));
                sync_tally(self, cx);
                watch_ability(self);
            }
        }
        if needs_ticks(self, cx) { Next::Always } else { Next::Never }
    }

    fn notice(&self, cx: TargetRef, notice: &Notice) {
        match *notice {
            Notice::UseStarted { hand, option, is_predicted } => {
                start_use(self, cx, hand, option, is_predicted)
            }
            Notice::UsePredicted { hand, option } => {
                show_use(self, cx, &[Value::Hand(hand), Value::Text(option.into())])
            }
            Notice::Announced {
                name: USE_SHOWN,
                arguments: &[Value::Hand(hand), _, Value::Bool(true)],
            } if cx.hub.read(|session| session.is_local(hand)) => {}
            Notice::Announced { name: USE_SHOWN, arguments: values @ [_, Value::Text(_), _] } => {
                show_use(self, cx, values)
            }
            Notice::UseStepped(step) => step_use(self, cx, step),
            Notice::GripStarted { hand, first: true } => {
                self.raise(cx, "grabbed", &[Value::Hand(hand)])
            }
            Notice::GripEnded { hand, last: true, reason, velocity } => {
                let values = [&[Value::Hand(hand)], &release_values(reason, velocity)[..]].concat();
                self.raise(cx, "released", &values);
            }
            Notice::Announced { name, arguments } => self.raise(cx, name, arguments),
            Notice::Focus { hand, started } => emit_focus(cx.hub, self.node(), hand, started),
            _ => {}
        }
    }

    fn add_tags(&self, tags: &mut Tags) {
        tags.extend(strings(&self.config().tags));
        let none = PackedStringArray::new;
        tags.extend(strings(&self.get_tags.ask(self.node(), "_get_tags", &[], none(), none())));
    }

    fn allows(&self, hand: &Hand, attempt: Attempt) -> Result<(), Blocker> {
        let action = if attempt == Attempt::Use { Action::Interact } else { Action::Grab };
        let arguments = vslice![hand.node.get(), action as i64];
        let is_enabled =
            || Blocker::TurnedOff("InteractableNode.enabled").unless(self.enabled.get());
        is_enabled()?;
        let verdict = self.can_interact.approves(self.node(), "_can_interact", arguments);
        verdict.map_err(Blocker::Vetoed)?;
        // The script may be what disables the target.
        is_enabled()
    }
}

impl Events for InteractableRecord {
    const NAMES: &[&str] = &["use_started", "interacted", "use_ended", "grabbed", "released"];

    fn broadcasts(&self) -> bool {
        self.config().broadcasts
    }

    /// An option travels as its id.
    fn argument(&self, hub: &Hub, value: &Value) -> Argument {
        let Value::Text(id) = value else { return Argument::from_value(hub, value) };
        let running = self.inner(|inner| Some(inner.running.as_ref()?.option.clone()));
        Argument::plain(running.unwrap_or_else(|| find_option(self, id)))
    }
}
