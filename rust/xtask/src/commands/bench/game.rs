//! The release export that the benchmarks run in. It is kept, so that a profiler can run it too.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use crate::addon::Addon;
use crate::cargo::{self, Profile};
use crate::export::Export;
use crate::godot::{Godot, Log};
use crate::platform::Platform;
use crate::project::{Physics, Project};
use crate::{files, workspace};

const LIMIT: Duration = Duration::from_secs(3600);
const FOLDER: &str = "target/xtask/bench";
const COUNTER: &str = "call-counter";

pub struct Game {
    program: PathBuf,
}

pub fn template(godot: &Godot) -> Result<PathBuf> {
    godot.installed_template(Platform::host()?).context(
        "benchmarks need Godot's export templates; install them under Editor > Manage Export Templates",
    )
}

pub fn export(addon: &Addon) -> Result<Export> {
    let godot = Godot::locate()?;
    let template = template(&godot)?;
    let project = Project::stage(workspace::TESTS, addon, &godot)?.scratch_copy()?;
    project.set("application/run/main_scene", r#""res://bench/bench.tscn""#)?;
    project.set_physics(Physics::Jolt)?;
    project.set("physics/jolt_physics_3d/limits/max_bodies", "65536")?;
    Export::release(&godot, &project, &template)
}

impl Game {
    /// The game as it was exported.
    pub fn timed(export: &Export) -> Result<Self> {
        Ok(Self { program: export.copy_to(&workspace::path(FOLDER).join("timed"))? })
    }

    /// The game with the call counter in the place of the addon's library. Linux only.
    pub fn counted(export: &Export, library: &Path) -> Result<Self> {
        let counter = cargo::build_library(COUNTER, Profile::Debug)?;
        let folder = workspace::path(FOLDER).join("counted");
        let program = export.copy_to(&folder)?;
        files::update(library, &folder.join("libcounted.so"))?;
        files::update(&counter, &folder.join("libinteraction_godot.so"))?;
        Ok(Self { program })
    }

    /// What a shell would need to do as [`run`](Self::run) does.
    pub fn command_line(&self, options: &[String]) -> String {
        let command = self.command(options);
        let words = [command.get_program()].into_iter().chain(command.get_args());
        let words = words.map(|word| word.to_string_lossy());
        let quoted = words.map(|it| if it.contains(' ') { format!("\"{it}\"") } else { it.into() });
        quoted.collect::<Vec<_>>().join(" ")
    }

    /// In a process of its own, so that nothing is measured in what another has left behind.
    pub fn run(&self, options: &[String]) -> Result<()> {
        let log = Log::follow_tests(self.command(options), LIMIT, "  ")?;
        log.check_test_run()?;
        ensure!(log.tally().is_some_and(|tally| tally.failed == 0), "a check failed");
        Ok(())
    }

    fn command(&self, options: &[String]) -> Command {
        let mut command = Command::new(&self.program);
        command.args(["--headless", "--no-header", "--fixed-fps", "60", "--"]).args(options);
        command
    }
}
