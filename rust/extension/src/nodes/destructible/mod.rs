mod integrity;
mod perimeter;

use std::rc::Rc;

use godot::classes::notify::Node3DNotification;
use godot::prelude::*;

use self::integrity::Integrity;
use super::setup::{self, on_server};
use crate::engine::convert::ToCore;
use crate::engine::report;
use crate::engine::setters::{Between, Finite, NOT_NEGATIVE, Rule, set_checked};
use crate::engine::weak::WeakGd;

const HEALTH: Between = Between(0.0, 1e9);

/// Makes its parent break when it has been hit hard enough, often enough.
///
/// The parent may be a loose or a fixed body, and needs no other component. Any [RigidBody3D] can
/// break it. At the end it is freed on every peer, and a late joiner never sees it.
///
/// The server deals the damage. Of its properties only [member health] is replicated: give every
/// peer the same values for the others.
#[derive(GodotClass)]
#[class(init, tool, base = Node3D)]
pub struct DestructibleNode {
    /// What is left. Set it on the server; every peer sees it. Only damage destroys the parent.
    #[export(range = (0.0, 500.0, 0.1, or_greater))]
    #[var(get, set)]
    health: PhantomVar<f32>,

    /// The damage for each newton second of an impact.
    #[export(range = (0.0, 10.0, 0.01, or_greater))]
    #[var(set)]
    #[init(val = 1.0)]
    damage_per_impulse: f64,

    /// An impact counts only if its damage is more than this.
    #[export(range = (0.0, 50.0, 0.1, or_greater))]
    #[var(set)]
    #[init(val = 5.0)]
    minimum_impact_damage: f64,

    /// Instanced beside the parent on every peer. A root with [code]emitting[/code] is started, and one
    /// with a [code]finished[/code] signal is freed by that. Any other must free itself.
    #[export]
    destroy_effect: Option<Gd<PackedScene>>,

    /// Does nothing here: both signals fire on every peer anyway.
    #[export(storage)]
    broadcast_events: bool,

    #[init(val = Rc::new(Integrity::new(WeakGd::new(&base.to_init_gd()))))]
    integrity: Rc<Integrity>,
    base: Base<Node3D>,
}

#[godot_api]
impl INode3D for DestructibleNode {
    fn on_notification(&mut self, what: Node3DNotification) {
        setup::on_notification(self.integrity.clone(), what, || self.base_mut());
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        setup::warnings(&self.base(), integrity::problem(&self.to_gd().upcast()))
    }
}

#[godot_api]
impl DestructibleNode {
    /// [member health] has changed. Fires on every peer.
    #[signal]
    fn health_changed(health: f64);

    /// The parent is about to be freed, by a blow at [param position]. Fires on every peer.
    #[signal]
    fn destroyed(position: Vector3);

    /// Takes [param amount] off [member health], however little, and destroys the parent at 0.
    /// [param position] is in world space. Server only.
    #[func(gd_self)]
    fn apply_impact_damage(this: Gd<Self>, amount: f64, position: Vector3) {
        let label = report::label(this.upcast_ref());
        if !amount.is_finite() || amount < 0.0 {
            return report::refused(
                label,
                "the amount of apply_impact_damage()",
                "0 or more",
                amount,
            );
        } else if !Finite.accepts(&position) {
            return report::refused(
                label,
                "the position of apply_impact_damage()",
                "finite",
                position,
            );
        }
        let integrity = this.bind().integrity.clone();
        on_server(&*integrity, "apply_impact_damage()", |site| {
            integrity.damage(site, amount, position.to_core())
        });
    }

    #[func]
    fn get_health(&self) -> f32 {
        self.integrity.health.get()
    }

    #[func]
    fn set_health(&mut self, health: f32) {
        let (integrity, label) = (self.integrity.clone(), self.label());
        let _released = self.base_mut();
        if HEALTH.accepts(&f64::from(health)) {
            integrity.health.assign(&*integrity, health);
        } else {
            report::refused(label, "health", HEALTH, health);
        }
    }

    #[func]
    fn set_damage_per_impulse(&mut self, value: f64) {
        set_checked!(self.damage_per_impulse = value, NOT_NEGATIVE);
    }

    #[func]
    fn set_minimum_impact_damage(&mut self, value: f64) {
        set_checked!(self.minimum_impact_damage = value, NOT_NEGATIVE);
    }

    fn label(&self) -> String {
        report::label(&self.base())
    }
}
