//! Walks over the scene tree.

use std::iter;

use godot::classes::node::ProcessMode;
use interaction_core::scene::Activity;

use crate::prelude::*;

/// `node` and then everything above it.
pub fn ancestors(node: Gd<Node>) -> impl Iterator<Item = Gd<Node>> {
    iter::successors(Some(node), |node| node.get_parent())
}

/// The nodes of class `T` among `root` and everything under it, in tree order.
pub fn subtree<T: Inherits<Node>>(root: Gd<Node>) -> impl Iterator<Item = Gd<T>> {
    subtree_within(root, |_| true)
}

/// As [`subtree`], leaving out the branches that are not `within`.
pub fn subtree_within<T: Inherits<Node>>(
    root: Gd<Node>,
    within: impl Fn(&Gd<Node>) -> bool,
) -> impl Iterator<Item = Gd<T>> {
    let mut stack = vec![root];
    let nodes = iter::from_fn(move || {
        let node = stack.pop()?;
        let children = (0..node.get_child_count()).rev().filter_map(|index| node.get_child(index));
        stack.extend(children.filter(&within));
        Some(node)
    });
    nodes.filter_map(|node| node.as_a())
}

/// Whether the node will be freed by the end of the frame.
pub fn is_doomed(node: Gd<Node>) -> bool {
    ancestors(node).any(|node| node.is_queued_for_deletion())
}

/// [`is_doomed`] for many nodes at one moment, which mostly have the same parent.
#[derive(Default)]
pub struct DoomCheck(Option<(WeakGd<Node>, bool)>);

impl DoomCheck {
    /// `parent` is the parent of `node`.
    pub fn is_doomed(&mut self, node: &Node3D, parent: Option<WeakGd<Node>>) -> bool {
        node.is_queued_for_deletion()
            || parent.is_some_and(|parent| {
                self.0.take_if(|(known, _)| *known != parent);
                self.0.get_or_insert_with(|| (parent, parent.get().is_some_and(is_doomed))).1
            })
    }
}

/// A node that is between two parents counts as paused: it may be back within the frame.
pub fn activity(node: &Gd<Node3D>) -> Activity {
    let plain: &Node3D = node;
    if !plain.is_inside_tree() {
        return Activity::Paused;
    }
    if plain.can_process() {
        return Activity::Running;
    }
    let mut modes = ancestors(node.up()).map(|node| node.get_process_mode());
    match modes.find(|&mode| mode != ProcessMode::INHERIT) {
        Some(ProcessMode::DISABLED) => Activity::Disabled,
        _ => Activity::Paused,
    }
}
