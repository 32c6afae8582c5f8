use std::f64::consts::{PI, TAU};
use std::sync::atomic::{AtomicBool, Ordering};

use godot::classes::Texture2D;
use godot::register::info::PropertyInfo;
use interaction_core::shared_values::SharedValues;
use interaction_core::usage::{Cooldown, Interruption, Sides, Terms};

use super::{InteractionAbility, InteractionCondition};
use crate::editor::fields;
use crate::engine::report;
use crate::engine::setters::{NOT_NEGATIVE, OPTIONAL, OneOf, Properties, Radians, Short, class};
use crate::engine::shared::{Entries, to_entries, values_of};
use crate::engine::slots::Slots;
use crate::prelude::*;

static SERVES_FULL_HANDS: AtomicBool = AtomicBool::new(false);

/// The game has an option for hands that hold something, or a script that may make one. Until it
/// does, such a hand has nothing to search for.
pub fn expect_full_hands() {
    SERVES_FULL_HANDS.store(true, Ordering::Relaxed);
}

pub fn may_serve_full_hands() -> bool {
    SERVES_FULL_HANDS.load(Ordering::Relaxed)
}

const YAW: Radians = Radians(-2.0 * TAU, 2.0 * TAU);

/// All of an option that a prompt shows.
pub type Look = (StringName, [GString; 2], Option<Gd<Texture2D>>, f64, i64);

class! {
    /// One thing that a player can do with an [InteractableNode]. What is left unset is off.
    ///
    /// Any number of targets can share one: cooldowns and counts are kept for each target.
    ///
    /// It is not replicated. The player's peer reads its copy for the prompt, and the server's copy
    /// decides.
    #[derive(GodotClass)]
    #[class(init, tool, base = Resource)]
    pub struct InteractionOption: Base<Resource> {
        /// Names the option in code and on the network, and is unique in its target. Empty counts as
        /// [code]&"use"[/code].
        #[export]
        id: StringName => set_id(Short),

        /// What a prompt calls it.
        #[export]
        text: GString,

        /// A smaller second line for the prompt.
        #[export]
        sub_text: GString,

        /// A picture for the prompt.
        #[export]
        icon: Option<Gd<Texture2D>>,

        /// How long the button must be held first. Negative: [member InteractorNode.use_time].
        #[export(range = (-1.0, 10.0, 0.01, or_greater, suffix = "s"))]
        use_time: f64 = -1.0 => set_use_time(OPTIONAL),

        /// It is on offer only while [member InteractableNode.state] is this.
        #[export_group(name = "On Offer")]
        #[export]
        required_state: StringName,

        /// They must all be met.
        #[export]
        conditions: Slots<InteractionCondition>,

        /// Whether a hand that holds something may use it, as with a key in a lock.
        #[export]
        #[var(set)]
        allow_while_holding: bool,

        /// The player must stand between this yaw and [member side_to], in radians and going
        /// counter-clockwise. 0 is along the [InteractableNode]'s -Z.
        #[export(range = (-180.0, 180.0, 0.1, radians_as_degrees))]
        side_from: f64 = -PI => set_side_from(YAW),

        /// Where the range from [member side_from] ends, in radians. From -90° to 90° is the front, and
        /// from 90° to -90° the back.
        #[export(range = (-180.0, 180.0, 0.1, radians_as_degrees))]
        side_to: f64 = PI => set_side_to(YAW),

        /// How long it is off offer after each use.
        #[export(range = (0.0, 60.0, 0.001, or_greater, suffix = "s"))]
        cooldown: f64 => set_cooldown(NOT_NEGATIVE),

        /// Above 0, how often it can be used. See [method InteractableNode.reset_uses].
        #[export(range = (0.0, 100.0, 1.0, or_greater))]
        max_uses: i64 => set_max_uses(NOT_NEGATIVE),

        /// A [Node3D] that the pawn first walks to, as a path from the [InteractableNode].
        #[export_group(name = "Action")]
        #[export]
        approach_point: NodePath => set_approach_point then fields::refresh,

        /// Whether acting begins at once, instead of at the [member approach_point].
        #[export]
        act_while_moving: bool,

        /// What it does on the server. With none, the use ends as soon as it has begun to act.
        #[export]
        ability: Option<Gd<InteractionAbility>>,

        /// How the player stops a running use: one of the [code]INTERRUPT_[/code] constants. Letting go
        /// ends a hold in any case.
        #[export(enum = (None, OnRelease, OnSecondPress))]
        interruption: i64 => set_interruption(OneOf(3, "INTERRUPT_")),

        /// Sent to [signal InteractorNode.event_received] as acting begins.
        #[export]
        event_tag: StringName,

        /// What [member InteractableNode.state] becomes when a use ends uninterrupted.
        #[export]
        next_state: StringName => set_next_state(Short),

        /// Numbers that are added to the target's [member InteractableNode.shared_values] as acting
        /// begins, such as [code]{ammo = -1}[/code]. A missing value counts as 0.
        #[export]
        #[var(set)]
        value_changes: Entries,

        /// What the target's [member InteractableNode.shared_values] become when a use ends
        /// uninterrupted, such as [code]{ammo = 12}[/code] for a reload. Other keys stay.
        #[export]
        #[var(set)]
        next_values: Entries,

