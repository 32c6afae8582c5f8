//! The zip for every platform, built, checked and tried out on one Linux machine.

mod checks;
mod compiler;
mod emulators;
mod headers;
mod targets;
mod toolchain;
mod trials;

use std::path::Path;

use anyhow::{Context, Result, ensure};
use fs_err as fs;

use crate::godot::Godot;
use crate::package::{self, Library};
use crate::platform::{Arch, Platform};
use crate::{files, workspace};
use compiler::Compiler;
use targets::Target;
use trials::{Trial, Trials};

/// Laid out as the addon's `bin/`, for `package --libraries`.
const LIBRARIES: &str = "target/package/bin";

/// Writes `zip` only if every check and trial has passed.
pub fn package_all(zip: &Path) -> Result<Vec<Library>> {
    ensure!(
        Platform::host()? == Platform::Linux(Arch::X86_64),
        "--all needs Linux on x86-64; without it, the zip is for this machine"
    );
    let godot = Godot::locate()?;
    let targets = compiler::possible_targets();
    let compiler = Compiler::for_targets(&targets)?;

    let (mut libraries, mut summaries) = (Vec::new(), Vec::new());
    for (index, &target) in targets.iter().enumerate() {
        println!("[{}/{}] Building {}", index + 1, targets.len(), target.name());
        let file = workspace::path(LIBRARIES).join(target.file());
        compiler.build(target, &file)?;
        summaries
            .push(inspect(target, &file).with_context(|| format!("{} is unfit", target.file()))?);
        libraries.push(Library { file, place: format!("bin/{}", target.file()) });
    }

    let scratch = workspace::scratch_dir()?;
    let draft = scratch.path().join("draft.zip");
    package::write(&libraries, &draft)?;
    let trials = Trials::of(&draft, &godot, &compiler)?;
    for (index, (&target, summary)) in targets.iter().zip(&mut summaries).enumerate() {
        println!("[{}/{}] Trying {}", index + 1, targets.len(), target.name());
        for trial in trials.run(target).with_context(|| format!("{} failed", target.file()))? {
            *summary += &match trial {
                Trial::Ran(what) => format!("\n  ran      {what}"),
                Trial::NotRun(what) => format!("\n  not run  {what}"),
            };
        }
    }
    files::update(&draft, zip)?;

    println!("\n{}\n", summaries.join("\n"));
    if !targets.contains(&Target::Android) {
        println!("For Android, install its NDK and set {}.", compiler::NDK_VARIABLE);
    }
    Ok(libraries)
}

/// Checks a library, and describes it.
fn inspect(target: Target, file: &Path) -> Result<String> {
    let library = fs::read(file)?;
    let slices = headers::read(&library)?;
    checks::check(target, &slices)?;
    let mut text = format!("{}, {:.1} MB", target.file(), library.len() as f64 / 1e6);
    for slice in slices {
        let (arch, imports) = (slice.arch.godot_name(), slice.imports.join(", "));
        let since = slice.oldest.map(|(major, minor)| format!(" from version {major}.{minor}"));
        text += &format!(
            "\n  checked  {arch}, one export, needs{}: {imports}",
            since.unwrap_or_default()
        );
    }
    Ok(text)
}
