//! The engine's side of a hand's search: the physics queries, and what each collider is.

use godot::classes::{Area3D, Engine, GridMap, PhysicalBone3D, PhysicalBoneSimulator3D};
use interaction_core::hand::Trail;
use interaction_core::search::{self, Among, Found, Outlook, Ray, SearchWorld};
use interaction_core::session::Posture;
use smallvec::SmallVec;

use crate::prelude::*;
use crate::records::{Hand, Hub, Target, TargetRef};
use crate::resources::InteractionScorer;
use crate::uses::context::UseContext;
use crate::uses::record::outlook;
use crate::world::{
    Filter, Hit as Collider, Space, ancestors, body_centre, collider_lag, pose_of, subtree,
    update_colliders,
};

pub type Search<'a> = search::Search<HandWorld<'a>>;
pub type Hit = search::Hit<Collider>;

/// The world as one hand sees it.
#[derive(Clone, Copy)]
pub struct HandWorld<'a> {
    pub hub: &'a Hub,
    pub hand: &'a Hand,
    space: Space,
    pawn: InstanceId,
}

/// None if the hand is outside the tree, or the physics world cannot be asked now.
pub fn search_from<'a>(hub: &'a Hub, hand: &'a Hand, posture: Posture) -> Option<Search<'a>> {
    (!hand.is_on_fast_ground() || Engine::singleton().is_in_physics_frame()).then_some(())?;
    let pawn = hand.interactor.lookup.borrow_mut().with_pawn(Gd::instance_id_unchecked)?;
    let world = HandWorld { hub, hand, space: hand.interactor.space()?, pawn };
    Some(Search::new(world, &hand.config(), posture))
}

/// The context for using a found target. The use may miss its angles by `tolerance`.
pub fn use_context<'a>(
    search: &Search<'a>,
    target: &'a Target,
    found: &Found,
    tolerance: f32,
) -> UseContext<'a> {
    let HandWorld { hub, hand, .. } = search.world;
    UseContext {
        cx: TargetRef { hub, target },
        hand,
        distance: found.distance,
        angle: search.angle_to(target.id),
        in_view: search.is_in_view(target.id, search::Attempt::Use, tolerance),
        footing: hand.footing(search.posture).map(|footing| (footing, tolerance)),
    }
}

/// Runs a physics query, which knows colliders by their `Rid`.
fn first_hit(among: Among<Collider>, ask: impl FnOnce(Filter) -> Option<Collider>) -> Option<Hit> {
    let except: SmallVec<[Rid; 4]> = among.except.iter().map(|hit| hit.rid).collect();
    let collider = ask(Filter { mask: among.mask, except: &except })?;
    Some(Hit { collider, point: collider.point })
}

impl HandWorld<'_> {
    fn owner_of(&self, collider: WeakGd<Node>) -> Option<Rc<Target>> {
        let tangible = |node| self.hub.target_at(node).filter(|target| target.is_tangible());
        // Most colliders are their own target, which the engine need not be asked about.
        let own =
            tangible(collider.id()).filter(|_| collider.id() != self.pawn && collider.is_alive());
        own.or_else(|| {
            let above = ancestors(collider.get()?).map(|node| node.instance_id_unchecked());
            above.take_while(|&node| node != self.pawn).find_map(tangible)
        })
    }

    /// Where a trigger would be with the hand and its pawn at these poses, which may be a client's.
    fn place_of(&self, trigger: &Gd<Area3D>, hand: Pose, pawn: Pose) -> Option<Transform3D> {
        let now = pose_of(trigger).map(|_| trigger.get_global_transform())?;
        let carriers = [(self.hand.node.in_tree()?, hand), (self.hand.interactor.pawn()?, pawn)];
        let carrier = carriers.into_iter().find(|(node, _)| node.is_ancestor_of(trigger));
        let shift = carrier.and_then(|(node, pose)| Some(pose * pose_of(&node)?.inverse()));
        Some(shift.unwrap_or_default().to_engine() * now)
    }
}

