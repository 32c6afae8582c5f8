//! A `Dock`'s part in the hub. Its occupant is simply the item that is attached to it.

use std::cell::{Cell, OnceCell};
use std::rc::Rc;

use godot::prelude::*;
use interaction_core::math::Pose;
use interaction_core::scene::TargetId;

use super::misfit::Misfit;
use super::{Dock, sight};
use crate::engine::report;
use crate::engine::weak::WeakGd;
use crate::hub::{Component, Moment, Notice, Seat, Site, Target};
use crate::nodes::manipulation::Manipulable;
use crate::nodes::signals::{Argument, emit};
use crate::nodes::synced::Synced;
use crate::world::{Probe, Space};

pub struct Berth {
    pub locked: Synced<bool>,
    node: WeakGd<Node3D>,
    seat: Seat<TargetId>,
    occupant: Cell<Option<TargetId>>,
    /// Taken off the seat by anything but a hand, still lying here, and not reset since.
    dismissed: Cell<Option<(TargetId, u32)>>,
    /// What it had when it left the tree.
    mislaid: Cell<Option<WeakGd<Node3D>>>,
    hovering: Cell<Option<TargetId>>,
    /// The hovering item has been sensed since the last tick.
    hover_renewed: Cell<bool>,
    started: Cell<bool>,
    probe: OnceCell<Probe>,
}

/// Tells an item from itself after a reset.
fn mark(item: &Target) -> (TargetId, u32) {
    (item.id, Manipulable::of(item).map_or(0, |part| part.resets()))
}

impl Berth {
    pub fn new(node: WeakGd<Node3D>) -> Self {
        Self {
            locked: Synced::new("locked", false),
            node,
            seat: Seat::default(),
            occupant: Cell::default(),
            dismissed: Cell::default(),
            mislaid: Cell::default(),
            hovering: Cell::default(),
            hover_renewed: Cell::default(),
            started: Cell::default(),
            probe: OnceCell::new(),
        }
    }

    pub fn occupant(&self, site: Site) -> Option<Rc<Target>> {
        site.hub.target(self.occupant.get()?)
    }

    pub fn try_dock(&self, site: Site, item: &Target) -> bool {
        self.fits(site, item) && self.seat_item(site, item, self.snap_time())
    }

    pub fn undock(&self, site: Site) -> bool {
        let Some(item) = self.occupant(site) else { return false };
        Manipulable::of(&item).iter().for_each(|part| part.detach(Site { target: &item, ..site }));
        true
    }

    fn snap_time(&self) -> f64 {
        self.node.read(|dock: &Dock| dock.snap_time).unwrap_or_default()
    }

    fn returns_on_drop(&self) -> bool {
        self.node.read(|dock: &Dock| dock.return_on_drop).unwrap_or_default()
    }

    fn radius(&self) -> f32 {
        self.node.read(|dock: &Dock| dock.capture_radius as f32).unwrap_or_default()
    }

    fn is_open(&self) -> bool {
        self.occupant.get().is_none() && !self.locked.get()
    }

    /// Whether the item would be taken, were it free.
    fn fits(&self, site: Site, item: &Target) -> bool {
        self.check(site, item) == Some(Ok(()))
    }

    fn check(&self, site: Site, item: &Target) -> Option<Result<(), Misfit>> {
        let (dock, node, seat, pose) =
            (self.node.in_tree()?, item.node.get()?, site.target.pose()?, item.pose()?);
        let (group, tolerance) = self
            .node
            .read(|dock: &Dock| (dock.required_group.clone(), dock.alignment_tolerance as f32))?;
        let (radius, line) = (self.radius(), [pose.position, seat.position]);
        let clear = |space| {
            sight::is_clear(site.hub, space, self.probe.get_or_init(Probe::default), item, line)
        };
        let distance = pose.position.distance(seat.position);
        Some(Err(if self.occupant.get().is_some() {
            Misfit::Occupied
        } else if self.locked.get() {
            Misfit::Locked
        } else if !site.target.is_running() {
            Misfit::NotRunning
        } else if !group.is_empty() && !node.is_in_group(&group) {
            Misfit::Group(group)
        } else if distance > radius {
            Misfit::Far { distance, radius }
        } else if !pose.is_near(seat, radius, tolerance) {
            Misfit::Turned { angle: pose.angle_to(seat), tolerance }
        } else if !Manipulable::of(item)?.can_ride(Site { target: item, ..site }, &dock) {
            Misfit::Bound
        } else if !Space::of(&dock).is_none_or(clear) {
            Misfit::Parted
        } else {
            return Some(Ok(()));
        }))
    }

    fn seat_item(&self, site: Site, item: &Target, ease: f64) -> bool {
        let Some((part, dock)) = Manipulable::of(item).zip(self.node.in_tree()) else {
            return false;
        };
        let site = Site { target: item, ..site };
        self.occupant.get().is_none()
            && part.is_free(site)
            && part.seat_at(site, &dock, Pose::IDENTITY, ease)
    }

    fn seat_first_occupant(&self, site: Site) {
        let Some(node) = self.node.read(|dock: &Dock| dock.get_initial_occupant()).flatten() else {
            return;
        };
        let item = site.hub.target_at(node.instance_id());
        let part = item.as_deref().and_then(Manipulable::of);
        part.iter().for_each(|part| part.set_home_seat(self.node));
        let seated = || {
            item.as_ref().is_some_and(|item| {
                self.occupant.get() == Some(item.id) || self.seat_item(site, item, 0.0)
            })
        };
        if let Some(dock) = self.node.get().filter(|_| site.hub.is_server() && !seated()) {
            let needs = "an item in the tree with a ManipulationNode, which is no handle, is not in another dock and does not carry this one";
            report::error(&dock, format_args!("initial_occupant must be {needs}."));
        }
    }

