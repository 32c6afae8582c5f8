mod fixture;
mod options;
mod reasons;
mod running;

use std::rc::Rc;

use godot::classes::notify::Node3DNotification;
use godot::prelude::*;
use interaction_core::net::protocol::MAX_TEXT_BYTES;

use self::fixture::Fixture;
use super::interactor::InteractorNode;
use super::setup;
use crate::editor::cautions;
use crate::engine::report;
use crate::engine::setters::{ANY_NUMBER, OPTIONAL, set_checked};
use crate::engine::slots::Slots;
use crate::engine::weak::WeakGd;
use crate::hub::{Component, Site};
use crate::resources::{InteractionCondition, InteractionOption, InteractionQuery};

/// Makes its parent usable: a door, a switch, a chest.
///
/// Decide in [signal interacted], which fires on the server, by setting [member state]. Show the
/// result in [signal state_changed], which fires on every peer. That works alone and online.
///
/// Its own position is the point that must be in view, and its -Z is the front.
///
/// Of its properties only [member enabled] and [member state] are replicated: give every peer the
/// same values for the others.
#[derive(GodotClass)]
#[class(init, tool, base = Node3D)]
pub struct InteractableNode {
    /// Off refuses uses and grabs, and ends those that are running. Set it on the server.
    #[export]
    #[var(get = is_enabled, set)]
    enabled: PhantomVar<bool>,

    /// Any name up to 256 bytes, such as [code]&"open"[/code]. Set it on the server; every peer
    /// sees it, late joiners too.
    #[export]
    #[var(get, set)]
    state: PhantomVar<StringName>,

    /// What players can do with it, at most 64. Empty: one plain "Use", with the id
    /// [code]&"use"[/code]. Not replicated: every peer has them from the scene.
    #[export]
    options: Slots<InteractionOption>,

    /// Dotted names for [member InteractorNode.required_tags] and
    /// [member InteractorNode.blocked_tags]. Not replicated.
    #[export]
    tags: PackedStringArray,

    /// Whether [signal interacted], [signal use_started], [signal use_ended], [signal grabbed] and
    /// [signal released] also fire on clients, for sounds and effects.
    #[export]
    broadcast_events: bool,

    /// Of the targets in a cone, the one with the highest is focused.
    #[export_group(name = "Focus")]
    #[export]
    #[var(set)]
    priority: i64,

    /// How far from a hand it can be used. Negative: as far as the hand reaches. A near hand and a
    /// hand with triggers never reach farther than they do.
    #[export(range = (-1.0, 10.0, 0.01, or_greater, suffix = "m"))]
    #[var(set)]
    #[init(val = -1.0)]
    max_distance: f64,

    /// The whole width of the cone that it must be in, in radians. Negative:
    /// [member InteractorNode.interaction_angle], which a ray ignores.
    #[export(range = (-60.0, 360.0, 0.1, radians_as_degrees))]
    #[var(set)]
    #[init(val = -1.0)]
    interaction_angle: f64,

    /// They must all be met for a marker, a prompt or a use.
    #[export]
    visible_conditions: Slots<InteractionCondition>,

    /// They must all be met for a prompt or a use.
    #[export]
    usable_conditions: Slots<InteractionCondition>,

    /// Takes the place of [member InteractorNode.view_scene] for this target.
    #[export]
    pub(super) view_scene: Option<Gd<PackedScene>>,

    #[init(val = Rc::new(Fixture::new(WeakGd::new(&base.to_init_gd()))))]
    fixture: Rc<Fixture>,
    base: Base<Node3D>,
}

#[godot_api]
impl INode3D for InteractableNode {
    fn on_notification(&mut self, what: Node3DNotification) {
        setup::on_notification(self.fixture.clone(), what, || self.base_mut());
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        let about_options = options::problem(self).map(|problem| problem.to_string());
        setup::warnings_with(
            &self.base(),
            setup::problem(&self.to_gd().upcast()),
            [about_options, cautions::about_tags(&self.tags)],
        )
    }
}

#[godot_api]
impl InteractableNode {
    /// A use has been granted. The pawn may have yet to walk up. Fires on the server.
    #[signal]
    fn use_started(interactor: Gd<InteractorNode>, option: Gd<InteractionOption>);

    /// Follows each [signal use_started] once. Fires on the server.
    #[signal]
    fn use_ended(interactor: Gd<InteractorNode>, option: Gd<InteractionOption>, interrupted: bool);

    /// [method get_user] has changed. Fires on every peer, though a client never hears of a use
    /// that took no time.
    #[signal]
    fn user_changed(interactor: Gd<InteractorNode>);

    /// A use has begun to act. Fires on the server.
    #[signal]
    fn interacted(interactor: Gd<InteractorNode>, option: Gd<InteractionOption>);

