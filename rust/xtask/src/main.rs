//! `cargo xtask`: builds, tests, lints, installs and packages Interaction System with nothing but Rust
//! installed beforehand. See `docs/contributing/development.md`.

mod addon;
mod cache;
mod cargo;
mod commands;
mod debian;
mod download;
mod export;
mod files;
mod first_game;
mod godot;
mod monado;
mod notices;
mod package;
mod platform;
mod process;
mod project;
mod python;
mod shipping;
mod tally;
mod workspace;

use std::process::ExitCode;

use clap::Parser;

use commands::{bench, build, demo, install, lint, reference, test};

/// Builds, tests and installs Interaction System.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Open the demo, or play its scripted tour where there is no display
    Demo(demo::Args),
    /// Run the Rust tests and the in-engine tests
    Test(test::Args),
    /// Measure speed, bandwidth and memory in a release export
    Bench(bench::Args),
    /// Check the format and style of all Rust and GDScript
    Lint(lint::Args),
    /// Build the addon and stage it into the demo and test projects
    Build(build::Args),
    /// Build the optimized addon and put it into a Godot project
    Install(install::Args),
    /// Make the zip that unpacks into any Godot project
    Package(commands::package::Args),
    /// Write docs/reference from the editor's help
    Reference,
    #[command(hide = true)]
    WithMonado(monado::Args),
}

fn main() -> ExitCode {
    let result = match Task::parse() {
        Task::Demo(args) => demo::run(&args),
        Task::Test(args) => test::run(&args),
        Task::Bench(args) => bench::run(&args),
        Task::Lint(args) => lint::run(&args),
        Task::Build(args) => build::run(&args),
        Task::Install(args) => install::run(&args),
        Task::Package(args) => commands::package::run(&args),
        Task::Reference => reference::run(),
        Task::WithMonado(args) => monado::run(&args),
    };
    match result {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}
