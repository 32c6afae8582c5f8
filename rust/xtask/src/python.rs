//! Tools from PyPI, each set in a Python environment of its own in the cache.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};

use crate::cache::Cache;
use crate::process;

/// The folder with the environment's programs. Each package is a name and its version.
pub fn programs(packages: &[(&str, &str)]) -> Result<PathBuf> {
    let name: Vec<_> = packages.iter().map(|(name, version)| format!("{name}-{version}")).collect();
    let environment = Cache::of_user()?.entry(&name.join("-"), |dir| install(packages, dir))?;
    Ok(programs_in(&environment))
}

fn install(packages: &[(&str, &str)], environment: &Path) -> Result<()> {
    let pins: Vec<_> =
        packages.iter().map(|(name, version)| format!("{name}=={version}")).collect();
    println!("Installing {} into {}", pins.join(" and "), environment.display());
    // Windows has a `python3` that only advertises its store, so each name is tried out.
    let python = ["python3", "python", "py"]
        .into_iter()
        .find(|name| {
            process::read(Command::new(name).args(["-c", "import venv, ensurepip"])).is_ok()
        })
        .context("install Python 3 with its venv module (Debian and Ubuntu: python3-venv)")?;
    process::run(Command::new(python).args(["-m", "venv"]).arg(environment))?;

    let mut pip = Command::new(programs_in(environment).join("python"));
    pip.args(["-m", "pip", "install", "--quiet", "--disable-pip-version-check"]);
    process::run(pip.args(&pins)).with_context(|| format!("pip could not fetch {}", pins.join(" ")))
}

fn programs_in(environment: &Path) -> PathBuf {
    environment.join(if cfg!(windows) { "Scripts" } else { "bin" })
}
