//! `cargo xtask bench`

mod game;
mod starting;

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::ValueEnum;

use crate::addon::Addon;
use crate::cargo::{self, Profile};
use crate::platform::Platform;
use crate::process;
use game::Game;

#[derive(clap::Args)]
pub struct Args {
    /// With none, all of them
    benchmarks: Vec<Benchmark>,
    /// Only the rows with this in their titles, where a benchmark has several
    #[arg(long, value_name = "TEXT")]
    row: Option<String>,
    /// Time nothing, and list the engine calls by method
    #[arg(long)]
    calls: bool,
    /// Measure this library instead of building the optimized one
    #[arg(long, value_name = "FILE")]
    library: Option<PathBuf>,
}

/// Each but `starting` and `core` is the script of that name in `tests/bench/`.
#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Benchmark {
    Searching,
    Holding,
    Springs,
    Resting,
    Instancing,
    Memory,
    Saving,
    Desktop,
    Vr,
    Unused,
    Bandwidth,
    Client,
    Server,
    Scaling,
    Soak,
    Starting,
    Core,
}

impl Benchmark {
    fn counts_calls(self) -> bool {
        !matches!(
            self,
            Self::Memory
                | Self::Saving
                | Self::Bandwidth
                | Self::Scaling
                | Self::Soak
                | Self::Starting
                | Self::Core
        )
    }

    fn only_counts_calls(self) -> bool {
        self == Self::Unused
    }
}

pub fn run(args: &Args) -> Result<()> {
    let named = &args.benchmarks;
    let mut wanted = if named.is_empty() { Benchmark::value_variants() } else { named }.to_vec();
    wanted.retain(|benchmark| !args.calls || benchmark.counts_calls());
    ensure!(!wanted.is_empty(), "none of those benchmarks counts engine calls");
    let mut take = |one| wanted.extract_if(.., |it| *it == one).count() > 0;
    let (core, starting) = (take(Benchmark::Core), take(Benchmark::Starting));
    if starting || !wanted.is_empty() {
        let addon = Addon::given_or_built(args.library.as_deref(), Profile::Optimized)?;
        if starting {
            starting::run(&addon)?;
        }
        if !wanted.is_empty() {
            run_in_godot(&wanted, &addon, args)?;
        }
    }
    if core {
        let arguments = ["--package", "interaction-core", "--bench", "core"];
        process::run(cargo::command("bench").args(arguments))?;
    }
    Ok(())
}

fn run_in_godot(benchmarks: &[Benchmark], addon: &Addon, args: &Args) -> Result<()> {
    let can_count = matches!(Platform::host()?, Platform::Linux(_));
    ensure!(can_count || !args.calls, "engine calls are counted on Linux only");
    let export = game::export(addon)?;
    let timed = Game::timed(&export)?;
    let counted = can_count.then(|| Game::counted(&export, &addon.library().file)).transpose()?;

    for benchmark in benchmarks {
        let value = benchmark.to_possible_value().context("every benchmark has a name")?;
        let name = value.get_name();
        let mut options = vec![format!("--bench={name}")];
        options.extend(args.row.iter().map(|row| format!("--row={row}")));
        options.extend(args.calls.then(|| "--calls".to_owned()));

        println!("\n{name}");
        let timed = (!args.calls && !benchmark.only_counts_calls()).then_some(&timed);
        let counted = counted.as_ref().filter(|_| benchmark.counts_calls());
        if timed.is_none() && counted.is_none() {
            println!("  Engine calls are counted on Linux only.");
        }
        for game in timed.into_iter().chain(counted) {
            game.run(&options).with_context(|| format!("the figures of `{name}` mean nothing"))?;
        }
    }
    let example = ["--bench=NAME", "--row=TEXT", "--profile"].map(str::to_owned);
    println!("\nTo run only the addon's side of a row, for a profiler:");
    println!("  {}", timed.command_line(&example));
    Ok(())
}
