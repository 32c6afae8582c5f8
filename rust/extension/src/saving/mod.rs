//! Saved games: `save_state()` and `load_state()`. The format and its checks are in the core's `save`.

mod describe;
mod load;
mod paths;
mod plain;
mod restore;
mod survey;
mod tree;

pub use describe::save;
pub use load::load;
