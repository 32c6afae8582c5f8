//! Copying the addon into a project.

use std::path::{Component, Path, PathBuf};

use anyhow::Result;
use fs_err as fs;

use crate::cargo::{self, Profile};
use crate::package::Library;
use crate::platform::Platform;
use crate::{files, workspace};

/// The addon's place, in this repository and in every project.
pub const FOLDER: &str = "addons/interaction_system";
pub const EXTENSION: &str = "interaction_system.gdextension";
/// Names the files that we put into a copy, which tells a stale one of ours from a user's own.
const MANIFEST: &str = ".installed";

/// The addon's sources together with a library built from the Rust code.
pub struct Addon {
    source: PathBuf,
    library: PathBuf,
    platform: Platform,
}

impl Addon {
    pub fn build(profile: Profile) -> Result<Self> {
        let addon = Self::with_library(cargo::build_extension(profile)?)?;
        // This makes the repository's own folder complete, for those who copy it by hand.
        addon.copy_library_to(&addon.source)?;
        Ok(addon)
    }

    pub fn given_or_built(library: Option<&Path>, profile: Profile) -> Result<Self> {
        match library {
            Some(file) => Self::with_library(fs::canonicalize(file)?),
            None => Self::build(profile),
        }
    }

    fn with_library(library: PathBuf) -> Result<Self> {
        Ok(Self { source: workspace::path(FOLDER), library, platform: Platform::host()? })
    }

    pub fn library(&self) -> Library {
        Library { file: self.library.clone(), place: library_path(self.platform) }
    }

    /// Adds the addon to a project, or brings it up to date there.
    pub fn copy_into(&self, project: &Path) -> Result<()> {
        let copy = project.join(FOLDER);
        // Libraries stay out of the manifest: a team's project holds one for each platform.
        let shipped = shipped_files(&self.source)?;
        remove_stale_files(&copy, &shipped)?;
        for file in &shipped {
            files::update(&self.source.join(file), &copy.join(file))?;
        }
        write_manifest(&copy, &shipped)?;
        self.copy_library_to(&copy)?;
        register_extension(project)
    }

    /// Takes over the `.uid` files that Godot made in a project's copy. Godot never sees the
    /// sources, so a new script would otherwise get a different id in every project.
    pub fn adopt_uids_from(&self, project: &Path) -> Result<()> {
        for file in files::list(&self.source, &["bin"])? {
            let uid = file.with_added_extension("uid");
            let (made, ours) = (project.join(FOLDER).join(&uid), self.source.join(&uid));
            if made.exists() && !ours.exists() {
                fs::copy(made, ours)?;
            }
        }
        Ok(())
    }

    fn copy_library_to(&self, folder: &Path) -> Result<()> {
        files::update(&self.library, &folder.join(library_path(self.platform)))
    }
}

/// All but the libraries.
pub fn shipped_files(source: &Path) -> Result<Vec<PathBuf>> {
    files::list(source, &["bin", MANIFEST])
}

/// Where in the addon Godot looks for the library of each platform.
pub fn library_places() -> Result<Vec<String>> {
    let extension = fs::read_to_string(workspace::path(FOLDER).join(EXTENSION))?;
    let values = extension.lines().filter_map(|line| line.split('"').nth(1));
    Ok(values.filter(|value| value.starts_with("bin/")).map(str::to_owned).collect())
}

fn library_path(platform: Platform) -> String {
    match platform {
        Platform::Linux(arch) => format!("bin/linux-{}/libinteraction_godot.so", arch.godot_name()),
        Platform::Windows(arch) => {
            format!("bin/windows-{}/interaction_godot.dll", arch.godot_name())
        }
        Platform::MacOs => "bin/macos/libinteraction_godot.dylib".to_owned(),
    }
}

fn write_manifest(copy: &Path, shipped: &[PathBuf]) -> Result<()> {
    let lines = shipped.iter().map(|file| files::with_slashes(file) + "\n");
    Ok(fs::write(copy.join(MANIFEST), lines.collect::<String>())?)
}