        /// Whether the player's peer shows [member next_state], [member value_changes],
        /// [member next_values] and [signal InteractableNode.use_shown] at the press, or at the end of a
        /// hold. It goes back if the server refuses. Not with an [member approach_point].
        #[export]
        predict_use: bool,

        /// Whether it is asked for again after each [member cooldown], until the button comes up. The
        /// cooldown then sets the rate, and [code]min_action_interval[/code] does not count. Only the
        /// press gets a [signal InteractorNode.action_completed].
        #[export]
        repeat_while_down: bool,

        /// Whether it is offered only to a hand that holds this target, as a gun's "Fire" is. With a
        /// [member cooldown], [code]min_action_interval[/code] does not count. An item with such an
        /// option does not emit [signal ManipulationNode.used].
        #[export_group(name = "Held Item")]
        #[export]
        for_holder: bool => set_for_holder then fields::refresh,

        /// With [member for_holder], the input that runs it: an [InputMap] action, or an action of the
        /// XR action map. Empty: the use-held button or the trigger.
        #[export]
        holder_action: StringName,
    }

    constants {
        /// The use runs until its ability is done.
        INTERRUPT_NONE = Interruption::None,
        /// Letting go of the button interrupts it.
        INTERRUPT_ON_RELEASE = Interruption::OnRelease,
        /// Pressing the button again interrupts it.
        INTERRUPT_ON_SECOND_PRESS = Interruption::OnSecondPress,
    }

    impl InteractionOption {
        #[func]
        fn set_allow_while_holding(&mut self, value: bool) {
            self.allow_while_holding = value;
            if value {
                expect_full_hands();
            }
        }

        #[func]
        fn set_value_changes(&mut self, value: Entries) {
            let amounts = values_of(&value).and_then(|amounts| SharedValues::default().add_all(&amounts).and(Ok(amounts)));
            match amounts {
                Ok(amounts) => self.value_changes = to_entries(&amounts),
                Err(cause) => report::unfit(self.label(), "value_changes", cause),
            }
        }

        #[func]
        fn set_next_values(&mut self, value: Entries) {
            match values_of(&value) {
                Ok(values) => self.next_values = to_entries(&values),
                Err(cause) => report::unfit(self.label(), "next_values", cause),
            }
        }
    }
}

#[godot_api]
impl IResource for InteractionOption {
    fn on_validate_property(&self, property: &mut PropertyInfo) {
        fields::show_if(property, !self.approach_point.is_empty(), &["act_while_moving"]);
        fields::show_if(property, self.for_holder, &["holder_action"]);
    }
}

impl Properties for InteractionOption {
    fn label(&self) -> String {
        format!("InteractionOption \"{}\"", self.id)
    }
}

impl InteractionOption {
    pub const PLAIN_USE: &str = "use";

    /// An option with nothing but an id.
    pub fn plain(id: &str) -> Gd<Self> {
        let mut option = Self::new_gd();
        option.bind_mut().id = id.into();
        if id == Self::PLAIN_USE {
            option.bind_mut().text = "Use".into();
        }
        option
    }

    /// Its id on the network.
    pub fn key(&self) -> String {
        if self.id.is_empty() { Self::PLAIN_USE.into() } else { self.id.to_string() }
    }

    pub fn look(&self) -> Look {
        let texts = [self.text.clone(), self.sub_text.clone()];
        (self.id.clone(), texts, self.icon.clone(), self.use_time, self.interruption)
    }

    pub fn sides(&self) -> Sides {
        Sides { from: self.side_from as f32, to: self.side_to as f32 }
    }

    pub fn use_limit(&self) -> u32 {
        self.max_uses as u32
    }

    pub fn terms(&self, hand_use_time: f64) -> Terms {
        Terms {
            use_time: if self.use_time < 0.0 { hand_use_time } else { self.use_time },
            interruption: Interruption::from_number(self.interruption),
            approaches: !self.approach_point.is_empty(),
            act_while_moving: self.act_while_moving,
            for_holder: self.for_holder,
            is_self_paced: self.is_self_paced(),
        }
    }

    /// See [`Terms::is_self_paced`].
    pub fn is_self_paced(&self) -> bool {
        self.repeat_while_down || (self.for_holder && self.cooldown > 0.0)
    }

    /// Whether the player's peer keeps track of when it can be used next, instead of waiting to be told.
    pub fn is_timed_by_player(&self) -> bool {
        self.for_holder || self.repeat_while_down || self.predict_use
    }

    /// See [`Cooldown::is_rapid`]. Only a use that takes no time is.
    pub fn is_rapid(&self, terms: Terms) -> bool {
        self.is_timed_by_player()
            && self.ability.is_none()
            && !terms.approaches
            && terms.use_time == 0.0
    }

    pub fn cooldown(&self, terms: Terms) -> Cooldown {
        // With none, a repeat comes once a tick.
        let least = if self.repeat_while_down { 0.001 } else { 0.0 };
        Cooldown { seconds: self.cooldown.max(least), is_rapid: self.is_rapid(terms) }
    }
}
