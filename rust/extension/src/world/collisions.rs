//! Collisions of live bodies, with impulses that are alike on both physics engines.

use godot::classes::physics_server_3d::{BodyMode, BodyParameter};
use godot::classes::{CharacterBody3D, Engine, PhysicsServer3D, RigidBody3D, SoftBody3D};
use interaction_core::gear::impact::{
    Approach, BodyId, BodySample, Collision, impulse, stop_same_motion,
};

use super::space::{Probe, Space};
use crate::prelude::*;

/// The contacts that a body reports: four on the floor, and as many with something else.
const CONTACTS: i32 = 8;

#[derive(Clone, Copy)]
pub struct Impact {
    /// What was hit.
    pub rid: Rid,
    pub collider: Option<WeakGd<Node>>,
    pub impulse: f32,
    pub position: Vec3,
    /// See [`Collision::shared`].
    pub shared: bool,
}

impl Impact {
    pub fn collision(self) -> Collision {
        Collision { with: BodyId(self.rid.to_u64()), impulse: self.impulse, shared: self.shared }
    }

    /// This impact of `body`, as seen by the body that it hit.
    pub fn dealt_by(self, body: &Gd<RigidBody3D>) -> Self {
        let collider = Some(WeakGd::new(body).cast());
        Self { rid: body.get_rid(), collider, shared: false, ..self }
    }
}

pub fn is_live(body: &Gd<RigidBody3D>) -> bool {
    !body.is_freeze_enabled() && !body.is_sleeping()
}

/// The physics server takes a soft body for no body, and logs an error when it is asked about one.
pub fn is_soft(collider: Option<WeakGd<Node>>) -> bool {
    collider.is_some_and(WeakGd::is_a::<SoftBody3D>)
}

/// Infinite for a body that physics does not move.
pub fn mass_of(body: Rid) -> f32 {
    let physics = PhysicsServer3D::singleton();
    match physics.body_get_mode(body) {
        BodyMode::STATIC | BodyMode::KINEMATIC => f32::INFINITY,
        _ => physics.body_get_param(body, BodyParameter::MASS).try_to_relaxed().unwrap_or(1.0),
    }
}

pub fn bounce_of(body: Rid) -> f32 {
    let bounce = PhysicsServer3D::singleton().body_get_param(body, BodyParameter::BOUNCE);
    bounce.try_to_relaxed().unwrap_or(0.0)
}

/// Does nothing to a body that physics does not move.
pub fn push(body: Rid, impulse: Vec3, point: Vec3) {
    let state = PhysicsServer3D::singleton().body_get_direct_state(body);
    if let Some(mut state) = state.filter(|_| mass_of(body).is_finite()) {
        let lever = point.to_engine() - state.get_transform().origin;
        state.apply_impulse_ex(impulse.to_engine()).position(lever).done();
    }
}

/// How a point of a body moves.
pub fn velocity_at(body: Rid, point: Vec3) -> Vec3 {
    PhysicsServer3D::singleton().body_get_direct_state(body).map_or(Vec3::ZERO, |state| {
        let lever = point.to_engine() - state.get_transform().origin;
        state.get_velocity_at_local_position(lever).to_core()
    })
}

/// The impulse between two bodies that close at `speed`. With `sticks` they do not bounce.
pub fn impulse_between(bodies: [Rid; 2], speed: f32, sticks: bool) -> Option<f32> {
    let bounce = if sticks { 0.0 } else { bodies.map(bounce_of).iter().sum() };
    impulse(speed, bodies.map(mass_of), bounce)
}

/// What `body` has run into in the last step, the hardest first. `record` is a `CollisionTracker`'s.
pub fn impacts_of(
    body: &Gd<RigidBody3D>,
    record: impl FnOnce(BodySample) -> Option<Approach>,
) -> Vec<Impact> {
    let (mut physics, rid) = (PhysicsServer3D::singleton(), body.get_rid());
    if physics.body_get_max_contacts_reported(rid) == 0 {
        physics.body_set_max_contacts_reported(rid, CONTACTS);
    }
    let Some(state) = physics.body_get_direct_state(rid) else { return Vec::new() };
    let approach = record(BodySample {
        id: BodyId(rid.to_u64()),
        tick: Engine::singleton().get_physics_frames(),
        seconds: body.get_physics_process_delta_time() as f32,
        position: state.get_transform().origin.to_core(),
        velocity: is_live(body).then(|| state.get_linear_velocity().to_core()),
        frozen_with_contacts: body.is_freeze_enabled() && state.get_contact_count() > 0,
    });
    let Some(approach) = approach else { return Vec::new() };
    let impact = |index| {
        let collider = WeakGd::<Node>::from_raw(state.get_contact_collider_id(index) as i64);
        let other = match collider.is_some_and(WeakGd::is_a::<CharacterBody3D>) {
            true => Vec3::ZERO,
            false => state.get_contact_collider_velocity_at_position(index).to_core(),
        };
        let own = state.get_contact_local_velocity_at_position(index).to_core();
        let normal = state.get_contact_local_normal(index).to_core();
        let speed = approach.closing_speed(own, other, normal)?;
        let hit = state.get_contact_collider(index);
        let position = state.get_contact_collider_position(index).to_core();
        // A collider that has been freed since has no mass to ask for.
        let is_there = || {
            let near = Space::of(body)
                .map(|space| space.within(&Probe::default(), position, 1.0, u32::MAX));
            near.iter().flatten().any(|near| near.rid == hit)
        };
        (collider.map_or_else(is_there, WeakGd::is_alive) && !is_soft(collider)).then_some(())?;
        let impulse = impulse_between([rid, hit], speed, false)?;
        Some((normal, Impact { rid: hit, collider, impulse, position, shared: false }))
    };
    let mut impacts: Vec<_> = (0..state.get_contact_count()).filter_map(impact).collect();
    impacts.sort_by(|(_, a), (_, b)| b.impulse.total_cmp(&a.impulse));
    let marked = impacts.iter().enumerate().map(|(index, &(normal, impact))| {
        let shared = impacts[..index].iter().any(|&(harder, _)| stop_same_motion(harder, normal));
        Impact { shared, ..impact }
    });
    marked.collect()
}
