//! Searches that look all round the hand: the cone, and what is nearby.

use super::ray::Wanted;
use super::{Among, Attempt, Found, Rank, Search, SearchWorld};
use crate::hand::Reach;
use crate::scene::TargetId;

/// How far past a target's own points its nearest collider is looked for.
const MARGIN: f32 = 1.0;

/// All the colliders within a radius of the hand, each with its target.
struct Surroundings<'a, W: SearchWorld> {
    search: &'a Search<W>,
    radius: f32,
    colliders: Vec<(W::Collider, Option<TargetId>)>,
}

fn distinct(targets: impl IntoIterator<Item = TargetId>) -> Vec<TargetId> {
    let mut targets: Vec<_> = targets.into_iter().collect();
    targets.sort_unstable();
    targets.dedup();
    targets
}

impl<'a, W: SearchWorld> Surroundings<'a, W> {
    fn within(search: &'a Search<W>, radius: f32) -> Self {
        let all = search.world.within(search.origin(), radius, search.mask).into_iter();
        let colliders = all.map(|one| (one, search.world.target_of(one))).collect();
        Self { search, radius, colliders }
    }

    /// With the `wanted` targets that a cone reaches.
    fn in_reach(
        search: &'a Search<W>,
        distance: f32,
        extra: f32,
        wanted: impl Fn(TargetId) -> bool,
    ) -> (Self, Vec<TargetId>) {
        let Some(mut targets) = search.in_triggers(extra) else {
            let around = Self::within(search, distance + extra);
            let targets = distinct(around.targets()).into_iter().filter(|&id| wanted(id)).collect();
            return (around, targets);
        };
        targets.retain(|&target| wanted(target));
        let points =
            targets.iter().flat_map(|&id| [search.view_point(id), search.world.position(id)]);
        let farthest =
            points.flatten().map(|point| point.distance(search.origin())).fold(0.0, f32::max);
        (Self::within(search, farthest + MARGIN), targets)
    }

    fn targets(&self) -> impl Iterator<Item = TargetId> {
        self.colliders.iter().filter_map(|&(_, target)| target)
    }

    fn nearest(&self, target: TargetId) -> Option<Found> {
        let (search, origin) = (self.search, self.search.origin());
        let others = self.colliders.iter().filter(|&&(_, other)| other != Some(target));
        let others: Vec<_> = others.map(|&(collider, _)| collider).collect();
        let among = Among { mask: search.mask, except: &others };
        let inside = search.world.around(origin, among);
        let hit = inside.or_else(|| search.world.nearest(origin, self.radius, among));
        hit.filter(|&hit| search.is_on(hit, target)).map(|hit| search.found(target, hit.point))
    }

    /// A target is seen on the way to its view point, or else where it is nearest.
    fn sight(&self, target: TargetId) -> Option<Found> {
        let (search, origin, nearest) = (self.search, self.search.origin(), self.nearest(target));
        let line = [origin, search.view_point(target)?];
        let ahead = search.along_ray(line, &mut |found| found.target == target);
        let distance = nearest.iter().chain(&ahead).map(|found| found.distance).reduce(f32::min)?;
        let seen =
            ahead.into_iter().chain(nearest).find(|found| search.is_visible(origin, found))?;
        Some(Found { distance, ..seen })
    }
}

impl<W: SearchWorld> Search<W> {
    /// The `wanted` targets in reach, in view and in sight, best first.
    pub(super) fn in_cone(&self, distance: f32, wanted: Wanted) -> Vec<Found> {
        let in_view = |target| self.is_in_view(target, Attempt::Use, 0.0);
        let (around, targets) = Surroundings::in_reach(self, distance, 0.0, in_view);
        let rank = |found: &Found| {
            let angle = self.angle_to(found.target);
            let priority =
                || self.world.outlook(found.target).map_or(0.0, |outlook| outlook.priority as f64);
            Rank { score: self.world.score(found, angle).unwrap_or_else(priority), angle }
        };
        let seen = targets.into_iter().filter_map(|target| around.sight(target));
        let mut ranked: Vec<_> = seen.filter(wanted).map(|found| (rank(&found), found)).collect();
        ranked.retain(|(_, found)| self.world.is_present(found.target));
        ranked.sort_by(|(a, _), (b, _)| a.best_first(*b));
        ranked.into_iter().map(|(_, found)| found).collect()
    }

    pub(super) fn meet_in_cone(&self, id: TargetId, distance: f32, extra: f32) -> Option<Found> {
        let (around, targets) = Surroundings::in_reach(self, distance, extra, |other| other == id);
        around.sight(*targets.first()?)
    }

    /// The targets within `radius` or in a cone's reach, each with where it is seen, if it is.
    pub fn surroundings(&self, radius: f32) -> Vec<(TargetId, Option<Found>)> {
        let (mut widest, mut targets) = (None, Vec::new());
        if let Reach::Cone { distance } = self.reach {
            let (around, in_reach) = Surroundings::in_reach(self, distance, 0.0, |_| true);
            (widest, targets) = (Some(around), in_reach);
        }
        if radius > 0.0 {
            let around = Surroundings::within(self, radius);
            targets.extend(around.targets());
            widest = widest.filter(|cone| cone.radius > radius).or(Some(around));
        }
        let Some(around) = widest else { return Vec::new() };
        distinct(targets).into_iter().map(|target| (target, around.sight(target))).collect()
    }

    /// Where a target that is near enough to use can be seen, wherever the hand points.
    pub fn glimpse(&self, target: TargetId, tolerance: f32) -> Option<Found> {
        let around = Surroundings::within(self, self.finite_range(target) + tolerance);
        around.sight(around.targets().find(|&near| near == target)?)
    }

    /// Whether a target is near enough to use, or within `least`, even if it is hidden.
    pub fn is_near(&self, target: TargetId, least: f32, slack: f32) -> bool {
        let radius = self.finite_range(target).max(least) + slack;
        // A seat may turn its collider off for the one who sits.
        self.view_point(target).is_some_and(|point| point.distance(self.origin()) <= radius)
            || Surroundings::within(self, radius).targets().any(|near| near == target)
            || self.in_triggers(slack).is_some_and(|inside| inside.contains(&target))
    }

    /// Triggers have no radius.
    fn finite_range(&self, target: TargetId) -> f32 {
        Some(self.range(target, Attempt::Use)).filter(|range| range.is_finite()).unwrap_or(0.0)
    }

    /// None for a hand that goes by no triggers.
    pub fn in_triggers(&self, margin: f32) -> Option<Vec<TargetId>> {
        let inside = || self.world.in_triggers(self.pose, self.posture.pawn, margin, self.mask);
        let inside = self.uses_triggers().then(inside)?;
        Some(distinct(inside.into_iter().filter_map(|collider| self.world.target_of(collider))))
    }

    /// Where the hand is nearest to a target, whatever is between them.
    pub fn nearest_point(&self, target: TargetId) -> Option<Found> {
        let radius = self.world.position(target)?.distance(self.origin()) + MARGIN;
        Surroundings::within(self, radius).nearest(target)
    }
}
