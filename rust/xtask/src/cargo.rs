//! Calling Cargo.

use std::env::{self, consts};
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result};
use serde_json::Value;

use crate::{process, workspace};

pub const EXTENSION: &str = "interaction-godot";
pub const JSON_MESSAGES: &str = "--message-format=json-render-diagnostics";

#[derive(Clone, Copy)]
pub enum Profile {
    Debug,
    Optimized,
}

pub fn command(subcommand: &str) -> Command {
    command_of(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()), subcommand)
}

pub fn command_of(cargo: OsString, subcommand: &str) -> Command {
    let mut command = Command::new(&cargo);
    // A plugin of Cargo calls back the one that this names.
    command.env("CARGO", cargo);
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
    build.args(["--package", package, "--profile", profile, JSON_MESSAGES]);
    library_built_by(&mut build, package, consts::DLL_SUFFIX)
}

/// Runs a build that has [`JSON_MESSAGES`], with its progress on our terminal.
pub fn library_built_by(build: &mut Command, package: &str, suffix: &str) -> Result<PathBuf> {
    let messages = process::read(build.stderr(Stdio::inherit()))
        .with_context(|| format!("{package} did not build"))?;
    library_in(&messages, &package.replace('-', "_"), suffix)
        .context("Cargo built no library for this platform")
}

/// The folder of the Rust that is in use.
pub fn sysroot() -> Result<PathBuf> {
    let mut rustc = Command::new("rustc");
    rustc.current_dir(workspace::root()).args(["--print", "sysroot"]);
    Ok(process::read(&mut rustc)?.trim().into())
}

pub fn has_target(sysroot: &Path, triple: &str) -> bool {
    sysroot.join("lib/rustlib").join(triple).join("lib").is_dir()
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
