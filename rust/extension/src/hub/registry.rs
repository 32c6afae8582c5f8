//! Nodes coming and going. One that is back in the tree within a frame has never left.

use std::{iter, mem};

use godot::classes::Engine;
use smallvec::SmallVec;

use super::events::{apply_events, show_held, sync_target};
use super::tombstones::on_removed;
use super::{absence, missing, remade, taken_out};
use crate::engine::settings;
use crate::hands::aim::stop_aiming;
use crate::hands::focus::set_focus;
use crate::hands::poses::stop_following;
use crate::hands::views::track_nothing;
use crate::prelude::*;
use crate::records::{
    Component, Components, Hand, Hub, InteractorRecord, Member, Target, TargetRef,
};
use crate::uses::record::InteractableRecord;
use crate::world::{DoomCheck, is_doomed, originals};

pub fn in_tree(member: &Member) -> Option<Gd<Node3D>> {
    match member {
        Member::Component(component) => component.in_tree(),
        Member::Interactor(interactor) => interactor.node.in_tree(),
    }
}

fn node_of(member: &Member) -> WeakGd<Node3D> {
    match member {
        Member::Component(component) => component.node(),
        Member::Interactor(interactor) => interactor.node,
    }
}

/// The hub that a node is registered with.
pub fn hub_with(member: &Member) -> Option<Rc<Hub>> {
    match member {
        Member::Component(component) => Some(component.registration().get()?.0),
        Member::Interactor(interactor) => Some(Hub::of_hand(interactor.node.id())?.0),
    }
}

/// The node is leaving the tree.
pub fn exit(member: Member) {
    if let Some(hub) = hub_with(&member) {
        if let Member::Component(component) = &member {
            component
                .registration()
                .get()
                .and_then(|(_, id)| note_first_path(&hub, &*hub.target(id)?));
        }
        let registry = &mut *hub.registry.borrow_mut();
        registry.paths.forget_parent();
        registry.departures.push((member, Engine::singleton().get_process_frames()));
    }
}

/// A save names a placed target by where its scene had it, which cannot be asked once it has moved or gone.
pub fn note_first_path(hub: &Hub, target: &Target) -> Option<()> {
    let level = target
        .state(|state| state.owners.last().copied())?
        .get()
        .filter(|level| !level.is_queued_for_deletion())?;
    let node = target.alive().filter(|node| level.is_ancestor_of(*node))?;
    let path = || GString::from(&level.get_path_to(node)).to_string();
    hub.registry.borrow_mut().losses.note_first_path(level.instance_id(), target.id, path);
    Some(())
}

/// Ends a registration now.
pub fn evict(member: &Member) {
    if let Member::Component(component) = member
        && let Some((hub, id)) = component.registration().get()
    {
        evict_component(&hub, component, id);
    } else if let Some((hub, hand)) = Hub::of_hand(node_of(member).id()) {
        evict_hand(&hub, &hand);
    }
}

fn change_components(target: &Target, change: impl FnOnce(&mut Components)) {
    target.state(|state| {
        change(&mut state.components);
        state.is_tangible = state.components.iter().any(|part| part.is_tangible());
        state.has_gear = state.components.iter().any(|part| !part.is_tangible());
    });
}

/// A node loses its owner when it leaves the tree, and a target keeps the ones that it had.
fn note_owners(target: &Target, node: &Node3D) {
    let owners = iter::successors(node.get_owner(), |owner| owner.get_owner());
    let owners: SmallVec<_> = owners.map(|owner| WeakGd::new(&owner)).collect();
    target.state(|state| {
        if !state.owners.starts_with(&owners) {
            state.owners = owners;
        }
    });
}

