//! A see-through copy of an item, where a dock would seat it.

use godot::classes::geometry_instance_3d::ShadowCastingSetting;
use godot::classes::node::InternalMode;
use godot::classes::{Material, MeshInstance3D};

use crate::prelude::*;
use crate::world::{pose_of, subtree};

/// It is shown until it is dropped.
pub struct Ghost(WeakGd<Node3D>);

impl Ghost {
    pub fn of(item: &Gd<Node3D>, dock: &mut Gd<Node3D>, material: &Gd<Material>) -> Option<Self> {
        let seated = (pose_of(dock)? * pose_of(item)?.inverse()).to_engine();
        let (into_dock, mut ghost) =
            (dock.get_global_transform().affine_inverse() * seated, Node3D::new_alloc());
        ghost.set_name("Ghost");
        for original in
            subtree::<MeshInstance3D>(item.up()).filter(|mesh| mesh.is_visible_in_tree())
        {
            let mut copy = MeshInstance3D::new_alloc();
            copy.set_mesh(original.get_mesh().as_ref());
            copy.set_material_override(material);
            copy.set_cast_shadows_setting(ShadowCastingSetting::OFF);
            copy.set_transform(into_dock * original.get_global_transform());
            ghost.add_child(&copy);
        }
        dock.add_child_ex(&ghost).internal(InternalMode::BACK).done();
        Some(Self(WeakGd::new(&ghost)))
    }
}

impl Drop for Ghost {
    fn drop(&mut self) {
        if let Some(mut ghost) = self.0.get() {
            ghost.hide();
            ghost.queue_free();
        }
    }
}
