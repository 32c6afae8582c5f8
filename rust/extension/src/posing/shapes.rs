//! Reads a target's collision shapes into the core's terms.

use glam::Affine3;
use godot::classes::{
    BoxShape3D, CapsuleShape3D, CollisionObject3D, ConcavePolygonShape3D, ConvexPolygonShape3D,
    CsgShape3D, CylinderShape3D, Shape3D, SphereShape3D,
};
use interaction_core::hand::posing::{REACH, Shape, Solid};

use crate::engine::convert::affine;
use crate::prelude::*;
use crate::world::{shapes, subtree};

/// The colliders at and under `target`, as a hand sees them whose hand space is at `space` in the world.
pub fn solid_of(target: &Gd<Node3D>, space: Affine3) -> Solid {
    let objects =
        subtree::<CollisionObject3D>(target.up()).filter(|object| object.is_inside_tree());
    let (areas, bodies): (Vec<_>, Vec<_>) = objects.partition(|object| object.is_class("Area3D"));
    let mut found: Vec<_> = bodies.iter().flat_map(placed_shapes).collect();
    let solids = subtree::<CsgShape3D>(target.up())
        .filter(|csg| csg.is_inside_tree() && csg.is_root_shape() && csg.is_using_collision());
    found.extend(solids.filter_map(|mut csg| {
        Some((csg.bake_collision_shape()?.upcast(), csg.get_global_transform()))
    }));
    // Beside a body, an area is a sensor and has no surface.
    if found.is_empty() {
        found.extend(areas.iter().flat_map(placed_shapes));
    }
    let inward = space.inverse();
    let in_hand = |(shape, place)| Some((measure(&shape)?, inward * affine(place)));
    Solid::new(found.into_iter().filter_map(in_hand), REACH)
}

fn placed_shapes(
    object: &Gd<CollisionObject3D>,
) -> impl Iterator<Item = (Gd<Shape3D>, Transform3D)> {
    let place = object.get_global_transform();
    shapes(object).into_iter().map(move |(shape, own)| (shape, place * own))
}

fn measure(shape: &Gd<Shape3D>) -> Option<Shape> {
    let points =
        |array: PackedVector3Array| array.as_slice().iter().map(|point| point.to_core()).collect();
    Some(match_class! { shape.clone(),
        it @ BoxShape3D => Shape::Box { size: it.get_size().to_core() },
        it @ SphereShape3D => Shape::Sphere { radius: it.get_radius() },
        it @ CapsuleShape3D => Shape::Capsule { radius: it.get_radius(), height: it.get_height() },
        it @ CylinderShape3D => Shape::Cylinder { radius: it.get_radius(), height: it.get_height() },
        it @ ConvexPolygonShape3D => Shape::Convex { points: points(it.get_points()) },
        it @ ConcavePolygonShape3D => Shape::Concave { corners: points(it.get_faces()) },
        _ => return None,
    })
}
