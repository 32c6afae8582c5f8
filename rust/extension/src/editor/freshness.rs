//! Keeps configuration warnings true.
//!
//! A warning depends on resources, siblings, bones and scale, most of which change with no signal.
//! So the nodes of the edited scene take turns to be looked at.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::time::{Duration, Instant};

use godot::classes::Engine;
use godot::classes::notify::Node3DNotification;
use godot::obj::Bounds;
use godot::obj::bounds::DeclUser;
use interaction_core::FastMap;

use crate::prelude::*;

const TIME_A_FRAME: Duration = Duration::from_micros(500);

struct Watched {
    node: WeakGd<Node3D>,
    read: fn(WeakGd<Node3D>) -> Option<PackedStringArray>,
}

thread_local! {
    static WATCHED: RefCell<VecDeque<Watched>> = RefCell::default();
    /// What each node last gave, to the editor or to [`check_some`].
    static GIVEN: RefCell<FastMap<InstanceId, PackedStringArray>> = RefCell::default();
}

/// A class with warnings.
pub trait Warner: INode3D + Bounds<Declarer = DeclUser> {}

impl<T: INode3D + Bounds<Declarer = DeclUser>> Warner for T {}

/// Every such class passes its notifications on to this.
pub fn notice<T: Warner>(what: Node3DNotification, node: impl FnOnce() -> WeakGd<Node3D>) {
    if what == Node3DNotification::ENTER_TREE && Engine::singleton().is_editor_hint() {
        let (node, read) = (node(), |node: WeakGd<_>| node.read(T::get_configuration_warnings));
        WATCHED.with_borrow_mut(|watched| {
            watched.retain(|other| other.node != node);
            watched.push_back(Watched { node, read });
        });
    }
}

/// Every such class passes its warnings through this. The editor may ask for them at any time.
pub fn give(node: InstanceId, warnings: PackedStringArray) -> PackedStringArray {
    if Engine::singleton().is_editor_hint() {
        GIVEN.with_borrow_mut(|given| given.insert(node, warnings.clone()));
    }
    warnings
}

/// Call once a frame.
pub fn check_some() {
    let count = WATCHED.with_borrow(VecDeque::len);
    let start = (count > 0).then(Instant::now);
    for _ in (0..count).take_while(|_| start.is_some_and(|start| start.elapsed() < TIME_A_FRAME)) {
        let Some(watched) = WATCHED.with_borrow_mut(VecDeque::pop_front) else { return };
        let shown = GIVEN.with_borrow_mut(|given| given.remove(&watched.node.id()));
        let Some(mut node) = watched.node.in_tree() else { continue };
        if (watched.read)(watched.node) != shown {
            node.update_configuration_warnings();
        }
        WATCHED.with_borrow_mut(|all| all.push_back(watched));
    }
}

pub fn forget_all() {
    drop((WATCHED.take(), GIVEN.take()));
}
