//! A user's first steps, in a real editor: installing the addon and enabling its plugin.

use std::time::Duration;

use anyhow::{Context, Result};

use super::report::Outcome;
use crate::addon::Addon;
use crate::godot::{Godot, Log};
use crate::project::Project;
use crate::workspace;

const LIMIT: Duration = Duration::from_secs(120);

pub fn run(godot: &Godot, addon: &Addon) -> Result<Outcome> {
    let project =
        Project::open(&workspace::path(workspace::TESTS).join("editor"))?.scratch_copy()?;
    let import = project.install(addon, godot)?;
    import.print_errors();
    import.check_no_errors().context("the first import")?;

    // The checks are a plugin themselves, since only a plugin runs inside the editor.
    project.set("editor_plugins/enabled", r#"PackedStringArray("res://checks/plugin.cfg")"#)?;
    let mut editor = godot.headless(project.dir());
    editor.args(["--editor", "--no-header"]);
    let log = Log::follow(editor, LIMIT, "[editor] ")?;
    Ok(Outcome::of(&log, Log::check_flawless_run))
}
