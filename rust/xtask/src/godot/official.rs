//! Godot from its official release.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use anyhow::Result;
use fs_err as fs;
use ureq::Agent;
use zip::ZipArchive;

use crate::cache::Cache;
use crate::download;
use crate::platform::{Arch, Platform};

/// The release that is fetched, as `godot --version` names it.
pub const VERSION: &str = "4.6.3.stable";
const TAG: &str = "4.6.3-stable";

/// A file of the release. Its checksum is pinned here, so the server need not be trusted.
struct Asset<'a> {
    suffix: &'a str,
    sha512: &'a str,
}

const TEMPLATES: Asset = Asset {
    suffix: "export_templates.tpz",
    sha512: "da606b61c10157844f8300172df374472665f95015495cb1a7cd132c40ede404\
             faa96cc1016a4b9662db9909ddea69632c4948b2cd11163438dad4808881fb68",
};

/// The editor's archive, and the program to start in it.
fn editor_for(platform: Platform) -> (Asset<'static>, String) {
    let (suffix, program, sha512) = match platform {
        Platform::Linux(Arch::X86_64) => (
            "linux.x86_64.zip",
            format!("Godot_v{TAG}_linux.x86_64"),
            "a035258da32b77f966a5376f9fa29c30a6adde826a85ba918e1605bd1fc9823e\
             ba7d85f1dd5e748956bd2ba72827c0025ffa11bb82aec91128c407a2e723c99c",
        ),
        Platform::Linux(Arch::Arm64) => (
            "linux.arm64.zip",
            format!("Godot_v{TAG}_linux.arm64"),
            "447381de9ccc68aa02f37e279322289f7ddf88ce9b839ed88a97c73e01cdcda4\
             6e026897e5d88722e08491f71b3d74f72dfeb22ec7e3add6fd3e9bfbbdad6751",
        ),
        Platform::Windows(Arch::X86_64) => (
            "win64.exe.zip",
            format!("Godot_v{TAG}_win64_console.exe"),
            "d44ea7ef5bab754cacd49d581b6062836b2eea12a82e1d183aebfad9cd8c7db2\
             bd82513337bd657d6d2d5c04d46239c0570b029faf1343e81e8a2fa7b85dd83b",
        ),
        Platform::Windows(Arch::Arm64) => (
            "windows_arm64.exe.zip",
            format!("Godot_v{TAG}_windows_arm64_console.exe"),
            "927f182b0a722e6fa80f70262c89862adedcd539c9700a5526749a30a6bcec0b\
             979d0d9faa0fed9d8b4362dc8b4ee0e3b0ddc708995906705ea004062bc7d294",
        ),
        Platform::MacOs => (
            "macos.universal.zip",
            "Godot.app/Contents/MacOS/Godot".to_owned(),
            "0155bbc8dcf179edab4ef08e3dbbd4480d7434ab1990cb3fb25517d453b1b657\
             87c7fe6dfc8824b15ff25e1fdcec59e8584f765054106894fee00311868c3964",
        ),
    };
    (Asset { suffix, sha512 }, program)
}

/// A server with Godot's releases.
pub struct Releases {
    agent: Agent,
    url: String,
}

impl Releases {
    pub fn public() -> Self {
        let url = "https://github.com/godotengine/godot-builds/releases/download".to_owned();
        Self { agent: download::agent(), url }
    }

    pub fn editor(&self, platform: Platform, cache: &Cache) -> Result<PathBuf> {
        let (asset, program) = editor_for(platform);
        Ok(self.unpack_all(&asset, cache)?.join(program))
    }

    pub fn template(&self, name: &str, cache: &Cache) -> Result<PathBuf> {
        self.unpack_template(&TEMPLATES, name, cache)
    }

    fn unpack_all(&self, asset: &Asset, cache: &Cache) -> Result<PathBuf> {
        let entry = format!("godot-{TAG}-{}", asset.suffix.trim_end_matches(".zip"));
        cache.entry(&entry, |dir| Ok(self.fetch(asset, dir)?.extract(dir)?))
    }

    /// Keeps one template only: the archive has gigabytes of them, for every platform.
    fn unpack_template(&self, asset: &Asset, name: &str, cache: &Cache) -> Result<PathBuf> {
        let dir = cache.entry(&format!("godot-{TAG}-template-{name}"), |dir| {
            let mut archive = self.fetch(asset, dir)?;
            let mut template = archive.by_name(&format!("templates/{name}"))?;
            io::copy(&mut template, &mut fs::File::create(dir.join(name))?)?;
            Ok(())
        })?;
        Ok(dir.join(name))
    }

    fn fetch(&self, asset: &Asset, dir: &Path) -> Result<ZipArchive<File>> {
        let url = format!("{}/{TAG}/Godot_v{TAG}_{}", self.url, asset.suffix);
        Ok(ZipArchive::new(download::fetch(&self.agent, &url, asset.sha512, dir)?)?)
    }
}

#[cfg(test)]
mod tests;
