//! Paths from the multiplayer root, by which peers recognize each other's nodes.

use std::cell::{Cell, RefCell};
use std::collections::HashSet;

use godot::prelude::*;
use interaction_core::scene::PathKey;
use interaction_core::session::Link;

use super::Hub;
use crate::engine::casts::Cast;
use crate::engine::report;
use crate::engine::weak::WeakGd;

const MAX_WARNINGS: usize = 8;

/// Nodes with an automatic name in their path, which is harmless until the game goes online.
#[derive(Default)]
pub struct Unnamed {
    nodes: RefCell<HashSet<InstanceId>>,
    warnings: Cell<usize>,
}

impl Unnamed {
    pub fn forget(&self, node: InstanceId) {
        self.nodes.borrow_mut().remove(&node);
    }
}

impl Hub {
    /// `node` must be in the tree.
    pub fn path_to(&self, node: &Gd<Node3D>) -> String {
        GString::from(&self.root.get().map(|root| root.get_path_to(node)).unwrap_or_default())
            .to_string()
    }

    pub fn node_at(&self, path: &str) -> Option<Gd<Node3D>> {
        self.root.in_tree()?.get_node_or_null(path)?.as_a()
    }

    pub(super) fn key_of(&self, node: &Gd<Node3D>) -> PathKey {
        let path = self.path_to(node);
        self.unnamed.forget(node.instance_id());
        self.unnamed.nodes.borrow_mut().extend(path.contains('@').then(|| node.instance_id()));
        PathKey::of(&path)
    }

    /// Godot numbers unnamed nodes differently on every peer, so others cannot find them.
    pub(super) fn warn_of_automatic_names(&self) {
        if self.session(|session| session.link() == Link::Offline) {
            return;
        }
        let Unnamed { nodes, warnings } = &self.unnamed;
        let present =
            nodes.take().into_iter().filter_map(|id| WeakGd::<Node>::from_id(id).in_tree());
        for node in present.take(MAX_WARNINGS - warnings.get()) {
            warnings.set(warnings.get() + 1);
            let advice = "Its path has an automatic name, which other peers will not have. Name the node before adding it.";
            godot_warn!("{}: {advice}", report::label(&node));
        }
    }
}
