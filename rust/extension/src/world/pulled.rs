//! A body that a hand pulls while the engine goes on simulating it.

use std::mem;

use godot::classes::rigid_body_3d::DampMode;
use godot::classes::{PhysicsBody3D, PhysicsMaterial, RigidBody3D};
use interaction_core::math::BodyState;

use super::motion::{guard_centre, sweep};
use super::originals;
use super::space::Probe;
use crate::prelude::*;

const CHANGED: &[&str] =
    &["linear_damp_mode", "linear_damp", "angular_damp_mode", "angular_damp", "can_sleep"];
const MATERIAL: &[&str] = &["physics_material_override"];
const TOP_LEVEL: &[&str] = &["top_level"];

/// A rigid body is changed until [`restore`](Self::restore). A ragdoll's bone is pulled as it is.
pub struct PulledBody {
    body: WeakGd<PhysicsBody3D>,
    slippery: bool,
    is_unparented: bool,
    probe: Probe,
}

impl PulledBody {
    pub fn take(body: Gd<PhysicsBody3D>) -> Self {
        let mut pulled = Self {
            body: WeakGd::new(&body),
            slippery: false,
            is_unparented: false,
            probe: Probe::default(),
        };
        if let Some(mut body) = pulled.rigid() {
            originals::note_properties(&body.up(), CHANGED);
            body.set_linear_damp_mode(DampMode::REPLACE);
            body.set_linear_damp(0.0);
            body.set_angular_damp_mode(DampMode::REPLACE);
            body.set_angular_damp(0.0);
            body.set_can_sleep(false);
            pulled.set_unparented(body.is_inside_tree());
            body.set_freeze_enabled(false);
            body.set_sleeping(false);
        }
        pulled
    }

    fn rigid(&self) -> Option<Gd<RigidBody3D>> {
        self.body.cast().get()
    }

    pub fn restore(mut self) {
        self.set_slippery(false);
        self.set_unparented(false);
        self.rigid().inspect(|body| originals::restore(&body.up(), CHANGED));
    }

    /// A moving parent would drag the body out of the hand. This must be undone while the body is
    /// in the tree, or its place in the world is taken for its place in its parent.
    pub fn set_unparented(&mut self, is_unparented: bool) {
        match self
            .rigid()
            .filter(|_| mem::replace(&mut self.is_unparented, is_unparented) != is_unparented)
        {
            Some(mut body) if is_unparented => {
                originals::note_properties(&body.up(), TOP_LEVEL);
                body.set_as_top_level(true);
            }
            Some(body) => originals::restore(&body.up(), TOP_LEVEL),
            None => {}
        }
    }

    /// With no friction an item slides along a wall instead of catching on it.
    pub fn set_slippery(&mut self, slippery: bool) {
        match (mem::replace(&mut self.slippery, slippery) != slippery)
            .then(|| self.rigid())
            .flatten()
        {
            Some(mut body) if slippery => {
                let mut frictionless = PhysicsMaterial::new_gd();
                frictionless.set_friction(0.0);
                originals::note_properties(&body.up(), MATERIAL);
                body.set_physics_material_override(&frictionless);
            }
            Some(body) => originals::restore(&body.up(), MATERIAL),
            None => {}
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
