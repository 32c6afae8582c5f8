//! How the server's copy of a hand pushes what it reaches into. A client chooses neither force nor target.

use godot::classes::PhysicsBody3D;
use interaction_core::gear::push::impulse;
use interaction_core::hand::body;
use interaction_core::item::leading::Push;
use interaction_core::item::{Item, Mover};

use super::surroundings::{Neighbour, Viewer};
use crate::engine::clock::game_tick_length;
use crate::hands::footing::ground_velocity;
use crate::items::ItemRef;
use crate::prelude::*;
use crate::records::TargetRef;
use crate::world::{self, HandShape, mass_of, state_of, velocity_at};

/// A hand that is stopped reaches this far into what stops it.
const PRESS_DEPTH: f32 = 0.01;
/// A body that comes faster than this has been thrown or shot, and flies on.
const FLYING_SPEED: f32 = 5.0;

#[derive(Default)]
pub struct Pushing {
    /// The real palm a tick ago. None if the hand did not push then.
    before: Option<Vec3>,
    /// None while it is still.
    velocity: Option<Vec3>,
    /// What the hand is in, and whether it pushes that. It spares what it has not come into from outside.
    touched: Vec<(Rid, bool)>,
}

impl Pushing {
    pub fn rest(&mut self) {
        self.before = None;
    }

    /// Whether a tick with the real palm there could push anything.
    pub fn is_due(&self, real: Vec3) -> bool {
        self.before != Some(real)
            || self.velocity.is_some()
            || self.touched.iter().any(|&(_, pushes)| pushes)
    }

    pub fn tick(
        &mut self,
        viewer: Viewer,
        shape: &mut HandShape,
        near: &[Neighbour],
        [shown, real]: [Pose; 2],
    ) {
        let (before, scale) = (self.before.replace(real.position), viewer.hand.config().scale());
        let (seconds, step) = (game_tick_length() as f32, before.map(|it| real.position - it));
        // A hand that has stopped pushes no more.
        let step = step.filter(|&step| step != Vec3::ZERO && seconds > 0.0);
        self.velocity = step.map(|step| {
            // On a ship, starting from zero would be a swing astern.
            let at_rest = || ground_velocity(viewer.hub, viewer.hand);
            body::smoothed(self.velocity.unwrap_or_else(at_rest), step, seconds)
        });
        if !near.iter().any(|neighbour| neighbour.gives) {
            return self.touched.clear();
        }
        let pressed = shown.position.move_towards(real.position, PRESS_DEPTH * scale);
        let palm = Pose::new(pressed, real.rotation);
        let others = |is_other: &dyn Fn(&Neighbour) -> bool| -> Vec<Rid> {
            near.iter().filter(|it| is_other(it)).map(|it| it.hit.rid).collect()
        };
        let inside = shape.touched(viewer.space, palm, &others(&|it| !it.gives));
        let known = std::mem::take(&mut self.touched);
        for met in near.iter().filter(|it| it.gives && inside.contains(&it.hit.rid)) {
            let (rid, ground) = (met.hit.rid, ground_velocity(viewer.hub, viewer.hand));
            let pushed = known.iter().find(|it| it.0 == rid).map(|it| it.1);
            let deepest = (before.is_some() && pushed != Some(false))
                .then(|| shape.deepest(viewer.space, palm, &others(&|it| it.hit.rid != rid)))
                .flatten();
            let has_run_into = |sunk: Vec3| {
                let stride = step.unwrap_or_default().distance(ground * seconds);
                sunk.length() <= stride + 2.0 * PRESS_DEPTH * scale
                    && velocity_at(rid, pressed).distance(ground) < FLYING_SPEED * scale
            };
            let contact = deepest.filter(|&[_, sunk]| pushed.is_some() || has_run_into(sunk));
            let is_spared = before.is_none() || pushed == Some(false) || contact != deepest;
            self.touched.push((rid, !is_spared));
            let Some([point, sunk]) = contact else { continue };
            let (direction, speed) = body::push(
                self.velocity.map_or(Vec3::ZERO, |it| it - ground),
                sunk.normalize_or_zero(),
                sunk.length(),
                scale,
            );
            apply(viewer, met, Push { point, direction, speed, force: viewer.force }, ground);
        }
    }
}

fn apply(Viewer { hub, .. }: Viewer, met: &Neighbour, push: Push, ground: Vec3) -> Option<()> {
    let body = met.hit.collider?.cast::<PhysicsBody3D>().in_tree()?;
    let target = hub.target_of(body.up());
    if let Some(item) = target.as_deref().and_then(|target| ItemRef::of(TargetRef { hub, target }))
    {
        (item.cx.holders().is_empty() && item.cx.target.is_running()).then_some(())?;
        let is_handle = matches!(item.record.item(Item::mover), Mover::Travel);
        if is_handle && item.record.profile(|profile| profile.physics) {
            return item.push_handle(push);
        }
    }
    let state = state_of(&body).filter(|_| mass_of(met.hit.rid).is_finite())?;
    let lacking = push.speed - (state.velocity.linear - ground).dot(push.direction);
    let impulse = impulse(lacking, state.mass, push.force, game_tick_length() as f32);
    // At its centre, as a small thing would spin away.
    world::push(met.hit.rid, push.direction * impulse, state.pose * state.centre);
    Some(())
}
