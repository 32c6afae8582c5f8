//! Finds the loose bodies near a fixed one, which physics tells nothing about its own contacts.

use std::rc::Weak;

use godot::classes::node::InternalMode;
use godot::classes::{Area3D, BoxShape3D, RigidBody3D};

use crate::engine::convert::scale_of;
use crate::prelude::*;
use crate::records::Hub;
use crate::world::bounds;

/// A body is noticed two steps after it has come this near, which is in time up to 30 m/s.
const MARGIN: f32 = 1.0;

/// A hidden area on no layer, so that nothing else finds it.
#[derive(GodotClass)]
#[class(no_init, internal, base = Area3D)]
pub struct InteractionPerimeter {
    hub: Weak<Hub>,
    target: TargetId,
    base: Base<Area3D>,
}

#[godot_api]
impl InteractionPerimeter {
    #[func]
    fn wake(&self) {
        self.hub.upgrade().iter().for_each(|hub| hub.wake(self.target));
    }

    /// Adds one under `holder`, around the colliders of `body`.
    pub fn around(
        body: &Gd<Node3D>,
        holder: &mut Gd<Node3D>,
        hub: &Rc<Hub>,
        target: TargetId,
    ) -> Option<Gd<Self>> {
        let frame = holder.get_global_transform();
        let bounds = bounds(body, frame)?.grow(MARGIN / scale_of(frame).abs().min_element());
        let mut area = Gd::from_init_fn(|base| Self { hub: Rc::downgrade(hub), target, base });
        let mut shape = BoxShape3D::new_gd();
        shape.set_size(bounds.size);
        let mut plain = area.clone().upcast::<Area3D>();
        let owner = plain.create_shape_owner(&area);
        plain.shape_owner_add_shape(owner, &shape);
        plain.set_position(bounds.center());
        plain.set_collision_layer(0);
        plain.set_collision_mask(u32::MAX);
        plain.set_monitorable(false);
        plain.set_ray_pickable(false);
        area.connect("body_entered", &plain.callable("wake").unbind(1));
        holder.add_child_ex(&area).internal(InternalMode::BACK).done();
        Some(area)
    }

    /// The rigid bodies in the area.
    pub fn bodies(this: &Gd<Self>) -> Vec<Gd<RigidBody3D>> {
        let bodies = this.upcast_ref::<Area3D>().get_overlapping_bodies();
        bodies.iter_shared().filter_map(|body| body.try_cast().ok()).collect()
    }
}
