//! Gives the tree the targets of a save: it brings back, moves, frees and adds nodes.

use godot::classes::{MultiplayerSpawner, ResourceUid};
use interaction_core::net::protocol::Recipe;
use interaction_core::save::{Save, SavedTarget, is_belonging, is_within};
use interaction_core::{FastMap, FastSet};

use super::paths::{Names, unique_name};
use super::survey::{Lost, Member, Origin, Survey};
use crate::engine::convert::affine;
use crate::gear::inventory::{InventoryRecord, contents};
use crate::hub::{apply_events, evict, introduce_early, note_first_path};
use crate::prelude::*;
use crate::records::{self, Hub, TargetRef};
use crate::world::remake::{living_at, move_to, revive, spawn, split};
use crate::world::{is_doomed, subtree};

/// By their files. None for one that the project no longer has.
pub type Scenes<'a> = FastMap<&'a str, Option<Gd<PackedScene>>>;

/// Returns the names, with the belongings that it has made. None if a script has freed the root.
pub fn arrange(
    hub: &Hub,
    now: Survey,
    save: &Save,
    scenes: &Scenes,
    skipped: &mut Vec<String>,
) -> Option<Names> {
    let is_gone = |key: &str| save.has_lost(key);
    let is_unwanted = |member: &&Member| match (&member.origin, save.targets.get(&member.key)) {
        _ if is_belonging(&member.key) => now.names.is_belonging(member.target.node.id()),
        (Origin::Placed, saved) => {
            is_gone(&member.key)
                && saved.is_none_or(|it| it.moved_to.is_none())
                && !member.is_carried_off
        }
        (Origin::Spawned(scene), Some(saved)) => saved.scene.as_ref() != Some(scene),
        (Origin::Built, Some(saved)) => saved.scene.is_some(),
        (_, None) => !member.is_carried_off,
    };
    let unwanted: FastMap<_, _> = now
        .members
        .iter()
        .filter(is_unwanted)
        .map(|it| (it.key.as_str(), it.target.node))
        .collect();
    let is_wanted = |lost: &&Lost| {
        let has_moved = save.targets.get(&lost.key).is_some_and(|it| it.moved_to.is_some());
        let is_replaced = |path: &str| save.is_spawned(path) && now.names.find(path).is_none();
        (has_moved || !(is_gone(&lost.key) || is_within(&lost.key, is_replaced)))
            && !is_within(&lost.key, |path| path != lost.key && unwanted.contains_key(path))
    };
    let mut names = Names::new(&now.names.root.in_tree()?);
    let back = bring_back(hub, &names, now.lost.iter().filter(is_wanted).collect(), skipped);

    let placed = now.members.iter().filter(|it| {
        it.origin == Origin::Placed && !is_belonging(&it.key) && !unwanted.contains_key(&*it.key)
    });
    let mut moves: Vec<_> =
        placed.map(|it| (it.key.as_str(), it.target.node.cast())).chain(back).collect();
    let destination = |key: &'_ str| {
        save.targets.get(key).and_then(|it| it.moved_to.clone()).unwrap_or_else(|| key.into())
    };
    // Out of what is about to be freed now, and into what is about to be added afterwards.
    moves.retain(|&(key, node)| put_at(hub, &names, node, &destination(key)).is_none());
    unwanted.values().for_each(|node| _ = remove(hub, node.cast()));
    for (key, saved) in &save.targets {
        let Some(file) =
            saved.scene.as_deref().filter(|_| is_belonging(key) || names.find(key).is_none())
        else {
            continue;
        };
        let made = scenes[file].as_ref().and_then(|scene| add(hub, &names, key, saved, scene));
        if let Some(made) = made.filter(|_| is_belonging(key) && !key.contains('/')) {
            names.add_belonging(key.clone(), made);
        }
    }
    // What has just been added may have parts that had been moved out of it.
    let parts = save.targets.iter().filter(|(_, saved)| saved.moved_to.is_some());
    let parts = parts.filter_map(|(key, _)| Some((key.as_str(), WeakGd::new(&names.find(key)?))));
    moves.extend(parts.filter(|&(key, _)| save.is_in_spawned(key)));
    introduce_early(hub);
    moves.retain(|&(key, node)| {
        node.is_alive() && put_at(hub, &names, node, &destination(key)).is_none()
    });
    // New instances have come with all their parts, and a part has come back with what it was in.
    let was_lost: FastSet<_> = now.lost.iter().map(|lost| &lost.key).collect();
    let is_surplus = |key: &&String| {
        !save.is_spawned(key) && (save.is_in_spawned(key) || was_lost.contains(key))
    };
    let surplus =
        save.gone.iter().filter(is_surplus).filter_map(|key| Some(WeakGd::new(&names.find(key)?)));
    for node in surplus.collect::<Vec<_>>() {
        hub.target_at(node.id()).and_then(|_| remove(hub, node));
    }
    skipped.extend(moves.into_iter().map(|(key, _)| destination(key)));
    Some(names)
}

