use godot::classes::AudioStream;
use godot::register::info::PropertyInfo;
use interaction_core::gear::impact::ImpactConfig;

use super::component::{ComponentNode, component_class, on_server};
use crate::editor::fields;
use crate::engine::setters::{NOT_NEGATIVE, Short};
use crate::explain::setup;
use crate::gear::impact::{self, Config, ImpactRecord};
use crate::prelude::*;

component_class! {
    /// Reports how hard its parent, a [RigidBody3D], hits things while nobody holds it, and plays a sound.
    ///
    /// An impulse is the mass times the speed against something fixed, less against something loose, and
    /// more with bounce. It is the same on both physics engines.
    ///
    /// The server measures the impacts. Its properties are not replicated: give every peer the same
    /// ones.
    pub struct ImpactNode: ImpactRecord {
        /// Played on every peer, from where the item is.
        #[export]
        hit_sound: Option<Gd<AudioStream>> => set_hit_sound then fields::refresh,

        /// A weaker impact is silent.
        #[export(range = (0.0, 20.0, 0.01, or_greater, suffix = "N·s"))]
        hit_sound_minimum_impulse: f64 = 1.5 => set_hit_sound_minimum_impulse(NOT_NEGATIVE),

        /// The shortest time between two sounds.
        #[export(range = (0.0, 2.0, 0.01, or_greater, suffix = "s"))]
        hit_sound_cooldown: f64 = 0.15 => set_hit_sound_cooldown(NOT_NEGATIVE),

        /// Whether impacts raise [signal damage_dealt]. A [DestructibleNode] breaks without this.
        #[export]
        apply_impact_damage: bool => set_apply_impact_damage then fields::refresh,

        /// The damage for each newton second.
        #[export(range = (0.0, 10.0, 0.01, or_greater))]
        damage_per_impulse: f64 = 0.5 => set_damage_per_impulse(NOT_NEGATIVE),

        /// A weaker impact does no damage.
        #[export(range = (0.0, 20.0, 0.01, or_greater, suffix = "N·s"))]
        minimum_damage_impulse: f64 = 0.2 => set_minimum_damage_impulse(NOT_NEGATIVE),

        /// Passed to [signal damage_dealt], for the game to tell a spear from a stone.
        #[export]
        damage_type: StringName => set_damage_type(Short),

        /// Whether [signal impacted] and [signal damage_dealt] also fire on clients, for effects.
        #[export]
        broadcast_events: bool => set_broadcast_events,
    }

    impl ImpactNode {
        /// The item has hit the collider [param body], closing at 0.5 m/s or more. Fires on the server.
        #[signal]
        fn impacted(body: Gd<Node3D>, impulse: f64, position: Vector3);

        /// For the game to take off the health of [param body]. Fires on the server.
        #[signal]
        fn damage_dealt(body: Gd<Node3D>, amount: f64, damage_type: StringName, instigator: Gd<Node3D>);
    }
}

impl ComponentNode for ImpactNode {
    fn hide_unused_fields(&self, property: &mut PropertyInfo) {
        let has_sound = self.hit_sound.is_some();
        fields::show_if(property, has_sound, &["hit_sound_minimum_impulse", "hit_sound_cooldown"]);
        fields::show_if(property, self.apply_impact_damage, &["damage_per_impulse", "damage_type"]);
    }

    fn warnings(&self) -> PackedStringArray {
        setup::warnings(&self.base(), impact::problem(&self.base()))
    }

    fn push_config(&self) {
        self.record.config.replace(Config {
            rules: ImpactConfig {
                has_sound: self.hit_sound.is_some(),
                hit_sound_minimum_impulse: self.hit_sound_minimum_impulse,
                hit_sound_cooldown: self.hit_sound_cooldown,
                apply_impact_damage: self.apply_impact_damage,
                damage_per_impulse: self.damage_per_impulse,
                minimum_damage_impulse: self.minimum_damage_impulse,
            },
            hit_sound: self.hit_sound.clone(),
            damage_type: self.damage_type.clone(),
            broadcast_events: self.broadcast_events,
        });
    }
}

#[godot_api(secondary)]
impl ImpactNode {
    /// The pawn that last held the item, or null. Server only.
    #[func(gd_self)]
    fn get_instigator(this: Gd<Self>) -> Option<Gd<Node3D>> {
        on_server(&this, "get_instigator()", |record, _| record.instigator()?.get())
    }
}
