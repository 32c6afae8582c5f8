use godot::prelude::*;
use godot::register::info::PropertyInfo;
use interaction_core::math::{Constraint, Drive, Pivot, Spring};
use interaction_core::profile::{GripSelection, Profile, Sharing};

use crate::editor::fields;
use crate::engine::convert::{ToCore, ToEngine};
use crate::engine::setters::{ANY_NUMBER, Finite, NOT_NEGATIVE, OneOf, set_checked};
use crate::memo::set_noted;

/// How a [ManipulationNode] is held and let go.
///
/// Many items can share one profile. It is not replicated, so give every peer the same one.
/// [method ManipulationNode.validate_setup] says which of its values do not go together.
#[derive(GodotClass)]
#[class(init, tool, base = Resource)]
pub struct ManipulationProfile {
    /// How the item follows the hand: one of the [code]MOVEMENT_[/code] constants.
    #[export(enum = (Direct, Physics))]
    #[var(set)]
    movement: i64,

    /// Where it can be taken: one of the [code]GRIP_SELECTION_[/code] constants.
    #[export(enum = (Free, Authored, PreferAuthored))]
    #[var(set)]
    grip_selection: i64,

    /// Where it sits in the first hand: one of the [code]ALIGNMENT_[/code] constants.
    #[export(enum = (KeepOffset, Align))]
    #[var(set)]
    alignment: i64,

    /// How long aligning, detents and corrections take to ease in. 0 snaps.
    #[export(range = (0.0, 1.0, 0.01, or_greater, suffix = "s"))]
    #[var(set)]
    #[init(val = Profile::DEFAULT.blend_time)]
    blend_time: f64,

    /// How many hands of one pawn may hold it.
    #[export_group(name = "Two hands")]
    #[export(range = (1.0, 2.0, 1.0))]
    #[var(set)]
    #[init(val = Profile::DEFAULT.maximum_hands)]
    maximum_hands: i64,

    /// What another pawn may do with it while it is held: one of the [code]SHARING_[/code] constants.
    #[export(enum = (Exclusive, HandOver, Shared))]
    #[var(set)]
    sharing: i64,

    /// What it turns and scales about: one of the [code]PIVOT_[/code] constants.
    #[export(enum = (Primary, Midpoint))]
    #[var(set)]
    two_hand_pivot: i64,

    /// Whether spreading two hands scales it. Needs direct movement and no constraint.
    #[export]
    #[var(set)]
    allow_scaling: bool,

    /// The least scale that hands can give its largest axis.
    #[export(range = (0.01, 1.0, 0.01, or_greater))]
    #[var(set)]
    #[init(val = Profile::DEFAULT.scale_limits.0)]
    minimum_scale: f64,

    /// The greatest scale that hands can give its largest axis.
    #[export(range = (0.01, 10.0, 0.01, or_greater))]
    #[var(set)]
    #[init(val = Profile::DEFAULT.scale_limits.1)]
    maximum_scale: f64,

    /// Whether a [RigidBody3D] falls when the last hand lets go. If not, it stays there, frozen.
    #[export_group(name = "Release")]
    #[export]
    #[var(set)]
    #[init(val = Profile::DEFAULT.simulate_on_release)]
    simulate_on_release: bool,

    /// Whether an intended release passes the hand's velocity on.
    #[export]
    #[var(set)]
    #[init(val = Profile::DEFAULT.allow_throw)]
    allow_throw: bool,

    /// What follows a release: one of the [code]POST_THROW_[/code] constants.
    #[export(enum = (SleepWhenSettled, DisableAfterDelay))]
    #[var(set)]
    post_throw_behavior: i64,

    /// The delay for [constant POST_THROW_DISABLE_AFTER_DELAY].
    #[export(range = (0.0, 30.0, 0.1, or_greater, suffix = "s"))]
    #[var(set)]
    #[init(val = 5.0)]
    physics_disable_delay: f64,

    /// The strength of each hand. With the body's mass, it is what makes a thing heavy.
    #[export_group(name = "Physics movement")]
    #[export(range = (1.0, 2000.0, 1.0, or_greater, suffix = "N"))]
    #[var(set)]
    #[init(val = Profile::DEFAULT.drive.maximum_force.into())]
    maximum_force: f64,

    /// How hard each hand can twist.
    #[export(range = (0.0, 500.0, 1.0, or_greater, suffix = "N·m"))]
    #[var(set)]
    #[init(val = Profile::DEFAULT.drive.maximum_torque.into())]
    maximum_torque: f64,

    /// The acceleration for each metre that the item lags.
    #[export(range = (0.0, 10000.0, 1.0, or_greater))]
    #[var(set)]
    #[init(val = Profile::DEFAULT.drive.linear.stiffness.into())]
    linear_stiffness: f64,

