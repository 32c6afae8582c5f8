//! Where a live body is about to go, and keeping it out of walls.

use godot::classes::physics_server_3d::BodyParameter;
use godot::classes::rigid_body_3d::DampMode;
use godot::classes::{
    AnimatableBody3D, CharacterBody3D, PhysicalBone3D, PhysicsBody3D, PhysicsServer3D,
    PhysicsTestMotionParameters3D as TestMotion, PhysicsTestMotionResult3D, ProjectSettings,
    RigidBody3D,
};
use interaction_core::math::{BodyState, stop_at_wall};

use super::collisions::is_soft;
use super::{Filter, Hit, Probe, Ray, Space, body_centre, bounds};
use crate::prelude::*;

/// A floor, two walls, and a few loose things in between.
const MAX_SWEEPS: usize = 6;
/// How far from a wall the centre is stopped when the sweep has failed to.
const CENTRE_CLEARANCE: f32 = 0.01;
/// Ground that is farther below an item than this does not count as ground.
const LONGEST_FALL: f32 = 1000.0;
const SKIN: f32 = 0.001;

#[derive(Clone, Copy)]
pub struct Surface {
    pub point: Vec3,
    pub normal: Vec3,
}

/// What a moving body would meet.
#[derive(Clone, Copy)]
pub struct Obstruction {
    pub rid: Rid,
    pub collider: Option<WeakGd<Node>>,
    pub surface: Surface,
    pub velocity: Vec3,
    /// How the body would have moved by then.
    pub travel: Vec3,
}

/// Only in a physics tick.
pub fn state_of(body: &Gd<PhysicsBody3D>) -> Option<BodyState> {
    let (mut physics, rid) = (PhysicsServer3D::singleton(), body.get_rid());
    let state = physics.body_get_direct_state(rid)?;
    Some(BodyState {
        pose: state.get_transform().to_core()?,
        centre: state.get_center_of_mass_local().to_core(),
        velocity: Velocity {
            linear: state.get_linear_velocity().to_core(),
            angular: state.get_angular_velocity().to_core(),
        },
        mass: physics.body_get_param(rid, BodyParameter::MASS).try_to_relaxed().ok()?,
        inverse_inertia: state.get_inverse_inertia_tensor().to_core(),
        gravity: state.get_total_gravity().to_core(),
        has_custom_integrator: physics.body_is_omitting_force_integration(rid),
    })
}

/// The gravity and the damping that a body would have outside any area. A frozen one is told neither.
pub fn free_fall(body: &Gd<RigidBody3D>) -> (Vec3, f32) {
    let setting = |name: &str| ProjectSettings::singleton().get_setting_with_override(name);
    let number = |name| setting(name).try_to_relaxed().unwrap_or(0.0f32);
    let down = setting("physics/3d/default_gravity_vector").try_to().unwrap_or(Vector3::DOWN);
    let combines = body.get_linear_damp_mode() == DampMode::COMBINE;
    let damping = body.get_linear_damp()
        + if combines { number("physics/3d/default_linear_damp") } else { 0.0 };
    (down.to_core() * number("physics/3d/default_gravity") * body.get_gravity_scale(), damping)
}

/// The first thing in the way of `motion`, by the body's own mask and exceptions.
pub fn obstruction(body: &Gd<RigidBody3D>, from: Pose, motion: Vec3) -> Option<Obstruction> {
    test_motion(&mut TestMotion::new_gd(), body, from, motion).filter(|met| !is_soft(met.collider))
}

/// As [`obstruction`], for any body, and passing through the `skipped` ones.
pub fn obstruction_past(
    body: &PhysicsBody3D,
    from: Pose,
    motion: Vec3,
    skipped: &[Rid],
) -> Option<Obstruction> {
    let mut test = TestMotion::new_gd();
    test.set_exclude_bodies(&Array::from(skipped));
    test_motion(&mut test, body, from, motion).filter(|met| !is_soft(met.collider))
}

fn test_motion(
    test: &mut Gd<TestMotion>,
    body: &PhysicsBody3D,
    from: Pose,
    motion: Vec3,
) -> Option<Obstruction> {
    let (mut physics, result) = (PhysicsServer3D::singleton(), PhysicsTestMotionResult3D::new_gd());
    // A disabled body is in no space.
    physics.body_get_space(body.get_rid()).is_valid().then_some(())?;
    test.set_from(from.to_engine());
    test.set_motion(motion.to_engine());
    let is_met = physics.body_test_motion_ex(body.get_rid(), &*test).result(&result).done();
    is_met.then(|| Obstruction {
        rid: result.get_collider_rid(),
        collider: WeakGd::from_raw(result.get_collider_id() as i64),
        surface: Surface {
            point: result.get_collision_point().to_core(),
            normal: result.get_collision_normal().to_core(),
        },
        velocity: result.get_collider_velocity().to_core(),
        travel: result.get_travel().to_core(),
    })
}

