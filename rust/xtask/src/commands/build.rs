//! `cargo xtask build`

use anyhow::Result;

use crate::addon::Addon;
use crate::cargo::Profile;
use crate::godot::Godot;
use crate::project::Project;
use crate::workspace;

#[derive(clap::Args)]
pub struct Args {
    /// Optimize the library
    #[arg(long)]
    release: bool,
}

pub fn run(args: &Args) -> Result<()> {
    let godot = Godot::locate()?;
    let addon = Addon::build(if args.release { Profile::Optimized } else { Profile::Debug })?;
    for name in [workspace::DEMO, workspace::TESTS] {
        Project::stage(name, &addon, &godot)?;
    }
    Ok(())
}
