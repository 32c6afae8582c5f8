//! The targets that set their own `max_distance`. A search looks farther only when one is about.

use std::collections::BTreeSet;

use glam::Vec3;

use crate::FastMap;
use crate::scene::TargetId;

/// How much nearer than its view point a target's collider may be.
const LARGEST_TARGET: f32 = 10.0;

/// Distances are kept as their bits, which sort as they do.
#[derive(Debug, Default)]
pub struct LongRange {
    by_distance: BTreeSet<(u32, TargetId)>,
    distances: FastMap<TargetId, u32>,
}

impl LongRange {
    pub fn set(&mut self, target: TargetId, distance: Option<f32>) {
        if let Some(bits) = self.distances.remove(&target) {
            self.by_distance.remove(&(bits, target));
        }
        if let Some(bits) = distance.filter(|&distance| distance > 0.0).map(f32::to_bits) {
            self.by_distance.insert((bits, target));
            self.distances.insert(target, bits);
        }
    }

    /// How far a hand at `origin` has to look for things to use: at least its own `reach`.
    pub fn at(&self, origin: Vec3, reach: f32, point_of: impl Fn(TargetId) -> Option<Vec3>) -> f32 {
        let longest_first =
            self.by_distance.iter().rev().map(|&(bits, id)| (f32::from_bits(bits), id));
        let is_about = |&(distance, id): &(f32, TargetId)| {
            point_of(id).is_some_and(|point| point.distance(origin) <= distance + LARGEST_TARGET)
        };
        let longer = longest_first.take_while(|&(distance, _)| distance > reach).find(is_about);
        longer.map_or(reach, |(distance, _)| distance)
    }
}
