//! Named places on a model: a bone, or a node.

use godot::classes::Skeleton3D;
use interaction_core::item::Anchor;

use super::subtree;
use crate::prelude::*;

#[derive(Clone, Copy, PartialEq)]
pub struct Socket {
    /// The node itself, or the skeleton of the bone.
    pub node: WeakGd<Node3D>,
    bone: Option<i32>,
}

impl Socket {
    pub fn at(node: &Gd<Node3D>) -> Self {
        Self { node: WeakGd::new(node), bone: None }
    }

    /// The first bone or node with this name, at or under `model`. `except` is never the answer.
    pub fn find(
        model: &Gd<Node3D>,
        name: &StringName,
        except: Option<WeakGd<Node3D>>,
    ) -> Option<Self> {
        subtree::<Node3D>(model.up()).find_map(|node| {
            let bone = node.as_a::<Skeleton3D>().map(|model| model.find_bone(&GString::from(name)));
            let bone = bone.filter(|&bone| bone >= 0);
            let named = node.get_name() == *name && Some(WeakGd::new(&node)) != except;
            (bone.is_some() || named).then(|| Self { node: WeakGd::new(&node), bone })
        })
    }

    pub fn anchor(self, surface: &Gd<Node3D>) -> Anchor {
        let surface = WeakGd::new(surface).node_id();
        Anchor { surface, node: self.node.node_id(), bone: self.bone }
    }

    pub fn of(anchor: Anchor) -> Option<Self> {
        Some(Self { node: WeakGd::from_node_id(anchor.node)?, bone: anchor.bone })
    }

    /// As [`find`](Self::find). An empty name is the surface itself.
    pub fn on(surface: &Gd<Node3D>, name: &str) -> Option<Self> {
        match name {
            "" => Some(Self::at(surface)),
            _ => Self::find(surface, &name.into(), None),
        }
    }

    /// In world space.
    pub fn transform(self) -> Option<Transform3D> {
        let global = self.node.in_tree()?.get_global_transform();
        let Some(bone) = self.bone else { return Some(global) };
        let skeleton = self.node.cast::<Skeleton3D>().get()?;
        (bone < skeleton.get_bone_count()).then(|| global * skeleton.get_bone_global_pose(bone))
    }
}
