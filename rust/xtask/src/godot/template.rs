//! Finding the export template that makes a release build of a game.

use std::path::PathBuf;

use anyhow::{Result, ensure};

use super::official::{self, Releases};
use super::{Godot, debian};
use crate::cache::Cache;
use crate::platform::Platform;

impl Godot {
    /// The template that came with Debian's editor, or one that the user installed.
    pub fn installed_template(&self, platform: Platform) -> Option<PathBuf> {
        let app = if cfg!(target_os = "linux") { "godot" } else { "Godot" };
        let by_user = dirs::data_dir().map(|data| {
            let templates = data.join(app).join("export_templates");
            templates.join(self.version.name()).join(file_name(platform))
        });
        let by_debian = self.program.with_file_name(debian::RELEASE_TEMPLATE);
        let is_host = Platform::host().is_ok_and(|host| host == platform);
        is_host.then_some(by_debian).into_iter().chain(by_user).find(|path| path.is_file())
    }

    /// Downloads more than a gigabyte, unless the cache has the template.
    pub fn fetch_template(&self, platform: Platform) -> Result<PathBuf> {
        ensure!(
            self.version.name() == official::VERSION,
            "no export template for Godot {} is installed, and only those of {} can be fetched",
            self.version,
            official::VERSION
        );
        Releases::public().template(&file_name(platform), &Cache::of_user()?)
    }
}

fn file_name(platform: Platform) -> String {
    match platform {
        Platform::Linux(arch) => format!("linux_release.{}", arch.godot_name()),
        Platform::Windows(arch) => format!("windows_release_{}.exe", arch.godot_name()),
        Platform::MacOs => "macos.zip".to_owned(),
    }
}
