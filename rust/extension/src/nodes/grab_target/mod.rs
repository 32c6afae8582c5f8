mod scripted;

use std::rc::Rc;

use godot::classes::notify::Node3DNotification;
use godot::prelude::*;

use self::scripted::Scripted;
use super::holders::hands_of;
use super::interactor::InteractorNode;
use super::setup::{self, on_server};
use crate::editor::cautions;
use crate::engine::report;
use crate::engine::setters::{Between, set_checked};
use crate::engine::weak::WeakGd;

/// Lets hands hold its parent, and leaves what that means to your script: a rope, a ladder, a ledge.
///
/// Extend it and override its virtual methods. It never moves its parent, and replicates only who
/// holds it.
///
/// Of its properties only [member grab_enabled] is replicated: give every peer the same values for
/// the others.
#[derive(GodotClass)]
#[class(init, tool, base = Node3D)]
pub struct GrabTargetNode {
    /// How many hands of one pawn may hold it.
    #[export(range = (1.0, 2.0, 1.0))]
    #[var(set)]
    #[init(val = 1)]
    maximum_hands: i64,

    /// Off refuses new grips and ends the current ones. Set it on the server.
    #[export]
    #[var(get = is_grab_enabled, set)]
    grab_enabled: PhantomVar<bool>,

    /// Dotted names for [member InteractorNode.required_tags] and
    /// [member InteractorNode.blocked_tags]. Not replicated.
    #[export]
    tags: PackedStringArray,

    #[init(val = Rc::new(Scripted::new(WeakGd::new(&base.to_init_gd()))))]
    scripted: Rc<Scripted>,
    base: Base<Node3D>,
}

#[godot_api]
impl INode3D for GrabTargetNode {
    fn on_notification(&mut self, what: Node3DNotification) {
        setup::on_notification(self.scripted.clone(), what, || self.base_mut());
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        setup::warnings_with(
            &self.base(),
            setup::problem(&self.to_gd().upcast()),
            [cautions::about_tags(&self.tags)],
        )
    }
}

#[godot_api]
impl GrabTargetNode {
    /// [method get_hands] has changed. Fires on every peer.
    #[signal]
    fn hands_changed(hands: Array<Gd<InteractorNode>>);

    /// Return false to refuse a grip. Asked often, by the player's peer and the server.
    #[func(virtual, gd_self)]
    #[allow(unused_variables)]
    fn can_begin_grip(this: Gd<Self>, hand: Gd<InteractorNode>) -> bool {
        true
    }

    /// Called on the server once [param hand] is in [method get_hands]. Return false to back out.
    #[func(virtual, gd_self)]
    #[allow(unused_variables)]
    fn begin_grip(this: Gd<Self>, hand: Gd<InteractorNode>) -> bool {
        true
    }

    /// Called on the server when a hand has let go, as [signal ManipulationNode.grip_ended] is.
    #[func(virtual, gd_self)]
    #[allow(unused_variables)]
    fn end_grip(
        this: Gd<Self>,
        hand: Gd<InteractorNode>,
        reason: i64,
        linear: Vector3,
        angular: Vector3,
    ) {
    }

    /// Called on the server when a hand that holds it asks to use it. Return true if that did something.
    #[func(virtual, gd_self, rename = _use)]
    #[allow(unused_variables)]
    fn use_held(this: Gd<Self>, hand: Gd<InteractorNode>) -> bool {
        false
    }

    /// The hands that hold it, in the order in which they took it. Works on every peer.
    #[func(gd_self)]
    fn get_hands(this: Gd<Self>) -> Array<Gd<InteractorNode>> {
        hands_of(&*Self::part(&this))
    }

    /// How many hands hold it. Works on every peer.
    #[func(gd_self)]
    fn get_hand_count(this: Gd<Self>) -> i64 {
        Self::get_hands(this).len() as i64
    }

    /// Whether any hand holds it. Works on every peer.
    #[func(gd_self)]
    fn is_held(this: Gd<Self>) -> bool {
        !Self::get_hands(this).is_empty()
    }

    /// Makes every hand let go. Server only.
    #[func(gd_self)]
    fn cancel_all_grips(this: Gd<Self>) {
        on_server(&*Self::part(&this), "cancel_all_grips()", |site| site.cancel_grips());
    }

    #[func]
    fn set_maximum_hands(&mut self, value: i64) {
        set_checked!(self.maximum_hands = value, Between(1.0, 2.0));
    }

    #[func]
    fn is_grab_enabled(&self) -> bool {
        self.scripted.holders.grab_enabled.get()
    }

    #[func]
    fn set_grab_enabled(&mut self, enabled: bool) {
        let part = self.scripted.clone();
        let _released = self.base_mut();
        part.holders.grab_enabled.assign(&*part, enabled);
    }

    fn part(this: &Gd<Self>) -> Rc<Scripted> {
        this.bind().scripted.clone()
    }

    fn label(&self) -> String {
        report::label(&self.base())
    }
}