/// Registers a component of the target `node`, which is under `parent`, or gives that its new path.
pub fn add_component(
    hub: &Rc<Hub>,
    component: &Rc<dyn Component>,
    node: &Gd<Node3D>,
    parent: Option<&Gd<Node>>,
) {
    let known = hub.target_at(node.instance_id_unchecked());
    if known.is_some() {
        hub.registry.borrow_mut().paths.forget_parent();
    }
    let path = hub.registry.borrow_mut().paths.key_of(hub.root, node, parent);
    let parent = parent.map(WeakGd::new);
    if let Some(target) = &known {
        target.state(|state| state.parent = parent);
        hub.session(|session| session.place_target(target.id, path));
        hub.keep_awake(target);
    }
    match component.registration().get() {
        Some((_, id)) if known.as_ref().is_some_and(|target| target.id == id) => return,
        Some((_, id)) => evict_component(hub, component, id),
        None => {}
    }
    let target = known.unwrap_or_else(|| {
        let target =
            absence::bring_back(hub, node.instance_id_unchecked(), path).unwrap_or_else(|| {
                let target =
                    Target::new(hub.session(|session| session.add_target(path)), node.clone());
                let is_copy = originals::restore_copy(node);
                target.state(|state| state.is_copy = is_copy);
                Rc::new(target)
            });
        target.state(|state| state.parent = parent);
        note_owners(&target, node);
        let registry = &mut *hub.registry.borrow_mut();
        registry.targets.insert(target.id, target.clone());
        registry.targets_by_node.insert(target.node.id(), target.clone());
        target
    });
    change_components(&target, |components| components.push(component.clone()));
    hub.registry.borrow_mut().has_had_sensors |= component.is_own_target();
    component.registration().set(Some((hub, target.id)));
    component.enter(TargetRef { hub, target: &target });
}

/// Registers a hand, or gives it its new path.
pub fn add_hand(hub: &Hub, interactor: &Rc<InteractorRecord>, node: &Gd<Node3D>) {
    if Hub::of_hand(interactor.node.id()).is_none() {
        originals::restore_copy(node);
    }
    let registry = &mut *hub.registry.borrow_mut();
    registry.paths.forget_parent();
    let path = registry.paths.key_of(hub.root, node, node.get_parent().as_ref());
    if let Some(hand) = registry.hands_by_node.get(&interactor.node.id()) {
        hub.session(|session| session.place_hand(hand.id, path));
    } else if let Some(facts) = interactor.facts(&settings::refresh().limits) {
        let id = hub.session(|session| session.add_hand(path, facts));
        let hand = Rc::new(Hand::new(id, interactor.clone(), node.clone()));
        registry.hands.insert(hand.id, hand.clone());
        registry.hands_by_node.insert(hand.node.id(), hand.clone());
        registry.all_hands = registry.all_hands.iter().cloned().chain([hand]).collect();
    }
}

fn evict_component(hub: &Hub, component: &Rc<dyn Component>, id: TargetId) {
    let Some(target) = hub.target(id) else { return };
    let last = target.components().len() == 1;
    if may_return(&target, &**component)
        && (TargetRef { hub, target: &target }).has_left_with_parent()
    {
        hub.session(|session| session.unequip(id));
    }
    // The grips and uses end while their listeners are still registered.
    if last || component.grabbable().is_some() || !target.node.is_alive() {
        hub.session(|session| session.invalidate_target(id));
    } else if <dyn std::any::Any>::is::<InteractableRecord>(&**component) {
        hub.session(|session| session.end_uses_of(id));
    }
    apply_events(hub);
    if last || target.node.in_tree().is_none() {
        for hand in hub.hands().iter().filter(|hand| hand.focus() == Some(id)) {
            set_focus(hub, hand, None);
        }
    }
    component.leave(TargetRef { hub, target: &target });
    component.registration().set(None);
    change_components(&target, |all| all.retain(|other| other.node() != component.node()));
    if last {
        hub.set_sensor(id, None);
        let cx = TargetRef { hub, target: &target };
        absence::set_hidden(cx, false);
        if may_return(&target, &**component) {
            absence::set_aside(cx, component.clone());
        } else {
            component.end(cx);
            hub.session(|session| session.clear_slots(id));
            hub.session(|session| session.remove_target(id))
                .map(|paths| on_removed(hub, &target, paths));
        }
        apply_events(hub);
        let registry = &mut *hub.registry.borrow_mut();
        registry.targets.remove(&id);
        registry.targets_by_node.remove(&target.node.id());
        registry.paths.forget(target.node.id());
    }
}

/// Whether the target has left the tree with this component still on it, and is not being freed.
fn may_return(target: &Target, component: &dyn Component) -> bool {
    let node = target.node.get().filter(|node| !node.is_inside_tree() && !is_doomed(node.up()));
    node.zip(component.node().get())
        .is_some_and(|(node, own)| own == node || own.get_parent() == Some(node.up()))
}

fn evict_hand(hub: &Hub, hand: &Hand) {
    set_focus(hub, hand, None);
    hub.session(|session| session.remove_hand(hand.id));
    apply_events(hub);
    show_held(hub, hand);
    track_nothing(hub, hand);
    stop_aiming(hand);
    stop_following(hand);
    let registry = &mut *hub.registry.borrow_mut();
    registry.hands.remove(&hand.id);
    registry.hands_by_node.remove(&hand.node.id());
    for hands in [&mut registry.all_hands, &mut registry.busy_hands] {
        *hands = hands.iter().filter(|other| other.id != hand.id).cloned().collect();
    }
    registry.paths.forget(hand.node.id());
}

