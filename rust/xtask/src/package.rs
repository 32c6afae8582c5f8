//! The zip that users unpack into a project.

use std::io::{self, BufWriter, Write};
use std::path::{self, Path, PathBuf};
use std::time::{SystemTime, UNIX_EPOCH};

use anyhow::{Context, Result, ensure};
use fs_err as fs;
use zip::write::SimpleFileOptions;
use zip::{DateTime, ZipWriter};

use crate::addon::{self, FOLDER};
use crate::{files, notices, workspace};

/// A library, and its place in the addon.
#[derive(Debug)]
pub struct Library {
    pub file: PathBuf,
    pub place: String,
}

/// The libraries in a folder that is laid out as the addon's `bin/`.
pub fn libraries_in(folder: &Path) -> Result<Vec<Library>> {
    ensure!(folder.is_dir(), "{} is not a folder", folder.display());
    let places = addon::library_places()?;
    let expected = places.iter().map(|place| place.replacen("bin/", "\n  ", 1)).collect::<String>();
    let mut libraries = Vec::new();
    for relative in files::list(folder, &[])? {
        let place = format!("bin/{}", files::with_slashes(&relative));
        let file = folder.join(relative);
        ensure!(
            places.contains(&place),
            "Godot would never load {}. It looks for:{expected}",
            file.display()
        );
        ensure!(fs::metadata(&file)?.len() > 0, "{} is empty", file.display());
        libraries.push(Library { file, place });
    }
    ensure!(!libraries.is_empty(), "{} has none of:{expected}", folder.display());
    Ok(libraries)
}

/// Writes the addon's sources, its notices and `libraries`. A failure leaves no part of a zip.
pub fn write(libraries: &[Library], zip: &Path) -> Result<()> {
    let legal = tempfile::tempdir()?;
    notices::write_into(legal.path())?;
    let mut entries: Vec<_> = libraries.iter().map(|l| (l.place.clone(), l.file.clone())).collect();
    for root in [&workspace::path(FOLDER), legal.path()] {
        let names = addon::shipped_files(root)?.into_iter();
        entries.extend(names.map(|name| (files::with_slashes(&name), root.join(name))));
    }
    entries.sort();

    let zip = path::absolute(zip)?;
    fs::create_dir_all(zip.parent().context("a file has a folder")?)?;
    let draft = legal.path().join("draft.zip");
    // With a fixed date, Godot would not notice that an update has changed a file.
    let now = date(SystemTime::now().duration_since(UNIX_EPOCH)?.as_secs())?;
    let options = SimpleFileOptions::default().last_modified_time(now).unix_permissions(0o644);
    let mut writer = ZipWriter::new(BufWriter::new(fs::File::create(&draft)?));
    for (name, file) in entries {
        writer.start_file(format!("{FOLDER}/{name}"), options)?;
        io::copy(&mut fs::File::open(file)?, &mut writer)?;
    }
    writer.finish()?.flush()?;
    files::update(&draft, &zip)
}

fn date(unix_seconds: u64) -> Result<DateTime> {
    let (mut days, seconds) = (unix_seconds / 86_400, unix_seconds % 86_400);
    let (mut year, mut month) = (1970, 1);
    loop {
        let length = match month {
            2 if year % 4 == 0 && (year % 100 != 0 || year % 400 == 0) => 29,
            2 => 28,
            4 | 6 | 9 | 11 => 30,
            _ => 31,
        };
        if days < length {
            break;
        }
        days -= length;
        (year, month) = if month == 12 { (year + 1, 1) } else { (year, month + 1) };
    }
    let [day, hour, minute, second] =
        [days + 1, seconds / 3600, seconds / 60 % 60, seconds % 60].map(|part| part as u8);
    DateTime::from_date_and_time(year, month, day, hour, minute, second)
        .context("a zip cannot hold the date of this machine's clock")
}

#[cfg(test)]
mod tests {
    use tempfile::TempDir;
    use zip::ZipArchive;

    use super::*;

    const ANDROID: &str = "android-arm64/libinteraction_godot.so";
    const WINDOWS: &str = "windows-x86_64/interaction_godot.dll";

    fn folder_with(names: &[&str], contents: &str) -> TempDir {
        let dir = tempfile::tempdir().unwrap();
        for file in names.iter().map(|name| dir.path().join(name)) {
            fs::create_dir_all(file.parent().unwrap()).unwrap();
            fs::write(file, contents).unwrap();
        }
        dir
    }

    #[test]
    fn the_zip_has_the_addon_its_notices_and_only_the_given_libraries() {
        let dir = folder_with(&[ANDROID, WINDOWS], "library");
        let (zip, game) = (dir.path().join("new/addon.zip"), dir.path().join("game"));
        write(&libraries_in(dir.path()).unwrap(), &zip).unwrap();
        ZipArchive::new(fs::File::open(zip).unwrap()).unwrap().extract(&game).unwrap();

        assert!(files::list(&game, &[FOLDER]).unwrap().is_empty());
        let addon = game.join(FOLDER);
        let libraries = files::list(&addon.join("bin"), &[]).unwrap();
        assert_eq!(libraries, [ANDROID, WINDOWS].map(PathBuf::from));
        for file in ["LICENSE", "THIRD-PARTY-NOTICES.txt", "plugin.cfg", "icons/bow.svg.import"] {
            assert!(addon.join(file).is_file(), "{file} is missing");
        }
    }

    #[test]
    fn a_library_that_cannot_load_is_refused() {
        let complaint = |dir: TempDir| libraries_in(dir.path()).unwrap_err().to_string();
        assert!(complaint(folder_with(&["interaction_godot.dll"], "library")).contains(WINDOWS));
        assert!(complaint(folder_with(&[WINDOWS], "")).ends_with("is empty"));
        assert!(complaint(folder_with(&[], "")).contains("has none of"));
    }

    #[test]
    fn the_plugin_has_the_version_in_the_zips_name() {
        let plugin = fs::read_to_string(workspace::path(FOLDER).join("plugin.cfg")).unwrap();
        assert!(plugin.contains(concat!("version=\"", env!("CARGO_PKG_VERSION"), "\"")));
    }

    #[test]
    fn a_leap_day_is_dated() {
        let expected = DateTime::from_date_and_time(2024, 2, 29, 23, 59, 58).unwrap();
        assert_eq!(date(1_709_251_198).unwrap(), expected);
    }
}
