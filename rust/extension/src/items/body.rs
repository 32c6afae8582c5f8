//! An item's node, and all that has been changed on it or around it.

use std::cell::RefCell;

use godot::classes::{CharacterBody3D, PhysicalBone3D, PhysicsBody3D, RigidBody3D};
use interaction_core::item::{Grips, Item, Mover};
use interaction_core::math::{Bounds, Mooring};
use interaction_core::net::protocol::Streamed;

use super::origin::Origin;
use super::ragdoll::Ragdoll;

use crate::prelude::*;
use crate::records::watcher::Watcher;
use crate::records::{Hub, TargetRef};
use crate::world::{
    Body, Cargo, Exceptions, PulledBody, areas, bodies_of_pawn, bounds, mass_of, neighbours,
    subtree,
};

#[derive(Default)]
pub struct Changes {
    pub exceptions: Exceptions,
    pub pulled: Option<PulledBody>,
    /// On the surface that the item rides on.
    pub watcher: Option<Watcher>,
    /// The item passes through the loose bodies that it overlaps.
    pub piercing: bool,
    /// How far its colliders reach from its origin, once areas have needed that.
    pub reach: Option<f32>,
    /// Where it was when it last left the tree.
    pub left_at: Option<Pose>,
    pub bounds: Option<Bounds>,
    /// On the ground that the item rides on.
    pub ground_watcher: Option<Watcher>,
    /// Physics is moving the frozen body along with that.
    pub is_conveyed: bool,
    pub mooring: Option<Box<Mooring>>,
    pub cargo: Option<Box<Cargo>>,

    pub ragdoll: Option<Rc<Ragdoll>>,
}

pub struct ItemBody {
    pub body: Body,
    pub origin: RefCell<Origin>,
    /// None until the item is first touched.
    changes: RefCell<Option<Box<Changes>>>,
}

impl ItemBody {
    /// `node` must be in the tree.
    pub fn new(node: Gd<Node3D>) -> Self {
        let origin = RefCell::new(Origin::new(&node));
        Self { body: Body::new(node), origin, changes: RefCell::default() }
    }

    /// `action` must not call a script.
    pub fn change<R>(&self, action: impl FnOnce(&mut Changes) -> R) -> R {
        action(self.changes.borrow_mut().get_or_insert_default())
    }

    /// As [`change`](Self::change), if anything has been changed so far.
    pub fn if_changed<R>(&self, action: impl FnOnce(&mut Changes) -> R) -> Option<R> {
        self.changes.borrow_mut().as_deref_mut().map(action)
    }

    /// Where a streamed value puts the item, in world space.
    pub fn resolve(&self, hub: &Hub, streamed: Streamed) -> Option<Pose> {
        match streamed {
            Streamed::Aboard(ground, pose) => Some(hub.grounds.borrow().pose(ground)? * pose),
            _ => self.origin.borrow().resolve(streamed),
        }
    }

    pub fn ragdoll(&self) -> Option<Rc<Ragdoll>> {
        self.changes.borrow().as_ref()?.ragdoll.clone()
    }

    #[inline]
    pub fn has_cargo(&self) -> bool {
        self.changes.borrow().as_ref().is_some_and(|changes| changes.cargo.is_some())
    }

    /// The bodies that it takes along.
    pub fn load(&self) -> Vec<Rid> {
        let changes = self.changes.borrow();
        let cargo = changes.as_ref().and_then(|changes| changes.cargo.as_ref());
        cargo.into_iter().flat_map(|cargo| cargo.bodies()).map(|body| body.get_rid()).collect()
    }

    /// Around its colliders, in its own axes.
    pub fn bounds(&self) -> Bounds {
        let measure = || {
            let around = bounds(self.body.in_tree()?, self.body.pose()?.to_engine())?;
            Some(Bounds { centre: around.center().to_core(), half: around.size.to_core() / 2.0 })
        };
        let bounds = self.change(|changes| changes.bounds).or_else(measure);
        self.change(|changes| changes.bounds = bounds);
        bounds.unwrap_or_default()
    }

    /// Remembers where the item is as its home, unless it has one.
    pub fn note_start(&self) {
        let origin = &mut *self.origin.borrow_mut();
        if let Some(node) = self.body.in_tree().filter(|_| origin.began_frozen.is_none()) {
            origin.note_start(node, self.body.is_frozen());
        }
    }

