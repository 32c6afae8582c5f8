//! What can be wrong with the scene around a component.

use std::cell::Cell;

use interaction_core::item::MAX_BONES;
use interaction_core::profile::ProfileError;

use crate::editor::freshness;
use crate::engine::report;
use crate::prelude::*;
use crate::records::TargetRef;
use crate::world::has_collider;

/// A fault in the scene around a component, worded as the way to fix it.
#[derive(Clone, Copy, PartialEq, thiserror::Error, Debug)]
pub enum Problem {
    #[error("Its parent must be a Node3D. Move it under the object that it is for.")]
    WrongParent,
    #[error(
        "Its parent already has a node of this kind, or has more than one of ManipulationNode, GrabTargetNode and InteractionClimbable. Remove one of them."
    )]
    Duplicate,
    #[error(
        "Its parent has no collider, so no hand can find it. Give the parent a body or an area with a collision shape."
    )]
    NoCollider,
    #[error(
        "Its parent has an unfrozen RigidBody3D under it, which would not follow the hand. Move this node under that body."
    )]
    LooseBody,
    #[error("Its profile is invalid: {0}.")]
    Profile(ProfileError),
    #[error("Its profile has spring or physics movement, so its parent must be a RigidBody3D.")]
    NotRigid,
    #[error(
        "Its parent is a ragdoll, which cannot be a handle. Set its profile's constraint to None."
    )]
    RagdollHandle,
    #[error("Its parent is a ragdoll with more than {MAX_BONES} bones. Remove the smallest.")]
    TooManyBones,
    #[error("Its profile allows authored grips only. Add a GripPoint under its parent.")]
    NoGripPoint,
    #[error("Its parent must be a RigidBody3D.")]
    NoRigidBody,
    #[error("Its parent must be a CharacterBody3D. Move it under the player's body.")]
    NoCharacter,
    #[error(
        "Its parent has no collider, so nothing can hit it. Give the parent a collision shape."
    )]
    NothingToHit,
    #[error(
        "It is beside an unfrozen RigidBody3D, whose own impacts it cannot feel. Move it under that body."
    )]
    BesideLooseBody,
    #[error(
        "Its parent is the cap that it moves, and so cannot be an item. Give the cap a node of its own under the item."
    )]
    ItemAsCap,
    #[error("Its parent needs a ManipulationNode too.")]
    NoManipulation,
    #[error(
        "Its string's rest and its arrow guide are one point. Move the guide toward the target."
    )]
    NoGuide,
}

pub fn target_of(component: &Node) -> Option<Gd<Node3D>> {
    component.get_parent()?.as_a()
}

pub fn is_item(node: &Node) -> bool {
    node.get_children().iter_shared().any(|child| child.is_class("ManipulationNode"))
}

/// The problems that keep a component from registering at all.
pub fn placement_problem(component: &Gd<Node3D>) -> Option<Problem> {
    let Some(target) = target_of(component) else { return Some(Problem::WrongParent) };
    // Each class makes the parent something to hold, so they do not go together.
    let holds = |class: &GString| {
        ["ManipulationNode", "GrabTargetNode", "InteractionClimbable"]
            .iter()
            .any(|name| class == name)
    };
    // Not `dynamic_class()`: after that, the `godot` crate panics when the class is first named in code.
    let class = component.get_class();
    let is_rival = |sibling: Gd<Node>| {
        let other = sibling.get_class();
        // An axe may have two edges.
        let clashes = (other == class && class != "StrikeNode") || (holds(&other) && holds(&class));
        clashes && !sibling.is_queued_for_deletion()
    };
    let mut elders = (0..component.get_index()).filter_map(|index| target.get_child(index));
    elders.any(is_rival).then_some(Problem::Duplicate)
}

pub fn problem(component: &Gd<Node3D>) -> Option<Problem> {
    placement_problem(component)
        .or_else(|| (!has_collider(&target_of(component)?)).then_some(Problem::NoCollider))
}

/// What a mechanism needs of its parent.
#[derive(Clone, Copy, PartialEq)]
pub enum Need {
    Collider,
    RigidBody,
    Manipulation,
}

pub fn unmet(mechanism: &Gd<Node3D>, needs: &[Need]) -> Option<Problem> {
    let target = target_of(mechanism);
    let lacks = |need: &Need| {
        let target = target.as_ref()?;

        match need {
            Need::Collider => (!has_collider(target)).then_some(Problem::NothingToHit),
            Need::RigidBody => (!target.is_class("RigidBody3D")).then_some(Problem::NoRigidBody),
            Need::Manipulation => (!is_item(target)).then_some(Problem::NoManipulation),
        }
    };
    placement_problem(mechanism).or_else(|| needs.iter().find_map(lacks))
}

/// Reports a mechanism's problem in a running game, the first time that it arrives.
#[derive(Default)]
pub struct Checked(Cell<bool>);

impl Checked {
    pub fn is_first_time(&self) -> bool {
        !self.0.replace(true)
    }

    pub fn once(&self, node: WeakGd<Node3D>, problem: impl FnOnce(&Gd<Node3D>) -> Option<Problem>) {
        if let Some(node) = node.get().filter(|_| self.is_first_time()) {
            problem(&node).into_iter().for_each(|problem| report::error(&node, problem));
        }
    }
}

pub fn warnings(node: &Gd<Node3D>, problem: Option<Problem>) -> PackedStringArray {
    warnings_with(node, problem, [])
}

pub fn warnings_with<const N: usize>(
    node: &Gd<Node3D>,
    problem: Option<Problem>,
    others: [Option<String>; N],
) -> PackedStringArray {
    let all =
        problem.map(|problem| problem.to_string()).into_iter().chain(others.into_iter().flatten());
    freshness::give(node.instance_id(), all.map(|warning| GString::from(&warning)).collect())
}

/// Reports a problem in a running game. One that all components share comes from the first alone.
pub fn report_problem(cx: TargetRef, component: &Gd<Node3D>, problem: Option<Problem>) {
    let is_first = || {
        let first = cx.target.components().into_iter().find(|other| other.is_tangible());
        first.is_some_and(|first| first.node().id() == component.instance_id())
    };
    if let Some(problem) = problem.filter(|&problem| is_first() || problem != Problem::NoCollider) {
        report::error(component, problem);
    }
}