    /// The acceleration for each m/s that it is slower or faster than the hand.
    #[export(range = (0.0, 1000.0, 1.0, or_greater))]
    #[var(set)]
    #[init(val = Profile::DEFAULT.drive.linear.damping.into())]
    linear_damping: f64,

    /// As [member linear_stiffness], for turning.
    #[export(range = (0.0, 10000.0, 1.0, or_greater))]
    #[var(set)]
    #[init(val = Profile::DEFAULT.drive.angular.stiffness.into())]
    angular_stiffness: f64,

    /// As [member linear_damping], for turning.
    #[export(range = (0.0, 1000.0, 1.0, or_greater))]
    #[var(set)]
    #[init(val = Profile::DEFAULT.drive.angular.damping.into())]
    angular_damping: f64,

    /// How much farther than its closest the item may be from the hand before the grip breaks.
    #[export(range = (0.01, 5.0, 0.01, or_greater, suffix = "m"))]
    #[var(set)]
    #[init(val = Profile::DEFAULT.break_distance)]
    break_distance: f64,

    /// How long it must stay past [member break_distance], so that a fast turn does not drop it.
    #[export(range = (0.0, 3.0, 0.01, or_greater, suffix = "s"))]
    #[var(set)]
    #[init(val = Profile::DEFAULT.break_time)]
    break_time: f64,

    /// Makes it a handle: one of the [code]CONSTRAINT_[/code] constants. Needs direct movement
    /// and [member maximum_hands] of 1.
    #[export_group(name = "Handle")]
    #[export(enum = (None, Rotary, Linear))]
    #[var(set)]
    constraint: i64,

    /// What it slides along or turns about, by the right-hand rule, in its own axes.
    #[export]
    #[var(set)]
    #[init(val = Profile::DEFAULT.constraint_axis.to_engine())]
    constraint_axis: Vector3,

    /// Where a rotary handle's travel begins, in radians.
    #[export(range = (-720.0, 720.0, 0.1, or_less, or_greater, radians_as_degrees))]
    #[var(set)]
    minimum_angle: f64,

    /// Where a rotary handle's travel ends, in radians. It may be many turns.
    #[export(range = (-720.0, 720.0, 0.1, or_less, or_greater, radians_as_degrees))]
    #[var(set)]
    #[init(val = Profile::DEFAULT.angles.1)]
    maximum_angle: f64,

    /// Where a linear handle's travel begins.
    #[export(range = (-1.0, 1.0, 0.001, or_less, or_greater, suffix = "m"))]
    #[var(set)]
    minimum_distance: f64,

    /// Where a linear handle's travel ends.
    #[export(range = (-1.0, 1.0, 0.001, or_less, or_greater, suffix = "m"))]
    #[var(set)]
    #[init(val = Profile::DEFAULT.distances.1)]
    maximum_distance: f64,

    /// How many evenly spaced stops there are, both ends included. A free handle goes to the nearest.
    #[export(range = (0.0, 32.0, 1.0, or_greater))]
    #[var(set)]
    detents: i64,

    /// How fast a free handle goes back to zero travel, in metres or radians a second.
    #[export(range = (0.0, 10.0, 0.01, or_greater))]
    #[var(set)]
    return_speed: f64,

    base: Base<Resource>,
}

#[godot_api]
impl IResource for ManipulationProfile {
    fn on_validate_property(&self, property: &mut PropertyInfo) {
        let handling = self.handling();
        let (is_free, is_rotary) =
            (handling.constraint.is_none(), handling.constraint == Some(Constraint::Rotary));
        fields::show_if(
            property,
            &[
                (&["minimum_scale", "maximum_scale"], self.allow_scaling),
                (&["physics_disable_delay"], is_free && handling.freeze_after.is_some()),
                (
                    &[
                        "alignment",
                        "two_hand_pivot",
                        "simulate_on_release",
                        "allow_throw",
                        "post_throw_behavior",
                    ],
                    is_free,
                ),
                (
                    &[
                        "maximum_force",
                        "maximum_torque",
                        "linear_stiffness",
                        "linear_damping",
                        "angular_stiffness",
                        "angular_damping",
                        "break_distance",
                        "break_time",
                    ],
                    handling.physics,
                ),
                (&["constraint_axis", "detents", "return_speed"], !is_free),
                (&["minimum_angle", "maximum_angle"], is_rotary),
                (&["minimum_distance", "maximum_distance"], !is_free && !is_rotary),
            ],
        );
    }
}

#[godot_api]
impl ManipulationProfile {
    /// It is exactly in the hand in every frame, and passes through walls.
    #[constant]
    const MOVEMENT_DIRECT: i64 = 0;
    /// The hand pulls it with limited strength, and walls stop it. Needs a [RigidBody3D].
    #[constant]
    const MOVEMENT_PHYSICS: i64 = 1;

