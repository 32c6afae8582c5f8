mod usable;

use std::rc::Rc;

use godot::classes::notify::Node3DNotification;
use godot::prelude::*;
use interaction_core::protocol::MAX_TEXT_BYTES;

use self::usable::Usable;
use super::interactor::InteractorNode;
use super::setup;
use crate::handle::Handle;
use crate::report;
use crate::resources::InteractionOption;

/// Makes its parent usable: a door, a switch, a chest.
///
/// Decide in [signal interacted], which fires on the server, by setting [member state]. Show the
/// result in [signal state_changed], which fires on every peer. That works alone and online.
#[derive(GodotClass)]
#[class(tool, base = Node3D)]
pub struct InteractableNode {
    /// Off refuses uses and grabs, and ends the grips on the target. Set it on the server.
    #[export]
    #[var(get = is_enabled, set)]
    enabled: PhantomVar<bool>,

    /// Any name up to 256 bytes, such as [code]&"open"[/code]. Set it on the server; every peer
    /// sees it, late joiners too.
    #[export]
    #[var(get, set)]
    state: PhantomVar<StringName>,

    /// Dotted names for [member InteractorNode.required_tags] and
    /// [member InteractorNode.blocked_tags]. Not replicated.
    #[export]
    tags: PackedStringArray,

    /// Whether [signal interacted], [signal grabbed] and [signal released] also fire on clients,
    /// for sounds and effects.
    #[export]
    broadcast_events: bool,

    usable: Rc<Usable>,
    base: Base<Node3D>,
}

#[godot_api]
impl INode3D for InteractableNode {
    fn init(base: Base<Node3D>) -> Self {
        Self {
            enabled: PhantomVar::default(),
            state: PhantomVar::default(),
            tags: PackedStringArray::new(),
            broadcast_events: false,
            usable: Rc::new(Usable::new(Handle::new(&base.to_init_gd()))),
            base,
        }
    }

    fn on_notification(&mut self, what: Node3DNotification) {
        setup::on_notification(self.usable.clone(), what, || self.base_mut());
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        setup::warnings(setup::problem(&self.to_gd().upcast()))
    }
}

#[godot_api]
impl InteractableNode {
    /// A use was accepted. Fires on the server.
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

    /// Return tags that count in addition to [member tags].
    #[func(virtual, gd_self, rename = _get_tags)]
    #[allow(unused_variables)]
    fn script_tags(this: Gd<Self>) -> PackedStringArray {
        PackedStringArray::new()
    }

    #[func]
    fn is_enabled(&self) -> bool {
        self.usable.enabled.get()
    }

    #[func]
    fn set_enabled(&mut self, enabled: bool) {
        let usable = self.usable.clone();
        let _released = self.base_mut();
        usable.enabled.assign(&*usable, enabled);
    }

    #[func]
    fn get_state(&self) -> StringName {
        self.usable.state.get()
    }

    #[func]
    fn set_state(&mut self, state: StringName) {
        let usable = self.usable.clone();
        let node = self.base_mut();
        match state.to_string().len() {
            0..=MAX_TEXT_BYTES => usable.state.assign(&*usable, state),
            length => report::refused(
                report::label(&node),
                "state",
                format!("at most {MAX_TEXT_BYTES} bytes long"),
                length,
            ),
        }
    }
}
