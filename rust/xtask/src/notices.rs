//! The licence and the third-party notices that go with a library.
//!
//! They are made from `cargo metadata` and the crates' own files, so that installing the addon
//! needs no further tool.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use fs_err as fs;
use serde_json::Value;

use crate::{cargo, files, process, workspace};

const LICENSE: &str = "LICENSE";
const NOTICES: &str = "THIRD-PARTY-NOTICES.txt";
/// One target of each system that the addon has a library for.
const TARGETS: [&str; 4] = [
    "x86_64-unknown-linux-gnu",
    "x86_64-pc-windows-gnu",
    "aarch64-apple-darwin",
    "aarch64-linux-android",
];
/// What a closed-source game may ship. A crate under anything else stops the packaging.
const ACCEPTED: [&str; 4] = ["MIT", "Apache-2.0", "Unlicense", MPL];
/// It asks for directions to the source and to the licence, instead of a copy of its text.
const MPL: &str = "MPL-2.0";
const PREFACE: &str = "\
Third-party notices for Interaction System

The libraries in bin/ contain the Rust crates listed here, unmodified, and Rust's standard library
(Copyright The Rust Project Contributors, MIT OR Apache-2.0, https://github.com/rust-lang/rust).
The one for Windows may also contain the start-up code of MinGW-w64 (https://www.mingw-w64.org) and
GCC's unwinder, which is under the GCC Runtime Library Exception.
Ship this file and LICENSE with your game.

The crates marked MPL-2.0 are subject to the Mozilla Public License, v. 2.0, which is at
https://mozilla.org/MPL/2.0/. Their source code is available under that licence at the address
given with each. It covers those crates' own files, and not your game.
";

/// Puts both files into a copy of the addon.
pub fn write_into(folder: &Path) -> Result<()> {
    let mut command = cargo::command("metadata");
    command.args(["--format-version", "1"]);
    command.args(TARGETS.map(|target| format!("--filter-platform={target}")));
    let metadata = process::read(&mut command).context("could not list the library's crates")?;
    let notices = describe(&linked_crates(&serde_json::from_str(&metadata)?)?)?;
    files::update(&workspace::path(LICENSE), &folder.join(LICENSE))?;
    Ok(fs::write(folder.join(NOTICES), notices)?)
}

/// Others' crates that end up in the library: no macros, build scripts or test tools.
fn linked_crates(metadata: &Value) -> Result<Vec<&Value>> {
    let (packages, nodes) = (&metadata["packages"], &metadata["resolve"]["nodes"]);
    let ours = items(packages).find(|package| package["name"] == cargo::EXTENSION);
    let mut waiting = vec![&ours.context("the workspace has no extension")?["id"]];
    let (mut seen, mut linked) = (BTreeSet::new(), Vec::new());
    while let Some(id) = waiting.pop() {
        let find = |list| items(list).find(|item| item["id"] == *id).context("an unknown crate");
        let package = find(packages)?;
        let is_macro = items(&package["targets"]).any(|target| target["kind"][0] == "proc-macro");
        if is_macro || !seen.insert(id.as_str()) {
            continue;
        }
        if !items(&metadata["workspace_members"]).any(|member| member == id) {
            linked.push(package);
        }
        let is_normal = |dep: &&Value| items(&dep["dep_kinds"]).any(|how| how["kind"].is_null());
        waiting.extend(items(&find(nodes)?["deps"]).filter(is_normal).map(|dep| &dep["pkg"]));
    }
    linked.sort_by_key(|package| (text(package, "name"), text(package, "version")));
    Ok(linked)
}

fn describe(crates: &[&Value]) -> Result<String> {
    let mut notices = format!("{PREFACE}\n");
    let mut users_of_text = BTreeMap::<String, Vec<&str>>::new();
    for package in crates {
        let [name, version, licence, source, manifest] =
            ["name", "version", "license", "repository", "manifest_path"].map(|k| text(package, k));
        ensure!(is_accepted(licence), "{name} has the licence `{licence}`, which is not accepted");
        let texts = licence_texts(Path::new(manifest).parent().context("a file has a folder")?)?;
        if licence.contains(MPL) {
            ensure!(!source.is_empty(), "{name} does not say where its source is");
        } else {
            ensure!(!texts.is_empty(), "{name} comes with no licence file");
        }
        writeln!(notices, "{name} {version}\n    {licence}\n    {source}")?;
        texts.into_iter().for_each(|text| users_of_text.entry(text).or_default().push(name));
    }

    let mut sections: Vec<_> = users_of_text.iter().map(|(text, names)| (names, text)).collect();
    sections.sort();
    let rule = "=".repeat(100);
    for (names, text) in sections {
        write!(notices, "\n{rule}\n{}\n{rule}\n\n{text}\n", names.join(", "))?;
    }
    Ok(notices)
}

/// Every licence that is named must be accepted, even one of a choice.
fn is_accepted(expression: &str) -> bool {
    let words = expression.split([' ', '/', '(', ')']);
    let mut names = words.filter(|word| !["", "OR", "AND"].contains(word)).peekable();
    names.peek().is_some() && names.all(|name| ACCEPTED.contains(&name))
}

fn licence_texts(folder: &Path) -> Result<Vec<String>> {
    const NAMES: [&str; 6] = ["LICEN", "UNLICEN", "COPYING", "COPYRIGHT", "NOTICE", "ATTRIBUTION"];
    let mut texts = Vec::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().to_uppercase();
        if entry.path().is_file() && NAMES.iter().any(|start| name.starts_with(start)) {
            let text = String::from_utf8_lossy(&fs::read(entry.path())?).replace('\r', "");
            texts.push(text.trim_matches('\n').to_owned());
        }
    }
    Ok(texts)
}

fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}

fn text<'a>(package: &'a Value, key: &str) -> &'a str {
    package[key].as_str().unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn the_notices_name_what_is_linked_and_no_tool() {
        let dir = tempfile::tempdir().unwrap();
        write_into(dir.path()).unwrap();
        let notices = fs::read_to_string(dir.path().join(NOTICES)).unwrap();
        let lists = |name: &str| notices.contains(&format!("\n{name} 0."));
        assert!(["godot", "godot-ffi", "glam", "cobs"].into_iter().all(lists));
        let others = ["godot-macros", "godot-codegen", "criterion", "ring", "interaction-core"];
        assert!(!others.into_iter().any(lists));
        assert!(notices.contains("Permission is hereby granted"));
        assert!(dir.path().join(LICENSE).is_file());
    }

    #[test]
    fn a_crate_needs_an_accepted_licence_and_its_text() {
        let dir = tempfile::tempdir().unwrap();
        let manifest = dir.path().join("Cargo.toml");
        let complaint = |licence: Value| {
            let package = json!({"name": "new", "license": licence, "manifest_path": manifest});
            describe(&[&package]).unwrap_err().to_string()
        };
        assert!(complaint(json!("MIT AND GPL-3.0")).ends_with("is not accepted"));
        assert!(complaint(Value::Null).ends_with("is not accepted"));
        assert!(complaint(json!("MIT/Apache-2.0")).ends_with("no licence file"));
        assert!(complaint(json!(MPL)).ends_with("where its source is"));
    }
}
