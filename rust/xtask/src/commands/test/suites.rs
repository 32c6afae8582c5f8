//! The in-engine suites of `tests/`, on each physics engine.

use std::path::PathBuf;
use std::process::Command;
use std::time::Duration;
use std::{panic, thread};

use anyhow::{Result, ensure};

use super::report::{Outcome, Report};
use crate::export::Export;
use crate::godot::{Godot, Log};
use crate::platform::{self, Platform};
use crate::project::{Physics, Project};
use crate::workspace;

const LIMIT: Duration = Duration::from_secs(1200);
pub const NO_TEMPLATE: &str =
    "it needs Godot's export templates; install them under Editor > Manage Export Templates";

#[derive(Clone, Copy)]
enum Suite {
    Default,
    /// Has drawn frames without a physics tick.
    Frames,
    /// Runs in a release export, where misuse of a freed object kills the process.
    Release,
}

impl Suite {
    fn name(self) -> &'static str {
        match self {
            Self::Default => "default",
            Self::Frames => "frames",
            Self::Release => "release",
        }
    }

    fn arguments(self) -> &'static [&'static str] {
        match self {
            Self::Default => &["--fixed-fps", "60", "--"],
            Self::Frames => &["--fixed-fps", "90", "--", "--suite=frames"],
            Self::Release => &["--fixed-fps", "60", "--", "--suite=release"],
        }
    }
}

/// Runs every suite on each engine. The engines run side by side, each in its own copy of `tests`.
pub fn run(
    godot: &Godot,
    tests: &Project,
    engines: &[Physics],
    filter: Option<&str>,
    report: &mut Report,
) -> Result<()> {
    let template = release_template(godot)?;
    let mut lanes = Vec::new();
    for &engine in engines {
        let project = tests.scratch_copy()?;
        project.set_physics(engine)?;
        // One export at a time: editors share their settings and temporary files.
        let export = template.as_ref().map(|template| Export::release(godot, &project, template));
        lanes.push(Lane { engine, project, export });
    }

    thread::scope(|scope| {
        let spawn = |lane: Lane| scope.spawn(move || lane.run(godot, filter));
        for thread in lanes.into_iter().map(spawn).collect::<Vec<_>>() {
            for (name, outcome) in thread.join().unwrap_or_else(|cause| panic::resume_unwind(cause))
            {
                report.add(name, outcome);
            }
        }
    });
    Ok(())
}

/// The templates are too big a download to spring on a person, but CI may skip nothing.
pub fn release_template(godot: &Godot) -> Result<Option<PathBuf>> {
    let platform = Platform::host()?;
    match godot.installed_template(platform) {
        None if platform::is_ci() => godot.fetch_template(platform).map(Some),
        installed => Ok(installed),
    }
}

/// All that one physics engine runs.
struct Lane {
    engine: Physics,
    project: Project,
    export: Option<Result<Export>>,
}

impl Lane {
    fn run(self, godot: &Godot, filter: Option<&str>) -> [(String, Outcome); 3] {
        let name = |suite: Suite| format!("{} {}", self.engine.name(), suite.name());
        let run = |suite, game| {
            run_suite(suite, game, filter, &name(suite)).unwrap_or_else(Outcome::from)
        };
        let default = run(Suite::Default, godot.headless(self.project.dir()));
        let frames = run(Suite::Frames, godot.headless(self.project.dir()));
        let release = match self.export {
            Some(Ok(export)) => run(Suite::Release, export.headless()),
            Some(Err(error)) => error.into(),
            None => Outcome::Skipped(NO_TEMPLATE),
        };
        [(Suite::Default, default), (Suite::Frames, frames), (Suite::Release, release)]
            .map(|(suite, outcome)| (name(suite), outcome))
    }
}

fn run_suite(suite: Suite, mut game: Command, filter: Option<&str>, name: &str) -> Result<Outcome> {
    game.args(suite.arguments()).args(filter.map(|text| format!("--filter={text}")));
    // The recipes are built from their pages, which a scratch copy of the tests lacks.
    game.env("INTERACTION_MANUAL", workspace::path("docs"));
    let log = Log::follow_tests(game, LIMIT, &format!("[{name}] "))?;
    if log.check_test_run().is_err() {
        log.print_ending();
    }
    ensure!(filter.is_some() || !found_no_test(&log), "the suite has no tests");
    Ok(Outcome::of(&log, Log::check_test_run))
}

/// A filter need only match in one suite.
fn found_no_test(log: &Log) -> bool {
    log.tally().is_some_and(|tally| tally.passed == 0) && log.mentions("No test matches")
}
