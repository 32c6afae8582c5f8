//! What a hub remembers of the placed targets that its levels have lost.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::rc::Weak;

use interaction_core::net::protocol::Tombstone;
use interaction_core::scene::Paths;
use interaction_core::{FastMap, FastSet};

use crate::prelude::*;

/// What one scene has lost on the server.
pub struct SceneLosses {
    pub tombstones: Vec<(TargetId, Tombstone)>,
    /// The nodes of targets that have been out of the tree without it.
    pub absent: FastSet<InstanceId>,
    /// The outermost scene around this one.
    pub level: WeakGd<Node>,
    pub is_in_tree: bool,
    /// Clients know of the tombstones.
    pub is_told: bool,
    /// The scene is among [`Losses::away`].
    pub is_away: bool,
}

/// A node that a client has taken out of its level, and how to put it back.
pub struct TakenOut {
    /// None once it is back.
    pub node: Cell<Option<WeakGd<Node>>>,
    pub paths: Paths,
    pub parent: WeakGd<Node>,
    pub index: i32,
    /// Nodes with the owners that they lose on leaving the tree.
    pub owned: Vec<[WeakGd<Node>; 2]>,
}

#[derive(Default)]
pub struct Losses {
    /// By the scene root that the targets were placed in.
    pub scenes: FastMap<InstanceId, SceneLosses>,
    /// The scenes that have entered or left the tree since the last tick.
    pub moved: Rc<RefCell<Vec<InstanceId>>>,
    /// The scenes that are out of the tree. They are freed without a signal, so they are looked at in turn.
    pub away: VecDeque<InstanceId>,

    /// On a client: what is to be taken out of the tree, and what has been.
    pub to_take_out: Vec<(WeakGd<Node>, Paths)>,
    pub taken_out: Vec<Weak<TakenOut>>,
    /// The next of the queued calls is to look at both lists.
    pub is_review_due: bool,
    /// By the outermost scene that they were placed in: the paths in it of the targets that have ever left the tree.
    pub first_paths: FastMap<InstanceId, FastMap<TargetId, String>>,
    /// On a client, by the server's ids: what it has been told to make, and what it has made of that.
    pub made: FastMap<TargetId, Option<Made>>,
    /// Those of them to look at with the next of the queued calls.
    pub to_make: Vec<TargetId>,
}

impl Losses {
    /// Does nothing for a target that has one already.
    pub fn note_first_path(
        &mut self,
        level: InstanceId,
        target: TargetId,
        path: impl FnOnce() -> String,
    ) {
        if !self.first_paths.contains_key(&level) && self.first_paths.len().is_power_of_two() {
            self.first_paths.retain(|level, _| level.lookup_validity());
        }
        self.first_paths.entry(level).or_default().entry(target).or_insert_with(path);
    }
}

/// A node that a client has added, brought back or moved, because the server has loaded a save.
pub struct Made {
    pub node: WeakGd<Node>,
    /// The parent and the transform that it has been moved from.
    pub came_from: Option<Box<(WeakGd<Node>, Transform3D)>>,
}
