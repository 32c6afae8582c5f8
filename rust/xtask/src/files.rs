//! Listing and copying files.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use fs_err as fs;
use walkdir::WalkDir;

/// The files under `root`, sorted and relative to it, less the files and folders in `skip`.
pub fn list(root: &Path, skip: &[&str]) -> Result<Vec<PathBuf>> {
    let skip: Vec<_> = skip.iter().map(|relative| root.join(relative)).collect();
    let walk = WalkDir::new(root).follow_links(true).sort_by_file_name().into_iter();
    let mut files = Vec::new();
    for entry in walk.filter_entry(|entry| !skip.iter().any(|path| path == entry.path())) {
        let entry = entry?;
        if entry.file_type().is_file() {
            files.push(entry.path().strip_prefix(root)?.to_owned());
        }
    }
    Ok(files)
}

/// A relative path as zips, Godot and Git spell it on every system.
pub fn with_slashes(relative: &Path) -> String {
    relative.to_string_lossy().replace('\\', "/")
}

/// Makes `to` a copy of `from`.
///
/// An equal file is left alone, so that Godot does not import it again. A different one is replaced
/// by a rename: writing into a library would crash a Godot that has it loaded.
pub fn update(from: &Path, to: &Path) -> Result<()> {
    if to.is_file() && fs::read(from)? == fs::read(to)? {
        return Ok(());
    }
    let folder = to.parent().context("a file has a folder")?;
    fs::create_dir_all(folder)?;
    let draft = tempfile::NamedTempFile::new_in(folder)?.into_temp_path();
    fs::copy(from, &draft)?;
    draft.persist(to).with_context(|| {
        format!("could not replace {}; if a running Godot uses it, close that", to.display())
    })
}

#[cfg(test)]
mod tests {
    use std::io::read_to_string;

    use super::*;

    #[test]
    #[cfg_attr(windows, ignore = "Windows refuses to replace an open file")]
    fn whoever_has_the_old_file_open_keeps_its_contents() {
        let dir = tempfile::tempdir().unwrap();
        let (from, to) = (dir.path().join("new"), dir.path().join("library"));
        fs::write(&from, "new").unwrap();
        fs::write(&to, "old").unwrap();
        let loaded = fs::File::open(&to).unwrap();

        update(&from, &to).unwrap();

        assert_eq!(read_to_string(loaded).unwrap(), "old");
        assert_eq!(fs::read_to_string(&to).unwrap(), "new");
    }
}
