use interaction_core::gear::damage::DestructibleConfig;

use super::component::{ComponentNode, component_class, on_server};
use crate::engine::report;
use crate::engine::setters::{Between, FiniteVector, NOT_NEGATIVE, Rule, check};
use crate::explain::setup;
use crate::gear::destructible::{self, Config, DestructibleRecord};
use crate::prelude::*;

const HEALTH: Between = Between(0.0, 1e9);

component_class! {
    /// Makes its parent break when it has been hit hard enough, often enough.
    ///
    /// The parent may be a loose or a fixed body, and needs no other component. Any [RigidBody3D] can
    /// break it. At the end it is freed on every peer, and a late joiner never sees it.
    ///
    /// The server deals the damage. Of its properties only [member health] is replicated: give every
    /// peer the same values for the others.
    pub struct DestructibleNode: DestructibleRecord {
        /// What is left. Set it on the server; every peer sees it. Only damage destroys the parent.
        #[export(range = (0.0, 500.0, 0.1, or_greater))]
        #[var(get, set)]
        health: PhantomVar<f32>,

        /// The damage for each newton second of an impact.
        #[export(range = (0.0, 10.0, 0.01, or_greater))]
        damage_per_impulse: f64 = 1.0 => set_damage_per_impulse(NOT_NEGATIVE),

        /// An impact counts only if its damage is more than this.
        #[export(range = (0.0, 50.0, 0.1, or_greater))]
        minimum_impact_damage: f64 = 5.0 => set_minimum_impact_damage(NOT_NEGATIVE),

        /// Instanced beside the parent on every peer. A root with [code]emitting[/code] is started, and one
        /// with a [code]finished[/code] signal is freed by that. Any other must free itself.
        #[export]
        destroy_effect: Option<Gd<PackedScene>> => set_destroy_effect,

        /// Does nothing here: both signals fire on every peer anyway.
        #[export(storage)]
        broadcast_events: bool,
    }

    impl DestructibleNode {
        /// [member health] has changed. Fires on every peer.
        #[signal]
        fn health_changed(health: f64);

        /// The parent is about to be freed, by a blow at [param position]. Fires on every peer.
        #[signal]
        fn destroyed(position: Vector3);

        #[func]
        fn get_health(&self) -> f32 {
            self.record.health.get()
        }

        #[func]
        fn set_health(&mut self, health: f32) {
            if HEALTH.accepts(&f64::from(health)) {
                self.assign(|record| &record.health, health);
            } else {
                report::refused(report::label(&self.base()), "health", HEALTH, health);
            }
        }
    }
}

impl ComponentNode for DestructibleNode {
    fn warnings(&self) -> PackedStringArray {
        setup::warnings(&self.base(), destructible::problem(&self.base()))
    }

    fn push_config(&self) {
        let rules = DestructibleConfig {
            damage_per_impulse: self.damage_per_impulse,
            minimum_impact_damage: self.minimum_impact_damage,
        };
        self.record.config.replace(Config { rules, destroy_effect: self.destroy_effect.clone() });
    }
}

#[godot_api(secondary)]
impl DestructibleNode {
    /// Takes [param amount] off [member health], however little, and destroys the parent at 0.
    /// [param position] is in world space. Server only.
    #[func(gd_self)]
    fn apply_impact_damage(this: Gd<Self>, amount: f64, position: Vector3) {
        let node = this.upcast_ref();
        if !amount.is_finite() || amount < 0.0 {
            let argument = "the amount of apply_impact_damage()";
            report::refused(report::label(node), argument, "0 or more", amount);
        } else if check(node, "the position of apply_impact_damage()", FiniteVector, position) {
            on_server(&this, "apply_impact_damage()", |record, cx| {
                record.damage(cx, amount, position.to_core())
            });
        }
    }
}
