//! `cargo xtask lint`

mod analyzer;
mod cycles;
mod gdtoolkit;
mod needs;

use anyhow::{Context, Result, ensure};
use clap::ValueEnum;

use super::reference;
use crate::{cargo, process};

/// Rust's targets for Windows, macOS and Android. Of each, the first that is installed is checked.
const OTHER_PLATFORMS: [&[&str]; 3] = [
    &["x86_64-pc-windows-gnu", "x86_64-pc-windows-msvc"],
    &["aarch64-apple-darwin", "x86_64-apple-darwin"],
    &["aarch64-linux-android"],
];

#[derive(clap::Args)]
pub struct Args {
    /// The checks to run, if not all
    checks: Vec<Check>,
    /// Let rustfmt, gdformat and the reference rewrite the files instead of checking them
    #[arg(long)]
    fix: bool,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum Check {
    Rustfmt,
    Gdformat,
    Gdlint,
    Clippy,
    Platforms,
    Cycles,
    Needs,
    Analyzer,
    Reference,
}

/// Runs every check even after one has failed, so that one run shows all there is to mend.
pub fn run(args: &Args) -> Result<()> {
    let checks = if args.checks.is_empty() { Check::value_variants() } else { &args.checks };
    let mut failed = Vec::new();
    for &check in checks {
        let name = format!("{check:?}").to_lowercase();
        println!("Running {name}");
        if let Err(error) = check.run(args.fix) {
            eprintln!("{name}: {error:#}");
            failed.push(name);
        }
    }
    ensure!(failed.is_empty(), "lint failed: {}", failed.join(", "));
    println!("Lint found nothing.");
    Ok(())
}

impl Check {
    fn run(self, fix: bool) -> Result<()> {
        let check_only = (!fix).then_some("--check");
        match self {
            Self::Rustfmt => {
                require_component("fmt", "rustfmt")?;
                process::run(cargo::command("fmt").arg("--all").args(check_only))
            }
            Self::Gdformat => process::run(gdtoolkit::command("formatter")?.args(check_only)),
            Self::Gdlint => process::run(&mut gdtoolkit::command("linter")?),
            Self::Clippy => {
                require_component("clippy", "clippy")?;
                let arguments = ["--workspace", "--all-targets", "--", "--deny", "warnings"];
                process::run(cargo::command("clippy").args(arguments))
            }
            Self::Platforms => check_other_platforms(),
            Self::Cycles => cycles::run(),
            Self::Needs => needs::run(),
            Self::Analyzer => analyzer::run(),
            Self::Reference if fix => reference::run(),
            Self::Reference => reference::check(),
        }
    }
}

fn check_other_platforms() -> Result<()> {
    let sysroot = cargo::sysroot()?;
    for triples in OTHER_PLATFORMS {
        match triples.iter().find(|triple| cargo::has_target(&sysroot, triple)) {
            Some(triple) => {
                let arguments = ["--package", cargo::EXTENSION, "--target", triple];
                process::run(cargo::command("check").args(arguments))?;
            }
            None => println!("Not type-checked without `rustup target add {}`", triples[0]),
        }
    }
    Ok(())
}

fn require_component(subcommand: &str, component: &str) -> Result<()> {
    process::read(cargo::command(subcommand).arg("--version"))
        .map(drop)
        .with_context(|| format!("install it with `rustup component add {component}`"))
}
