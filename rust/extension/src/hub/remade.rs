//! Has a client make the targets that the server has added by loading a save, and free them again.

use std::mem;

use glam::Affine3;
use interaction_core::FastMap;
use interaction_core::net::protocol::Recipe;

use crate::prelude::*;
use crate::records::{Hub, all_hubs};
use crate::world::remake::{living_at, revive, spawn, split};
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
    let (mut lost, mut scenes) = (FastMap::<_, Vec<_>>::default(), FastMap::default());
    let (standing, ended): (Vec<_>, Vec<_>) =
        due.into_iter().partition(|&id| hub.read(|it| it.recipe(id).is_some()));
    for id in ended {
        let node =
            hub.registry.borrow_mut().losses.made.remove(&id).flatten().and_then(WeakGd::get);
        // One that has a place in a level goes by its tombstone.
        node.filter(|node| !hub.is_server() && node.get_owner().is_none())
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
            Recipe::Placed { level, path } => {
                lost.entry(level).or_default().push((id, path));
                None
            }
        };
        hub.registry.borrow_mut().losses.made.insert(id, node);
    }
    for (level, targets) in lost {
        let Some(level) = hub.root.in_tree()?.get_node_or_null(&level) else { continue };
        let weak = WeakGd::new(&level);
        revive(&level, &targets.iter().map(|(_, path)| path.as_str()).collect::<Vec<_>>());
        let found = |(id, path): (_, String)| {
            (
                id,
                weak.get()
                    .and_then(|level| level.get_node_or_null(&path))
                    .as_ref()
                    .map(WeakGd::new),
            )
        };
        let nodes: Vec<_> = targets.into_iter().map(found).collect();
        hub.registry.borrow_mut().losses.made.extend(nodes);
    }
    Some(())
}
