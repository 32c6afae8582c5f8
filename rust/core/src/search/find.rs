//! What a hand finds, with whichever reach it has, and which of that it focuses.

use super::ray::Wanted;
use super::{Attempt, Found, Search, SearchWorld};
use crate::hand::Reach;
use crate::scene::TargetId;

/// How much nearer a rival must be to take a near hand's focus.
/// Well above what tracking noise can make of two equal distances.
const FOCUS_HYSTERESIS: f32 = 0.015;
/// A palm this near to a grip point is on it, whatever else it touches.
const ON_GRIP_POINT: f32 = 0.06;

impl<W: SearchWorld> Search<W> {
    /// The first target that is `wanted`, within the hand's reach plus `extra`.
    fn find(&self, extra: f32, wanted: Wanted) -> Option<Found> {
        match self.reach {
            Reach::Near { radius } => {
                let centre = self.origin();
                self.first_visible(centre, self.colliders_near(centre, radius + extra), wanted)
            }
            Reach::Cone { distance } => self.in_cone(distance + extra, wanted).into_iter().next(),
            Reach::Ray { distance, radius } => {
                let line = self.line_ahead(distance + extra);
                // The ray goes first: a sphere would meet the table before the small thing on it.
                self.along_ray(line, wanted)
                    .or_else(|| (radius > 0.0).then(|| self.in_sweep(line, radius, wanted))?)
            }
        }
    }

    /// Every target that is `wanted`, best first.
    pub fn find_all(&self, extra: f32, wanted: Wanted) -> Vec<TargetId> {
        if let Reach::Cone { distance } = self.reach {
            let ranked = self.in_cone(distance + extra, wanted);
            return ranked.iter().map(|found| found.target).collect();
        }
        let mut all = Vec::new();
        self.find(extra, &mut |found| {
            if !all.contains(&found.target) && wanted(found) {
                all.push(found.target);
            }
            false
        });
        all
    }

    /// Where the search meets one target, if it does. A cone meets it at any angle.
    fn meet_now(&self, target: TargetId, extra: f32) -> Option<Found> {
        self.world.update_colliders(target).then_some(())?;
        self.meet(target, extra).or_else(|| {
            let lag = self.world.collider_lag(target)?;
            Some(self.found(target, lag.inverse() * self.moved(lag).meet(target, extra)?.contact))
        })
    }

    /// As [`meet_now`](Self::meet_now), going by where physics has the target.
    pub fn meet(&self, target: TargetId, extra: f32) -> Option<Found> {
        match self.reach {
            Reach::Cone { distance } => self.meet_in_cone(target, distance, extra),
            Reach::Near { radius } => {
                let near = self.colliders_near(self.origin(), radius + extra);
                let own = near.filter(|&hit| self.is_on(hit, target));
                self.first_visible(self.origin(), own, &mut |_| true)
            }
            Reach::Ray { .. } => self.find(extra, &mut |found| found.target == target),
        }
    }

    /// As [`meet_now`](Self::meet_now) for a grab, which may also be made from afar.
    pub fn reach_to_grab(&self, target: TargetId) -> Option<Found> {
        self.meet_now(target, 0.0).or_else(|| self.afar(&mut |found| found.target == target))
    }

    /// As [`meet_now`](Self::meet_now), as far as the target can be used from.
    pub fn reach_to_use(&self, target: TargetId, tolerance: f32) -> Option<Found> {
        let set = self.world.outlook(target).and_then(|outlook| outlook.max_distance);
        let stretch = set.map_or(0.0, |distance| self.stretch_to(distance));
        self.meet_now(target, stretch + tolerance)
            .filter(|found| self.is_in_range(found, Attempt::Use, tolerance))
    }

    /// What a near hand's far reach meets, if it is `wanted` and free, and the hand does not touch it.
    fn afar(&self, wanted: Wanted) -> Option<Found> {
        let distant = |found: &Found| Found { distant: true, ..*found };
        let is_wanted =
            &mut |found: &Found| self.world.can_be_fetched(found.target) && wanted(&distant(found));
        let found = self.far()?.find(0.0, is_wanted)?;
        self.meet_now(found.target, 0.0).is_none().then(|| distant(&found))
    }

    /// The next focus of a hand whose focus is `focus`. `suits` says what it could take or use.
    pub fn choose_focus(&self, focus: Option<TargetId>, suits: Wanted) -> Option<Found> {
        let found = match self.reach {
            Reach::Near { radius } => self.choose_near(radius, focus, suits),
            _ => self.find(self.stretch(), suits),
        };
        found.or_else(|| self.afar(suits))
    }

    /// The nearest target that suits, unless the focus does too and is about as near.
    fn choose_near(&self, radius: f32, focus: Option<TargetId>, suits: Wanted) -> Option<Found> {
        let (centre, mut best) = (self.origin(), None::<Found>);
        for hit in self.colliders_near(centre, radius) {
            let distance = hit.point.distance(centre);
            if !best.is_none_or(|best| distance < best.distance + FOCUS_HYSTERESIS * self.scale) {
                break;
            }
            let target = self.world.target_of(hit.collider);
            let target = target.filter(|&target| best.is_none() || Some(target) == focus);
            let Some(found) = target.map(|target| self.found(target, hit.point)) else { continue };
            if self.is_visible(centre, &found) && suits(&found) {
                best = Some(found);
                if focus.is_none_or(|focus| focus == found.target) {
                    break;
                }
            }
        }
        best.map(|part| self.gripped_whole(part, focus, suits).unwrap_or(part))
    }

    /// What `part` is a part of, if the palm is on a grip point of that.
    fn gripped_whole(&self, part: Found, focus: Option<TargetId>, suits: Wanted) -> Option<Found> {
        let palm = self.origin();
        let distance = |target| Some(self.world.grip_point(target, palm)?.distance(palm));
        // A grip point's radius may take in the whole item, and the part must stay within reach.
        let to_part = || {
            let origin =
                || Some(self.world.position(part.target)?.distance(palm).max(ON_GRIP_POINT));
            distance(part.target).or_else(origin).unwrap_or_default()
        };
        self.wholes(part.target).skip(1).find_map(|whole| {
            let slack = if focus == Some(whole) { FOCUS_HYSTERESIS * self.scale } else { 0.0 };
            (distance(whole)? <= to_part() + slack)
                .then(|| self.meet(whole, 0.0))?
                .filter(&mut *suits)
        })
    }

    /// What a request that names no target is about: the focus, or else whatever is aimed at.
    pub fn choose_subject(
        &self,
        focus: Option<TargetId>,
        suits: Wanted,
        is_held_by_pawn: impl Fn(TargetId) -> bool,
    ) -> Option<TargetId> {
        // The hand may have moved on since the focus was searched for.
        let focused = focus.and_then(|focus| self.meet_now(focus, 0.0));
        let usable_from_here = &mut |found: &Found| self.is_in_range(found, Attempt::Use, 0.0);
        let aimed = focused
            .filter(|found| self.is_in_view(found.target, Attempt::Grab { at: found.point }, 0.0))
            .or_else(|| self.choose_focus(focus, suits))
            // The item in the pawn's other hand counts only if there is nothing behind it.
            .or_else(|| self.find(0.0, &mut |found| !is_held_by_pawn(found.target)))
            .or_else(|| self.find(0.0, &mut |_| true))
            .or_else(|| self.afar(&mut |_| true))
            .or_else(|| self.find(self.stretch(), usable_from_here));
        aimed.map(|found| found.target).or(focus)
    }
}
