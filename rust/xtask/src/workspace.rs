//! Where things are in this repository.

use std::env;
use std::path::{Path, PathBuf};

use anyhow::Result;
use tempfile::TempDir;

pub const DEMO: &str = "godot_project";
pub const TESTS: &str = "tests";

pub fn root() -> PathBuf {
    // What `cargo run` says now comes first: the checkout may have moved since xtask was built.
    let xtask = env::var_os("CARGO_MANIFEST_DIR").unwrap_or(env!("CARGO_MANIFEST_DIR").into());
    Path::new(&xtask).ancestors().nth(2).expect("xtask is two folders below the root").to_owned()
}

pub fn path(relative: &str) -> PathBuf {
    root().join(relative)
}

/// A folder that is deleted when dropped. It is under `target/` because games are exported into
/// it, and the system's temporary folder may forbid running programs.
pub fn scratch_dir() -> Result<TempDir> {
    let parent = root().join("target").join("xtask");
    fs_err::create_dir_all(&parent)?;
    Ok(tempfile::Builder::new().prefix("scratch-").tempdir_in(parent)?)
}
