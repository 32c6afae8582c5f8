//! A rigid body that a hand pulls while the engine goes on simulating it.

use std::cell::{Cell, OnceCell};

use glam::Vec3;
use godot::classes::rigid_body_3d::DampMode;
use godot::classes::{PhysicsMaterial, RigidBody3D};
use godot::prelude::*;
use interaction_core::math::BodyState;

use super::{Probe, guard, state_of};
use crate::engine::weak::WeakGd;

/// Holds what has been changed on the body, until [`restore`](Self::restore).
pub struct PulledBody {
    body: WeakGd<RigidBody3D>,
    damping: [(DampMode, f32); 2],
    can_sleep: bool,
    top_level: bool,
    material: Option<Gd<PhysicsMaterial>>,
    slippery: Cell<bool>,
    probe: OnceCell<Probe>,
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
            slippery: Cell::new(false),
            probe: OnceCell::new(),
        };
        set_damping(&mut body, [(DampMode::REPLACE, 0.0); 2]);
        body.set_can_sleep(false);
        // A moving parent would drag it out of the hand.
        body.set_as_top_level(true);
        body.set_freeze_enabled(false);
        body.set_sleeping(false);
        pulled
    }

    pub fn restore(&self) {
        self.set_slippery(false);
        if let Some(mut body) = self.body.get() {
            set_damping(&mut body, self.damping);
            body.set_can_sleep(self.can_sleep);
            body.set_as_top_level(self.top_level);
        }
    }

    /// With no friction an item slides along a wall instead of catching on it.
    pub fn set_slippery(&self, slippery: bool) {
        if let Some(mut body) =
            self.body.get().filter(|_| self.slippery.replace(slippery) != slippery)
        {
            let frictionless = slippery
                .then(PhysicsMaterial::new_gd)
                .inspect(|material| material.clone().set_friction(0.0));
            body.set_physics_material_override(frictionless.as_ref().or(self.material.as_ref()));
        }
    }

    /// Only in a physics tick.
    pub fn state(&self) -> Option<BodyState> {
        state_of(&self.body.in_tree()?)
    }

    /// See [`guard`].
    pub fn guard(&self, state: &BodyState, velocity: Vec3, seconds: f32) -> Vec3 {
        let probe = self.probe.get_or_init(Probe::default);
        self.body.in_tree().map_or(velocity, |body| guard(probe, &body, state, velocity, seconds))
    }
}
