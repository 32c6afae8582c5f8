//! Applies the session's events to the nodes, and emits their signals when that is safe.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;

use godot::prelude::*;
use interaction_core::event::Event;
use interaction_core::math::Velocity;
use interaction_core::scene::TargetId;

use super::{HandNotice, Hub, Notice, Site};
use crate::handle::Handle;

/// Handlers that keep raising each other's signals get this many a turn, and cannot hang the game.
const MAX_SIGNALS_PER_TURN: usize = 50_000;

struct Signal {
    emitter: Handle<Object>,
    name: &'static str,
    /// Made at the last moment, so that a node that an earlier handler freed is passed as null.
    arguments: Box<dyn FnOnce() -> Vec<Variant>>,
}

#[derive(Default)]
pub struct Dispatcher {
    signals: RefCell<VecDeque<Signal>>,
    stale: RefCell<Vec<TargetId>>,
    applying: Cell<bool>,
    telling: Cell<bool>,
}

/// Marks a loop as running, so that a call from inside it leaves the work to that loop.
struct Running<'a>(&'a Cell<bool>);

impl<'a> Running<'a> {
    fn start(flag: &'a Cell<bool>) -> Option<Self> {
        (!flag.replace(true)).then(|| Self(flag))
    }
}

impl Drop for Running<'_> {
    fn drop(&mut self) {
        self.0.set(false);
    }
}

impl Hub {
    /// Queues a signal for [`Self::tell`].
    pub fn emit(
        &self,
        emitter: Handle<Node3D>,
        name: &'static str,
        arguments: impl FnOnce() -> Vec<Variant> + 'static,
    ) {
        let signal = Signal { emitter: emitter.cast(), name, arguments: Box::new(arguments) };
        self.dispatcher.signals.borrow_mut().push_back(signal);
    }

    /// Emits the queued signals. Those raised by a handler follow when it has returned.
    pub fn tell(&self) {
        self.apply_events();
        let Some(_running) = Running::start(&self.dispatcher.telling) else { return };
        for _ in 0..MAX_SIGNALS_PER_TURN {
            let Some(signal) = self.dispatcher.signals.borrow_mut().pop_front() else { return };
            if let Some(mut emitter) = signal.emitter.get() {
                emitter.emit_signal(signal.name, &(signal.arguments)());
                self.sweep_departures();
                self.apply_events();
            }
        }
    }

    /// Makes the nodes agree with what the session has committed. Runs no script.
    pub fn apply_events(&self) {
        let Some(_running) = Running::start(&self.dispatcher.applying) else { return };
        let stale = || self.dispatcher.stale.borrow_mut().pop().map(Event::TargetChanged);
        while let Some(event) = self.session(|session| session.poll_event()).or_else(stale) {
            self.apply(event);
        }
    }

    /// Has a target synced with the next events, for callers that the engine is in the middle of.
    pub fn sync_later(&self, target: TargetId) {
        self.dispatcher.stale.borrow_mut().push(target);
    }

    fn at(&self, target: TargetId, action: impl FnOnce(Site)) {
        if let Some(target) = self.target(target) {
            action(Site { hub: self, target: &target });
        }
    }

    fn apply(&self, event: Event) {
        match event {
            Event::Resynced => {
                self.targets().iter().for_each(|target| self.sync_target(target));
                self.hands().iter().for_each(|hand| self.show_held(hand));
            }
            Event::TargetChanged(target) => self.at(target, |site| self.sync_target(site.target)),
            Event::TargetMoved(target) => self.wake(target),
            Event::HandChanged(hand) => {
                self.hand(hand).iter().for_each(|hand| self.show_held(hand))
            }
            Event::Answered { hand, action, target, rejection } => {
                let target = target.and_then(|id| self.target(id)).map(|target| target.node);
                if let Some(hand) = self.hand(hand) {
                    hand.interactor
                        .notice(self, HandNotice::Answered { target, action, rejection });
                }
            }
            Event::Fault { peer, fault } => {
                godot_warn!("Interaction System: peer {} was refused: {fault}.", peer.0)
            }
            Event::GripStarted { target, hand, first, grasp } => self.at(target, |site| {
                if let Some(hand) = self.hand(hand) {
                    self.set_focus(&hand, None);
                    let components = site.target.components();
                    components
                        .iter()
                        .filter_map(|part| part.grabbable())
                        .for_each(|item| item.begin_grip(site, &hand, grasp));
                }
                site.notify(&Notice::GripStarted { hand, first });
            }),
            Event::GripEnded { target, hand, last, reason, throw } => self.at(target, |site| {
                let components = site.target.components();
                let item = components.iter().find_map(|part| part.grabbable());
                let velocity = item.map_or(Velocity::ZERO, |item| item.end_grip(site, hand, throw));
                site.notify(&Notice::GripEnded { hand, last, reason, velocity });
            }),
            Event::Used { target, hand } => {
                self.at(target, |site| site.notify(&Notice::Used { hand }))
            }
            Event::Interacted { target, hand, .. } => {
                self.at(target, |site| site.notify(&Notice::Interacted { hand }))
            }
            Event::Announced { target, name, arguments } => {
                self.at(target, |site| {
                    site.notify(&Notice::Announced { name: &name, arguments: &arguments })
                });
            }
            Event::Destroyed { target, owners } => {
                self.at(target, |site| site.target.destroy(owners))
            }
        }
    }
}