    pub fn show_to_areas(&self) {
        if let Some(node) = self.body.in_tree() {
            let reach =
                self.change(|changes| *changes.reach.get_or_insert_with(|| areas::reach_of(node)));
            areas::note_move(node, reach);
        }
    }

    /// Has the item updated with what it rides on, and keeps it from shoving that or any holder.
    pub fn update_exceptions(&self, cx: TargetRef, item: &Item) {
        let rides = matches!(item.mover(), Mover::Surface | Mover::Travel);
        let is_untouched = !rides
            && item.grips().is_none()
            && item.guide().is_none()
            && self.changes.borrow().is_none();
        let Some(node) = (!is_untouched).then(|| self.body.node.get()).flatten() else { return };
        let mut bodies =
            if rides { carrying_bodies(cx, &node, item.mount().is_some()) } else { Vec::new() };
        // A client's own hand has the item before the server has said so.
        let predicted = item.predicted_grips().into_iter().flat_map(Grips::hands);
        let hands = cx.holders().into_iter().chain(predicted.filter_map(|hand| cx.hub.hand(hand)));
        let mut blocked = Vec::new();
        for (pawn, hand) in hands.filter_map(|hand| Some((hand.interactor.pawn()?, hand))) {
            bodies.extend(bodies_of_pawn(&pawn, &node));

            // A pawn that another peer moves would ram the item here.
            let is_moved_here = || cx.hub.is_local(&hand) || pawn.is_multiplayer_authority();
            let above = (item.resists() && is_moved_here())
                .then(|| cx.hub.carriers(node.up()).nth(1))
                .flatten();
            // A pistol's slide goes wherever the pistol's holder does.
            let blocks = above.is_some_and(|above| !cx.hub.moves_with(&hand, above));
            blocked.extend(blocks.then(|| pawn.instance_id()));
        }
        if self.if_changed(|changes| changes.piercing) == Some(true) {
            bodies.extend(neighbours(&node).filter(|body| mass_of(body.get_rid()).is_finite()));
        }
        let guide = item.guide().and_then(WeakGd::<Node>::from_node_id).and_then(WeakGd::get);
        bodies.extend(guide.and_then(|guide| guide.get_parent()).into_iter().flat_map(subtree));
        self.change(|changes| changes.exceptions.set_holders(&node, bodies, &blocked));
    }
}

/// The moving bodies that carry an item, and the pawns that hold those. With `is_attached`, the
/// item also becomes a rider of the targets on the way.
fn carrying_bodies(cx: TargetRef, node: &Gd<Node3D>, is_attached: bool) -> Vec<Gd<PhysicsBody3D>> {
    let (mut bodies, mut rides_with) = (Vec::new(), Vec::new());
    let mut link = None;
    for carrier in cx.hub.carriers(node.up()).skip(1) {
        let target = cx.hub.target_at(carrier.instance_id());
        if let Some(target) = target.as_ref().filter(|_| is_attached) {
            target.add_rider(cx.target.id);
            rides_with.push(target.id);
        }
        // The item above has worked out the rest, which keeps a long chain's cost linear.
        if let Some(above) = target.as_ref().filter(|target| target.carrier().is_some()) {
            let known = above.state(|state| state.ride.as_ref().map(|ride| ride.bodies.clone()));
            bodies.extend(known.into_iter().flatten().filter_map(WeakGd::get));
            link = carrier.as_a();
            break;
        }
        // A held item exempts the bodies under it by itself.
        let holders = target
            .filter(|_| !carrier.is_ancestor_of(node))
            .map(|target| cx.with(&target).holders());
        let pawns = holders.iter().flatten().filter_map(|hand| hand.interactor.pawn());
        bodies.extend(pawns.flat_map(|pawn| bodies_of_pawn(&pawn, node)));
        let moves = carrier.is_a::<RigidBody3D>()
            || carrier.is_a::<CharacterBody3D>()
            || carrier.is_a::<PhysicalBone3D>();
        bodies.extend(carrier.as_a().filter(|_| moves));
    }
    let known = bodies.iter().map(WeakGd::new).collect();
    cx.target.state(|state| {
        state.ride.as_mut().map(|ride| (ride.targets, ride.bodies) = (rides_with, known))
    });
    bodies.into_iter().chain(link).collect()
}
