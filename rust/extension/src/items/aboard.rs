//! What the engine does for an item that rides on a ground, and for one that has a load on it.

use godot::classes::RigidBody3D;
use interaction_core::item::{Ground, Item, Mover};
use interaction_core::math::Frame;

use super::body::ItemBody;
use super::record::ManipulationRecord;
use crate::prelude::*;
use crate::records::watcher::Watcher;
use crate::records::{Hub, Moment, TargetRef};
use crate::world::{Carriage, convey, keep_pace, moor, state_of, stop_conveying};

/// Call once the item has been placed.
#[inline]
pub fn tend(record: &ManipulationRecord, own: &ItemBody, cx: TargetRef, moment: Moment) {
    let (ground, mover) = record.item(|item| (item.ground().copied(), item.mover()));
    let had_ground = cx.target.state(|state| state.has_ground);
    if ground.is_some() || had_ground {
        note_ground(record, own, cx, ground);
    }
    let is_host = || cx.hub.is_server();
    if (ground.is_some() || had_ground || own.has_cargo()) && is_host() {
        let frame =
            ground.filter(|ground| ground.is_moving(moment.time)).map(|ground| ground.frame);
        let stilled = Some(own.body.node.cast()).filter(|_| frame.is_none());
        own.if_changed(|changes| changes.cargo.as_mut().map(|cargo| cargo.set_stilled(stilled)));
        let next = (!moment.drawn).then(|| move_along(own, cx, mover, frame)).flatten();
        carry_cargo(own, mover, moment, frame, next);
    }
}

/// The item has left the hub.
pub fn leave(record: &ManipulationRecord, own: &ItemBody, cx: TargetRef) {
    note_ground(record, own, cx, None);
    own.if_changed(|changes| changes.cargo = None);
    stop(own);
}

/// Has the item woken whenever its ground moves, and placed after that.
fn note_ground(
    record: &ManipulationRecord,
    own: &ItemBody,
    cx: TargetRef,
    ground: Option<Ground>,
) -> Option<()> {
    let node = ground.and_then(|ground| WeakGd::<Node3D>::from_node_id(ground.node));
    let before = {
        let of_items = &mut cx.hub.grounds.borrow_mut().of_items;
        match node {
            Some(node) => of_items.insert(cx.target.id, node),
            None => of_items.remove(&cx.target.id),
        }
    };
    cx.target.state(|state| state.has_ground = node.is_some());
    if before != node {
        drop(own.change(|changes| changes.ground_watcher.take()));
        let (mut ground, (hub, id)) = (node?.in_tree()?, record.registration.get()?);
        let watcher = Watcher::listed(&mut ground, &hub, id);
        own.change(|changes| changes.ground_watcher = Some(watcher));
    }
    // An item that has come down on a tray is taken along from now on.
    let carrier =
        cx.hub.target_at(node?.id()).and_then(|target| ManipulationRecord::of(&target))?;
    let body = own
        .body
        .rigid()
        .filter(|_| cx.hub.is_server() && record.item(Item::mover) == Mover::Engine)?;
    carrier
        .body()
        .filter(|_| carrier.item(Item::mover) != Mover::Engine)
        .map(|under| take_on(&carrier, &under, vec![body.clone()]))
}

/// Has the item take along those of `bodies` that lie on it, for as long as it is carried.
pub fn take_on(record: &ManipulationRecord, own: &ItemBody, bodies: Vec<Gd<RigidBody3D>>) {
    if let Some(node) = own.body.in_tree().filter(|_| !bodies.is_empty()) {
        let carried = carried_at(record.item(|item| item.ground().map(|ground| ground.frame)), own);
        let mut cargo = own.change(|changes| changes.cargo.take()).unwrap_or_default();
        let before = cargo.bodies().count();
        cargo.take_on(node, bodies, carried);
        // The items among them have this one as their ground now, though they have yet to move.
        if let Some((hub, _)) = record.registration.get() {
            cargo
                .bodies()
                .skip(before)
                .filter_map(|body| hub.target_at(body.instance_id()))
                .for_each(|item| hub.sync_later(item.id));
        }
        own.change(|changes| changes.cargo = Some(cargo).filter(|cargo| !cargo.is_empty()));
    }
}

fn carried_at(frame: Option<Frame>, own: &ItemBody) -> Vec3 {
    frame
        .zip(own.body.pose())
        .map_or(Vec3::ZERO, |(frame, pose)| frame.velocity_at(pose.position).linear)
}

