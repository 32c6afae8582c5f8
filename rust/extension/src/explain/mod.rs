//! All wording for the game's developer: what is wrong with a scene, and why a hand can do nothing.

mod aimless;
mod colliders;
mod misses;
pub mod names;
mod options;
pub mod setup;
mod verdicts;

pub use verdicts::explain;
