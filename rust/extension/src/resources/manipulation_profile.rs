use std::sync::{Arc, PoisonError, RwLock, RwLockReadGuard};

use godot::register::info::PropertyInfo;
use interaction_core::math::{Constraint, Drive, Pivot, Spring};
use interaction_core::profile::{GripSelection, MAX_CARRIERS, Profile, Rotation, Sharing};

use crate::editor::fields;
use crate::engine::setters::{ANY_NUMBER, Between, Finite, NOT_NEGATIVE, OneOf, Properties, class};
use crate::prelude::*;

/// A profile's values, as its setters last left them. A scene may be loaded on any thread.
#[derive(Clone)]
pub struct SharedProfile(Arc<RwLock<Profile>>);

impl Default for SharedProfile {
    fn default() -> Self {
        Self(Arc::new(RwLock::new(Profile::DEFAULT)))
    }
}

impl SharedProfile {
    /// No script may run until the guard is dropped.
    pub fn read(&self) -> RwLockReadGuard<'_, Profile> {
        self.0.read().unwrap_or_else(PoisonError::into_inner)
    }
}

class! {
    /// How a [ManipulationNode] is held and let go.
    ///
    /// Many items can share one profile. It is not replicated, so give every peer the same one.
    /// [method ManipulationNode.validate_setup] says which of its values do not go together.
    #[derive(GodotClass)]
    #[class(init, tool, base = Resource)]
    pub struct ManipulationProfile: Base<Resource> {
        /// How the item follows the hand: one of the [code]MOVEMENT_[/code] constants.
        #[export(enum = (Direct, Physics, Spring))]
        movement: i64 => set_movement(OneOf(3, "MOVEMENT_")) then fields::refresh,
        /// How it turns while it is held: one of the [code]ROTATION_[/code] constants.
        #[export(enum = (Follow, Yaw, Upright, Free))]
        rotation_mode: i64 => set_rotation_mode(OneOf(4, "ROTATION_")),

        /// Where it can be taken: one of the [code]GRIP_SELECTION_[/code] constants.
        #[export(enum = (Free, Authored, PreferAuthored))]
        grip_selection: i64 => set_grip_selection(OneOf(3, "GRIP_SELECTION_")),

        /// Where it sits in the first hand: one of the [code]ALIGNMENT_[/code] constants.
        #[export(enum = (KeepOffset, Align))]
        alignment: i64 => set_alignment(OneOf(2, "ALIGNMENT_")),

        /// Whether a hand with [member InteractorNode.distance_grab] may take it without touching it.
        #[export]
        allow_distance_grab: bool = true => set_allow_distance_grab,
        /// How long aligning, detents and corrections take to ease in. 0 snaps.
        #[export(range = (0.0, 1.0, 0.01, or_greater, suffix = "s"))]
        blend_time: f64 = Profile::DEFAULT.blend_time => set_blend_time(NOT_NEGATIVE),

        /// How long the item takes to come back after [method ManipulationNode.apply_recoil].
        #[export(range = (0.0, 1.0, 0.01, or_greater, suffix = "s"))]
        recoil_time: f64 = Profile::DEFAULT.recoil_time => set_recoil_time(NOT_NEGATIVE),

        /// How many hands of one pawn may hold it.
        #[export_group(name = "Two hands")]
        #[export(range = (1.0, 2.0, 1.0))]
        maximum_hands: i64 = Profile::DEFAULT.maximum_hands => set_maximum_hands,

        /// Whether it can be passed between a pawn's hands. The other hand then takes over when the item or
        /// the grip point has no room for both, and an aligned item aligns to whichever hand is primary.
        #[export]
        allow_hand_swap: bool => set_allow_hand_swap,

        /// Whether an aligned item is carried at the hand's [member InteractorNode.equip_offset], at the
        /// side of a first-person view. One with options [member InteractionOption.for_holder] always is.
        #[export]
        carry_as_tool: bool => set_carry_as_tool,
        /// What another pawn may do with it while it is held: one of the [code]SHARING_[/code] constants.
        #[export(enum = (Exclusive, HandOver, Shared))]
        sharing: i64 => set_sharing(OneOf(3, "SHARING_")) then fields::refresh,
        /// How many pawns may carry it together, with [constant MOVEMENT_SPRING] and [constant SHARING_SHARED].
        #[export(range = (1.0, 8.0, 1.0))]
        maximum_carriers: i64 = Profile::DEFAULT.maximum_carriers.into() => set_maximum_carriers(Between(1.0, MAX_CARRIERS.into())),

        /// What it turns and scales about: one of the [code]PIVOT_[/code] constants.
        #[export(enum = (Primary, Midpoint))]
        two_hand_pivot: i64 => set_two_hand_pivot(OneOf(2, "PIVOT_")),

