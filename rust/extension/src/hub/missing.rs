//! Placed targets that the server has freed before their level entered the tree.
//!
//! A freed node has lost its parent by the time that its component hears of it, so its path is unknown.
//! There are two ways to find it. A target that is no scene of its own has noted its parent beforehand.
//! For the others, each scene that arrives is compared with its file.

use std::cell::RefCell;
use std::iter;

use godot::classes::ResourceLoader;
use interaction_core::FastSet;
use interaction_core::net::protocol::Tombstone;
use interaction_core::scene::{PathKey, Paths};

use super::tombstones;
use crate::prelude::*;
use crate::records::Hub;
use crate::world::scene_files::targets_in;

struct Freed {
    scene: WeakGd<Node>,
    parent: WeakGd<Node>,
    name: String,
}

#[derive(Default)]
struct Missing {
    /// Until some component has been freed without ever entering the tree, no level can lack one.
    has_seen_one: bool,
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
        missing.has_seen_one = true;
        missing.freed.extend(freed());
    });
}

/// Adds the tombstones of those whose parent has entered the tree. Call once a frame.
pub fn add_tombstones(hub_of: fn(&Gd<Node>) -> Option<Rc<Hub>>) {
    let has_come =
        |freed: &mut Freed| freed.parent.get().is_none_or(|parent| parent.is_inside_tree());
    let come: Vec<_> =
        MISSING.with_borrow_mut(|missing| missing.freed.extract_if(.., has_come).collect());
    for Freed { scene, parent, name } in come {
        let Some((parent, scene)) = parent.get().zip(scene.get()) else { continue };
        hub_of(&parent).and_then(|hub| add(&hub, &scene, &parent, &name, None));
    }
}

/// A target that was placed in these scenes has arrived. What one lacks may only have been held back.
pub fn compare_with_files(hub: &Hub, scenes: impl Iterator<Item = WeakGd<Node>>) {
    let is_new = |scene: &WeakGd<Node>| {
        MISSING.with_borrow_mut(|Missing { has_seen_one, compared, .. }| {
            let is_new = *has_seen_one && compared.insert(scene.id());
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
            add(hub, &scene, &scene, &path, Some(owners));
        }
    }
}

/// `inner` counts the scene roots that are missing with the target. With None it is known to be freed.
fn add(hub: &Hub, scene: &Gd<Node>, base: &Gd<Node>, below: &str, inner: Option<u8>) -> Option<()> {
    let path = PathKey::of(
        format!("{}/{below}", GString::from(&hub.root.in_tree()?.get_path_to(base)))
            .trim_start_matches("./"),
    );
    let id = hub.session(|session| session.name_missing_target(path))?;
    let scenes: Vec<_> = iter::successors(Some(scene.clone()), |scene| scene.get_owner())
        .map(|scene| WeakGd::new(&scene))
        .collect();
    if let Some(level) = scenes.last().and_then(|level| level.get()) {
        let path = || {
            format!("{}/{below}", GString::from(&level.get_path_to(base)))
                .trim_start_matches("./")
                .to_owned()
        };
        hub.registry.borrow_mut().losses.note_first_path(level.instance_id(), id, path);
    }
    let paths = Paths { current: path, first: path };
    tombstones::add(
        hub,
        &scenes,
        id,
        Tombstone { paths, scenes: inner.unwrap_or(0), is_freed: inner.is_none() },
    )
}
