//! What loading the addon adds to the start of an exported game.

use anyhow::{Context, Result};
use fs_err as fs;

use super::game;
use crate::addon::Addon;
use crate::export::Export;
use crate::godot::Godot;
use crate::project::Project;
use crate::{process, workspace};

const ROUNDS: usize = 41;
const PROJECT: &str = "config_version=5\n[application]\nrun/main_scene=\"res://main.tscn\"\n";
/// It prints its own clock, since a process ends by waiting for a sleeping audio thread.
const SCENE: &str = r#"[gd_scene format=3]
[sub_resource type="GDScript" id="clock"]
script/source = "extends Node
func _process(_delta: float) -> void:
    print(ClassDB.class_exists(&'InteractorNode'), ' ', Time.get_ticks_usec())
"
[node name="Main" type="Node"]
script = SubResource("clock")
"#;

/// An empty game runs up to its first frame. It takes turns with the addon and without.
pub fn run(addon: &Addon) -> Result<()> {
    let godot = Godot::locate()?;
    let (with, without) = (export(&godot, Some(addon))?, export(&godot, None)?);
    let mut rounds = Vec::new();
    for _ in 0..ROUNDS {
        rounds.push((milliseconds(&with, true)?, milliseconds(&without, false)?));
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

fn milliseconds(game: &Export, has_addon: bool) -> Result<f64> {
    let output = process::read(game.headless().arg("--quit"))?;
    let clock = output.lines().find_map(|line| line.strip_prefix(&format!("{has_addon} ")));
    Ok(clock.context("the game did not start as it should")?.parse::<f64>()? / 1000.0)
}
