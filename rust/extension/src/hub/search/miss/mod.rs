//! Why a search does not reach something, worded for the game's developer.

mod aimless;
mod colliders;

use std::rc::Rc;

use glam::Vec3;

use super::{Search, hits};
use crate::hub::{Attempt, Reach, Target};
use crate::world::{Hit, Ray};

/// How far past its reach a ray is followed, to see what it would meet.
const FAR: f32 = 100.0;

impl Search<'_> {
    /// For a hand that is not [in sight](Self::is_hand_in_sight).
    pub fn explain_hiding(&self) -> String {
        let lines = [
            (self.body.map(|body| [body, self.eyes]), "the pawn's body and its eyes"),
            (Some([self.eyes, self.pose.position]), "the eyes and the hand"),
        ];
        let hidden = lines
            .into_iter()
            .find_map(|(line, ends)| Some((self.blocker(line?, Ray::Bodies, None)?, ends)));
        hidden.map_or_else(
            || "Too many colliders lie between the eyes and the hand.".into(),
            |(hit, ends)| format!("{} is between {ends}. Move clear of it, or check the hand's pawn, eyes and collision_mask.", self.name(hit)),
        )
    }

    pub fn explain_miss(&self, target: &Rc<Target>, deed: Attempt) -> String {
        if let Some(cause) = self.explain_colliders(target) {
            return cause;
        }
        let Some(far) = self.settings.far_reach.filter(|_| deed != Attempt::Use) else {
            return self.explain_reach(target, deed);
        };
        let far = self.with_reach(far);
        if far.meet(target, 0.0).is_some() {
            "It is held, so a hand must touch it to take it.".into()
        } else if far.on_line(target).is_some() {
            far.explain_reach(target, deed)
        } else {
            let (near, far) = (self.explain_reach(target, deed), far.explain_reach(target, deed));
            format!("{near} To take it from afar: {far}")
        }
    }

    fn explain_reach(&self, target: &Rc<Target>, deed: Attempt) -> String {
        let way = match self.settings.reach {
            Reach::Ray { radius, .. } => return self.explain_ray(target, deed, radius),
            // It is reached, so only its angle can be wrong.
            Reach::Cone { .. } if deed != Attempt::Use && self.meet(target, 0.0).is_some() => None,
            _ => self.nearest_point(target).and_then(|found| {
                self.explain_way(target, deed, found.contact, Ray::BodiesFromInside)
            }),
        };
        way.unwrap_or_else(|| {
            self.explain_angle(target, "Turn toward it, or widen interaction_angle.")
        })
    }

    fn explain_ray(&self, target: &Rc<Target>, deed: Attempt, radius: f32) -> String {
        let mask = self.settings.collision_mask;
        let around = |skip: &[_]| self.space.around(&self.hand.probe, self.origin(), mask, skip);
        let sweep =
            |skip: &[_]| self.space.sweep(&self.hand.probe, self.line_ahead(), radius, mask, skip);
        let swept = || {
            let met: Vec<_> = hits(Vec::new(), sweep).collect();
            let own = met.iter().position(|&hit| self.is_on(hit, target))?;
            let wall = met[..own].iter().find(|&&hit| !self.classify(hit).transparent);
            match wall {
                Some(&wall) => Some(self.explain_blocker(wall)),
                None => self.explain_way(target, deed, met[own].point, Ray::BodiesFromInside),
            }
        };
        let cause = match self.on_line(target) {
            Some(hit) => self.explain_way(target, deed, hit.point, Ray::BodiesAndAreas),
            None if hits(Vec::new(), around).any(|hit| self.is_on(hit, target)) => Some(
                "The hand is inside its collider, where a ray cannot meet it. Shrink the collider, or use SEARCH_CONE.".into(),
            ),
            None => (radius > 0.0).then(swept).flatten(),
        };
        cause.unwrap_or_else(|| {
            self.explain_angle(target, "Point the hand's -Z at it, or raise trace_radius.")
        })
    }

    /// What keeps the hand from a point on the target, if anything.
    fn explain_way(
        &self,
        target: &Rc<Target>,
        deed: Attempt,
        point: Vec3,
        kind: Ray,
    ) -> Option<String> {
        let (found, range) = (self.found(target.clone(), point), self.range(target, deed));
        if let Some(hit) = self.blocker([self.origin(), point], kind, Some(target)) {
            return Some(self.explain_blocker(hit));
        }
        if self
            .in_triggers(0.0)
            .is_some_and(|inside| inside.iter().all(|other| other.id != target.id))
        {
            return Some(
                "It overlaps none of the hand's triggers. Move closer, or enlarge them.".into(),
            );
        }
        let is_own_limit = deed == Attempt::Use
            && target.outlook().is_some_and(|outlook| outlook.max_distance == Some(range));
        let limit = match self.settings.reach {
            _ if is_own_limit => "its max_distance",
            Reach::Near { .. } => "the hand's near_radius",
            _ => "the hand's trace_distance",
        };
        (found.distance > range).then(|| {
            format!(
                "It is {:.2} m away, and {limit} is {range:.2} m. Move closer, or raise that.",
                found.distance
            )
        })
    }

    fn explain_blocker(&self, hit: Hit) -> String {
        format!(
            "{} is in the way. Move it, or take its layer out of the hand's collision_mask.",
            self.name(hit)
        )
    }

    fn explain_angle(&self, target: &Target, fix: &str) -> String {
        format!("It is {:.0}° off where the hand points. {fix}", self.angle_to(target).to_degrees())
    }

    fn line_ahead(&self) -> [Vec3; 2] {
        [self.pose.position, self.pose.position + self.pose.forward() * FAR]
    }

    /// Where the hand's line meets a target, at any distance and behind anything.
    fn on_line(&self, target: &Target) -> Option<Hit> {
        self.ray_hits(self.line_ahead(), Ray::BodiesAndAreas).find(|&hit| self.is_on(hit, target))
    }

    /// The first thing on a line that blocks, unless `goal` comes before it.
    fn blocker(&self, line: [Vec3; 2], kind: Ray, goal: Option<&Target>) -> Option<Hit> {
        let is_goal = |hit| goal.is_some_and(|goal| self.is_on(hit, goal));
        let short = line[1].move_towards(line[0], super::CONTACT_SLACK);
        self.ray_hits([line[0], short], kind)
            .take_while(|&hit| !is_goal(hit))
            .find(|&hit| !self.classify(hit).transparent)
    }

    fn name(&self, hit: Hit) -> String {
        hit.collider
            .map_or("A body with no node".into(), |collider| self.hub.name_of(collider.cast()))
    }
}
