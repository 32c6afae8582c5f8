mod blade;

use std::rc::Rc;

use godot::classes::notify::Node3DNotification;
use godot::prelude::*;

use self::blade::Blade;
use super::setup;
use crate::engine::report;
use crate::engine::setters::{Between, Finite, LAYERS, NOT_NEGATIVE, set_checked};
use crate::engine::weak::WeakGd;

/// An edge of its parent, an item with a [ManipulationNode], that strikes things while it is held.
///
/// It does no damage by itself: the game decides in [signal struck]. An item may have several.
///
/// The server finds the strikes. Its properties are not replicated: give every peer the same ones.
#[derive(GodotClass)]
#[class(init, tool, base = Node3D)]
pub struct StrikeNode {
    /// One end of the edge, relative to this node. Keep the edge at or outside the item's collider.
    #[export]
    #[var(set)]
    #[init(val = Vector3::new(-0.05, 0.0, -0.3))]
    edge_start: Vector3,

    /// The other end.
    #[export]
    #[var(set)]
    #[init(val = Vector3::new(0.05, 0.0, -0.3))]
    edge_end: Vector3,

    /// How thick the edge is.
    #[export(range = (0.001, 0.2, 0.001, or_greater, suffix = "m"))]
    #[var(set)]
    #[init(val = 0.02)]
    edge_radius: f64,

    /// How fast the edge must close on a surface.
    #[export(range = (0.0, 10.0, 0.01, or_greater, suffix = "m/s"))]
    #[var(set)]
    #[init(val = 1.2)]
    minimum_speed: f64,

    /// The group that a collider, or a node above it, must be in. Empty strikes any body.
    #[export]
    required_target_group: StringName,

    /// The physics layers that it strikes on.
    #[export(flags_3d_physics)]
    #[var(set)]
    #[init(val = u32::MAX.into())]
    collision_mask: i64,

    /// Whether [signal struck] also fires on clients, for sounds and effects.
    #[export]
    broadcast_events: bool,

    #[init(val = Rc::new(Blade::new(WeakGd::new(&base.to_init_gd()))))]
    blade: Rc<Blade>,
    base: Base<Node3D>,
}

#[godot_api]
impl INode3D for StrikeNode {
    fn on_notification(&mut self, what: Node3DNotification) {
        setup::on_notification(self.blade.clone(), what, || self.base_mut());
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        setup::warnings(&self.base(), blade::problem(&self.to_gd().upcast()))
    }
}

#[godot_api]
impl StrikeNode {
    /// The edge has met [param target], closing at [param speed]. [param hit] has the
    /// [code]position[/code] and the [code]normal[/code] in world space. Fires on the server, once
    /// for each contact.
    ///
    /// The target is the node in [member required_target_group], or else the collider's target, or
    /// else the collider.
    #[signal]
    fn struck(target: Gd<Node3D>, hit: VarDictionary, speed: f64);

    #[func]
    fn set_edge_start(&mut self, value: Vector3) {
        set_checked!(self.edge_start = value, Finite);
    }

    #[func]
    fn set_edge_end(&mut self, value: Vector3) {
        set_checked!(self.edge_end = value, Finite);
    }

    #[func]
    fn set_edge_radius(&mut self, value: f64) {
        set_checked!(self.edge_radius = value, Between(0.0, 100.0));
    }

    #[func]
    fn set_minimum_speed(&mut self, value: f64) {
        set_checked!(self.minimum_speed = value, NOT_NEGATIVE);
    }

    #[func]
    fn set_collision_mask(&mut self, value: i64) {
        set_checked!(self.collision_mask = value, LAYERS);
    }

    fn label(&self) -> String {
        report::label(&self.base())
    }
}
