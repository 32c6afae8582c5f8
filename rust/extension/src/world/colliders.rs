//! Finding the collision shapes and bodies of a node.

use godot::classes::physics_server_3d::{BodyMode, BodyState};
use godot::classes::{
    CollisionObject3D, CsgShape3D, Engine, PhysicsBody3D, PhysicsServer3D, Shape3D,
};

use super::subtree;
use crate::prelude::*;

fn shape_owners(object: &CollisionObject3D) -> impl Iterator<Item = u32> {
    let owners = object.get_shape_owners();
    (0..owners.len()).map(move |index| owners[index] as u32)
}

/// The enabled shapes of a body or area, each with its transform in that object.
pub fn shapes(object: &Gd<CollisionObject3D>) -> Vec<(Gd<Shape3D>, Transform3D)> {
    let enabled = shape_owners(object).filter(|&owner| !object.is_shape_owner_disabled(owner));
    let shapes_of = |owner| {
        let transform = object.shape_owner_get_transform(owner);
        (0..object.shape_owner_get_shape_count(owner))
            .filter_map(move |index| Some((object.shape_owner_get_shape(owner, index)?, transform)))
    };
    enabled.flat_map(shapes_of).collect()
}

pub fn has_own_shape(object: &CollisionObject3D) -> bool {
    shape_owners(object).any(|owner| object.shape_owner_get_shape_count(owner) > 0)
}

/// Whether a search could ever hit something at or under `root`.
pub fn has_collider(root: &Gd<Node3D>) -> bool {
    // In the editor an empty `CollisionShape3D` carries a warning of its own.
    let editing = Engine::singleton().is_editor_hint();
    let has_shape = |object: Gd<CollisionObject3D>| {
        has_own_shape(&object) || (editing && !object.get_shape_owners().is_empty())
    };
    subtree(root.up()).any(has_shape)
        || subtree::<CsgShape3D>(root.up()).any(|shape| shape.is_using_collision())
}

/// A box around each of an object's own shapes, and where that box is in the world.
fn boxes(object: Gd<CollisionObject3D>) -> impl Iterator<Item = (Transform3D, Aabb)> {
    let place = object.get_global_transform();
    shapes(&object)
        .into_iter()
        .filter_map(move |(shape, own)| Some((place * own, shape.get_debug_mesh()?.get_aabb())))
}

/// A box in the world around an object's own shapes.
pub fn own_bounds(object: &Gd<CollisionObject3D>) -> Option<Aabb> {
    boxes(object.clone()).map(|(place, own)| place * own).reduce(Aabb::merge)
}

/// A box around the colliders at and under `root`, in the space of `frame`.
pub fn bounds(root: &Gd<Node3D>, frame: Transform3D) -> Option<Aabb> {
    let objects = subtree::<CollisionObject3D>(root.up())
        .filter(|object| object.is_inside_tree())
        .flat_map(boxes);
    let solids = subtree::<CsgShape3D>(root.up())
        .filter(|shape| shape.is_using_collision())
        .map(|shape| (shape.get_global_transform(), shape.get_aabb()));
    let inward = frame.to_core().map(|_| frame.affine_inverse())?;
    objects.chain(solids).map(|(place, own)| inward * place * own).reduce(|all, one| all.merge(one))
}

/// The centre of the node's first shape, if it is a body and has one.
pub fn body_centre(node: &Gd<Node3D>) -> Option<Vec3> {
    let body = node.as_a::<PhysicsBody3D>()?;
    let owners = body.get_shape_owners();
    let is_solid = |&owner: &u32| {
        !body.is_shape_owner_disabled(owner) && body.shape_owner_get_shape_count(owner) > 0
    };
    let owner = owners.as_slice().iter().map(|&owner| owner as u32).find(is_solid)?;
    let centre = node.get_global_transform() * body.shape_owner_get_transform(owner).origin;
    centre.is_finite().then(|| centre.to_core())
}

/// The physics body that a node stands for, if it is solid.
pub fn body_rid(node: &Gd<Node3D>) -> Option<Rid> {
    // A CSG shape has no documented way to its body.
    const CSG_BODY: &str = "_get_root_collision_instance";
    let rid = match node.clone().try_cast::<PhysicsBody3D>() {
        Ok(body) => body.get_rid(),
        Err(mut other) if other.has_method(CSG_BODY) => other.call(CSG_BODY, &[]).try_to().ok()?,
        Err(_) => return None,
    };
    rid.is_valid().then_some(rid)
}

/// From where a kinematic body's node is to where physics has it until the next step. None if they agree.
pub fn collider_lag(node: &Gd<Node3D>) -> Option<Pose> {
    let (physics, rid) = (PhysicsServer3D::singleton(), node.as_a::<PhysicsBody3D>()?.get_rid());
    (physics.body_get_mode(rid) == BodyMode::KINEMATIC).then_some(())?;
    let stepped = physics.body_get_state(rid, BodyState::TRANSFORM).try_to::<Transform3D>().ok()?;
    let (stepped, now) = (stepped.to_core()?, node.get_global_transform().to_core()?);
    (!stepped.is_near(now, 1e-4, 1e-4)).then(|| stepped * now.inverse())
}

/// Tells physics where the colliders at and under `root` are by now.
pub fn update_colliders(root: Gd<Node3D>) {
    let placed =
        subtree::<CollisionObject3D>(root.up()).filter(|collider| collider.is_inside_tree());
    placed.for_each(|mut collider| collider.force_update_transform());
}
