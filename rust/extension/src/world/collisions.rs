//! Collisions of live bodies, with impulses that are alike on both physics engines.

use std::cell::RefCell;
use std::collections::{HashMap, HashSet};

use glam::Vec3;
use godot::classes::physics_server_3d::{BodyMode, BodyParameter};
use godot::classes::{CharacterBody3D, Engine, PhysicsServer3D, RigidBody3D};
use godot::prelude::*;
use interaction_core::math::{Episodes, RunUp, closing_speed, impulse};

use crate::engine::convert::{ToCore, ToEngine};
use crate::engine::weak::WeakGd;

/// Four on the floor, and as many with something else.
const CONTACTS: i32 = 8;
/// The least cosine between the normals of two contacts that stop the same motion.
const PARALLEL: f32 = 0.9;

#[derive(Clone, Copy)]
pub struct Impact {
    /// What was hit.
    pub rid: Rid,
    pub collider: Option<WeakGd<Node>>,
    pub impulse: f32,
    pub position: Vec3,
    /// The body was stopped by something beside this as well, as on the seam of two floor tiles.
    pub shared: bool,
}

impl Impact {
    /// The same, for what was hit by `body`.
    pub fn dealt_by(self, body: &Gd<RigidBody3D>) -> Self {
        Self {
            rid: body.get_rid(),
            collider: Some(WeakGd::new(body).cast()),
            shared: false,
            ..self
        }
    }
}

pub fn is_live(body: &Gd<RigidBody3D>) -> bool {
    !body.is_freeze_enabled() && !body.is_sleeping()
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
    PhysicsServer3D::singleton()
        .body_get_param(body, BodyParameter::BOUNCE)
        .try_to_relaxed()
        .unwrap_or(0.0)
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
        state
            .get_velocity_at_local_position(point.to_engine() - state.get_transform().origin)
            .to_core()
    })
}

/// The impulse between two bodies that close at `speed`. With `sticks` they do not bounce.
pub fn impulse_between(bodies: [Rid; 2], speed: f32, sticks: bool) -> Option<f32> {
    impulse(
        speed,
        bodies.map(mass_of),
        if sticks { 0.0 } else { bodies.map(bounce_of).iter().sum() },
    )
}

/// Watches any number of bodies, and lets each contact count once.
#[derive(Default)]
pub struct Collisions {
    run_ups: RefCell<HashMap<Rid, RunUp>>,
    /// Bodies that were frozen with contacts, which they keep until they have been stepped again.
    stale: RefCell<HashSet<Rid>>,
    episodes: RefCell<Episodes<Rid>>,
}

impl Collisions {
    /// What `body` has run into in the last step, the hardest first. Call it in every tick while it moves.
    pub fn of(&self, body: &Gd<RigidBody3D>) -> Vec<Impact> {
        let (mut physics, rid) = (PhysicsServer3D::singleton(), body.get_rid());
        if physics.body_get_max_contacts_reported(rid) == 0 {
            physics.body_set_max_contacts_reported(rid, CONTACTS);
        }
        let Some(state) = physics.body_get_direct_state(rid) else { return Vec::new() };
        let (tick, seconds) = (
            Engine::singleton().get_physics_frames(),
            body.get_physics_process_delta_time() as f32,
        );
        let position = state.get_transform().origin.to_core();
        let mut run_ups = self.run_ups.borrow_mut();
        let run_up = run_ups.entry(rid).or_default();
        let before = run_up.before(tick, position, seconds);
        let velocity =
            if is_live(body) { state.get_linear_velocity().to_core() } else { Vec3::ZERO };
        run_up.record(tick, position, velocity, seconds);

        let impact = |index| {
            let collider = InstanceId::try_from_i64(state.get_contact_collider_id(index) as i64)
                .map(WeakGd::from_id);
            // What has been freed since has no mass to ask for.
            let is_walker = collider
                .filter(|node: &WeakGd<Node>| node.is_alive())?
                .cast::<CharacterBody3D>()
                .get()
                .is_some();
            let other = if is_walker {
                Vec3::ZERO
            } else {
                state.get_contact_collider_velocity_at_position(index).to_core()
            };
            let at_contact = state.get_contact_local_velocity_at_position(index).to_core();
            let normal = state.get_contact_local_normal(index).to_core();
            let closing = |own: Vec3| (other - own).dot(normal);
            let speed =
                closing_speed(before.unwrap_or([at_contact; 2]).map(closing), closing(at_contact))?;
            let hit = state.get_contact_collider(index);
            let (impulse, position) = (
                impulse_between([rid, hit], speed, false)?,
                state.get_contact_collider_position(index).to_core(),
            );
            Some((normal, Impact { rid: hit, collider, impulse, position, shared: false }))
        };
        let was_stale = self.stale.borrow_mut().remove(&rid);
        self.stale
            .borrow_mut()
            .extend((body.is_freeze_enabled() && state.get_contact_count() > 0).then_some(rid));
        let count = if is_live(body) && !was_stale { state.get_contact_count() } else { 0 };
        let mut impacts: Vec<_> = (0..count).filter_map(impact).collect();
        impacts.sort_by(|(_, a), (_, b)| b.impulse.total_cmp(&a.impulse));
        let marked = impacts.iter().enumerate().map(|(index, &(normal, impact))| {
            let shared = impacts[..index].iter().any(|(harder, _)| harder.dot(normal) > PARALLEL);
            Impact { shared, ..impact }
        });
        marked.collect()
    }

    /// Whether this is not the same collision again: from another contact, tick or witness.
    pub fn is_new(&self, impact: &Impact, now: f64) -> bool {
        let mut episodes = self.episodes.borrow_mut();
        episodes.expire(now, Vec3::ZERO);
        episodes.touch(impact.rid, now) && !impact.shared
    }

    /// Nothing that it watches moves any more.
    pub fn rest(&self) {
        self.run_ups.take();
    }
}
