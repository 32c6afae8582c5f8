//! `cargo xtask bench`

use std::time::Duration;

use anyhow::{Context, Result, ensure};
use clap::ValueEnum;

use crate::addon::Addon;
use crate::cargo::{self, Profile};
use crate::export::Export;
use crate::godot::{Godot, Log};
use crate::platform::Platform;
use crate::project::Project;
use crate::{process, workspace};

const LIMIT: Duration = Duration::from_secs(3600);

#[derive(clap::Args)]
pub struct Args {
    /// With none, all of them
    benchmarks: Vec<Benchmark>,
}

/// Each but `core` is the script of that name in `tests/bench/`.
#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Benchmark {
    Searching,
    Holding,
    Resting,
    Instancing,
    Memory,
    Bandwidth,
    Server,
    Soak,
    Core,
}

pub fn run(Args { benchmarks }: &Args) -> Result<()> {
    let wanted = if benchmarks.is_empty() { Benchmark::value_variants() } else { benchmarks };
    let mut in_godot = wanted.iter().filter(|&&benchmark| benchmark != Benchmark::Core).peekable();
    if in_godot.peek().is_some() {
        let export = export()?;
        for name in in_godot.filter_map(ValueEnum::to_possible_value) {
            measure(&export, name.get_name())
                .with_context(|| format!("the figures of `{}` mean nothing", name.get_name()))?;
        }
    }
    if wanted.contains(&Benchmark::Core) {
        process::run(cargo::command("bench").args([
            "--package",
            "interaction-core",
            "--bench",
            "core",
        ]))?;
    }
    Ok(())
}

fn export() -> Result<Export> {
    let godot = Godot::locate()?;
    let template = godot.installed_template(Platform::host()?).context(
        "benchmarks need Godot's export templates; install them under Editor > Manage Export Templates",
    )?;
    let addon = Addon::build(Profile::Optimized)?;
    let project = Project::stage(workspace::TESTS, &addon, &godot)?.scratch_copy()?;
    project.set("application/run/main_scene", r#""res://bench/bench.tscn""#)?;
    project.set("physics/3d/physics_engine", r#""Jolt Physics""#)?;
    project.set("physics/jolt_physics_3d/limits/max_bodies", "65536")?;
    Export::release(&godot, &project, &template)
}

/// In a process of its own, so that none is measured in what another has left behind.
fn measure(export: &Export, name: &str) -> Result<()> {
    println!("\n{name}");
    let mut game = export.headless();
    game.args(["--no-header", "--fixed-fps", "60", "--", &format!("--bench={name}")]);
    let log = Log::follow_tests(game, LIMIT, "  ")?;
    log.check_test_run()?;
    ensure!(log.tally().is_some_and(|tally| tally.failed == 0), "a check failed");
    Ok(())
}
