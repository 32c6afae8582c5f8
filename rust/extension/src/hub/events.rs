//! Applies the session's events to the nodes, and queues their signals.

use std::cell::Cell;
use std::mem;

use interaction_core::event::{Event, Fault, Spot};
use interaction_core::item::placing;
use interaction_core::net::protocol::{Action, Refusal};

use super::absence::follow_absence;
use super::remade;
use super::taken_out::{destroy, review_later};
use super::transport::{disconnect, take_debug_line};
use crate::gear::dock::DockRecord;
use crate::hands::focus::set_focus;
use crate::hands::uses::{note_grant, show_progress};
use crate::items::ItemRef;
use crate::prelude::*;
use crate::records::signals::{Argument, emit};
use crate::records::{Hand, Hub, Notice, TargetRef};

/// Marks a loop as running, so that a call from inside it leaves the work to that loop.
pub struct Running<'a>(&'a Cell<bool>);

impl<'a> Running<'a> {
    pub fn start(flag: &'a Cell<bool>) -> Option<Self> {
        (!flag.replace(true)).then(|| Self(flag))
    }
}

impl Drop for Running<'_> {
    fn drop(&mut self) {
        self.0.set(false);
    }
}

/// Makes the nodes agree with what the session has committed. Calls no handler.
pub fn apply_events(hub: &Hub) {
    let Some(_running) = Running::start(&hub.loops.applies_events) else { return };
    let stale = || hub.schedule.borrow_mut().stale.pop().map(Event::TargetChanged);
    while let Some(event) = hub.session(|session| session.poll_event()).or_else(stale) {
        apply(hub, event);
    }
}

fn apply(hub: &Hub, event: Event) {
    let on_target = |id: TargetId, action: &dyn Fn(TargetRef)| {
        hub.target(id).iter().for_each(|target| action(TargetRef { hub, target }));
    };
    // Whatever happens to a hand may be the start of a grip or a use.
    let on_hand = |id: HandId, action: &dyn Fn(&Hand)| {
        if let Some(hand) = hub.hand(id) {
            hub.mark_busy(&hand);
            action(&hand);
        }
    };
    let notify = |id: TargetId, notice: Notice| on_target(id, &|cx| cx.notify(&notice));
    match event {
        Event::Resynced => {
            review_later(hub);
            remade::start_over(hub);
            hub.targets().iter().for_each(|target| sync_target(TargetRef { hub, target }));
            hub.hands().iter().for_each(|hand| on_hand(hand.id, &|hand| show_held(hub, hand)));
        }
        Event::TargetChanged(target) => on_target(whole_of(hub, target), &sync_target),
        Event::TargetMoved(target) => hub.wake(whole_of(hub, target)),
        Event::Placed { target, hand, spot } => {
            on_target(target, &|cx| _ = put_down(cx, hand, spot))
        }
        Event::HandChanged(hand) => on_hand(hand, &|hand| show_held(hub, hand)),
        Event::Answered { hand, action, target, refusal } => {
            on_hand(hand, &|hand| show_answer(hub, hand, action, target, refusal.clone()));
        }
        Event::Progressed { hand, target, option, progress } => {
            on_hand(hand, &|hand| show_progress(hub, hand, target, &option, progress));
        }
        Event::Fault { peer, fault } => {
            godot_warn!("Interaction System: peer {} was refused: {fault}.", peer.0);
            if fault == Fault::Stalled {
                disconnect(hub, peer);
            }
        }
        Event::GripStarted { target, hand, first, grasp } => on_target(target, &|cx| {
            on_hand(hand, &|hand| {
                set_focus(hub, hand, None);
                cx.target.with_grabbable(|item| item.begin_grip(cx, hand.id, grasp));
            });
            cx.notify(&Notice::GripStarted { hand, first });
        }),
        Event::GripEnded { target, hand, last, reason, throw } => on_target(target, &|cx| {
            let velocity =
                cx.target.with_grabbable(|item| item.end_grip(cx, hand, throw)).unwrap_or_default();
            cx.notify(&Notice::GripEnded { hand, last, reason, velocity });
            let parent = hub.read(|session| session.ledger()?.linked_parent(target));
            if let Some(parent) = parent.filter(|_| last) {
                notify(parent, Notice::LinkedGripEnded { item: cx.target });
            }
        }),
        Event::Pressed { target, hand, push } => notify(target, Notice::Pressed { hand, push }),
        Event::Used { target, hand } => notify(target, Notice::Used { hand }),
        Event::UsePredicted { target, hand, option } => {
            notify(target, Notice::UsePredicted { hand, option: &option })
        }
        Event::UseStarted { target, hand, option, is_predicted } => on_target(target, &|cx| {
            on_hand(hand, &|hand| note_grant(hand, cx.target, &option));
            cx.notify(&Notice::UseStarted { hand, option: &option, is_predicted });
        }),
        Event::UseStepped { target, step, .. } => notify(target, Notice::UseStepped(step)),
        Event::Announced { target, name, arguments } => {
            notify(target, Notice::Announced { name: &name, arguments: &arguments });
        }
        Event::DebugAsked { peer, id, command } => {
            hub.connection.borrow_mut().debug_asked.push((peer, id, command))
        }
        Event::DebugAnswered { id, text, verdict } => take_debug_line(hub, id, text, verdict),
        Event::Destroyed { target, tombstone } => on_target(target, &|cx| destroy(cx, tombstone)),
        Event::TombstoneEnded => review_later(hub),
        Event::RecipeChanged(id) => remade::look_at(hub, [id]),
    }
}

