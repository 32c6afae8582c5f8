//! Compiles and links the extension for each target.
//!
//! Linux is linked by `cargo-zigbuild`, which can aim at an old glibc. For Windows and macOS Zig's
//! linker exports more than the entry point, and asks for macOS 13. So those use MinGW and Rust's own LLD.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};
use fat_macho::FatWriter;
use fs_err as fs;

use super::targets::{GLIBC, Slice, Target};
use super::toolchain::Toolchain;
use crate::cache::Cache;
use crate::{cargo, files, process, python};

const ZIG: [(&str, &str); 2] = [("ziglang", "0.15.2"), ("cargo-zigbuild", "0.24.1")];
const MINGW: &str = "x86_64-w64-mingw32-gcc";
pub const NDK_VARIABLE: &str = "ANDROID_NDK_HOME";
const NDK_LINKER: &str = "toolchains/llvm/prebuilt/linux-x86_64/bin/aarch64-linux-android24-clang";

pub struct Compiler {
    toolchain: Toolchain,
    macos_sdk: PathBuf,
    android_linker: Option<PathBuf>,
}

/// All that this machine can build: Android needs its NDK.
pub fn possible_targets() -> Vec<Target> {
    Target::ALL.into_iter().filter(|&target| target != Target::Android || ndk().is_some()).collect()
}

fn ndk() -> Option<PathBuf> {
    env::var_os(NDK_VARIABLE).filter(|folder| !folder.is_empty()).map(PathBuf::from)
}

impl Compiler {
    /// Fetches or asks for every tool now, so that none is missed half an hour into the build.
    pub fn for_targets(targets: &[Target]) -> Result<Self> {
        which::which(MINGW).ok().with_context(|| {
            format!("install MinGW's {MINGW} (Debian and Ubuntu: gcc-mingw-w64-x86-64-win32)")
        })?;
        let android_linker = ndk().map(|ndk| fs::canonicalize(ndk.join(NDK_LINKER))).transpose();
        let android_linker =
            android_linker.with_context(|| format!("{NDK_VARIABLE} names no NDK"))?;
        let zig = python::programs(&ZIG)?;
        let macos_sdk = macos_sdk(&zig)?;
        let triples: Vec<_> =
            targets.iter().flat_map(|it| it.slices()).map(|it| it.triple).collect();
        Ok(Self { toolchain: Toolchain::with_targets(&triples, zig)?, macos_sdk, android_linker })
    }

    pub fn build(&self, target: Target, library: &Path) -> Result<()> {
        let slices = target.slices().into_iter().map(|slice| self.build_slice(target, slice));
        let slices = slices.collect::<Result<Vec<_>>>()?;
        if let [only] = slices.as_slice() {
            return files::update(only, library);
        }
        let mut universal = FatWriter::new();
        slices.iter().try_for_each(|slice| universal.add_file(slice))?;
        fs::create_dir_all(library.parent().context("a file has a folder")?)?;
        Ok(universal.write_to_file(library)?)
    }

    /// `cargo test` for a target with one slice. `runner` starts each test program.
    pub fn test(&self, target: Target, runner: &Command) -> Result<Command> {
        let triple = target.slices()[0].triple;
        let mut command = self.toolchain.cargo("test", triple)?;
        let program = runner.get_program();
        command
            .args(["--target", triple, "--config"])
            .arg(format!("target.{triple}.runner={program:?}"));
        command.envs(runner.get_envs().filter_map(|(name, value)| Some((name, value?))));
        Ok(command)
    }

    fn build_slice(&self, target: Target, Slice { triple, .. }: Slice) -> Result<PathBuf> {
        let is_linux = matches!(target, Target::Linux(_));
        let mut build =
            self.toolchain.cargo(if is_linux { "zigbuild" } else { "rustc" }, triple)?;
        let glibc = if is_linux { format!(".{}.{}", GLIBC.0, GLIBC.1) } else { String::new() };
        build.args(["--profile", "shipping", "--target", &format!("{triple}{glibc}")]);
        build.args(["--package", cargo::EXTENSION, cargo::JSON_MESSAGES]);
        match target {
            Target::Linux(_) | Target::Windows => {}
            Target::MacOs => {
                build.env("SDKROOT", &self.macos_sdk).args([
                    "--",
                    "-Clinker=rust-lld",
                    "-Clink-args=-adhoc_codesign -install_name @rpath/libinteraction_godot.dylib",
                ]);
            }
            Target::Android => {
                let linker = self.android_linker.as_ref().context("there is no NDK")?;
                build.arg("--").arg(format!("-Clinker={}", linker.display()));
                build.arg("-Clink-arg=-Wl,-z,max-page-size=16384");
            }
        }
        let suffix = target.file().rsplit('.').next().unwrap_or_default();
        cargo::library_built_by(&mut build, cargo::EXTENSION, suffix)
    }
}

/// As much of Apple's SDK as a linker needs: Zig's list of what the system library has.
fn macos_sdk(python_programs: &Path) -> Result<PathBuf> {
    Cache::of_user()?.entry(&format!("macos-sdk-zig-{}", ZIG[0].1), |sdk| {
        let query = ["-c", "import ziglang; print(ziglang.__path__[0], end='')"];
        let zig = process::read(Command::new(python_programs.join("python")).args(query))?;
        let darwin = Path::new(&zig).join("lib/libc/darwin");
        files::update(&darwin.join("SDKSettings.json"), &sdk.join("SDKSettings.json"))?;
        // Rust asks for all of these, and uses nothing that the first does not have.
        ["System", "c", "m", "iconv"].iter().try_for_each(|name| {
            files::update(
                &darwin.join("libSystem.tbd"),
                &sdk.join(format!("usr/lib/lib{name}.tbd")),
            )
        })
    })
}
