//! A `GrabTargetNode`'s part in the hub.

use std::cell::Cell;

use godot::prelude::*;
use interaction_core::event::Throw;
use interaction_core::ledger::Capacity;
use interaction_core::math::Velocity;
use interaction_core::scene::{HandId, TargetId};
use interaction_core::tags::Tags;

use super::GrabTargetNode;
use crate::engine::convert::{ToEngine, strings};
use crate::engine::script::Override;
use crate::engine::weak::WeakGd;
use crate::hub::{Attempt, Blocker, Component, Grabbable, Hand, Notice, Seat, Site};
use crate::nodes::holders::Holders;
use crate::nodes::setup;

pub struct Scripted {
    pub holders: Holders,
    node: WeakGd<Node3D>,
    seat: Seat<TargetId>,
    checked: Cell<bool>,
    can_begin_grip: Override,
    begin_grip: Override,
    use_held: Override,
}

impl Scripted {
    pub fn new(node: WeakGd<Node3D>) -> Self {
        Self {
            holders: Holders::default(),
            node,
            seat: Seat::default(),
            checked: Cell::new(false),
            can_begin_grip: Override::default(),
            begin_grip: Override::default(),
            use_held: Override::default(),
        }
    }
}

impl Component for Scripted {
    fn node(&self) -> WeakGd<Node3D> {
        self.node
    }

    fn seat(&self) -> &Seat<TargetId> {
        &self.seat
    }

    fn enter(&self, site: Site) {
        self.holders.grab_enabled.enter(self, site, &true);
    }

    fn arrive(&self, site: Site) {
        if let Some(node) = self.node.get().filter(|_| !self.checked.replace(true)) {
            setup::report_problem(site, &node, setup::problem(&node));
        }
    }

    fn leave(&self, site: Site) {
        self.holders.leave(self, site);
    }

    fn sync(&self, site: Site) {
        self.holders.sync(self, site);
    }

    fn notice(&self, site: Site, notice: &Notice) {
        if let Notice::GripEnded { hand, reason, velocity, .. } = *notice {
            let (node, hand) = (self.node, site.hub.hand(hand).map(|hand| hand.node));
            site.hub.later(move || {
                let arguments = vslice![
                    hand.and_then(WeakGd::get),
                    reason as i64,
                    velocity.linear.to_engine(),
                    velocity.angular.to_engine()
                ];
                Override::call(node, "_end_grip", arguments);
            });
        }
    }

    fn add_tags(&self, tags: &mut Tags) {
        self.node.read(|node: &GrabTargetNode| tags.extend(strings(&node.tags)));
    }

    fn offers(&self, deed: Attempt) -> bool {
        matches!(deed, Attempt::Grab { .. }) && self.node.is_alive()
    }

    fn allows(&self, hand: &Hand, deed: Attempt) -> Result<(), Blocker> {
        let Attempt::Grab { .. } = deed else { return Ok(()) };
        Blocker::TurnedOff("grab_enabled").unless(self.holders.grab_enabled.get())?;
        self.can_begin_grip
            .approves(self.node, "_can_begin_grip", vslice![hand.node.get()])
            .map_err(Blocker::Vetoed)
    }

    fn grabbable(&self) -> Option<&dyn Grabbable> {
        Some(self)
    }
}

impl Grabbable for Scripted {
    fn is_enabled(&self) -> bool {
        self.holders.grab_enabled.get()
    }

    fn capacity(&self) -> Capacity {
        match self.node.read(|node: &GrabTargetNode| node.maximum_hands) {
            Some(2) => Capacity::TwoHands,
            _ => Capacity::OneHand,
        }
    }

    fn accepts_grip(&self, hand: &Hand) -> bool {
        self.begin_grip.ask(self.node, "_begin_grip", vslice![hand.node.get()], true, false)
    }

    fn accepts_use(&self, hand: &Hand) -> bool {
        self.use_held.ask(self.node, "_use", vslice![hand.node.get()], false, false)
    }

    fn end_grip(&self, site: Site, _hand: HandId, throw: Option<Throw>) -> Velocity {
        throw
            .zip(site.target.pose())
            .map_or(Velocity::ZERO, |(throw, pose)| throw.at(pose.position))
    }
}
