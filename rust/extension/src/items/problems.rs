//! What can be wrong with the scene around a `ManipulationNode`.

use godot::classes::{PhysicalBone3D, PhysicalBoneSimulator3D, RigidBody3D, StaticBody3D};
use interaction_core::item::Jointing;
use interaction_core::item::MAX_BONES;
use interaction_core::profile::{GripSelection, Profile};

use crate::explain::setup::{self, Problem};
use crate::nodes::grip_point::GripPoint;
use crate::prelude::*;
use crate::world::{
    are_excepted, has_collider, has_own_shape, jointing, own_bounds, subtree, subtree_within,
};

/// The first problem of the node. It may walk the target's whole subtree.
pub fn find(node: &Gd<Node3D>, profile: &Profile) -> Option<Problem> {
    setup::placement_problem(node).or_else(|| {
        let target = setup::target_of(node)?;
        of_target(&target, target.as_a().as_ref(), profile)
    })
}

/// The same for a node that is known to be well placed. `rigid` is the target, if that is a rigid body.
pub fn of_target(
    target: &Gd<Node3D>,
    rigid: Option<&Gd<RigidBody3D>>,
    profile: &Profile,
) -> Option<Problem> {
    if !rigid.is_some_and(|rigid| has_own_shape(rigid)) && !has_collider(target) {
        return Some(Problem::NoCollider);
    }
    let lacks_point = || {
        profile.grip_selection == GripSelection::Authored
            && GripPoint::all_of(target.clone()).next().is_none()
    };
    let is_ragdoll = rigid.is_none() && target.is_a::<PhysicalBoneSimulator3D>();
    of_profile(rigid.is_some() || target.is_a::<PhysicalBone3D>(), is_ragdoll, profile)
        .or_else(|| {
            (is_ragdoll && subtree::<PhysicalBone3D>(target.up()).count() > MAX_BONES)
                .then_some(Problem::TooManyBones)
        })
        .or_else(|| lacks_point().then_some(Problem::NoGripPoint))
        .or_else(|| (rigid.is_none() && has_loose_body(target)).then_some(Problem::LooseBody))
}

/// The problems that are quick to check, and so are checked before every grip.
pub fn of_profile(is_rigid: bool, is_ragdoll: bool, profile: &Profile) -> Option<Problem> {
    let not_rigid = match is_ragdoll {
        true => profile.constraint.map(|_| Problem::RagdollHandle),
        false => (profile.physics && !is_rigid).then_some(Problem::NotRigid),
    };
    profile.validate().err().map(Problem::Profile).or(not_rigid)
}

fn has_loose_body(target: &Gd<Node3D>) -> bool {
    // A body with a component of its own is an item in this one, not a part of it.
    let is_item = |body: &Gd<RigidBody3D>| {
        body.get_children().iter_shared().any(|child| child.is_class("ManipulationNode"))
    };
    subtree::<RigidBody3D>(target.up()).any(|body| !body.is_freeze_enabled() && !is_item(&body))
}

pub const JOINTED: &str = "Its parent is a ragdoll or a bone of one, or has a joint. A direct hold would tear that apart, so it is held by force instead. Give it a profile whose movement is MOVEMENT_SPRING or MOVEMENT_PHYSICS.";

/// What is most likely wrong with an item, though it can be taken.
pub fn cautions(target: &Gd<Node3D>, profile: &Profile) -> Option<String> {
    let is_torn =
        || !profile.physics && profile.constraint.is_none() && jointing(target) != Jointing::None;
    target
        .as_a()
        .and_then(|body| about_inner_body(&body))
        .or_else(|| is_torn().then(|| JOINTED.into()))
}

/// Warns of a fixed body that the item would collide with for ever, as it is inside it.
pub fn about_inner_body(item: &Gd<RigidBody3D>) -> Option<String> {
    let collides = |inner: &Gd<StaticBody3D>| {
        inner.get_collision_layer() & item.get_collision_mask() != 0
            && !are_excepted([item.up(), inner.up()])
            && own_bounds(&item.up()).is_none_or(|outer| {
                own_bounds(&inner.up())
                    .is_some_and(|inner| inner.intersects(outer.grow(-0.001).abs()))
            })
    };
    item.is_inside_tree().then_some(())?;
    let inner =
        subtree_within::<StaticBody3D>(item.up(), |node| !setup::is_item(node)).find(collides)?;
    Some(format!(
        "Its parent has the {} \"{}\" inside it, and is flung about by that. Remove that body or its collision layers, or choose Make grabbable on the parent. A model gets one from -col in a mesh's name.",
        inner.get_class(),
        GString::from(&item.get_path_to(&inner))
    ))
}
