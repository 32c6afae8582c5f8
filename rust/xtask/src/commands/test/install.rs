//! From the zip to an exported game, by the steps of the tutorial, outside the checkout.

use std::path::Path;
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result};
use fs_err as fs;
use zip::ZipArchive;

use super::report::{Outcome, Report};
use super::suites::{self, NO_TEMPLATE};
use crate::addon::Addon;
use crate::export::Export;
use crate::godot::{Godot, Log};
use crate::project::Project;
use crate::{files, package, workspace};

const LIMIT: Duration = Duration::from_secs(120);
/// A Linux release template can log these for each child of any container, with or without the addon.
const TEMPLATES_OWN: [&str; 2] =
    ["Signal: 'size_flags_changed', callable: ''", "Signal: 'visibility_changed', callable: ''"];
/// What the project manager writes for a new project.
const NEW_PROJECT: &str = r#"config_version=5

[application]
config/name="New Game Project"

[physics]
3d/physics_engine="Jolt Physics"
"#;

pub fn run(godot: &Godot, addon: &Addon, report: &mut Report) -> Result<()> {
    let dir = tempfile::tempdir()?;
    let project = new_project(addon, dir.path())?;

    // A user opens the editor. With any extension, a first `--import` would abort on exit.
    project.set("editor_plugins/enabled", r#"PackedStringArray("res://reader/plugin.cfg")"#)?;
    let mut editor = godot.headless(project.dir());
    editor.args(["--editor", "--no-header"]);
    let log = Log::follow(editor, LIMIT, "[install editor] ")?;
    report.add("install editor", Outcome::of(&log, Log::check_flawless_run));
    if log.check_success().is_err() {
        return Ok(());
    }

    project.set("autoload/Playtester", r#""res://playtester.gd""#)?;
    report.add("install game", play(godot.headless(project.dir()), "game", &[])?);
    let exported = match suites::release_template(godot)? {
        Some(template) => {
            let export = Export::release_in(tempfile::tempdir()?, godot, &project, &template)?;
            export.log().check_no_errors().context("the export")?;
            play(export.headless(), "export", &TEMPLATES_OWN)?
        }
        None => Outcome::Skipped(NO_TEMPLATE),
    };
    report.add("install export", exported);
    Ok(())
}

/// With the zip unpacked, and `tests/install/` and the tutorial beside it. Godot has never seen it.
fn new_project(addon: &Addon, dir: &Path) -> Result<Project> {
    let (zip, game) = (dir.join("addon.zip"), dir.join("new game"));
    package::write(&[addon.library()], &zip)?;
    ZipArchive::new(fs::File::open(zip)?)?.extract(&game)?;
    fs::write(game.join("project.godot"), NEW_PROJECT)?;

    let scripts = workspace::path(workspace::TESTS).join("install");
    for file in files::list(&scripts, &[".gdignore"])? {
        files::update(&scripts.join(&file), &game.join(&file))?;
    }
    files::update(&workspace::path("docs/tutorial.md"), &game.join("reader/tutorial.md"))?;
    Project::open(&game)
}

fn play(mut game: Command, name: &str, harmless: &[&str]) -> Result<Outcome> {
    game.args(["--no-header", "--fixed-fps", "60"]);
    let log = Log::follow_tests(game, LIMIT, &format!("[install {name}] "))?.without(harmless);
    if log.check_no_errors().is_err() {
        log.print_errors();
    }
    Ok(Outcome::of(&log, Log::check_flawless_run))
}
