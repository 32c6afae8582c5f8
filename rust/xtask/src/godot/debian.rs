//! Godot from Debian's own packages, unpacked into the cache. Nothing is installed system-wide, and
//! root is not needed.
//!
//! The suite that has Godot 4 has a newer C library than older releases do. So every package that
//! Godot depends on is unpacked beside it, and the programs are pointed at those libraries.

use std::env::consts;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};
use fs_err as fs;

use crate::cache::Cache;
use crate::{files, process};

const SUITE: &str = "forky";
const KEYRING: &str = "/usr/share/keyrings/debian-archive-keyring.gpg";
/// Each of these names both a package and the program in it.
const EDITOR: &str = "godot";
pub const RELEASE_TEMPLATE: &str = "godot-template-release";
const PROGRAMS: [&str; 3] = [EDITOR, RELEASE_TEMPLATE, "godot-template-debug"];

pub fn is_host() -> bool {
    fs::read_to_string("/etc/os-release").is_ok_and(|text| text.lines().any(|l| l == "ID=debian"))
}

pub fn editor(cache: &Cache) -> Result<PathBuf> {
    let dir = cache.entry(&format!("godot-debian-{SUITE}"), |dir| {
        println!("Fetching Godot from Debian {SUITE} into {}", dir.display());
        let apt = tempfile::tempdir_in(dir)?;
        let packages = download_packages(apt.path())?;
        println!("Unpacking {} packages", packages.len());
        for package in packages {
            process::run(Command::new("dpkg-deb").arg("--extract").arg(package).arg(dir))?;
        }
        relink(dir)
    })?;
    Ok(dir.join("usr/bin").join(EDITOR))
}

/// Runs an apt whose state is all in `dir`. It believes that nothing is installed, so it downloads
/// every dependency. The system's proxy and mirror settings still apply.
fn download_packages(dir: &Path) -> Result<Vec<PathBuf>> {
    for folder in ["empty", "lists/partial", "archives/partial"] {
        fs::create_dir_all(dir.join(folder))?;
    }
    let source = format!("deb [signed-by={KEYRING}] {} {SUITE} main\n", system_mirror()?);
    fs::write(dir.join("sources.list"), source)?;
    fs::write(dir.join("status"), "")?;
    fs::write(dir.join("apt.conf"), apt_config(dir))?;

    let apt = || {
        let mut command = Command::new("apt-get");
        command.arg("--config-file").arg(dir.join("apt.conf")).args(["--quiet", "--yes"]);
        command
    };
    process::run(apt().arg("update")).context(
        "could not read Debian's package list; check the network, and that \
         debian-archive-keyring is up to date",
    )?;
    let install = ["install", "--download-only", "--no-install-recommends", "patchelf"];
    process::run(apt().args(install).args(PROGRAMS))?;

    let archives = dir.join("archives");
    let packages = files::list(&archives, &["lock", "partial"])?;
    Ok(packages.iter().map(|package| archives.join(package)).collect())
}

/// The cleared hooks would touch the system's own lists and caches. The sandbox user that apt
/// becomes when run by root could not write to root's cache folder.
fn apt_config(dir: &Path) -> String {
    let dir = dir.display();
    format!(
        r#"Dir::State "{dir}";
Dir::State::lists "{dir}/lists";
Dir::State::status "{dir}/status";
Dir::Cache "{dir}";
Dir::Cache::archives "{dir}/archives";
Dir::Etc::sourcelist "{dir}/sources.list";
Dir::Etc::sourceparts "{dir}/empty";
Dir::Etc::preferences "{dir}/status";
Dir::Etc::preferencesparts "{dir}/empty";
Acquire::Languages "none";
Acquire::Retries "3";
APT::Sandbox::User "root";
APT::Update::Error-Mode "any";
Debug::NoLocking "true";
#clear APT::Default-Release;
#clear APT::Update::Pre-Invoke;
#clear APT::Update::Post-Invoke;
#clear APT::Update::Post-Invoke-Success;
#clear Acquire::IndexTargets::deb::DEP-11;
"#
    )
}

fn system_mirror() -> Result<String> {
    // Without release info apt answers from its sources alone, before any `apt-get update`.
    let query = ["indextargets", "--no-release-info", "--format", "$(COMPONENT) $(REPO_URI)"];
    let sources = process::read(Command::new("apt-get").args(query))?;
    let mirror = main_archive_in(&sources).context("apt has no Debian mirror among its sources")?;
    Ok(mirror.to_owned())
}

fn main_archive_in(sources: &str) -> Option<&str> {
    let mut uris = sources.lines().filter_map(|line| line.strip_prefix("main "));
    // Debian's cloud images name a file that lists mirrors.
    uris.find(|uri| uri.ends_with("/debian/") || uri.ends_with("/debian.list/"))
}

/// Patches the programs, where a wrapper that ran the loader would break the
/// `OS.get_executable_path()` that Godot starts copies of itself with.
fn relink(root: &Path) -> Result<()> {
    let bin = root.join("usr/bin");
    let lib = root.join(format!("usr/lib/{}-linux-gnu", consts::ARCH));
    let is_loader = |file: &PathBuf| file.to_string_lossy().starts_with("ld-linux");
    let loader =
        fs::read_dir(&lib)?.flatten().map(|entry| entry.file_name().into()).find(is_loader);
    let loader = lib.join(loader.context("Debian's C library came without a loader")?);
    let patchelf = || {
        let mut command = Command::new(&loader);
        command.arg("--library-path").arg(&lib).arg(bin.join("patchelf"));
        command
    };

    // This library's own search path would hide the one that we give the programs.
    let pulse = fs::canonicalize(lib.join("libpulse.so.0"))?;
    process::run(patchelf().arg("--remove-rpath").arg(pulse))?;

    let search_path = format!("{0}:{0}/pulseaudio", lib.display());
    for program in PROGRAMS {
        let mut patch = patchelf();
        patch.arg("--set-interpreter").arg(&loader);
        process::run(
            patch.args(["--force-rpath", "--set-rpath", &search_path]).arg(bin.join(program)),
        )?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_mirror_is_neither_the_security_archive_nor_a_vendors() {
        let others = "stable https://vendor.example/linux/debian/\n\
                      main http://mirror.example/debian-security/\n";
        assert_eq!(main_archive_in(others), None);
        for mirror in ["http://mirror.example/debian/", "mirror+file:/etc/apt/debian.list/"] {
            assert_eq!(main_archive_in(&format!("{others}main {mirror}\n")), Some(mirror));
        }
    }
}
