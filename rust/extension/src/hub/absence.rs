//! Targets that are out of the tree, as in a pool, a streamed chunk or a level that is kept aside.
//!
//! Such a target keeps its id, its scenes and its record, and costs nothing until it returns or is freed.

use std::mem;

use interaction_core::net::protocol::Value;
use interaction_core::scene::{PathKey, Paths};

use super::tombstones::{self, edit_losses, on_removed};
use crate::prelude::*;
use crate::records::field::Field;
use crate::records::hiding::show_or_hide;
use crate::records::{Component, Hub, SetAside, Target, TargetRef, all_hubs};

/// Set while the server's target is out of a level that goes on without it.
const ABSENT: Field = Field("absent");

/// `component` is the last of the target's to have left.
pub fn set_aside(cx: TargetRef, component: Rc<dyn Component>) -> Option<()> {
    let (hub, target) = (cx.hub, cx.hub.target(cx.target.id)?);
    let owners = target.state(|state| state.owners.clone());
    if owners.iter().any(|owner| owner.in_tree().is_some()) {
        ABSENT.set(cx, Some(Value::Bool(true)));
        if hub.is_server() {
            edit_losses(hub, &owners, |scene| scene.absent.insert(target.node.id()));
        }
    }
    // What was spawned is for its spawner to take from the clients.
    let paths = hub.session(|session| match target.is_placed() {
        true => session.set_aside(target.id),
        false => session.remove_target(target.id),
    })?;
    target.state(|state| state.is_ready = false);
    let registry = &mut *hub.registry.borrow_mut();
    registry.set_aside_by_component.insert(component.node().id(), target.node.id());
    registry.set_aside.insert(target.node.id(), SetAside { target, paths, component });
    Some(())
}

fn take_back(hub: &Hub, node: InstanceId) -> Option<SetAside> {
    let registry = &mut *hub.registry.borrow_mut();
    let aside = registry.set_aside.remove(&node)?;
    registry.set_aside_by_component.remove(&aside.component.node().id());
    Some(aside)
}

/// The target of a node that has come back at `path`, if it had been set aside.
pub fn bring_back(hub: &Hub, node: InstanceId, path: PathKey) -> Option<Rc<Target>> {
    let SetAside { target, paths, .. } = take_back(hub, node)?;
    let first = if target.is_placed() { paths.first } else { path };
    hub.session(|session| session.bring_back(target.id, Paths { current: path, first }));
    ABSENT.set(TargetRef { hub, target: &target }, None);
    Some(target)
}

/// A component that is not registered is being freed.
pub fn note_freed_aside(component: InstanceId) {
    for hub in all_hubs() {
        let registry = &mut *hub.registry.borrow_mut();
        registry.freed_aside.extend(registry.set_aside_by_component.remove(&component));
    }
}

/// Follows up on those that have been freed. Only afterwards is it known what went with them.
pub fn update(hub: &Hub) {
    let freed = mem::take(&mut hub.registry.borrow_mut().freed_aside);
    for SetAside { target, paths, component } in
        freed.into_iter().filter_map(|node| take_back(hub, node))
    {
        component.end(TargetRef { hub, target: &target });
        hub.session(|session| session.clear_slots(target.id));
        hub.session(|session| session.forget_target(target.id));
        on_removed(hub, &target, paths);
    }
    tombstones::update(hub).into_iter().for_each(|node| _ = tell_absent_again(hub, node));
}

/// The node's scene is back. Another may have had its paths meanwhile, and clients have then forgotten it.
fn tell_absent_again(hub: &Hub, node: InstanceId) -> Option<()> {
    let aside = hub.registry.borrow().set_aside.get(&node).map(|it| (it.target.clone(), it.paths));
    let (target, paths) = aside.filter(|(_, at)| !hub.read(|it| it.has_target_at(at.current)))?;
    hub.session(|session| session.bring_back(target.id, paths));
    ABSENT.set(TargetRef { hub, target: &target }, Some(Value::Bool(true)));
    hub.session(|session| session.set_aside(target.id)).map(drop)
}

/// Has a client hide its copy for as long as the server's is absent. One that becomes the host leaves it so.
pub fn follow_absence(cx: TargetRef) {
    if cx.hub.read(|session| !session.is_host() && session.is_informed()) {
        set_hidden(cx, ABSENT.get(cx).is_some());
    }
}

pub fn set_hidden(cx: TargetRef, is_hidden: bool) {
    if cx.target.state(|state| mem::replace(&mut state.is_hidden, is_hidden)) != is_hidden {
        show_or_hide(cx);
    }
}