/// Slows a body so that its centre of mass stays out of walls, and gives the normal of the wall.
///
/// [`sweep`] passes over a wall that the body has already sunk into.
pub fn guard_centre(
    probe: &Probe,
    body: &Gd<PhysicsBody3D>,
    state: &BodyState,
    velocity: Vec3,
    seconds: f32,
) -> Option<(Vec3, Vec3)> {
    let (centre, step) = (state.pose * state.centre, velocity * seconds);
    let line = [centre, centre + step + step.normalize_or_zero() * CENTRE_CLEARANCE];
    let Hit { point, normal, .. } = wall_on(probe, body, line)?;
    let gap = (centre - point).dot(normal) - CENTRE_CLEARANCE;
    Some((stop_at_wall(velocity, normal, gap, seconds), normal))
}

/// The first [`obstruction`] that `is_blow`, sliding along those before it.
pub fn first_blow(
    body: &Gd<RigidBody3D>,
    from: Pose,
    mut motion: Vec3,
    mut is_blow: impl FnMut(Obstruction) -> bool,
) -> Option<Obstruction> {
    for _ in 0..MAX_SWEEPS {
        let met = obstruction(body, from, motion)?;
        if is_blow(met) {
            return Some(met);
        }
        let normal = met.surface.normal;
        motion += normal * (SKIN + (met.travel - motion).dot(normal)).max(SKIN);
    }
    None
}

pub fn are_excepted([a, b]: [Gd<PhysicsBody3D>; 2]) -> bool {
    a.get_collision_exceptions().contains(&b) || b.get_collision_exceptions().contains(&a)
}

/// How far to move a body that is under the floor or behind an outer wall, for it to be on the side
/// of `eyes`. None if it is in sight, or has something to land on.
pub fn way_back_in(body: &Gd<RigidBody3D>, eyes: Vec3) -> Option<Vec3> {
    let (probe, origin) = (Probe::default(), body.get_global_position().to_core());
    let centre = body_centre(&body.up()).unwrap_or(origin);
    let wall = wall_on(&probe, &body.up(), [eyes, centre])?;
    let below = [centre, centre + Vec3::NEG_Y * LONGEST_FALL];
    if wall_on(&probe, &body.up(), below).is_some() {
        return None;
    }
    let around = bounds(&body.up(), Transform3D::IDENTITY)?;
    let clearance = around.size.to_core().dot(wall.normal.abs()) / 2.0;
    Some(wall.point + wall.normal * clearance - around.center().to_core())
}

/// The first thing on a line that would stop the body, and never moves.
fn wall_on(probe: &Probe, body: &Gd<PhysicsBody3D>, line: [Vec3; 2]) -> Option<Hit> {
    let space = Space::of(body)?;
    let mut skip = vec![body.get_rid()];
    for _ in 0..MAX_SWEEPS {
        let filter = Filter { mask: body.get_collision_mask(), except: &skip };
        let hit = space.ray(probe, line, Ray::Bodies, filter)?;
        // What can move may be the holder, or a part that rides on the item.
        let moves = |node: Gd<Node>| {
            node.is_a::<RigidBody3D>()
                || node.is_a::<PhysicalBone3D>()
                || node.is_a::<CharacterBody3D>()
                || node.is_a::<AnimatableBody3D>()
                || body.is_ancestor_of(&node)
                || node.try_cast().is_ok_and(|wall| are_excepted([body.clone(), wall]))
        };
        if !hit.collider.and_then(WeakGd::get).is_some_and(moves) {
            return Some(hit);
        }
        skip.push(hit.rid);
    }
    None
}

/// Slows a body so that its shapes stay out of walls within `seconds`.
pub fn sweep(
    body: &Gd<PhysicsBody3D>,
    state: &BodyState,
    mut velocity: Vec3,
    seconds: f32,
) -> Vec3 {
    let (mut test, mut motion, mut loose) = (TestMotion::new_gd(), velocity * seconds, array![]);
    for _ in 0..MAX_SWEEPS {
        let Some(met) = test_motion(&mut test, body, state.pose, motion) else { break };
        // The item can shove a loose body aside.
        let rigid = met.collider.and_then(|collider| collider.cast::<RigidBody3D>().get());
        let is_bone = met.collider.is_some_and(WeakGd::is_a::<PhysicalBone3D>);
        if rigid.is_some_and(|rigid| !rigid.is_freeze_enabled()) || is_bone {
            loose.push(met.rid);
            test.set_exclude_bodies(&loose);
            continue;
        }
        let (normal, wall) = (met.surface.normal, met.velocity);
        let gap = (-met.travel.dot(normal)).max(0.0);
        velocity = wall + stop_at_wall(velocity - wall, normal, gap, seconds);
        // The next sweep slides along this surface, to find the one that it meets.
        motion += normal * (SKIN - gap - motion.dot(normal)).max(0.0);
    }
    velocity
}
