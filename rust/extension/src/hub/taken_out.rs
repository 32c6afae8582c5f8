//! What a client does with a placed target that the server has a tombstone for.
//!
//! It frees one that the server has freed while both had it. Any other it only takes out of the tree,
//! as this client may be early for the server's next level. That one returns when the tombstone ends.

use std::cell::Cell;
use std::{iter, mem};

use godot::classes::node::InternalMode;
use godot::classes::notify::NodeNotification;
use interaction_core::FastMap;
use interaction_core::net::protocol::Tombstone;
use interaction_core::scene::Paths;

use crate::prelude::*;
use crate::records::tombstones::TakenOut;
use crate::records::{Hub, TargetRef, all_hubs};
use crate::world::subtree;

/// The target, or the scene root around it that the server has lost.
fn lost_node(cx: TargetRef, tombstone: Tombstone) -> Option<WeakGd<Node>> {
    let owners = cx.target.state(|state| state.owners.clone());
    let mut nodes = iter::once(cx.target.node.cast()).chain(owners.iter().copied());
    // A node that the game has spawned at the same path is not the one that the server freed.
    nodes.nth(tombstone.scenes.into()).filter(|_| owners.len() > tombstone.scenes.into())
}

/// A tombstone has come for a target that is here.
pub fn destroy(cx: TargetRef, tombstone: Tombstone) {
    match lost_node(cx, tombstone).and_then(WeakGd::get) {
        Some(mut node) if tombstone.is_freed => node.queue_free(),
        _ => take_out(cx, tombstone),
    }
}

pub fn take_out(cx: TargetRef, tombstone: Tombstone) {
    let node = lost_node(cx, tombstone).map(|node| (node, tombstone.paths));
    cx.hub.registry.borrow_mut().losses.to_take_out.extend(node);
    review_later(cx.hub);
}

/// Has the tree made to agree with the tombstones, once scripts may run.
pub fn review_later(hub: &Hub) {
    if !mem::replace(&mut hub.registry.borrow_mut().losses.is_review_due, true) {
        hub.later(|| all_hubs().iter().for_each(|hub| review(hub)));
    }
}

fn review(hub: &Hub) {
    let (nodes, taken) = {
        let losses = &mut hub.registry.borrow_mut().losses;
        if !mem::take(&mut losses.is_review_due) {
            return;
        }
        (mem::take(&mut losses.to_take_out), mem::take(&mut losses.taken_out))
    };
    let is_wanted = |paths| hub.read(|session| session.lacks_tombstone(paths));
    let (mut back, mut out): (Vec<_>, Vec<_>) =
        taken.iter().filter_map(|taken| taken.upgrade()).partition(|it| is_wanted(it.paths));
    back.sort_by_key(|taken| taken.index);
    back.iter().for_each(|taken| _ = put_back(taken));
    out.extend(take_all(nodes.into_iter().filter(|&(_, paths)| !is_wanted(paths))));
    hub.registry.borrow_mut().losses.taken_out.extend(out.iter().map(Rc::downgrade));
}

/// Reads all places before it changes any, as each change has Godot count the siblings again.
fn take_all(nodes: impl Iterator<Item = (WeakGd<Node>, Paths)>) -> Vec<Rc<TakenOut>> {
    let planned: Vec<_> = nodes.filter_map(|(node, paths)| plan(node, paths)).collect();
    let mut by_parent = FastMap::<_, Vec<_>>::default();
    planned.iter().for_each(|it| by_parent.entry(it.parent.id()).or_default().push(it.clone()));
    for (parent, kept) in by_parent {
        if let Some(mut parent) = WeakGd::<Node>::from_id(parent).get() {
            let keeper = Gd::from_init_fn(|base| InteractionKeeper { kept, base });
            parent.add_child_ex(&keeper).internal(InternalMode::FRONT).done();
        }
    }
    for taken in &planned {
        match taken.node.get().and_then(WeakGd::get).zip(taken.parent.get()) {
            Some((node, mut parent)) if node.get_parent().as_ref() == Some(&parent) => {
                parent.remove_child(&node)
            }
            _ => taken.node.set(None),
        }
    }
    planned
}

fn plan(weak: WeakGd<Node>, paths: Paths) -> Option<Rc<TakenOut>> {
    let node = weak.get().filter(|node| !node.is_queued_for_deletion())?;
    let with_owner = |node: Gd<Node>| Some([&node, &node.get_owner()?].map(WeakGd::new));
    Some(Rc::new(TakenOut {
        node: Cell::new(Some(weak)),
        paths,
        parent: WeakGd::new(&node.get_parent()?),
        index: node.get_index(),
        owned: subtree(node).filter_map(with_owner).collect(),
    }))
}

fn put_back(taken: &TakenOut) -> Option<()> {
    let weak = taken.node.take()?;
    taken.parent.get()?.add_child(&weak.get().filter(|node| node.get_parent().is_none())?);
    // Its scripts have run, and may have moved or freed it.
    let (node, mut parent) = (weak.get()?, taken.parent.get()?);
    node.get_parent().filter(|now| *now == parent)?;
    let last = parent.get_child_count() - 1;
    parent.move_child(&node, taken.index.min(last));
    for (mut node, owner) in taken.owned.iter().filter_map(|[a, b]| a.get().zip(b.get())) {
        if node.get_owner().is_none() && owner.is_ancestor_of(&node) {
            node.set_owner(&owner);
        }
    }
    Some(())
}

/// Stands beside the places of nodes that were taken out, and frees those when their parent is freed.
#[derive(GodotClass)]
#[class(no_init, internal, base = Node)]
struct InteractionKeeper {
    kept: Vec<Rc<TakenOut>>,
    base: Base<Node>,
}

#[godot_api]
impl INode for InteractionKeeper {
    fn on_notification(&mut self, what: NodeNotification) {
        if what == NodeNotification::PREDELETE {
            let nodes = self.kept.iter().filter_map(|taken| taken.node.take()?.get());
            nodes.filter(|node| node.get_parent().is_none()).for_each(Gd::free);
        }
    }
}