    /// Anywhere.
    #[constant]
    const GRIP_SELECTION_FREE: i64 = 0;
    /// Only at a [GripPoint].
    #[constant]
    const GRIP_SELECTION_AUTHORED: i64 = 1;
    /// At a [GripPoint] if one is in reach, and otherwise anywhere.
    #[constant]
    const GRIP_SELECTION_PREFER_AUTHORED: i64 = 2;

    /// It stays where it was taken, relative to the hand.
    #[constant]
    const ALIGNMENT_KEEP_OFFSET: i64 = 0;
    /// Its grip point, or else its origin, moves to the palm plus [member InteractorNode.grab_offset].
    #[constant]
    const ALIGNMENT_ALIGN: i64 = 1;

    /// The first hand, as for a rifle.
    #[constant]
    const PIVOT_PRIMARY: i64 = 0;
    /// Halfway between the hands, as for binoculars.
    #[constant]
    const PIVOT_MIDPOINT: i64 = 1;

    /// Nothing.
    #[constant]
    const SHARING_EXCLUSIVE: i64 = 0;
    /// Take it, which ends the grips on it with [constant InteractionSystem.RELEASE_HANDED_OVER].
    #[constant]
    const SHARING_HAND_OVER: i64 = 1;
    /// Add a hand, to carry it together: two hands in all. A handle is never shared.
    #[constant]
    const SHARING_SHARED: i64 = 2;

    /// It is simulated like any body.
    #[constant]
    const POST_THROW_SLEEP_WHEN_SETTLED: i64 = 0;
    /// It is frozen [member physics_disable_delay] after the release.
    #[constant]
    const POST_THROW_DISABLE_AFTER_DELAY: i64 = 1;

    /// It moves freely.
    #[constant]
    const CONSTRAINT_NONE: i64 = 0;
    /// It turns about [member constraint_axis].
    #[constant]
    const CONSTRAINT_ROTARY: i64 = 1;
    /// It slides along [member constraint_axis].
    #[constant]
    const CONSTRAINT_LINEAR: i64 = 2;

    #[func]
    fn set_movement(&mut self, value: i64) {
        set_checked!(self.movement = value, OneOf(2, "MOVEMENT_"));
        fields::refresh(&mut self.base_mut());
    }

    #[func]
    fn set_grip_selection(&mut self, value: i64) {
        set_checked!(self.grip_selection = value, OneOf(3, "GRIP_SELECTION_"));
    }

    #[func]
    fn set_alignment(&mut self, value: i64) {
        set_checked!(self.alignment = value, OneOf(2, "ALIGNMENT_"));
    }

    #[func]
    fn set_blend_time(&mut self, value: f64) {
        set_checked!(self.blend_time = value, NOT_NEGATIVE);
    }

    #[func]
    fn set_two_hand_pivot(&mut self, value: i64) {
        set_checked!(self.two_hand_pivot = value, OneOf(2, "PIVOT_"));
    }

    #[func]
    fn set_minimum_scale(&mut self, value: f64) {
        set_checked!(self.minimum_scale = value, ANY_NUMBER);
    }

    #[func]
    fn set_maximum_scale(&mut self, value: f64) {
        set_checked!(self.maximum_scale = value, ANY_NUMBER);
    }

    #[func]
    fn set_sharing(&mut self, value: i64) {
        set_checked!(self.sharing = value, OneOf(3, "SHARING_"));
    }

    #[func]
    fn set_post_throw_behavior(&mut self, value: i64) {
        set_checked!(self.post_throw_behavior = value, OneOf(2, "POST_THROW_"));
        fields::refresh(&mut self.base_mut());
    }

    #[func]
    fn set_physics_disable_delay(&mut self, value: f64) {
        set_checked!(self.physics_disable_delay = value, ANY_NUMBER);
    }

    #[func]
    fn set_maximum_force(&mut self, value: f64) {
        set_checked!(self.maximum_force = value, ANY_NUMBER);
    }

    #[func]
    fn set_maximum_torque(&mut self, value: f64) {
        set_checked!(self.maximum_torque = value, ANY_NUMBER);
    }

    #[func]
    fn set_linear_stiffness(&mut self, value: f64) {
        set_checked!(self.linear_stiffness = value, ANY_NUMBER);
    }

    #[func]
    fn set_linear_damping(&mut self, value: f64) {
        set_checked!(self.linear_damping = value, ANY_NUMBER);
    }

    #[func]
    fn set_angular_stiffness(&mut self, value: f64) {
        set_checked!(self.angular_stiffness = value, ANY_NUMBER);
    }

