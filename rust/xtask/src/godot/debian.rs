//! Godot from Debian's own packages, in the cache.

use std::path::PathBuf;

use anyhow::Result;

use crate::cache::Cache;
use crate::debian::{Prefix, SUITE};
use crate::process;

/// Each of these names both a package and the program in it.
const EDITOR: &str = "godot";
pub const RELEASE_TEMPLATE: &str = "godot-template-release";
const PROGRAMS: [&str; 3] = [EDITOR, RELEASE_TEMPLATE, "godot-template-debug"];

pub fn editor(cache: &Cache) -> Result<PathBuf> {
    let dir = cache.entry(&format!("godot-debian-{SUITE}"), |dir| {
        println!("Fetching Godot from Debian {SUITE} into {}", dir.display());
        Prefix(dir).unpack(&PROGRAMS)?;
        relink(&Prefix(dir))
    })?;
    Ok(Prefix(&dir).program(EDITOR))
}

/// Patches the programs, where a wrapper that ran the loader would break the
/// `OS.get_executable_path()` that Godot starts copies of itself with.
fn relink(prefix: &Prefix) -> Result<()> {
    prefix.remove_search_path("libpulse.so.0")?;
    let search_path = format!("{0}:{0}/pulseaudio", prefix.libraries().display());
    for program in PROGRAMS {
        let mut patch = prefix.patchelf()?;
        patch.arg("--set-interpreter").arg(prefix.loader()?);
        patch.args(["--force-rpath", "--set-rpath", &search_path]);
        process::run(patch.arg(prefix.program(program)))?;
    }
    Ok(())
}
