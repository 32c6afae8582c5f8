//! Godot's own GDScript analyzer, on the addon and the demo.

use std::time::Duration;

use anyhow::{Result, ensure};
use fs_err as fs;

use crate::addon::{self, Addon};
use crate::cargo::Profile;
use crate::godot::{Godot, Log};
use crate::project::Project;
use crate::workspace;

const LIMIT: Duration = Duration::from_secs(120);

pub fn run() -> Result<()> {
    let godot = Godot::locate()?;
    let addon = Addon::build(Profile::Debug)?;
    let project = Project::stage(workspace::DEMO, &addon, &godot)?.scratch_copy()?;
    project.set("debug/gdscript/warnings/untyped_declaration", "2")?;
    // By default a rule exempts everything under `addons/`.
    project.set("debug/gdscript/warnings/directory_rules", "{}")?;
    fs::write(project.dir().join("analyze.gd"), include_str!("analyze.gd"))?;

    let log = analyze(&godot, &project)?;
    log.print_errors();
    log.check_flawless_run()?;

    // Godot ignores settings that it does not know, so make sure that these still have effect.
    fs::write(project.dir().join(addon::FOLDER).join("untyped.gd"), "var untyped = 1\n")?;
    let noticed = analyze(&godot, &project)?.check_no_errors().is_err();
    ensure!(noticed, "this Godot let an untyped variable pass; its warning settings have changed");
    Ok(())
}

fn analyze(godot: &Godot, project: &Project) -> Result<Log> {
    let mut command = godot.headless(project.dir());
    command.args(["--script", "res://analyze.gd"]);
    Log::capture(command, LIMIT)
}
