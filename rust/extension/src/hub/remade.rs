//! Has a client make the targets that the server has added by loading a save, and free them again.

use std::mem;

use glam::Affine3;
use interaction_core::net::protocol::Recipe;
use interaction_core::scene::PathKey;
use interaction_core::{FastMap, FastSet};

use crate::prelude::*;
use crate::records::tombstones::Made;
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
    let is_missing = |made: &Option<Made>| !made.as_ref().is_some_and(|it| it.node.is_alive());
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
    let ended: Vec<_> = ended
        .into_iter()
        .filter_map(|id| Some((id, hub.registry.borrow_mut().losses.made.remove(&id)??)))
        .collect();
    undo(hub, ended);
    for id in standing {
        let root = hub.root.in_tree()?;
        let node = match hub.read(|session| session.recipe(id).cloned())? {
            Recipe::Spawned { scene, path, transform } => living_at(&root, &path)
                .map(|node| WeakGd::new(&node))
                .or_else(|| {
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
                .map(|node| Made { node, came_from: None }),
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

/// Takes back what was done for recipes that have ended.
fn undo(hub: &Hub, ended: Vec<(TargetId, Made)>) {
    if ended.is_empty() || hub.is_server() {
        return;
    }
    // A later load may have taken the node over.
    let wanted: FastSet<_> =
        hub.registry.borrow().losses.made.values().flatten().map(|it| it.node.id()).collect();
    for (id, made) in ended.into_iter().filter(|(_, made)| !wanted.contains(&made.node.id())) {
        if !hub.target_at(made.node.id()).is_some_and(|it| it.is_placed()) {
            made.node.get().into_iter().for_each(|mut node| node.queue_free());
        } else if !hub.read(|session| session.has_tombstone(id)) {
            // The recipe was for the server's last level, and this may be the next.
            move_back(made);
        }
    }
}

fn move_back(Made { node, came_from }: Made) -> Option<()> {
    let (parent, transform) = *came_from?;
    let name = node.in_tree()?.get_name().to_string();
    move_to(node.in_tree()?, parent.in_tree()?, &name)?;
    node.cast::<Node3D>().get().map(|mut node| node.set_transform(transform))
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
        let made = both.and_then(|(node, parent)| {
            let before =
                node.get_parent().filter(|before| *before != parent).zip(node.as_a::<Node3D>());
            let came_from =
                before.map(|(before, node)| Box::new((WeakGd::new(&before), node.get_transform())));
            Some(Made { node: WeakGd::new(&node), came_from })
                .filter(|_| move_to(node, parent, name).is_some())
        });
        hub.registry.borrow_mut().losses.made.insert(target.id, made);
    }
    Some(())
}
