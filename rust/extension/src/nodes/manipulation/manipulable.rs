//! A `ManipulationNode`'s part in the hub: its rules and signals. The motion is in `item.rs`.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use godot::classes::RigidBody3D;
use godot::prelude::*;
use interaction_core::event::{Grasp, Throw};
use interaction_core::ledger::Capacity;
use interaction_core::math::{Pose, Velocity};
use interaction_core::protocol::{Holders, Value};
use interaction_core::scene::{HandId, TargetId};
use interaction_core::tags::Tags;

use super::ManipulationNode;
use super::item::Item;
use crate::convert::strings;
use crate::handle::Handle;
use crate::hub::{Component, Deed, Grabbable, Hand, Moment, Notice, Seat, Site};
use crate::nodes::interactor::InteractorNode;
use crate::nodes::script::Override;
use crate::nodes::setup::{self, Problem};
use crate::nodes::signals::{Events, emit_focus, release_values};
use crate::nodes::synced::Synced;
use crate::resources::Handling;
use crate::world::subtree;

pub struct Manipulable {
    pub grab_enabled: Synced<bool>,
    /// A home that the game has set.
    home: Synced<Option<Pose>>,
    node: Handle<Node3D>,
    seat: Seat<TargetId>,
    /// Outlives a stay outside the tree, but not a change of parent.
    item: RefCell<Option<Rc<Item>>>,
    /// What `hands_changed` last reported.
    shown_hands: RefCell<Holders>,
    checked: Cell<bool>,
    /// The set-up had a problem when it was last looked at.
    faulty: Cell<bool>,
    can_begin_grip: Override,
}

impl Manipulable {
    pub fn new(node: Handle<Node3D>) -> Self {
        Self {
            grab_enabled: Synced::new("grab_enabled", true),
            home: Synced::new("home", None),
            node,
            seat: Seat::default(),
            item: RefCell::default(),
            shown_hands: RefCell::default(),
            checked: Cell::new(false),
            faulty: Cell::new(false),
            can_begin_grip: Override::default(),
        }
    }

    pub fn item(&self) -> Option<Rc<Item>> {
        self.item.borrow().clone()
    }

    pub fn home(&self) -> Option<Pose> {
        self.home.get().or_else(|| self.item()?.origin.home())
    }

    pub fn set_home(&self, site: Site, home: Option<Pose>) {
        self.home.set(home);
        self.home.sync(site);
    }

    pub fn problem(&self) -> Option<Problem> {
        let node = self.node.get()?;
        setup::problem(&node).or_else(|| {
            let target = setup::target_of(&node)
                .filter(|target| !target.is_dynamic_class_of::<RigidBody3D>())?;
            // A body with a component of its own is an item in this one, not a part of it.
            let is_item = |body: &Gd<RigidBody3D>| {
                body.get_children()
                    .iter_shared()
                    .any(|child| child.is_dynamic_class_of::<ManipulationNode>())
            };
            subtree::<RigidBody3D>(target.upcast())
                .any(|body| !body.is_freeze_enabled() && !is_item(&body))
                .then_some(Problem::LooseBody)
        })
    }

    fn read<R>(&self, property: impl FnOnce(&ManipulationNode) -> R) -> Option<R> {
        Some(property(&self.node.cast::<ManipulationNode>().get()?.bind()))
    }

    fn handling(&self) -> Handling {
        self.read(|node| Some(node.profile.as_ref()?.bind().handling()))
            .flatten()
            .unwrap_or(Handling::DEFAULT)
    }

    fn show_hands(&self, site: Site) {
        let holders = site.holders();
        let ids: Holders = holders.iter().map(|hand| hand.id).collect();
        if self.shown_hands.replace(ids.clone()) != ids {
            let nodes: Vec<_> = holders.iter().map(|hand| hand.node).collect();
            site.hub.emit(self.node, "hands_changed", || {
                vec![InteractorNode::array(nodes).to_variant()]
            });
        }
    }
}

impl Component for Manipulable {
    fn node(&self) -> Handle<Node3D> {
        self.node
    }

    fn seat(&self) -> &Seat<TargetId> {
        &self.seat
    }

