//! Has physics move a placed body along with its ground.
//!
//! To physics, a frozen body that is placed anew in each tick stands still, and a kinematic one is a
//! step behind. On a ship, cargo would run into either at the ship's speed.

use glam::Quat;
use godot::classes::physics_server_3d::{BodyMode, BodyState};
use godot::classes::rigid_body_3d::FreezeMode;
use godot::classes::{AnimatableBody3D, PhysicsBody3D, PhysicsServer3D, RigidBody3D};
use interaction_core::math::{Frame, Mooring};

use crate::prelude::*;

/// A body that is this far from where physics has it has been put there.
const JUMP: f32 = 1.0;

/// Call in a tick, once the body has been placed. Returns where it will be after the step.
///
/// Physics then also writes that to the node of a rigid body.
pub fn convey(node: &Gd<Node3D>, ground: Frame) -> Option<Pose> {
    let syncs =
        node.as_a::<AnimatableBody3D>().is_some_and(|body| body.is_sync_to_physics_enabled());
    let mut body = node.as_a::<PhysicsBody3D>().filter(|_| !syncs)?;
    let (mut physics, rid) = (PhysicsServer3D::singleton(), body.get_rid());
    let mode = physics.body_get_mode(rid);
    (mode == BodyMode::KINEMATIC || (mode == BodyMode::STATIC && node.is_a::<RigidBody3D>()))
        .then_some(())?;
    body.force_update_transform();
    let (transform, seconds) =
        (body.get_global_transform(), body.get_physics_process_delta_time() as f32);
    let stepped = physics.body_get_state(rid, BodyState::TRANSFORM).try_to::<Transform3D>().ok()?;
    if mode == BodyMode::STATIC || stepped.origin.distance_to(transform.origin) > JUMP {
        for mode in [BodyMode::STATIC, BodyMode::KINEMATIC] {
            physics.body_set_mode(rid, mode);
            physics.body_set_state(rid, BodyState::TRANSFORM, &transform.to_variant());
        }
    }
    let Velocity { linear, angular } = ground.velocity_at(transform.origin.to_core());
    let turn = Pose::new(Vec3::ZERO, Quat::from_scaled_axis(angular * seconds).normalize());
    let next = Transform3D::new(
        turn.to_engine().basis * transform.basis,
        transform.origin + (linear * seconds).to_engine(),
    );
    physics.body_set_state(rid, BodyState::TRANSFORM, &next.to_variant());
    next.to_core()
}

/// Makes a frozen rigid body as static as its node says.
pub fn stop_conveying(body: &Gd<RigidBody3D>) {
    if body.is_freeze_enabled()
        && body.get_freeze_mode() == FreezeMode::STATIC
        && body.is_inside_tree()
    {
        let (mut physics, rid) = (PhysicsServer3D::singleton(), body.get_rid());
        physics.body_set_mode(rid, BodyMode::STATIC);
        physics.body_set_state(
            rid,
            BodyState::TRANSFORM,
            &body.get_global_transform().to_variant(),
        );
    }
}

/// Makes up for damping over a tick. Physics slows a body toward the world's rest, and not toward its ground's.
pub fn keep_pace(body: Rid, ground: Frame, seconds: f32) -> Option<()> {
    let mut physics = PhysicsServer3D::singleton();
    matches!(physics.body_get_mode(body), BodyMode::RIGID | BodyMode::RIGID_LINEAR).then_some(())?;
    let mut state = physics.body_get_direct_state(body)?;
    // A ground that starts gently does not wake what sleeps on it, and slides out from under that.
    if state.is_sleeping() && ground.velocity != Velocity::ZERO {
        state.set_sleep_state(false);
    }
    let lost = ground.velocity_at(state.get_transform().origin.to_core()).linear
        * (state.get_total_linear_damp() * seconds).min(1.0);
    let velocity = state.get_linear_velocity() + lost.to_engine();
    (lost.length() > 1e-4).then(|| state.set_linear_velocity(velocity))
}

/// Undoes a tick's creep of a loose body over its ground.
pub fn moor(body: Rid, mooring: &mut Mooring, ground: Frame, seconds: f32) -> Option<()> {
    let mut state = PhysicsServer3D::singleton().body_get_direct_state(body)?;
    let pose = mooring.correct(ground.pose, state.get_transform().to_core()?, seconds)?;
    (!state.is_sleeping()).then(|| state.set_transform(pose.to_engine()))
}
