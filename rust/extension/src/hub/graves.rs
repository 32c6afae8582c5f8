//! Targets that were placed in a scene and freed on the server, which clients must free too.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

use godot::prelude::*;
use interaction_core::scene::{Paths, TargetId};

use super::{Hub, Target};
use crate::engine::weak::WeakGd;

#[derive(Default)]
pub struct Graveyard {
    /// Taken out of the tree, as into an inventory, and not freed so far.
    removed: RefCell<Vec<(Rc<Target>, Paths)>>,
    /// By the scene root that they were placed in.
    graves: RefCell<HashMap<InstanceId, Vec<TargetId>>>,
}

impl Hub {
    /// Follows up on a target that is no longer registered.
    pub(super) fn mourn(&self, target: Rc<Target>, paths: Paths) {
        if let Some((scene, owners)) = target.grave().filter(|_| self.is_server()) {
            self.graveyard.graves.borrow_mut().entry(scene).or_default().push(target.id);
            self.session(|session| session.add_tombstone(target.id, paths, owners));
        } else if target.is_set_aside() && self.is_server() {
            self.graveyard.removed.borrow_mut().push((target, paths));
        }
    }

    /// Buries what has been freed since it was removed, and forgets the graves of ended scenes.
    pub(super) fn tend_graves(&self) {
        for (target, paths) in self.graveyard.removed.take() {
            self.mourn(target, paths);
        }
        let mut graves = self.graveyard.graves.take();
        let ended =
            graves.extract_if(|&scene, _| WeakGd::<Node>::from_id(scene).in_tree().is_none());
        for id in ended.flat_map(|(_, targets)| targets) {
            self.session(|session| session.remove_tombstone(id));
        }
        self.graveyard.graves.replace(graves);
    }
}
