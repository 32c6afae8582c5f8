//! Wine and qemu, which run here what is built for other systems. Both come from Debian's packages.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Result;
use fs_err as fs;

use crate::cache::Cache;
use crate::debian::{self, Archive, Prefix, SUITE};
use crate::godot::RELEASE_TEMPLATE;
use crate::process;

/// Rust needs Wine 9 or later, and Godot's own suite has no Wine.
const WINE_SUITE: &str = "trixie";

pub struct Wine(PathBuf);

impl Wine {
    pub fn fetch() -> Result<Self> {
        let dir = Cache::of_user()?.entry(&format!("wine-debian-{WINE_SUITE}"), |dir| {
            println!("Fetching Wine from Debian {WINE_SUITE} into {}", dir.display());
            Prefix(dir)
                .unpack_from(Archive { suite: WINE_SUITE, architecture: None }, &["wine64"])?;
            set_up_wine(&Prefix(dir))?;
            process::read(Self(dir.to_owned()).command().arg("wineboot")).map(drop)
        })?;
        Ok(Self(dir))
    }

    /// Takes a Windows program and its arguments.
    pub fn command(&self) -> Command {
        let mut command = Command::new(self.0.join("usr/lib/wine/wine64"));
        command.env("WINEPREFIX", self.0.join("windows")).env("WINEDEBUG", "-all");
        // Wine would offer to download these two.
        command.env("WINEDLLOVERRIDES", "mscoree,mshtml=");
        command
    }
}

/// Does what installing the packages would, for their place in the cache.
fn set_up_wine(prefix: &Prefix) -> Result<()> {
    let programs = prefix.0.join("usr/lib/wine");
    fs::rename(programs.join("wineserver64"), programs.join("wineserver"))?;
    for program in ["wine64", "wineserver"] {
        let mut patch = prefix.patchelf()?;
        patch.arg("--set-interpreter").arg(prefix.loader()?);
        patch.args(["--force-rpath", "--set-rpath"]).arg(prefix.libraries());
        process::run(patch.arg(programs.join(program)))?;
    }
    symlink(".", &prefix.0.join("usr/share/wine/wine"))?;

    const MARK: &[u8] = b"Wine builtin DLL\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0";
    let mut zlib = fs::read(prefix.0.join("usr/x86_64-w64-mingw32/lib/zlib1.dll"))?;
    zlib[64..96].copy_from_slice(MARK);
    Ok(fs::write(prefix.libraries().join("wine/x86_64-windows/zlib1.dll"), zlib)?)
}

/// qemu, with Godot's export template for Linux on arm64.
pub struct Qemu {
    program: PathBuf,
    system: PathBuf,
}

impl Qemu {
    pub fn fetch() -> Result<Self> {
        let dir = Cache::of_user()?.entry(&format!("qemu-arm64-debian-{SUITE}"), |dir| {
            println!(
                "Fetching qemu and Godot for arm64 from Debian {SUITE} into {}",
                dir.display()
            );
            let [host, system] = ["host", "system"].map(|name| dir.join(name));
            [&host, &system].into_iter().try_for_each(fs::create_dir)?;
            Prefix(&host).unpack(&["qemu-user"])?;
            let arm64 = Archive { architecture: Some("arm64"), ..debian::NATIVE };
            Prefix(&system).unpack_from(arm64, &[RELEASE_TEMPLATE])?;
            symlink("usr/lib", &system.join("lib"))
        })?;
        Ok(Self {
            program: Prefix(&dir.join("host")).program("qemu-aarch64"),
            system: dir.join("system"),
        })
    }

    pub fn template(&self) -> PathBuf {
        Prefix(&self.system).program(RELEASE_TEMPLATE)
    }

    /// Takes an arm64 program and its arguments.
    pub fn command(&self) -> Command {
        let mut command = Command::new(&self.program);
        command.arg("-L").arg(&self.system);
        command
    }
}

/// Not the standard library's, which xtask would lack when it is compiled on Windows.
fn symlink(target: &str, link: &Path) -> Result<()> {
    process::run(Command::new("ln").args(["--symbolic", target]).arg(link))
}
