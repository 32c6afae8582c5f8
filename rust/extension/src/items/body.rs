//! An item's node, and all that has been changed on it or around it.

use std::cell::RefCell;

use godot::classes::{CharacterBody3D, PhysicalBone3D, PhysicsBody3D, RigidBody3D};
use interaction_core::item::{Grips, Item, Mover};
use interaction_core::net::protocol::Streamed;

use super::origin::Origin;
use crate::prelude::*;
use crate::records::TargetRef;
use crate::records::watcher::Watcher;
use crate::world::{Body, Exceptions, PulledBody, bodies_of_pawn, mass_of, neighbours, subtree};

#[derive(Default)]
pub struct Changes {
    pub exceptions: Exceptions,
    pub pulled: Option<PulledBody>,
    /// On the surface that the item rides on.
    pub watcher: Option<Watcher>,
    /// The item passes through the loose bodies that it overlaps.
    pub piercing: bool,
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
    pub fn resolve(&self, streamed: Streamed) -> Option<Pose> {
        self.origin.borrow().resolve(streamed)
    }

    /// Remembers where the item is as its home, unless it has one.
    pub fn note_start(&self) {
        let origin = &mut *self.origin.borrow_mut();
        if let Some(node) = self.body.in_tree().filter(|_| origin.began_frozen.is_none()) {
            origin.note_start(node, self.body.is_frozen());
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
        let mut bodies: Vec<Gd<PhysicsBody3D>> = Vec::new();
        for carrier in cx.hub.carriers(node.up()).take(if rides { usize::MAX } else { 1 }) {
            let target = cx.hub.target_at(carrier.instance_id());
            let others = target.iter().filter(|target| target.id != cx.target.id);
            others.filter(|_| item.mount().is_some()).for_each(|it| it.add_rider(cx.target.id));
            // A held item exempts the bodies under it by itself.
            let holders = target
                .filter(|_| !carrier.is_ancestor_of(&node))
                .map(|target| cx.with(&target).holders());
            let pawns = holders.iter().flatten().filter_map(|hand| hand.interactor.pawn());
            bodies.extend(pawns.flat_map(|pawn| bodies_of_pawn(&pawn, &node)));
            let moves = carrier.is_a::<RigidBody3D>()
                || carrier.is_a::<CharacterBody3D>()
                || carrier.is_a::<PhysicalBone3D>();
            bodies.extend(carrier.as_a().filter(|_| moves && !self.body.node.is(&carrier)));
        }
        // A client's own hand has the item before the server has said so.
        let predicted = item.predicted_grips().into_iter().flat_map(Grips::hands);
        let pawns = predicted.filter_map(|hand| cx.hub.hand(hand)?.interactor.pawn());
        bodies.extend(pawns.flat_map(|pawn| bodies_of_pawn(&pawn, &node)));
        if self.if_changed(|changes| changes.piercing) == Some(true) {
            bodies.extend(neighbours(&node).filter(|body| mass_of(body.get_rid()).is_finite()));
        }
        let guide = item.guide().and_then(WeakGd::<Node>::from_node_id).and_then(WeakGd::get);
        bodies.extend(guide.and_then(|guide| guide.get_parent()).into_iter().flat_map(subtree));
        self.change(|changes| changes.exceptions.set_holders(&node, bodies));
    }
}
