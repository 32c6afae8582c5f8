//! A Rust that can compile for every target: the user's with rustup's targets, or else conda-forge's.

use std::env;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result};

use crate::cache::Cache;
use crate::{cargo, process};

const CONDA_VERSION: &str = concat!(env!("CARGO_PKG_RUST_VERSION"), ".0");
/// It has no standard library for MinGW or Android. Those are compiled from `rust-src`.
const CONDA_PACKAGES: [&str; 6] = [
    "rust",
    "rust-src",
    "rust-std-x86_64-unknown-linux-gnu",
    "rust-std-aarch64-unknown-linux-gnu",
    "rust-std-x86_64-apple-darwin",
    "rust-std-aarch64-apple-darwin",
];

pub struct Toolchain {
    sysroot: PathBuf,
    /// Further folders with programs that Cargo starts.
    tools: PathBuf,
}

impl Toolchain {
    pub fn with_targets(triples: &[&str], tools: PathBuf) -> Result<Self> {
        let own = Self { sysroot: cargo::sysroot()?, tools };
        let missing: Vec<_> =
            triples.iter().copied().filter(|triple| !own.has_std(triple)).collect();
        let add = ["target", "add"];
        if missing.is_empty()
            || process::read(Command::new("rustup").args(add).args(&missing)).is_ok()
        {
            return Ok(own);
        }
        println!(
            "rustup could not add the targets, so Rust {CONDA_VERSION} from conda-forge is used"
        );
        let sysroot = from_conda().with_context(|| {
            format!("run `rustup target add {}`, or install micromamba", missing.join(" "))
        })?;
        Ok(Self { sysroot, ..own })
    }

    /// `cargo SUBCOMMAND`, which the caller gives a `--target` for `triple`.
    pub fn cargo(&self, subcommand: &str, triple: &str) -> Result<Command> {
        let programs = self.sysroot.join("bin");
        let mut command = cargo::command_of(programs.join("cargo").into(), subcommand);
        let inherited = env::var_os("PATH").unwrap_or_default();
        let path = [programs, self.tools.clone()].into_iter().chain(env::split_paths(&inherited));
        // With a user's flags, such as `target-cpu=native`, a library would not run everywhere.
        command.env("PATH", env::join_paths(path)?).env("RUSTFLAGS", "").arg("--locked");
        // Where the tool that strips a macOS library finds its LLVM.
        command.env("LD_LIBRARY_PATH", self.sysroot.join("lib"));
        if !self.has_std(triple) {
            command.env("RUSTC_BOOTSTRAP", "1").arg("-Zbuild-std");
        }
        Ok(command)
    }

    fn has_std(&self, triple: &str) -> bool {
        cargo::has_target(&self.sysroot, triple)
    }
}

fn from_conda() -> Result<PathBuf> {
    let dir = Cache::of_user()?.entry(&format!("rust-conda-{CONDA_VERSION}"), |dir| {
        let mut create = Command::new("micromamba");
        create.args(["create", "--yes", "--quiet", "--no-deps", "--override-channels"]);
        create.args(["--channel", "conda-forge", "--prefix"]).arg(dir.join("sysroot"));
        process::run(create.args(CONDA_PACKAGES.map(|name| format!("{name}={CONDA_VERSION}"))))
    })?;
    Ok(dir.join("sysroot"))
}
