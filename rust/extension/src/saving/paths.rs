//! How a save names nodes: by their paths from its root, or from one of a player's belongings.

use std::fmt::Display;
use std::hash::{BuildHasher, RandomState};
use std::sync::LazyLock;
use std::sync::atomic::{AtomicU32, Ordering};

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

/// Sets the names that this run of the game makes up apart from those in the saves of other runs.
static RUN: LazyLock<String> =
    LazyLock::new(|| format!("_{:08x}", RandomState::new().hash_one(()) as u32));

/// A node cannot be given an automatic name again, so a save has `@Node@5` as `_Node_5` and [`RUN`].
fn settable(path: &str) -> String {
    let settable = |name: &str| {
        if name.starts_with('@') { name.replace('@', "_") + &RUN } else { name.into() }
    };
    path.split('/').map(settable).collect::<Vec<_>>().join("/")
}

/// The reverse of [`settable`], for one name.
fn automatic(name: &str) -> Option<String> {
    let (class, number) = name.strip_prefix('_')?.strip_suffix(&*RUN)?.rsplit_once('_')?;
    Some(format!("@{class}@{number}"))
}

/// A name that no save has, nor a node that a client has yet to free.
pub fn unique_name(stem: impl Display) -> String {
    static COUNT: AtomicU32 = AtomicU32::new(1);
    format!("{stem}_{}{}", COUNT.fetch_add(1, Ordering::Relaxed), *RUN)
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

    /// `node` and those above it, as far as the root or a belonging, which is left out. Empty for any other node.
    pub fn branch_to(&self, node: Gd<Node>) -> Vec<Gd<Node>> {
        let mut above: Vec<_> = ancestors(node).collect();
        let is_top = |node: &Gd<Node>| self.root.is(node) || self.is_belonging(node.instance_id());
        above.truncate(above.iter().position(is_top).unwrap_or_default());
        above
    }

    /// Whether the node is about to be freed, and not just with the whole root.
    pub fn is_leaving(&self, node: Gd<Node>) -> bool {
        self.branch_to(node).iter().any(|node| node.is_queued_for_deletion())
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
            node.get_node_or_null(name).or_else(|| node.get_node_or_null(&automatic(name)?))
        });
        found.filter(|node| !node.is_queued_for_deletion())
    }
}
