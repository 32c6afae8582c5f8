//! Takes along the loose bodies that lie on a carried item, or in it.
//!
//! A hand moves an item faster than friction or thin walls could move its contents. So those are
//! given the item's motion, and physics is left with how they move on the item.

use godot::classes::physics_server_3d::{BodyMode, BodyState};
use godot::classes::{AnimatableBody3D, PhysicsServer3D, RigidBody3D};

use super::areas::reach_of;
use super::body::neighbours;
use super::colliders::body_centre;
use super::placement::pose_of;
use super::space::{Filter, Probe, Space};
use crate::prelude::*;
use interaction_core::search::Ray;

const MAX_PIECES: usize = 64;
/// A piece lies on the item if that is within this distance under it, through other loose bodies.
const DEPTH: f32 = 0.15;
const MAX_LAYERS: usize = 6;
/// Ticks between two checks of that.
const CHECK_TICKS: u8 = 6;
/// An item that goes farther than this in one tick has been put there.
const JUMP: f32 = 1.5;

/// How the item has moved since the last call.
#[derive(Clone, Copy)]
pub enum Carriage {
    /// It has been put at this pose, and to physics stands still.
    Placed(Pose),
    /// Physics will move it to this pose in the next step, whatever is in its way.
    Stepped(Pose),
    /// It is live, and has been given this velocity at its centre.
    Pulled(Vec3, Velocity),
}

struct Piece {
    body: WeakGd<RigidBody3D>,
    /// How much of its velocity is the item's.
    given: Vec3,
}

impl Piece {
    fn leave(self, velocity: Vec3) {
        self.body
            .get()
            .filter(is_loose)
            .iter_mut()
            .for_each(|body| add_velocity(body, velocity - self.given));
    }
}

#[derive(Default)]
pub struct Cargo {
    pieces: Vec<Piece>,
    last: Option<Pose>,
    ticks: u8,
    probe: Probe,
    /// A kinematic item that is static meanwhile. Its collider would otherwise follow a step late, and so would the pieces.
    stilled: Option<WeakGd<AnimatableBody3D>>,
}

impl Drop for Cargo {
    fn drop(&mut self) {
        self.set_stilled(None);
    }
}

fn is_loose(body: &Gd<RigidBody3D>) -> bool {
    body.is_inside_tree() && !body.is_freeze_enabled()
}

fn add_velocity(body: &mut Gd<RigidBody3D>, change: Vec3) {
    let now =
        PhysicsServer3D::singleton().body_get_state(body.get_rid(), BodyState::LINEAR_VELOCITY);
    if let Some(now) =
        now.try_to::<Vector3>().ok().filter(|_| change.length() > 1e-5 && change.is_finite())
    {
        body.set_linear_velocity(now + change.to_engine());
    }
}

/// Moves a live body. Between ticks its node is a step behind physics, so physics is asked where it is.
pub fn shift(mut body: Gd<Node3D>, rid: Rid, by: Pose) -> Option<()> {
    let transform = PhysicsServer3D::singleton()
        .body_get_state(rid, BodyState::TRANSFORM)
        .try_to::<Transform3D>()
        .ok()?;
    body.set_global_transform(
        Some(by * transform.to_core()?).filter(|pose| pose.is_valid())?.to_engine(),
    );
    body.force_update_transform();
    Some(())
}

impl Cargo {
    pub fn is_empty(&self) -> bool {
        self.pieces.is_empty()
    }

    pub fn set_stilled(&mut self, item: Option<WeakGd<AnimatableBody3D>>) {
        let before = std::mem::replace(&mut self.stilled, item);
        for (body, mode) in [(before, BodyMode::KINEMATIC), (item, BodyMode::STATIC)] {
            if let Some(body) = body.filter(|_| before != item).and_then(WeakGd::in_tree) {
                let (mut physics, rid) = (PhysicsServer3D::singleton(), body.get_rid());
                physics.body_set_mode(rid, mode);
                physics.body_set_state(
                    rid,
                    BodyState::TRANSFORM,
                    &body.get_global_transform().to_variant(),
                );
            }
        }
    }

    pub fn bodies(&self) -> impl Iterator<Item = Gd<RigidBody3D>> {
        self.pieces.iter().filter_map(|piece| piece.body.in_tree())
    }