impl SearchWorld for HandWorld<'_> {
    type Collider = Collider;

    fn ray(&self, line: [Vec3; 2], kind: Ray, among: Among<Collider>) -> Option<Hit> {
        first_hit(among, |filter| self.space.ray(&self.hand.probe, line, kind, filter))
    }

    fn around(&self, point: Vec3, among: Among<Collider>) -> Option<Hit> {
        first_hit(among, |filter| self.space.around(&self.hand.probe, point, filter))
    }

    fn nearest(&self, centre: Vec3, radius: f32, among: Among<Collider>) -> Option<Hit> {
        first_hit(among, |filter| self.space.nearest(&self.hand.probe, centre, radius, filter))
    }

    fn sweep(&self, line: [Vec3; 2], radius: f32, among: Among<Collider>) -> Option<Hit> {
        first_hit(among, |filter| self.space.sweep(&self.hand.probe, line, radius, filter))
    }

    fn within(&self, centre: Vec3, radius: f32, mask: u32) -> Vec<Collider> {
        self.space.within(&self.hand.probe, centre, radius, mask)
    }

    fn is_surely_empty(&self, centre: Vec3, radius: f32, mask: u32) -> bool {
        self.hand.focus().is_none() && self.space.is_empty(&self.hand.probe, centre, radius, mask)
    }

    fn has_triggers(&self) -> bool {
        !self.hand.interactor.extras().triggers.filled().is_empty()
    }

    fn in_triggers(&self, hand: Pose, pawn: Pose, margin: f32, mask: u32) -> Vec<Collider> {
        let inside = |trigger: Gd<Area3D>| {
            let place = self.place_of(&trigger, hand, pawn)?;
            Some(self.space.inside(&trigger.up(), place, margin, mask))
        };
        let triggers = self.hand.interactor.extras().triggers.filled();
        triggers.into_iter().filter_map(inside).flatten().collect()
    }

    fn body_centre(&self) -> Option<Vec3> {
        self.hand.interactor.lookup.borrow_mut().with_pawn(body_centre)?
    }

    fn target_of(&self, hit: Collider) -> Option<TargetId> {
        let collider = hit.collider?;
        self.owner_of(collider)
            .filter(|_| !collider.is_a::<GridMap>())
            .map(|target| self.hub.target_for_hand(target).id)
    }

    fn is_transparent(&self, hit: Collider, target: Option<TargetId>) -> bool {
        let is_pawn = |node: Gd<Node>| node.instance_id_unchecked() == self.pawn;
        let is_own = |collider: WeakGd<Node>| {
            collider.id() == self.pawn
                || collider.is_a::<Area3D>()
                || collider.get().into_iter().flat_map(ancestors).any(is_pawn)
        };
        match target.and_then(|id| self.hub.target(id)) {
            Some(target) => self.hub.travels_with(self.hand, &target),
            None => {
                hit.collider.is_some_and(is_own)
                    || self.space.is_nodeless_area(&self.hand.probe, hit)
            }
        }
    }

    fn whole_of(&self, part: TargetId) -> Option<TargetId> {
        Some(self.hub.whole_of(&*self.hub.target(part)?)?.id)
    }

    fn with_trail<R>(&self, action: impl FnOnce(&mut Trail) -> R) -> R {
        let is_own = self.hub.is_local(self.hand);
        if is_own {
            action(&mut self.hand.trail.borrow_mut())
        } else {
            action(&mut Trail::default())
        }
    }

    fn grip_point(&self, target: TargetId, at: Vec3) -> Option<Vec3> {
        let cx = TargetRef { hub: self.hub, target: &*self.hub.target(target)? };
        cx.target.with_grabbable(|item| item.grip_point(cx, self.hand.id, at))?
    }

    fn collider_lag(&self, target: TargetId) -> Option<Pose> {
        collider_lag(&self.hub.target(target)?.node.in_tree()?)
    }

    fn update_colliders(&self, target: TargetId) -> bool {
        let target = self.hub.target(target);
        target
            .iter()
            .for_each(|target| TargetRef { hub: self.hub, target }.catch_up_with_carriers());
        target.and_then(|target| target.node.in_tree()).map(update_colliders).is_some()
    }

    fn position(&self, target: TargetId) -> Option<Vec3> {
        let node = self.hub.target(target)?.node.in_tree()?;
        // A ragdoll's own node stays where it fell.
        let bone = node
            .is_a::<PhysicalBoneSimulator3D>()
            .then(|| subtree::<PhysicalBone3D>(node.up()).next())
            .flatten();
        let placed: Gd<Node3D> = bone.map_or(node, |bone| bone.up());
        Some(pose_of(&placed)?.position)
    }

    fn outlook(&self, target: TargetId) -> Option<Outlook> {
        outlook(&*self.hub.target(target)?)
    }

    fn is_loose(&self, target: TargetId) -> bool {
        self.hub.target(target).and_then(|target| target.with_grabbable(|item| item.is_loose()))
            == Some(true)
    }

    fn can_be_fetched(&self, target: TargetId) -> bool {
        self.hub.read(|session| session.holders(target).is_empty())
            && self.hub.target(target).is_some_and(|target| target.grip_policy().from_afar)
    }

    fn is_present(&self, target: TargetId) -> bool {
        self.hub.target(target).is_some_and(|target| target.is_present())
    }

    fn score(&self, found: &Found, angle: f32) -> Option<f64> {
        let scorers = self.hand.interactor.extras().scorers.filled();
        let target = self.hub.target(found.target).filter(|_| !scorers.is_empty())?;
        let anywhere =
            UseContext::anywhere(TargetRef { hub: self.hub, target: &target }, self.hand);
        let query = UseContext { distance: found.distance, angle, ..anywhere }.query();
        Some(scorers.iter().map(|scorer| InteractionScorer::weighted_score(scorer, &query)).sum())
    }

    fn use_distance_at(&self, origin: Vec3, reach: f32) -> f32 {
        use_distance_at(self.hub, origin, reach)
    }
}

/// How far a hand at `origin` has to look for things to use: at least its own `reach`.
pub fn use_distance_at(hub: &Hub, origin: Vec3, reach: f32) -> f32 {
    hub.long_range.borrow().at(origin, reach, |id| Some(outlook(&*hub.target(id)?)?.point))
}
