//! gdlint and gdformat, from a Python environment of their own in the cache.

use std::path::PathBuf;
use std::process::Command;

use anyhow::Result;

use crate::{files, python, workspace};

/// Pinned, since each version formats a little differently.
const VERSION: &str = "4.5.0";

/// One of gdtoolkit's modules, set to run on all of our GDScript.
pub fn command(module: &str) -> Result<Command> {
    let mut command = Command::new(python::programs(&[("gdtoolkit", VERSION)])?.join("python"));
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
