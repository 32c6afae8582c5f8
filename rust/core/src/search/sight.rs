//! One posture of one hand: the lines and spheres that it tests, and what blocks them.

use std::iter;

use glam::Vec3;
use smallvec::SmallVec;

use super::{Among, Attempt, Found, Hit, Ray, SearchWorld, angle_off};
use crate::hand::{HandConfig, Palm, Reach};
use crate::math::Pose;
use crate::net::protocol::HandPose;
use crate::scene::TargetId;
use crate::session::Posture;

/// The most colliders that one search looks past before it gives up.
const MAX_SKIPPED: usize = 128;

/// A line of sight stops this far short, or the floor under a contact point would hide it.
pub const CONTACT_SLACK: f32 = 0.005;
/// Jolt's nearest point is a few millimetres off at an edge.
const IMPRECISION: f32 = 0.01;

/// How far from the palm a fingertip can be.
pub const MAX_FINGER_LENGTH: f32 = 0.2;

type HitIn<W> = Hit<<W as SearchWorld>::Collider>;

/// Focus and the server's check make the same search.
#[derive(Clone, Copy, Debug)]
pub struct Search<W> {
    pub world: W,
    pub reach: Reach,
    pub far_reach: Option<Reach>,
    pub mask: u32,
    pub posture: Posture,
    /// The hand, its palm and its eyes in world space.
    pub pose: Pose,
    pub palm: Pose,
    pub eyes: Vec3,
    /// Sight starts this far from the pawn's body: where that was a moment ago.
    body_shift: Vec3,
    view_angle: f32,
    pub(super) checks_sight: bool,
    /// The hand's world scale.
    pub(super) scale: f32,
    /// What a near hand reaches with, unless that is its palm.
    pinch: Option<Vec3>,
}

impl<W: SearchWorld> Search<W> {
    #[inline]
    pub fn new(world: W, config: &HandConfig, posture: Posture) -> Self {
        let pose = posture.pawn * posture.hand.pose;
        let palm = Palm::of(HandPose::at(pose), config.palm_offset).pose;
        let HandConfig { reach, far_reach, collision_mask: mask, view_angle, checks_sight, .. } =
            *config;
        let (eyes, body_shift) = (posture.pawn * posture.eyes, Vec3::ZERO);
        let search = Self {
            world,
            reach,
            far_reach,
            mask,
            posture,
            pose,
            palm,
            eyes,
            body_shift,
            view_angle,
            checks_sight,
            scale: config.scale(),
            pinch: None,
        };
        match posture.pinch {
            Some(pinch) => Self { pinch: Some(search.fingers_toward(pose * pinch)), ..search },
            None => search,
        }
    }

    /// As far toward `point` as fingers get from the palm. They go round loose items, and through nothing else.
    fn fingers_toward(&self, point: Vec3) -> Vec3 {
        let palm = self.palm.position;
        let point = palm.move_towards(point, MAX_FINGER_LENGTH * self.scale);
        let is_loose = |hit: HitIn<W>| {
            self.world.target_of(hit.collider).is_some_and(|target| self.world.is_loose(target))
        };
        let wall = self
            .ray_hits([palm, point], Ray::Bodies)
            .find(|&hit| self.blocks(hit) && !is_loose(hit));
        wall.map_or(point, |wall| wall.point.move_towards(palm, CONTACT_SLACK))
    }

    /// With sight starting from where the pawn's body was a moment ago.
    pub fn with_body_moved(self, by: Vec3) -> Self {
        Self { body_shift: by, ..self }
    }

    /// The same search from somewhere else.
    pub(super) fn moved(self, by: Pose) -> Self {
        let posture = Posture { pawn: by * self.posture.pawn, ..self.posture };
        Self {
            posture,
            pose: by * self.pose,
            palm: by * self.palm,
            eyes: by * self.eyes,
            pinch: self.pinch.map(|pinch| by * pinch),
            ..self
        }
    }

    /// With a ray or a near hand that may miss by `margin`.
    pub fn widened(mut self, margin: f32) -> Self {
        for reach in iter::once(&mut self.reach).chain(&mut self.far_reach) {
            if let Reach::Ray { radius, .. } | Reach::Near { radius } = reach {
                *radius += margin;
            }
        }
        self
    }

    /// The same search with the far reach, if the hand has one.
    pub fn far(&self) -> Option<Self> {
        Some(Self { reach: self.far_reach?, ..*self })
    }

    /// What the reach is measured from.
    pub fn origin(&self) -> Vec3 {
        let is_near = matches!(self.reach, Reach::Near { .. });
        if is_near { self.pinch.unwrap_or(self.palm.position) } else { self.pose.position }
    }

    pub fn line_ahead(&self, length: f32) -> [Vec3; 2] {
        [self.pose.position, self.pose.position + self.pose.forward() * length]
    }

    pub fn found(&self, target: TargetId, contact: Vec3) -> Found {
        let girth = if let Reach::Ray { radius, .. } = self.reach { radius } else { 0.0 };
        let point = if matches!(self.reach, Reach::Near { .. }) { self.origin() } else { contact };
        let distance = (self.origin().distance(contact) - girth).max(0.0);
        Found { target, contact, point, distance, distant: false }
    }

