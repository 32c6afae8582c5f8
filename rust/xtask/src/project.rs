//! A Godot project on disk.

use std::io::Write;
use std::path::{self, Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use clap::ValueEnum;
use fs_err as fs;
use tempfile::TempDir;

use crate::addon::Addon;
use crate::godot::{Godot, Log};
use crate::{files, workspace};

/// Generous, since a user's project may have many assets that were never imported.
const IMPORT_LIMIT: Duration = Duration::from_secs(3600);
const SETTINGS: &str = "project.godot";

#[derive(Clone, Copy, ValueEnum)]
pub enum Physics {
    /// Jolt Physics
    Jolt,
    /// GodotPhysics3D
    Godot,
}

impl Physics {
    pub fn name(self) -> &'static str {
        match self {
            Self::Jolt => "jolt",
            Self::Godot => "godot",
        }
    }

    fn setting(self) -> &'static str {
        match self {
            Self::Jolt => r#""Jolt Physics""#,
            Self::Godot => r#""GodotPhysics3D""#,
        }
    }
}

pub struct Project {
    dir: PathBuf,
    /// Deletes a scratch copy when the project is dropped.
    _scratch: Option<TempDir>,
}

impl Project {
    pub fn open(dir: &Path) -> Result<Self> {
        ensure!(
            dir.join(SETTINGS).is_file(),
            "{} is not a Godot project: it has no {SETTINGS}",
            dir.display()
        );
        Ok(Self { dir: path::absolute(dir)?, _scratch: None })
    }

    /// One of this repository's projects, with the addon in it and ready to run.
    pub fn stage(name: &str, addon: &Addon, godot: &Godot) -> Result<Self> {
        println!("Staging the addon into {name}");
        let project = Self::open(&workspace::path(name))?;
        project.install(addon, godot)?.print_errors();
        addon.adopt_uids_from(&project.dir)?;
        Ok(project)
    }

    pub fn dir(&self) -> &Path {
        &self.dir
    }

    /// Adds the addon and imports, since a game knows no `class_name` and no asset until then.
    pub fn install(&self, addon: &Addon, godot: &Godot) -> Result<Log> {
        addon.copy_into(&self.dir)?;
        let mut import = godot.headless(&self.dir);
        import.arg("--import");
        let log = Log::capture(import, IMPORT_LIMIT)?;
        log.check_ending()
            .inspect_err(|_| log.print())
            .with_context(|| format!("Godot could not import {}", self.dir.display()))?;
        Ok(log)
    }

    /// A copy whose settings can be changed while others run the original.
    pub fn scratch_copy(&self) -> Result<Self> {
        let scratch = workspace::scratch_dir()?;
        // One hides a project that is nested in another, and the other would overrule `set`.
        for file in files::list(&self.dir, &[".gdignore", "override.cfg"])? {
            files::update(&self.dir.join(&file), &scratch.path().join(&file))?;
        }
        Ok(Self { dir: scratch.path().to_owned(), _scratch: Some(scratch) })
    }

    pub fn set_physics(&self, physics: Physics) -> Result<()> {
        self.set("physics/3d/physics_engine", physics.setting())
    }

    /// Sets a project setting to a value in Godot's syntax. Godot takes the last value that it
    /// reads, and unlike one in `override.cfg` this also holds in the editor and in exports.
    pub fn set(&self, setting: &str, value: &str) -> Result<()> {
        let (section, key) = setting.split_once('/').context("a setting has a section")?;
        let mut file = fs::OpenOptions::new().append(true).open(self.dir.join(SETTINGS))?;
        Ok(writeln!(file, "\n[{section}]\n{key}={value}")?)
    }
}