fn remove_stale_files(copy: &Path, shipped: &[PathBuf]) -> Result<()> {
    let manifest = read_if_present(&copy.join(MANIFEST))?;
    let stale = manifest.lines().map(PathBuf::from).filter(|file| {
        let is_inside = file.components().all(|part| matches!(part, Component::Normal(_)));
        is_inside && !shipped.contains(file)
    });
    for file in stale {
        let (uid, import) = (file.with_added_extension("uid"), file.with_added_extension("import"));
        for path in [file, uid, import].map(|file| copy.join(file)) {
            if path.is_file() {
                fs::remove_file(path)?;
            }
        }
    }
    Ok(())
}

/// Without this list a game runs with no extension, and the first import aborts on exit.
fn register_extension(project: &Path) -> Result<()> {
    let folder = project.join(".godot");
    let path = folder.join("extension_list.cfg");
    let ours = format!("res://{FOLDER}/{EXTENSION}");
    let list = read_if_present(&path)?;
    if !list.lines().any(|line| line == ours) {
        let lines = list.lines().chain([ours.as_str()]).map(|line| format!("{line}\n"));
        fs::create_dir_all(folder)?;
        fs::write(path, lines.collect::<String>())?;
    }
    Ok(())
}

fn read_if_present(path: &Path) -> Result<String> {
    Ok(if path.exists() { fs::read_to_string(path)? } else { String::new() })
}

#[cfg(test)]
mod tests {
    use tempfile::TempDir;

    use super::*;

    fn write(path: PathBuf, text: &str) {
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }

    /// An addon of two scripts, and an empty project.
    fn fixture() -> (TempDir, Addon, PathBuf) {
        let dir = tempfile::tempdir().unwrap();
        let [source, library, project] = ["source", "library", "game"].map(|n| dir.path().join(n));
        write(source.join("plugin.gd"), "plugin");
        write(source.join("input/old.gd"), "old");
        write(library.clone(), "library");
        (dir, Addon { source, library, platform: Platform::MacOs }, project)
    }

    #[test]
    fn an_update_drops_our_stale_files_and_keeps_the_users() {
        let (_dir, addon, project) = fixture();
        let copy = project.join(FOLDER);
        addon.copy_into(&project).unwrap();
        for file in ["input/old.gd.uid", "input/mine.gd", "bin/other/library.so"] {
            write(copy.join(file), "");
        }

        fs::remove_file(addon.source.join("input/old.gd")).unwrap();
        addon.copy_into(&project).unwrap();

        let expected = [
            "bin/macos/libinteraction_godot.dylib",
            "bin/other/library.so",
            "input/mine.gd",
            "plugin.gd",
        ];
        assert_eq!(files::list(&copy, &[MANIFEST]).unwrap(), expected.map(PathBuf::from));
    }

    #[test]
    fn a_damaged_manifest_removes_nothing_outside_the_addon() {
        let (_dir, addon, project) = fixture();
        write(project.join("player.gd"), "");
        write(project.join(FOLDER).join(MANIFEST), "../../player.gd\n\n");
        addon.copy_into(&project).unwrap();
        assert!(project.join("player.gd").exists());
    }

    #[test]
    fn the_extension_is_listed_once_beside_the_others() {
        let (_dir, addon, project) = fixture();
        let list = project.join(".godot/extension_list.cfg");
        write(list.clone(), "res://other.gdextension");
        addon.copy_into(&project).unwrap();
        addon.copy_into(&project).unwrap();
        let expected = format!("res://other.gdextension\nres://{FOLDER}/{EXTENSION}\n");
        assert_eq!(fs::read_to_string(list).unwrap(), expected);
    }

    #[test]
    fn only_new_uids_are_adopted() {
        let (_dir, addon, project) = fixture();
        write(addon.source.join("plugin.gd.uid"), "committed");
        write(project.join(FOLDER).join("plugin.gd.uid"), "made");
        write(project.join(FOLDER).join("input/old.gd.uid"), "made");
        addon.adopt_uids_from(&project).unwrap();
        let read = |file| fs::read_to_string(addon.source.join(file)).unwrap();
        assert_eq!([read("plugin.gd.uid"), read("input/old.gd.uid")], ["committed", "made"]);
    }

    #[test]
    fn godot_looks_for_each_library_where_we_put_it() {
        let places = library_places().unwrap();
        for path in Platform::ALL.map(library_path) {
            assert!(places.contains(&path), "{path} is not listed");
        }
    }
}