/// Hands first.
pub fn members(hub: &Hub) -> Vec<Member> {
    let components = hub.targets().into_iter().flat_map(|target| target.components());
    let hands = hub.hands();
    let interactors = hands.iter().map(|hand| Member::Interactor(hand.interactor.clone()));
    interactors.chain(components.map(Member::Component)).collect()
}

pub fn sweep_departures(hub: &Hub) {
    if hub.registry.borrow().departures.is_empty() {
        return;
    }
    let frame = Engine::singleton().get_process_frames();
    let departures = mem::take(&mut hub.registry.borrow_mut().departures);
    for (member, left) in departures {
        match node_of(&member).get() {
            Some(node) if node.is_inside_tree() => {}
            Some(_) if left == frame => hub.registry.borrow_mut().departures.push((member, left)),
            _ => evict(&member),
        }
    }
}

/// Ends the grips and uses of what is about to be freed, while its signals can still be emitted.
pub fn release_doomed(hub: &Hub) {
    let mut check = DoomCheck::default();
    let mut is_doomed = |target: Rc<Target>| {
        let parent = target.state(|state| state.parent);
        target.alive().is_some_and(|node| check.is_doomed(node, parent))
    };
    let is_doomed = |&id: &TargetId| hub.target(id).is_some_and(&mut is_doomed);
    let doomed: Vec<_> = hub.read(|session| session.held_and_used().filter(is_doomed).collect());
    doomed.into_iter().for_each(|id| hub.session(|session| session.invalidate_target(id)));
}

/// Has every node look for its hub again.
pub fn register_all_again(hub: &Hub) {
    let members = members(hub);
    hub.registry.borrow_mut().arrivals.extend(members);
}

/// Introduces the nodes that have entered since the last tick or frame, now that they are ready.
pub fn introduce_arrivals(hub: &Hub) {
    let arrivals = mem::take(&mut hub.registry.borrow_mut().arrivals);
    introduce(hub, arrivals);
}

/// As [`introduce_arrivals`] ahead of its time, for the nodes whose scripts are ready.
pub fn introduce_early(hub: &Hub) {
    let arrivals = mem::take(&mut hub.registry.borrow_mut().arrivals);
    let is_ready =
        |node: Gd<Node3D>| node.get_parent().is_some_and(|target| target.is_node_ready());
    let (due, others) =
        arrivals.into_iter().partition(|member| in_tree(member).is_some_and(is_ready));
    hub.registry.borrow_mut().arrivals = others;
    introduce(hub, due);
}

fn introduce(hub: &Hub, arrivals: Vec<Member>) {
    if !arrivals.is_empty() {
        remade::retry(hub);
    }
    let api = (!arrivals.is_empty()).then(|| hub.root.in_tree()?.get_multiplayer()).flatten();
    // A parent that has been found to have the hub's API.
    let mut settled = None;
    for member in arrivals {
        let Some(node) = in_tree(&member) else { continue };
        let target = match &member {
            Member::Component(component) => {
                component.registration().get().and_then(|(_, id)| hub.target(id))
            }
            Member::Interactor(_) => None,
        };
        let parent = target.as_ref().and_then(|target| target.state(|state| state.parent));
        // A branch may be given its own `MultiplayerAPI` after it has entered the tree.
        if (parent.is_none() || parent != settled) && node.get_multiplayer() != api {
            (hub.register)(&member);
        } else if let (Member::Component(component), Some(target)) = (member, target) {
            settled = parent;
            apply_events(hub);
            let cx = TargetRef { hub, target: &target };
            // A level that is built in code can set a node's owner only after adding it.
            if !target.state(|state| mem::replace(&mut state.is_ready, true)) {
                target.alive().inspect(|node| note_owners(&target, node));
                if target.is_placed() {
                    let tombstone = hub.session(|session| session.settle_tombstone(target.id));
                    tombstone.inspect(|&tombstone| taken_out::take_out(cx, tombstone));
                    missing::compare_with_files(
                        hub,
                        target.state(|state| state.owners.clone()).into_iter(),
                    );
                }
            }
            component.arrive(cx);
            sync_target(cx);
        }
    }
}
