//! Taking a target's motion away from the physics engine, and giving it back.

use std::cell::Cell;

use glam::Vec3;
use godot::classes::node::PhysicsInterpolationMode;
use godot::classes::rigid_body_3d::{CenterOfMassMode, FreezeMode};
use godot::classes::{AnimatableBody3D, CollisionObject3D, PhysicsServer3D, RigidBody3D};
use godot::prelude::*;
use interaction_core::math::{Pose, Velocity};

use super::colliders::shapes;
use super::{Placer, Space, pose_of, subtree};
use crate::convert::{ToCore, ToEngine};
use crate::handle::Handle;

/// How near a sleeping body must be to count as resting on this one.
const NEIGHBOUR_MARGIN: f32 = 0.05;

/// What seizing changes.
#[derive(Clone, Copy)]
struct Saved {
    interpolation: PhysicsInterpolationMode,
    freeze: Option<(bool, FreezeMode)>,
    sync_to_physics: Option<bool>,
}

/// A target as something to move. Any `Node3D` will do; only a rigid body is ever simulated.
pub struct Body {
    pub node: Handle<Node3D>,
    placer: Placer,
    saved: Cell<Option<Saved>>,
}

impl Body {
    pub fn new(node: Handle<Node3D>) -> Self {
        Self { node, placer: Placer::default(), saved: Cell::new(None) }
    }

    fn rigid(&self) -> Option<Gd<RigidBody3D>> {
        self.node.cast().get()
    }

    fn animatable(&self) -> Option<Gd<AnimatableBody3D>> {
        self.node.cast().get()
    }

    pub fn pose(&self) -> Option<Pose> {
        pose_of(&*self.node.in_tree()?)
    }

    /// Whether it is at `pose`, as nearly as a transform under its parent can say.
    pub fn is_at(&self, pose: Pose) -> bool {
        let rounding = 4.0 * f32::EPSILON * pose.position.length();
        self.pose().is_some_and(|own| own.is_near(pose, rounding.max(1e-5), 1e-5))
    }

    pub fn place(&self, pose: Pose) {
        if let Some(mut node) = self.node.in_tree() {
            self.placer.place(&mut node, pose);
        }
    }

    pub fn place_drawn(&self, pose: Pose) {
        if let Some(mut node) = self.node.in_tree() {
            self.placer.place_drawn(&mut node, pose);
        }
    }

    /// The body's own `freeze`, seized or not. Anything but a rigid body counts as frozen.
    pub fn is_frozen(&self) -> bool {
        match self.saved.get() {
            Some(saved) => saved.freeze.is_none_or(|(freeze, _)| freeze),
            None => self.rigid().is_none_or(|rigid| rigid.is_freeze_enabled()),
        }
    }

    /// Stops everything else from moving it. Seizing it again undoes a script's unfreezing.
    pub fn seize(&self) {
        let Some(mut node) = self.node.get() else { return };
        let rigid = self.rigid();
        if self.saved.get().is_none() {
            let animatable = self.animatable();
            self.saved.set(Some(Saved {
                interpolation: node.get_physics_interpolation_mode(),
                freeze: rigid
                    .as_ref()
                    .map(|rigid| (rigid.is_freeze_enabled(), rigid.get_freeze_mode())),
                sync_to_physics: animatable.as_ref().map(|body| body.is_sync_to_physics_enabled()),
            }));
            // It is placed in every drawn frame, which both of these would override.
            node.set_physics_interpolation_mode(PhysicsInterpolationMode::OFF);
            animatable.into_iter().for_each(|mut body| body.set_sync_to_physics(false));
        }
        // The kinematic mode would fling anything in its way, whatever its mass.
        let still = |rigid: &Gd<RigidBody3D>| {
            rigid.is_freeze_enabled() && rigid.get_freeze_mode() == FreezeMode::STATIC
        };
        if let Some(mut rigid) = rigid.filter(|rigid| !still(rigid)) {
            self.set_velocity(Velocity::ZERO);
            rigid.set_freeze_mode(FreezeMode::STATIC);
            rigid.set_freeze_enabled(true);
        }
    }

    /// Restores what `seize` changed, and leaves a rigid body at rest with this `freeze`.
    pub fn let_go(&self, freeze: bool) {
        let (saved, Some(mut node)) = (self.saved.take(), self.node.get()) else { return };
        // Transform, then freeze, then velocity: Jolt loses a velocity that is set while frozen.
        if node.is_inside_tree() {
            node.force_update_transform();
        }
        if let Some(mut rigid) = self.rigid() {
            rigid.set_freeze_enabled(freeze);
            if let Some((_, mode)) = saved.and_then(|saved| saved.freeze) {
                rigid.set_freeze_mode(mode);
            }
            if !freeze {
                self.set_velocity(Velocity::ZERO);
                rigid.set_sleeping(false);
            }
        }
        if let Some((mut body, sync)) =
            self.animatable().zip(saved.and_then(|saved| saved.sync_to_physics))
        {
            body.set_sync_to_physics(sync);
        }
        if let Some(saved) = saved {
            node.set_physics_interpolation_mode(saved.interpolation);
        }
        if let Some(mut node) = self.node.in_tree() {
            node.reset_physics_interpolation();
        }
    }

    /// Does nothing to a frozen body, which would keep the velocity and act as a conveyor belt.
    pub fn set_velocity(&self, velocity: Velocity) {
        if let Some(mut rigid) = self.rigid().filter(|rigid| !rigid.is_freeze_enabled()) {
            rigid.set_linear_velocity(velocity.linear.to_engine());
            rigid.set_angular_velocity(velocity.angular.to_engine());
        }
    }

    /// In world space. `was_frozen` says that the engine may not have worked it out yet.
    pub fn centre_of_mass(&self, was_frozen: bool) -> Option<Vec3> {
        let node = self.node.in_tree()?;
        let local = self.rigid().map_or(Vector3::ZERO, |rigid| {
            if rigid.get_center_of_mass_mode() == CenterOfMassMode::CUSTOM {
                return rigid.get_center_of_mass();
            }
            let state = PhysicsServer3D::singleton().body_get_direct_state(rigid.get_rid());
            let known = state.map_or(Vector3::ZERO, |state| state.get_center_of_mass_local());
            if known != Vector3::ZERO || !was_frozen {
                return known;
            }
            // GodotPhysics3D has none for a body that it has never simulated.
            let shapes = shapes(&rigid.upcast());
            shapes.iter().map(|(_, transform)| transform.origin).sum::<Vector3>()
                / shapes.len().max(1) as f32
        });
        Some((node.get_global_transform() * local).to_core())
    }

    /// Call before taking it away: a sleeping stack on top of it would be left floating.
    pub fn wake_neighbours(&self) {
        let Some(node) = self.node.in_tree() else { return };
        let Some(space) = Space::of(&node) else { return };
        let hits = subtree::<CollisionObject3D>(node.upcast())
            .flat_map(|object| space.touching(&object, NEIGHBOUR_MARGIN));
        for mut neighbour in hits.filter_map(|hit| hit.collider?.cast::<RigidBody3D>().get()) {
            if !neighbour.is_freeze_enabled() {
                neighbour.set_sleeping(false);
            }
        }
    }
}
