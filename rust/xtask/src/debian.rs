//! Debian's own packages, unpacked into a folder. Nothing is installed system-wide, and root is not
//! needed.
//!
//! The suite has a newer C library than older releases do. So all that a package depends on is
//! unpacked beside it, and its programs have to be pointed at those libraries.

use std::env::consts;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};
use fs_err as fs;

use crate::{files, process};

pub const SUITE: &str = "forky";
const KEYRING: &str = "/usr/share/keyrings/debian-archive-keyring.gpg";

pub fn is_host() -> bool {
    fs::read_to_string("/etc/os-release").is_ok_and(|text| text.lines().any(|l| l == "ID=debian"))
}

/// Which of Debian's packages to choose from.
#[derive(Clone, Copy)]
pub struct Archive {
    pub suite: &'static str,
    /// If not this machine's.
    pub architecture: Option<&'static str>,
}

pub const NATIVE: Archive = Archive { suite: SUITE, architecture: None };

/// A folder that packages are unpacked into.
pub struct Prefix<'a>(pub &'a Path);

impl Prefix<'_> {
    pub fn unpack(&self, packages: &[&str]) -> Result<()> {
        self.unpack_from(NATIVE, packages)
    }

    pub fn unpack_from(&self, archive: Archive, packages: &[&str]) -> Result<()> {
        let apt = tempfile::tempdir_in(self.0)?;
        let archives = download(archive, packages, apt.path())?;
        println!("Unpacking {} packages", archives.len());
        archives.iter().try_for_each(|archive| {
            process::run(Command::new("dpkg-deb").arg("--extract").arg(archive).arg(self.0))
        })
    }

    pub fn program(&self, name: &str) -> PathBuf {
        self.0.join("usr/bin").join(name)
    }

    pub fn libraries(&self) -> PathBuf {
        self.0.join(format!("usr/lib/{}-linux-gnu", consts::ARCH))
    }

    pub fn loader(&self) -> Result<PathBuf> {
        file_in(&self.libraries(), "ld-linux")
    }

    pub fn patchelf(&self) -> Result<Command> {
        let mut command = Command::new(self.loader()?);
        command.arg("--library-path").arg(self.libraries()).arg(self.program("patchelf"));
        Ok(command)
    }

    /// A library's own search path hides the one that is set on whatever loads it.
    pub fn remove_search_path(&self, library: &str) -> Result<()> {
        let file = fs::canonicalize(file_in(&self.libraries(), library)?)?;
        process::run(self.patchelf()?.arg("--remove-rpath").arg(file))
    }
}

/// A file whose name has a version or an architecture after `start`.
pub fn file_in(dir: &Path, start: &str) -> Result<PathBuf> {
    let mut entries = fs::read_dir(dir)?.flatten();
    let entry = entries.find(|entry| entry.file_name().to_string_lossy().starts_with(start));
    Ok(entry.with_context(|| format!("Debian's packages came without {start}"))?.path())
}

/// Runs an apt whose state is all in `dir`. It believes that nothing is installed, so it downloads
/// every dependency. The system's proxy and mirror settings still apply.
fn download(archive: Archive, packages: &[&str], dir: &Path) -> Result<Vec<PathBuf>> {
    for folder in ["empty", "lists/partial", "archives/partial"] {
        fs::create_dir_all(dir.join(folder))?;
    }
    let source = format!("deb [signed-by={KEYRING}] {} {} main\n", system_mirror()?, archive.suite);
    fs::write(dir.join("sources.list"), source)?;
    fs::write(dir.join("status"), "")?;
    fs::write(dir.join("apt.conf"), apt_config(dir))?;

    let apt = || {
        let mut command = Command::new("apt-get");
        command.arg("--config-file").arg(dir.join("apt.conf")).args(["--quiet", "--yes"]);
        if let Some(name) = archive.architecture {
            command
                .args(["Architecture", "Architectures"].map(|key| format!("-oAPT::{key}={name}")));
        }
        command
    };
    process::run(apt().arg("update")).context(
        "could not read Debian's package list; check the network, and that \
         debian-archive-keyring is up to date",
    )?;
    let install = ["install", "--download-only", "--no-install-recommends", "patchelf"];
    process::run(apt().args(install).args(packages))?;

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
