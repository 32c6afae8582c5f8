//! Paths from the multiplayer root, by which peers recognize each other's nodes.

use std::collections::HashSet;

use interaction_core::scene::PathKey;

use crate::engine::report;
use crate::prelude::*;

const MAX_WARNINGS: usize = 8;

#[derive(Default)]
pub struct Paths {
    /// The parent of the last node that was keyed, and its path. The next is most likely a sibling.
    parent: Option<(WeakGd<Node>, String)>,
    /// Nodes with an automatic name in their path, which is harmless until the game goes online.
    unnamed: HashSet<InstanceId>,
    warned: Vec<InstanceId>,
}

impl Paths {
    /// A registered node has left the tree or has a new path, and so may its parent.
    pub fn forget_parent(&mut self) {
        self.parent = None;
    }

    pub fn is_last_parent(&self, parent: &Gd<Node>) -> bool {
        self.parent.as_ref().is_some_and(|(known, _)| *known == WeakGd::new(parent))
    }

    /// `node` must be in the tree, under `parent`.
    pub fn key_of(
        &mut self,
        root: WeakGd<Node>,
        node: &Gd<Node3D>,
        parent: Option<&Gd<Node>>,
    ) -> PathKey {
        let id = node.instance_id_unchecked();
        let Some(parent) = parent.filter(|_| id != root.id()) else { return PathKey::of(".") };
        self.parent.take_if(|(known, _)| *known != WeakGd::new(parent));
        let (_, path) = self.parent.get_or_insert_with(|| {
            let above = root.get().filter(|root| root != parent);
            let path = above.map(|root| format!("{}/", GString::from(&root.get_path_to(parent))));
            (WeakGd::new(parent), path.unwrap_or_default())
        });
        let length = path.len();
        path.extend(node.get_name().chars());
        let (key, is_unnamed) = (PathKey::of(path), path.contains('@'));
        path.truncate(length);
        _ = if is_unnamed { self.unnamed.insert(id) } else { self.unnamed.remove(&id) };
        key
    }

    /// Clients are about to be told of some node, such as a surface, by its `path`.
    pub fn note_mention(&mut self, node: InstanceId, path: &str) {
        if path.contains('@') && self.warned.len() < MAX_WARNINGS {
            self.unnamed.insert(node);
        }
    }

    pub fn forget(&mut self, node: InstanceId) {
        self.unnamed.remove(&node);
    }

    /// Godot numbers unnamed nodes differently on every peer, so others cannot find them.
    pub fn take_warnings(&mut self) -> Vec<String> {
        let advice = "Its path has an automatic name, which other peers will not have. Name the node before adding it.";
        let new = self.unnamed.drain().filter(|id| !self.warned.contains(id));
        let present = new.filter_map(|id| WeakGd::<Node>::from_id(id).in_tree());
        let nodes: Vec<_> = present.take(MAX_WARNINGS - self.warned.len()).collect();
        self.warned.extend(nodes.iter().map(Gd::instance_id));
        nodes.iter().map(|node| format!("{}: {advice}", report::label(node))).collect()
    }
}
