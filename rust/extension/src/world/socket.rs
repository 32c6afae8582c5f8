//! Named places on a model: a bone, or a node.

use godot::classes::Skeleton3D;
use godot::prelude::*;

use super::subtree;
use crate::engine::casts::Cast;
use crate::engine::weak::WeakGd;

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
            let skeleton = node.as_a::<Skeleton3D>();
            let bone = skeleton
                .map(|skeleton| skeleton.find_bone(&GString::from(name)))
                .filter(|&bone| bone >= 0);
            let named = node.get_name() == *name && Some(WeakGd::new(&node)) != except;
            (bone.is_some() || named).then(|| Self { node: WeakGd::new(&node), bone })
        })
    }

    pub fn is_bone(self) -> bool {
        self.bone.is_some()
    }

    /// In world space.
    pub fn transform(self) -> Option<Transform3D> {
        let global = self.node.in_tree()?.get_global_transform();
        let Some(bone) = self.bone else { return Some(global) };
        let skeleton = self
            .node
            .cast::<Skeleton3D>()
            .get()
            .filter(|skeleton| bone < skeleton.get_bone_count())?;
        Some(global * skeleton.get_bone_global_pose(bone))
    }
}
