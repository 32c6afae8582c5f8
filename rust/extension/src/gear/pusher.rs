//! An `InteractionPusher`'s record: what its pawn walks into, and the push that this gets.
//!
//! No push is ever sent. A client shows the item giving way, its pawn walks on, and the server pushes
//! what its own copy of that pawn then reaches into. So a client chooses neither force nor target.

use std::rc::Weak;

use godot::classes::{CharacterBody3D, PhysicsBody3D, RigidBody3D};
use interaction_core::gear::push::{self, Gait, Pressure};
use interaction_core::item::leading::{self, Push};
use interaction_core::item::{Item, Mover};
use interaction_core::math::BodyState;

use crate::engine::clock;
use crate::ground::frame_of;
use crate::hands::footing::ground_of_pawn;
use crate::hub::hub_of;
use crate::items::ItemRef;
use crate::prelude::*;
use crate::records::{Hub, Target, TargetRef};
use crate::world::{self, Exceptions, Space, free_fall, mass_of, pose_of, state_of};

/// Ticks between two looks for the pawn's hub, which changes if its branch gets its own `MultiplayerAPI`.
const HUB_TICKS: u64 = 30;
/// How near another peer's pawn a body has to be for the pawn to pass through it.
const NEAR: f32 = 0.2;
/// A body that comes faster than this has been thrown, and is to hit the pawn.
const THROWN_SPEED: f32 = 2.0;

#[derive(Default)]
pub struct PusherRecord {
    hub: (Weak<Hub>, u64),
    gait: Gait,
    pressure: Pressure,
    /// Between another peer's pawn and these bodies, which it would ram with no limit to its force.
    exceptions: Exceptions,
    passed: Vec<WeakGd<PhysicsBody3D>>,
}

/// What a pawn has met.
struct Met {
    body: Gd<RigidBody3D>,
    item: Option<Rc<Target>>,
}

impl Met {
    fn of(hub: &Hub, collider: WeakGd<Node>) -> Option<Self> {
        let body = collider.cast::<RigidBody3D>().in_tree()?;
        Some(Self { item: hub.target_at(collider.id()), body })
    }

    fn is_live(&self) -> bool {
        mass_of(self.body.get_rid()).is_finite()
    }
}

impl PusherRecord {
    /// Call once a tick, after the game has moved the pawn.
    pub fn tick(&mut self, pawn: &mut Gd<CharacterBody3D>, force: f32) -> Option<()> {
        if clock::tick() >= self.hub.1 || self.hub.0.strong_count() == 0 {
            self.hub = (Rc::downgrade(&hub_of(&pawn.up())?), clock::tick() + HUB_TICKS);
        }
        let hub = self.hub.0.upgrade()?;
        let is_moved_here = hub.read(|session| {
            !session.is_online() || session.me().0 == pawn.get_multiplayer_authority()
        });
        match is_moved_here {
            true if pawn.is_on_wall() => push_walls(&hub, pawn, force, &mut self.pressure),
            false if hub.is_server() => return self.push_for_client(&hub, pawn, force),
            _ => self.pressure.ease(|| clock::game_tick_length() as f32),
        }
        self.leave();
        Some(())
    }

    pub fn leave(&mut self) {
        if !self.passed.is_empty() || self.exceptions.is_pending() {
            self.passed.clear();
            self.exceptions.clear();
        }
    }

