//! One hub for each `MultiplayerAPI`. They appear and go by themselves.

use godot::classes::Engine;
use godot::classes::node::InternalMode;

use super::endpoint::{InteractionHub, is_resting};
use super::missing;
use super::registry::{
    add_component, add_hand, evict, hub_with, in_tree, members, register_all_again,
};
use super::signals::emit_signals;
use super::transport::{abandon_debug, refresh_api, refresh_link};
use crate::engine::script::defer;
use crate::prelude::*;
use crate::records::{Hub, Member, all_hubs, with_hubs};
use crate::world::ancestors;

/// A hub with nothing to do looks for a connection once in so many frames.
const DORMANT_FRAMES: u32 = 8;

/// Opens the hub of the default `MultiplayerAPI`, so that a peer in a menu can be talked to.
pub fn open_default() {
    let engine = Engine::singleton();
    let tree = engine.get_main_loop().and_then(|main_loop| main_loop.as_a::<SceneTree>());
    if let Some(root) = tree.filter(|_| !engine.is_editor_hint()).and_then(|tree| tree.get_root()) {
        install(&at_root(root.up()));
    }
}

/// Closes the hubs whose root has gone, and mends one whose endpoint the game has freed.
pub fn maintain_all() {
    missing::add_tombstones(hub_of);
    for hub in all_hubs() {
        let frames = hub.schedule.borrow_mut().dormant_frames.as_mut().map(|frames| {
            *frames = (*frames + 1) % DORMANT_FRAMES;
            *frames
        });
        if frames == Some(0) {
            refresh_link(&hub);
        } else if frames.is_some() && is_resting(&hub) {
            continue;
        }
        if hub.root.is_alive() {
            install(&hub);
        } else {
            members(&hub).iter().for_each(evict);
            with_hubs(|hubs| hubs.retain(|other| !Rc::ptr_eq(other, &hub)));
            abandon_debug(&hub);
            emit_signals(&hub);
        }
    }
}

/// The hub that serves `node`. None outside the tree and in the editor.
pub fn hub_of(node: &Gd<Node>) -> Option<Rc<Hub>> {
    if !node.is_inside_tree() || Engine::singleton().is_editor_hint() {
        return None;
    }
    let api = node.get_multiplayer();
    let serves = |hub: &Rc<Hub>| {
        let is_above = |root: &Gd<Node>| root == node || root.is_ancestor_of(node);
        hub.root.in_tree().filter(is_above).is_some_and(|root| root.get_multiplayer() == api)
    };
    all_hubs().into_iter().find(serves).or_else(|| {
        let root =
            ancestors(node.clone()).take_while(|node| node.get_multiplayer() == api).last()?;
        let hub = at_root(root);
        // A node cannot be given a child while it is entering the tree.
        let installed = Rc::downgrade(&hub);
        defer(move || installed.upgrade().iter().for_each(install));
        Some(hub)
    })
}

/// Registers a node that has entered the tree or has a new path.
pub fn enter(member: &Member) {
    let Some(node) = in_tree(member) else { return };
    let (current, is_hand) = (hub_with(member), matches!(member, Member::Interactor(_)));
    let is_own_target =
        !matches!(member, Member::Component(component) if !component.is_own_target());
    let above = || node.get_parent_node_3d().or_else(|| node.get_parent()?.as_a());
    let Some(target) = is_own_target.then(|| node.clone()).or_else(above) else { return };
    let parent = target.get_parent();
    // Siblings enter together, and a wrong guess is corrected when the node is introduced.
    let beside = |hub: &Rc<Hub>| {
        parent.as_ref().is_some_and(|parent| hub.registry.borrow().paths.is_last_parent(parent))
    };
    let guess =
        (current.is_none() && !is_hand).then(|| all_hubs().into_iter().find(beside)).flatten();
    let is_guessed = guess.is_some();
    let Some(hub) = guess.or_else(|| hub_of(&node.up())) else { return };
    if current.is_some_and(|current| !Rc::ptr_eq(&current, &hub)) {
        evict(member);
    }
    if !is_guessed {
        refresh_api(&hub);
        refresh_link(&hub);
    }
    match member {
        Member::Component(component) => add_component(&hub, component, &target, parent.as_ref()),
        Member::Interactor(interactor) => add_hand(&hub, interactor, &node),
    }
    hub.registry.borrow_mut().arrivals.push(member.clone());
}

fn at_root(root: Gd<Node>) -> Rc<Hub> {
    let root = WeakGd::new(&root);
    all_hubs().into_iter().find(|hub| hub.root == root).unwrap_or_else(|| {
        // The root's branch may have nodes that registered before it had an API of its own.
        all_hubs().iter().for_each(|other| register_all_again(other));
        let hub = Rc::new(Hub::new(root, enter));
        with_hubs(|hubs| hubs.push(hub.clone()));
        hub
    })
}

fn install(hub: &Rc<Hub>) {
    let is_installed = hub.schedule.borrow().endpoint.is_some_and(WeakGd::is_alive);
    if let Some(mut root) = (!is_installed).then(|| hub.root.get()).flatten() {
        let endpoint = InteractionHub::create();
        hub.schedule.borrow_mut().endpoint = Some(WeakGd::new(&endpoint).cast());
        hub.schedule.borrow_mut().dormant_frames = None;
        root.add_child_ex(&endpoint).internal(InternalMode::BACK).done();
    }
}
