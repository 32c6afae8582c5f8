//! From the zip to an exported game, by the steps of the tutorial.

use anyhow::Result;

use super::other_builds;
use super::report::{Outcome, Report};
use super::suites::{self, NO_TEMPLATE};
use crate::addon::Addon;
use crate::first_game::{self, FirstGame};
use crate::godot::{Godot, Log};
use crate::package;
use crate::platform::Platform;

pub fn run(godot: &Godot, addon: &Addon, report: &mut Report) -> Result<()> {
    let dir = tempfile::tempdir()?;
    let zip = dir.path().join("addon.zip");
    package::write(&[addon.library()], &zip)?;

    let game = FirstGame::unpack(&zip)?;
    let log = game.make(godot)?;
    report.add("install editor", Outcome::of(&log, Log::check_flawless_run));
    if log.check_success().is_err() {
        return Ok(());
    }

    let log = first_game::play(godot.headless(game.project.dir()), "install game")?;
    report.add("install game", Outcome::of(&log, Log::check_flawless_run));
    let Some(template) = suites::release_template(godot)? else {
        report.add("install export", Outcome::Skipped(NO_TEMPLATE));
        return Ok(());
    };
    let export = game.export(godot, Platform::host()?, &template)?;
    let log = first_game::play(export.headless(), "install export")?;
    report.add("install export", Outcome::of(&log, Log::check_flawless_run));
    report.add("install builds", other_builds::run(godot, &game.project, &export)?);
    Ok(())
}
