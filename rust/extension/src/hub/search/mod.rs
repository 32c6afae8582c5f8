//! What a hand can reach and what hides it. Focus and the server's check are the same search.

mod cone;
mod miss;
mod range;

use std::cell::{Cell, RefCell};
use std::iter;
use std::rc::Rc;

use glam::Vec3;
use godot::classes::{Area3D, CollisionObject3D, GridMap};
use godot::prelude::*;
use interaction_core::math::Pose;
use interaction_core::session::Posture;

use super::{Hand, HandSettings, Hub, Reach, Target};
use crate::engine::casts::Cast;
use crate::engine::weak::WeakGd;
use crate::world::{Hit, Ray, Space, ancestors, body_centre, subtree};

/// The most colliders that one search looks past before it gives up.
const MAX_SKIPPED: usize = 128;
/// How far a near hand may be from a target and still count as being in it.
const MAX_TOUCH: f32 = 0.3;
/// A line of sight stops this far short, or the floor under a contact point would hide it.
const CONTACT_SLACK: f32 = 0.005;

/// A target, and where the search met it.
#[derive(Clone)]
pub struct Found {
    pub target: Rc<Target>,
    pub contact: Vec3,
    /// What the hand reaches it with: its palm if it is near, and otherwise the contact.
    pub point: Vec3,
    /// How much of the hand's reach it takes.
    pub distance: f32,
    /// It was met by a near hand's far reach.
    pub distant: bool,
}

type Wanted<'a> = &'a dyn Fn(&Found) -> bool;

/// What a collider is to the searching hand.
struct Obstacle {
    target: Option<Rc<Target>>,
    /// The pawn's own colliders, what it holds, and areas that are no target never block.
    transparent: bool,
}

/// A search from one posture of one hand.
#[derive(Clone, Copy)]
pub struct Search<'a> {
    hub: &'a Hub,
    hand: &'a Hand,
    space: Space,
    settings: HandSettings,
    pawn: InstanceId,
    posture: Posture,
    body: Option<Vec3>,
    eyes: Vec3,
    pose: Pose,
}

impl<'a> Search<'a> {
    /// None if the hand is outside the tree, or the physics world cannot be asked now.
    pub fn new(hub: &'a Hub, hand: &'a Hand, posture: Posture) -> Option<Self> {
        let pawn = hand.interactor.pawn()?;

        Some(Self {
            hub,
            hand,
            space: hand.interactor.space()?,
            settings: hand.interactor.settings()?,
            pawn: pawn.instance_id_unchecked(),
            posture,
            body: body_centre(&pawn),
            eyes: posture.pawn * posture.eyes,
            pose: posture.pawn * posture.hand.pose,
        })
    }

    /// With sight starting from where the pawn's body was a moment ago.
    pub fn with_body_moved(self, by: Vec3) -> Self {
        Self { body: self.body.map(|body| body + by), ..self }
    }

    /// With a ray or a near hand that may miss by `margin`.
    pub fn widened(mut self, margin: f32) -> Self {
        for reach in iter::once(&mut self.settings.reach).chain(&mut self.settings.far_reach) {
            if let Reach::Ray { radius, .. } | Reach::Near { radius } = reach {
                *radius += margin;
            }
        }
        self
    }

    fn with_reach(self, reach: Reach) -> Self {
        Self { settings: HandSettings { reach, ..self.settings }, ..self }
    }

    pub fn pawn(&self) -> Pose {
        self.posture.pawn
    }

    pub fn palm(&self) -> Pose {
        self.pose * self.settings.palm_offset
    }

