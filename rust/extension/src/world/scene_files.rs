//! What scene files hold, without instancing them.

use godot::classes::{ResourceLoader, SceneState};
use interaction_core::save::is_scene_path;

use crate::prelude::*;

const COMPONENTS: [&str; 10] = [
    "ManipulationNode",
    "InteractableNode",
    "GrabTargetNode",
    "InteractionClimbable",
    "InteractionPushButton",
    "DestructibleNode",
    "ImpactNode",
    "SpearNode",
    "StrikeNode",
    "Bow",
];

/// The paths of a scene's targets that are `wanted`, each with how many scene roots lie between.
pub fn targets_in(state: &Gd<SceneState>, wanted: &dyn Fn(&str) -> bool) -> Vec<(String, u8)> {
    let mut found = Vec::new();
    for index in 0..state.get_node_count() {
        let class = state.get_node_type(index).to_string();
        let (inner, is_component) = (
            state.get_node_instance(index).and_then(|inner| inner.get_state()),
            COMPONENTS.contains(&&*class),
        );
        if inner.is_none() && !is_component && class != "Dock" && class != "InteractionInventory" {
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

/// Why a path gives no scene that may be instanced.
#[derive(PartialEq)]
pub enum SceneError {
    Missing,
    NoTarget,
}

/// Loads a scene of the project whose root is a target. A save or a server can have nothing else instanced.
pub fn load_target_scene(path: &str) -> Result<Gd<PackedScene>, SceneError> {
    let mut loader = ResourceLoader::singleton();
    let extensions = loader.get_recognized_extensions_for_type("PackedScene");
    // Any resource may have these two, and loading a script runs its static code.
    let is_for_scenes =
        |extension: &str| !["res", "tres"].contains(&extension) && extensions.contains(extension);
    let is_scene = is_scene_path(path)
        && path.rsplit_once('.').is_some_and(|(_, it)| is_for_scenes(&it.to_lowercase()));
    is_scene.then_some(()).ok_or(SceneError::NoTarget)?;
    loader.exists(path).then_some(()).ok_or(SceneError::Missing)?;
    let scene = try_load::<PackedScene>(path).or(Err(SceneError::NoTarget))?;
    let is_target = scene.get_state().is_some_and(|state| {
        targets_in(&state, &|path| path == ".").iter().any(|(path, _)| path == ".")
    });
    is_target.then_some(scene).ok_or(SceneError::NoTarget)
}
