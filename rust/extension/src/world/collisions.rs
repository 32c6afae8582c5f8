//! Collisions of live bodies, with impulses that are alike on both physics engines.

use std::cell::RefCell;
use std::collections::HashMap;

use glam::Vec3;
use godot::classes::physics_server_3d::{BodyMode, BodyParameter};
use godot::classes::{CharacterBody3D, Engine, PhysicsServer3D, RigidBody3D};
use godot::prelude::*;
use interaction_core::math::{Episodes, RunUp, impulse};

use crate::convert::{ToCore, ToEngine};
use crate::handle::Handle;

/// Four on the floor, and as many with something else.
const CONTACTS: i32 = 8;

#[derive(Clone, Copy)]
pub struct Impact {
    /// What was hit.
    pub rid: Rid,
    pub collider: Option<Handle<Node>>,
    pub impulse: f32,
    pub position: Vec3,
}

impl Impact {
    /// The same, for what was hit by `body`.
    pub fn dealt_by(self, body: &Gd<RigidBody3D>) -> Self {
        Self { rid: body.get_rid(), collider: Some(Handle::new(body).cast()), ..self }
    }
}

pub fn is_live(body: &Gd<RigidBody3D>) -> bool {
    !body.is_freeze_enabled() && !body.is_sleeping()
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
    let physics = PhysicsServer3D::singleton();
    let read =
        |body, parameter| physics.body_get_param(body, parameter).try_to_relaxed().unwrap_or(0.0);
    let masses = bodies.map(|body| match physics.body_get_mode(body) {
        BodyMode::STATIC | BodyMode::KINEMATIC => f32::INFINITY,
        _ => read(body, BodyParameter::MASS),
    });
    let bounce = bodies.iter().filter(|_| !sticks).map(|&body| read(body, BodyParameter::BOUNCE));
    impulse(speed, masses, bounce.sum())
}

/// Watches any number of bodies, and lets each contact count once.
#[derive(Default)]
pub struct Collisions {
    run_ups: RefCell<HashMap<Rid, RunUp>>,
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
                .map(Handle::from_id);
            // What has been freed since has no mass to ask for.
            let is_walker = collider
                .filter(|node: &Handle<Node>| node.is_alive())?
                .cast::<CharacterBody3D>()
                .get()
                .is_some();
            let other = if is_walker {
                Vec3::ZERO
            } else {
                state.get_contact_collider_velocity_at_position(index).to_core()
            };
            let own = before.unwrap_or_else(|| {
                [state.get_contact_local_velocity_at_position(index).to_core(); 2]
            });
            let normal = state.get_contact_local_normal(index).to_core();
            let [newer, older] = own.map(|own| (other - own).dot(normal));
            let hit = state.get_contact_collider(index);
            Some(Impact {
                rid: hit,
                collider,
                impulse: impulse_between([rid, hit], newer.max(older), false)?,
                position: state.get_contact_collider_position(index).to_core(),
            })
        };
        // A body that is not simulated keeps its last contacts.
        let count = if is_live(body) { state.get_contact_count() } else { 0 };
        let mut impacts: Vec<_> = (0..count).filter_map(impact).collect();
        impacts.sort_by(|a, b| b.impulse.total_cmp(&a.impulse));
        impacts
    }

    /// Whether this is not the same collision again: from another contact, tick or witness.
    pub fn is_new(&self, impact: &Impact, now: f64) -> bool {
        let mut episodes = self.episodes.borrow_mut();
        episodes.expire(now, Vec3::ZERO);
        episodes.touch(impact.rid, now)
    }

    /// Nothing that it watches moves any more.
    pub fn rest(&self) {
        self.run_ups.take();
    }
}
