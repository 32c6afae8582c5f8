//! How far and how wide a hand reaches for one target, which may set its own distance and angle.

use glam::Vec3;
use interaction_core::search::angle_off;

use super::{Found, Search};
use crate::hub::{Attempt, Reach, Site, Target, UseContext};

/// Jolt's nearest point is a few millimetres off at an edge.
const IMPRECISION: f32 = 0.01;

pub(super) fn view_point(target: &Target) -> Option<Vec3> {
    target.outlook().map(|outlook| outlook.point).or_else(|| Some(target.pose()?.position))
}

impl Search<'_> {
    /// How much farther than the hand's own reach a search must look for things to use.
    pub fn stretch(&self) -> f32 {
        self.stretch_to(self.hub.use_distance_at(self.origin(), self.own_range()))
    }

    /// A near hand must touch what it uses, and triggers have the size that they have.
    fn stretch_to(&self, distance: f32) -> f32 {
        match self.settings.reach {
            Reach::Near { .. } => 0.0,
            _ => (distance - self.own_range()).max(0.0),
        }
    }

    fn own_range(&self) -> f32 {
        match self.settings.reach {
            Reach::Cone { .. } if !self.hand.interactor.triggers().is_empty() => f32::INFINITY,
            Reach::Ray { distance, .. } | Reach::Cone { distance } => distance,
            Reach::Near { radius } => radius,
        }
    }

    pub(super) fn range(&self, target: &Target, deed: Attempt) -> f32 {
        let own = self.own_range();
        let set = target
            .outlook()
            .and_then(|outlook| outlook.max_distance)
            .filter(|_| deed == Attempt::Use);
        set.map_or(own, |distance| distance.min(own + self.stretch_to(distance)))
    }

    pub fn is_in_range(&self, found: &Found, deed: Attempt, tolerance: f32) -> bool {
        if found.distant {
            return deed != Attempt::Use;
        }
        found.distance <= self.range(&found.target, deed) + tolerance + IMPRECISION
    }

    /// As [`reach`](Self::reach), as far as the target can be used from.
    pub fn reach_to_use(&self, target: &Target, tolerance: f32) -> Option<Found> {
        let set = target.outlook().and_then(|outlook| outlook.max_distance);
        let stretch = set.map_or(0.0, |distance| self.stretch_to(distance));
        self.reach(target, stretch + tolerance)
            .filter(|found| self.is_in_range(found, Attempt::Use, tolerance))
    }

    pub(super) fn angle_to(&self, target: &Target) -> f32 {
        view_point(target).map_or(0.0, |point| angle_off(self.pose, point))
    }

    /// A ray is on its target anyway, so only the target's own angle can narrow it.
    pub fn is_in_view(&self, target: &Target, deed: Attempt, tolerance: f32) -> bool {
        let set = || target.outlook()?.view_angle;
        let width = match self.settings.reach {
            Reach::Cone { .. } => set().or(Some(self.settings.view_angle)),
            Reach::Ray { .. } if deed == Attempt::Use => set(),
            Reach::Ray { .. } | Reach::Near { .. } => None,
        };
        width.is_none_or(|width| self.angle_to(target) <= width / 2.0 + tolerance)
    }

    pub fn encounter<'a>(&'a self, found: &'a Found, tolerance: f32) -> UseContext<'a> {
        UseContext {
            site: Site { hub: self.hub, target: &found.target },
            hand: self.hand,
            distance: found.distance,
            angle: self.angle_to(&found.target),
            in_view: self.is_in_view(&found.target, Attempt::Use, tolerance),
            footing: self.hand.footing(self.posture).map(|footing| (footing, tolerance)),
        }
    }
}
