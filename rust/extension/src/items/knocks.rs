//! Finds the loose bodies that are about to run into a handle with mass.
//!
//! To physics such a handle is a wall, so a blow is found a step ahead and worked out in the core.

use godot::classes::RigidBody3D;
use interaction_core::gear::impact::BodyId;
use interaction_core::item::{Overlap, swinging};

use super::body::ItemBody;
use super::record::ManipulationRecord;
use crate::prelude::*;
use crate::records::{Hub, TargetRef};
use crate::world::{Space, is_live, obstruction, state_of};

/// A body that is slower than this over the ground only lies there.
const LEAST_SPEED: f32 = 0.05;
/// A body is looked at from this near, which is in time up to 35 m/s.
const NEAR: f32 = 0.6;
/// An item wakes a handle when its origin is this near to where that can swing.
const APPROACH: f32 = 1.5;
/// The grid's cells are a metre wide, and a door needs about this many.
const COARSENESS: f32 = 8.0;

/// Has a moving item wake the handles that it comes near, so that they cost nothing until then.
#[inline]
pub fn approach(hub: &Hub, own: &ItemBody) {
    let near = {
        let handles = &hub.registry.borrow().handles_with_mass;
        let pose = (!handles.is_empty()).then(|| own.body.pose()).flatten();
        pose.map(|pose| handles.containing(pose.position / COARSENESS))
    };
    near.into_iter().flatten().for_each(|handle| hub.wake(handle));
}

/// The item has left the hub.
pub fn leave(cx: TargetRef) {
    cx.hub.registry.borrow_mut().handles_with_mass.set(cx.target.id, None);
}

/// Call in a tick, on the server. Says whether any body nearby may move.
pub fn watch(record: &ManipulationRecord, own: &ItemBody, cx: TargetRef) -> Option<bool> {
    let (body, place) = (own.body.rigid()?, own.body.pose()?.position);
    let reach = own.bounds().radius_about(Vec3::ZERO, Vec3::ZERO) + APPROACH;
    let sphere = (place / COARSENESS, reach / COARSENESS);
    cx.hub.registry.borrow_mut().handles_with_mass.set(cx.target.id, Some(sphere));

    // A locked handle is a wall.
    record.holders.grab_enabled.get().then_some(())?;
    let (handle, near) = (body.get_rid(), Space::of(body)?.touching(&body.up(), NEAR));
    let mut bodies: Vec<Gd<RigidBody3D>> =
        near.into_iter().filter_map(|hit| hit.collider?.cast().get()).collect();
    bodies.sort_by_key(|body| body.instance_id());
    bodies.dedup();
    let ground = record.item(|item| item.ground().map(|ground| ground.frame)).unwrap_or_default();
    let load = own.load();
    for body in bodies.iter().filter(|body| is_live(body) && !load.contains(&body.get_rid())) {
        let Some(state) = state_of(&body.up()) else { continue };
        let velocity = ground.take_from(state.velocity, state.pose.position).linear;
        let motion = Some(velocity * body.get_physics_process_delta_time() as f32)
            .filter(|_| velocity.length() > LEAST_SPEED);
        if let Some(met) = motion
            .and_then(|motion| obstruction(body, state.pose, motion))
            .filter(|met| met.rid == handle)
        {
            let (body, point, normal) =
                (BodyId(body.get_rid().to_u64()), met.surface.point, -met.surface.normal);
            let blow = Overlap {
                body,
                point,
                normal,
                depth: 0.0,
                mass: state.mass,
                velocity: state.velocity.linear,
            };
            record.step(cx, |step| swinging::strike(step, blow));
        }
    }
    Some(bodies.iter().any(is_live))
}