    fn lies_on(&self, body: &Gd<RigidBody3D>, item: &Gd<Node3D>) -> Option<()> {
        (is_loose(body) && !item.is_ancestor_of(body)).then_some(())?;
        let (space, mut from) = (Space::of(item)?, body_centre(&body.up())?);
        let (mut skipped, mut top) = (Vec::new(), body.clone());
        for _ in 0..MAX_LAYERS {
            skipped.push(top.get_rid());
            let line = [from, from + Vec3::NEG_Y * (2.0 * reach_of(&top.up()) + DEPTH)];
            let hit = space.ray(
                &self.probe,
                line,
                Ray::Bodies,
                Filter { mask: top.get_collision_mask(), except: &skipped },
            )?;
            let under = hit.collider?.get()?;
            if under.instance_id() == item.instance_id() || item.is_ancestor_of(&under) {
                return Some(());
            }
            (from, top) = (hit.point, under.as_a().filter(is_loose)?);
        }
        None
    }

    /// Adds those of `bodies` that lie on the item, and what lies on those. `carried` is the velocity of its ground.
    pub fn take_on(&mut self, item: &Gd<Node3D>, mut bodies: Vec<Gd<RigidBody3D>>, carried: Vec3) {
        while let Some(body) = bodies.pop().filter(|_| self.pieces.len() < MAX_PIECES) {
            if self.pieces.iter().all(|piece| !piece.body.is(&body))
                && self.lies_on(&body, item).is_some()
            {
                self.last = self.last.filter(|_| !self.is_empty()).or_else(|| pose_of(item));
                self.pieces.push(Piece { body: WeakGd::new(&body), given: carried });
                bodies.extend(neighbours(&body.up()).filter_map(|other| other.as_a()));
            }
        }
    }

    /// Call whenever the item has moved. `seconds` is None between ticks.
    pub fn carry(
        &mut self,
        item: &Gd<Node3D>,
        carriage: Carriage,
        seconds: Option<f32>,
        carried: Vec3,
    ) {
        let (pose, is_stepped) = match (carriage, seconds) {
            (Carriage::Placed(pose), _) if Space::is_open() => (Some(pose), false),
            (Carriage::Stepped(pose), Some(_)) => (Some(pose), true),
            (Carriage::Pulled(..), Some(_)) => (None, false),
            _ => return,
        };
        let by = std::mem::replace(&mut self.last, pose)
            .zip(pose)
            .filter(|(then, now)| then != now)
            .map(|(then, now)| now * then.inverse());
        for Piece { body, given } in &mut self.pieces {
            let Some(mut body) = body.get().filter(is_loose) else { continue };
            let place = body.get_global_position().to_core();
            let way = by.map_or(Vec3::ZERO, |by| by * place - place);
            let velocity = match carriage {
                Carriage::Pulled(centre, velocity) => {
                    velocity.linear + velocity.angular.cross(place - centre)
                }
                _ if is_stepped && way.length() < JUMP => way / seconds.unwrap_or(1.0),
                _ => {
                    by.and_then(|by| shift(body.up(), body.get_rid(), by));
                    Vec3::ZERO
                }
            };
            add_velocity(&mut body, velocity - std::mem::replace(given, velocity));
        }
        self.ticks = (self.ticks + u8::from(seconds.is_some())) % CHECK_TICKS;
        if seconds.is_some() && self.ticks == 0 {
            item.clone().force_update_transform();
            let pieces = std::mem::take(&mut self.pieces).into_iter();
            let (kept, lost): (Vec<_>, _) = pieces.partition(|piece| {
                piece.body.get().is_some_and(|body| self.lies_on(&body, item).is_some())
            });
            self.pieces = kept;
            // What falls off a placed item has no velocity of its own.
            lost.into_iter()
                .filter(|_| matches!(carriage, Carriage::Placed(_)))
                .for_each(|piece| piece.leave(carried));
        }
    }

    /// The item is no longer carried, and goes on at `velocity`.
    pub fn leave(&mut self, velocity: Vec3) {
        self.pieces.drain(..).for_each(|piece| piece.leave(velocity));
    }

    /// The item has been put somewhere else with all that is on it, and has this velocity.
    pub fn teleport(&mut self, by: Pose, velocity: Vec3) {
        for Piece { body, given } in &mut self.pieces {
            let Some(mut body) = body.get().filter(is_loose) else { continue };
            shift(body.up(), body.get_rid(), by);
            body.reset_physics_interpolation();
            add_velocity(&mut body, velocity - std::mem::replace(given, velocity));
        }
    }
}
