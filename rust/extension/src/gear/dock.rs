//! A `Dock`'s record. Its occupant is simply the item that is attached to it.

use std::cell::RefCell;
use std::mem::replace;

use godot::classes::Material;
use interaction_core::gear::dock::{DockConfig, DockError, DockFacts, DockState};
use interaction_core::hand::Reach;

use super::ghost::Ghost;
use super::record::mechanism_methods;
use crate::engine::report;
use crate::items::ManipulationRecord;
use crate::prelude::*;
use crate::records::signals::{Argument, emit};
use crate::records::synced::{Property, Synced};
use crate::records::{Component, Hand, Moment, Next, Notice, Registration, Target, TargetRef};
use crate::world::{Filter, Probe, Ray, Space};

const MAX_SKIPPED: usize = 32;
/// The line of sight stops this far short, or a surface that the dock lies on would block it.
const SLACK: f32 = 0.005;

#[derive(Default)]
pub struct Config {
    pub rules: DockConfig,
    pub required_group: StringName,
    pub initial_occupant: Option<WeakGd<Node3D>>,
    pub preview_material: Option<Gd<Material>>,
}

#[derive(Default)]
struct State {
    rules: DockState,
    started: bool,
    /// The occupant when the dock left the tree, to be docked again when it is back.
    to_restore: Option<WeakGd<Node3D>>,
    probe: Option<Rc<Probe>>,
    ghost: Option<Ghost>,
}

pub struct DockRecord {
    pub locked: Synced<bool>,
    registration: Registration,
    pub config: RefCell<Config>,
    state: RefCell<State>,
}

fn resets_of(item: &Target) -> u32 {
    ManipulationRecord::of(item).map_or(0, |record| record.resets())
}

fn is_held(cx: TargetRef, item: TargetId) -> bool {
    !cx.hub.session(|session| session.holders(item).is_empty())
}

fn list_for_aim(cx: TargetRef, is_listed: bool) {
    let docks = &mut cx.hub.registry.borrow_mut().aim_docks;
    _ = if is_listed { docks.insert(cx.target.id) } else { docks.remove(&cx.target.id) };
}

impl DockRecord {
    pub fn new(node: WeakGd<Node3D>) -> Self {
        let (locked, (config, state)) =
            (Synced::new(&Property("locked", || false)), Default::default());
        Self { locked, registration: Registration::of(node), config, state }
    }

    pub fn occupant(&self, cx: TargetRef) -> Option<Rc<Target>> {
        cx.hub.target(self.state().occupant?)
    }

    pub fn try_dock(&self, cx: TargetRef, item: &Target) -> bool {
        self.check(cx, item, None) == Some(Ok(())) && self.seat(cx, item)
    }

    /// Seats a free item from wherever it is.
    pub fn seat(&self, cx: TargetRef, item: &Target) -> bool {
        self.attach(cx, item, self.config().snap_time)
    }

    /// If a ray hand at `pose` aims at the dock and that would take its item, how far the ray passes from it.
    pub fn takes_by_aim(
        &self,
        cx: TargetRef,
        item: &Target,
        hand: &Hand,
        pose: Pose,
        tolerance: f32,
    ) -> Option<f32> {
        let (Reach::Ray { distance, .. } | Reach::Cone { distance }) = hand.config().reach else {
            return None;
        };
        let error =
            self.config().aim_error(pose, distance, cx.target.pose()?.position, tolerance)?;
        (self.check(cx, item, Some(pose.position)) == Some(Ok(()))).then_some(error)
    }

    /// A hand that holds the item aims at the dock in this tick. Says whether it hovers there.
    pub fn hover_by_aim(&self, cx: TargetRef, item: &Target, hand: &Hand) -> bool {
        let hovers = self.state().may_hover(self.config(), item.id, cx.hub.is_local(hand));
        hovers.then(|| self.set_hovering(cx, Some(item))).is_some()
    }

