//! A `ManipulationNode`'s part in the hub: its rules and signals. The motion is in `item.rs`.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use godot::prelude::*;
use interaction_core::event::{Grasp, Throw};
use interaction_core::ledger::Capacity;
use interaction_core::math::{Adjustment, Pose, Velocity};
use interaction_core::net::protocol::{Stamp, Streamed, Value};
use interaction_core::profile::{GripSelection, Profile, Sharing};
use interaction_core::scene::{HandId, TargetId};
use interaction_core::tags::Tags;

use super::item::Item;
use super::record::START;
use super::{ManipulationNode, problems};
use crate::engine::convert::strings;
use crate::engine::script::Override;
use crate::engine::weak::WeakGd;
use crate::hub::{Attempt, Blocker, Component, Grabbable, Hand, Moment, Notice, Seat, Site};
use crate::memo::Memo;
use crate::nodes::holders::Holders;
use crate::nodes::setup::{self, Problem, at_site};
use crate::nodes::signals::{Argument, Events, emit, emit_focus, release_values};
use crate::nodes::synced::Synced;

/// While a hand is on a handle, a smaller change is rounding, and is not signalled.
const NOTICEABLE_TRAVEL: f64 = 1e-4;

pub struct Manipulable {
    pub holders: Holders,
    /// A home that the game has set.
    home: Synced<Option<Pose>>,
    node: WeakGd<Node3D>,
    seat: Seat<TargetId>,
    /// Outlives a stay outside the tree, but not a change of parent.
    item: RefCell<Option<Rc<Item>>>,
    /// What `handle_changed` and `attachment_changed` last reported.
    shown_travel: Cell<f64>,
    shown_surface: Cell<Option<WeakGd<Node3D>>>,
    handling: Memo<Profile>,
    /// The node tells of its moves.
    listens: Cell<bool>,
    checked: Cell<bool>,
    ticks_to_wait: Cell<u8>,
    /// The set-up had a problem when it was last looked at.
    faulty: Cell<bool>,
    can_begin_grip: Override,
}

impl Manipulable {
    pub fn new(node: WeakGd<Node3D>) -> Self {
        Self {
            holders: Holders::default(),
            home: Synced::new("home", None),
            node,
            seat: Seat::default(),
            item: RefCell::default(),
            shown_travel: Cell::default(),
            shown_surface: Cell::default(),
            handling: Memo::default(),
            listens: Cell::new(false),
            checked: Cell::new(false),
            ticks_to_wait: Cell::default(),
            faulty: Cell::new(false),
            can_begin_grip: Override::default(),
        }
    }

    pub(super) fn item(&self) -> Option<Rc<Item>> {
        self.item.borrow().clone()
    }

    /// The item, once the game has had its chance to set it up.
    fn ready_item(&self, site: Site) -> Option<Rc<Item>> {
        self.item().filter(|_| site.target.is_greeted() && self.ticks_to_wait.get() == 0)
    }

    pub(super) fn home(&self) -> Option<Pose> {
        let spawned_at =
            at_site(self, |site| START.pose(site).filter(|_| !site.hub.is_server())).flatten();
        self.home.get().or(spawned_at).or_else(|| self.item()?.origin.home())
    }

    pub(super) fn set_home(&self, site: Site, home: Option<Pose>) {
        self.home.set(home);
        self.home.sync(site);
    }

    pub(super) fn problem(&self) -> Option<Problem> {
        problems::find(&self.node.get()?, &self.handling())
    }

    pub(super) fn handling(&self) -> Profile {
        self.handling.get(|| self.read_handling())
    }

    fn read_handling(&self) -> Profile {
        let handling = self.node.read(|node: &ManipulationNode| Profile {
            owner_tolerance: node
                .predict_physics_for_owner
                .then_some(node.owner_prediction_tolerance as f32),
            interpolation_delay: Some(node.interpolation_delay).filter(|&delay| delay >= 0.0),
            ..node.profile.as_ref().map_or(Profile::DEFAULT, |profile| profile.bind().handling())
        });
        handling.unwrap_or(Profile::DEFAULT)
    }

    /// This is how a move is noticed, at no cost while nothing moves.
    fn listen(&self, listens: bool) {
        if self.listens.replace(listens) != listens {
            self.node.get().into_iter().for_each(|mut node| node.set_notify_transform(listens));
        }
    }

