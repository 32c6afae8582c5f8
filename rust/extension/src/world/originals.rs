//! What we have changed on a node, noted in its metadata so that a copy can undo it.
//!
//! `duplicate()` and `PackedScene.pack()` keep both the changes and this note. It is on the changed
//! node itself, as a scene stores nothing of the nodes inside another scene's instance.

use crate::prelude::*;

const KEY: &str = "_interaction_originals";

pub fn has_note(node: &Node) -> bool {
    node.has_meta(KEY)
}

fn read(node: &Node3D) -> Option<VarDictionary> {
    has_note(node).then(|| node.get_meta(KEY).try_to().ok())?
}

/// A scene that has been packed shares the dictionary, so that is never changed in place.
fn edit(node: &Gd<Node3D>, change: impl FnOnce(&mut VarDictionary)) {
    let mut note = read(node).map(|note| note.duplicate_shallow()).unwrap_or_default();
    change(&mut note);
    node.clone().set_meta(KEY, &if note.is_empty() { Variant::nil() } else { note.to_variant() });
}

/// Each name is a property, and has the value to go back to. A name that starts with `_` is a fact
/// for [`fact`] instead.
pub fn note<'a>(node: &Gd<Node3D>, entries: impl IntoIterator<Item = (&'a str, Variant)>) {
    edit(node, |note| entries.into_iter().for_each(|(name, value)| note.set(name, &value)));
}

/// Notes these properties as they are now.
pub fn note_properties(node: &Gd<Node3D>, names: &[&str]) {
    note(node, names.iter().map(|&name| (name, node.get(name))));
}

pub fn forget(node: &Gd<Node3D>, names: &[&str]) {
    edit(node, |note| names.iter().for_each(|&name| _ = note.remove(name)));
}

/// Sets these properties back, in this order, and forgets them.
pub fn restore(node: &Gd<Node3D>, names: &[&str]) {
    let note = read(node).unwrap_or_default();
    forget(node, names);
    for (name, value) in names.iter().filter_map(|&name| Some((name, note.get(name)?))) {
        node.clone().set(name, &value);
    }
}

pub fn fact<T: FromGodot>(node: &Node3D, name: &str) -> Option<T> {
    read(node)?.get(name)?.try_to_relaxed().ok()
}

/// Undoes the changes on a node that we have not seen before. Says whether it had a note, whose facts stay.
pub fn restore_copy(node: &Gd<Node3D>) -> bool {
    let Some(note) = read(node) else { return false };
    let names: Vec<_> = note.keys_shared().map(|name| name.to_string()).collect();
    let properties: Vec<_> =
        names.iter().map(String::as_str).filter(|name| !name.starts_with('_')).collect();
    restore(node, &properties);
    true
}
