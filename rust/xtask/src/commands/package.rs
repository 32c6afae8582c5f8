//! `cargo xtask package`

use std::path::{self, PathBuf};

use anyhow::{Result, ensure};

use crate::addon::{self, Addon};
use crate::cargo::Profile;
use crate::{package, shipping, workspace};

const ZIP: &str = concat!("target/package/interaction-system-", env!("CARGO_PKG_VERSION"), ".zip");

#[derive(clap::Args)]
pub struct Args {
    /// Build, check and try out the libraries for Linux, Windows, macOS and, with an NDK, Android
    #[arg(long, conflicts_with = "libraries")]
    all: bool,
    /// Build nothing, and take the libraries in DIR, which is laid out as the addon's bin/
    #[arg(long, value_name = "DIR")]
    libraries: Option<PathBuf>,
    /// Where to write the zip, instead of into target/package/
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
}

pub fn run(args: &Args) -> Result<()> {
    let zip = path::absolute(args.out.clone().unwrap_or_else(|| workspace::path(ZIP)))?;
    ensure!(!zip.is_dir(), "{} is a folder; name the zip itself", zip.display());
    let libraries = if args.all {
        shipping::package_all(&zip)?
    } else {
        let libraries = match &args.libraries {
            Some(folder) => package::libraries_in(folder)?,
            None => vec![Addon::build(Profile::Optimized)?.library()],
        };
        package::write(&libraries, &zip)?;
        libraries
    };
    for place in addon::library_places()? {
        let is_in = libraries.iter().any(|library| library.place == place);
        println!("  {:<9}{place}", if is_in { "with" } else { "without" });
    }
    println!("Wrote {}", zip.display());
    Ok(())
}
