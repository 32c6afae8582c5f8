//! Walks over the scene tree.

use std::iter;

use godot::classes::node::ProcessMode;
use godot::prelude::*;
use interaction_core::scene::Activity;

use crate::engine::casts::Cast;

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
        stack.extend(
            (0..node.get_child_count())
                .rev()
                .filter_map(|index| node.get_child(index))
                .filter(&within),
        );
        Some(node)
    });
    nodes.filter_map(|node| node.as_a())
}

/// Whether it will be freed by the end of the frame.
pub fn is_doomed(node: Gd<Node>) -> bool {
    ancestors(node).any(|node| node.is_queued_for_deletion())
}

/// [`is_doomed`] for many nodes at one moment, which mostly have the same parent.
#[derive(Default)]
pub struct DoomCheck(Option<(InstanceId, bool)>);

impl DoomCheck {
    pub fn is_doomed(&mut self, node: &Node) -> bool {
        node.is_queued_for_deletion()
            || node.get_parent().is_some_and(|parent| {
                let id = parent.instance_id_unchecked();
                self.0.take_if(|(known, _)| *known != id);
                self.0.get_or_insert_with(|| (id, is_doomed(parent))).1
            })
    }
}

/// A node that is between two parents counts as paused: it may be back within the frame.
pub fn activity(node: Gd<Node>) -> Activity {
    if !node.is_inside_tree() {
        return Activity::Paused;
    }
    if node.can_process() {
        return Activity::Running;
    }
    match ancestors(node)
        .map(|node| node.get_process_mode())
        .find(|&mode| mode != ProcessMode::INHERIT)
    {
        Some(ProcessMode::DISABLED) => Activity::Disabled,
        _ => Activity::Paused,
    }
}