    /// Emits the state signals for what has changed.
    pub(super) fn show_state(&self, site: Site) {
        let Some(item) = self.item().filter(|_| site.target.is_greeted()) else { return };
        let surface = item.attachment().map(|attachment| attachment.surface);
        if self.shown_surface.replace(surface) != surface {
            emit(site.hub, self.node, "attachment_changed", vec![Argument::Node(surface)]);
        }
        let (travel, held) = (item.travel.value(), item.grips.carry.get().is_some());
        if (travel - self.shown_travel.get()).abs() > if held { NOTICEABLE_TRAVEL } else { 0.0 } {
            self.shown_travel.set(travel);
            let fraction =
                self.handling().handle().map_or(0.0, |mechanism| mechanism.fraction(travel));
            emit(
                site.hub,
                self.node,
                "handle_changed",
                vec![Argument::plain(travel), Argument::plain(fraction)],
            );
        }
    }
}

impl Component for Manipulable {
    fn node(&self) -> WeakGd<Node3D> {
        self.node
    }

    fn seat(&self) -> &Seat<TargetId> {
        &self.seat
    }

    fn enter(&self, site: Site) {
        self.listen(true);
        self.holders.grab_enabled.enter(self, site, &true);
        if self.item().is_none_or(|item| item.body.node != site.target.node) {
            self.item.replace(Some(Rc::new(Item::new(site.target))));
        }
    }

    fn arrive(&self, site: Site) {
        if let Some(node) = self.node.get().filter(|_| !self.checked.replace(true)) {
            let problem = self.problem();
            self.faulty.set(problem.is_some());
            setup::report_problem(site, &node, problem);
            // Seizing it now would lose a position that it was given on being added.
            let lags = self.item().is_some_and(|item| item.body.lags_behind_moves());
            self.ticks_to_wait.set(u8::from(lags) * 2);
            site.hub.wake(site.target.id);
        }
        if let Some(item) = self.ready_item(site) {
            item.origin.settle(&item.body);
            START.set(
                site,
                item.origin.home().filter(|_| !site.target.is_placed()).map(Value::Pose),
            );
        }
    }

    fn leave(&self, site: Site) {
        self.item().iter().for_each(|item| item.abandon(site, &self.handling()));
        self.holders.leave(self, site);
        self.show_state(site);
    }

    fn sync(&self, site: Site) {
        self.home.sync(site);
        if let Some(item) = self.ready_item(site) {
            item.sync(site, &self.handling());
        }
        self.holders.sync(self, site);
        self.show_state(site);
    }

    fn update(&self, site: Site, moment: Moment) -> bool {
        if self.ticks_to_wait.get() > 0 {
            self.ticks_to_wait.update(|ticks| ticks - u8::from(!moment.drawn));
            self.arrive(site);
            self.sync(site);
            return true;
        }
        let busy =
            self.ready_item(site).is_some_and(|item| item.update(site, moment, &self.handling()));
        // Hearing of a move costs more than looking for one.
        let tumbles = !busy
            && !moment.drawn
            && self.item().is_some_and(|item| item.stirred.take())
            && !site.target.has_riders();
        if tumbles {
            site.hub.wake_in_tick(site.target.id);
        }
        self.listen(!busy && !tumbles);
        if !busy && !tumbles {
            self.handling.forget();
        }
        self.show_state(site);
        busy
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
            _ => {}
        }
    }

    fn add_tags(&self, tags: &mut Tags) {
        self.node.read(|node: &ManipulationNode| tags.extend(strings(&node.tags)));
    }

    fn offers(&self, deed: Attempt) -> bool {
        matches!(deed, Attempt::Grab { .. }) && self.node.is_alive()
    }

    fn allows(&self, hand: &Hand, deed: Attempt) -> Result<(), Blocker> {
        let Attempt::Grab { at } = deed else { return Ok(()) };
        let (item, (hub, id)) = self.item().zip(self.seat.get()).ok_or(Blocker::NotRunning)?;
        let target = hub.target(id).ok_or(Blocker::NotRunning)?;
        let (site, handling) = (Site { hub: &hub, target: &target }, self.handling());
        Blocker::TurnedOff("grab_enabled").unless(self.holders.grab_enabled.get())?;

        // The game may have mended the set-up since.
        let fault = self.faulty.get().then(|| self.problem()).flatten();
        self.faulty.set(fault.is_some());
        if let Some(problem) = fault.or_else(|| problems::of_handling(item.body.node, &handling)) {
            return Err(Blocker::SetUp(problem.to_string()));
        }
        // A shared item has room for two hands, which need not mean two of one pawn.
        let is_one_each = handling.maximum_hands == 1 && handling.sharing == Sharing::Shared;
        Blocker::OneHandEach.unless(!(is_one_each && hub.is_held_by_pawn_of(hand, &target)))?;
        let surface =
            item.attachment().and_then(|attachment| hub.target_at(attachment.surface.id()));
        let mut parts = surface.into_iter().flat_map(|surface| surface.components());
        if let Some(dock) = parts.find(|part| part.holds_riders_fast()) {
            let name = dock.node().get().map(|dock| dock.get_name().to_string());
            return Err(Blocker::Locked(name.unwrap_or_default()));
        }
        let mut carriers = hand.node.cast().get().into_iter().flat_map(|node| hub.carriers(node));
        Blocker::CarriesHand
            .unless(!carriers.any(|node| node.instance_id_unchecked() == target.node.id()))?;
        if handling.grip_selection == GripSelection::Authored {
            item.grip_point(site, hand, at, &handling)?;
        }
        self.can_begin_grip
            .approves(self.node, "_can_begin_grip", vslice![hand.node.get()])
            .map_err(Blocker::Vetoed)
    }

    fn grabbable(&self) -> Option<&dyn Grabbable> {
        Some(self)
    }
}