    fn push_for_client(&mut self, hub: &Hub, pawn: &Gd<CharacterBody3D>, force: f32) -> Option<()> {
        let (space, seconds) = (Space::of(pawn)?, pawn.get_physics_process_delta_time() as f32);
        let ground = ground_of_pawn(hub, pawn.instance_id())
            .and_then(|node| frame_of(&node.in_tree()?))
            .unwrap_or_default();
        let place = pose_of(pawn)?.position;
        let walks = self.gait.note(ground.pose.inverse() * place, seconds);
        (walks || !self.passed.is_empty() || self.exceptions.is_pending()).then_some(())?;

        let near = space
            .touching(&pawn.up(), NEAR)
            .into_iter()
            .filter_map(|hit| Met::of(hub, hit.collider?));
        let is_slow = |met: &Met| {
            let coming = |state: BodyState| {
                ground
                    .take_from(state.velocity, place)
                    .linear
                    .dot((place - state.pose.position).normalize_or_zero())
            };
            state_of(&met.body.up()).is_none_or(|state| coming(state) < THROWN_SPEED)
        };
        let passes = |met: &Met| {
            met.is_live() && (self.passed.contains(&WeakGd::new(&met.body).cast()) || is_slow(met))
        };
        let passed: Vec<Gd<PhysicsBody3D>> = near.filter(passes).map(|met| met.body.up()).collect();
        if !passed.iter().map(WeakGd::new).eq(self.passed.iter().copied()) {
            self.passed = passed.iter().map(WeakGd::new).collect();
            self.exceptions.set_holders(&pawn.up(), passed, &[]);
        }
        self.exceptions.tick();

        let mut sinkings =
            space.sinkings(&pawn.up(), pawn.get_global_transform(), &[pawn.get_rid()]);
        sinkings.sort_by(|a, b| a.hit.rid.cmp(&b.hit.rid).then(b.depth.total_cmp(&a.depth)));
        sinkings.dedup_by_key(|sinking| sinking.hit.rid);
        for sinking in sinkings {
            let Some((met, direction)) = sinking
                .hit
                .collider
                .and_then(|it| Met::of(hub, it))
                .zip(push::direction(sinking.hit.normal))
            else {
                continue;
            };
            let speed =
                self.gait.speed_into(ground.pose.rotation.conjugate() * direction, sinking.depth);
            apply(hub, pawn, &met, Push { point: sinking.hit.point, direction, speed, force });
        }
        Some(())
    }
}

/// Pushes what the pawn's last `move_and_slide()` has met.
fn push_walls(hub: &Hub, pawn: &mut Gd<CharacterBody3D>, force: f32, pressure: &mut Pressure) {
    let (seconds, mut pushed) = (pawn.get_physics_process_delta_time() as f32, Vec::new());
    let collisions: Vec<_> = (0..pawn.get_slide_collision_count())
        .filter_map(|index| pawn.get_slide_collision(index))
        .collect();
    for (slide, index) in collisions
        .iter()
        .flat_map(|slide| (0..slide.get_collision_count()).map(move |index| (slide, index)))
    {
        let collider =
            WeakGd::from_raw(slide.get_collider_id_ex().collision_index(index).done() as i64)
                .filter(|it| !pushed.contains(it));
        let direction =
            push::direction(slide.get_normal_ex().collision_index(index).done().to_core());
        let Some((met, direction)) = collider.and_then(|it| Met::of(hub, it)).zip(direction) else {
            continue;
        };
        pushed.extend(collider);
        // A game that has stopped calling `move_and_slide()` leaves its last collisions standing.
        let touches = Space::of(pawn).is_some_and(|space| {
            space.touching(&pawn.up(), NEAR).iter().any(|hit| hit.rid == met.body.get_rid())
        });
        let speed = (slide.get_travel() + slide.get_remainder()).to_core().dot(direction) / seconds;
        if touches && speed > 0.0 {
            apply(
                hub,
                pawn,
                &met,
                Push {
                    point: slide.get_position_ex().collision_index(index).done().to_core(),
                    direction,
                    speed: pressure.build(speed),
                    force,
                },
            );
        }
    }
}

fn apply(hub: &Hub, pawn: &Gd<CharacterBody3D>, met: &Met, push: Push) -> Option<()> {
    let item = met.item.as_deref().and_then(|target| ItemRef::of(TargetRef { hub, target }));
    let is_own = |item: &ItemRef| {
        item.cx.holders().iter().any(|hand| {
            hand.facts().is_some_and(|facts| facts.pawn.0 == pawn.instance_id().to_i64())
        })
    };
    (!item.as_ref().is_some_and(|item| is_own(item) || !item.cx.target.is_running()))
        .then_some(())?;
    match item.as_ref().map(|item| (item, item.record.item(Item::mover))) {
        Some((item, Mover::Travel)) if item.record.profile(|profile| profile.physics) => {
            item.push_handle(push)
        }
        Some((item, Mover::Stream)) => {
            let friction = met
                .body
                .get_physics_material_override()
                .map_or(1.0, |material| material.get_friction());
            item.step(|step| leading::push(step, push, friction * free_fall(&met.body).0.length()))?
        }
        _ => {
            let state = state_of(&met.body.up()).filter(|_| met.is_live())?;
            let ground = item.map(|item| item.record.frame()).unwrap_or_default();
            let speed = ground.take_from(state.velocity, push.point).linear.dot(push.direction);
            let impulse = push::impulse(
                push.speed - speed,
                state.mass,
                push.force,
                pawn.get_physics_process_delta_time() as f32,
            );
            // At its centre, as a push at a pawn's waist would tip it over.
            world::push(met.body.get_rid(), push.direction * impulse, state.pose * state.centre);
            Some(())
        }
    }
}