    /// The first target that is `wanted`, within the hand's reach plus `extra`.
    pub fn find(&self, extra: f32, wanted: Wanted) -> Option<Found> {
        match self.settings.reach {
            Reach::Near { radius } => self.nearest(self.palm().position, radius + extra, wanted),
            Reach::Cone { distance } => self.in_cone(distance + extra, wanted).into_iter().next(),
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

    /// Every target that is `wanted`, best first.
    pub fn find_all(&self, extra: f32, wanted: Wanted) -> Vec<Rc<Target>> {
        if let Reach::Cone { distance } = self.settings.reach {
            return self
                .in_cone(distance + extra, wanted)
                .into_iter()
                .map(|found| found.target)
                .collect();
        }
        let all = RefCell::new(Vec::<Rc<Target>>::new());
        self.find(extra, &|found| {
            let is_new = all.borrow().iter().all(|known| known.id != found.target.id);
            if is_new && wanted(found) {
                all.borrow_mut().push(found.target.clone());
            }
            false
        });
        all.into_inner()
    }

    /// Where the search meets one target, if it does. A cone meets it at any angle.
    pub fn reach(&self, target: &Target, extra: f32) -> Option<Found> {
        // Physics may not have heard yet that the game has moved it.
        subtree::<CollisionObject3D>(target.node.in_tree()?.up())
            .filter(|collider| collider.is_inside_tree())
            .for_each(|mut collider| collider.force_update_transform());
        self.meet(target, extra)
    }

    /// As [`reach`](Self::reach), going by where physics has the target.
    pub fn meet(&self, target: &Target, extra: f32) -> Option<Found> {
        match self.settings.reach {
            Reach::Cone { distance } => self.reach_in_cone(target, distance, extra),
            Reach::Near { radius } => {
                let centre = self.palm().position;
                let is_own = |&hit: &Hit| self.is_on(hit, target);
                self.first_visible(
                    centre,
                    self.colliders_near(centre, radius + extra).filter(is_own),
                    &|_| true,
                )
            }
            _ => self.find(extra, &|found| found.target.id == target.id),
        }
    }

    /// As [`reach`](Self::reach) for a grab, which may also be made from afar.
    pub fn reach_to_grab(&self, target: &Target) -> Option<Found> {
        self.reach(target, 0.0).or_else(|| self.afar(&|found| found.target.id == target.id))
    }

    /// What a near hand's far reach meets, if it is `wanted` and free, and the hand does not touch it.
    pub fn afar(&self, wanted: Wanted) -> Option<Found> {
        let far = self.with_reach(self.settings.far_reach?);
        let is_wanted = |found: &Found| {
            self.hub.session(|session| session.holders(found.target.id).is_empty())
                && wanted(&Found { distant: true, ..found.clone() })
        };
        let found = far.find(0.0, &is_wanted)?;
        self.reach(&found.target, 0.0).is_none().then_some(Found { distant: true, ..found })
    }

    /// Where a line first meets something that the hand could find or be blocked by.
    pub fn first_obstacle(&self, line: [Vec3; 2]) -> Option<(Vec3, Option<Rc<Target>>)> {
        self.ray_hits(line, Ray::BodiesAndAreas).find_map(|hit| {
            let Obstacle { target, transparent } = self.classify(hit);
            (!transparent).then_some((hit.point, target))
        })
    }

    /// Whether nothing solid lies from the pawn's body to its eyes, or from the eyes to the hand.
    ///
    /// A near hand is not hidden by a target that it touches. With `subject`, only by that one.
    pub fn is_hand_in_sight(&self, subject: Option<&Target>) -> bool {
        let touched = |target: &Target| match self.settings.reach {
            Reach::Near { radius } if subject.is_none_or(|subject| subject.id == target.id) => {
                let mut within = self.colliders_near(self.palm().position, radius.min(MAX_TOUCH));
                within.any(|hit| self.is_on(hit, target))
            }
            _ => false,
        };
        self.body.is_none_or(|body| self.is_clear([body, self.eyes], Ray::Bodies, &|_| false))
            && self.is_clear([self.eyes, self.pose.position], Ray::Bodies, &touched)
    }

    fn along_ray(&self, line: [Vec3; 2], wanted: Wanted) -> Option<Found> {
        self.first_unless_blocked(self.ray_hits(line, Ray::BodiesAndAreas), wanted)
    }

    fn ray_hits(&self, line: [Vec3; 2], kind: Ray) -> impl Iterator<Item = Hit> {
        let mask = self.settings.collision_mask;
        hits(Vec::new(), move |skip| self.space.ray(&self.hand.probe, line, kind, mask, skip))
    }

    fn along_sweep(&self, line: [Vec3; 2], radius: f32, wanted: Wanted) -> Option<Found> {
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

    fn nearest(&self, centre: Vec3, radius: f32, wanted: Wanted) -> Option<Found> {
        self.first_visible(centre, self.colliders_near(centre, radius), wanted)
    }

    fn colliders_near(&self, centre: Vec3, radius: f32) -> impl Iterator<Item = Hit> {
        let mask = self.settings.collision_mask;
        let (space, probe) = (self.space, &self.hand.probe);
        // One query in place of two, where it is likely to settle the matter.
        let in_the_open =
            self.hand.focus().is_none() && space.is_empty(probe, centre, radius, mask);
        let may_be_inside = Cell::new(true);
        hits(Vec::new(), move |skip| {
            let touched = || {
                let around =
                    may_be_inside.get().then(|| space.around(probe, centre, mask, skip)).flatten();
                may_be_inside.set(around.is_some());
                around.or_else(|| space.nearest(probe, centre, radius, mask, skip))
            };
            (!in_the_open).then(touched).flatten().or_else(|| {
                // A mesh has no inside, and on GodotPhysics3D no back either. The eyes see its front.
                let seen = space.ray(probe, [self.eyes, centre], Ray::Bodies, mask, skip)?;
                (seen.point.distance(centre) <= radius).then_some(seen)
            })
        })
    }

    fn first_visible(
        &self,
        from: Vec3,
        hits: impl Iterator<Item = Hit>,
        wanted: Wanted,
    ) -> Option<Found> {
        hits.filter_map(|hit| Some(self.found(self.target_of(hit)?, hit.point)))
            .find(|found| self.is_visible(from, found) && wanted(found))
    }

    fn first_unless_blocked(
        &self,
        hits: impl Iterator<Item = Hit>,
        wanted: Wanted,
    ) -> Option<Found> {
        for hit in hits {
            let Obstacle { target, transparent } = self.classify(hit);
            let found = target.map(|target| self.found(target, hit.point)).filter(wanted);
            if found.is_some() || !transparent {
                return found;
            }
        }
        None
    }

    fn is_visible(&self, from: Vec3, found: &Found) -> bool {
        let line = [from, found.contact.move_towards(from, CONTACT_SLACK)];
        self.is_clear(line, Ray::BodiesFromInside, &|target| target.id == found.target.id)
    }

    fn is_clear(&self, line: [Vec3; 2], kind: Ray, exempt: &dyn Fn(&Target) -> bool) -> bool {
        self.ray_hits(line, kind).enumerate().all(|(index, hit)| {
            let Obstacle { target, transparent } = self.classify(hit);
            // Where the search gives up, a wall may still follow.
            index + 1 < MAX_SKIPPED && (transparent || target.is_some_and(|target| exempt(&target)))
        })
    }

    fn found(&self, target: Rc<Target>, contact: Vec3) -> Found {
        let near = matches!(self.settings.reach, Reach::Near { .. });
        let girth = if let Reach::Ray { radius, .. } = self.settings.reach { radius } else { 0.0 };
        let distance = (self.origin().distance(contact) - girth).max(0.0);
        Found {
            target,
            contact,
            point: if near { self.origin() } else { contact },
            distance,
            distant: false,
        }
    }

    /// What its reach is measured from.
    fn origin(&self) -> Vec3 {
        match self.settings.reach {
            Reach::Near { .. } => self.palm().position,
            _ => self.pose.position,
        }
    }

    fn target_of(&self, hit: Hit) -> Option<Rc<Target>> {
        let collider = hit.collider?;
        let tangible = |node| self.hub.target_at(node).filter(|target| target.is_tangible());
        // Most colliders are their own target, which the engine need not be asked about.
        let own =
            tangible(collider.id()).filter(|_| collider.id() != self.pawn && collider.is_alive());
        let target = own.or_else(|| {
            let above = ancestors(collider.get()?).map(|node| node.instance_id_unchecked());
            above.take_while(|&node| node != self.pawn).find_map(tangible)
        });
        target.filter(|_| !collider.is_a::<GridMap>())
    }

    fn is_on(&self, hit: Hit, target: &Target) -> bool {
        self.target_of(hit).is_some_and(|own| own.id == target.id)
    }

    fn classify(&self, hit: Hit) -> Obstacle {
        let target = self.target_of(hit);
        let is_own = |collider: WeakGd<Node>| {
            collider.is_a::<Area3D>()
                || collider
                    .get()
                    .into_iter()
                    .flat_map(ancestors)
                    .any(|node| node.instance_id_unchecked() == self.pawn)
        };
        let transparent = match &target {
            Some(target) => self.hub.travels_with(self.hand, target),
            None => hit.collider.is_some_and(is_own),
        };
        Obstacle { target, transparent }
    }
}

/// Every collider that a query meets, nearest first, found by skipping those met so far.
fn hits(mut skipped: Vec<Rid>, query: impl Fn(&[Rid]) -> Option<Hit>) -> impl Iterator<Item = Hit> {
    iter::from_fn(move || query(&skipped).inspect(|hit| skipped.push(hit.rid))).take(MAX_SKIPPED)
}
