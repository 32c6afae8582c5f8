//! The exported game in builds of Godot that lack something.
//!
//! Compiling an engine takes an hour. Renaming a class inside a copy of the template takes none, and
//! leaves a real engine that does not have the class.

use std::path::Path;
use std::process::Command;
use std::time::Duration;

use anyhow::{Result, ensure};
use fs_err as fs;
use memchr::memmem;

use super::report::Outcome;
use crate::addon::{EXTENSION, FOLDER};
use crate::export::Export;
use crate::first_game;
use crate::godot::{Godot, Log};
use crate::platform::Platform;
use crate::project::Project;
use crate::tally::Tally;

const LIMIT: Duration = Duration::from_secs(60);
const TURNED_OFF: &str = "Interaction System is turned off";

/// Classes that the addon never uses or only recognizes, and a method of a class that it needs.
/// A linker may store `Shape3D` as the end of `CSGShape3D`, so that name keeps its end.
const SPARE: [(&str, &str); 6] = [
    ("CSGShape3D", "_SGShape3D"),
    ("AudioStreamMP3", "AudioStreamMP_"),
    ("GridMap", "GridMa_"),
    ("SoftBody3D", "SoftBody3_"),
    ("ENetMultiplayerPeer", "ENetMultiplayerPee_"),
    ("get_navigation_map", "get_navigation_ma_"),
];

/// Each method then has the other's signature.
const SWAPPED: [(&str, &str); 2] =
    [("get_cell_item", "set_cell_item"), ("set_cell_item", "get_cell_item")];

pub fn run(godot: &Godot, project: &Project, export: &Export) -> Result<Outcome> {
    if Platform::host()? == Platform::MacOs {
        return Ok(Outcome::Skipped("macOS runs no program that has been changed"));
    }
    let dir = tempfile::tempdir()?;
    let renamed = |renames| renamed(export, renames, dir.path());
    let refused = |renames, cause| check_refusal(&start(renamed(renames)?)?, TURNED_OFF, cause);
    let checks = [
        ("without classes that we can spare, the game plays", plays(renamed(&SPARE)?)),
        (
            "without a class that we need, the message names it",
            refused(&[("PhysicsMaterial", "PhysicsMateria_")], "lacks PhysicsMaterial."),
        ),
        ("with double precision, it says so", refused(&[("single", "double")], "double precision")),
        ("with a changed method, it says so", survives_change(renamed(&SWAPPED)?)),
        ("an engine that is too old says so", too_old(godot, project)),
    ];

    let mut tally = Tally::default();
    for (claim, result) in checks {
        match &result {
            Ok(()) => println!("[install builds] ok    {claim}"),
            Err(error) => println!("[install builds] FAIL  {claim}: {error:#}"),
        }
        tally += Tally { passed: result.is_ok().into(), failed: result.is_err().into() };
    }
    Ok(Outcome::new(tally, Ok(())))
}

/// The game in a copy of its engine in which each first name has become the second.
fn renamed(export: &Export, renames: &[(&str, &str)], folder: &Path) -> Result<Command> {
    let original = fs::read(export.program())?;
    let mut engine = original.clone();
    for (from, to) in renames {
        let places: Vec<_> = memmem::find_iter(&original, &format!("{from}\0")).collect();
        ensure!(!places.is_empty(), "the template has no {from}");
        for at in places {
            engine[at..at + from.len()].copy_from_slice(to.as_bytes());
        }
    }
    let program = export.copy_to(folder)?;
    fs::write(&program, engine)?;
    let mut command = Command::new(program);
    command.arg("--headless");
    Ok(command)
}

fn plays(game: Command) -> Result<()> {
    first_game::play(game, "install builds")?.check_success()
}

fn start(mut game: Command) -> Result<Log> {
    game.args(["--quit-after", "30"]);
    Log::capture(game, LIMIT)
}

/// The game's own scripts and scenes go on to complain of the classes that they miss.
fn check_refusal(log: &Log, message: &str, cause: &str) -> Result<()> {
    let first = log.errors().next().unwrap_or_default();
    let is_clear = first.contains(message) && first.contains(cause);
    ensure!(is_clear, "the first error is {first:?}");
    ensure!(log.errors().filter(|line| line.contains(message)).count() == 1, "it is said twice");
    log.check_no_panic()?;
    log.check_no_crash()
}

/// Godot and the `godot` crate name the method first.
fn survives_change(game: Command) -> Result<()> {
    let log = start(game)?;
    ensure!(log.mentions("_cell_item' has changed") && log.mentions(TURNED_OFF), "it is not said");
    log.check_no_crash()
}

/// No older engine is at hand, so the addon asks for a newer one.
fn too_old(godot: &Godot, project: &Project) -> Result<()> {
    let copy = project.scratch_copy()?;
    let file = copy.dir().join(FOLDER).join(EXTENSION);
    let text = fs::read_to_string(&file)?;
    fs::write(file, text.replace("compatibility_minimum = 4.6", "compatibility_minimum = 4.99"))?;
    check_refusal(&start(godot.headless(copy.dir()))?, "only compatible with", "4.99")
}
