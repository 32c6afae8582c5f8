//! What can be wrong with the scene around a `ManipulationNode`.

use godot::classes::RigidBody3D;
use interaction_core::profile::{GripSelection, Profile};

use crate::explain::setup::{self, Problem};
use crate::nodes::grip_point::GripPoint;
use crate::prelude::*;
use crate::world::{has_collider, has_own_shape, subtree};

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
    of_profile(rigid.is_some(), profile)
        .or_else(|| lacks_point().then_some(Problem::NoGripPoint))
        .or_else(|| (rigid.is_none() && has_loose_body(target)).then_some(Problem::LooseBody))
}

/// The problems that are quick to check, and so are checked before every grip.
pub fn of_profile(is_rigid: bool, profile: &Profile) -> Option<Problem> {
    let not_rigid = (profile.physics && !is_rigid).then_some(Problem::NotRigid);
    profile.validate().err().map(Problem::Profile).or(not_rigid)
}

fn has_loose_body(target: &Gd<Node3D>) -> bool {
    // A body with a component of its own is an item in this one, not a part of it.
    let is_item = |body: &Gd<RigidBody3D>| {
        body.get_children().iter_shared().any(|child| child.is_class("ManipulationNode"))
    };
    subtree::<RigidBody3D>(target.up()).any(|body| !body.is_freeze_enabled() && !is_item(&body))
}
