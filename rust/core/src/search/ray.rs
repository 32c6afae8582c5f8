//! Searches along a line, and among what is near a point.

use glam::Vec3;
use smallvec::SmallVec;

use super::{Found, Hit, Ray, Search, SearchWorld};
use crate::scene::TargetId;

/// Says whether a search is to stop at a target. It may ask scripts.
pub type Wanted<'a> = &'a mut dyn FnMut(&Found) -> bool;

impl<W: SearchWorld> Search<W> {
    pub(super) fn along_ray(&self, line: [Vec3; 2], wanted: Wanted) -> Option<Found> {
        self.first_unless_blocked(self.ray_hits(line, Ray::BodiesAndAreas), wanted)
    }

    pub(super) fn in_sweep(&self, line: [Vec3; 2], radius: f32, wanted: Wanted) -> Option<Found> {
        let start = line[0];
        // What the sphere starts in does not stop it: the player may be standing by a wall.
        let around: SmallVec<[_; 2]> = self.colliders_near(start, radius).collect();
        let ahead =
            around.iter().copied().filter(|hit| (hit.point - start).dot(self.pose.forward()) > 0.0);
        self.first_visible(start, ahead, wanted).or_else(|| {
            let skipped = around.iter().map(|hit| hit.collider).collect();
            let hits = self.hits(skipped, |among| self.world.sweep(line, radius, among));
            self.first_unless_blocked(hits, wanted).filter(|found| self.is_visible(start, found))
        })
    }

    pub(super) fn first_visible(
        &self,
        from: Vec3,
        hits: impl Iterator<Item = Hit<W::Collider>>,
        wanted: Wanted,
    ) -> Option<Found> {
        hits.filter_map(|hit| Some(self.found(self.world.target_of(hit.collider)?, hit.point)))
            .find(|found| self.is_visible(from, found) && wanted(found))
    }

    fn first_unless_blocked(
        &self,
        hits: impl Iterator<Item = Hit<W::Collider>>,
        wanted: Wanted,
    ) -> Option<Found> {
        // Once a target is in the way, only what that is a part of can still be found.
        let mut behind_parts: Option<SmallVec<[TargetId; 2]>> = None;
        for Hit { collider, point } in hits {
            let target = self.world.target_of(collider);
            let is_open =
                |target: &TargetId| behind_parts.as_ref().is_none_or(|all| all.contains(target));
            let found = target.filter(is_open).map(|target| self.found(target, point));
            if let Some(found) = found.filter(&mut *wanted) {
                return Some(found);
            }
            if !self.world.is_transparent(collider, target) {
                let wholes: SmallVec<_> = self.wholes(target?).skip(1).filter(is_open).collect();
                behind_parts = Some(Some(wholes).filter(|wholes| !wholes.is_empty())?);
            }
        }
        None
    }
}
