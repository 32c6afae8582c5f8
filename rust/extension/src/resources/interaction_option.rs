use std::f64::consts::{PI, TAU};

use godot::classes::Texture2D;
use godot::prelude::*;
use godot::register::info::PropertyInfo;
use interaction_core::usage::{Interruption, Sides, Terms};

use super::{InteractionAbility, InteractionCondition};
use crate::editor::fields;
use crate::engine::setters::{Between, NOT_NEGATIVE, OPTIONAL, OneOf, Short, set_checked};
use crate::engine::slots::Slots;
use crate::hub::expect_full_hands;

const YAW: Between = Between(-2.0 * TAU, 2.0 * TAU);

/// All of an option that a prompt shows.
pub type Look = (StringName, [GString; 2], Option<Gd<Texture2D>>, f64, i64);

/// One thing that a player can do with an [InteractableNode]. What is left unset is off.
///
/// Any number of targets can share one: cooldowns and counts are kept for each target.
///
/// It is not replicated. The player's peer reads its copy for the prompt, and the server's copy
/// decides.
#[derive(GodotClass)]
#[class(init, tool, base = Resource)]
pub struct InteractionOption {
    /// Names the option in code and on the network, and is unique in its target. Empty counts as
    /// [code]&"use"[/code].
    #[export]
    #[var(set)]
    id: StringName,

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
    #[var(set)]
    #[init(val = -1.0)]
    use_time: f64,

    /// It is on offer only while [member InteractableNode.state] is this.
    #[export_group(name = "On Offer")]
    #[export]
    pub required_state: StringName,

    /// They must all be met.
    #[export]
    pub conditions: Slots<InteractionCondition>,

    /// Whether a hand that holds something may use it, as with a key in a lock.
    #[export]
    #[var(set)]
    pub allow_while_holding: bool,

    /// The player must stand between this yaw and [member side_to], in radians and going
    /// counter-clockwise. 0 is along the [InteractableNode]'s -Z.
    #[export(range = (-180.0, 180.0, 0.1, radians_as_degrees))]
    #[var(set)]
    #[init(val = -PI)]
    side_from: f64,

    /// Where the range from [member side_from] ends, in radians. From -90° to 90° is the front, and
    /// from 90° to -90° the back.
    #[export(range = (-180.0, 180.0, 0.1, radians_as_degrees))]
    #[var(set)]
    #[init(val = PI)]
    side_to: f64,

    /// How long it is off offer after each use.
    #[export(range = (0.0, 60.0, 0.01, or_greater, suffix = "s"))]
    #[var(set)]
    pub cooldown: f64,

    /// Above 0, how often it can be used. See [method InteractableNode.reset_uses].
    #[export(range = (0.0, 100.0, 1.0, or_greater))]
    #[var(set)]
    max_uses: i64,

    /// A [Node3D] that the pawn first walks to, as a path from the [InteractableNode].
    #[export_group(name = "Action")]
    #[export]
    #[var(set)]
    pub approach_point: NodePath,

    /// Whether acting begins at once, instead of at the [member approach_point].
    #[export]
    act_while_moving: bool,

    /// What it does on the server. With none, the use ends as soon as it has begun to act.
    #[export]
    pub ability: Option<Gd<InteractionAbility>>,

    /// How the player stops a running use: one of the [code]INTERRUPT_[/code] constants. Letting go
    /// ends a hold in any case.
    #[export(enum = (None, OnRelease, OnSecondPress))]
    #[var(set)]
    interruption: i64,

    /// Sent to [signal InteractorNode.event_received] as acting begins.
    #[export]
    pub event_tag: StringName,

    /// What [member InteractableNode.state] becomes when a use ends uninterrupted.
    #[export]
    #[var(set)]
    pub next_state: StringName,

    base: Base<Resource>,
}

#[godot_api]
impl IResource for InteractionOption {
    fn on_validate_property(&self, property: &mut PropertyInfo) {
        fields::show_if(property, &[(&["act_while_moving"], !self.approach_point.is_empty())]);
    }
}

#[godot_api]
impl InteractionOption {
    /// The use runs until its ability is done.
    #[constant]
    const INTERRUPT_NONE: i64 = Interruption::None as i64;
    /// Letting go of the button interrupts it.
    #[constant]
    const INTERRUPT_ON_RELEASE: i64 = Interruption::OnRelease as i64;
    /// Pressing the button again interrupts it.
    #[constant]
    const INTERRUPT_ON_SECOND_PRESS: i64 = Interruption::OnSecondPress as i64;

    #[func]
    fn set_approach_point(&mut self, value: NodePath) {
        self.approach_point = value;
        fields::refresh(&mut self.base_mut());
    }

    #[func]
    fn set_id(&mut self, value: StringName) {
        set_checked!(self.id = value, Short);
    }

    #[func]
    fn set_use_time(&mut self, value: f64) {
        set_checked!(self.use_time = value, OPTIONAL);
    }

    #[func]
    fn set_side_from(&mut self, value: f64) {
        set_checked!(self.side_from = value, YAW);
    }

    #[func]
    fn set_side_to(&mut self, value: f64) {
        set_checked!(self.side_to = value, YAW);
    }

    #[func]
    fn set_cooldown(&mut self, value: f64) {
        set_checked!(self.cooldown = value, NOT_NEGATIVE);
    }

    #[func]
    fn set_allow_while_holding(&mut self, value: bool) {
        self.allow_while_holding = value;
        if value {
            expect_full_hands();
        }
    }

    #[func]
    fn set_max_uses(&mut self, value: i64) {
        set_checked!(self.max_uses = value, NOT_NEGATIVE);
    }

    #[func]
    fn set_interruption(&mut self, value: i64) {
        set_checked!(self.interruption = value, OneOf(3, "INTERRUPT_"));
    }

    #[func]
    fn set_next_state(&mut self, value: StringName) {
        set_checked!(self.next_state = value, Short);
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
        }
    }

    fn label(&self) -> String {
        format!("InteractionOption \"{}\"", self.id)
    }
}