    fn enter(&self, site: Site) {
        let Some(mut node) = self.node.get() else { return };
        // This is how a move is noticed, at no cost while nothing moves.
        node.set_notify_transform(true);
        if !site.target.is_placed() || node.get_owner().is_none() {
            self.grab_enabled.distrust(&true);
        }
        if self.item().is_none_or(|item| item.body.node != site.target.node) {
            self.item.replace(Some(Rc::new(Item::new(site.target))));
        }
    }

    fn arrive(&self, site: Site) {
        self.item().iter().for_each(|item| item.origin.settle(&item.body));
        if let Some(node) = self.node.get().filter(|_| !self.checked.replace(true)) {
            let problem = self.problem();
            self.faulty.set(problem.is_some());
            setup::report_problem(site, &node, problem);
        }
    }

    fn leave(&self, site: Site) {
        self.item().iter().for_each(|item| item.abandon(self.handling()));
        if !self.shown_hands.take().is_empty() {
            site.hub
                .emit(self.node, "hands_changed", || vec![InteractorNode::array([]).to_variant()]);
        }
    }

    fn sync(&self, site: Site) {
        self.grab_enabled.sync(site);
        self.home.sync(site);
        if !self.grab_enabled.get() {
            site.cancel_grips();
        }
        if site.target.is_greeted() {
            self.item().iter().for_each(|item| item.sync(site, self.handling()));
            self.show_hands(site);
        }
    }

    fn update(&self, site: Site, moment: Moment) -> bool {
        self.item().is_some_and(|item| item.update(site, moment))
    }

    fn notice(&self, site: Site, notice: &Notice) {
        match *notice {
            Notice::GripStarted { hand, first } => {
                self.raise(site, "grip_started", &[Value::Hand(hand), Value::Bool(first)])
            }
            Notice::GripEnded { hand, last, reason, velocity } => {
                let values = [
                    &[Value::Hand(hand), Value::Bool(last)],
                    &release_values(reason, velocity)[..],
                ]
                .concat();
                self.raise(site, "grip_ended", &values);
            }
            Notice::Used { hand } => self.raise(site, "used", &[Value::Hand(hand)]),
            Notice::Announced { name, arguments } => self.raise(site, name, arguments),
            Notice::Focus { hand, started } => emit_focus(site.hub, self.node, hand, started),
            Notice::Interacted { .. } => {}
        }
    }

    fn add_tags(&self, tags: &mut Tags) {
        self.read(|node| tags.extend(strings(&node.tags)));
    }

    fn offers(&self, deed: Deed) -> bool {
        deed == Deed::Grab && self.node.is_alive()
    }

    fn allows(&self, hand: &Hand, deed: Deed) -> bool {
        if deed != Deed::Grab {
            return true;
        }
        // The game may have mended the set-up since.
        self.faulty.set(self.faulty.get() && self.problem().is_some());
        // Carrying what carries the hand would run away.
        let carries_hand = || {
            let target = self.item().and_then(|item| item.body.node.get());
            target.zip(hand.node.get()).is_some_and(|(target, hand)| target.is_ancestor_of(&hand))
        };
        self.grab_enabled.get()
            && !self.faulty.get()
            && !carries_hand()
            && self.can_begin_grip.ask(
                self.node,
                "_can_begin_grip",
                vslice![hand.node.get()],
                true,
                false,
            )
    }

    fn grabbable(&self) -> Option<&dyn Grabbable> {
        Some(self)
    }
}

impl Grabbable for Manipulable {
    fn capacity(&self) -> Capacity {
        Capacity::OneHand
    }

    fn begin_grip(&self, site: Site, hand: &Hand, grasp: Grasp) {
        self.item().iter().for_each(|item| item.begin_grip(site, hand, grasp, self.handling()));
    }

    fn end_grip(&self, site: Site, _hand: HandId, throw: Option<Throw>) -> Velocity {
        self.item().map_or(Velocity::ZERO, |item| item.end_grip(site, throw, self.handling()))
    }

    fn reset(&self, site: Site) {
        if let Some((item, home)) = self.item().zip(self.home()) {
            item.reset(site, home);
        }
    }
}

impl Events for Manipulable {
    const NAMES: &[&str] = &["grip_started", "grip_ended", "used"];

    fn emitter(&self) -> Handle<Node3D> {
        self.node
    }

    fn broadcasts(&self) -> bool {
        self.read(|node| node.broadcast_events).unwrap_or(false)
    }
}
