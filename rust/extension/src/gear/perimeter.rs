//! Finds the loose bodies near a fixed one, which physics tells nothing about its own contacts.

use std::collections::HashMap;
use std::rc::Weak;

use godot::classes::node::InternalMode;
use godot::classes::{Area3D, BoxShape3D, RigidBody3D};

use crate::engine::convert::scale_of;
use crate::prelude::*;
use crate::records::watcher::Watcher;
use crate::records::{Component, Hub};
use crate::world::{bounds, is_live};

/// A body is noticed two steps after it has come this near, which is in time up to 30 m/s.
const MARGIN: f32 = 1.0;

/// Wakes a target when a body comes near it, or one that rests there moves. It does so until it is dropped.
#[derive(Default)]
pub struct Perimeter {
    area: Option<WeakGd<InteractionPerimeter>>,
    /// On the bodies that rest within the area. Physics does not say when code wakes one.
    watchers: HashMap<InstanceId, Watcher>,
}

impl Perimeter {
    /// The other rigid bodies near the target of `component`. It changes the tree.
    pub fn bodies(&mut self, component: &dyn Component) -> Option<Vec<Gd<RigidBody3D>>> {
        let (hub, id) = component.registration().get()?;
        let target = hub.target(id)?.node.in_tree()?;
        let area = self.area.and_then(WeakGd::get).or_else(|| {
            InteractionPerimeter::around(&target, &mut component.in_tree()?, &hub, id)
        })?;
        self.area = Some(WeakGd::new(&area));
        let near = area.upcast_ref::<Area3D>().get_overlapping_bodies();
        let bodies: Vec<_> = near
            .iter_shared()
            .filter(|body| *body != target)
            .filter_map(|body| body.as_a::<RigidBody3D>())
            .collect();
        let mut known = std::mem::take(&mut self.watchers);
        for body in bodies.iter().filter(|body| !is_live(body) && body.is_inside_tree()) {
            let watcher = known
                .remove(&body.instance_id())
                .unwrap_or_else(|| Watcher::of(&mut body.up(), &hub, id));
            self.watchers.insert(body.instance_id(), watcher);
        }
        Some(bodies)
    }
}

impl Drop for Perimeter {
    fn drop(&mut self) {
        self.area.and_then(WeakGd::get).iter_mut().for_each(|area| area.queue_free());
    }
}

/// A hidden area on no layer, so that nothing else finds it.
#[derive(GodotClass)]
#[class(no_init, internal, base = Area3D)]
struct InteractionPerimeter {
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
    fn around(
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
}
