mod archery;

use std::rc::Rc;

use godot::classes::notify::Node3DNotification;
use godot::prelude::*;
use godot::register::info::PropertyInfo;
use interaction_core::math::Draw;

use self::archery::Archery;
use super::argument;
use super::setup::{self, at_site, on_server};
use crate::editor::fields;
use crate::engine::report;
use crate::engine::setters::{Between, Finite, NOT_NEGATIVE, set_checked};
use crate::engine::weak::WeakGd;

/// Makes its parent, an item with a [ManipulationNode], a bow: one hand holds it, and another hand
/// of the same pawn draws an arrow.
///
/// The arrow is nocked when its tail comes near the string, and is shot when that hand lets go. Any
/// item that points along its -Z will do. One with a [SpearNode] also flies true and sticks.
///
/// The server nocks and shoots. Its properties are not replicated: give every peer the same ones.
#[derive(GodotClass)]
#[class(init, tool, base = Node3D)]
pub struct Bow {
    /// The group that an arrow must be in. Empty takes any item.
    #[export]
    #[init(val = "interaction_arrow".into())]
    arrow_group: StringName,

    /// The name of the [Node3D] in an arrow that marks its tail. With none, its origin does.
    #[export]
    arrow_nock_point: StringName,

    /// Marks the middle of the string at rest, in place of [member string_rest_local].
    #[export]
    #[var(get, set)]
    string_rest_point: PhantomVar<Option<Gd<Node3D>>>,

    /// The middle of the string at rest, relative to this node.
    #[export]
    #[var(set)]
    #[init(val = Vector3::new(0.0, 0.0, 0.15))]
    string_rest_local: Vector3,

    /// The point that the arrow passes through, relative to this node.
    #[export]
    #[var(set)]
    #[init(val = Vector3::new(0.0, 0.0, -0.15))]
    arrow_guide_local: Vector3,

    /// How near the string the tail must come.
    #[export(range = (0.0, 1.0, 0.01, or_greater, suffix = "m"))]
    #[var(set)]
    #[init(val = 0.18)]
    nock_radius: f64,

    /// How far the string can be drawn.
    #[export(range = (0.01, 2.0, 0.01, or_greater, suffix = "m"))]
    #[var(set)]
    #[init(val = 0.55)]
    maximum_draw: f64,

    /// How far the hand may take the tail off the line of the draw before the arrow comes off.
    #[export(range = (0.0, 1.0, 0.01, or_greater, suffix = "m"))]
    #[var(set)]
    #[init(val = 0.35)]
    maximum_lateral_offset: f64,

    /// A smaller draw drops the arrow.
    #[export(range = (0.0, 1.0, 0.01))]
    #[var(set)]
    #[init(val = 0.1)]
    minimum_shot_fraction: f64,

    /// The speed of a shot is this times the draw to the power of [member draw_exponent].
    #[export(range = (0.0, 100.0, 0.1, or_greater, suffix = "m/s"))]
    #[var(set)]
    #[init(val = 22.0)]
    full_draw_speed: f64,

    /// Above 1, a half draw gives less than half the speed.
    #[export(range = (0.0, 4.0, 0.01, or_greater))]
    #[var(set)]
    #[init(val = 1.0)]
    draw_exponent: f64,

    /// Whether [signal shot] also fires on clients, for sounds and effects.
    #[export]
    broadcast_events: bool,

    rest_point: Option<WeakGd<Node3D>>,
    #[init(val = Rc::new(Archery::new(WeakGd::new(&base.to_init_gd()))))]
    archery: Rc<Archery>,
    base: Base<Node3D>,
}

#[godot_api]
impl INode3D for Bow {
    fn on_validate_property(&self, property: &mut PropertyInfo) {
        fields::show_if(property, &[(&["string_rest_local"], self.rest_point.is_none())]);
    }

    fn on_notification(&mut self, what: Node3DNotification) {
        setup::on_notification(self.archery.clone(), what, || self.base_mut());
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        setup::warnings(&self.base(), archery::problem(&self.to_gd().upcast()))
    }
}