/// The ragdoll of a bone, and any other target itself.
fn whole_of(hub: &Hub, id: TargetId) -> TargetId {
    hub.registry.borrow().bones.get(&id).copied().unwrap_or(id)
}

fn put_down(cx: TargetRef, hand: HandId, spot: Spot) -> Option<()> {
    match spot {
        Spot::At(pose) => ItemRef::of(cx)?.step(|step| placing::put_down(step, hand, pose)),
        Spot::In(dock) => {
            let dock = cx.hub.target(dock)?;
            dock.component::<DockRecord>()?.seat(cx.with(&dock), cx.target).then_some(())
        }
    }
}

pub fn sync_target(cx: TargetRef) {
    follow_absence(cx);
    cx.sync();
}

pub fn show_held(hub: &Hub, hand: &Hand) {
    let held = hub.read(|session| session.held_by(hand.id));
    if hand.state(|state| mem::replace(&mut state.shown_held, held)) != held {
        hand.state(|state| {
            state.motion.adjustment = None;
            state.focus_pace.restart();
        });
        let node = held.and_then(|id| hub.target(id)).map(|target| target.node);
        emit(hub, hand.node, "held_target_changed", vec![Argument::Node(node)]);
    }
}

fn show_answer(
    hub: &Hub,
    hand: &Hand,
    action: Action,
    target: Option<TargetId>,
    refusal: Option<Refusal>,
) {
    let reason = refusal.as_ref().map_or(0, |refusal| refusal.rejection as i64);
    hand.state(|state| {
        state.focus_pace.restart();
        let is_self_paced = || {
            state
                .chosen
                .as_ref()
                .is_some_and(|it| Some(it.target) == target && it.option.bind().is_self_paced())
        };
        if refusal.is_none()
            && (action == Action::Grab || (action == Action::Interact && !is_self_paced()))
        {
            state.last_action = Some(hub.read(|session| session.now()));
        }
    });
    let record = hand.interactor.clone();
    hub.later(move || record.shown.borrow_mut().refusal = refusal);
    let target = Argument::Node(target.and_then(|id| hub.target(id)).map(|target| target.node));
    let verdict =
        [Argument::plain(action as i64), Argument::plain(reason == 0), Argument::plain(reason)];
    emit(hub, hand.node, "action_completed", [target].into_iter().chain(verdict).collect());
}
