//! `cargo xtask reference`

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use fs_err as fs;
use tempfile::TempDir;

use crate::addon::Addon;
use crate::cargo::Profile;
use crate::godot::{Godot, Log};
use crate::project::Project;
use crate::{files, workspace};

const FOLDER: &str = "docs/reference";
const LIMIT: Duration = Duration::from_secs(180);

pub fn run() -> Result<()> {
    let (fresh, ours) = (generate()?, workspace::path(FOLDER));
    let outdated = outdated_pages(&fresh)?;
    for page in &outdated {
        if fresh.path().join(page).exists() {
            files::update(&fresh.path().join(page), &ours.join(page))?;
        } else {
            fs::remove_file(ours.join(page))?;
        }
    }
    println!("Pages changed in {FOLDER}: {}", outdated.len());
    Ok(())
}

pub fn check() -> Result<()> {
    let outdated = outdated_pages(&generate()?)?;
    let names: Vec<_> = outdated.iter().map(|page| files::with_slashes(page)).collect();
    ensure!(
        names.is_empty(),
        "{FOLDER} differs from the help in {}; run `cargo xtask reference`",
        names.join(", ")
    );
    Ok(())
}

fn generate() -> Result<TempDir> {
    let godot = Godot::locate()?;
    let tests = Project::stage(workspace::TESTS, &Addon::build(Profile::Debug)?, &godot)?;
    let pages = workspace::scratch_dir()?;
    let mut command = godot.headless(tests.dir());
    command.args(["--script", "res://api/generate_reference.gd", "--"]);
    command.arg(format!("--out={}", pages.path().display()));
    // The other pages that list the API, and must not name what is gone.
    for page in ["docs/unreal.md", "docs/xr-tools.md"] {
        command.arg(format!("--names={}", workspace::path(page).display()));
    }
    let log = Log::capture(command, LIMIT)?;
    log.check_success().inspect_err(|_| log.print()).context("the generator failed")?;
    Ok(pages)
}

/// Those that differ, are missing or are left over.
fn outdated_pages(fresh: &TempDir) -> Result<Vec<PathBuf>> {
    let ours = workspace::path(FOLDER);
    let mut pages = files::list(fresh.path(), &[])?;
    if ours.exists() {
        pages.extend(files::list(&ours, &[])?);
    }
    pages.sort();
    pages.dedup();
    pages.retain(|page| fs::read(fresh.path().join(page)).ok() != fs::read(ours.join(page)).ok());
    Ok(pages)
}
