//! What the developer probably means, when the search has found no target at all.

use interaction_core::hand::Reach;
use interaction_core::search::{Ray, SearchWorld};

use super::misses::{blocker, line_ahead, name};
use crate::prelude::*;
use crate::search::{Hit, Search};

/// How far past a near hand's radius a target counts as only just missed.
const NEAR_MISS: f32 = 0.5;

/// A target that is pointed at on any layer, or else the nearest around.
pub fn suspect(search: &Search) -> Option<TargetId> {
    let mut wide = *search;
    wide.mask = u32::MAX;
    let distance = |hit: Hit| hit.point.distance(search.origin());
    let (hub, hand) = (search.world.hub, search.world.hand);
    let is_other = |&id: &_| hub.target(id).is_some_and(|other| !hub.travels_with(hand, &other));

    let wall = blocker(search, line_ahead(search), Ray::BodiesAndAreas, None);
    let limit = wall.map_or(f32::INFINITY, |wall| distance(wall) + NEAR_MISS);
    let ahead = wide
        .ray_hits(line_ahead(search), Ray::BodiesAndAreas)
        .take_while(|&hit| distance(hit) <= limit.max(hand.config().trace_distance))
        .find_map(|hit| search.world.target_of(hit.collider).filter(is_other));
    let radius = match search.reach {
        Reach::Near { radius } => radius + NEAR_MISS,
        Reach::Cone { distance: reach } if wall.is_none_or(|wall| distance(wall) > reach) => reach,
        _ => return ahead,
    };
    let mut around = wide.colliders_near(search.origin(), radius);
    ahead.or_else(|| around.find_map(|hit| search.world.target_of(hit.collider).filter(is_other)))
}

/// For a search that has no [suspect](suspect) either.
pub fn explain_emptiness(search: &Search) -> String {
    let distance = |hit: Hit| hit.point.distance(search.origin());
    let in_reach = |&hit: &Hit| distance(hit) <= search.world.hand.config().trace_distance;
    let ahead = || blocker(search, line_ahead(search), Ray::BodiesAndAreas, None).filter(in_reach);
    let met = match search.reach {
        Reach::Near { radius } => search
            .colliders_near(search.origin(), radius)
            .find(|&hit| search.blocks(hit))
            .or_else(|| search.far_reach.and_then(|_| ahead())),
        _ => ahead(),
    };
    let Some(hit) = met else {
        return "No target is in reach. Point the hand's -Z at one, or name the target to explain().".into();
    };
    let (name, distance) = (name(search, hit), distance(hit));
    format!(
        "The hand meets {name}, {distance:.2} m away, which belongs to no target. Add a ManipulationNode or an InteractableNode under it, or take its layer out of the hand's collision_mask."
    )
}
