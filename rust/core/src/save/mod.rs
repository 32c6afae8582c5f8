//! Saved games: what one holds, and how it is written and checked. docs/contributing/save-format.md has the format.

mod checks;
mod format;
mod sealing;

pub use checks::{
    MAX_DEPTH, MAX_TARGETS, MAX_VALUES, SaveError, check, is_belonging, is_scene_path, is_transform,
};
pub use format::*;
pub use sealing::{read, write};
