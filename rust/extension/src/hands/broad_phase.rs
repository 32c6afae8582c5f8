//! Rules out many idle near hands with one query, so that a crowd in the open need not search.

use interaction_core::hand::Reach;

use crate::prelude::*;
use crate::records::{Hand, Hub};
use crate::world::Space;

/// Fewer hands are as quick to search for one by one.
const LEAST_HANDS: usize = 4;
/// How many rounds of searches go without the query after it has met something.
const ROUNDS_AFTER_HIT: u8 = 30;

/// The world and the sphere of a hand that finds nothing unless a collider reaches into that sphere.
fn lone_sphere(hand: &Hand) -> Option<(Space, u32, Vec3, f32)> {
    let config = hand.config();
    let Reach::Near { radius } = config.reach else { return None };
    let looks_farther = config.far_reach.is_some() || config.tracks() || config.follow_camera;
    // A search also looks from the eyes to the palm, for the back of a mesh.
    let has_line = || config.palm_offset.position != Vec3::ZERO || hand.interactor.eyes().is_some();
    (!looks_farther
        && hand.focus().is_none()
        && !has_line()
        && hand.state(|state| state.motion.pinch.is_none()))
    .then_some(())?;
    let centre = hand.interactor.transform()?.origin.to_core();
    Some((hand.interactor.space()?, config.collision_mask, centre, radius))
        .filter(|_| centre.is_finite())
}

/// Says for each hand whether its search is sure to find nothing.
pub fn hands_in_the_open(hub: &Hub, hands: &[&Rc<Hand>]) -> Vec<bool> {
    let mut included = vec![false; hands.len()];
    let rounds = &mut hub.schedule.borrow_mut().rounds_without_broad_phase;
    if hands.len() < LEAST_HANDS || *rounds > 0 || !hub.registry.borrow().pouches.is_empty() {
        *rounds = rounds.saturating_sub(u8::from(!hands.is_empty()));
        return included;
    }
    let (mut world, mut mask, mut low, mut high) = (None, 0, Vec3::MAX, Vec3::MIN);
    for (hand, included) in hands.iter().zip(&mut included) {
        if let Some((space, layers, centre, radius)) = lone_sphere(hand)
            && *world.get_or_insert(space) == space
        {
            (*included, mask, low, high) =
                (true, mask | layers, low.min(centre - radius), high.max(centre + radius));
        }
    }
    if !world.is_some_and(|space| space.is_box_empty(&hands[0].probe, [low, high], mask)) {
        *rounds = ROUNDS_AFTER_HIT;
        included.fill(false);
    }
    included
}
