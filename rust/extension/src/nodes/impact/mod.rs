mod knocks;

use std::rc::Rc;

use godot::classes::AudioStream;
use godot::classes::notify::Node3DNotification;
use godot::prelude::*;
use godot::register::info::PropertyInfo;

use self::knocks::Knocks;
pub use self::knocks::tell_victim;
use super::setup::{self, on_server};
use crate::editor::fields;
use crate::engine::report;
use crate::engine::setters::{NOT_NEGATIVE, Short, set_checked};
use crate::engine::weak::WeakGd;

/// Reports how hard its parent, a [RigidBody3D], hits things while nobody holds it, and plays a sound.
///
/// An impulse is the mass times the speed against something fixed, less against something loose, and
/// more with bounce. It is the same on both physics engines.
///
/// The server measures the impacts. Its properties are not replicated: give every peer the same
/// ones.
#[derive(GodotClass)]
#[class(init, tool, base = Node3D)]
pub struct ImpactNode {
    /// Played on every peer, from where the item is.
    #[export]
    #[var(set)]
    hit_sound: Option<Gd<AudioStream>>,

    /// A weaker impact is silent.
    #[export(range = (0.0, 20.0, 0.01, or_greater, suffix = "N·s"))]
    #[var(set)]
    #[init(val = 1.5)]
    hit_sound_minimum_impulse: f64,

    /// The shortest time between two sounds.
    #[export(range = (0.0, 2.0, 0.01, or_greater, suffix = "s"))]
    #[var(set)]
    #[init(val = 0.15)]
    hit_sound_cooldown: f64,

    /// Whether impacts raise [signal damage_dealt]. A [DestructibleNode] breaks without this.
    #[export]
    #[var(set)]
    apply_impact_damage: bool,

    /// The damage for each newton second.
    #[export(range = (0.0, 10.0, 0.01, or_greater))]
    #[var(set)]
    #[init(val = 0.5)]
    damage_per_impulse: f64,

    /// A weaker impact does no damage.
    #[export(range = (0.0, 20.0, 0.01, or_greater, suffix = "N·s"))]
    #[var(set)]
    #[init(val = 0.2)]
    minimum_damage_impulse: f64,

    /// Passed to [signal damage_dealt], for the game to tell a spear from a stone.
    #[export]
    #[var(set)]
    damage_type: StringName,

    /// Whether [signal impacted] and [signal damage_dealt] also fire on clients, for effects.
    #[export]
    broadcast_events: bool,

    #[init(val = Rc::new(Knocks::new(WeakGd::new(&base.to_init_gd()))))]
    knocks: Rc<Knocks>,
    base: Base<Node3D>,
}

#[godot_api]
impl INode3D for ImpactNode {
    fn on_validate_property(&self, property: &mut PropertyInfo) {
        fields::show_if(
            property,
            &[
                (&["hit_sound_minimum_impulse", "hit_sound_cooldown"], self.hit_sound.is_some()),
                (&["damage_per_impulse", "damage_type"], self.apply_impact_damage),
            ],
        );
    }

    fn on_notification(&mut self, what: Node3DNotification) {
        setup::on_notification(self.knocks.clone(), what, || self.base_mut());
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        setup::warnings(&self.base(), knocks::problem(&self.to_gd().upcast()))
    }
}

#[godot_api]
impl ImpactNode {
    /// The item has hit the collider [param body], closing at 0.5 m/s or more. Fires on the server.
    #[signal]
    fn impacted(body: Gd<Node3D>, impulse: f64, position: Vector3);

    /// For the game to take off the health of [param body]. Fires on the server.
    #[signal]
    fn damage_dealt(body: Gd<Node3D>, amount: f64, damage_type: StringName, instigator: Gd<Node3D>);

    /// The pawn that last held the item, or null. Server only.
    #[func(gd_self)]
    fn get_instigator(this: Gd<Self>) -> Option<Gd<Node3D>> {
        let knocks = this.bind().knocks.clone();
        on_server(&*knocks, "get_instigator()", |_| knocks.instigator.get()?.get())
    }

    #[func]
    fn set_hit_sound(&mut self, value: Option<Gd<AudioStream>>) {
        self.hit_sound = value;
        fields::refresh(&mut self.base_mut());
    }

    #[func]
    fn set_apply_impact_damage(&mut self, value: bool) {
        self.apply_impact_damage = value;
        fields::refresh(&mut self.base_mut());
    }

    #[func]
    fn set_hit_sound_minimum_impulse(&mut self, value: f64) {
        set_checked!(self.hit_sound_minimum_impulse = value, NOT_NEGATIVE);
    }

    #[func]
    fn set_hit_sound_cooldown(&mut self, value: f64) {
        set_checked!(self.hit_sound_cooldown = value, NOT_NEGATIVE);
    }

    #[func]
    fn set_damage_per_impulse(&mut self, value: f64) {
        set_checked!(self.damage_per_impulse = value, NOT_NEGATIVE);
    }

    #[func]
    fn set_minimum_damage_impulse(&mut self, value: f64) {
        set_checked!(self.minimum_damage_impulse = value, NOT_NEGATIVE);
    }

    #[func]
    fn set_damage_type(&mut self, value: StringName) {
        set_checked!(self.damage_type = value, Short);
    }

    fn label(&self) -> String {
        report::label(&self.base())
    }
}
