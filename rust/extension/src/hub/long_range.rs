//! The targets that set their own `max_distance`. A search looks farther only when one is about.

use std::cell::RefCell;
use std::collections::{BTreeSet, HashMap};

use glam::Vec3;
use interaction_core::scene::TargetId;

use super::Hub;

/// How much nearer than its view point a target's collider may be.
const LARGEST_TARGET: f32 = 10.0;

/// Distances are kept as their bits, which sort as they do.
#[derive(Default)]
pub struct LongRange {
    by_distance: RefCell<BTreeSet<(u32, TargetId)>>,
    distances: RefCell<HashMap<TargetId, u32>>,
}

impl Hub {
    pub fn set_use_distance(&self, target: TargetId, distance: Option<f32>) {
        let LongRange { by_distance, distances } = &self.long_range;
        let (mut by_distance, mut distances) = (by_distance.borrow_mut(), distances.borrow_mut());
        if let Some(bits) = distances.remove(&target) {
            by_distance.remove(&(bits, target));
        }
        if let Some(bits) = distance.filter(|&distance| distance > 0.0).map(f32::to_bits) {
            by_distance.insert((bits, target));
            distances.insert(target, bits);
        }
    }

    /// How far a hand at `origin` has to look for things to use, which is at least its own `reach`.
    pub(super) fn use_distance_at(&self, origin: Vec3, reach: f32) -> f32 {
        let by_distance = self.long_range.by_distance.borrow();
        let longer = by_distance.iter().rev().map(|&(bits, id)| (f32::from_bits(bits), id));
        let is_about = |&(distance, id): &(f32, TargetId)| {
            let outlook = self.target(id).and_then(|target| target.outlook());
            outlook
                .is_some_and(|outlook| outlook.point.distance(origin) <= distance + LARGEST_TARGET)
        };
        longer
            .take_while(|&(distance, _)| distance > reach)
            .find(is_about)
            .map_or(reach, |(distance, _)| distance)
    }
}
