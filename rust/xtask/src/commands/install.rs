//! `cargo xtask install`

use std::path::PathBuf;

use anyhow::Result;

use crate::addon::{self, Addon};
use crate::cargo::Profile;
use crate::godot::Godot;
use crate::notices;
use crate::project::Project;

#[derive(clap::Args)]
pub struct Args {
    /// The folder with the game's project.godot
    project_dir: PathBuf,
}

pub fn run(args: &Args) -> Result<()> {
    let project = Project::open(&args.project_dir)?;
    let godot = Godot::locate()?;
    let addon = Addon::build(Profile::Optimized)?;
    println!("Copying the addon and importing the project");
    let folder = project.dir().join(addon::FOLDER);
    notices::write_into(&folder)?;
    // Errors are shown but are no failure: they may well come from the game's own files.
    project.install(&addon, &godot)?.print_errors();
    println!("Installed into {}", folder.display());
    println!(
        "Enable Interaction System under Project Settings > Plugins, then follow docs/tutorial.md."
    );
    Ok(())
}
