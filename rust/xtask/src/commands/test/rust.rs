//! The Rust tests.

use std::time::Duration;

use anyhow::{Context, Result};

use super::report::Outcome;
use crate::tally::Tally;
use crate::{cargo, process};

const LIMIT: Duration = Duration::from_secs(900);

pub fn run(filter: Option<&str>) -> Result<Outcome> {
    // Building comes first and apart, so that a slow machine's compiler is under no time limit.
    process::run(cargo::command("test").args(["--workspace", "--no-run"]))
        .context("the Rust tests did not build")?;

    let mut command = cargo::command("test");
    command.args(["--workspace", "--no-fail-fast", "--quiet", "--"]).args(filter);
    let mut tally = Tally::default();
    let ending = process::watch(command, LIMIT, |line| {
        println!("{line}");
        tally += Tally::from_cargo_line(&line).unwrap_or_default();
    })?;
    Ok(Outcome::new(tally, if tally.failed > 0 { Ok(()) } else { ending.check() }))
}