    pub fn undock(&self, cx: TargetRef) -> bool {
        let Some(item) = self.occupant(cx) else { return false };
        ManipulationRecord::of(&item).iter().for_each(|record| record.detach(cx.with(&item)));
        true
    }

    /// Seats the initial occupant, the first time that it is called.
    pub fn begin(&self, cx: TargetRef) {
        if cx.target.is_ready() && !replace(&mut self.state.borrow_mut().started, true) {
            self.attach_initial_occupant(cx);
        }
    }

    /// An occupant may have been freed or taken elsewhere while both were out of the tree.
    fn has_its_occupant(&self, cx: TargetRef) -> bool {
        self.occupant(cx).is_some_and(|item| item.carrier() == Some(self.node()))
    }

    fn config(&self) -> DockConfig {
        self.config.borrow().rules
    }

    fn state(&self) -> DockState {
        self.state.borrow().rules
    }

    fn probe(&self) -> Rc<Probe> {
        self.state.borrow_mut().probe.get_or_insert_default().clone()
    }

    /// Whether the item would be captured, were it free. Its holder may have `aimed_from` a point.
    fn check(
        &self,
        cx: TargetRef,
        item: &Target,
        aimed_from: Option<Vec3>,
    ) -> Option<Result<(), DockError>> {
        let (dock, node) = (self.node().in_tree()?, item.node.get()?);
        let group = self.config.borrow().required_group.clone();
        let facts = DockFacts {
            locked: self.locked.get(),
            running: cx.target.is_running() && !cx.hub.is_put_away(dock.up()),
            missing_group: (!group.is_empty() && !node.is_in_group(&group))
                .then(|| group.to_string()),
            dock: cx.target.pose()?,
            item: item.pose()?,
            is_aimed_at: aimed_from.is_some(),
        };
        let line = [aimed_from.unwrap_or(facts.item.position), facts.dock.position];
        Some(match self.state().check(self.config(), facts) {
            Ok(()) if !ManipulationRecord::of(item)?.can_ride(cx.with(item), &dock) => {
                Err(DockError::CannotAttach)
            }
            Ok(()) if self.is_blocked(cx, &dock, item, line) => Err(DockError::Obstructed),
            result => result,
        })
    }

    /// The item, what the dock is sunk into, and the players' own bodies do not block.
    fn is_blocked(&self, cx: TargetRef, node: &Gd<Node3D>, item: &Target, line: [Vec3; 2]) -> bool {
        let Some(space) = Space::of(node) else { return false };
        let [from, dock] = line;
        let (hub, probe, line) = (cx.hub, self.probe(), [from, dock.move_towards(from, SLACK)]);
        let pawns: Vec<_> = hub.hands().iter().filter_map(|hand| hand.interactor.pawn()).collect();
        let is_ignored = |collider: Gd<Node>| {
            hub.carriers(collider).map(|node| node.instance_id()).any(|node| {
                node == item.node.id() || pawns.iter().any(|pawn| pawn.instance_id() == node)
            })
        };
        let mut skip = Vec::new();
        for _ in 0..MAX_SKIPPED {
            let filter = Filter { mask: u32::MAX, except: &skip };
            if let Some(around) = space.around(&probe, dock, filter) {
                skip.push(around.rid);
                continue;
            }
            match space.ray(&probe, line, Ray::Bodies, filter) {
                Some(hit) if hit.collider.and_then(WeakGd::get).is_some_and(is_ignored) => {
                    skip.push(hit.rid)
                }
                hit => return hit.is_some(),
            }
        }
        true
    }

    fn attach(&self, cx: TargetRef, item: &Target, ease: f64) -> bool {
        let Some(record) = ManipulationRecord::of(item) else { return false };
        let Some(dock) = self.node().in_tree() else { return false };
        let cx = cx.with(item);
        self.state().occupant.is_none()
            && record.is_free(cx)
            && record.seat_at(cx, &dock, Pose::IDENTITY, ease)
    }

