//! References to objects that a script may free at any moment.

use godot::obj::Bounds;
use godot::obj::bounds::DeclUser;
use godot::prelude::*;
use interaction_core::scene::NodeId;

use crate::engine::casts;

/// A weak reference. Unlike a stored `Gd`, it cannot be used without checking.
pub struct WeakGd<T>(InstanceId, std::marker::PhantomData<T>);

impl<T: GodotClass> WeakGd<T> {
    pub fn new(object: &Gd<T>) -> Self {
        Self::from_id(object.instance_id_unchecked())
    }

    pub fn from_id(id: InstanceId) -> Self {
        Self(id, std::marker::PhantomData)
    }

    pub fn id(self) -> InstanceId {
        self.0
    }

    /// From an instance id as a number, where 0 is no object.
    pub fn from_raw(id: i64) -> Option<Self> {
        InstanceId::try_from_i64(id).map(Self::from_id)
    }

    pub fn from_node_id(node: NodeId) -> Option<Self> {
        Self::from_raw(node.0)
    }

    /// The name by which the core knows the node.
    pub fn node_id(self) -> NodeId {
        NodeId(self.0.to_i64())
    }

    pub fn is<U: GodotClass>(self, object: &Gd<U>) -> bool {
        self.0 == object.instance_id_unchecked()
    }

    pub fn is_alive(self) -> bool {
        self.0.lookup_validity()
    }

    pub fn get(self) -> Option<Gd<T>> {
        casts::find(self.0)
    }

    pub fn is_a<U: GodotClass>(self) -> bool {
        casts::is_a::<U>(self.0)
    }

    /// Reads from the object as one of our classes. `read` must not change the engine or call a script.
    pub fn read<U, R>(self, read: impl FnOnce(&U) -> R) -> Option<R>
    where
        U: GodotClass + Bounds<Declarer = DeclUser>,
    {
        Some(read(&self.cast::<U>().get()?.bind()))
    }
}

impl<T> WeakGd<T> {
    /// The same object as another class, which `get` checks.
    pub fn cast<U: GodotClass>(self) -> WeakGd<U> {
        WeakGd::from_id(self.0)
    }
}

impl<T: Inherits<Node>> WeakGd<T> {
    /// The node, if it has a global transform and a world.
    pub fn in_tree(self) -> Option<Gd<T>> {
        self.get().filter(|node| node.upcast_ref::<Node>().is_inside_tree())
    }
}

impl<T> Clone for WeakGd<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for WeakGd<T> {}

impl<T> PartialEq for WeakGd<T> {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}
