//! Placed targets that the server has freed before their level entered the tree.
//!
//! By the time that a component hears of that, its target has lost its parent and its owner. So one
//! that is no scene of its own remembers its parent, and a level from a file is compared with that.

use std::cell::RefCell;
use std::iter;

use godot::classes::{ResourceLoader, SceneState};
use interaction_core::FastSet;
use interaction_core::scene::{PathKey, Paths};

use super::tombstones;
use crate::prelude::*;
use crate::records::Hub;

const COMPONENTS: [&str; 8] = [
    "ManipulationNode",
    "InteractableNode",
    "GrabTargetNode",
    "DestructibleNode",
    "ImpactNode",
    "SpearNode",
    "StrikeNode",
    "Bow",
];

struct Freed {
    scene: WeakGd<Node>,
    parent: WeakGd<Node>,
    name: String,
}

#[derive(Default)]
struct Missing {
    /// Until some component has been freed without ever entering the tree, no level can lack one.
    is_possible: bool,
    freed: Vec<Freed>,
    compared: FastSet<InstanceId>,
}

thread_local! {
    static MISSING: RefCell<Missing> = RefCell::default();
}

/// A component that has never been in the tree is being freed. `parent` is what its target was under.
pub fn note_freed(component: &Node3D, parent: Option<WeakGd<Node>>) {
    let target = component.get_parent().filter(|target| target.get_parent().is_none());
    let freed = || {
        let scene = WeakGd::new(&component.get_owner()?);
        Some(Freed { scene, parent: parent?, name: target?.get_name().to_string() })
    };
    MISSING.with_borrow_mut(|missing| {
        missing.is_possible = true;
        missing.freed.extend(freed());
    });
}

/// Adds the tombstones of those whose parent has entered the tree. Call once a frame.
pub fn sweep(hub_of: fn(&Gd<Node>) -> Option<Rc<Hub>>) {
    let has_come =
        |freed: &mut Freed| freed.parent.get().is_none_or(|parent| parent.is_inside_tree());
    let come: Vec<_> =
        MISSING.with_borrow_mut(|missing| missing.freed.extract_if(.., has_come).collect());
    for Freed { scene, parent, name } in come {
        let Some((parent, scene)) = parent.get().zip(scene.get()) else { continue };
        hub_of(&parent).and_then(|hub| add(&hub, &scene, &parent, &name, 0));
    }
}

/// A target that was placed in these scenes has arrived.
pub fn compare(hub: &Hub, scenes: impl Iterator<Item = WeakGd<Node>>) {
    let is_new = |scene: &WeakGd<Node>| {
        MISSING.with_borrow_mut(|Missing { is_possible, compared, .. }| {
            let is_new = *is_possible && compared.insert(scene.id());
            if is_new && compared.len().is_power_of_two() {
                compared.retain(|id| id.lookup_validity());
            }
            is_new
        })
    };
    for scene in scenes.filter(is_new).filter(|_| hub.is_server()).filter_map(WeakGd::in_tree) {
        let file = Some(scene.get_scene_file_path())
            .filter(|file| ResourceLoader::singleton().exists(file));
        let state = file.and_then(|file| try_load::<PackedScene>(&file).ok()?.get_state());
        for (path, owners) in
            state.map(|state| targets_in(&state, &|path| !scene.has_node(path))).unwrap_or_default()
        {
            add(hub, &scene, &scene, &path, owners);
        }
    }
}

/// The paths of a scene's targets that are `wanted`, each with how many scene roots lie between.
fn targets_in(state: &Gd<SceneState>, wanted: &dyn Fn(&str) -> bool) -> Vec<(String, u8)> {
    let mut found = Vec::new();
    for index in 0..state.get_node_count() {
        let class = state.get_node_type(index).to_string();
        let (inner, is_component) = (
            state.get_node_instance(index).and_then(|inner| inner.get_state()),
            COMPONENTS.contains(&&*class),
        );
        if inner.is_none() && !is_component && class != "Dock" {
            continue;
        }
        let path = GString::from(&state.get_node_path_ex(index).for_parent(is_component).done())
            .to_string();
        let path = path.trim_start_matches("./");
        match inner {
            // The first node's instance is the scene that this one inherits.
            Some(base) if index == 0 => found.extend(targets_in(&base, wanted)),
            _ if !wanted(path) => {}
            Some(inner) => {
                let within = |(below, owners): (String, u8)| match &*below {
                    "." => (path.to_owned(), owners),
                    _ => (format!("{path}/{below}"), owners.saturating_add(1)),
                };
                found.extend(targets_in(&inner, &|_| true).into_iter().map(within));
            }
            None => found.push((path.to_owned(), 0)),
        }
    }
    found
}

fn add(hub: &Hub, scene: &Gd<Node>, base: &Gd<Node>, below: &str, owners: u8) -> Option<()> {
    let path = PathKey::of(
        format!("{}/{below}", GString::from(&hub.root.in_tree()?.get_path_to(base)))
            .trim_start_matches("./"),
    );
    let id = hub.session(|session| session.name_missing_target(path))?;
    let scenes: Vec<_> = iter::successors(Some(scene.clone()), |scene| scene.get_owner())
        .map(|scene| WeakGd::new(&scene))
        .collect();
    tombstones::add(hub, &scenes, (id, Paths { current: path, first: path }, owners))
}
