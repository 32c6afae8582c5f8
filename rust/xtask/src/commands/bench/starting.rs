//! What loading the addon adds to the start of an exported game.

use std::time::Instant;

use anyhow::Result;
use fs_err as fs;

use super::game;
use crate::addon::Addon;
use crate::export::Export;
use crate::godot::Godot;
use crate::project::Project;
use crate::{process, workspace};

const ROUNDS: usize = 41;
const PROJECT: &str = "config_version=5\n[application]\nrun/main_scene=\"res://main.tscn\"\n";
const SCENE: &str = "[gd_scene format=3]\n[node name=\"Main\" type=\"Node3D\"]\n";

/// An empty game starts, runs a frame and quits. It takes turns with the addon and without.
pub fn run(addon: &Addon) -> Result<()> {
    let godot = Godot::locate()?;
    let (with, without) = (export(&godot, Some(addon))?, export(&godot, None)?);
    let mut rounds = Vec::new();
    for _ in 0..ROUNDS {
        rounds.push((milliseconds(&with)?, milliseconds(&without)?));
    }
    let median = |of: fn(&(f64, f64)) -> f64| {
        let mut values: Vec<_> = rounds.iter().map(of).collect();
        values.sort_by(f64::total_cmp);
        values[ROUNDS / 2]
    };
    println!(
        "\nstarting\n  The addon adds {:.1} ms to an empty game's {:.1} ms: {:.2}×",
        median(|(with, without)| with - without),
        median(|(_, without)| *without),
        median(|(with, without)| with / without),
    );
    Ok(())
}

fn export(godot: &Godot, addon: Option<&Addon>) -> Result<Export> {
    let dir = workspace::scratch_dir()?;
    fs::write(dir.path().join("project.godot"), PROJECT)?;
    fs::write(dir.path().join("main.tscn"), SCENE)?;
    let project = Project::open(dir.path())?;
    addon.map(|addon| project.install(addon, godot)).transpose()?;
    Export::release(godot, &project, &game::template(godot)?)
}

fn milliseconds(game: &Export) -> Result<f64> {
    let start = Instant::now();
    process::read(game.headless().args(["--fixed-fps", "60", "--quit"]))?;
    Ok(start.elapsed().as_secs_f64() * 1000.0)
}
