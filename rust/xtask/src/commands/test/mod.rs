//! `cargo xtask test`

mod editor;
mod install;
mod openxr;
mod other_builds;
mod report;
mod rust;
mod suites;

use std::path::PathBuf;

use anyhow::Result;
use clap::ValueEnum;

use super::demo;
use crate::addon::Addon;
use crate::cargo::Profile;
use crate::godot::{Godot, Log};
use crate::project::{Physics, Project};
use crate::workspace;
use report::{Outcome, Report};

#[derive(clap::Args)]
pub struct Args {
    /// Run only the tests whose names contain this text
    filter: Option<String>,
    /// Run the in-engine tests on one physics engine instead of both
    #[arg(long)]
    engine: Option<Physics>,
    /// Run one kind of test
    #[arg(long)]
    only: Option<Kind>,
    /// Run the in-engine tests on this library instead of building one
    #[arg(long, value_name = "FILE")]
    library: Option<PathBuf>,
    /// Run the VR lab under the OpenXR runtime Monado, and nothing else
    #[arg(long, exclusive = true)]
    openxr: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Kind {
    Rust,
    Godot,
}

pub fn run(args: &Args) -> Result<()> {
    let filter = args.filter.as_deref();
    let mut report = Report::default();
    if args.openxr {
        report.add("openxr", openxr::run()?);
    } else {
        if args.only != Some(Kind::Godot) {
            report.add("rust", rust::run(filter)?);
        }
        if args.only != Some(Kind::Rust) {
            run_in_godot(args, &mut report)?;
        }
    }
    println!("\n{report}");
    report.check(filter)
}

fn run_in_godot(args: &Args, report: &mut Report) -> Result<()> {
    let filter = args.filter.as_deref();
    let godot = Godot::locate()?;
    let addon = Addon::given_or_built(args.library.as_deref(), Profile::Debug)?;

    let tests = Project::stage(workspace::TESTS, &addon, &godot)?;
    let engines = args.engine.as_ref().map_or(Physics::value_variants(), std::slice::from_ref);
    suites::run(&godot, &tests, engines, filter, report)?;

    let is_wanted = |name: &str| filter.is_none_or(|text| name.contains(text));
    if is_wanted("tour") {
        report.add("tour", tour(&godot, &addon).unwrap_or_else(Outcome::from));
    }
    if is_wanted("editor") {
        report.add("editor", editor::run(&godot, &addon).unwrap_or_else(Outcome::from));
    }
    if is_wanted("install")
        && let Err(error) = install::run(&godot, &addon, report)
    {
        report.add("install", error.into());
    }
    Ok(())
}

fn tour(godot: &Godot, addon: &Addon) -> Result<Outcome> {
    let project = Project::stage(workspace::DEMO, addon, godot)?;
    let log = Log::follow(demo::headless_tour(godot, &project), demo::TOUR_LIMIT, "[tour] ")?;
    Ok(Outcome::of(&log, Log::check_flawless_run))
}
