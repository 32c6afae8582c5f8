//! Calling Cargo.

use std::env::{self, consts};
use std::path::PathBuf;
use std::process::{Command, Stdio};

use anyhow::{Context, Result};
use serde_json::Value;

use crate::{process, workspace};

pub const EXTENSION: &str = "interaction-godot";

#[derive(Clone, Copy)]
pub enum Profile {
    Debug,
    Optimized,
}

pub fn command(subcommand: &str) -> Command {
    let mut command = Command::new(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()));
    command.current_dir(workspace::root()).arg(subcommand);
    // `cargo run` describes xtask in these. Some build scripts watch them, and would run again
    // whenever a call from here followed one from the terminal.
    for (name, _) in env::vars_os() {
        let text = name.to_string_lossy();
        if text.starts_with("CARGO_PKG_") || text.starts_with("CARGO_MANIFEST_") {
            command.env_remove(&name);
        }
    }
    command
}

/// Builds the extension and returns its library, wherever Cargo is configured to put it.
pub fn build_extension(profile: Profile) -> Result<PathBuf> {
    build_library(EXTENSION, profile)
}

pub fn build_library(package: &str, profile: Profile) -> Result<PathBuf> {
    let profile = match profile {
        Profile::Debug => "dev",
        Profile::Optimized => "release",
    };
    let mut build = command("build");
    build.args(["--package", package, "--profile", profile]);
    build.arg("--message-format=json-render-diagnostics").stderr(Stdio::inherit());
    let messages = process::read(&mut build).with_context(|| format!("{package} did not build"))?;
    library_in(&messages, &package.replace('-', "_"), consts::DLL_SUFFIX)
        .context("Cargo built no library for this platform")
}

fn library_in(messages: &str, name: &str, suffix: &str) -> Option<PathBuf> {
    let artifact = messages
        .lines()
        .filter_map(|line| serde_json::from_str::<Value>(line).ok())
        .find(|message| message["target"]["name"] == name)?;
    let mut files = artifact["filenames"].as_array()?.iter().filter_map(Value::as_str);
    files.find(|file| file.ends_with(suffix)).map(PathBuf::from)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_library_is_told_from_macros_and_import_libraries() {
        let messages = r#"
            {"target": {"name": "godot_macros"}, "filenames": ["macros.dll"]}
            {"target": {"name": "interaction_godot"}, "filenames": ["ours.dll.lib", "ours.dll"]}
            {"reason": "build-finished"}"#;
        assert_eq!(library_in(messages, "interaction_godot", ".dll"), Some("ours.dll".into()));
    }
}
