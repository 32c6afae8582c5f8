//! Choosing a Godot: `$GODOT`, then `PATH`, then the cache.

use std::env;
use std::path::{self, Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, anyhow, ensure};

use super::official::Releases;
use super::{Godot, Version, debian};
use crate::cache::Cache;
use crate::platform::Platform;
use crate::process;

impl Godot {
    pub fn locate() -> Result<Self> {
        let godot = match env::var_os("GODOT").filter(|name| !name.is_empty()) {
            Some(name) => {
                let program = which::which(&name).unwrap_or_else(|_| name.into());
                Self::at(&program).context("GODOT names no usable Godot; correct or unset it")?
            }
            None => Self::on_path().map_or_else(Self::cached, Ok)?,
        };
        println!("Using Godot {} at {}", godot.version, godot.program.display());
        Ok(godot)
    }

    fn on_path() -> Option<Self> {
        let mut programs = ["godot", "godot4"].into_iter().flat_map(which::which_all).flatten();
        programs.find_map(|program| {
            Self::at(&program).inspect_err(|why| println!("Not using PATH's Godot: {why:#}")).ok()
        })
    }

    fn cached() -> Result<Self> {
        let fetch = || {
            let cache = Cache::of_user()?;
            Self::at(&if crate::debian::is_host() {
                debian::editor(&cache)?
            } else {
                Releases::public().editor(Platform::host()?, &cache)?
            })
        };
        fetch().map_err(|why| {
            anyhow!(
                "could not fetch Godot: {why:#}\nInstall Godot {} or later from \
                 https://godotengine.org/download, then put it on PATH or set GODOT to its path",
                Version::OLDEST
            )
        })
    }

    fn at(path: &Path) -> Result<Self> {
        let program = terminal_program(&path::absolute(path)?);
        let output = process::read(Command::new(&program).args(["--headless", "--version"]))?;
        let shown = program.display();
        let version = output.lines().find_map(Version::parse);
        let version = version.with_context(|| format!("{shown} does not answer like Godot"))?;
        ensure!(
            version.is_supported(),
            "{shown} is Godot {version}, and the addon needs {} or later",
            Version::OLDEST
        );
        Ok(Self { program, version })
    }
}

/// What to start for the thing that a person calls Godot: the program inside a macOS bundle, or the
/// twin of a Windows program that prints to the terminal.
fn terminal_program(path: &Path) -> PathBuf {
    let stem = path.file_stem().unwrap_or_default().display();
    let candidates = [
        path.join("Contents/MacOS/Godot"),
        path.with_file_name(format!("{stem}_console.exe")),
        path.with_file_name(format!("{stem}.console.exe")),
    ];
    candidates.into_iter().find(|path| path.is_file()).unwrap_or_else(|| path.to_owned())
}

#[cfg(test)]
mod tests {
    use fs_err as fs;

    use super::*;

    #[test]
    fn bundles_and_windowed_programs_lead_to_one_that_prints() {
        let dir = tempfile::tempdir().unwrap();
        for (given, started) in [
            ("Godot.app", "Godot.app/Contents/MacOS/Godot"),
            ("Godot_v4.6-stable_win64.exe", "Godot_v4.6-stable_win64_console.exe"),
            ("godot.windows.editor.exe", "godot.windows.editor.console.exe"),
            ("godot4", "godot4"),
        ] {
            let started = dir.path().join(started);
            fs::create_dir_all(started.parent().unwrap()).unwrap();
            fs::write(&started, "").unwrap();
            assert_eq!(terminal_program(&dir.path().join(given)), started);
        }
    }
}