    /// Every collider that a query meets, nearest first, found by skipping those met so far.
    pub fn hits(
        &self,
        mut skipped: SmallVec<[W::Collider; 2]>,
        mut query: impl FnMut(Among<W::Collider>) -> Option<HitIn<W>>,
    ) -> impl Iterator<Item = HitIn<W>> {
        let mask = self.mask;
        let next = move || {
            query(Among { mask, except: &skipped }).inspect(|hit| skipped.push(hit.collider))
        };
        iter::from_fn(next).take(MAX_SKIPPED)
    }

    pub fn ray_hits(&self, line: [Vec3; 2], kind: Ray) -> impl Iterator<Item = HitIn<W>> {
        self.hits(SmallVec::new(), move |among| self.world.ray(line, kind, among))
    }

    pub fn colliders_near(&self, centre: Vec3, radius: f32) -> impl Iterator<Item = HitIn<W>> {
        // One query in place of two, where it is likely to settle the matter.
        let is_empty = self.world.is_surely_empty(centre, radius, self.mask);
        let mut may_be_inside = !is_empty;
        self.hits(SmallVec::new(), move |among| {
            let around = may_be_inside.then(|| self.world.around(centre, among)).flatten();
            may_be_inside = around.is_some();
            around
                .or_else(|| (!is_empty).then(|| self.world.nearest(centre, radius, among))?)
                .or_else(|| {
                    // A mesh has no inside, and on GodotPhysics3D no back either. The eyes see its front.
                    let seen = self.world.ray([self.eyes, centre], Ray::Bodies, among)?;
                    (seen.point.distance(centre) <= radius).then_some(seen)
                })
        })
    }

    pub fn is_on(&self, hit: HitIn<W>, target: TargetId) -> bool {
        self.world.target_of(hit.collider) == Some(target)
    }

    pub fn blocks(&self, hit: HitIn<W>) -> bool {
        !self.world.is_transparent(hit.collider, self.world.target_of(hit.collider))
    }

    /// Where the pawn's body is, as far as sight goes.
    pub fn body(&self) -> Option<Vec3> {
        self.world.body_centre().map(|centre| centre + self.body_shift)
    }

    /// A target and then each that it is a part of, or rides on.
    pub(super) fn wholes(&self, part: TargetId) -> impl Iterator<Item = TargetId> {
        iter::successors(Some(part), |&part| self.world.whole_of(part)).take(MAX_SKIPPED)
    }

    pub(super) fn is_visible(&self, from: Vec3, found: &Found) -> bool {
        let line = [from, found.contact.move_towards(from, CONTACT_SLACK)];
        self.is_clear(line, Ray::BodiesFromInside, |target| {
            self.wholes(target).any(|whole| whole == found.target)
        })
    }

    pub(super) fn is_clear(
        &self,
        line: [Vec3; 2],
        kind: Ray,
        exempt: impl Fn(TargetId) -> bool,
    ) -> bool {
        self.ray_hits(line, kind).enumerate().all(|(index, hit)| {
            let target = self.world.target_of(hit.collider);
            // Where the search gives up, a wall may still follow.
            index + 1 < MAX_SKIPPED
                && (self.world.is_transparent(hit.collider, target) || target.is_some_and(&exempt))
        })
    }

    pub(super) fn uses_triggers(&self) -> bool {
        matches!(self.reach, Reach::Cone { .. }) && self.world.has_triggers()
    }

    /// How much farther than the hand's own reach a search must look for things to use.
    pub fn stretch(&self) -> f32 {
        self.stretch_to(self.world.use_distance_at(self.origin(), self.own_range()))
    }

    /// A near hand must touch what it uses, and triggers have the size that they have.
    pub(super) fn stretch_to(&self, distance: f32) -> f32 {
        match self.reach {
            Reach::Near { .. } => 0.0,
            _ => (distance - self.own_range()).max(0.0),
        }
    }

    fn own_range(&self) -> f32 {
        match self.reach {
            _ if self.uses_triggers() => f32::INFINITY,
            Reach::Ray { distance, .. } | Reach::Cone { distance } => distance,
            Reach::Near { radius } => radius,
        }
    }

    /// How far the hand reaches for one target, which may set its own distance for a use.
    pub fn range(&self, target: TargetId, attempt: Attempt) -> f32 {
        let own = self.own_range();
        let set =
            (attempt == Attempt::Use).then(|| self.world.outlook(target)?.max_distance).flatten();
        set.map_or(own, |distance| distance.min(own + self.stretch_to(distance)))
    }

    pub fn is_in_range(&self, found: &Found, attempt: Attempt, tolerance: f32) -> bool {
        if found.distant {
            return attempt != Attempt::Use;
        }
        found.distance <= self.range(found.target, attempt) + tolerance + IMPRECISION
    }

    pub(super) fn view_point(&self, target: TargetId) -> Option<Vec3> {
        let set = self.world.outlook(target).map(|outlook| outlook.point);
        set.or_else(|| self.world.position(target))
    }

    pub fn angle_to(&self, target: TargetId) -> f32 {
        self.view_point(target).map_or(0.0, |point| angle_off(self.pose, point))
    }

    /// A ray is on its target anyway, so only the target's own angle can narrow it.
    pub fn is_in_view(&self, target: TargetId, attempt: Attempt, tolerance: f32) -> bool {
        let set = || self.world.outlook(target)?.view_angle;
        let width = match self.reach {
            Reach::Cone { .. } => set().or(Some(self.view_angle)),
            Reach::Ray { .. } if attempt == Attempt::Use => set(),
            Reach::Ray { .. } | Reach::Near { .. } => None,
        };
        width.is_none_or(|width| self.angle_to(target) <= width / 2.0 + tolerance)
    }
}