        /// Whether spreading two hands scales it. Needs direct movement and no constraint.
        #[export]
        allow_scaling: bool => set_allow_scaling then fields::refresh,

        /// The least scale that hands can give its largest axis.
        #[export(range = (0.01, 1.0, 0.01, or_greater))]
        minimum_scale: f64 = Profile::DEFAULT.scale_limits.0 => set_minimum_scale(ANY_NUMBER),

        /// The greatest scale that hands can give its largest axis.
        #[export(range = (0.01, 10.0, 0.01, or_greater))]
        maximum_scale: f64 = Profile::DEFAULT.scale_limits.1 => set_maximum_scale(ANY_NUMBER),

        /// Whether a [RigidBody3D] falls when the last hand lets go. If not, it stays there, frozen.
        #[export_group(name = "Release")]
        #[export]
        simulate_on_release: bool = Profile::DEFAULT.simulate_on_release => set_simulate_on_release,

        /// Whether an intended release passes the hand's velocity on.
        #[export]
        allow_throw: bool = Profile::DEFAULT.allow_throw => set_allow_throw,

        /// What follows a release: one of the [code]POST_THROW_[/code] constants.
        #[export(enum = (SleepWhenSettled, DisableAfterDelay))]
        post_throw_behavior: i64
            => set_post_throw_behavior(OneOf(2, "POST_THROW_")) then fields::refresh,

        /// The delay for [constant POST_THROW_DISABLE_AFTER_DELAY].
        #[export(range = (0.0, 30.0, 0.1, or_greater, suffix = "s"))]
        physics_disable_delay: f64 = 5.0 => set_physics_disable_delay(ANY_NUMBER),

        /// The strength of each hand. With the body's mass, it is what makes a thing heavy.
        #[export_group(name = "Physics movement")]
        #[export(range = (1.0, 2000.0, 1.0, or_greater, suffix = "N"))]
        maximum_force: f64 = Profile::DEFAULT.drive.maximum_force.into()
            => set_maximum_force(ANY_NUMBER),

        /// How hard each hand can twist.
        #[export(range = (0.0, 500.0, 1.0, or_greater, suffix = "N·m"))]
        maximum_torque: f64 = Profile::DEFAULT.drive.maximum_torque.into()
            => set_maximum_torque(ANY_NUMBER),

        /// The acceleration for each metre that the item lags.
        #[export(range = (0.0, 10000.0, 1.0, or_greater))]
        linear_stiffness: f64 = Profile::DEFAULT.drive.linear.stiffness.into()
            => set_linear_stiffness(ANY_NUMBER),

        /// The acceleration for each m/s that it is slower or faster than the hand.
        #[export(range = (0.0, 1000.0, 1.0, or_greater))]
        linear_damping: f64 = Profile::DEFAULT.drive.linear.damping.into()
            => set_linear_damping(ANY_NUMBER),

        /// As [member linear_stiffness], for turning.
        #[export(range = (0.0, 10000.0, 1.0, or_greater))]
        angular_stiffness: f64 = Profile::DEFAULT.drive.angular.stiffness.into()
            => set_angular_stiffness(ANY_NUMBER),

        /// As [member linear_damping], for turning.
        #[export(range = (0.0, 1000.0, 1.0, or_greater))]
        angular_damping: f64 = Profile::DEFAULT.drive.angular.damping.into()
            => set_angular_damping(ANY_NUMBER),

        /// How much farther than its closest the item may be from the hand before the grip breaks.
        #[export(range = (0.01, 5.0, 0.01, or_greater, suffix = "m"))]
        break_distance: f64 = Profile::DEFAULT.break_distance => set_break_distance(ANY_NUMBER),

        /// How long it must stay past [member break_distance], so that a fast turn does not drop it.
        #[export(range = (0.0, 3.0, 0.01, or_greater, suffix = "s"))]
        break_time: f64 = Profile::DEFAULT.break_time => set_break_time(ANY_NUMBER),

        /// Makes it a handle: one of the [code]CONSTRAINT_[/code] constants. Needs
        /// [member maximum_hands] of 1. With [constant MOVEMENT_PHYSICS] the handle has mass: solids stop
        /// it, bodies push it, and it coasts when it is let go.
        #[export_group(name = "Handle")]
        #[export(enum = (None, Rotary, Linear, Joystick))]
        constraint: i64 => set_constraint(OneOf(4, "CONSTRAINT_")) then fields::refresh,

        /// What it slides along, tilts from, or turns about by the right-hand rule, in its own axes.
        #[export]
        constraint_axis: Vector3 = Profile::DEFAULT.constraint_axis.to_engine()
            => set_constraint_axis(Finite),

