//! `cargo xtask demo`

use std::path::{self, Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use crate::addon::Addon;
use crate::cargo::Profile;
use crate::godot::{Godot, Log};
use crate::platform::Platform;
use crate::project::Project;
use crate::{process, workspace};

pub const TOUR_LIMIT: Duration = Duration::from_secs(400);
/// Without a graphics card, drawing the tour takes far longer than playing it.
const DRAWN_TOUR_LIMIT: Duration = Duration::from_secs(900);
const TOUR: [&str; 4] = ["--fixed-fps", "60", "--", "--tour"];

#[derive(clap::Args)]
pub struct Args {
    /// Play the scripted tour headless, even where there is a display
    #[arg(long, conflicts_with = "screenshots")]
    headless: bool,
    /// Play the scripted tour and save pictures of it in DIR
    #[arg(long, value_name = "DIR")]
    screenshots: Option<PathBuf>,
    /// Play the scripted tour of one lab only
    #[arg(long, value_parser = ["salvage", "desktop", "range", "vr"])]
    lab: Option<String>,
    /// Play in a headset, through OpenXR
    #[arg(long, exclusive = true)]
    vr: bool,
}

pub fn run(args: &Args) -> Result<()> {
    let has_display = Platform::host()?.has_display();
    let needs_xvfb = args.screenshots.is_some() && !has_display && cfg!(target_os = "linux");
    if needs_xvfb {
        which::which("xvfb-run").context(
            "screenshots need a display or xvfb-run. On Debian and Ubuntu: \
             apt-get install xvfb xauth libgl1 libgl1-mesa-dri libglx-mesa0 libegl1",
        )?;
    }
    let godot = Godot::locate()?;
    let demo = Project::stage(workspace::DEMO, &Addon::build(Profile::Debug)?, &godot)?;

    let lab = args.lab.as_ref().map(|name| format!("--lab={name}"));
    if let Some(dir) = &args.screenshots {
        let window = godot.command(demo.dir());
        take_screenshots(if needs_xvfb { under_xvfb(&window) } else { window }, dir, lab)
    } else if args.vr {
        process::run(godot.command(demo.dir()).args(["--xr-mode", "on"]))
    } else if has_display && !args.headless {
        let mut window = godot.command(demo.dir());
        if lab.is_none() {
            return process::run(&mut window);
        }
        window.args(TOUR).args(lab);
        play(window, DRAWN_TOUR_LIMIT)
    } else {
        if !has_display {
            println!("There is no display, so the demo plays its scripted tour headless.");
        }
        let mut tour = headless_tour(&godot, &demo);
        tour.args(lab);
        play(tour, TOUR_LIMIT)
    }
}

pub fn headless_tour(godot: &Godot, demo: &Project) -> Command {
    let mut command = godot.headless(demo.dir());
    command.args(TOUR);
    command
}

fn take_screenshots(mut window: Command, dir: &Path, lab: Option<String>) -> Result<()> {
    let dir = path::absolute(dir)?;
    fs_err::create_dir_all(&dir)?;
    window.args(TOUR).args(lab).arg(format!("--screenshots={}", dir.display()));
    play(window, DRAWN_TOUR_LIMIT)?;
    println!("The pictures are in {}", dir.display());
    Ok(())
}

fn under_xvfb(godot: &Command) -> Command {
    let mut command = Command::new("xvfb-run");
    command.args(["--auto-servernum", "--server-args=-screen 0 1920x1080x24"]);
    // Stopping xvfb-run would leave Godot and the X server running, so Godot is stopped first.
    command.arg("timeout").arg((DRAWN_TOUR_LIMIT.as_secs() - 10).to_string());
    command.arg(godot.get_program()).args(godot.get_args());
    command.args(["--rendering-method", "gl_compatibility", "--rendering-driver", "opengl3"]);
    command.args(["--audio-driver", "Dummy"]);
    command
}

fn play(tour: Command, limit: Duration) -> Result<()> {
    let log = Log::follow(tour, limit, "")?;
    log.check_test_run().context("the tour failed")?;
    ensure!(log.tally().is_some_and(|t| t.passed > 0 && t.failed == 0), "the tour failed");
    Ok(())
}