    #[func]
    fn set_angular_damping(&mut self, value: f64) {
        set_checked!(self.angular_damping = value, ANY_NUMBER);
    }

    #[func]
    fn set_break_distance(&mut self, value: f64) {
        set_checked!(self.break_distance = value, ANY_NUMBER);
    }

    #[func]
    fn set_break_time(&mut self, value: f64) {
        set_checked!(self.break_time = value, ANY_NUMBER);
    }

    #[func]
    fn set_constraint(&mut self, value: i64) {
        set_checked!(self.constraint = value, OneOf(3, "CONSTRAINT_"));
        fields::refresh(&mut self.base_mut());
    }

    #[func]
    fn set_constraint_axis(&mut self, value: Vector3) {
        set_checked!(self.constraint_axis = value, Finite);
    }

    #[func]
    fn set_minimum_angle(&mut self, value: f64) {
        set_checked!(self.minimum_angle = value, ANY_NUMBER);
    }

    #[func]
    fn set_maximum_angle(&mut self, value: f64) {
        set_checked!(self.maximum_angle = value, ANY_NUMBER);
    }

    #[func]
    fn set_minimum_distance(&mut self, value: f64) {
        set_checked!(self.minimum_distance = value, ANY_NUMBER);
    }

    #[func]
    fn set_maximum_distance(&mut self, value: f64) {
        set_checked!(self.maximum_distance = value, ANY_NUMBER);
    }

    #[func]
    fn set_maximum_hands(&mut self, value: i64) {
        set_noted!(self.maximum_hands = value);
    }

    #[func]
    fn set_allow_scaling(&mut self, value: bool) {
        set_noted!(self.allow_scaling = value);
        fields::refresh(&mut self.base_mut());
    }

    #[func]
    fn set_simulate_on_release(&mut self, value: bool) {
        set_noted!(self.simulate_on_release = value);
    }

    #[func]
    fn set_allow_throw(&mut self, value: bool) {
        set_noted!(self.allow_throw = value);
    }

    #[func]
    fn set_detents(&mut self, value: i64) {
        set_noted!(self.detents = value);
    }

    #[func]
    fn set_return_speed(&mut self, value: f64) {
        set_checked!(self.return_speed = value, ANY_NUMBER);
    }

    fn label(&self) -> String {
        format!("ManipulationProfile \"{}\"", self.base().get_path())
    }
}

impl ManipulationProfile {
    pub fn handling(&self) -> Profile {
        let spring = |stiffness: f64, damping: f64| Spring {
            stiffness: stiffness as f32,
            damping: damping as f32,
        };
        let freezes = self.post_throw_behavior == Self::POST_THROW_DISABLE_AFTER_DELAY;
        Profile {
            physics: self.movement == Self::MOVEMENT_PHYSICS,
            sharing: match self.sharing {
                Self::SHARING_HAND_OVER => Sharing::HandOver,
                Self::SHARING_SHARED => Sharing::Shared,
                _ => Sharing::Exclusive,
            },
            grip_selection: match self.grip_selection {
                Self::GRIP_SELECTION_AUTHORED => GripSelection::Authored,
                Self::GRIP_SELECTION_PREFER_AUTHORED => GripSelection::PreferAuthored,
                _ => GripSelection::Free,
            },
            align: self.alignment == Self::ALIGNMENT_ALIGN,
            blend_time: self.blend_time,
            maximum_hands: self.maximum_hands,
            pivot: if self.two_hand_pivot == Self::PIVOT_MIDPOINT {
                Pivot::Midpoint
            } else {
                Pivot::Primary
            },
            allow_scaling: self.allow_scaling,
            scale_limits: (self.minimum_scale, self.maximum_scale),
            simulate_on_release: self.simulate_on_release,
            allow_throw: self.allow_throw,
            freeze_after: freezes.then_some(self.physics_disable_delay),
            drive: Drive {
                linear: spring(self.linear_stiffness, self.linear_damping),
                angular: spring(self.angular_stiffness, self.angular_damping),
                maximum_force: self.maximum_force as f32,
                maximum_torque: self.maximum_torque as f32,
            },
            break_distance: self.break_distance,
            break_time: self.break_time,
            constraint: match self.constraint {
                Self::CONSTRAINT_ROTARY => Some(Constraint::Rotary),
                Self::CONSTRAINT_LINEAR => Some(Constraint::Linear),
                _ => None,
            },
            constraint_axis: self.constraint_axis.to_core(),
            angles: (self.minimum_angle, self.maximum_angle),
            distances: (self.minimum_distance, self.maximum_distance),
            detents: self.detents,
            return_speed: self.return_speed,
            ..Profile::DEFAULT
        }
    }
}
