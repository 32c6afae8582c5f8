//! What a hand shows of the targets that it tracks: the list of nearby ones, and a scene for each.

use std::cell::RefCell;
use std::rc::Rc;

use godot::prelude::*;

use super::InteractorNode;
use crate::engine::weak::WeakGd;
use crate::hub::{Hub, Tracked};
use crate::nodes::InteractableNode;

/// What a view is made from.
#[derive(Clone, PartialEq)]
struct Plan {
    target: WeakGd<Node3D>,
    parent: WeakGd<Node3D>,
    scene: Gd<PackedScene>,
}

#[derive(Default)]
pub struct Views {
    nearby: RefCell<Vec<WeakGd<Node3D>>>,
    /// Each with whether it is visible.
    planned: RefCell<Vec<(Plan, bool)>>,
    built: RefCell<Vec<(Plan, WeakGd<Node>)>>,
}

fn existing(targets: &[WeakGd<Node3D>]) -> Array<Gd<Node3D>> {
    targets.iter().filter_map(|target| target.get()).collect()
}

impl Plan {
    /// `hand` is given if it has a scene.
    fn of(hand: Option<WeakGd<Node3D>>, tracked: &Tracked) -> Option<Self> {
        let (target, interactable) = (tracked.target.node, tracked.target.usable_node());
        let own = interactable
            .and_then(|node| node.read(|node: &InteractableNode| node.view_scene.clone())?);
        let scene =
            own.or_else(|| hand?.read(|node: &InteractorNode| node.view_scene.clone())?)?;
        Some(Self { target, parent: interactable.unwrap_or(target), scene })
    }

    fn build(&self, hand: WeakGd<Node3D>, visible: bool) -> Option<WeakGd<Node>> {
        let mut view = self.scene.instantiate()?;
        let handle = WeakGd::new(&view);
        view.set("interactor", &hand.get().to_variant());
        view.set("target", &self.target.get().to_variant());
        view.set("visible", &visible.to_variant());
        match self.parent.get() {
            Some(mut parent) => parent.add_child_ex(&view).force_readable_name(true).done(),
            None => view.queue_free(),
        }
        Some(handle)
    }
}

impl Views {
    pub fn nearby(&self) -> Array<Gd<Node3D>> {
        existing(&self.nearby.borrow())
    }

    pub fn of(&self, target: WeakGd<Node3D>) -> Option<Gd<Node>> {
        self.built.borrow().iter().find(|(plan, _)| plan.target == target)?.1.get()
    }

    pub fn show(
        self: &Rc<Self>,
        hub: &Hub,
        hand: WeakGd<Node3D>,
        has_scene: bool,
        tracked: Vec<Tracked>,
    ) {
        let planned: Vec<_> = tracked
            .iter()
            .filter_map(|each| Some((Plan::of(has_scene.then_some(hand), each)?, each.shown)))
            .collect();
        if *self.planned.borrow() != planned {
            self.planned.replace(planned);
            // A view's own script runs as it enters the tree.
            let views = self.clone();
            hub.later(move || views.rebuild(hand));
        }
        let nearby: Vec<_> =
            tracked.iter().filter(|each| each.nearby).map(|each| each.target.node).collect();
        if self.nearby.replace(nearby.clone()) != nearby {
            hub.emit(hand, "nearby_changed", move || vec![existing(&nearby).to_variant()]);
        }
    }

    fn rebuild(&self, hand: WeakGd<Node3D>) {
        let planned = self.planned.borrow().clone();
        let is_stale = |(plan, _): &mut (Plan, _)| planned.iter().all(|(wanted, _)| wanted != plan);
        let stale: Vec<_> = self.built.borrow_mut().extract_if(.., is_stale).collect();
        stale.into_iter().filter_map(|(_, view)| view.get()).for_each(|mut view| view.queue_free());

        for (plan, visible) in planned {
            let known =
                self.built.borrow().iter().find(|(built, _)| *built == plan).map(|&(_, view)| view);
            if let Some(view) = known {
                view.get().iter_mut().for_each(|view| view.set("visible", &visible.to_variant()));
            } else if let Some(view) = plan.build(hand, visible) {
                self.built.borrow_mut().push((plan, view));
            }
        }
    }
}
