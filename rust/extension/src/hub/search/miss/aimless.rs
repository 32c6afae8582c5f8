//! What the developer probably means, when the search has found no target at all.

use std::rc::Rc;

use crate::hub::search::Search;
use crate::hub::{HandSettings, Reach, Target};
use crate::world::{Hit, Ray};

/// How far past a near hand's radius a target counts as only just missed.
const NEAR_MISS: f32 = 0.5;

impl Search<'_> {
    /// A target that is pointed at on any layer, or else the nearest around.
    pub fn suspect(&self) -> Option<Rc<Target>> {
        let settings = HandSettings { collision_mask: u32::MAX, ..self.settings };
        let wide = Self { settings, ..*self };
        let distance = |hit: Hit| hit.point.distance(self.origin());
        let is_other = |target: &Rc<Target>| !self.hub.travels_with(self.hand, target);

        let wall = self.blocker(self.line_ahead(), Ray::BodiesAndAreas, None);
        let limit = wall.map_or(f32::INFINITY, |wall| distance(wall) + NEAR_MISS);
        let ahead = wide
            .ray_hits(self.line_ahead(), Ray::BodiesAndAreas)
            .take_while(|&hit| distance(hit) <= limit.max(self.settings.trace_distance))
            .find_map(|hit| self.target_of(hit).filter(is_other));
        let radius = match self.settings.reach {
            Reach::Near { radius } => radius + NEAR_MISS,
            Reach::Cone { distance: reach } if wall.is_none_or(|wall| distance(wall) > reach) => {
                reach
            }
            _ => return ahead,
        };
        let mut around = wide.colliders_near(self.origin(), radius);
        ahead.or_else(|| around.find_map(|hit| self.target_of(hit).filter(is_other)))
    }

    /// For a search that has no [suspect](Self::suspect) either.
    pub fn explain_emptiness(&self) -> String {
        let ahead = || {
            self.blocker(self.line_ahead(), Ray::BodiesAndAreas, None)
                .filter(|hit| hit.point.distance(self.origin()) <= self.settings.trace_distance)
        };
        let met = match self.settings.reach {
            Reach::Near { radius } => self
                .colliders_near(self.origin(), radius)
                .find(|&hit| !self.classify(hit).transparent)
                .or_else(|| self.settings.far_reach.and_then(|_| ahead())),
            _ => ahead(),
        };
        match met {
            Some(hit) => format!(
                "The hand meets {}, {:.2} m away, which belongs to no target. Add a ManipulationNode or an InteractableNode under it, or take its layer out of the hand's collision_mask.",
                self.name(hit),
                hit.point.distance(self.origin())
            ),
            None => "No target is in reach. Point the hand's -Z at one, or name the target to explain().".into(),
        }
    }
}
