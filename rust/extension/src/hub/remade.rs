//! Has a client make the targets that the server has added by loading a save, and free them again.

use std::mem;

use glam::Affine3;
use interaction_core::FastMap;
use interaction_core::net::protocol::Recipe;
use interaction_core::scene::PathKey;

use crate::prelude::*;
use crate::records::{Hub, all_hubs};
use crate::world::is_doomed;
use crate::world::remake::{join, living_at, move_to, revive, spawn, split};
use crate::world::scene_files::load_target_scene;

/// Has the targets with these ids of the server's looked at, once scripts may run.
pub fn look_at(hub: &Hub, ids: impl IntoIterator<Item = TargetId>) {
    let due = &mut hub.registry.borrow_mut().losses.to_make;
    let was_due = !due.is_empty();
    due.extend(ids);
    if !was_due && !due.is_empty() {
        hub.later(|| all_hubs().iter().for_each(|hub| _ = review(hub)));
    }
}

/// Nodes have come, and one of them may be the level that a target has been waiting for.
pub fn retry(hub: &Hub) {
    let is_missing = |node: &Option<WeakGd<Node>>| !node.is_some_and(WeakGd::is_alive);
    let missing: Vec<_> = hub
        .registry
        .borrow()
        .losses
        .made
        .iter()
        .filter(|(_, node)| is_missing(node))
        .map(|(&id, _)| id)
        .collect();
    look_at(hub, missing);
}

/// The connection has changed. A peer that has become the host keeps what it has made.
pub fn start_over(hub: &Hub) {
    let ids: Vec<_> = hub.registry.borrow().losses.made.keys().copied().collect();
    look_at(hub, ids);
}

fn review(hub: &Hub) -> Option<()> {
    let due = mem::take(&mut hub.registry.borrow_mut().losses.to_make);
    let (mut placed, mut scenes) = (FastMap::<_, Vec<_>>::default(), FastMap::default());
    let (standing, ended): (Vec<_>, Vec<_>) =
        due.into_iter().partition(|&id| hub.read(|it| it.recipe(id).is_some()));
    for id in ended {
        let node =
            hub.registry.borrow_mut().losses.made.remove(&id).flatten().and_then(WeakGd::get);
        // One that has a place in a level goes by its tombstone.
        node.filter(|node| {
            !hub.is_server() && !hub.target_at(node.instance_id()).is_some_and(|it| it.is_placed())
        })
        .into_iter()
        .for_each(|mut node| node.queue_free());
    }
    for id in standing {
        let root = hub.root.in_tree()?;
        let node = match hub.read(|session| session.recipe(id).cloned())? {
            Recipe::Spawned { scene, path, transform } => {
                living_at(&root, &path).map(|node| WeakGd::new(&node)).or_else(|| {
                    let (parent, name) = split(&path);
                    let scene = scenes
                        .entry(scene)
                        .or_insert_with_key(|scene| load_target_scene(scene).ok())
                        .as_ref()?;
                    spawn(
                        scene,
                        root.get_node_or_null(parent)?,
                        name,
                        Some(Affine3::from_cols_array(&transform).to_engine()),
                    )
                })
            }
            Recipe::Placed { level, first, path } => {
                placed.entry(level).or_default().push(Placed { id, first, path });
                None
            }
        };
        hub.registry.borrow_mut().losses.made.insert(id, node);
    }
    placed.iter().for_each(|(level, targets)| _ = put_in_level(hub, level, targets));
    Some(())
}

struct Placed {
    id: TargetId,
    first: String,
    path: String,
}

fn put_in_level(hub: &Hub, level: &str, targets: &[Placed]) -> Option<()> {
    // The game may have moved it on this peer too.
    let find = |Placed { first, .. }: &Placed| {
        let target = hub.read(|session| session.target_at(PathKey::of(&join(level, first))))?;
        hub.target(target)?.node.cast::<Node>().in_tree().filter(|node| !is_doomed(node.clone()))
    };
    let lost: Vec<_> = targets
        .iter()
        .filter(|target| find(target).is_none())
        .map(|it| it.first.as_str())
        .collect();
    revive(&hub.root.in_tree()?.get_node_or_null(level)?, &lost);
    for target in targets {
        let ((parent, name), root) = (split(&target.path), hub.root.in_tree()?);
        let both = find(target).zip(root.get_node_or_null(parent));
        let node = both.and_then(|(node, parent)| {
            Some(WeakGd::new(&node)).filter(|_| move_to(node, parent, name).is_some())
        });
        hub.registry.borrow_mut().losses.made.insert(target.id, node);
    }
    Some(())
}
