//! Why a search does not reach something, worded for the game's developer.

use std::rc::Rc;

use glam::Vec3;
use godot::classes::{CollisionObject3D, CsgShape3D};

use super::Search;
use crate::casts::Cast;
use crate::hub::{Deed, Reach, Target};
use crate::world::{Hit, Ray, has_collider, shapes, subtree};

/// How far past its reach a ray is followed, to see what it would meet.
const FAR: f32 = 100.0;
const NOTHING: &str = "No target is in reach. Point the hand's -Z at one, and check the hand's collision_mask, or name the target to explain().";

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

    /// For a search that has found no target at all.
    pub fn explain_emptiness(&self) -> String {
        let ray = [self.settings.reach]
            .into_iter()
            .chain(self.settings.far_reach)
            .any(|reach| matches!(reach, Reach::Ray { .. }));
        let met = match self.settings.reach {
            Reach::Near { radius } => self
                .colliders_near(self.origin(), radius)
                .find(|&hit| !self.classify(hit).transparent),
            _ => None,
        };
        match met.or_else(|| self.blocker(self.line_ahead(), Ray::BodiesAndAreas, None)) {
            Some(hit) => match self.target_of(hit) {
                Some(target) => format!(
                    "{}: {}",
                    self.hub.name_of(target.node),
                    self.explain_miss(&target, Deed::Grab { at: hit.point })
                ),
                None if ray || met.is_some() => format!(
                    "The hand meets {}, {:.2} m away, which belongs to no target. Add a ManipulationNode or an InteractableNode under it, or take its layer out of the hand's collision_mask.",
                    self.name(hit),
                    hit.point.distance(self.origin())
                ),
                None => NOTHING.into(),
            },
            None => NOTHING.into(),
        }
    }

    pub fn explain_miss(&self, target: &Rc<Target>, deed: Deed) -> String {
        self.explain_colliders(target).unwrap_or_else(|| {
            let is_own = |&hit: &Hit| self.target_of(hit).is_some_and(|own| own.id == target.id);
            let aimed = self.ray_hits(self.line_ahead(), Ray::BodiesAndAreas).find(is_own);
            let far = self.settings.far_reach.filter(|_| deed != Deed::Use && aimed.is_some());
            let search = far.map_or(*self, |reach| self.with_reach(reach));
            match (search.settings.reach, aimed) {
                (Reach::Ray { .. }, Some(hit)) => {
                    search.explain_way(target, deed, hit.point, Ray::BodiesAndAreas)
                }
                (Reach::Ray { .. }, None) => Some(
                    self.explain_angle(target, "Point the hand's -Z at it, or raise trace_radius."),
                ),
                _ => self.nearest_point(target).and_then(|found| {
                    self.explain_way(target, deed, found.contact, Ray::BodiesFromInside)
                }),
            }
            .unwrap_or_else(|| match far {
                Some(_) => "It is held, so a hand must touch it to take it.".into(),
                None => self.explain_angle(target, "Turn toward it, or widen interaction_angle."),
            })
        })
    }

    fn explain_colliders(&self, target: &Target) -> Option<String> {
        let node = target.node.in_tree()?;
        let objects =
            subtree::<CollisionObject3D>(node.up()).filter(|object| !shapes(object).is_empty());
        let solids = subtree::<CsgShape3D>(node.up()).filter(|shape| shape.is_using_collision());
        let layers = objects
            .map(|object| object.get_collision_layer())
            .chain(solids.map(|shape| shape.get_collision_layer()));
        Some(match layers.reduce(|all, one| all | one) {
            None if has_collider(&node) => {
                "All its collision shapes are disabled. Enable one.".into()
            }
            None => "It has no collider. Give it a body or an area with a collision shape.".into(),
            Some(layers) if layers & self.settings.collision_mask != 0 => return None,
            Some(_) => {
                "Its collision_layer shares no layer with the hand's collision_mask. Change either."
                    .into()
            }
        })
    }

    /// What keeps the hand from a point on the target, if anything.
    fn explain_way(
        &self,
        target: &Rc<Target>,
        deed: Deed,
        point: Vec3,
        kind: Ray,
    ) -> Option<String> {
        let (found, range) = (self.found(target.clone(), point), self.range(target, deed));
        if let Some(hit) = self.blocker([self.origin(), point], kind, Some(target)) {
            return Some(format!(
                "{} is in the way. Move it, or take its layer out of the hand's collision_mask.",
                self.name(hit)
            ));
        }
        if self
            .in_triggers(0.0)
            .is_some_and(|inside| inside.iter().all(|other| other.id != target.id))
        {
            return Some(
                "It overlaps none of the hand's triggers. Move closer, or enlarge them.".into(),
            );
        }
        let is_own_limit = deed == Deed::Use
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

    fn explain_angle(&self, target: &Target, fix: &str) -> String {
        format!("It is {:.0}° off where the hand points. {fix}", self.angle_to(target).to_degrees())
    }

    fn line_ahead(&self) -> [Vec3; 2] {
        [self.pose.position, self.pose.position + self.pose.forward() * FAR]
    }

    /// The first thing on a line that blocks, unless `goal` comes before it.
    fn blocker(&self, line: [Vec3; 2], kind: Ray, goal: Option<&Target>) -> Option<Hit> {
        let is_goal =
            |hit| self.target_of(hit).zip(goal).is_some_and(|(own, goal)| own.id == goal.id);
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
