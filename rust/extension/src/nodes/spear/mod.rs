mod flight;

use std::rc::Rc;

use godot::classes::notify::Node3DNotification;
use godot::prelude::*;
use godot::register::info::PropertyInfo;
use interaction_core::math::Barb;

use self::flight::Flight;
use super::setup::{self, at_site, on_server};
use crate::editor::fields;
use crate::engine::convert::ToCore;
use crate::engine::report;
use crate::engine::setters::{Between, Finite, NOT_NEGATIVE, Rule, set_checked};
use crate::engine::weak::WeakGd;

/// Makes its parent fly tip first and stick in what it hits: a spear, an arrow, a knife.
///
/// Put it at the tip, with its -Z along the shaft. The parent is a [RigidBody3D] with a
/// [ManipulationNode]. It rides on what it has hit until it is grabbed, and any other hit bounces.
///
/// The server decides whether it sticks. Its properties are not replicated: give every peer the
/// same ones.
#[derive(GodotClass)]
#[class(init, tool, base = Node3D)]
pub struct SpearNode {
    /// How far the tip goes in, along the shaft.
    #[export(range = (0.0, 1.0, 0.01, or_greater, suffix = "m"))]
    #[var(set)]
    #[init(val = 0.15)]
    penetration_depth: f64,

    /// How far behind the tip a hit may be and still stick.
    #[export(range = (0.0, 1.0, 0.01, or_greater, suffix = "m"))]
    #[var(set)]
    #[init(val = 0.4)]
    tip_contact_length: f64,

    /// A slower hit bounces.
    #[export(range = (0.0, 20.0, 0.01, or_greater, suffix = "m/s"))]
    #[var(set)]
    #[init(val = 2.0)]
    minimum_embed_speed: f64,

    /// How far from the surface's normal the shaft and its motion may each be, in radians.
    #[export(range = (0.0, 90.0, 0.1, radians_as_degrees))]
    #[var(set)]
    #[init(val = 60f64.to_radians())]
    maximum_embed_angle: f64,

    /// Whether it turns into its velocity above 1 m/s, from a release or a launch until its first hit.
    #[export]
    #[var(set)]
    #[init(val = true)]
    align_to_velocity: bool,

    /// How quickly it turns: the rate for each radian that is left.
    #[export(range = (0.0, 30.0, 0.1, or_greater, suffix = "/s"))]
    #[var(set)]
    #[init(val = 5.0)]
    alignment_stiffness: f64,

    /// Does nothing here: [signal embedded_changed] is a state, and fires on every peer anyway.
    #[export(storage)]
    broadcast_events: bool,

    #[init(val = Rc::new(Flight::new(WeakGd::new(&base.to_init_gd()))))]
    flight: Rc<Flight>,
    base: Base<Node3D>,
}

#[godot_api]
impl INode3D for SpearNode {
    fn on_validate_property(&self, property: &mut PropertyInfo) {
        fields::show_if(property, &[(&["alignment_stiffness"], self.align_to_velocity)]);
    }

    fn on_notification(&mut self, what: Node3DNotification) {
        setup::on_notification(self.flight.clone(), what, || self.base_mut());
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        setup::warnings(&self.base(), flight::problem(&self.to_gd().upcast()))
    }
}

#[godot_api]
impl SpearNode {
    /// It has stuck in the collider [param surface], or with null, has come out. Fires on every peer.
    #[signal]
    fn embedded_changed(surface: Gd<Node3D>);

    /// Lets it fly from where it is, unless it is held. Server only.
    #[func(gd_self)]
    fn launch(this: Gd<Self>, velocity: Vector3) {
        if !Finite.accepts(&velocity) {
            return report::refused(
                report::label(this.upcast_ref()),
                "the velocity of launch()",
                "finite",
                velocity,
            );
        }
        let flight = Self::part(&this);
        on_server(&*flight, "launch()", |site| {
            if let Err(cause) = flight.launch(site, velocity.to_core()) {
                report::error(
                    this.upcast_ref(),
                    format_args!("launch(): {cause}. Nothing was changed."),
                );
            }
        });
    }

    /// Whether it sticks in something. Works on every peer.
    #[func(gd_self)]
    fn is_embedded(this: Gd<Self>) -> bool {
        at_site(&*Self::part(&this), flight::embedded_in).flatten().is_some()
    }

    /// The tip in world space, which is this node's own position. Works on every peer.
    #[func]
    fn get_tip_position(&self) -> Vector3 {
        self.base().get_global_position()
    }

    fn barb(&self) -> Barb {
        Barb {
            depth: self.penetration_depth as f32,
            length: self.tip_contact_length as f32,
            minimum_speed: self.minimum_embed_speed as f32,
            maximum_angle: self.maximum_embed_angle as f32,
        }
    }

    fn part(this: &Gd<Self>) -> Rc<Flight> {
        this.bind().flight.clone()
    }

    #[func]
    fn set_align_to_velocity(&mut self, value: bool) {
        self.align_to_velocity = value;
        fields::refresh(&mut self.base_mut());
    }

    #[func]
    fn set_penetration_depth(&mut self, value: f64) {
        set_checked!(self.penetration_depth = value, NOT_NEGATIVE);
    }

    #[func]
    fn set_tip_contact_length(&mut self, value: f64) {
        set_checked!(self.tip_contact_length = value, NOT_NEGATIVE);
    }

    #[func]
    fn set_minimum_embed_speed(&mut self, value: f64) {
        set_checked!(self.minimum_embed_speed = value, NOT_NEGATIVE);
    }

    #[func]
    fn set_maximum_embed_angle(&mut self, value: f64) {
        set_checked!(self.maximum_embed_angle = value, Between(0.0, std::f64::consts::PI));
    }

    #[func]
    fn set_alignment_stiffness(&mut self, value: f64) {
        set_checked!(self.alignment_stiffness = value, NOT_NEGATIVE);
    }

    fn label(&self) -> String {
        report::label(&self.base())
    }
}
