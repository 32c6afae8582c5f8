//! Targets that were placed in a scene and freed on the server, which clients must free too.

use std::{iter, mem};

use interaction_core::scene::Paths;

use crate::prelude::*;
use crate::records::{Hub, Target};
use crate::world::is_doomed;

/// Follows up on a target that is no longer registered.
pub fn on_removed(hub: &Hub, target: Rc<Target>, paths: Paths) {
    let owners = target.state(|state| state.owners.clone());
    if !hub.is_server() || owners.is_empty() {
        return;
    }
    let is_gone = |node: WeakGd<Node>| node.get().is_none_or(is_doomed);
    // The scene that lives on, and how many inner ones have gone with the target.
    let freed = owners.iter().take_while(|&&owner| is_gone(owner)).count();
    let scene =
        owners.get(freed).filter(|scene| scene.in_tree().is_some() && is_gone(target.node.cast()));
    if let Some((scene, freed)) = scene.zip(u8::try_from(freed).ok()) {
        hub.registry.borrow_mut().tombstones.entry(scene.id()).or_default().push(target.id);
        hub.session(|session| session.add_tombstone(target.id, paths, freed));
    } else if target.node.in_tree().is_none()
        && owners.iter().any(|owner| owner.in_tree().is_some())
    {
        hub.registry.borrow_mut().set_aside.push((target, paths));
    }
}

/// Adds the targets that have been freed since they were set aside, and drops those of ended scenes.
pub fn update(hub: &Hub) {
    let set_aside = mem::take(&mut hub.registry.borrow_mut().set_aside);
    set_aside.into_iter().for_each(|(target, paths)| on_removed(hub, target, paths));
    let tombstones = &mut hub.registry.borrow_mut().tombstones;
    let ended =
        tombstones.extract_if(|&scene, _| WeakGd::<Node>::from_id(scene).in_tree().is_none());
    ended
        .flat_map(|(_, targets)| targets)
        .for_each(|id| hub.session(|session| session.remove_tombstone(id)));
}

/// Follows the server in freeing a target, together with that many scene roots around it.
pub fn destroy(target: &Target, owners: u8) {
    let scenes = target.state(|state| state.owners.clone());
    let doomed = iter::once(target.node.cast()).chain(scenes.iter().copied()).nth(owners.into());
    // A node that the game has spawned at the same path is not the one that the server freed.
    if let Some(mut node) = doomed.filter(|_| scenes.len() > owners.into()).and_then(WeakGd::get) {
        node.queue_free();
    }
}
