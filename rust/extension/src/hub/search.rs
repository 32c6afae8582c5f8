//! What a hand can reach and what hides it. Focus and the server's check are the same search.

use std::rc::Rc;

use glam::Vec3;
use godot::classes::{Area3D, GridMap};
use godot::prelude::*;
use interaction_core::math::Pose;
use interaction_core::session::Posture;

use super::{Hand, HandSettings, Hub, Reach, Target};
use crate::world::{Hit, Ray, Space, ancestors, body_centre, pose_of};

/// The most colliders that one search looks past before it gives up.
const MAX_SKIPPED: usize = 128;
/// How far a near hand may be from a target and still count as being in it.
const MAX_TOUCH: f32 = 0.3;
/// A line of sight stops this far short, or the floor under a contact point would hide it.
const CONTACT_SLACK: f32 = 0.005;

/// A target, and where the search met it.
pub struct Found {
    pub target: Rc<Target>,
    pub point: Vec3,
}

/// What a collider is to the searching hand.
struct Obstacle {
    target: Option<Rc<Target>>,
    /// The pawn's own colliders, what it holds, and areas that are no target never block.
    transparent: bool,
}

/// A search from one posture of one hand.
pub struct Search<'a> {
    hub: &'a Hub,
    hand: &'a Hand,
    space: Space,
    settings: HandSettings,
    pawn: InstanceId,
    body: Option<Vec3>,
    eyes: Vec3,
    pose: Pose,
}

impl<'a> Search<'a> {
    /// None if the hand is outside the tree, or the physics world cannot be asked now.
    pub fn new(hub: &'a Hub, hand: &'a Hand, posture: Posture) -> Option<Self> {
        let pawn = hand.interactor.pawn()?;
        let frame = pose_of(&pawn)?;
        Some(Self {
            hub,
            hand,
            space: Space::of(&*hand.node.in_tree()?)?,
            settings: hand.interactor.settings()?,
            pawn: pawn.instance_id(),
            body: body_centre(&pawn),
            eyes: frame * posture.eyes,
            pose: frame * posture.hand,
        })
    }

    pub fn palm(&self) -> Pose {
        self.pose * self.settings.palm_offset
    }

    /// The first target that is `wanted`, within the hand's reach plus `extra`.
    pub fn find(&self, extra: f32, wanted: &dyn Fn(&Target) -> bool) -> Option<Found> {
        match self.settings.reach {
            Reach::Near { radius } => self.nearest(self.palm().position, radius + extra, wanted),
            Reach::Ray { distance, radius } => {
                let line = [
                    self.pose.position,
                    self.pose.position + self.pose.forward() * (distance + extra),
                ];
                // The ray goes first: a sphere would meet the table before the small thing on it.
                self.along_ray(line, wanted)
                    .or_else(|| (radius > 0.0).then(|| self.along_sweep(line, radius, wanted))?)
            }
        }
    }

    /// Whether nothing solid lies from the pawn's body to its eyes, or from the eyes to the hand.
    ///
    /// A near hand is not hidden by a target that it touches. With `subject`, only by that one.
    pub fn is_hand_in_sight(&self, subject: Option<&Target>) -> bool {
        let touched = |target: &Target| match self.settings.reach {
            Reach::Near { radius } if subject.is_none_or(|subject| subject.id == target.id) => {
                let mut within = self.colliders_near(self.palm().position, radius.min(MAX_TOUCH));
                within.any(|hit| self.classify(hit).target.is_some_and(|near| near.id == target.id))
            }
            _ => false,
        };
        self.body.is_none_or(|body| self.is_clear([body, self.eyes], Ray::Bodies, &|_| false))
            && self.is_clear([self.eyes, self.pose.position], Ray::Bodies, &touched)
    }

    fn along_ray(&self, line: [Vec3; 2], wanted: &dyn Fn(&Target) -> bool) -> Option<Found> {
        let mask = self.settings.collision_mask;
        let hits = hits(Vec::new(), |skip| {
            self.space.ray(&self.hand.probe, line, Ray::BodiesAndAreas, mask, skip)
        });
        self.first_unless_blocked(hits, wanted)
    }

