//! Takes colliders out of physics, and puts them back.

use godot::classes::{Area3D, CollisionObject3D, CsgShape3D, PhysicsServer3D};

use super::colliders::body_rid;
use crate::prelude::*;

/// Only the physics server is told, so the node keeps the layers that the game has given it.
pub fn set_solid(node: &Gd<Node3D>, is_solid: bool) -> Option<()> {
    let own = match node.as_a::<CollisionObject3D>() {
        Some(object) => [object.get_collision_layer(), object.get_collision_mask()],
        None => node
            .as_a::<CsgShape3D>()
            .map(|shape| [shape.get_collision_layer(), shape.get_collision_mask()])?,
    };
    let ([layer, mask], mut physics) =
        (if is_solid { own } else { [0; 2] }, PhysicsServer3D::singleton());
    if let Some(area) = node.as_a::<Area3D>() {
        physics.area_set_collision_layer(area.get_rid(), layer);
        physics.area_set_collision_mask(area.get_rid(), mask);
    } else {
        let body = body_rid(node)?;
        physics.body_set_collision_layer(body, layer);
        physics.body_set_collision_mask(body, mask);
    }
    Some(())
}
