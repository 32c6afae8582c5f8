//! The bodies around a shown hand, and which of them stop it.

use godot::classes::{Area3D, PhysicalBone3D, RigidBody3D};
use interaction_core::hand::body::Solids;

use crate::engine::clock;
use crate::items::ManipulationRecord;
use crate::prelude::*;
use crate::records::{Hand, Hub};
use crate::world::{Filter, HandShape, Hit, Ray, Space, ancestors, is_soft, pose_of};

/// A look takes in this much more than the hand, which may then move that far without another.
const LEEWAY: f32 = 0.12;
/// For so many ticks, as solids move too: in the open, and near a solid, where sweeps meet them anyway.
const OPEN_TICKS: u64 = 2;
const NEAR_TICKS: u64 = 4;
/// What the hand passes through is judged again after so many ticks.
const REVIEW_TICKS: u64 = 20;
/// The weight of a kilogram.
const GRAVITY: f32 = 9.8;

#[derive(Clone, Copy)]
pub struct Neighbour {
    pub hit: Hit,
    pub stops: bool,
    /// Whether a push could move it.
    pub gives: bool,
}

/// What one look around needs.
#[derive(Clone, Copy)]
pub struct Viewer<'a> {
    pub hub: &'a Hub,
    pub hand: &'a Hand,
    pub space: Space,
    pub mask: u32,
    pub force: f32,
}

#[derive(Default)]
pub struct Surroundings {
    pub near: Vec<Neighbour>,
    passed: Vec<Rid>,
    /// The middle of the last look, the tick until which it stands, and whether it found no solid.
    last_look: Option<(Vec3, u64, bool)>,
    next_review: u64,
}

impl Surroundings {
    /// Whether no solid is near the way of a palm between two places.
    pub fn is_open(&mut self, viewer: Viewer, shape: &mut HandShape, way: [Vec3; 2]) -> bool {
        let ([from, to], now) = (way, clock::tick());
        let leeway = LEEWAY * viewer.hand.config().scale();
        let covers = |centre: Vec3| way.iter().all(|end| end.distance(centre) <= leeway);
        if let Some((.., is_open)) = self.last_look.filter(|look| now < look.1 && covers(look.0)) {
            return is_open;
        }
        // Sizes go in steps, as physics makes the shape anew for each.
        let radius = shape.reach + leeway * (from.distance(to) / leeway).ceil().max(1.0);
        if now >= self.next_review && !self.passed.is_empty() {
            self.list(shape, Vec::new());
        }
        // Around the start: a query whose middle is behind a mesh's triangle does not meet that.
        if shape.is_alone(viewer.space, from, radius) {
            self.near.retain(|neighbour| !neighbour.stops);
        } else {
            let hits = viewer.space.within(&viewer.hand.probe, from, radius, viewer.mask);
            self.list(shape, hits.into_iter().map(|hit| judge(viewer, hit)).collect());
            self.next_review = now + REVIEW_TICKS;
        }
        let is_open = !self.near.iter().any(|neighbour| neighbour.stops);
        self.last_look = Some((from, now + if is_open { OPEN_TICKS } else { NEAR_TICKS }, is_open));
        is_open
    }

    fn list(&mut self, shape: &mut HandShape, near: Vec<Neighbour>) {
        let passed: Vec<_> = near.iter().filter(|it| !it.stops).map(|it| it.hit.rid).collect();
        if passed != self.passed {
            shape.pass_through(&passed);
        }
        (self.near, self.passed) = (near, passed);
    }

    /// As of the last look, for a palm that is turned as `real` is.
    pub fn solids<'a>(
        &'a self,
        viewer: Viewer<'a>,
        shape: &'a mut HandShape,
        real: Pose,
    ) -> impl Solids + 'a {
        Around { viewer, shape, passed: &self.passed, real }
    }
}

fn judge(Viewer { hub, hand, force, .. }: Viewer, hit: Hit) -> Neighbour {
    let neighbour = |stops, gives| Neighbour { hit, stops, gives };
    let Some(node) = hit.collider.and_then(WeakGd::get) else { return neighbour(true, false) };
    if node.is_a::<Area3D>() || is_soft(hit.collider) || is_of_a_pawn(hub, &node) {
        return neighbour(false, false);
    }
    let item = hub.target_of(node.clone()).filter(|it| ManipulationRecord::of(it).is_some());
    let is_taken = |id| hub.read(|session| session.expected().held_by(hand.id)) == Some(id);
    if item.as_ref().is_some_and(|item| is_taken(item.id) || hub.travels_with(hand, item)) {
        return neighbour(false, false);
    }
    // A client's copy of a loose item is frozen, and so is one that is held or docked.
    let is_loose = item.as_ref().and_then(|it| it.with_grabbable(|it| it.is_loose())) == Some(true);
    let rigid = node.as_a::<RigidBody3D>().filter(|body| is_loose || !body.is_freeze_enabled());
    let bone = || node.as_a::<PhysicalBone3D>().map(|bone| bone.get_mass());
    match rigid.map(|body| body.get_mass()).or_else(bone) {
        Some(mass) => neighbour(mass * GRAVITY > force, true),
        None => neighbour(true, item.is_some()),
    }
}

fn is_of_a_pawn(hub: &Hub, node: &Gd<Node>) -> bool {
    let hands = hub.hands();
    ancestors(node.clone()).any(|node| {
        let id = node.instance_id_unchecked().to_i64();
        hands.iter().any(|hand| hand.facts().is_some_and(|facts| facts.pawn.0 == id))
    })
}

struct Around<'a> {
    viewer: Viewer<'a>,
    shape: &'a mut HandShape,
    passed: &'a [Rid],
    real: Pose,
}

impl Solids for Around<'_> {
    fn sweep(&mut self, from: Vec3, motion: Vec3) -> (Vec3, Option<Vec3>) {
        self.shape.sweep(Pose::new(from, self.real.rotation), motion)
    }

    fn overlaps(&mut self, place: Vec3) -> bool {
        self.shape.overlaps(self.viewer.space, Pose::new(place, self.real.rotation), self.passed)
    }

    fn is_in_sight(&mut self, place: Vec3) -> bool {
        const MAX_PASSED: usize = 8;
        let Viewer { hand, space, mask, .. } = self.viewer;
        let Some(eyes) = hand.interactor.eyes().and_then(|eyes| pose_of(&eyes)) else {
            return true;
        };
        let mut except = self.passed.to_vec();
        for _ in 0..MAX_PASSED {
            let filter = Filter { mask, except: &except };
            match space.ray(&hand.probe, [eyes.position, place], Ray::Bodies, filter) {
                Some(hit) if judge(self.viewer, hit).stops => return false,
                Some(hit) => except.push(hit.rid),
                None => break,
            }
        }
        true
    }
}