        /// What turns a rotary handle: one of the [code]ROTARY_[/code] constants.
        #[export(enum = (Orbit, Twist))]
        rotary_input: i64 => set_rotary_input(OneOf(2, "ROTARY_")),
        /// Where a rotary handle's travel begins, in radians.
        #[export(range = (-720.0, 720.0, 0.1, or_less, or_greater, radians_as_degrees))]
        minimum_angle: f64 => set_minimum_angle(ANY_NUMBER),

        /// Where a rotary handle's travel ends, in radians. It may be many turns. A joystick tilts this
        /// far, up to a quarter turn.
        #[export(range = (-720.0, 720.0, 0.1, or_less, or_greater, radians_as_degrees))]
        maximum_angle: f64 = Profile::DEFAULT.angles.1 => set_maximum_angle(ANY_NUMBER),

        /// Where a linear handle's travel begins.
        #[export(range = (-1.0, 1.0, 0.001, or_less, or_greater, suffix = "m"))]
        minimum_distance: f64 => set_minimum_distance(ANY_NUMBER),

        /// Where a linear handle's travel ends.
        #[export(range = (-1.0, 1.0, 0.001, or_less, or_greater, suffix = "m"))]
        maximum_distance: f64 = Profile::DEFAULT.distances.1 => set_maximum_distance(ANY_NUMBER),

        /// How many evenly spaced stops there are, both ends included. A free handle goes to the nearest.
        #[export(range = (0.0, 32.0, 1.0, or_greater))]
        detents: i64 => set_detents,

        /// How fast a free handle goes back to zero travel, in metres or radians a second.
        #[export(range = (0.0, 10.0, 0.01, or_greater))]
        return_speed: f64 => set_return_speed(ANY_NUMBER),
        /// How soon a handle with mass stops once it is let go. At 0 it never does.
        #[export(range = (0.0, 2.0, 0.01, or_greater))]
        handle_friction: f64 = Profile::DEFAULT.handle_friction => set_handle_friction(NOT_NEGATIVE),
        /// A hand that is this far from the point that it took lets go of the handle. 0 is never.
        #[export(range = (0.0, 5.0, 0.01, or_greater, suffix = "m"))]
        handle_break_distance: f64 => set_handle_break_distance(NOT_NEGATIVE),

        shared: SharedProfile,
    }

    constants {
        /// It is exactly in the hand in every frame, and passes through walls.
        MOVEMENT_DIRECT = 0,
        /// The hand pulls it with limited strength, and walls stop it. Needs a [RigidBody3D].
        MOVEMENT_PHYSICS = 1,
        /// Each hand pulls with limited strength at the point that it took, so a plank lifts by one end and
        /// a cart rolls. Needs a [RigidBody3D], a [PhysicalBone3D] or a ragdoll, and may have joints.
        MOVEMENT_SPRING = 2,
        /// It turns with the hand.
        ROTATION_FOLLOW = 0,
        /// It turns only about the vertical, and keeps the tilt that it was taken with.
        ROTATION_YAW = 1,
        /// It turns only about the vertical, and is set upright.
        ROTATION_UPRIGHT = 2,
        /// It dangles from the point that was taken. Needs [constant MOVEMENT_SPRING].
        ROTATION_FREE = 3,

        /// Anywhere.
        GRIP_SELECTION_FREE = 0,
        /// Only at a [GripPoint].
        GRIP_SELECTION_AUTHORED = 1,
        /// At a [GripPoint] if one is in reach, and otherwise anywhere.
        GRIP_SELECTION_PREFER_AUTHORED = 2,

        /// It stays where it was taken, relative to the hand.
        ALIGNMENT_KEEP_OFFSET = 0,
        /// Its grip point, or else its origin, moves to the palm plus [member InteractorNode.grab_offset].
        ALIGNMENT_ALIGN = 1,

        /// The first hand, as for a rifle.
        PIVOT_PRIMARY = 0,
        /// Halfway between the hands, as for binoculars.
        PIVOT_MIDPOINT = 1,

        /// Nothing.
        SHARING_EXCLUSIVE = 0,
        /// Take it, which ends the grips on it with [constant InteractionSystem.RELEASE_HANDED_OVER].
        SHARING_HAND_OVER = 1,
        /// Add a hand, to carry it together: two hands in all, or with [constant MOVEMENT_SPRING] those of
        /// [member maximum_carriers] pawns. A handle is never shared.
        SHARING_SHARED = 2,

        /// It is simulated like any body.
        POST_THROW_SLEEP_WHEN_SETTLED = 0,
        /// It is frozen [member physics_disable_delay] after the release.
        POST_THROW_DISABLE_AFTER_DELAY = 1,

        /// It moves freely.
        CONSTRAINT_NONE = 0,
        /// It turns about [member constraint_axis].
        CONSTRAINT_ROTARY = 1,
        /// It slides along [member constraint_axis].
        CONSTRAINT_LINEAR = 2,
        /// It tilts any way from [member constraint_axis]. See [method ManipulationNode.get_stick_value].
        /// Needs [constant MOVEMENT_DIRECT].
        CONSTRAINT_JOYSTICK = 3,
        /// The hand going round it, as a wheel or a lever.
        ROTARY_ORBIT = 0,
        /// The wrist, as a knob or a key.
        ROTARY_TWIST = 1,
    }
}