#[godot_api]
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

    /// From 0 to 1. Every peer works it out from the hands, so the archer sees it at once.
    #[func(gd_self)]
    fn get_draw_fraction(this: Gd<Self>) -> f32 {
        let archery = Self::part(&this);
        at_site(&*archery, |_| archery.fraction.get()).unwrap_or_default()
    }

    /// Where the middle of the string is now, relative to this node. Works on every peer.
    #[func(gd_self)]
    fn get_string_position(this: Gd<Self>) -> Vector3 {
        let fraction = Self::get_draw_fraction(this.clone());
        let (rest, guide) = (this.bind().rest(), this.bind().arrow_guide_local);
        // The draw is in the world's metres, whatever the bow's scale.
        let basis = if this.is_inside_tree() { this.get_global_basis() } else { Basis::IDENTITY };
        let length = (basis * (rest - guide)).length().max(1e-6);
        rest + (rest - guide) / length * fraction * this.bind().maximum_draw as f32
    }

    /// The arrow on the string, or null. Works on every peer.
    #[func(gd_self)]
    fn get_nocked_arrow(this: Gd<Self>) -> Option<Gd<Node3D>> {
        let archery = Self::part(&this);
        at_site(&*archery, |site| archery.arrow(site)?.node.get())?
    }

    /// Nocks [param arrow] if another hand of the archer has its tail at the string, and says
    /// whether it is nocked. Needed only after [method cancel_nock]. Server only.
    #[func(gd_self)]
    fn try_nock(this: Gd<Self>, arrow: Variant) -> bool {
        let (archery, node) = (Self::part(&this), argument::node("try_nock", &arrow));
        on_server(&*archery, "try_nock()", |site| {
            node.and_then(|node| site.hub.target_of(node))
                .is_some_and(|arrow| archery.try_nock(site, &arrow))
        })
    }

    /// Takes the arrow off the string, and leaves it in the hand. It is not nocked again until its
    /// tail has left the string. Server only.
    #[func(gd_self)]
    fn cancel_nock(this: Gd<Self>) {
        let archery = Self::part(&this);
        on_server(&*archery, "cancel_nock()", |site| archery.unnock(site));
    }

    #[func]
    fn get_string_rest_point(&self) -> Option<Gd<Node3D>> {
        self.rest_point?.get()
    }

    #[func]
    fn set_string_rest_point(&mut self, point: Option<Gd<Node3D>>) {
        self.rest_point = point.as_ref().map(WeakGd::new);
        fields::refresh(&mut self.base_mut());
    }

    /// Relative to this node.
    fn rest(&self) -> Vector3 {
        let point =
            self.rest_point.and_then(WeakGd::in_tree).filter(|_| self.base().is_inside_tree());
        point.map_or(self.string_rest_local, |point| {
            self.base().to_local(point.get_global_position())
        })
    }

    fn draw(&self) -> Draw {
        Draw {
            nock_radius: self.nock_radius as f32,
            maximum: self.maximum_draw as f32,
            maximum_lateral_offset: self.maximum_lateral_offset as f32,
            minimum_shot_fraction: self.minimum_shot_fraction as f32,
            full_speed: self.full_draw_speed as f32,
            exponent: self.draw_exponent as f32,
        }
    }

    fn part(this: &Gd<Self>) -> Rc<Archery> {
        this.bind().archery.clone()
    }

    #[func]
    fn set_string_rest_local(&mut self, value: Vector3) {
        set_checked!(self.string_rest_local = value, Finite);
    }

    #[func]
    fn set_arrow_guide_local(&mut self, value: Vector3) {
        set_checked!(self.arrow_guide_local = value, Finite);
    }

    #[func]
    fn set_nock_radius(&mut self, value: f64) {
        set_checked!(self.nock_radius = value, NOT_NEGATIVE);
    }

    #[func]
    fn set_maximum_draw(&mut self, value: f64) {
        set_checked!(self.maximum_draw = value, Between(0.001, 1000.0));
    }

    #[func]
    fn set_maximum_lateral_offset(&mut self, value: f64) {
        set_checked!(self.maximum_lateral_offset = value, NOT_NEGATIVE);
    }

    #[func]
    fn set_minimum_shot_fraction(&mut self, value: f64) {
        set_checked!(self.minimum_shot_fraction = value, Between(0.0, 1.0));
    }

    #[func]
    fn set_full_draw_speed(&mut self, value: f64) {
        set_checked!(self.full_draw_speed = value, NOT_NEGATIVE);
    }

    #[func]
    fn set_draw_exponent(&mut self, value: f64) {
        set_checked!(self.draw_exponent = value, Between(0.0, 100.0));
    }

    fn label(&self) -> String {
        report::label(&self.base())
    }
}
