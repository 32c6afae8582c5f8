use std::f64::consts::TAU;

use godot::classes::Engine;
use interaction_core::net::protocol::MAX_TEXT_BYTES;
use interaction_core::shared_values::SharedValues;

use super::component::{
    ComponentNode, HasRecord, at_target, change_shared, component_class, on_server,
};
use super::interactor::InteractorNode;
use crate::editor::cautions;
use crate::engine::argument::Anything;
use crate::engine::report;
use crate::engine::setters::{ANY_NUMBER, OPTIONAL, Radians, Short};
use crate::engine::shared::{Entries, to_entries, to_variant, value_of, values_of};
use crate::engine::slots::Slots;
use crate::explain::setup;
use crate::prelude::*;
use crate::resources::{InteractionCondition, InteractionOption, InteractionQuery};
use crate::uses::options;
use crate::uses::record::{InteractableConfig, InteractableRecord};

component_class! {
    /// Makes its parent usable: a door, a switch, a chest.
    ///
    /// Decide in [signal interacted], which fires on the server, by setting [member state]. Show the
    /// result in [signal state_changed], which fires on every peer. That works alone and online.
    ///
    /// Its own position is the point that must be in view, and its -Z is the front.
    ///
    /// Of its properties only [member enabled], [member state] and [member shared_values] are
    /// replicated: give every peer the same values for the others.
    pub struct InteractableNode: InteractableRecord {
        /// Off refuses uses and grabs, and ends those that are running. Set it on the server.
        #[export]
        #[var(get = is_enabled, set)]
        enabled: PhantomVar<bool>,

        /// Any name up to 256 bytes, such as [code]&"open"[/code]. Set it on the server; every peer
        /// sees it, late joiners too.
        #[export]
        #[var(get, set)]
        state: PhantomVar<StringName>,

        /// Named values that the server sets and every peer sees, such as [code]{ammo = 12}[/code]. They
        /// are saved too. There may be 32 keys of up to 64 bytes, for bools, finite numbers, strings of
        /// up to 256 bytes, vectors and colours.
        ///
        /// Reading it gives a read-only copy: change a value with [method set_shared_value].
        #[export]
        #[var(get, set)]
        shared_values: PhantomVar<Entries>,

        /// What players can do with it, at most 64. Empty: one plain "Use", with the id
        /// [code]&"use"[/code]. Not replicated: every peer has them from the scene.
        #[export]
        options: Slots<InteractionOption> => set_options,

        /// Dotted names for [member InteractorNode.required_tags] and
        /// [member InteractorNode.blocked_tags]. Not replicated.
        #[export]
        tags: PackedStringArray => set_tags,

        /// Whether [signal interacted], [signal use_started], [signal use_ended], [signal grabbed] and
        /// [signal released] also fire on clients, for sounds and effects.
        #[export]
        broadcast_events: bool => set_broadcast_events,

        /// Of the targets in a cone, the one with the highest is focused.
        #[export_group(name = "Focus")]
        #[export]
        priority: i64 => set_priority(ANY_NUMBER),

        /// How far from a hand it can be used. Negative: as far as the hand reaches. A near hand and a
        /// hand with triggers never reach farther than they do.
        #[export(range = (-1.0, 10.0, 0.01, or_greater, suffix = "m"))]
        max_distance: f64 = -1.0 => set_max_distance(OPTIONAL) then Self::sync_later,

        /// The whole width of the cone that it must be in, in radians. Negative:
        /// [member InteractorNode.interaction_angle], which a ray ignores.
        #[export(range = (-60.0, 360.0, 0.1, radians_as_degrees))]
        interaction_angle: f64 = -1.0 => set_interaction_angle(Radians(OPTIONAL.0, TAU)),

        /// They must all be met for a marker, a prompt or a use.
        #[export]
        visible_conditions: Slots<InteractionCondition> => set_visible_conditions,

        /// They must all be met for a prompt or a use.
        #[export]
        usable_conditions: Slots<InteractionCondition> => set_usable_conditions,

        /// Takes the place of [member InteractorNode.view_scene] for this target.
        #[export]
        view_scene: Option<Gd<PackedScene>> => set_view_scene,
    }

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

        /// One of [member shared_values] has changed, or is first known. [param value] is null for one
        /// that has been removed. Fires on every peer, by the end of the frame.
        #[signal]
        fn shared_value_changed(key: StringName, value: Variant);

        /// A use has begun to act: the place for flashes and sounds. Fires on every peer, once for each
        /// use. With [member InteractionOption.predict_use] the player's peer emits it at the press,
        /// also for a use that the server then refuses.
        #[signal]
        fn use_shown(interactor: Gd<InteractorNode>, option: Gd<InteractionOption>);

        /// A hand has begun to point at the target. Fires where that hand is controlled.
        #[signal]
        fn focus_started(interactor: Gd<InteractorNode>);

        /// A hand has stopped pointing at the target. Fires where that hand is controlled.
        #[signal]
        fn focus_ended(interactor: Gd<InteractorNode>);

        /// Return false to refuse [constant InteractionSystem.ACTION_INTERACT] or
        /// [constant InteractionSystem.ACTION_GRAB]. Asked often, by the player's peer and the server.
        #[func(virtual, gd_self)]
        fn can_interact(this: Gd<Self>, interactor: Gd<InteractorNode>, action: i64) -> bool {
            true
        }

        /// Return tags that count in addition to [member tags]. Asked often, by the player's peer and
        /// the server.
        #[func(virtual, gd_self, rename = _get_tags)]
        fn script_tags(this: Gd<Self>) -> PackedStringArray {
            PackedStringArray::new()
        }

        /// Return [InteractionOption]s that follow those of [member options], in place of the plain
        /// "Use". Asked often, by the player's peer and the server, which must agree on the ids.
        #[func(virtual, gd_self)]
        fn gather_options(this: Gd<Self>, query: Gd<InteractionQuery>) -> Array<Gd<InteractionOption>> {
            Array::new()
        }

        #[func]
        fn is_enabled(&self) -> bool {
            self.record.enabled.get()
        }

        #[func]
        fn set_enabled(&mut self, enabled: bool) {
            self.assign(|record| &record.enabled, enabled);
        }

        #[func]
        fn get_shared_values(&self) -> Entries {
            let values = self.record.values.read(to_entries);
            if Engine::singleton().is_editor_hint() { values } else { Entries(values.0.into_read_only()) }
        }

        #[func]
        fn set_shared_values(&mut self, values: Entries) {
            let values = match values_of(&values) {
                Ok(values) => values,
                Err(cause) => return report::unfit(report::label(&self.base()), "shared_values", cause),
            };
            let record = self.record();
            let _released = self.base_mut();
            change_shared(&*record, "shared_values", |is_authored| match is_authored {
                true => record.values.set_authored(values),
                false => record.values.edit(|all| *all = values),
            });
        }

        #[func]
        fn get_state(&self) -> StringName {
            self.record.state.get()
        }

        #[func]
        fn set_state(&mut self, state: StringName) {
            let length = state.to_string().len();
            if length <= MAX_TEXT_BYTES {
                self.assign(|record| &record.state, state);
            } else {
                report::refused(report::label(&self.base()), "state", Short, length);
            }
        }
    }
}

