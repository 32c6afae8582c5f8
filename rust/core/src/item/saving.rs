//! What a save keeps of an item, and how it gives that back. On the server.

use super::following;
use super::points;
use crate::moment::Moment;
use glam::Affine3;
use glam::Vec2;

use super::grips::Grips;
use super::step::Step;
use super::travel::is_same;
use super::world::Effect;
use super::{holding, mounting};
use crate::math::Velocity;
use crate::save::{SavedItem, seconds_left};

/// A body that is slower than this is at rest.
const AT_REST: f32 = 1e-3;
const LEAST_TRAVEL: f32 = 1e-7;

/// The item's transform in its parent, and all of its state that names no other node.
/// `velocity` is that of its body.
pub fn describe(step: &Step, velocity: Velocity) -> Option<(Affine3, SavedItem)> {
    let (item, [local, _]) = (&*step.item, step.world.frames()?);
    let travel = item.travel.as_ref().filter(|_| step.is_handle());
    let is_moving =
        velocity.is_finite() && velocity.linear.length().max(velocity.angular.length()) > AT_REST;
    let velocity = [velocity.linear, velocity.angular];
    let is_free = item.grips().is_none() && item.record.state.is_loose();
    let saved = SavedItem {
        frozen: step.world.is_frozen(),
        freeze_in: item.freeze_in.filter(|_| is_free).map(seconds_left),
        velocity: Some(velocity).filter(|_| is_free && is_moving),
        scale: Some(item.scale()).filter(|&scale| scale != 1.0),
        travel: travel
            .map(|travel| travel.value() as f32)
            .filter(|value| value.abs() > LEAST_TRAVEL),
        heading: travel
            .filter(|travel| travel.value() as f32 > LEAST_TRAVEL)
            .map(|travel| travel.heading())
            .filter(|&heading| heading != Vec2::X),
        travel_speed: travel
            .map(|travel| travel.speed)
            .filter(|speed| step.profile.physics && speed.abs() > AT_REST),
        ..SavedItem::default()
    };
    Some((travel.and_then(|travel| travel.known_rest()).unwrap_or(local), saved))
}

/// Whether the scene has the item at `transform`.
pub fn is_authored(step: &Step, transform: Affine3) -> bool {
    is_same(transform, step.world.authored_transform())
}

/// What an item has that nothing has happened to.
pub fn untouched(step: &Step) -> SavedItem {
    SavedItem { frozen: step.world.began_frozen(), ..SavedItem::default() }
}

/// Frees an item that has no grips and no slot, and makes it as `saved` at `transform`, or where its scene has it.
pub fn restore(step: &mut Step, transform: Option<Affine3>, saved: &SavedItem) {
    step.effects.extend([Effect::NoteStart, Effect::Unload, Effect::SetFrozen(saved.frozen)]);
    mounting::loosen(step);
    step.resize(saved.scale.unwrap_or(1.0));
    step.push(Effect::SetTransform(transform.unwrap_or_else(|| step.world.authored_transform())));
    (step.item.freeze_in, step.item.bound_for) = (saved.freeze_in.map(f64::from), None);
    if let Some(handle) = step.profile.handle() {
        step.travel().restart();
        step.travel().set_heading(saved.heading.unwrap_or(Vec2::X));
        step.travel().set_value(handle.clamp(saved.travel.unwrap_or_default().into()));
        step.travel().speed = saved.travel_speed.unwrap_or_default();
    }
    step.commit();
    let [linear, angular] = saved.velocity.unwrap_or_default();
    step.push(Effect::SetVelocity(Velocity { linear, angular }));
}

/// Gives the hands that hold the item again the grips that they had.
pub fn restore_grips(step: &mut Step, mut grips: Grips) {
    let Some(given) = step.item.grips() else { return };
    let holders = step.session.holders(step.id);
    grips.retain(|grip| holders.contains(&grip.hand));
    grips.locks.clone_from(&given.locks);
    grips.by_points |= step.is_sprung();
    let points = step.world.grip_points();
    for grip in grips.iter_mut() {
        grip.point = grip.point.filter(|&index| (index as usize) < points.len());
    }
    grips.slide = points::slide_of(step, &grips).map(Box::new);
    let in_use = grips
        .as_slice()
        .iter()
        .filter_map(|grip| Some((grip.hand, points[grip.point? as usize].node)));
    (step.item.notes().points, step.item.solver) = (in_use.collect(), None);
    holding::set_grips(step, grips);
    step.commit();
}

/// Whether the item is of a kind that is held by force, and at `transform` would be too far from the hands to stay in them.
pub fn is_left_behind(step: &Step, transform: Affine3) -> bool {
    let distance = || {
        let [_, parent] = step.world.frames()?;
        let goal = following::placement(step, Moment::LATEST)?.pose;
        Some(parent.transform_point3(transform.translation).distance(goal.position))
    };
    step.profile.physics
        && !step.is_handle()
        && !step.is_sprung()
        && distance().is_some_and(|it| f64::from(it) >= step.profile.break_distance)
}

/// Leaves an item that has been mounted, stowed or taken again at `transform` until it is next placed.
/// If its player now stands elsewhere, it stays in the hands instead.
pub fn keep_at(step: &mut Step, transform: Affine3) {
    let goal =
        following::placement(step, Moment::LATEST).filter(|_| is_left_behind(step, transform));
    step.push(goal.map_or(Effect::SetTransform(transform), |goal| Effect::Place(goal.pose)));
    let hand = goal.and_then(|_| step.item.grips()?.hands().next());
    step.effects.extend(hand.map(Effect::KeepInWorld));
}
