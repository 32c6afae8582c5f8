//! Applies the session's events to the nodes, and emits their signals when that is safe.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;

use godot::prelude::*;
use interaction_core::event::Event;
use interaction_core::net::protocol::Action;

use interaction_core::scene::TargetId;

use super::{HandNotice, Hub, Notice, Site};
use crate::engine::weak::WeakGd;

/// Handlers that keep raising each other's signals get this many a turn, and cannot hang the game.
const MAX_SIGNALS_PER_TURN: usize = 50_000;

#[derive(Default)]
pub struct Dispatcher {
    calls: RefCell<VecDeque<Box<dyn FnOnce()>>>,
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
    /// Queues a call into a script for [`Self::tell`].
    pub fn later(&self, call: impl FnOnce() + 'static) {
        self.dispatcher.calls.borrow_mut().push_back(Box::new(call));
    }

    /// Queues a signal. Its arguments are made last, so that a node freed meanwhile becomes null.
    pub fn emit(
        &self,
        emitter: WeakGd<Node3D>,
        name: &'static str,
        arguments: impl FnOnce() -> Vec<Variant> + 'static,
    ) {
        self.later(move || {
            if let Some(mut emitter) = emitter.get() {
                emitter.emit_signal(name, &arguments());
            }
        });
    }

    /// Emits the queued signals. Those raised by a handler follow when it has returned.
    pub fn tell(&self) {
        self.apply_events();
        let Some(_running) = Running::start(&self.dispatcher.telling) else { return };
        for _ in 0..MAX_SIGNALS_PER_TURN {
            let Some(call) = self.dispatcher.calls.borrow_mut().pop_front() else { return };
            call();
            self.sweep_departures();
            self.apply_events();
        }
    }

    /// Makes the nodes agree with what the session has committed. Calls no handler.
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
            Event::Answered { hand, action, target, refusal } => {
                let target = target.and_then(|id| self.target(id)).map(|target| target.node);
                if let Some(hand) = self.hand(hand) {
                    hand.focus_pace.restart();
                    if refusal.is_none() && action != Action::Release {
                        hand.last_granted.set(self.session(|session| session.now()));
                    }
                    hand.interactor.notice(self, HandNotice::Answered { target, action, refusal });
                }
            }
            Event::Progressed { hand, target, option, progress } => self
                .hand(hand)
                .iter()
                .for_each(|hand| self.show_progress(hand, target, &option, progress)),
            Event::Fault { peer, fault } => {
                godot_warn!("Interaction System: peer {} was refused: {fault}.", peer.0)
            }
            Event::GripStarted { target, hand, first, grasp } => self.at(target, |site| {
                if let Some(hand) = self.hand(hand) {
                    self.set_focus(&hand, None);
                    site.target.with_grabbable(|item| item.begin_grip(site, &hand, grasp));
                }
                site.notify(&Notice::GripStarted { hand, first });
            }),
            Event::GripEnded { target, hand, last, reason, throw } => self.at(target, |site| {
                let velocity = site
                    .target
                    .with_grabbable(|item| item.end_grip(site, hand, throw))
                    .unwrap_or_default();
                site.notify(&Notice::GripEnded { hand, last, reason, velocity });
                let parent = self.session(|session| session.ledger()?.linked_parent(target));
                if let Some(parent) = parent.filter(|_| last) {
                    self.at(parent, |parent| {
                        parent.notify(&Notice::LinkedGripEnded { item: site.target })
                    });
                }
            }),
            Event::Used { target, hand } => {
                self.at(target, |site| site.notify(&Notice::Used { hand }))
            }
            Event::UseStarted { target, hand, option } => self.at(target, |site| {
                self.hand(hand).iter().for_each(|hand| self.note_grant(hand, site.target, &option));
                site.notify(&Notice::UseStarted { hand, option: &option });
            }),
            Event::UseStepped { target, step, .. } => {
                self.at(target, |site| site.notify(&Notice::UseStepped(step)))
            }
            Event::Announced { target, name, arguments } => {
                self.at(target, |site| {
                    site.notify(&Notice::Announced { name: &name, arguments: &arguments })
                });
            }
            Event::DebugAsked { peer, id, command } => {
                self.debug.asked.borrow_mut().push((peer, id, command))
            }
            Event::DebugAnswered { id, text, verdict } => self.take_debug_line(id, text, verdict),
            Event::Destroyed { target, owners } => {
                self.at(target, |site| site.target.destroy(owners))
            }
        }
    }
}
