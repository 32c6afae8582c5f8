use godot::register::info::PropertyInfo;
use interaction_core::gear::bow::BowConfig;

use super::component::{ComponentNode, at_target, component_class, on_server};
use crate::editor::fields;
use crate::engine::argument;
use crate::engine::setters::{Between, Finite, NOT_NEGATIVE};
use crate::explain::setup;
use crate::gear::bow::{BowRecord, Config};
use crate::prelude::*;

component_class! {
    /// Makes its parent, an item with a [ManipulationNode], a bow: one hand holds it, and another hand
    /// of the same pawn draws an arrow.
    ///
    /// The arrow is nocked when its tail comes near the string, and is shot when that hand lets go. Any
    /// item that points along its -Z will do. One with a [SpearNode] also flies true and sticks.
    ///
    /// The server nocks and shoots. Its properties are not replicated: give every peer the same ones.
    pub struct Bow: BowRecord {
        /// The group that an arrow must be in. Empty takes any item.
        #[export]
        arrow_group: StringName = "interaction_arrow".into() => set_arrow_group,

        /// The name of the [Node3D] in an arrow that marks its tail. With none, its origin does.
        #[export]
        arrow_nock_point: StringName => set_arrow_nock_point,

        /// Marks the middle of the string at rest, in place of [member string_rest_local].
        #[export]
        #[var(get, set)]
        string_rest_point: PhantomVar<Option<Gd<Node3D>>>,

        /// The middle of the string at rest, relative to this node.
        #[export]
        string_rest_local: Vector3 = Vector3::new(0.0, 0.0, 0.15) => set_string_rest_local(Finite),

        /// The point that the arrow passes through, relative to this node.
        #[export]
        arrow_guide_local: Vector3 = Vector3::new(0.0, 0.0, -0.15) => set_arrow_guide_local(Finite),

        /// How near the string the tail must come.
        #[export(range = (0.0, 1.0, 0.01, or_greater, suffix = "m"))]
        nock_radius: f64 = 0.18 => set_nock_radius(NOT_NEGATIVE),

        /// How far the string can be drawn.
        #[export(range = (0.01, 2.0, 0.01, or_greater, suffix = "m"))]
        maximum_draw: f64 = 0.55 => set_maximum_draw(Between(0.001, 1000.0)),

        /// How far the hand may take the tail off the line of the draw before the arrow comes off.
        #[export(range = (0.0, 1.0, 0.01, or_greater, suffix = "m"))]
        maximum_lateral_offset: f64 = 0.35 => set_maximum_lateral_offset(NOT_NEGATIVE),

        /// A smaller draw drops the arrow.
        #[export(range = (0.0, 1.0, 0.01))]
        minimum_shot_fraction: f64 = 0.1 => set_minimum_shot_fraction(Between(0.0, 1.0)),

        /// The speed of a shot is this times the draw to the power of [member draw_exponent].
        #[export(range = (0.0, 100.0, 0.1, or_greater, suffix = "m/s"))]
        full_draw_speed: f64 = 22.0 => set_full_draw_speed(NOT_NEGATIVE),

        /// Above 1, a half draw gives less than half the speed.
        #[export(range = (0.0, 4.0, 0.01, or_greater))]
        draw_exponent: f64 = 1.0 => set_draw_exponent(Between(0.0, 100.0)),

        /// Whether [signal shot] also fires on clients, for sounds and effects.
        #[export]
        broadcast_events: bool => set_broadcast_events,

        rest_point: Option<WeakGd<Node3D>>,
    }

    impl Bow {
        /// An arrow has been let fly. Fires on the server.
        #[signal]
        fn shot(projectile: Gd<Node3D>, velocity: Vector3);

        /// [method get_draw_fraction] has changed. Fires on every peer.
        #[signal]
        fn draw_changed(fraction: f64);

        /// [method get_nocked_arrow] has changed. Fires on every peer.
        #[signal]
        fn nocked_arrow_changed(arrow: Gd<Node3D>);

        #[func]
        fn get_string_rest_point(&self) -> Option<Gd<Node3D>> {
            self.rest_point?.get()
        }

        #[func]
        fn set_string_rest_point(&mut self, point: Option<Gd<Node3D>>) {
            self.rest_point = point.as_ref().map(WeakGd::new);
            self.push_config();
            fields::refresh(self);
        }
    }
}

impl ComponentNode for Bow {
    fn hide_unused_fields(&self, property: &mut PropertyInfo) {
        fields::show_if(property, self.rest_point.is_none(), &["string_rest_local"]);
    }

    fn warnings(&self) -> PackedStringArray {
        setup::warnings(&self.base(), self.record.problem(&self.base()))
    }

    fn push_config(&self) {
        self.record.config.replace(Config {
            rules: BowConfig {
                nock_radius: self.nock_radius as f32,
                maximum_draw: self.maximum_draw as f32,
                maximum_lateral_offset: self.maximum_lateral_offset as f32,
                minimum_shot_fraction: self.minimum_shot_fraction as f32,
                full_draw_speed: self.full_draw_speed as f32,
                draw_exponent: self.draw_exponent as f32,
            },
            arrow_group: self.arrow_group.clone(),
            arrow_nock_point: self.arrow_nock_point.clone(),
            string_rest_point: self.rest_point,
            string_rest_local: self.string_rest_local,
            arrow_guide_local: self.arrow_guide_local,
            broadcast_events: self.broadcast_events,
        });
    }
}

#[godot_api(secondary)]
impl Bow {
    /// From 0 to 1. Every peer works it out from the hands, so the archer sees it at once.
    #[func(gd_self)]
    fn get_draw_fraction(this: Gd<Self>) -> f32 {
        at_target(&this, |record, _| record.state().fraction).unwrap_or_default()
    }

    /// Where the middle of the string is now, relative to this node. Works on every peer.
    #[func(gd_self)]
    fn get_string_position(this: Gd<Self>) -> Vector3 {
        let fraction = Self::get_draw_fraction(this.clone());
        let bow = this.bind();
        if !this.is_inside_tree() {
            bow.push_config();
        }
        bow.record.string_position(&bow.base(), fraction)
    }

    /// The arrow on the string, or null. Works on every peer.
    #[func(gd_self)]
    fn get_nocked_arrow(this: Gd<Self>) -> Option<Gd<Node3D>> {
        at_target(&this, |record, cx| record.arrow(cx)?.node.get())?
    }

    /// Nocks [param arrow] if another hand of the archer has its tail at the string, and says
    /// whether it is nocked. Needed only after [method cancel_nock]. Server only.
    #[func(gd_self)]
    fn try_nock(this: Gd<Self>, arrow: Variant) -> bool {
        let node = argument::node("try_nock", &arrow);
        on_server(&this, "try_nock()", |record, cx| {
            let arrow = node.and_then(|node| cx.hub.target_of(node));
            arrow.is_some_and(|arrow| record.try_nock(cx, &arrow))
        })
    }

    /// Takes the arrow off the string, and leaves it in the hand. It is not nocked again until its
    /// tail has left the string. Server only.
    #[func(gd_self)]
    fn cancel_nock(this: Gd<Self>) {
        on_server(&this, "cancel_nock()", |record, cx| record.unnock(cx));
    }
}