    fn attach_initial_occupant(&self, cx: TargetRef) {
        let node = self.config.borrow().initial_occupant.filter(|_| self.node().is_alive());
        let Some(node) = node.and_then(WeakGd::get) else { return };
        let item = cx.hub.target_at(node.instance_id());
        let record = item.as_deref().and_then(ManipulationRecord::of);
        record.iter().for_each(|record| record.set_home_seat(self.node()));
        let attach =
            |item: &Target| self.state().occupant == Some(item.id) || self.attach(cx, item, 0.0);
        let attached = || item.as_deref().is_some_and(attach);
        if let Some(dock) = self.node().get().filter(|_| cx.hub.is_server() && !attached()) {
            let needs = "an item in the tree with a ManipulationNode, which is no handle, is not in another dock and does not carry this one";
            report::error(&dock, format_args!("initial_occupant must be {needs}."));
        }
    }

    fn set_occupant(&self, cx: TargetRef, item: Option<&Target>) {
        let id = item.map(|item| item.id);
        if replace(&mut self.state.borrow_mut().rules.occupant, id) != id {
            self.signal(cx, "occupant_changed", item);
        }
    }

    fn set_hovering(&self, cx: TargetRef, item: Option<&Target>) {
        if self.state.borrow_mut().rules.set_hovering(item.map(|item| item.id)) {
            self.show_hover(cx, item);
        }
    }

    fn show_hover(&self, cx: TargetRef, item: Option<&Target>) {
        let is_own =
            |item: &&Target| cx.with(item).holders().iter().any(|hand| cx.hub.is_local(hand));
        let material = self.config.borrow().preview_material.clone();
        let ghost = item.filter(is_own).zip(material).and_then(|(item, material)| {
            Ghost::of(&item.node.in_tree()?, &mut self.node().in_tree()?, &material)
        });
        let before = replace(&mut self.state.borrow_mut().ghost, ghost);
        drop(before);
        self.signal(cx, "hover_changed", item);
    }

    fn signal(&self, cx: TargetRef, name: &'static str, item: Option<&Target>) {
        emit(cx.hub, self.node(), name, vec![Argument::Node(item.map(|item| item.node))]);
        cx.hub.wake(cx.target.id);
    }

    /// Items are sensed only while they are awake, so a new sensor wakes those that rest in it.
    fn wake_items_in(&self, cx: TargetRef, (centre, radius): (Vec3, f32)) {
        let dock = self.node().in_tree().filter(|_| cx.hub.is_server());
        let Some(space) = dock.and_then(|dock| Space::of(&dock)) else { return };
        let hits = space.within(&self.probe(), centre, radius, u32::MAX);
        let items = hits.into_iter().filter_map(|hit| cx.hub.target_of(hit.collider?.get()?));
        items.for_each(|item| cx.hub.wake(item.id));
    }
}

impl Component for DockRecord {
    mechanism_methods!();

    fn is_own_target(&self) -> bool {
        true
    }

    fn enter(&self, cx: TargetRef) {
        self.locked.enter(self, cx);
        self.node().get().into_iter().for_each(|mut node| node.set_notify_transform(true));
    }

    fn leave(&self, cx: TargetRef) {
        if let Some(item) = self.occupant(cx) {
            self.state.borrow_mut().to_restore = Some(item.node);
        }
        // An occupant that has gone with the dock is still in it.
        if !cx.has_left_with_parent()
            || self.occupant(cx).is_some_and(|item| item.node.in_tree().is_some())
        {
            self.set_occupant(cx, None);
        }
        self.set_hovering(cx, None);
        list_for_aim(cx, false);
    }

    fn sync(&self, cx: TargetRef) {
        self.locked.sync(cx);
        cx.hub.wake(cx.target.id);
    }

