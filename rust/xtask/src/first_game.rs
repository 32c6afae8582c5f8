//! The tutorial's game, made as a user makes it: from the zip, in the editor, outside the checkout.

use std::path::Path;
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result};
use fs_err as fs;
use tempfile::TempDir;
use zip::ZipArchive;

use crate::export::Export;
use crate::godot::{Godot, Log};
use crate::platform::Platform;
use crate::project::Project;
use crate::{files, workspace};

/// Enough for an emulator, too.
const LIMIT: Duration = Duration::from_secs(300);
/// A release template can log these for each child of any container, with or without the addon.
const TEMPLATES_OWN: [&str; 2] =
    ["Signal: 'size_flags_changed', callable: ''", "Signal: 'visibility_changed', callable: ''"];
/// What the project manager writes for a new project.
const NEW_PROJECT: &str = r#"config_version=5

[application]
config/name="New Game Project"

[physics]
3d/physics_engine="Jolt Physics"
"#;

pub struct FirstGame {
    pub project: Project,
    _dir: TempDir,
}

impl FirstGame {
    /// A new project with the zip unpacked, and `tests/install/` and the tutorial beside it.
    pub fn unpack(zip: &Path) -> Result<Self> {
        let dir = tempfile::tempdir()?;
        let game = dir.path().join("new game");
        ZipArchive::new(fs::File::open(zip)?)?.extract(&game)?;
        fs::write(game.join("project.godot"), NEW_PROJECT)?;

        let scripts = workspace::path(workspace::TESTS).join("install");
        for file in files::list(&scripts, &[".gdignore"])? {
            files::update(&scripts.join(&file), &game.join(&file))?;
        }
        files::update(&workspace::path("docs/tutorial.md"), &game.join("reader/tutorial.md"))?;
        Ok(Self { project: Project::open(&game)?, _dir: dir })
    }

    /// Follows the tutorial in the editor's first start, and leaves a game that plays itself.
    pub fn make(&self, godot: &Godot) -> Result<Log> {
        // A user opens the editor. With any extension, a first `--import` would abort on exit.
        let reader = r#"PackedStringArray("res://reader/plugin.cfg")"#;
        self.project.set("editor_plugins/enabled", reader)?;
        let mut editor = godot.headless(self.project.dir());
        editor.args(["--editor", "--no-header"]);
        let log = Log::follow(editor, LIMIT, "[install editor] ")?;
        self.project.set("autoload/Playtester", r#""res://playtester.gd""#)?;
        Ok(log)
    }

    pub fn export(&self, godot: &Godot, platform: Platform, template: &Path) -> Result<Export> {
        let export =
            Export::release_in(tempfile::tempdir()?, godot, &self.project, platform, template)?;
        export.log().check_no_errors().context("the export")?;
        Ok(export)
    }
}

/// Plays the game that a headless command starts, from its project or exported.
pub fn play(mut game: Command, name: &str) -> Result<Log> {
    game.args(["--no-header", "--fixed-fps", "60"]);
    let log = Log::follow_tests(game, LIMIT, &format!("[{name}] "))?.without(&TEMPLATES_OWN);
    log.print_errors();
    Ok(log)
}
