//! The VR lab under a real OpenXR runtime.

use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result};

use super::report::Outcome;
use crate::addon::Addon;
use crate::cargo::Profile;
use crate::godot::{Godot, Log};
use crate::project::Project;
use crate::{monado, workspace};

const LIMIT: Duration = Duration::from_secs(600);
/// What the engine says at the end of any OpenXR session, whatever the game.
const ENGINES_OWN: [&str; 3] =
    ["XR_ERROR_SESSION_NOT_STOPPING", "spatial_discovery_recommended", "InteractionProfile"];

pub fn run() -> Result<Outcome> {
    const CANNOT: &str = "the OpenXR test cannot run here";
    which::which("xvfb-run")
        .context("it needs xvfb-run; install xvfb and xauth")
        .context(CANNOT)?;
    let godot = Godot::locate()?;
    let window = godot.command(&workspace::path(workspace::DEMO));
    let mut game = Command::new("xvfb-run");
    game.arg("--auto-servernum").arg(window.get_program()).args(window.get_args());
    game.args(["--xr-mode", "on", "--rendering-method", "mobile", "--audio-driver", "Dummy"]);
    let game =
        monado::around(game.args(["--fixed-fps", "72", "--", "--openxr-tour"])).context(CANNOT)?;

    Project::stage(workspace::DEMO, &Addon::build(Profile::Debug)?, &godot)?;
    let log = Log::follow(game, LIMIT, "[openxr] ")?.without(&ENGINES_OWN);
    Ok(Outcome::of(&log, Log::check_flawless_run))
}
