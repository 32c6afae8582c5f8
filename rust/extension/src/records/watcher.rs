//! Wakes a target when some other node moves.

use std::rc::Weak;

use godot::classes::node::InternalMode;
use godot::classes::notify::Node3DNotification;

use super::hub::Hub;
use crate::prelude::*;

/// It watches until it is dropped.
pub struct Watcher(WeakGd<InteractionWatcher>);

impl Watcher {
    /// Not while the tree is being changed.
    pub fn of(node: &mut Gd<Node3D>, hub: &Rc<Hub>, item: TargetId) -> Self {
        let mut watcher =
            Gd::from_init_fn(|base| InteractionWatcher { hub: Rc::downgrade(hub), item, base });
        watcher.set_notify_transform(true);
        let handle = WeakGd::new(&watcher);
        node.add_child_ex(&watcher).internal(InternalMode::BACK).done();
        Self(handle)
    }

    /// One that also hears in time of a move that a tween makes at the end of a frame.
    pub fn listed(node: &mut Gd<Node3D>, hub: &Rc<Hub>, item: TargetId) -> Self {
        let watcher = Self::of(node, hub, item);
        let watchers = &mut hub.schedule.borrow_mut().watchers;
        if watchers.len().is_power_of_two() {
            watchers.retain(|watcher| watcher.is_alive());
        }
        watchers.push(watcher.node());
        watcher
    }

    pub fn node(&self) -> WeakGd<Node3D> {
        self.0.cast()
    }
}

impl Drop for Watcher {
    fn drop(&mut self) {
        self.0.get().into_iter().for_each(|mut watcher| watcher.queue_free());
    }
}

/// A hidden child of the watched node. Only a node's children hear that it has moved.
#[derive(GodotClass)]
#[class(no_init, internal, base = Node3D)]
struct InteractionWatcher {
    hub: Weak<Hub>,
    item: TargetId,
    base: Base<Node3D>,
}

#[godot_api]
impl INode3D for InteractionWatcher {
    fn on_notification(&mut self, what: Node3DNotification) {
        use Node3DNotification as N;
        let Some(hub) = self.hub.upgrade() else { return };
        match what {
            N::TRANSFORM_CHANGED => {
                hub.wake(self.item);
                let _released = self.base_mut();
                hub.draw_again();
            }
            // Clients know the node by its path.
            N::ENTER_TREE | N::EXIT_TREE | N::PATH_RENAMED => hub.sync_later(self.item),
            _ => {}
        }
    }
}
