//! Whether a hand is where an arm could be: in sight, or a short way round something.

use glam::Vec3;

use super::sight::{CONTACT_SLACK, Search};
use super::world::{Ray, SearchWorld};
use crate::hand::{IsClear, Reach, Route};
use crate::scene::TargetId;

/// How far a near hand may be from a target and still count as being in it.
const MAX_TOUCH: f32 = 0.3;

impl<W: SearchWorld> Search<W> {
    /// Whether nothing solid lies from the pawn's body to its eyes, and a way is open from those to the hand.
    ///
    /// A hand is not hidden by a target that it touches or is in. With `subject`, only by that one.
    pub fn is_hand_in_sight(&self, subject: Option<TargetId>) -> bool {
        if !self.checks_sight {
            return true;
        }
        let (body, hand) = (self.body(), self.pose.position);
        let (eyes, is_clear) = (self.lookout(body), &|line| self.is_open_for(subject, line));
        let route = || {
            self.posture
                .route
                .map(|route| route.moved(self.posture.pawn))
                .or_else(|| self.find_route(eyes, is_clear))
        };
        body.is_none_or(|body| self.is_clear([body, eyes], Ray::Bodies, |_| false))
            && (is_clear([eyes, hand])
                || route().is_some_and(|route| route.is_open(eyes, hand, self.scale, is_clear)))
    }

    /// Whether nothing but `subject` lies between `point` and either the palm or the eyes.
    pub fn sees(&self, point: Vec3, subject: TargetId) -> bool {
        [self.palm.position, self.eyes]
            .into_iter()
            .any(|from| self.is_clear([from, point], Ray::Bodies, |target| target == subject))
    }

    /// What a server needs to be told of a hidden hand, relative to the pawn.
    pub fn route(&self, subject: Option<TargetId>) -> Option<Route> {
        let (eyes, is_clear) = (self.lookout(self.body()), &|line| self.is_open_for(subject, line));
        let route =
            (!is_clear([eyes, self.pose.position])).then(|| self.find_route(eyes, is_clear))??;
        Some(route.moved(self.posture.pawn.inverse()))
    }

    pub fn check_trail(&self) {
        let is_clear = |line| self.is_clear(line, Ray::Bodies, |_| false);
        let eyes = if self.is_at_eyes() { self.lookout(self.body()) } else { self.eyes };
        self.world.with_trail(|trail| trail.check(eyes, &is_clear));
    }

    pub fn is_at_eyes(&self) -> bool {
        self.eyes.distance(self.pose.position) < 1e-3
    }

    /// Where the hand is seen from. With no eyes apart from it, that is the pawn's body.
    fn lookout(&self, body: Option<Vec3>) -> Vec3 {
        body.filter(|_| self.is_at_eyes()).unwrap_or(self.eyes)
    }

    fn find_route(&self, eyes: Vec3, is_clear: IsClear) -> Option<Route> {
        self.check_trail();
        self.world.with_trail(|trail| trail.find_route(eyes, self.pose.position, is_clear))
    }

    fn is_open_for(&self, subject: Option<TargetId>, line: [Vec3; 2]) -> bool {
        let (centre, radius) = match self.reach {
            Reach::Near { radius } => (self.palm.position, radius.min(MAX_TOUCH * self.scale)),
            _ => (self.pose.position, CONTACT_SLACK),
        };
        let is_touched = |target| {
            subject.is_none_or(|subject| subject == target)
                && self.colliders_near(centre, radius).any(|hit| self.is_on(hit, target))
        };
        self.is_clear(line, Ray::Bodies, |target| self.wholes(target).any(is_touched))
    }
}
