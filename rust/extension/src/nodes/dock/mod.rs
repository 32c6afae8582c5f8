mod berth;
mod misfit;
mod sight;

use std::rc::Rc;

use godot::classes::notify::Node3DNotification;
use godot::prelude::*;

use self::berth::Berth;
use super::argument;
use super::setup::{self, at_site, on_server};
use crate::engine::report;
use crate::engine::setters::{NOT_NEGATIVE, set_checked};
use crate::engine::weak::WeakGd;
use crate::hub::Component;

/// Seats one item at its own transform: a socket, a shelf, a holster. It may ride on another item.
///
/// It takes an item with a [ManipulationNode] that nobody holds, that is near enough and turned the
/// right way, and that nothing solid parts from it. Of several docks the nearest wins.
///
/// The server seats the item. Of its properties only [member locked] is replicated: give every peer
/// the same values for the others.
#[derive(GodotClass)]
#[class(init, tool, base = Node3D)]
pub struct Dock {
    /// The group that an item must be in. Empty takes any.
    #[export]
    #[var(set)]
    #[init(val = "interaction_part".into())]
    required_group: StringName,

    /// How near the item's origin must be.
    #[export(range = (0.0, 1.0, 0.001, or_greater, suffix = "m"))]
    #[var(set)]
    #[init(val = 0.12)]
    capture_radius: f64,

    /// How far the item may be turned from the seat, in radians. 180° takes it any way round.
    #[export(range = (0.0, 180.0, 0.1, radians_as_degrees))]
    #[var(set)]
    #[init(val = 35f64.to_radians())]
    alignment_tolerance: f64,

    /// An item that starts seated, wherever the scene has it, and returns here when it is reset.
    #[export]
    #[var(get, set)]
    initial_occupant: PhantomVar<Option<Gd<Node3D>>>,

    /// While on, nothing goes in or can be taken out. Set it on the server.
    #[export]
    #[var(get = is_locked, set)]
    locked: PhantomVar<bool>,

    /// How long an item takes to ease into the seat. 0 snaps.
    #[export(range = (0.0, 1.0, 0.01, or_greater, suffix = "s"))]
    #[var(set)]
    #[init(val = 0.1)]
    snap_time: f64,

    /// Whether an item that was taken from here comes back when it is let go, as to a holster,
    /// unless another dock takes it.
    #[export]
    return_on_drop: bool,

    /// Whether [signal hover_changed] also fires for the items of other peers' hands, for effects.
    #[export]
    broadcast_events: bool,

    first_occupant: Option<WeakGd<Node3D>>,
    #[init(val = Rc::new(Berth::new(WeakGd::new(&base.to_init_gd()))))]
    berth: Rc<Berth>,
    base: Base<Node3D>,
}

#[godot_api]
impl INode3D for Dock {
    fn on_notification(&mut self, what: Node3DNotification) {
        setup::on_notification(self.berth.clone(), what, || self.base_mut());
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        let is_item = |node: Gd<Node3D>| {
            node.get_children().iter_shared().any(|child| child.is_class("ManipulationNode"))
        };
        let is_wrong = self.first_occupant.and_then(WeakGd::get).is_some_and(|node| !is_item(node));
        let warning = "Its initial_occupant is no item. Choose the parent of a ManipulationNode.";
        setup::warnings_with(&self.base(), None, [is_wrong.then(|| warning.into())])
    }
}

#[godot_api]
impl Dock {
    /// [method get_occupant] has changed. Fires on every peer.
    #[signal]
    fn occupant_changed(occupant: Gd<Node3D>);

    /// A held item would be seated if it were let go now, or with null, no longer would. Fires
    /// where its hand is controlled.
    #[signal]
    fn hover_changed(target: Gd<Node3D>);

    /// The seated item, or null. Works on every peer.
    #[func(gd_self)]
    fn get_occupant(this: Gd<Self>) -> Option<Gd<Node3D>> {
        let berth = Self::part(&this);
        at_site(&*berth, |site| berth.occupant(site)?.node.get())?
    }

    /// Seats [param target] now if the dock would take it, and says whether it did. Server only.
    #[func(gd_self)]
    fn try_dock(this: Gd<Self>, target: Variant) -> bool {
        let (berth, node) = (Self::part(&this), argument::node("try_dock", &target));
        on_server(&*berth, "try_dock()", |site| {
            node.and_then(|node| site.hub.target_of(node))
                .is_some_and(|item| berth.try_dock(site, &item))
        })
    }

    /// Lets the occupant go, even if locked, and says whether there was one. It is not taken again
    /// until it has left or been grabbed. Server only.
    #[func(gd_self)]
    fn undock(this: Gd<Self>) -> bool {
        let berth = Self::part(&this);
        on_server(&*berth, "undock()", |site| berth.undock(site))
    }

    #[func]
    fn set_required_group(&mut self, group: StringName) {
        self.required_group = group;
        self.look_again();
    }

    #[func]
    fn set_capture_radius(&mut self, value: f64) {
        set_checked!(self.capture_radius = value, NOT_NEGATIVE);
        self.look_again();
    }

    #[func]
    fn set_alignment_tolerance(&mut self, value: f64) {
        set_checked!(self.alignment_tolerance = value, NOT_NEGATIVE);
        self.look_again();
    }

    #[func]
    fn set_snap_time(&mut self, value: f64) {
        set_checked!(self.snap_time = value, NOT_NEGATIVE);
    }

    #[func]
    fn get_initial_occupant(&self) -> Option<Gd<Node3D>> {
        self.first_occupant?.get()
    }

    #[func]
    fn set_initial_occupant(&mut self, item: Option<Gd<Node3D>>) {
        self.first_occupant = item.as_ref().map(WeakGd::new);
    }

    #[func]
    fn is_locked(&self) -> bool {
        self.berth.locked.get()
    }

    #[func]
    fn set_locked(&mut self, locked: bool) {
        let berth = self.berth.clone();
        let _released = self.base_mut();
        berth.locked.assign(&*berth, locked);
    }

    /// An item that lies here may fit now.
    fn look_again(&self) {
        if let Some((hub, target)) = self.berth.seat().get() {
            hub.set_sensor(target, None);
            hub.wake(target);
        }
    }

    fn part(this: &Gd<Self>) -> Rc<Berth> {
        this.bind().berth.clone()
    }

    fn label(&self) -> String {
        report::label(&self.base())
    }
}
