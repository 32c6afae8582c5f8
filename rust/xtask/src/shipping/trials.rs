//! Runs as much of each library in the zip as this machine can.

use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};

use super::compiler::Compiler;
use super::emulators::{Qemu, Wine};
use super::targets::Target;
use crate::first_game::{self, FirstGame};
use crate::godot::Godot;
use crate::platform::{Arch, Platform};
use crate::project::Physics;
use crate::{addon, debian, process, workspace};

/// What `regsvr32` exits with when it has loaded a library that is no COM server.
const LOADED_AND_NO_SERVER: i32 = 4;

/// What became of one thing that could be run. A failure is an error instead.
pub enum Trial {
    Ran(&'static str),
    NotRun(&'static str),
}

pub struct Trials<'a> {
    godot: &'a Godot,
    compiler: &'a Compiler,
    game: FirstGame,
}

impl<'a> Trials<'a> {
    /// Makes the tutorial's game from the zip.
    pub fn of(zip: &Path, godot: &'a Godot, compiler: &'a Compiler) -> Result<Self> {
        let game = FirstGame::unpack(zip)?;
        game.make(godot)?.check_success().context("the tutorial could not be followed")?;
        Ok(Self { godot, compiler, game })
    }

    pub fn run(&self, target: Target) -> Result<Vec<Trial>> {
        Ok(match target {
            Target::Linux(Arch::X86_64) => {
                self.play(target, || Ok(self.godot.headless(self.game.project.dir())))?;
                vec![Trial::Ran("the tutorial in the editor, and its game on both physics engines")]
            }
            Target::MacOs => vec![Trial::NotRun("anything: that takes a Mac")],
            Target::Android => vec![Trial::NotRun("anything: that takes a device")],
            _ if !debian::is_host() => vec![Trial::NotRun("anything: the emulators need Debian")],
            Target::Linux(arch) => {
                let qemu = Qemu::fetch()?;
                self.play_export(target, Platform::Linux(arch), &qemu.template(), || {
                    qemu.command()
                })?;
                vec![Trial::Ran("the tutorial's exported game under qemu, on both physics engines")]
            }
            Target::Windows => self.under_wine(&Wine::fetch()?)?,
        })
    }

    fn under_wine(&self, wine: &Wine) -> Result<Vec<Trial>> {
        let folder = self.game.project.dir().join(addon::FOLDER).join("bin");
        let mut load = wine.command();
        load.current_dir(folder).args([
            "regsvr32",
            "/s",
            &Target::Windows.file().replace('/', "\\"),
        ]);
        ensure!(load.output()?.status.code() == Some(LOADED_AND_NO_SERVER), "Wine cannot load it");

        let mut tests = self.compiler.test(Target::Windows, &wine.command())?;
        tests.args(["--package", "interaction-core", "--tests", "--quiet"]);
        // The snapshot tests would ask Cargo for this, which Wine cannot start.
        process::run(tests.env("INSTA_WORKSPACE_ROOT", workspace::root()))?;

        let platform = Platform::Windows(Arch::X86_64);
        let game = match self.godot.installed_template(platform) {
            Some(template) => {
                self.play_export(Target::Windows, platform, &template, || wine.command())?;
                Trial::Ran("the tutorial's exported game under Wine, on both physics engines")
            }
            None => Trial::NotRun("a game: Godot's export template for Windows is not installed"),
        };
        Ok(vec![Trial::Ran("loading it, and the core's tests, under Wine"), game])
    }

    fn play_export(
        &self,
        target: Target,
        platform: Platform,
        template: &Path,
        emulator: impl Fn() -> Command,
    ) -> Result<()> {
        let mut export = None;
        self.play(target, || {
            let export = export.insert(self.game.export(self.godot, platform, template)?);
            let mut command = emulator();
            command.arg(export.program()).arg("--headless");
            Ok(command)
        })
    }

    fn play(&self, target: Target, mut game: impl FnMut() -> Result<Command>) -> Result<()> {
        [Physics::Jolt, Physics::Godot].into_iter().try_for_each(|physics| {
            self.game.project.set_physics(physics)?;
            let name = format!("{} {}", target.name(), physics.name());
            first_game::play(game()?, &name)?.check_success()
        })
    }
}
