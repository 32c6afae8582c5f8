//! What every component node does to join its parent, and what can be wrong with that.

use std::cell::Cell;
use std::rc::Rc;

use godot::classes::Engine;
use godot::classes::notify::Node3DNotification;
use godot::obj::{BaseMut, WithBaseField};
use godot::prelude::*;
use interaction_core::profile::ProfileError;

use crate::editor::freshness::{self, Warner};
use crate::engine::casts::Cast;
use crate::engine::report;
use crate::engine::weak::WeakGd;
use crate::hub::{Component, Hub, Member, Site};
use crate::world::has_collider;

/// A fault in the scene around a component, worded as the way to fix it.
#[derive(Clone, Copy, PartialEq, thiserror::Error, Debug)]
pub enum Problem {
    #[error("Its parent must be a Node3D. Move it under the object that it is for.")]
    WrongParent,
    #[error(
        "Its parent already has a node of this kind, or has both a ManipulationNode and a GrabTargetNode. Remove one of them."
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
    #[error("Its profile has physics movement, so its parent must be a RigidBody3D.")]
    NotRigid,
    #[error("Its profile allows authored grips only. Add a GripPoint under its parent.")]
    NoGripPoint,
    #[error("Its parent must be a RigidBody3D.")]
    NoRigidBody,
    #[error(
        "Its parent has no collider, so nothing can hit it. Give the parent a collision shape."
    )]
    NothingToHit,
    #[error(
        "It is beside an unfrozen RigidBody3D, whose own impacts it cannot feel. Move it under that body."
    )]
    BesideLooseBody,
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

/// The problems that keep a component from registering at all.
fn placement_problem(component: &Gd<Node3D>) -> Option<Problem> {
    let Some(target) = target_of(component) else { return Some(Problem::WrongParent) };
    // Either class makes the parent something to hold, so they do not go together.
    let holds = |class: &GString| *class == "ManipulationNode" || *class == "GrabTargetNode";
    // Not `dynamic_class()`: after that, the `godot` crate panics when the class is first named in code.
    let class = component.get_class();
    let is_rival = |sibling: Gd<Node>| {
        let other = sibling.get_class();
        // An axe may have two edges.
        let clashes = (other == class && class != "StrikeNode") || (holds(&other) && holds(&class));
        clashes && !sibling.is_queued_for_deletion()
    };
    (0..component.get_index())
        .filter_map(|index| target.get_child(index))
        .any(is_rival)
        .then_some(Problem::Duplicate)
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
        let is_item =
            || target.get_children().iter_shared().any(|child| child.is_class("ManipulationNode"));
        match need {
            Need::Collider => (!has_collider(target)).then_some(Problem::NothingToHit),
            Need::RigidBody => (!target.is_class("RigidBody3D")).then_some(Problem::NoRigidBody),
            Need::Manipulation => (!is_item()).then_some(Problem::NoManipulation),
        }
    };
    placement_problem(mechanism).or_else(|| needs.iter().find_map(lacks))
}

/// Reports a mechanism's problem in a running game, the first time that it arrives.
#[derive(Default)]
pub struct Checked(Cell<bool>);

impl Checked {
    pub fn once(&self, node: WeakGd<Node3D>, problem: impl FnOnce(&Gd<Node3D>) -> Option<Problem>) {
        if let Some(node) = node.get().filter(|_| !self.0.replace(true)) {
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

/// Keeps a component registered and its target awake. `release` gives up the node's own borrow.
pub fn on_notification<'a, T: Warner + WithBaseField>(
    component: Rc<dyn Component>,
    what: Node3DNotification,
    release: impl FnOnce() -> BaseMut<'a, T>,
) {
    freshness::notice::<T>(what, || component.node());
    use Node3DNotification as N;
    if what == N::TRANSFORM_CHANGED {
        component.seat().get().into_iter().for_each(|(hub, target)| hub.wake(target));
    }
    if !matches!(what, N::ENTER_TREE | N::EXIT_TREE | N::PATH_RENAMED | N::DISABLED) {
        return;
    }
    let _released = release();
    let Some(node) = component.node().get() else { return };
    if Engine::singleton().is_editor_hint() {
        return;
    }
    let seat = component.seat().get();
    match what {
        N::ENTER_TREE => enter(component, node, true),
        N::PATH_RENAMED if seat.is_some() => Member::Component(component).enter(),
        N::EXIT_TREE => Member::Component(component).exit(),
        N::DISABLED => seat.into_iter().for_each(|(hub, target)| hub.sync_later(target)),
        _ => {}
    }
}

fn enter(component: Rc<dyn Component>, mut node: Gd<Node3D>, patient: bool) {
    let problem =
        placement_problem(&node).filter(|_| component.target_node().as_ref() != Some(&node));
    let member = Member::Component(component.clone());
    let Some(problem) = problem else { return member.enter() };
    member.evict();
    if problem == Problem::Duplicate && patient {
        // The game may be replacing a component, and be about to free the old one.
        node.run_deferred_gd(move |_| {
            component
                .node()
                .in_tree()
                .into_iter()
                .for_each(|node| enter(component.clone(), node, false))
        });
    } else {
        report::error(&node, problem);
    }
}

/// Runs `action` at the component's target, if it has one.
pub fn at_site<R>(component: &dyn Component, action: impl FnOnce(Site) -> R) -> Option<R> {
    let (hub, id) = component.seat().current()?;
    Some(action(Site { hub: &hub, target: &*hub.target(id)? }))
}

/// Runs a server-only method and emits what it raised, or reports why it cannot run.
pub fn on_server<R: Default>(
    component: &dyn Component,
    method: &str,
    action: impl FnOnce(Site) -> R,
) -> R {
    let ran = at_site(component, |site| {
        site.hub.is_server().then(|| {
            let result = action(site);
            site.hub.tell();
            result
        })
    });
    match (&ran, component.node().get()) {
        (Some(None), Some(node)) => report::server_only(&node, method),
        (None, Some(node)) => {
            report::error(
                &node,
                format_args!(
                    "{method} needs the node to be in the tree, under a Node3D. Nothing was changed."
                ),
            );
        }
        _ => {}
    }
    ran.flatten().unwrap_or_default()
}

/// Whether the hub has the component, and has let the game's scripts get ready.
pub fn greeted_hub(component: &dyn Component) -> Option<Rc<Hub>> {
    let (hub, id) = component.seat().current()?;
    hub.target(id)?.is_greeted().then_some(hub)
}

/// Reports a problem in a running game. One that all components share comes from the first alone.
pub fn report_problem(site: Site, component: &Gd<Node3D>, problem: Option<Problem>) {
    let first = site
        .target
        .components()
        .iter()
        .find(|part| part.is_tangible())
        .is_some_and(|first| first.node().id() == component.instance_id());
    if let Some(problem) = problem.filter(|&problem| first || problem != Problem::NoCollider) {
        report::error(component, problem);
    }
}
