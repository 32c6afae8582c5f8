//! The targets that a hand keeps track of: the list of nearby ones, and a scene for each.

use std::mem;

use godot::classes::object::ConnectFlags;
use interaction_core::net::protocol::Phase;

use crate::prelude::*;
use crate::records::{Hand, Hub, InteractorRecord, Target, TargetRef, ViewPlan};
use crate::search::{HandWorld, Search, use_context};
use crate::uses::context::{UseContext, check_filter};
use crate::uses::options::is_visible;
use crate::uses::record::{interactable, is_usable, outlook};

struct Tracked {
    target: Rc<Target>,
    /// The target is to have a marker.
    nearby: bool,
}

pub fn existing(targets: &[WeakGd<Node3D>]) -> Array<Gd<Node3D>> {
    targets.iter().filter_map(|target| target.get()).collect()
}

pub fn track(search: &Search) {
    let HandWorld { hub, hand, .. } = search.world;
    let (config, mut tracked) = (hand.config(), Vec::new());
    if !config.tracks() && hand.focus().is_none() && !hub.read(|session| session.is_busy(hand.id)) {
        return track_nothing(hub, hand);
    }
    // Anything can be asked for, also through a wall.
    let used = hub.read(|session| {
        let counts =
            |&(_, phase): &_| phase != Phase::Pending || session.hold_progress(hand.id) > 0.0;
        session.use_of(hand.id).filter(counts).map(|(target, _)| target)
    });
    for (id, found) in search.surroundings(config.nearby_radius) {
        let Some(target) = hub.target(id) else { continue };
        let is_marked = |found| deserves_marker(&use_context(search, &target, &found, 0.0));
        tracked.push(Tracked { nearby: Some(id) == used || found.is_some_and(is_marked), target });
    }
    for (id, nearby) in [(used, config.tracks()), (hand.focus(), false)] {
        let missing = id.filter(|&id| tracked.iter().all(|known| known.target.id != id));
        tracked
            .extend(missing.and_then(|id| hub.target(id)).map(|target| Tracked { target, nearby }));
    }
    tracked.sort_by_key(|tracked| tracked.target.id);
    show(hub, hand, &tracked, [used, hand.focus()]);
}

pub fn tracks_anything(hand: &Hand) -> bool {
    let shown = hand.interactor.shown.borrow();
    !shown.nearby.is_empty() || !shown.planned_views.is_empty()
}

pub fn track_nothing(hub: &Hub, hand: &Hand) {
    if tracks_anything(hand) {
        show(hub, hand, &[], [None; 2]);
    }
}

fn deserves_marker(context: &UseContext) -> bool {
    let UseContext { cx: TargetRef { hub, target }, hand, .. } = *context;
    hub.read(|session| session.holders(target.id).is_empty() && session.user(target.id).is_none())
        && target.is_running()
        && outlook(target).is_none_or(|outlook| outlook.enabled)
        && (target.with_grabbable(|item| item.is_enabled()) != Some(false) || is_usable(target))
        && check_filter(target, hand).is_ok()
        && is_visible(context)
}

fn plan_view(hand: &Hand, target: &Target) -> Option<ViewPlan> {
    let record = interactable(target);
    let own = record.as_ref().and_then(|record| record.config().view_scene.clone());
    let scene = own.or_else(|| hand.interactor.extras().view_scene.clone())?;
    let parent = record.map_or(target.node, |record| record.registration.node);
    Some(ViewPlan { target: target.node, parent, scene })
}

/// The view of a target that is nearby or `engaged` is visible.
fn show(hub: &Hub, hand: &Hand, tracked: &[Tracked], engaged: [Option<TargetId>; 2]) {
    let plan = |each: &Tracked| {
        let plan = plan_view(hand, &each.target).filter(|_| each.target.is_present())?;
        Some((plan, each.nearby || engaged.contains(&Some(each.target.id))))
    };
    let nearby = tracked.iter().filter(|each| each.nearby && each.target.is_present());
    let nearby: Vec<_> = nearby.map(|each| each.target.node).collect();
    let (planned, shown) =
        (tracked.iter().filter_map(plan).collect(), &mut *hand.interactor.shown.borrow_mut());
    if shown.planned_views != planned {
        shown.planned_views = planned;
        // A view's own script runs as it enters the tree.
        let record = hand.interactor.clone();
        hub.later(move || rebuild(&record));
    }
    if mem::replace(&mut shown.nearby, nearby.clone()) != nearby {
        hub.emit(hand.node, "nearby_changed", move || vec![existing(&nearby).to_variant()]);
    }
}

fn rebuild(record: &InteractorRecord) {
    let planned = record.shown.borrow().planned_views.clone();
    let is_stale = |(plan, _): &mut (ViewPlan, _)| planned.iter().all(|(wanted, _)| wanted != plan);
    let stale: Vec<_> = record.shown.borrow_mut().views.extract_if(.., is_stale).collect();
    stale.into_iter().filter_map(|(_, view)| view.get()).for_each(|mut view| view.queue_free());
    for (plan, visible) in planned {
        let view_for_plan = |(built, view): &(ViewPlan, _)| (*built == plan).then_some(*view);
        let known = record.shown.borrow().views.iter().find_map(view_for_plan);
        if let Some(view) = known {
            view.get().iter_mut().for_each(|view| view.set("visible", &visible.to_variant()));
        } else if let Some(view) = build(&plan, record.node, visible) {
            record.shown.borrow_mut().views.push((plan, view));
        }
    }
}

fn build(plan: &ViewPlan, hand: WeakGd<Node3D>, visible: bool) -> Option<WeakGd<Node>> {
    let mut view = plan.scene.instantiate()?;
    let weak = WeakGd::new(&view);
    view.set("interactor", &hand.get().to_variant());
    view.set("target", &plan.target.get().to_variant());
    view.set("visible", &visible.to_variant());

    match plan.parent.get() {
        Some(mut parent) => parent.add_child_ex(&view).force_readable_name(true).done(),
        None => view.queue_free(),
    }
    // A duplicate of the target gets a copy of the view, and of this connection, which frees that.
    if let Some(mut view) = weak.get().filter(|view| view.is_node_ready()) {
        let free = view.callable("queue_free");
        view.connect_flags("ready", &free, ConnectFlags::PERSIST);
    }
    Some(weak)
}
