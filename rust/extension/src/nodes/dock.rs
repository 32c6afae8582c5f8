use godot::classes::Material;
use interaction_core::gear::dock::DockConfig;

use super::component::{ComponentNode, at_target, component_class, on_server};
use crate::engine::argument;
use crate::engine::setters::{NOT_NEGATIVE, UP_TO_FULL_TURN};
use crate::explain::setup;
use crate::gear::dock::{Config, DockRecord};
use crate::prelude::*;
use crate::records::Component;

component_class! {
    /// Seats one item at its own transform: a socket, a shelf, a holster. It may ride on another item.
    ///
    /// It takes an item with a [ManipulationNode] that nobody holds, that is near enough and turned the
    /// right way, and that nothing solid parts from it. Of several docks the nearest wins.
    ///
    /// The server seats the item. Of its properties only [member locked] is replicated: give every peer
    /// the same values for the others.
    pub struct Dock: DockRecord {
        /// The group that an item must be in. Empty takes any.
        #[export]
        required_group: StringName = "interaction_part".into()
            => set_required_group then Self::sense_again,

        /// How near the item's origin must be.
        #[export(range = (0.0, 1.0, 0.001, or_greater, suffix = "m"))]
        capture_radius: f64 = 0.12 => set_capture_radius(NOT_NEGATIVE) then Self::sense_again,

        /// How far the item may be turned from the seat, in radians. 180° takes it any way round.
        #[export(range = (0.0, 180.0, 0.1, radians_as_degrees))]
        alignment_tolerance: f64 = 35f64.to_radians()
            => set_alignment_tolerance(UP_TO_FULL_TURN) then Self::sense_again,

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
        snap_time: f64 = 0.1 => set_snap_time(NOT_NEGATIVE),

        /// Whether an item that was taken from here comes back when it is let go, as to a holster,
        /// unless another dock takes it.
        #[export]
        return_on_drop: bool => set_return_on_drop,

        /// Whether a ray hand seats what it holds by letting go while it aims within
        /// [member capture_radius] of the dock, wherever the item is and however it is turned.
        #[export]
        capture_by_aim: bool => set_capture_by_aim then Self::sense_again,
        /// Whether it takes an item out of the hand that brings it, as a magazine or a key. While such a dock is
        /// [member locked] and on a handle, a hand that grabs the item takes that handle.
        #[export]
        capture_while_held: bool => set_capture_while_held then Self::sense_again,
        /// If set, a player whose item would be seated here sees a ghost of it in this material.
        #[export]
        preview_material: Option<Gd<Material>> => set_preview_material,
        /// Whether [signal hover_changed] also fires for the items of other peers' hands, for effects.
        #[export]
        broadcast_events: bool => set_broadcast_events,

        first_occupant: Option<WeakGd<Node3D>>,
    }

    impl Dock {
        /// [method get_occupant] has changed. Fires on every peer.
        #[signal]
        fn occupant_changed(occupant: Gd<Node3D>);

        /// A held item would be seated if it were let go now, or with null, no longer would. Fires
        /// where its hand is controlled.
        #[signal]
        fn hover_changed(target: Gd<Node3D>);

        #[func]
        fn get_initial_occupant(&self) -> Option<Gd<Node3D>> {
            self.first_occupant?.get()
        }

        #[func]
        fn set_initial_occupant(&mut self, item: Option<Gd<Node3D>>) {
            self.first_occupant = item.as_ref().map(WeakGd::new);
            self.push_config();
        }

        #[func]
        fn is_locked(&self) -> bool {
            self.record.locked.get()
        }

        #[func]
        fn set_locked(&mut self, locked: bool) {
            self.assign(|record| &record.locked, locked);
        }
    }
}

impl ComponentNode for Dock {
    fn warnings(&self) -> PackedStringArray {
        let occupant = self.first_occupant.and_then(WeakGd::get);
        let is_wrong = occupant.is_some_and(|node| !setup::is_item(&node));
        let warning = "Its initial_occupant is no item. Choose the parent of a ManipulationNode.";
        setup::warnings_with(&self.base(), None, [is_wrong.then(|| warning.into())])
    }

    fn push_config(&self) {
        let rules = DockConfig {
            capture_radius: self.capture_radius as f32,
            alignment_tolerance: self.alignment_tolerance as f32,
            snap_time: self.snap_time,
            return_on_drop: self.return_on_drop,
            capture_by_aim: self.capture_by_aim,
            capture_while_held: self.capture_while_held,
            broadcast_events: self.broadcast_events,
        };
        let (required_group, initial_occupant) = (self.required_group.clone(), self.first_occupant);
        self.record.config.replace(Config {
            rules,
            required_group,
            initial_occupant,
            preview_material: self.preview_material.clone(),
        });
    }
}

#[godot_api(secondary)]
impl Dock {
    /// The seated item, or null. Works on every peer.
    #[func(gd_self)]
    fn get_occupant(this: Gd<Self>) -> Option<Gd<Node3D>> {
        at_target(&this, |record, cx| record.occupant(cx)?.node.get())?
    }

    /// Seats [param target] now if the dock would take it, and says whether it did. Server only.
    #[func(gd_self)]
    fn try_dock(this: Gd<Self>, target: Variant) -> bool {
        let node = argument::node("try_dock", &target);
        on_server(&this, "try_dock()", |record, cx| {
            let item = node.and_then(|node| cx.hub.target_of(node));
            item.is_some_and(|item| record.try_dock(cx, &item))
        })
    }

    /// Lets the occupant go, even if locked, and says whether there was one. It is not taken again
    /// until it has left or been grabbed. Server only.
    #[func(gd_self)]
    fn undock(this: Gd<Self>) -> bool {
        on_server(&this, "undock()", |record, cx| record.undock(cx))
    }

    /// Has the items that lie here checked again, after a change of what the dock takes.
    fn sense_again(&self) {
        if let Some((hub, target)) = self.record.registration().get() {
            hub.set_sensor(target, None);
            hub.wake(target);
        }
    }
}
