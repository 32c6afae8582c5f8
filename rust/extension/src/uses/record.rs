//! What an `InteractableNode` keeps for the hub.

use std::cell::{Cell, Ref, RefCell};

use interaction_core::search::Outlook;
use interaction_core::usage::{Cooldown, MAX_QUIET_COOLDOWN, Tally};

use super::values::Values;
use crate::engine::script::Override;
use crate::engine::slots::Slots;
use crate::prelude::*;
use crate::records::synced::{Property, Synced};
use crate::records::{Registration, Target, TargetRef};
use crate::resources::{
    InteractionAbility, InteractionCondition, InteractionOption, InteractionUse,
};

/// The node's properties, as its setters last left them.
#[derive(Default)]
pub struct InteractableConfig {
    pub options: Slots<InteractionOption>,
    pub tags: PackedStringArray,
    pub broadcasts: bool,
    pub priority: i64,
    pub max_distance: Option<f32>,
    pub view_angle: Option<f32>,
    pub visible_conditions: Slots<InteractionCondition>,
    pub usable_conditions: Slots<InteractionCondition>,
    pub view_scene: Option<Gd<PackedScene>>,
}

/// A use that the server has granted.
#[derive(Clone)]
pub struct RunningUse {
    pub option: Gd<InteractionOption>,
    pub id: String,
    pub hand: HandId,
    pub action: Option<RunningAction>,
    /// `use_started` has been emitted. Until then the use does not act.
    pub is_announced: bool,
    /// A save has been loaded meanwhile, so its end changes nothing.
    pub is_overruled: bool,
    /// The hand's own peer has shown the use already.
    pub is_predicted: bool,
}

/// The part of a use from `interacted` on.
#[derive(Clone)]
pub struct RunningAction {
    pub handle: Gd<InteractionUse>,
    pub ability: Option<Gd<InteractionAbility>>,
    pub started: Rc<Cell<bool>>,
}

#[derive(Default)]
pub struct InteractableState {
    pub tally: Tally,
    /// On a client: the cooldowns that it times by itself.
    pub own_tally: Tally,
    /// Only on the server.
    pub running: Option<RunningUse>,
    /// The count of script errors in the last tick, if a script had the running use then.
    pub errors_while_kept: Option<u64>,
    /// The option of a target that lists none.
    pub plain_option: Option<Gd<InteractionOption>>,
    /// What the script last gathered, so that an id can be looked up without asking it.
    pub gathered: Vec<Gd<InteractionOption>>,
    /// The kinds of problem with the options that have been reported.
    pub reported: [bool; 4],
    pub is_setup_checked: bool,
    /// What `state_changed` and `user_changed` last reported.
    pub shown_state: StringName,
    pub shown_user: Option<WeakGd<Node3D>>,
}

pub struct InteractableRecord {
    pub registration: Registration,
    pub enabled: Synced<bool>,
    pub state: Synced<StringName>,
    pub values: Values,
    pub can_interact: Override,
    pub get_tags: Override,
    pub gather_options: Override,
    config: RefCell<InteractableConfig>,
    inner: RefCell<InteractableState>,
}

impl InteractableRecord {
    pub fn new(node: WeakGd<Node3D>) -> Self {
        let (values, can_interact, get_tags, gather_options, config, inner) = Default::default();
        let registration = Registration::of(node);
        let enabled = Synced::new(&Property("enabled", || true));
        let state = Synced::new(&Property("state", StringName::default));
        Self {
            registration,
            enabled,
            state,
            values,
            can_interact,
            get_tags,
            gather_options,
            config,
            inner,
        }
    }

    pub fn configure(&self, config: InteractableConfig) {
        self.config.replace(config);
    }

    /// Drop the borrow before a script can run.
    pub fn config(&self) -> Ref<'_, InteractableConfig> {
        self.config.borrow()
    }

    /// Going by the options that are listed, and those that its script last gave.
    pub fn has_holder_options(&self) -> bool {
        let mut known = self
            .config()
            .options
            .filled()
            .into_iter()
            .chain(self.inner(|inner| inner.gathered.clone()));
        known.any(|option| option.bind().for_holder)
    }

    /// On a client that has just asked for a use. The server tells of the rest of a long cooldown.
    pub fn time_cooldown(&self, cx: TargetRef, option: &str, cooldown: Cooldown) {
        let seconds = cooldown.seconds.min(MAX_QUIET_COOLDOWN);
        self.inner(|inner| inner.own_tally.cool(option, Cooldown { seconds, ..cooldown }));
        cx.hub.wake(cx.target.id);
    }

    /// Runs `action` on the record's own state. It must not call a script.
    pub fn inner<R>(&self, action: impl FnOnce(&mut InteractableState) -> R) -> R {
        action(&mut self.inner.borrow_mut())
    }
}

pub fn interactable(target: &Target) -> Option<Rc<InteractableRecord>> {
    target.component()
}

/// None for a target with nothing to use, or outside the tree.
pub fn outlook(target: &Target) -> Option<Outlook> {
    let record = interactable(target)?;
    let point = record.registration.node.in_tree()?.get_global_position().to_core();
    let InteractableConfig { max_distance, view_angle, priority, .. } = *record.config();
    let outlook =
        Outlook { enabled: record.enabled.get(), point, max_distance, view_angle, priority };
    Pose::at(point).is_valid().then_some(outlook)
}

/// Whether a target has something to use that is not disabled. It may be paused.
pub fn is_usable(target: &Target) -> bool {
    // Between two parents a target is paused, whatever else it is.
    interactable(target)
        .is_some_and(|record| record.enabled.get() || record.registration.node.in_tree().is_none())
        && !target.is_disabled()
}
