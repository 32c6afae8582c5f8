//! A rigid body that a hand pulls while the engine goes on simulating it.

use std::cell::{Cell, OnceCell};

use glam::Vec3;
use godot::classes::rigid_body_3d::DampMode;
use godot::classes::{
    AnimatableBody3D, CharacterBody3D, PhysicsMaterial, PhysicsServer3D,
    PhysicsTestMotionParameters3D, PhysicsTestMotionResult3D, RigidBody3D,
};
use godot::prelude::*;
use interaction_core::math::{BodyState, Velocity, stop_at_wall};

use super::{Probe, Ray, Space};
use crate::convert::{ToCore, ToEngine};
use crate::handle::Handle;

/// A floor, two walls, and a few loose things in between.
const MAX_SWEEPS: usize = 6;
/// How far from a wall the centre is stopped when the sweep has failed to.
const CENTRE_CLEARANCE: f32 = 0.01;
const SKIN: f32 = 0.001;

/// Holds what has been changed on the body, until [`restore`](Self::restore).
pub struct PulledBody {
    body: Handle<RigidBody3D>,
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

/// Whether the item could shove it aside.
fn is_loose(collider: &Gd<Object>) -> bool {
    collider.clone().try_cast::<RigidBody3D>().is_ok_and(|body| !body.is_freeze_enabled())
}

impl PulledBody {
    pub fn take(mut body: Gd<RigidBody3D>) -> Self {
        let pulled = Self {
            body: Handle::new(&body),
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
        let body = self.body.in_tree()?;
        let state = PhysicsServer3D::singleton().body_get_direct_state(body.get_rid())?;
        Some(BodyState {
            pose: state.get_transform().to_core()?,
            centre: state.get_center_of_mass_local().to_core(),
            velocity: Velocity {
                linear: state.get_linear_velocity().to_core(),
                angular: state.get_angular_velocity().to_core(),
            },
            mass: body.get_mass(),
            inverse_inertia: state.get_inverse_inertia_tensor().to_core(),
            gravity: state.get_total_gravity().to_core(),
        })
    }

    /// Takes out of a velocity what would carry the body into a wall within the tick.
    ///
    /// Neither engine stops a small, fast body at a thin wall by itself.
    pub fn guard(&self, state: &BodyState, velocity: Vec3, seconds: f32) -> Vec3 {
        let Some(body) = self.body.in_tree() else { return velocity };
        let swept = sweep(&body, state, velocity, seconds);
        self.wall_ahead_of_centre(&body, state, swept * seconds).map_or(swept, |(normal, gap)| {
            stop_at_wall(swept, normal, gap - CENTRE_CLEARANCE, seconds)
        })
    }

    /// Its normal and distance. The sweep passes over a wall that the body has already sunk into.
    fn wall_ahead_of_centre(
        &self,
        body: &Gd<RigidBody3D>,
        state: &BodyState,
        step: Vec3,
    ) -> Option<(Vec3, f32)> {
        let (space, centre) = (Space::of(body)?, state.pose * state.centre);
        let line = [centre, centre + step + step.normalize_or_zero() * CENTRE_CLEARANCE];
        let mut skip = vec![body.get_rid()];
        for _ in 0..MAX_SWEEPS {
            let hit = space.ray(
                self.probe.get_or_init(Probe::default),
                line,
                Ray::Bodies,
                body.get_collision_mask(),
                &skip,
            )?;
            // What can move may be the holder, or a part that rides on the item.
            let moves = |node: Gd<Node>| {
                node.is_dynamic_class_of::<RigidBody3D>()
                    || node.is_dynamic_class_of::<CharacterBody3D>()
                    || node.is_dynamic_class_of::<AnimatableBody3D>()
                    || body.is_ancestor_of(&node)
            };
            if !hit.collider.and_then(Handle::get).is_some_and(moves) {
                return Some((hit.normal, (centre - hit.point).dot(hit.normal)));
            }
            skip.push(hit.rid);
        }
        None
    }
}

fn sweep(body: &Gd<RigidBody3D>, state: &BodyState, mut velocity: Vec3, seconds: f32) -> Vec3 {
    let (mut test, result) =
        (PhysicsTestMotionParameters3D::new_gd(), PhysicsTestMotionResult3D::new_gd());
    let (mut motion, mut loose) = (velocity * seconds, Array::new());
    test.set_from(state.pose.to_engine());
    for _ in 0..MAX_SWEEPS {
        test.set_motion(motion.to_engine());
        test.set_exclude_bodies(&loose);
        if !PhysicsServer3D::singleton()
            .body_test_motion_ex(body.get_rid(), &test)
            .result(&result)
            .done()
        {
            break;
        }
        if result.get_collider().is_some_and(|collider| is_loose(&collider)) {
            loose.push(result.get_collider_rid());
            continue;
        }
        let (normal, wall) =
            (result.get_collision_normal().to_core(), result.get_collider_velocity().to_core());
        let gap = (-result.get_travel().to_core().dot(normal)).max(0.0);
        velocity = wall + stop_at_wall(velocity - wall, normal, gap, seconds);
        // The next sweep slides along this surface, to find the one that it meets.
        motion += normal * (SKIN - gap - motion.dot(normal)).max(0.0);
    }
    velocity
}