/// Gives the level back its lost targets. Returns their nodes, which may yet have to be moved.
fn bring_back<'a>(
    hub: &Hub,
    names: &Names,
    lost: Vec<&'a Lost>,
    skipped: &mut Vec<String>,
) -> Vec<(&'a str, WeakGd<Node>)> {
    let aside: FastMap<_, _> =
        hub.registry.borrow().set_aside.values().map(|it| (it.target.id, it.target.node)).collect();
    let (mut back, mut freed) = (Vec::new(), FastMap::<_, Vec<_>>::default());
    for lost in lost {
        let node = hub.target(lost.id).map(|target| target.node).or(aside.get(&lost.id).copied());
        match node
            .and_then(|node| node.cast::<Node>().get())
            .filter(|node| !is_doomed(node.clone()))
        {
            Some(node) => back.push((lost.key.as_str(), WeakGd::new(&node))),
            None => freed.entry(lost.level.id()).or_default().push(lost),
        }
    }
    for (level, lost) in freed {
        let Some(level) = WeakGd::<Node>::from_id(level).in_tree() else { continue };
        lost.iter()
            .filter_map(|lost| hub.target(lost.id))
            .for_each(|doomed| _ = remove(hub, doomed.node.cast()));
        revive(&level, &lost.iter().map(|lost| lost.path_in_level.as_str()).collect::<Vec<_>>());

        introduce_early(hub);
        for Lost { key, .. } in lost {
            let Some(target) = names.find(key).and_then(|node| hub.target_at(node.instance_id()))
            else {
                skipped.push(key.clone());
                continue;
            };
            tell_clients(hub, target.node.cast());
            back.push((key, target.node.cast()));
        }
    }
    back
}

/// None if there is no such place, or another node has it.
fn put_at(hub: &Hub, names: &Names, weak: WeakGd<Node>, path: &str) -> Option<()> {
    let node = weak.get()?;
    if !node.is_inside_tree() || names.path_of(&node).as_deref() != Some(path) {
        move_to(node, names.find(split(path).0)?, split(path).1)?;
        tell_clients(hub, weak);
    }
    Some(())
}

/// Has the clients bring back a placed target too, or move theirs to where it is now.
fn tell_clients(hub: &Hub, node: WeakGd<Node>) -> Option<()> {
    let target = hub.target_at(node.id())?;
    note_first_path(hub, &target);
    let level = target.state(|state| state.owners.last().copied())?.in_tree()?;
    let first = hub
        .registry
        .borrow()
        .losses
        .first_paths
        .get(&level.instance_id())?
        .get(&target.id)?
        .clone();
    let (level, path) = (
        GString::from(&hub.root.in_tree()?.get_path_to(&level)).to_string(),
        hub.path_to(&target.node.in_tree()?),
    );
    hub.session(|session| session.add_recipe(target.id, Recipe::Placed { level, first, path }));
    Some(())
}

/// Frees a node, and ends its targets and gives up its name at once.
fn remove(hub: &Hub, weak: WeakGd<Node>) -> Option<()> {
    let mut node = weak.in_tree()?;
    node.queue_free();
    for target in subtree::<Node>(node)
        .filter_map(|node| hub.target_at(node.instance_id()))
        .collect::<Vec<_>>()
    {
        note_first_path(hub, &target);
        // The save says what becomes of an inventory's items.
        for (_, item) in contents(TargetRef { hub, target: &target }) {
            hub.session(|session| session.take_slot_from(item.id));
        }
        apply_events(hub);
        target
            .components()
            .into_iter()
            .for_each(|component| evict(&records::Member::Component(component)));
    }
    let node = weak.get()?;
    node.get_parent().map(|mut parent| parent.remove_child(&node))
}

fn add(
    hub: &Hub,
    names: &Names,
    key: &str,
    saved: &SavedTarget,
    scene: &Gd<PackedScene>,
) -> Option<WeakGd<Node>> {
    let (parent, name) = if is_belonging(key) && !key.contains('/') {
        (parent_for(hub, names, saved)?, unique_name(scene.get_state()?.get_node_name(0)))
    } else {
        names.find(key).is_none().then_some(())?;
        (names.find(split(key).0)?, split(key).1.to_owned())
    };
    living_at(&parent, &name);
    let is_replicated = has_spawner(&parent, &scene.get_path());
    let made = spawn(scene, parent, &name, saved.transform().map(ToEngine::to_engine))?;
    let (node, target) = (made.cast::<Node3D>().in_tree()?, hub.target_at(made.id())?);
    if !is_replicated {
        let (scene, path) = (scene.get_path().to_string(), hub.path_to(&node));
        let recipe = Recipe::Spawned {
            scene,
            path,
            transform: affine(node.get_transform()).to_cols_array(),
        };
        hub.session(|session| session.add_recipe(target.id, recipe));
    }
    Some(made)
}

/// The `item_parent` of a belonging's inventory, or else of any of the root's, or else the root's parent.
pub fn parent_for(hub: &Hub, names: &Names, saved: &SavedTarget) -> Option<Gd<Node>> {
    let own = saved.item.as_ref().and_then(|item| names.find(&item.slot.as_ref()?.inventory));
    let root = names.root.in_tree()?;
    let chosen = own.into_iter().chain(subtree(root.clone())).find_map(|node| {
        hub.target_at(node.instance_id())?
            .component::<InventoryRecord>()?
            .config
            .borrow()
            .item_parent?
            .in_tree()
    });
    chosen.or_else(|| root.get_parent())
}

/// Whether one of the game's spawners sends an instance of `file` under `parent` to the clients.
fn has_spawner(parent: &Gd<Node>, file: &GString) -> bool {
    let listener = |connection: VarDictionary| {
        connection
            .get("callable")?
            .try_to::<Callable>()
            .ok()?
            .object()?
            .as_a::<MultiplayerSpawner>()
    };
    parent.get_signal_connection_list("child_entered_tree").iter_shared().filter_map(listener).any(
        |spawner| {
            (0..spawner.get_spawnable_scene_count())
                .any(|index| ResourceUid::ensure_path(&spawner.get_spawnable_scene(index)) == *file)
        },
    )
}
