//! Finding, fetching and running Godot.

mod debian;
mod locate;
mod log;
mod official;
mod template;
mod version;

use std::path::{Path, PathBuf};
use std::process::Command;

pub use debian::RELEASE_TEMPLATE;
pub use log::Log;
use version::Version;

/// An editor build that is recent enough for the addon.
pub struct Godot {
    program: PathBuf,
    version: Version,
}

impl Godot {
    pub fn command(&self, project: &Path) -> Command {
        let mut command = Command::new(&self.program);
        command.arg("--path").arg(project);
        command
    }

    pub fn headless(&self, project: &Path) -> Command {
        let mut command = self.command(project);
        command.arg("--headless");
        command
    }
}
