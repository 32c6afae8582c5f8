//! How a save names nodes: by their paths from its root, or from one of a player's belongings.

use interaction_core::FastMap;
use interaction_core::save::is_belonging;

use crate::prelude::*;
use crate::world::ancestors;
use crate::world::remake::join;

#[derive(Clone)]
pub struct Names {
    pub root: WeakGd<Node>,
    /// The keys of the items outside the root that its pawns carry, and the same by those keys.
    keys: FastMap<InstanceId, String>,
    belongings: FastMap<String, WeakGd<Node>>,
}

/// A node cannot be given an automatic name again, so a save has the one that Godot would make of it.
fn settable(path: &str) -> String {
    path.replace('@', "_")
}

pub fn is_outside(path: &str) -> bool {
    path.starts_with("..")
}

impl Names {
    pub fn new(root: &Gd<Node>) -> Self {
        Self { root: WeakGd::new(root), keys: FastMap::default(), belongings: FastMap::default() }
    }

    pub fn add_belonging(&mut self, key: String, node: WeakGd<Node>) {
        self.keys.insert(node.id(), key.clone());
        self.belongings.insert(key, node);
    }

    pub fn is_belonging(&self, node: InstanceId) -> bool {
        self.keys.contains_key(&node)
    }

    /// `node` must be in the tree.
    pub fn path_of(&self, node: &Gd<Node>) -> Option<String> {
        let above = (!self.keys.is_empty()).then(|| ancestors(node.clone())).into_iter().flatten();
        let belonging = above
            .filter_map(|above| Some((self.keys.get(&above.instance_id())?.as_str(), above)))
            .next();
        let (key, base) = belonging.or_else(|| Some((".", self.root.in_tree()?)))?;
        Some(join(key, &settable(&GString::from(&base.get_path_to(node)).to_string())))
    }

    /// The path of what `level` has or had at `path`.
    pub fn path_in(&self, level: &Gd<Node>, path: &str) -> Option<String> {
        // By way of the deepest node on the path that is still there.
        let splits = path.rmatch_indices('/').map(|(at, _)| (&path[..at], &path[at + 1..]));
        let mut splits = [(path, ".")].into_iter().chain(splits).chain([(".", path)]);
        splits.find_map(|(above, below)| {
            Some(join(&self.path_of(&level.get_node_or_null(above)?)?, &settable(below)))
        })
    }

    pub fn find(&self, path: &str) -> Option<Gd<Node>> {
        let mut names = path.split('/');
        let base =
            if is_belonging(path) { *self.belongings.get(names.next()?)? } else { self.root };
        let found = names.try_fold(base.in_tree()?, |node, name| {
            let is_meant = |child: &Gd<Node>| settable(&child.get_name().to_string()) == name;
            let unnamed = || {
                name.starts_with('_').then(|| node.get_children().iter_shared().find(is_meant))?
            };
            node.get_node_or_null(name).or_else(unnamed)
        });
        found.filter(|node| !node.is_queued_for_deletion())
    }
}
