//! Targets that were placed in a scene and freed on the server, which clients must free too.

use std::{iter, mem};

use godot::classes::node::InternalMode;
use godot::classes::notify::NodeNotification;
use interaction_core::scene::Paths;

use crate::prelude::*;
use crate::records::{Hub, SceneTombstones, Target, TargetRef};
use crate::world::is_doomed;

/// Follows up on a target that is no longer registered.
pub fn on_removed(hub: &Hub, target: &Target, paths: Paths) -> Option<()> {
    let is_gone = |node: WeakGd<Node>| node.get().is_none_or(is_doomed);
    (hub.is_server() && target.is_placed() && is_gone(target.node.cast())).then_some(())?;
    // The scene that lives on, and how many inner ones have gone with the target.
    let owners = target.state(|state| state.owners.clone());
    let freed = owners.iter().take_while(|&&owner| is_gone(owner)).count();
    add(hub, &owners[freed..], (target.id, paths, u8::try_from(freed).ok()?))
}

/// `scenes` are the one that the target was placed in, and those around that.
pub fn add(
    hub: &Hub,
    scenes: &[WeakGd<Node>],
    tombstone @ (id, paths, owners): (TargetId, Paths, u8),
) -> Option<()> {
    let (scene, level) = (scenes.first()?, *scenes.iter().rfind(|scene| scene.is_alive())?);
    let (is_in_tree, is_told) = (scene.in_tree().is_some(), level.in_tree().is_some());
    let tombstones = &mut hub.registry.borrow_mut().tombstones;
    let new = || SceneTombstones { list: Vec::new(), level, is_in_tree, is_told };
    let all = tombstones.entry(scene.id()).or_insert_with(new);
    all.list.push(tombstone);
    all.is_told |= is_told;
    is_told.then(|| hub.session(|session| session.add_tombstone(id, paths, owners)))
}

/// Withdraws the tombstones of the scenes that have ended or been set aside, as others may take their
/// paths. Those of a scene that has come back stand again.
pub fn update(hub: &Hub) {
    hub.registry.borrow_mut().tombstones.retain(
        |&scene, SceneTombstones { list, level, is_in_tree, is_told }| {
            let scene = WeakGd::<Node>::from_id(scene);
            let was_in_tree = mem::replace(is_in_tree, scene.in_tree().is_some());
            let stands = *is_in_tree || (scene.is_alive() && level.in_tree().is_some());
            let was_told = mem::replace(is_told, stands);
            hub.session(|session| {
                if was_told && !stands {
                    list.iter().for_each(|&(id, ..)| session.forget_target(id));
                } else if (stands && !was_told) || (*is_in_tree && !was_in_tree) {
                    for &(id, paths, owners) in list.iter() {
                        if !session.has_target_at(paths.current) {
                            session.add_tombstone(id, paths, owners);
                        }
                    }
                }
            });
            scene.is_alive()
        },
    );
}

/// The target, or with `owners` above 0 that scene root around it.
fn doomed_node(target: &Target, owners: u8) -> Option<Gd<Node>> {
    let scenes = target.state(|state| state.owners.clone());
    let doomed = iter::once(target.node.cast()).chain(scenes.iter().copied()).nth(owners.into());
    // A node that the game has spawned at the same path is not the one that the server freed.
    doomed.filter(|_| scenes.len() > owners.into())?.get()
}

/// Follows the server in freeing a target, together with that many scene roots around it.
pub fn destroy(target: &Target, owners: u8) {
    doomed_node(target, owners).iter_mut().for_each(|node| node.queue_free());
}

/// A placed target has arrived. A client that has a tombstone for its path may have loaded the server's
/// level, or be early for the next. So the target is only taken out of the tree, until the server says.
pub fn meet(cx: TargetRef) -> Option<()> {
    let (tombstone, owners) = cx.hub.session(|session| session.meet_tombstone(cx.target.id))?;
    let node = doomed_node(cx.target, owners).filter(|node| !node.is_queued_for_deletion())?;
    let (mut parent, index) = (node.get_parent()?, node.get_index());
    let (node, owner) = (WeakGd::new(&node), node.get_owner().as_ref().map(WeakGd::new));
    let keeper = Gd::from_init_fn(|base| InteractionKeeper { node, owner, index, base });
    let keepers = &mut cx.hub.registry.borrow_mut().keepers;
    let list = keepers.entry(tombstone).or_default();
    list.retain(|keeper| keeper.is_alive());
    list.push(WeakGd::new(&keeper).cast());
    parent.add_child_ex(&keeper).internal(InternalMode::BACK).done();
    cx.hub.later(move || {
        if let Some((node, mut parent)) =
            node.get().and_then(|node| Some((node.clone(), node.get_parent()?)))
        {
            parent.remove_child(&node);
        }
    });
    Some(())
}

/// The tombstone with the server's `id` no longer stands.
pub fn revive(hub: &Hub, id: TargetId) {
    let keepers = hub.registry.borrow_mut().keepers.remove(&id).unwrap_or_default();
    keepers.into_iter().for_each(|keeper| hub.later(move || _ = put_back(keeper.cast())));
}

fn put_back(keeper: WeakGd<InteractionKeeper>) -> Option<()> {
    let (node, owner, index) =
        keeper.read(|own: &InteractionKeeper| (own.node, own.owner, own.index))?;
    let (mut keeper, node) = (keeper.cast::<Node>().get()?, node.get());
    keeper.queue_free();
    let (mut parent, mut node) =
        (keeper.get_parent()?, node.filter(|node| node.get_parent().is_none())?);
    // A node that has left the tree has lost its owner. Its `_ready` may free it.
    let weak = WeakGd::new(&node);
    parent.add_child(&node);
    weak.get()?.get_parent().filter(|now| *now == parent)?;
    let last = parent.get_child_count() - 1;
    parent.move_child(&node, index.min(last));
    let owner = owner?.get().filter(|owner| owner.is_ancestor_of(&node))?;
    node.set_owner(&owner);
    Some(())
}

/// Stands where a node was taken out of the tree, and takes that along when its parent is freed.
#[derive(GodotClass)]
#[class(no_init, internal, base = Node)]
struct InteractionKeeper {
    node: WeakGd<Node>,
    owner: Option<WeakGd<Node>>,
    index: i32,
    base: Base<Node>,
}

#[godot_api]
impl INode for InteractionKeeper {
    fn on_notification(&mut self, what: NodeNotification) {
        if what == NodeNotification::PREDELETE && !self.base().is_queued_for_deletion() {
            self.node
                .get()
                .filter(|node| node.get_parent().is_none())
                .into_iter()
                .for_each(Gd::free);
        }
    }
}
