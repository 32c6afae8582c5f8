use std::f64::consts::PI;

use godot::register::info::PropertyInfo;
use interaction_core::gear::spear::SpearConfig;

use super::component::{ComponentNode, at_target, component_class, on_server};
use crate::editor::fields;
use crate::engine::report;
use crate::engine::setters::{FiniteVector, NOT_NEGATIVE, Radians, check};
use crate::explain::setup;
use crate::gear::spear::{self, SpearRecord};
use crate::prelude::*;

component_class! {
    /// Makes its parent fly tip first and stick in what it hits: a spear, an arrow, a knife.
    ///
    /// Put it at the tip, with its -Z along the shaft. The parent is a [RigidBody3D] with a
    /// [ManipulationNode]. It rides on what it has hit until it is grabbed, and any other hit bounces.
    ///
    /// The server decides whether it sticks. Its properties are not replicated: give every peer the
    /// same ones.
    pub struct SpearNode: SpearRecord {
        /// How far the tip goes in, along the shaft.
        #[export(range = (0.0, 1.0, 0.01, or_greater, suffix = "m"))]
        penetration_depth: f64 = 0.15 => set_penetration_depth(NOT_NEGATIVE),

        /// How far behind the tip a hit may be and still stick.
        #[export(range = (0.0, 1.0, 0.01, or_greater, suffix = "m"))]
        tip_contact_length: f64 = 0.4 => set_tip_contact_length(NOT_NEGATIVE),

        /// A slower hit bounces.
        #[export(range = (0.0, 20.0, 0.01, or_greater, suffix = "m/s"))]
        minimum_embed_speed: f64 = 2.0 => set_minimum_embed_speed(NOT_NEGATIVE),

        /// How far from the surface's normal the shaft and its motion may each be, in radians.
        #[export(range = (0.0, 90.0, 0.1, radians_as_degrees))]
        maximum_embed_angle: f64 = 60f64.to_radians()
            => set_maximum_embed_angle(Radians(0.0, PI)),

        /// Whether a thrust sticks while it is held. It then slides only along its shaft, and stays there when it is
        /// let go. A hand that strays [member ManipulationProfile.break_distance] from it loses it.
        #[export]
        embed_while_held: bool => set_embed_while_held then fields::refresh,
        /// How far it has to be drawn back from its deepest to come out. Its tip must be clear by then, too.
        #[export(range = (0.0, 1.0, 0.01, or_greater, suffix = "m"))]
        pull_out_distance: f64 = 0.1 => set_pull_out_distance(NOT_NEGATIVE),
        /// Whether it turns into its velocity above 1 m/s, from a release or a launch until its first hit.
        #[export]
        align_to_velocity: bool = true => set_align_to_velocity then fields::refresh,

        /// How quickly it turns: the rate for each radian that is left.
        #[export(range = (0.0, 30.0, 0.1, or_greater, suffix = "/s"))]
        alignment_stiffness: f64 = 5.0 => set_alignment_stiffness(NOT_NEGATIVE),

        /// Does nothing here: [signal embedded_changed] is a state, and fires on every peer anyway.
        #[export(storage)]
        broadcast_events: bool,
    }

    impl SpearNode {
        /// It has stuck in the collider [param surface], or with null, has come out. Fires on every peer.
        #[signal]
        fn embedded_changed(surface: Gd<Node3D>);
    }
}

impl ComponentNode for SpearNode {
    fn hide_unused_fields(&self, property: &mut PropertyInfo) {
        fields::show_if(property, self.align_to_velocity, &["alignment_stiffness"]);
        fields::show_if(property, self.embed_while_held, &["pull_out_distance"]);
    }

    fn warnings(&self) -> PackedStringArray {
        setup::warnings(&self.base(), spear::problem(&self.base()))
    }

    fn push_config(&self) {
        self.record.config.replace(SpearConfig {
            penetration_depth: self.penetration_depth as f32,
            tip_contact_length: self.tip_contact_length as f32,
            minimum_embed_speed: self.minimum_embed_speed as f32,
            maximum_embed_angle: self.maximum_embed_angle as f32,
            alignment_stiffness: self.align_to_velocity.then_some(self.alignment_stiffness as f32),
            pull_out_distance: self.embed_while_held.then_some(self.pull_out_distance as f32),
        });
    }
}

#[godot_api(secondary)]
impl SpearNode {
    /// Lets it fly from where it is, unless it is held. Server only.
    #[func(gd_self)]
    fn launch(this: Gd<Self>, velocity: Vector3) {
        if !check(this.upcast_ref(), "the velocity of launch()", FiniteVector, velocity) {
            return;
        }
        on_server(&this, "launch()", |record, cx| {
            if let Err(cause) = record.launch(cx, velocity.to_core()) {
                let message = format!("launch(): {cause}. Nothing was changed.");
                report::error(this.upcast_ref(), message);
            }
        });
    }

    /// Whether it sticks in something. Works on every peer.
    #[func(gd_self)]
    fn is_embedded(this: Gd<Self>) -> bool {
        at_target(&this, |_, cx| spear::embedded_in(cx)).flatten().is_some()
    }

    /// The tip in world space, which is this node's own position. Works on every peer.
    #[func]
    fn get_tip_position(&self) -> Vector3 {
        let node = self.base();
        if node.is_inside_tree() { node.get_global_position() } else { node.get_position() }
    }
}
