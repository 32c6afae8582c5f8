//! Errors for the game's developer. Each names the node and the cause.

use std::fmt::Display;

use godot::prelude::*;

/// A node's class and path, or its name while it has no path.
pub fn label(node: &Node) -> String {
    if node.is_inside_tree() {
        format!("{} \"{}\"", node.get_class(), node.get_path())
    } else {
        format!("{} \"{}\"", node.get_class(), node.get_name())
    }
}

/// As [`label`] for a node. A resource goes by its class, and its own file or else its script's.
pub fn object_label(object: &Gd<Object>) -> String {
    if let Ok(node) = object.clone().try_cast::<Node>() {
        return label(&node);
    }
    let resource = object.clone().try_cast::<Resource>().ok();
    let files = resource.into_iter().chain(object.get_script().map(Gd::upcast));
    // A built-in resource has a path such as `level.tscn::Resource_6j7rs`, which says least.
    let paths = files.map(|file| file.get_path()).filter(|path| !path.is_empty());
    match paths.min_by_key(|path| path.contains("::")) {
        Some(path) => format!("{} \"{path}\"", object.get_class()),
        None => object.get_class().to_string(),
    }
}

/// As [`object_label`], by the name of its script's class if that has one.
pub fn resource_label(resource: &Gd<Object>) -> String {
    let class = resource.get_script().map(|script| script.get_global_name());
    class
        .filter(|class| !class.is_empty())
        .map_or_else(|| object_label(resource), |class| class.to_string())
}

pub fn error(node: &Node, message: impl Display) {
    godot_error!("{}: {message}", label(node));
}

pub fn warning(node: &Node, message: impl Display) {
    godot_warn!("{}: {message}", label(node));
}

pub fn server_only(node: &Node, member: &str) {
    error(node, format_args!("{member} works only on the server. Nothing was changed."));
}

/// A value that a property cannot take.
pub fn refused(owner: impl Display, property: &str, expected: impl Display, value: impl Display) {
    godot_error!("{owner}: {property} must be {expected}, not {value}. Nothing was changed.");
}

/// As [`refused`], where the `cause` says what is wrong with a part of the value.
pub fn unfit(owner: impl Display, property: &str, cause: impl Display) {
    godot_error!("{owner}: in {property}, {cause}. Nothing was changed.");
}
