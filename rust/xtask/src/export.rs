//! Exporting a project as a release build.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result};
use fs_err as fs;
use tempfile::TempDir;

use crate::godot::{Godot, Log};
use crate::platform::Platform;
use crate::project::Project;
use crate::{files, workspace};

const LIMIT: Duration = Duration::from_secs(300);
const PRESET: &str = "Release";

/// An exported game, deleted when dropped.
pub struct Export {
    program: PathBuf,
    log: Log,
    dir: TempDir,
}

impl Export {
    /// Exports a scratch project, whose presets are replaced.
    pub fn release(godot: &Godot, project: &Project, template: &Path) -> Result<Self> {
        Self::release_in(workspace::scratch_dir()?, godot, project, Platform::host()?, template)
    }

    pub fn release_in(
        dir: TempDir,
        godot: &Godot,
        project: &Project,
        platform: Platform,
        template: &Path,
    ) -> Result<Self> {
        fs::write(project.dir().join("export_presets.cfg"), preset(platform, template))?;
        // A release build holds its output back, and would lose it in a crash.
        project.set("application/run/flush_stdout_on_print", "true")?;
        if platform == Platform::MacOs {
            // Godot refuses to export for Apple silicon otherwise.
            project.set("rendering/textures/vram_compression/import_etc2_astc", "true")?;
        }

        let output = dir.path().join(match platform {
            Platform::Linux(_) => "tests",
            Platform::Windows(_) => "tests.exe",
            Platform::MacOs => "tests.app",
        });
        println!("Exporting a release build");
        let mut command = godot.headless(project.dir());
        command.args(["--export-release", PRESET]).arg(&output);
        let log = Log::capture(command, LIMIT)?;
        log.print_errors();
        log.check_ending().context("the export failed")?;

        let program =
            if platform == Platform::MacOs { program_in_bundle(&output)? } else { output };
        Ok(Self { program, log, dir })
    }

    pub fn program(&self) -> &Path {
        &self.program
    }

    /// What the editor said while it exported.
    pub fn log(&self) -> &Log {
        &self.log
    }

    /// Copies the game into a folder that outlasts it, and returns its program there.
    pub fn copy_to(&self, folder: &Path) -> Result<PathBuf> {
        for file in files::list(self.dir.path(), &[])? {
            files::update(&self.dir.path().join(&file), &folder.join(&file))?;
        }
        Ok(folder.join(self.program.strip_prefix(self.dir.path())?))
    }

    pub fn headless(&self) -> Command {
        let mut command = Command::new(&self.program);
        command.arg("--headless");
        command
    }
}

/// The program is named after the project, and is alone in its folder.
fn program_in_bundle(bundle: &Path) -> Result<PathBuf> {
    let entry = fs::read_dir(bundle.join("Contents/MacOS"))?.next();
    Ok(entry.context("the exported bundle has no program")??.path())
}

fn preset(platform: Platform, template: &Path) -> String {
    let (name, architecture, options) = match platform {
        Platform::Linux(arch) => ("Linux", arch.godot_name(), ""),
        Platform::Windows(arch) => {
            ("Windows Desktop", arch.godot_name(), "application/modify_resources=false")
        }
        // An ad-hoc signature, which must allow a library that no team has signed.
        Platform::MacOs => (
            "macOS",
            "universal",
            "application/bundle_identifier=\"org.interaction-system.tests\"\n\
             codesign/codesign=1\n\
             codesign/entitlements/disable_library_validation=true",
        ),
    };
    let template = template.to_string_lossy().replace('\\', "/");
    format!(
        r#"[preset.0]
name="{PRESET}"
platform="{name}"
runnable=true
export_filter="all_resources"
include_filter=""
exclude_filter=""

[preset.0.options]
custom_template/debug="{template}"
custom_template/release="{template}"
binary_format/architecture="{architecture}"
{options}
"#
    )
}