    fn update(&self, cx: TargetRef, moment: Moment) -> Next {
        self.begin(cx);
        if self.state().occupant.is_some()
            && self.node().in_tree().is_some()
            && !self.has_its_occupant(cx)
        {
            self.set_occupant(cx, None);
        }
        let restored =
            self.node().in_tree().and_then(|_| self.state.borrow_mut().to_restore.take());
        let restored = restored.and_then(|item| cx.hub.target_at(item.id()));
        if let Some(item) = restored.filter(|_| cx.hub.is_server()) {
            self.attach(cx, &item, 0.0);
        }
        if moment.drawn {
            return Next::Always;
        }
        let (config, centre) = (self.config(), cx.target.pose().map(|pose| pose.position));
        let sensor = centre.filter(|_| self.state().is_open(self.locked.get()));
        let sensor = sensor.map(|centre| (centre, config.capture_radius));
        list_for_aim(cx, sensor.is_some() && config.capture_by_aim);
        if cx.hub.set_sensor(cx.target.id, sensor) {
            sensor.into_iter().for_each(|sensor| self.wake_items_in(cx, sensor));
        }
        if self.state.borrow_mut().rules.expire_hover() {
            self.show_hover(cx, None);
        }
        if let Some(id) = self.state().spared() {
            let item = cx.hub.target(id).and_then(|item| item.pose());
            let distance = item.zip(centre).map(|(item, centre)| item.position.distance(centre));
            self.state.borrow_mut().rules.update_spared(config, distance, is_held(cx, id));
        }
        if self.state().needs_ticks() { Next::Always } else { Next::Never }
    }

    fn notice(&self, cx: TargetRef, notice: &Notice) {
        let config = self.config();
        match *notice {
            Notice::Rider { item, attached: true } => {
                self.set_hovering(cx, None);
                self.set_occupant(cx, Some(item));
            }
            Notice::Rider { item, attached: false } if self.state().occupant == Some(item.id) => {
                self.set_occupant(cx, None);
                let (resets, held) = (resets_of(item), is_held(cx, item.id));
                let returns = self.state.borrow_mut().rules.undocked(config, item.id, resets, held);
                if self.node().in_tree().is_none() {
                    self.state.borrow_mut().to_restore = Some(item.node);
                }
                if returns && self.node().is_alive() {
                    let record = ManipulationRecord::of(item);
                    record.iter().for_each(|record| record.send_back_to(self.node()));
                }
            }
            Notice::ReturnRequested { item, reset } => {
                if let Some(ease) = self.state().return_time(config, self.locked.get(), reset) {
                    self.attach(cx, item, ease);
                }
            }
            _ => {}
        }
    }

    fn sense(&self, cx: TargetRef, item: &Target) -> bool {
        let holders = cx.hub.session(|session| session.holders(item.id));
        if holders.is_empty() {
            return cx.hub.is_server()
                && self.state().may_capture(item.id, resets_of(item))
                && self.try_dock(cx, item);
        }
        if cx.hub.is_server()
            && self.state().may_take_from_hand(self.config(), item.id)
            && self.check(cx, item, None) == Some(Ok(()))
        {
            cx.hub.session(|session| session.put_in_dock(item.id, cx.target.id));
            return true;
        }
        let local = holders.iter().any(|&hand| cx.hub.session(|session| session.is_local(hand)));
        let hovers = self.state().may_hover(self.config(), item.id, local)
            && self.check(cx, item, None) == Some(Ok(()));
        if hovers {
            self.set_hovering(cx, Some(item));
        }
        hovers
    }

    fn explain_sensing(&self, cx: TargetRef, item: &Target) -> Option<String> {
        let aims = |hand: &Rc<Hand>| {
            hand.sample().and_then(|at| self.takes_by_aim(cx, item, hand, at.hand, 0.0)).is_some()
        };
        let is_aimed_at = cx.with(item).holders().iter().any(aims);
        Some(match self.check(cx, item, None)? {
            _ if is_aimed_at => "would take it, as the hand aims at it.".into(),
            Ok(()) => "would take it.".into(),
            Err(error) => format!("would not take it. {error}"),
        })
    }

    fn holds_riders_fast(&self) -> bool {
        self.locked.get()
    }

    fn passes_grabs_on(&self) -> bool {
        self.locked.get() && self.config().capture_while_held
    }
}
