//! Loading: all is checked first, then the tree is put right, and then each target.

use godot::global::Error;
use interaction_core::save::{self, Save, SaveError, is_belonging};

use super::paths::Names;
use super::plain::from_variant;
use super::restore::restore_targets;
use super::survey::{Survey, is_pawn, settle};
use super::tree::{Scenes, arrange, parent_for};
use crate::prelude::*;
use crate::records::Hub;
use crate::world::scene_files::{SceneError, load_target_scene};

/// The warning about what was skipped names so many paths.
const MAX_NAMED: usize = 5;

#[derive(Debug, thiserror::Error)]
pub enum LoadError {
    #[error(transparent)]
    Unfit(#[from] SaveError),
    #[error("The root is still being set up. Call this in its own _ready(), or later.")]
    NotReady,
    #[error(
        "The node that the player's items go under is still being set up. Call this in the level's _ready(), or with call_deferred()."
    )]
    NoPlaceYet,
    #[error(
        "The save is of a player's belongings, and the root is no pawn with an InteractorNode."
    )]
    NoPawn,
    #[error("The save is of a level, and the root is a pawn.")]
    NoLevel,
}

impl LoadError {
    pub fn code(&self) -> Error {
        match self {
            Self::Unfit(SaveError::Newer(_)) => Error::ERR_FILE_UNRECOGNIZED,
            Self::Unfit(_) => Error::ERR_INVALID_DATA,
            Self::NotReady | Self::NoPlaceYet => Error::ERR_BUSY,
            Self::NoPawn | Self::NoLevel => Error::ERR_INVALID_PARAMETER,
        }
    }
}

pub fn load(hub: &Hub, root: Gd<Node>, data: &Variant) -> Result<(), LoadError> {
    let save = save::read(from_variant(data)?)?;
    check_root(hub, &root, &save)?;
    let (scenes, mut skipped) = (load_scenes(&save)?, Vec::new());
    // Scripts run as nodes come and go, and one may free the root.
    apply(hub, WeakGd::new(&root), &save, &scenes, &mut skipped);
    skipped.sort_unstable();
    skipped.dedup();
    if !skipped.is_empty() {
        let named: Vec<_> =
            skipped.iter().take(MAX_NAMED).map(|path| format!("\"{path}\"")).collect();
        let rest =
            skipped.len().checked_sub(MAX_NAMED + 1).map(|more| format!(" and {} more", more + 1));
        godot_warn!(
            "InteractionSystem.load_state(): the level lacks {}{}, or has no place for it. Any item that was there lies free, and the rest has been loaded.",
            named.join(", "),
            rest.unwrap_or_default()
        );
    }
    Ok(())
}

fn check_root(hub: &Hub, root: &Gd<Node>, save: &Save) -> Result<(), LoadError> {
    let names = Names::new(root);
    let mut belongings = save.targets.iter().filter(|(key, _)| is_belonging(key));
    let has_no_place =
        |(_, saved)| parent_for(hub, &names, saved).is_some_and(|it| !it.is_node_ready());
    match (save.of_player, is_pawn(hub, root)) {
        _ if !root.is_node_ready() => Err(LoadError::NotReady),
        (true, false) => Err(LoadError::NoPawn),
        (false, true) => Err(LoadError::NoLevel),
        _ if belongings.any(has_no_place) => Err(LoadError::NoPlaceYet),
        _ => Ok(()),
    }
}

fn apply(
    hub: &Hub,
    root: WeakGd<Node>,
    save: &Save,
    scenes: &Scenes,
    skipped: &mut Vec<String>,
) -> Option<()> {
    settle(hub);
    let names = arrange(hub, Survey::of(hub, &root.in_tree()?), save, scenes, skipped)?;
    settle(hub);
    restore_targets(hub, &Survey::with_names(hub, &root.in_tree()?, names), save, skipped);
    Some(())
}

/// A file that the project no longer has is left out.
fn load_scenes(save: &Save) -> Result<Scenes<'_>, SaveError> {
    let mut scenes = Scenes::default();
    for (key, file) in
        save.targets.iter().filter_map(|(key, target)| Some((key, target.scene.as_deref()?)))
    {
        if !scenes.contains_key(file) {
            let scene = load_target_scene(file);
            if scene.as_ref().err() == Some(&SceneError::NoTarget) {
                return Err(SaveError::at(
                    format_args!("targets.{key}"),
                    format_args!("\"{file}\" is no scene whose root is a target"),
                ));
            }
            scenes.insert(file, scene.ok());
        }
    }
    Ok(scenes)
}