    fn show(
        &self,
        site: Site,
        shown: &Cell<Option<TargetId>>,
        signal: &'static str,
        item: Option<&Target>,
    ) {
        let id = item.map(|item| item.id);
        if shown.replace(id) != id {
            emit(site.hub, self.node, signal, vec![Argument::Node(item.map(|item| item.node))]);
            site.hub.wake(site.target.id);
        }
    }

    /// Items are sensed only while they are awake, so those that rest here are woken for a look.
    fn wake_neighbours(&self, site: Site, seat: Pose) {
        let space =
            self.node.in_tree().filter(|_| site.hub.is_server()).and_then(|dock| Space::of(&dock));
        let hits = space.map(|space| {
            space.within(
                self.probe.get_or_init(Probe::default),
                seat.position,
                self.radius(),
                u32::MAX,
            )
        });
        let colliders = hits.into_iter().flatten().filter_map(|hit| hit.collider?.get());
        colliders
            .filter_map(|collider| site.hub.target_of(collider))
            .for_each(|item| site.hub.wake(item.id));
    }
}

impl Component for Berth {
    fn node(&self) -> WeakGd<Node3D> {
        self.node
    }

    fn seat(&self) -> &Seat<TargetId> {
        &self.seat
    }

    fn target_node(&self) -> Option<Gd<Node3D>> {
        self.node.get()
    }

    fn is_tangible(&self) -> bool {
        false
    }

    fn enter(&self, site: Site) {
        self.locked.enter(self, site, &false);
        self.node.get().into_iter().for_each(|mut node| node.set_notify_transform(true));
    }

    fn leave(&self, site: Site) {
        self.mislaid.set(self.occupant(site).map(|item| item.node).or(self.mislaid.get()));
        self.show(site, &self.occupant, "occupant_changed", None);
        self.show(site, &self.hovering, "hover_changed", None);
    }

    fn sync(&self, site: Site) {
        self.locked.sync(site);
        site.hub.wake(site.target.id);
    }

    fn update(&self, site: Site, moment: Moment) -> bool {
        if site.target.is_greeted() && !self.started.replace(true) {
            self.seat_first_occupant(site);
        }
        let mislaid = self.node.in_tree().and_then(|_| self.mislaid.take());
        if let Some(item) =
            mislaid.and_then(|item| site.hub.target_at(item.id())).filter(|_| site.hub.is_server())
        {
            self.seat_item(site, &item, 0.0);
        }
        if moment.drawn {
            return true;
        }
        let seat = site.target.pose().filter(|_| self.is_open());
        if site.hub.set_sensor(site.target.id, seat.map(|seat| (seat.position, self.radius()))) {
            seat.into_iter().for_each(|seat| self.wake_neighbours(site, seat));
        }
        if !self.hover_renewed.take() {
            self.show(site, &self.hovering, "hover_changed", None);
        }
        let lies_here = |&(id, _): &(TargetId, u32)| {
            let poses = site.hub.target(id).and_then(|item| item.pose()).zip(site.target.pose());
            poses.is_some_and(|(item, seat)| item.position.distance(seat.position) <= self.radius())
                && site.hub.session(|session| session.holders(id).is_empty())
        };
        self.dismissed.set(self.dismissed.get().filter(lies_here));
        self.hovering.get().is_some() || self.dismissed.get().is_some()
    }

    fn notice(&self, site: Site, notice: &Notice) {
        match *notice {
            Notice::Rider { item, attached: true } => {
                self.show(site, &self.hovering, "hover_changed", None);
                self.show(site, &self.occupant, "occupant_changed", Some(item));
            }
            Notice::Rider { item, attached: false } if self.occupant.get() == Some(item.id) => {
                self.show(site, &self.occupant, "occupant_changed", None);
                let taken = !site.hub.session(|session| session.holders(item.id).is_empty());
                self.dismissed.set((!taken).then(|| mark(item)));
                if self.node.in_tree().is_none() {
                    self.mislaid.set(Some(item.node));
                }
                if taken && self.returns_on_drop() {
                    Manipulable::of(item).iter().for_each(|part| part.send_back_to(self.node));
                }
            }
            Notice::ReturnRequested { item, reset }
                if reset || (self.is_open() && self.returns_on_drop()) =>
            {
                self.seat_item(site, item, if reset { 0.0 } else { self.snap_time() });
            }
            _ => {}
        }
    }

    fn sense(&self, site: Site, item: &Target) -> bool {
        let holders = site.hub.session(|session| session.holders(item.id));
        if holders.is_empty() {
            return site.hub.is_server()
                && self.dismissed.get() != Some(mark(item))
                && self.try_dock(site, item);
        }
        let own = holders.iter().any(|&hand| site.hub.session(|session| session.is_local(hand)));
        let first = self.hovering.get().is_none_or(|hovering| hovering == item.id);
        let shown = own || self.node.read(|dock: &Dock| dock.broadcast_events) == Some(true);
        let hovers = shown && first && self.fits(site, item);
        if hovers {
            self.hover_renewed.set(true);
            self.show(site, &self.hovering, "hover_changed", Some(item));
        }
        hovers
    }

    fn explain_sensing(&self, site: Site, item: &Target) -> Option<String> {
        Some(match self.check(site, item)? {
            Ok(()) => "would take it.".into(),
            Err(misfit) => format!("would not take it. {misfit}"),
        })
    }

    fn holds_riders_fast(&self) -> bool {
        self.locked.get()
    }
}