#[godot_api]
impl IResource for ManipulationProfile {
    fn on_validate_property(&self, property: &mut PropertyInfo) {
        let profile = self.profile();
        let (is_free, freezes) = (profile.constraint.is_none(), profile.freeze_after.is_some());
        let is_rotary = profile.constraint == Some(Constraint::Rotary);
        fields::show_if(property, self.allow_scaling, &["minimum_scale", "maximum_scale"]);
        fields::show_if(property, is_free && freezes, &["physics_disable_delay"]);
        fields::show_if(property, is_free, &["alignment", "two_hand_pivot", "allow_throw"]);
        fields::show_if(property, is_free, &["simulate_on_release", "post_throw_behavior"]);
        fields::show_if(property, profile.physics, &["maximum_force", "maximum_torque"]);
        fields::show_if(property, profile.physics, &["linear_stiffness", "linear_damping"]);
        fields::show_if(
            property,
            profile.physics && is_free,
            &["angular_stiffness", "angular_damping"],
        );
        fields::show_if(property, profile.physics && is_free, &["break_distance", "break_time"]);
        fields::show_if(property, is_free, &["rotation_mode"]);
        fields::show_if(
            property,
            profile.spring && profile.sharing == Sharing::Shared,
            &["maximum_carriers"],
        );
        fields::show_if(property, profile.physics && !is_free, &["handle_friction"]);
        fields::show_if(property, !is_free, &["handle_break_distance"]);
        fields::show_if(property, !is_free, &["constraint_axis", "detents", "return_speed"]);
        fields::show_if(property, is_rotary, &["minimum_angle", "rotary_input"]);
        fields::show_if(
            property,
            is_rotary || profile.constraint == Some(Constraint::Joystick),
            &["maximum_angle"],
        );
        let is_linear = profile.constraint == Some(Constraint::Linear);
        fields::show_if(property, is_linear, &["minimum_distance", "maximum_distance"]);
    }
}

impl Properties for ManipulationProfile {
    fn label(&self) -> String {
        format!("ManipulationProfile \"{}\"", self.base().get_path())
    }

    fn push_config(&self) {
        *self.shared.0.write().unwrap_or_else(PoisonError::into_inner) = self.profile();
    }
}

impl ManipulationProfile {
    fn profile(&self) -> Profile {
        let spring = |stiffness: f64, damping: f64| Spring {
            stiffness: stiffness as f32,
            damping: damping as f32,
        };
        let freezes = self.post_throw_behavior == Self::POST_THROW_DISABLE_AFTER_DELAY;
        Profile {
            physics: self.movement != Self::MOVEMENT_DIRECT,
            spring: self.movement == Self::MOVEMENT_SPRING,
            rotation: match self.rotation_mode {
                Self::ROTATION_YAW => Rotation::Yaw,
                Self::ROTATION_UPRIGHT => Rotation::Upright,
                Self::ROTATION_FREE => Rotation::Free,
                _ => Rotation::Follow,
            },
            maximum_carriers: self.maximum_carriers as u8,
            handle_friction: self.handle_friction,
            handle_break_distance: self.handle_break_distance,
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
            recoil_time: self.recoil_time,
            maximum_hands: self.maximum_hands,
            allow_hand_swap: self.allow_hand_swap,
            carry_as_tool: self.carry_as_tool,
            allow_distance_grab: self.allow_distance_grab,
            pivot: match self.two_hand_pivot {
                Self::PIVOT_MIDPOINT => Pivot::Midpoint,
                _ => Pivot::Primary,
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
                Self::CONSTRAINT_JOYSTICK => Some(Constraint::Joystick),
                _ => None,
            },
            constraint_axis: self.constraint_axis.to_core(),
            twists: self.rotary_input == Self::ROTARY_TWIST,
            angles: (self.minimum_angle, self.maximum_angle),
            distances: (self.minimum_distance, self.maximum_distance),
            detents: self.detents,
            return_speed: self.return_speed,
        }
    }
}