/// Has physics treat the item as moving with its ground. Returns where a placed one will be after the step.
fn move_along(own: &ItemBody, cx: TargetRef, mover: Mover, frame: Option<Frame>) -> Option<Pose> {
    let node = own.body.in_tree()?;
    let Some(frame) = frame.filter(|_| own.body.is_seized()) else {
        stop(own);
        let (frame, seconds) = (
            frame.filter(|_| mover == Mover::Engine || own.ragdoll().is_some())?,
            node.get_physics_process_delta_time() as f32,
        );
        let bones = own
            .ragdoll()
            .map(|ragdoll| ragdoll.bones().map(|bone| bone.get_rid()).collect::<Vec<_>>());
        let bodies =
            bones.into_iter().flatten().chain(own.body.simulated().map(|body| body.get_rid()));
        bodies.for_each(|body| _ = keep_pace(body, frame, seconds));
        let body = own.body.rigid()?.get_rid();
        own.change(|changes| moor(body, changes.mooring.get_or_insert_default(), frame, seconds));
        return None;
    };
    let next = convey(node, frame)?;
    if own.body.rigid().is_some() {
        own.change(|changes| changes.is_conveyed = true);
        cx.hub.grounds.borrow_mut().conveyed.push((own.body.node, node.get_transform()));
    }
    Some(next)
}

fn stop(own: &ItemBody) {
    if own.if_changed(|changes| std::mem::take(&mut changes.is_conveyed)) == Some(true) {
        own.body.rigid().into_iter().for_each(stop_conveying);
    }
}

fn carry_cargo(
    own: &ItemBody,
    mover: Mover,
    moment: Moment,
    frame: Option<Frame>,
    next: Option<Pose>,
) -> Option<()> {
    (mover != Mover::Pull || !moment.drawn).then_some(())?;
    let (node, mut cargo) = (own.body.in_tree()?, own.if_changed(|changes| changes.cargo.take())??);

    let carriage = match mover {
        Mover::Hands | Mover::Travel | Mover::Surface | Mover::Script if frame.is_some() => {
            Carriage::Stepped(next.or(own.body.pose())?)
        }
        Mover::Hands | Mover::Travel | Mover::Surface | Mover::Script => {
            Carriage::Placed(own.body.pose()?)
        }
        Mover::Pull => {
            let state = state_of(&own.body.simulated()?)?;
            // Physics is about to add gravity, which the pull has allowed for.
            let linear = state.velocity.linear
                + state.gravity * node.get_physics_process_delta_time() as f32;
            Carriage::Pulled(state.pose * state.centre, Velocity { linear, ..state.velocity })
        }
        _ => return None,
    };
    let seconds = (!moment.drawn)
        .then(|| node.get_physics_process_delta_time() as f32)
        .filter(|&seconds| seconds > 0.0);
    cargo.carry(node, carriage, seconds, carried_at(frame, own));
    own.change(|changes| changes.cargo = Some(cargo).filter(|cargo| !cargo.is_empty()));
    Some(())
}

/// Undoes what physics has written to the nodes of conveyed bodies. Call before the game's nodes have their tick.
pub fn restore_conveyed(hub: &Hub) {
    let conveyed = std::mem::take(&mut hub.grounds.borrow_mut().conveyed);
    for (mut node, transform) in conveyed
        .into_iter()
        .filter_map(|(node, transform)| Some((node.get().filter(is_still_frozen)?, transform)))
    {
        node.set_transform(transform);
    }
}

/// On a client: takes the items along with grounds that physics or a synchronizer has just moved, before the game's nodes see them.
pub fn catch_up_with_grounds(hub: &Hub) {
    if hub.grounds.borrow().of_items.is_empty() || hub.is_server() {
        return;
    }
    let awake: Vec<_> = hub
        .schedule
        .borrow()
        .awake
        .iter()
        .filter(|target| target.state(|state| state.has_ground))
        .cloned()
        .collect();
    for target in &awake {
        target.with_grabbable(|item| item.catch_up(TargetRef { hub, target }));
        target.node.in_tree().iter_mut().for_each(|node| node.force_update_transform());
    }
}

fn is_still_frozen(node: &Gd<Node3D>) -> bool {
    node.as_a::<RigidBody3D>().is_some_and(|body| body.is_freeze_enabled())
}
