//! Finds the ground that moves under something, and names it for other peers.

use std::cell::RefCell;

use godot::classes::physics_server_3d::{BodyMode, BodyState};
use godot::classes::rigid_body_3d::FreezeMode;
use godot::classes::{
    AnimatableBody3D, CharacterBody3D, PhysicalBone3D, PhysicsBody3D, PhysicsServer3D, RigidBody3D,
};
use interaction_core::math::Frame;
use interaction_core::net::protocol::is_ground_path;
use smallvec::SmallVec;

use crate::prelude::*;
use crate::records::{Hub, Target, TargetRef};
use crate::world::{Filter, Probe, Ray, Space, ancestors, pose_of};

/// A loose body that is lighter than this is cargo, and no vehicle.
const VEHICLE_MASS: f32 = 100.0;
/// The most bodies that a look goes through.
const MAX_SKIPPED: usize = 8;

thread_local! {
    static PROBE: RefCell<Option<Rc<Probe>>> = const { RefCell::new(None) };
}

/// Before the library is unloaded.
pub fn forget_probe() {
    drop(PROBE.take());
}

enum Kind {
    Ground,
    /// It lies on the ground, or walks on it.
    Load,
    /// It is what the node above it is.
    Part,
}

/// A look straight down.
pub struct Look<'a> {
    pub from: Vec3,
    pub depth: f32,
    pub mask: u32,
    /// Who is looking.
    pub rider: &'a Gd<Node3D>,
    /// Whether an item counts as ground, however light it is.
    pub counts: &'a dyn Fn(&Target) -> bool,
}

fn kind_of(hub: &Hub, node: &Gd<Node>, counts: &dyn Fn(&Target) -> bool) -> Kind {
    let id = node.instance_id_unchecked();
    let item = hub
        .target_at(id)
        .filter(|target| target.with_grabbable(|it| it.is_scenery()) == Some(false));
    let is_pawn = || {
        hub.hands().iter().any(|hand| hand.facts().is_some_and(|facts| facts.pawn.0 == id.to_i64()))
    };
    if item.as_deref().is_some_and(counts) {
        Kind::Ground
    } else if let Some(body) = node.as_a::<RigidBody3D>() {
        let is_driven = item.is_none()
            && body.is_freeze_enabled()
            && body.get_freeze_mode() == FreezeMode::KINEMATIC;
        if (is_driven || body.get_mass() >= VEHICLE_MASS) && !is_pawn() {
            Kind::Ground
        } else {
            Kind::Load
        }
    } else if node.is_a::<AnimatableBody3D>() || node.is_a::<CharacterBody3D>() {
        match item {
            _ if is_pawn() => Kind::Load,
            Some(_) => Kind::Part,
            None => Kind::Ground,
        }
    } else if node.is_a::<PhysicalBone3D>() {
        Kind::Load
    } else {
        Kind::Part
    }
}

/// Whether pawns can stand on the node as their ground.
pub fn is_ground(hub: &Hub, node: &Gd<Node3D>) -> bool {
    matches!(kind_of(hub, &node.up(), &|_| false), Kind::Ground)
}

/// The ground that can move, if that is what the look meets, and how far down it is.
/// None while physics cannot be asked.
pub fn below(hub: &Hub, look: &Look) -> Option<Option<(Gd<Node3D>, f32)>> {
    let (space, probe) = (
        Space::of(look.rider)?,
        PROBE.with_borrow_mut(|probe| probe.get_or_insert_default().clone()),
    );
    let (line, mut skipped) =
        ([look.from, look.from + Vec3::NEG_Y * look.depth], SmallVec::<[Rid; 4]>::new());
    while skipped.len() < MAX_SKIPPED {
        let filter = Filter { mask: look.mask, except: &skipped };
        let Some(hit) = space.ray(&probe, line, Ray::Bodies, filter) else { break };
        let decide = |node: Gd<Node>| match kind_of(hub, &node, look.counts) {
            _ if node.instance_id_unchecked() == look.rider.instance_id_unchecked() => Some(None),
            Kind::Ground => Some(node.as_a::<Node3D>()),
            Kind::Load => Some(None),
            Kind::Part => None,
        };
        match hit.collider.and_then(WeakGd::get).into_iter().flat_map(ancestors).find_map(decide) {
            Some(Some(ground)) => return Some(Some((ground, look.from.y - hit.point.y))),
            Some(None) => skipped.push(hit.rid),
            None => break,
        }
    }
    Some(None)
}

/// The ground of what moves an attached item or a handle. `of_pawn` gives that of a pawn.
pub fn of_carriers(
    cx: TargetRef,
    of_pawn: impl Fn(InstanceId) -> Option<WeakGd<Node3D>>,
) -> Option<WeakGd<Node3D>> {
    cx.hub.carriers(cx.target.node.cast().in_tree()?).skip(1).find_map(|node| {
        let id = node.instance_id_unchecked();
        let own =
            matches!(kind_of(cx.hub, &node, &|_| false), Kind::Ground).then(|| WeakGd::from_id(id));
        let of_item = || cx.hub.grounds.borrow().of_items.get(&cx.hub.target_at(id)?.id).copied();
        of_item().or(own).or_else(|| of_pawn(id))
    })
}

/// Physics sweeps a kinematic body to its new place, and a static one not.
pub fn teleport(mut ground: Gd<PhysicsBody3D>, to: Transform3D) {
    let (mut physics, rid) = (PhysicsServer3D::singleton(), ground.get_rid());
    let mode = physics.body_get_mode(rid);
    let mut synced = ground.as_a::<AnimatableBody3D>().filter(|it| it.is_sync_to_physics_enabled());
    physics.body_set_mode(rid, BodyMode::STATIC);
    synced.iter_mut().for_each(|body| body.set_sync_to_physics(false));
    ground.set_global_transform(to);
    ground.force_update_transform();
    synced.iter_mut().for_each(|body| body.set_sync_to_physics(true));
    physics.body_set_mode(rid, mode);
    // GodotPhysics3D would go on to where the body was last sent.
    physics.body_set_state(rid, BodyState::TRANSFORM, &to.to_variant());
    ground.reset_physics_interpolation();
}

/// Where a ground is, and how physics has it moving.
pub fn frame_of(node: &Gd<Node3D>) -> Option<Frame> {
    let body = node.as_a::<PhysicsBody3D>().filter(|_| Space::is_open());
    let state =
        body.and_then(|body| PhysicsServer3D::singleton().body_get_direct_state(body.get_rid()));
    let velocity = state.map(|state| Velocity {
        linear: state.get_velocity_at_local_position(Vector3::ZERO).to_core(),
        angular: state.get_angular_velocity().to_core(),
    });
    Some(Frame {
        pose: pose_of(node)?,
        velocity: velocity.filter(|velocity| velocity.is_finite()).unwrap_or_default(),
    })
}

/// The ground's path, if other peers can find it by that.
pub fn name(hub: &Hub, ground: &Gd<Node3D>) -> Option<String> {
    let path = Some(hub.path_to(ground)).filter(|path| is_ground_path(path))?;
    hub.grounds.borrow_mut().name(&path, Some(ground), None);
    Some(path)
}
