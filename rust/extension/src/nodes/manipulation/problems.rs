//! What can be wrong with the scene around a `ManipulationNode`.

use godot::classes::RigidBody3D;
use godot::prelude::*;
use interaction_core::profile::{GripSelection, Profile};

use super::ManipulationNode;
use crate::engine::casts::Cast;
use crate::engine::weak::WeakGd;
use crate::nodes::grip_point::GripPoint;
use crate::nodes::setup::{self, Problem};
use crate::world::subtree;

/// The first problem. It walks the target's whole subtree.
pub fn find(node: &Gd<Node3D>, handling: &Profile) -> Option<Problem> {
    setup::problem(node).or_else(|| {
        let target = setup::target_of(node)?;
        let lacks_point = handling.grip_selection == GripSelection::Authored
            && GripPoint::all_of(target.clone()).next().is_none();
        of_handling(WeakGd::new(&target), handling)
            .or(lacks_point.then_some(Problem::NoGripPoint))
            .or_else(|| has_loose_body(target).then_some(Problem::LooseBody))
    })
}

/// The problems that are quick to check, and so are checked before and during every grip.
pub fn of_handling(target: WeakGd<Node3D>, handling: &Profile) -> Option<Problem> {
    let not_rigid = handling.physics && target.cast::<RigidBody3D>().get().is_none();
    handling.validate().err().map(Problem::Profile).or(not_rigid.then_some(Problem::NotRigid))
}

fn has_loose_body(target: Gd<Node3D>) -> bool {
    // A body with a component of its own is an item in this one, not a part of it.
    let is_item = |body: &Gd<RigidBody3D>| {
        body.get_children().iter_shared().any(|child| child.is_a::<ManipulationNode>())
    };
    !target.is_a::<RigidBody3D>()
        && subtree::<RigidBody3D>(target.up())
            .any(|body| !body.is_freeze_enabled() && !is_item(&body))
}