impl ComponentNode for InteractableNode {
    fn warnings(&self) -> PackedStringArray {
        let about_options = options::problem(&self.base(), self.options.filled())
            .map(|problem| problem.to_string());
        let cautions = [about_options, cautions::about_tags(&self.tags)];
        setup::warnings_with(&self.base(), setup::problem(&self.base()), cautions)
    }

    fn push_config(&self) {
        let set = |value: f64| (value >= 0.0).then_some(value as f32);
        self.record.configure(InteractableConfig {
            options: self.options.clone(),
            tags: self.tags.clone(),
            broadcasts: self.broadcast_events,
            priority: self.priority,
            max_distance: set(self.max_distance),
            view_angle: set(self.interaction_angle),
            visible_conditions: self.visible_conditions.clone(),
            usable_conditions: self.usable_conditions.clone(),
            view_scene: self.view_scene.clone(),
        });
    }
}

#[godot_api(secondary)]
impl InteractableNode {
    /// The hand that is using the target, or null. Works on every peer.
    #[func(gd_self)]
    fn get_user(this: Gd<Self>) -> Option<Gd<InteractorNode>> {
        at_target(&this, |_, cx| cx.user())??.node.cast().get()
    }

    /// Whether a hand that this peer controls has the target in focus. Works on every peer.
    #[func(gd_self)]
    fn has_local_focus(this: Gd<Self>) -> bool {
        at_target(&this, |_, cx| cx.hub.is_focused(cx.target.id)) == Some(true)
    }

    /// One of [member shared_values], or [param default] if there is none with [param key]. Works on every
    /// peer.
    #[func]
    fn get_shared_value(
        &self,
        key: StringName,
        #[opt(default = Anything::NULL)] default: Anything,
    ) -> Variant {
        self.record
            .values
            .read(|values| values.get(&key.to_string()).map(to_variant))
            .unwrap_or_else(|| default.into_variant())
    }

    /// Sets one of [member shared_values], or with null removes it. One that changes in every tick is sent ten
    /// times a second, and its last value always arrives. Server only.
    #[func(gd_self)]
    fn set_shared_value(this: Gd<Self>, key: StringName, value: Variant) {
        let (record, key) = (this.bind().record(), key.to_string());
        let mut values = record.values.read(SharedValues::clone);
        match value_of(&key, &value).and_then(|value| values.set(&key, value)) {
            Ok(()) => change_shared(&*record, "set_shared_value()", |_| {
                record.values.edit(|all| *all = values)
            }),
            Err(cause) => {
                report::unfit(report::label(this.upcast_ref()), "set_shared_value()", cause)
            }
        }
    }

    /// How often an option of this target has been used. Server only.
    #[func(gd_self)]
    fn get_use_count(this: Gd<Self>, #[opt(default = "use")] option_id: StringName) -> i64 {
        on_server(&this, "get_use_count()", |record, _| {
            record.inner(|inner| inner.tally.uses(&option_id.to_string())).into()
        })
    }

    /// Forgets the counts and cooldowns of this target's options. Server only.
    #[func(gd_self)]
    fn reset_uses(this: Gd<Self>) {
        on_server(&this, "reset_uses()", |record, cx| {
            record.inner(|inner| inner.tally = Default::default());
            cx.sync();
        });
    }
}