impl Grabbable for Manipulable {
    fn is_enabled(&self) -> bool {
        self.holders.grab_enabled.get()
    }

    fn hands_over(&self) -> bool {
        self.handling().sharing == Sharing::HandOver
    }

    fn foresee_grip(&self, site: Site, hand: &Hand, grasp: Grasp) {
        self.ready_item(site)
            .and_then(|item| item.foresee_grip(site, hand, grasp, &self.handling()));
    }

    fn foresee_release(&self, site: Site, hand: &Hand, throw: Throw) {
        self.ready_item(site)
            .and_then(|item| item.foresee_release(site, hand.id, throw, &self.handling()));
    }

    fn seen_at(&self, site: Site) -> Option<Stamp> {
        self.item()?.seen_at(site, &self.handling())
    }

    fn pose_from(&self, streamed: Streamed) -> Option<Pose> {
        self.item()?.origin.resolve(streamed)
    }

    fn capacity(&self) -> Capacity {
        self.handling().capacity()
    }

    fn begin_grip(&self, site: Site, hand: &Hand, grasp: Grasp) {
        // An item or a hand with a flat or infinite transform cannot be carried.
        if self
            .item()
            .and_then(|item| item.begin_grip(site, hand, grasp, &self.handling()))
            .is_none()
        {
            site.cancel_grips();
        }
    }

    fn end_grip(&self, site: Site, hand: HandId, throw: Option<Throw>) -> Velocity {
        self.item()
            .map_or(Velocity::ZERO, |item| item.end_grip(site, hand, throw, &self.handling()))
    }

    fn reset(&self, site: Site) {
        if let Some((item, home)) = self.item().zip(self.home()) {
            item.reset(site, home, &self.handling());
            self.show_state(site);
        }
    }

    fn limit_adjustment(&self, site: Site, wanted: Adjustment) -> Option<Adjustment> {
        let (item, handling) = (self.item()?, self.handling());
        let limited = item.grips.carry.get()?.limit(site.hub, wanted, item.steering(&handling))?;
        Some(if handling.constraint.is_some() { wanted } else { limited })
    }

    fn is_in_hands(&self) -> bool {
        self.item.borrow().as_ref().is_some_and(|item| item.is_placed_by_hands())
    }

    fn carrier(&self) -> Option<WeakGd<Node3D>> {
        Some(self.item()?.attachment()?.socket.node)
    }

    fn note_sensing(&self, site: Site, sensed: bool) {
        let Some(item) = self.item() else { return };
        item.foresight.hovers.set(sensed);
        if !sensed && item.mounting.bound_for.get().is_some() && self.is_free(site) {
            item.ask_to_return(site);
            item.mounting.bound_for.set(None);
        }
    }
}

impl Events for Manipulable {
    const NAMES: &[&str] = &["grip_started", "grip_ended", "used"];

    fn emitter(&self) -> WeakGd<Node3D> {
        self.node
    }

    fn broadcasts(&self) -> bool {
        self.node.read(|node: &ManipulationNode| node.broadcast_events).unwrap_or(false)
    }
}
