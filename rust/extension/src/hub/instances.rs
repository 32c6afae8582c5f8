//! One hub for each `MultiplayerAPI`. They appear and go by themselves.

use std::cell::RefCell;
use std::rc::Rc;

use godot::classes::node::InternalMode;
use godot::classes::{Engine, MultiplayerApi};
use godot::prelude::*;

use super::{Hub, InteractionHub};
use crate::engine::casts::Cast;
use crate::engine::weak::WeakGd;
use crate::world::ancestors;

thread_local! {
    static HUBS: RefCell<Vec<Rc<Hub>>> = const { RefCell::new(Vec::new()) };
}

pub(super) fn all() -> Vec<Rc<Hub>> {
    HUBS.with_borrow(Vec::clone)
}

/// Opens the hub of the default `MultiplayerAPI`, so that a peer in a menu can be talked to.
pub fn open_default() {
    let engine = Engine::singleton();
    let tree = engine.get_main_loop().and_then(|main_loop| main_loop.as_a::<SceneTree>());
    if let Some(root) = tree.filter(|_| !engine.is_editor_hint()).and_then(|tree| tree.get_root()) {
        Hub::at_root(root.up()).install();
    }
}

/// Closes the hubs whose root has gone, and mends one whose endpoint the game has freed.
pub fn maintain_all() {
    for hub in all() {
        if hub.root.is_alive() {
            hub.install();
        } else {
            HUBS.with_borrow_mut(|hubs| hubs.retain(|other| !Rc::ptr_eq(other, &hub)));
            hub.evict_all();
            hub.abandon_debug();
            hub.tell();
        }
    }
}

pub fn drop_all() {
    drop(HUBS.take());
}

impl Hub {
    /// The hub that serves `node`. None outside the tree and in the editor.
    pub fn of(node: &Gd<Node>) -> Option<Rc<Self>> {
        if !node.is_inside_tree() || Engine::singleton().is_editor_hint() {
            return None;
        }
        let api = node.get_multiplayer();
        let under_root = |hub: &Rc<Self>| {
            hub.root.get().is_some_and(|root| root == *node || root.is_ancestor_of(node))
        };
        all().into_iter().find(|hub| hub.api() == api && under_root(hub)).or_else(|| {
            let root =
                ancestors(node.clone()).take_while(|node| node.get_multiplayer() == api).last()?;
            let hub = Self::at_root(root.clone());
            // A node cannot be given a child while it is entering the tree.
            let installed = Rc::downgrade(&hub);
            root.clone()
                .run_deferred_gd(move |_| installed.upgrade().iter().for_each(Hub::install));
            Some(hub)
        })
    }

    fn at_root(root: Gd<Node>) -> Rc<Self> {
        let root = WeakGd::new(&root);
        all().into_iter().find(|hub| hub.root == root).unwrap_or_else(|| {
            // Its branch may have nodes that registered before it had an API of its own.
            all().iter().for_each(|other| other.reseat_all());
            let hub = Rc::new(Self::new(root));
            HUBS.with_borrow_mut(|hubs| hubs.push(hub.clone()));
            hub
        })
    }

    pub(super) fn api(&self) -> Option<Gd<MultiplayerApi>> {
        self.root.in_tree()?.get_multiplayer()
    }

    fn install(self: &Rc<Self>) {
        if self.endpoint.get().is_some_and(WeakGd::is_alive) {
            return;
        }
        if let Some(mut root) = self.root.get() {
            let endpoint = InteractionHub::serving(self);
            self.endpoint.set(Some(WeakGd::new(&endpoint)));
            root.add_child_ex(&endpoint).internal(InternalMode::BACK).done();
        }
    }
}
