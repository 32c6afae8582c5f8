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

pub fn error(node: &Node, message: impl Display) {
    godot_error!("{}: {message}", label(node));
}

pub fn server_only(node: &Node, member: &str) {
    error(node, format_args!("{member} works only on the server. Nothing was changed."));
}

/// A value that a property cannot take.
pub fn refused(owner: impl Display, property: &str, expected: impl Display, value: impl Display) {
    godot_error!("{owner}: {property} must be {expected}, not {value}. Nothing was changed.");
}
