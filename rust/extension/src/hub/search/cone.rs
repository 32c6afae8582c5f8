//! Searches that look all round the hand: the cone, and what is nearby.

use std::rc::Rc;

use godot::classes::Area3D;
use godot::prelude::*;
use interaction_core::search::Rank;

use super::range::view_point;
use super::{Found, Search, Wanted};
use crate::engine::casts::Cast;
use crate::engine::convert::ToEngine;
use crate::hub::{Attempt, Reach, Target};
use crate::world::{Hit, pose_of};

/// How far past a target's own points its nearest collider is looked for.
const MARGIN: f32 = 1.0;

/// All the colliders within a radius of the hand, each with its target.
struct Surroundings {
    radius: f32,
    colliders: Vec<(Rid, Option<Rc<Target>>)>,
}

fn distinct(targets: impl IntoIterator<Item = Rc<Target>>) -> Vec<Rc<Target>> {
    let mut targets: Vec<_> = targets.into_iter().collect();
    targets.sort_by_key(|target| target.id);
    targets.dedup_by_key(|target| target.id);
    targets
}

impl Surroundings {
    fn targets(&self) -> impl Iterator<Item = Rc<Target>> {
        self.colliders.iter().filter_map(|(_, target)| target.clone())
    }
}

impl Search<'_> {
    /// The `wanted` targets in reach, in view and in sight, best first.
    pub(super) fn in_cone(&self, distance: f32, wanted: Wanted) -> Vec<Found> {
        let in_view = |target: &Target| self.is_in_view(target, Attempt::Use, 0.0);
        let (around, targets) = self.in_reach(distance, 0.0, in_view);
        let seen = targets.into_iter().filter_map(|target| self.sight(&around, target));
        let mut ranked: Vec<_> =
            seen.filter(wanted).map(|found| (self.rank(&found), found)).collect();
        ranked.retain(|(_, found)| found.target.is_present());
        ranked.sort_by(|(a, _), (b, _)| a.best_first(*b));
        ranked.into_iter().map(|(_, found)| found).collect()
    }

    pub(super) fn reach_in_cone(
        &self,
        target: &Target,
        distance: f32,
        extra: f32,
    ) -> Option<Found> {
        let (around, targets) = self.in_reach(distance, extra, |other| other.id == target.id);
        self.sight(&around, targets.into_iter().next()?)
    }

    /// The targets within `radius` or in a cone's reach, each with where it is seen, if it is.
    pub fn surroundings(&self, radius: f32) -> Vec<(Rc<Target>, Option<Found>)> {
        let mut targets = Vec::new();
        let mut widest = None;
        if let Reach::Cone { distance } = self.settings.reach {
            let (around, in_reach) = self.in_reach(distance, 0.0, |_| true);
            (widest, targets) = (Some(around), in_reach);
        }
        if radius > 0.0 {
            let around = self.look_around(radius);
            targets.extend(around.targets());
            widest = widest.filter(|cone| cone.radius > radius).or(Some(around));
        }
        let seen = |target: Rc<Target>| {
            (target.clone(), widest.as_ref().and_then(|around| self.sight(around, target)))
        };
        distinct(targets).into_iter().map(seen).collect()
    }

    /// Where a target that is near enough to use can be seen, wherever the hand points.
    pub fn glimpse(&self, target: &Target, tolerance: f32) -> Option<Found> {
        let around = self.look_around(self.finite_range(target) + tolerance);
        self.sight(&around, around.targets().find(|near| near.id == target.id)?)
    }

    /// Whether a target is near enough to use, or within `least`, even if it is hidden.
    pub fn is_near(&self, target: &Target, least: f32, slack: f32) -> bool {
        let radius = self.finite_range(target).max(least) + slack;
        let is_it = |near: Rc<Target>| near.id == target.id;
        // A seat may turn its collider off for the one who sits.
        view_point(target).is_some_and(|point| point.distance(self.origin()) <= radius)
            || self.look_around(radius).targets().any(is_it)
            || self.in_triggers(slack).into_iter().flatten().any(is_it)
    }

    /// Triggers have no radius.
    fn finite_range(&self, target: &Target) -> f32 {
        Some(self.range(target, Attempt::Use)).filter(|range| range.is_finite()).unwrap_or(0.0)
    }

    fn rank(&self, found: &Found) -> Rank {
        let encounter = self.encounter(found, 0.0);
        let priority = || found.target.outlook().map_or(0.0, |outlook| outlook.priority as f64);
        Rank {
            score: self.hand.interactor.score(&encounter).unwrap_or_else(priority),
            angle: encounter.angle,
        }
    }

    fn in_reach(
        &self,
        distance: f32,
        extra: f32,
        wanted: impl Fn(&Target) -> bool,
    ) -> (Surroundings, Vec<Rc<Target>>) {
        let Some(mut targets) = self.in_triggers(extra) else {
            let around = self.look_around(distance + extra);
            let mut targets = distinct(around.targets());
            targets.retain(|target| wanted(target));
            return (around, targets);
        };
        targets.retain(|target| wanted(target));
        let points = targets
            .iter()
            .flat_map(|target| [view_point(target), target.pose().map(|pose| pose.position)]);
        let farthest =
            points.flatten().map(|point| point.distance(self.origin())).fold(0.0, f32::max);
        (self.look_around(farthest + MARGIN), targets)
    }

    /// None for a hand that goes by no triggers.
    pub(super) fn in_triggers(&self, margin: f32) -> Option<Vec<Rc<Target>>> {
        let is_cone = matches!(self.settings.reach, Reach::Cone { .. });
        let triggers =
            is_cone.then(|| self.hand.interactor.triggers()).filter(|all| !all.is_empty())?;
        let overlaps = |trigger: Gd<Area3D>| -> Option<Vec<Hit>> {
            let place = self.place_of(&trigger)?;
            Some(self.space.inside(&trigger.up(), place, margin, self.settings.collision_mask))
        };
        let hits = triggers.into_iter().filter_map(overlaps).flatten();
        Some(distinct(hits.filter_map(|hit| self.target_of(hit))))
    }

    /// Where a trigger is in the posture that is searched from, which may be a client's.
    fn place_of(&self, trigger: &Gd<Area3D>) -> Option<Transform3D> {
        let now = pose_of(trigger).map(|_| trigger.get_global_transform())?;
        let carriers = [
            (self.hand.node.in_tree()?, self.pose),
            (self.hand.interactor.pawn()?, self.posture.pawn),
        ];
        let carrier = carriers.into_iter().find(|(node, _)| node.is_ancestor_of(trigger));
        let shift = carrier.and_then(|(node, pose)| Some(pose * pose_of(&node)?.inverse()));
        Some(shift.unwrap_or_default().to_engine() * now)
    }

    fn look_around(&self, radius: f32) -> Surroundings {
        let hits = self.space.within(
            &self.hand.probe,
            self.origin(),
            radius,
            self.settings.collision_mask,
        );
        let colliders = hits.into_iter().map(|hit| (hit.rid, self.target_of(hit))).collect();
        Surroundings { radius, colliders }
    }

    /// Where the hand is nearest to a target, whatever is between them.
    pub(super) fn nearest_point(&self, target: &Rc<Target>) -> Option<Found> {
        let radius = target.pose()?.position.distance(self.origin()) + MARGIN;
        self.nearest_among(&self.look_around(radius), target)
    }

    fn nearest_among(&self, around: &Surroundings, target: &Rc<Target>) -> Option<Found> {
        let (origin, probe, mask) = (self.origin(), &self.hand.probe, self.settings.collision_mask);
        let is_own =
            |other: &Option<Rc<Target>>| other.as_ref().is_some_and(|other| other.id == target.id);
        let others: Vec<_> = around
            .colliders
            .iter()
            .filter(|(_, other)| !is_own(other))
            .map(|&(rid, _)| rid)
            .collect();
        (self.space.around(probe, origin, mask, &others))
            .or_else(|| self.space.nearest(probe, origin, around.radius, mask, &others))
            .filter(|&hit| is_own(&self.target_of(hit)))
            .map(|hit| self.found(target.clone(), hit.point))
    }

    /// A target is seen on the way to its view point, or else where it is nearest.
    fn sight(&self, around: &Surroundings, target: Rc<Target>) -> Option<Found> {
        let (origin, nearest) = (self.origin(), self.nearest_among(around, &target));
        let ahead =
            self.along_ray([origin, view_point(&target)?], &|found| found.target.id == target.id);
        let distance = nearest.iter().chain(&ahead).map(|found| found.distance).reduce(f32::min)?;
        let seen = ahead.into_iter().chain(nearest).find(|found| self.is_visible(origin, found))?;
        Some(Found { distance, ..seen })
    }
}
