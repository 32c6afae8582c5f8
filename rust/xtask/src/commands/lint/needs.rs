//! Checks that the extension asks an engine for each class that it extends or makes.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Result, ensure};
use fs_err as fs;

use crate::{files, workspace};

const SOURCES: &str = "rust/extension/src";
const LIST: &str = "entry/needed_classes.txt";
const MAKERS: [&str; 3] = ["new_gd", "new_alloc", "singleton"];

pub fn run() -> Result<()> {
    let root = workspace::path(SOURCES);
    let sources =
        files::list(&root, &[LIST])?.into_iter().map(|file| fs::read_to_string(root.join(file)));
    let code = sources.collect::<Result<Vec<_>, _>>()?.concat();
    let missing = unlisted(&code, &fs::read_to_string(root.join(LIST))?);
    ensure!(missing.is_empty(), "add {} to {SOURCES}/{LIST}", missing.join(", "));
    Ok(())
}

fn unlisted<'a>(code: &'a str, list: &str) -> Vec<&'a str> {
    let lines = code.lines().filter_map(|line| line.split("//").next());
    let words = lines.flat_map(|line| line.split(|c: char| !c.is_alphanumeric() && c != '_'));
    let words: Vec<_> = words.filter(|word| !word.is_empty()).collect();

    let (mut ours, mut aliases, mut used) =
        (BTreeSet::from(["Self"]), BTreeMap::new(), BTreeSet::new());
    for three in words.windows(3) {
        match *three {
            ["struct", name, _] => _ = ours.insert(name),
            [name, "as", alias] => _ = aliases.insert(alias, name),
            [name, maker, _] if MAKERS.contains(&maker) => _ = used.insert(name),
            ["base", "Base", name] => _ = used.insert(name),
            _ => {}
        }
    }
    // The crate spells `OS` as `Os`.
    let is_listed = |name: &str| list.lines().any(|class| class.eq_ignore_ascii_case(name));
    let names = used.difference(&ours).map(|name| *aliases.get(name).unwrap_or(name));
    names.filter(|name| name.starts_with(char::is_uppercase) && !is_listed(name)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bases_and_what_is_made_count_under_their_own_names() {
        let code = "use godot::classes::{GridMap, PhysicsTestMotionParameters3D as TestMotion};
            struct Dock { base: Base<Area3D> } // Timer::new_alloc()
            fn make() { Os::singleton(); Dock::new_alloc(); TestMotion::new_gd(); done() }";
        assert_eq!(unlisted(code, "OS\n"), ["Area3D", "PhysicsTestMotionParameters3D"]);
    }
}