    /// The first hand has taken the target. Fires on the server.
    #[signal]
    fn grabbed(interactor: Gd<InteractorNode>);

    /// The last hand has let go, as in [signal ManipulationNode.grip_ended]. Fires on the server.
    #[signal]
    fn released(interactor: Gd<InteractorNode>, reason: i64, linear: Vector3, angular: Vector3);

    /// [member state] has changed, or is first known and not empty. Fires on every peer, by the
    /// end of the frame.
    #[signal]
    fn state_changed(state: StringName);

    /// A hand has begun to point at the target. Fires where that hand is controlled.
    #[signal]
    fn focus_started(interactor: Gd<InteractorNode>);

    /// A hand has stopped pointing at the target. Fires where that hand is controlled.
    #[signal]
    fn focus_ended(interactor: Gd<InteractorNode>);

    /// Return false to refuse [constant InteractionSystem.ACTION_INTERACT] or
    /// [constant InteractionSystem.ACTION_GRAB]. Asked often, by the player's peer and the server.
    #[func(virtual, gd_self)]
    #[allow(unused_variables)]
    fn can_interact(this: Gd<Self>, interactor: Gd<InteractorNode>, action: i64) -> bool {
        true
    }

    /// Return tags that count in addition to [member tags]. Asked often, by the player's peer and
    /// the server.
    #[func(virtual, gd_self, rename = _get_tags)]
    #[allow(unused_variables)]
    fn script_tags(this: Gd<Self>) -> PackedStringArray {
        PackedStringArray::new()
    }

    /// Return [InteractionOption]s that follow those of [member options], in place of the plain
    /// "Use". Asked often, by the player's peer and the server, which must agree on the ids.
    #[func(virtual, gd_self)]
    #[allow(unused_variables)]
    fn gather_options(this: Gd<Self>, query: Gd<InteractionQuery>) -> Array<Gd<InteractionOption>> {
        Array::new()
    }

    /// The hand that is using the target, or null. Works on every peer.
    #[func(gd_self)]
    fn get_user(this: Gd<Self>) -> Option<Gd<InteractorNode>> {
        setup::at_site(&*Self::fixture(&this), fixture::user)??.cast().get()
    }

    /// Whether a hand that this peer controls has the target in focus. Works on every peer.
    #[func(gd_self)]
    fn has_local_focus(this: Gd<Self>) -> bool {
        setup::at_site(&*Self::fixture(&this), |site| site.hub.is_focused(site.target.id))
            == Some(true)
    }

    /// How often an option of this target has been used. Server only.
    #[func(gd_self)]
    fn get_use_count(this: Gd<Self>, #[opt(default = "use")] option_id: StringName) -> i64 {
        let fixture = Self::fixture(&this);
        let uses = |_: Site| fixture.tally.borrow().uses(&option_id.to_string()).into();
        setup::on_server(&*fixture, "get_use_count()", uses)
    }

    /// Forgets the counts and cooldowns of this target's options. Server only.
    #[func(gd_self)]
    fn reset_uses(this: Gd<Self>) {
        let fixture = Self::fixture(&this);
        setup::on_server(&*fixture, "reset_uses()", |site| {
            fixture.tally.take();
            site.hub.sync_target(site.target);
        });
    }

    #[func]
    fn set_priority(&mut self, value: i64) {
        set_checked!(self.priority = value, ANY_NUMBER);
    }

    #[func]
    fn set_max_distance(&mut self, value: f64) {
        set_checked!(self.max_distance = value, OPTIONAL);
        self.fixture.seat().get().into_iter().for_each(|(hub, target)| hub.sync_later(target));
    }

    #[func]
    fn set_interaction_angle(&mut self, value: f64) {
        set_checked!(self.interaction_angle = value, OPTIONAL);
    }

    #[func]
    fn is_enabled(&self) -> bool {
        self.fixture.enabled.get()
    }

    #[func]
    fn set_enabled(&mut self, enabled: bool) {
        let fixture = self.fixture.clone();
        let _released = self.base_mut();
        fixture.enabled.assign(&*fixture, enabled);
    }

    #[func]
    fn get_state(&self) -> StringName {
        self.fixture.state.get()
    }

    #[func]
    fn set_state(&mut self, state: StringName) {
        let fixture = self.fixture.clone();
        let node = self.base_mut();
        match state.to_string().len() {
            0..=MAX_TEXT_BYTES => fixture.state.assign(&*fixture, state),
            length => report::refused(
                report::label(&node),
                "state",
                format!("at most {MAX_TEXT_BYTES} bytes long"),
                length,
            ),
        }
    }

    fn fixture(this: &Gd<Self>) -> Rc<Fixture> {
        this.bind().fixture.clone()
    }

    fn label(&self) -> String {
        report::label(&self.base())
    }
}
