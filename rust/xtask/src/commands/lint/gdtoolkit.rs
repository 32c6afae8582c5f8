//! gdlint and gdformat, from a Python environment of their own in the cache.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};

use crate::cache::Cache;
use crate::{files, process, workspace};

/// Pinned, since each version formats a little differently.
const VERSION: &str = "4.5.0";

/// One of gdtoolkit's modules, set to run on all of our GDScript.
pub fn command(module: &str) -> Result<Command> {
    let environment = Cache::of_user()?.entry(&format!("gdtoolkit-{VERSION}"), install)?;
    let mut command = Command::new(python_in(&environment));
    // Python on Windows would otherwise read the scripts in the system's code page.
    command.current_dir(workspace::root()).env("PYTHONUTF8", "1");
    command.args(["-m", &format!("gdtoolkit.{module}")]).args(scripts()?);
    Ok(command)
}

fn scripts() -> Result<Vec<PathBuf>> {
    let staged = [workspace::DEMO, workspace::TESTS].map(|project| format!("{project}/addons"));
    let mut files = files::list(&workspace::root(), &[".git", "target", &staged[0], &staged[1]])?;
    files.retain(|file| file.extension().is_some_and(|extension| extension == "gd"));
    Ok(files)
}

fn install(environment: &Path) -> Result<()> {
    println!("Installing gdtoolkit {VERSION} into {}", environment.display());
    // Windows has a `python3` that only advertises its store, so each name is tried out.
    let python = ["python3", "python", "py"]
        .into_iter()
        .find(|name| {
            process::read(Command::new(name).args(["-c", "import venv, ensurepip"])).is_ok()
        })
        .context("install Python 3 with its venv module (Debian and Ubuntu: python3-venv)")?;
    process::run(Command::new(python).args(["-m", "venv"]).arg(environment))?;

    let mut pip = Command::new(python_in(environment));
    pip.args(["-m", "pip", "install", "--quiet", "--disable-pip-version-check"]);
    process::run(pip.arg(format!("gdtoolkit=={VERSION}"))).context("pip could not fetch gdtoolkit")
}

fn python_in(environment: &Path) -> PathBuf {
    environment.join(if cfg!(windows) { "Scripts/python.exe" } else { "bin/python" })
}