    fn along_sweep(
        &self,
        line: [Vec3; 2],
        radius: f32,
        wanted: &dyn Fn(&Target) -> bool,
    ) -> Option<Found> {
        let (start, mask) = (line[0], self.settings.collision_mask);
        // What the sphere starts in does not stop it: the player may be standing by a wall.
        let around: Vec<Hit> = self.colliders_near(start, radius).collect();
        let ahead =
            around.iter().copied().filter(|hit| (hit.point - start).dot(self.pose.forward()) > 0.0);
        self.first_visible(start, ahead, wanted).or_else(|| {
            let skipped = around.iter().map(|hit| hit.rid).collect();
            let hits =
                hits(skipped, |skip| self.space.sweep(&self.hand.probe, line, radius, mask, skip));
            self.first_unless_blocked(hits, wanted).filter(|found| self.is_visible(start, found))
        })
    }

    fn nearest(
        &self,
        centre: Vec3,
        radius: f32,
        wanted: &dyn Fn(&Target) -> bool,
    ) -> Option<Found> {
        self.first_visible(centre, self.colliders_near(centre, radius), wanted)
    }

    fn colliders_near(&self, centre: Vec3, radius: f32) -> impl Iterator<Item = Hit> {
        let mask = self.settings.collision_mask;
        hits(Vec::new(), move |skip| {
            let (space, probe) = (self.space, &self.hand.probe);
            space
                .around(probe, centre, mask, skip)
                .or_else(|| space.nearest(probe, centre, radius, mask, skip))
        })
    }

    fn first_visible(
        &self,
        from: Vec3,
        hits: impl Iterator<Item = Hit>,
        wanted: &dyn Fn(&Target) -> bool,
    ) -> Option<Found> {
        hits.filter_map(|hit| Some(Found { target: self.classify(hit).target?, point: hit.point }))
            .find(|found| self.is_visible(from, found) && wanted(&found.target))
    }

    fn first_unless_blocked(
        &self,
        hits: impl Iterator<Item = Hit>,
        wanted: &dyn Fn(&Target) -> bool,
    ) -> Option<Found> {
        for hit in hits {
            match self.classify(hit) {
                Obstacle { target: Some(target), .. } if wanted(&target) => {
                    return Some(Found { target, point: hit.point });
                }
                Obstacle { transparent: false, .. } => return None,
                Obstacle { transparent: true, .. } => {}
            }
        }
        None
    }

    fn is_visible(&self, from: Vec3, found: &Found) -> bool {
        let line = [from, found.point.move_towards(from, CONTACT_SLACK)];
        self.is_clear(line, Ray::BodiesFromInside, &|target| target.id == found.target.id)
    }

    fn is_clear(&self, line: [Vec3; 2], kind: Ray, exempt: &dyn Fn(&Target) -> bool) -> bool {
        let mask = self.settings.collision_mask;
        let hits =
            hits(Vec::new(), |skip| self.space.ray(&self.hand.probe, line, kind, mask, skip));
        hits.enumerate().all(|(index, hit)| {
            let Obstacle { target, transparent } = self.classify(hit);
            // Where the search gives up, a wall may still follow.
            index + 1 < MAX_SKIPPED && (transparent || target.is_some_and(|target| exempt(&target)))
        })
    }

    fn classify(&self, hit: Hit) -> Obstacle {
        let Some(collider) = hit.collider.and_then(|collider| collider.get()) else {
            return Obstacle { target: None, transparent: false };
        };
        let (is_area, is_grid) =
            (collider.is_dynamic_class_of::<Area3D>(), collider.is_dynamic_class_of::<GridMap>());
        let (mut target, mut under_pawn) = (None, false);
        for node in ancestors(collider).map(|node| node.instance_id()) {
            if node == self.pawn {
                under_pawn = true;
                break;
            }
            target = target.or_else(|| self.hub.target_at(node).filter(|_| !is_grid));
        }
        let transparent = match &target {
            Some(target) => under_pawn || self.is_held_by_pawn(target),
            None => under_pawn || is_area,
        };
        Obstacle { target, transparent }
    }

    fn is_held_by_pawn(&self, target: &Target) -> bool {
        // A part of a held thing, such as its switch, is held too.
        let carriers = target.node.get().into_iter().flat_map(|node| ancestors(node.upcast()));
        carriers
            .filter_map(|node| self.hub.target_at(node.instance_id()))
            .any(|carrier| self.hub.is_held_by_pawn_of(self.hand, &carrier))
    }
}

/// Every collider that a query meets, nearest first, found by skipping those met so far.
fn hits(mut skipped: Vec<Rid>, query: impl Fn(&[Rid]) -> Option<Hit>) -> impl Iterator<Item = Hit> {
    std::iter::from_fn(move || query(&skipped).inspect(|hit| skipped.push(hit.rid)))
        .take(MAX_SKIPPED)
}
