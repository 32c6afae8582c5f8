//! A rigid body that a hand pulls while the engine goes on simulating it.

use std::mem;

use godot::classes::rigid_body_3d::DampMode;
use godot::classes::{PhysicsMaterial, RigidBody3D};
use interaction_core::math::BodyState;

use super::Probe;
use super::motion::{guard_centre, sweep};
use crate::prelude::*;

/// Holds what has been changed on the body, until [`restore`](Self::restore).
pub struct PulledBody {
    body: WeakGd<RigidBody3D>,
    damping: [(DampMode, f32); 2],
    can_sleep: bool,
    top_level: bool,
    material: Option<Gd<PhysicsMaterial>>,
    slippery: bool,
    probe: Probe,
}

fn set_damping(body: &mut Gd<RigidBody3D>, [linear, angular]: [(DampMode, f32); 2]) {
    body.set_linear_damp_mode(linear.0);
    body.set_linear_damp(linear.1);
    body.set_angular_damp_mode(angular.0);
    body.set_angular_damp(angular.1);
}

impl PulledBody {
    pub fn take(mut body: Gd<RigidBody3D>) -> Self {
        let pulled = Self {
            body: WeakGd::new(&body),
            damping: [
                (body.get_linear_damp_mode(), body.get_linear_damp()),
                (body.get_angular_damp_mode(), body.get_angular_damp()),
            ],
            can_sleep: body.is_able_to_sleep(),
            top_level: body.is_set_as_top_level(),
            material: body.get_physics_material_override(),
            slippery: false,
            probe: Probe::default(),
        };
        set_damping(&mut body, [(DampMode::REPLACE, 0.0); 2]);
        body.set_can_sleep(false);
        // A moving parent would drag the body out of the hand.
        body.set_as_top_level(true);
        body.set_freeze_enabled(false);
        body.set_sleeping(false);
        pulled
    }

    pub fn restore(mut self) {
        self.set_slippery(false);
        if let Some(mut body) = self.body.get() {
            set_damping(&mut body, self.damping);
            body.set_can_sleep(self.can_sleep);
            body.set_as_top_level(self.top_level);
        }
    }

    /// With no friction an item slides along a wall instead of catching on it.
    pub fn set_slippery(&mut self, slippery: bool) {
        if mem::replace(&mut self.slippery, slippery) != slippery
            && let Some(mut body) = self.body.get()
        {
            let mut frictionless = slippery.then(PhysicsMaterial::new_gd);
            frictionless.iter_mut().for_each(|material| material.set_friction(0.0));
            body.set_physics_material_override(frictionless.as_ref().or(self.material.as_ref()));
        }
    }

    /// Takes out of a velocity what would carry the body into a wall within the tick.
    ///
    /// Neither engine stops a small, fast body at a thin wall by itself.
    pub fn guard(&self, state: &BodyState, velocity: Vec3, seconds: f32) -> Vec3 {
        let Some(body) = self.body.in_tree() else { return velocity };
        let swept = sweep(&body, state, velocity, seconds);
        guard_centre(&self.probe, &body, state, swept, seconds).map_or(swept, |(slowed, _)| slowed)
    }
}
