//! How an item is held and let go: the values of a profile, and which of them go together.

use std::f64::consts::TAU;

use glam::Vec3;

use crate::ledger::Capacity;
use crate::math;
use crate::math::{Constraint, Drive, Handle, Pivot, Spring, Steering};
use crate::rules::GripPolicy;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GripSelection {
    Free,
    Authored,
    PreferAuthored,
}

/// What another pawn may do with an item that is held.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sharing {
    Exclusive,
    HandOver,
    Shared,
}

/// How a held item turns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rotation {
    Follow,
    Yaw,
    Upright,
    Free,
}

/// The most pawns on one item.
pub const MAX_CARRIERS: u8 = 8;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Profile {
    /// The hands move the item by force.
    pub physics: bool,
    /// With `physics`: each hand pulls at the point that it took.
    pub spring: bool,
    pub rotation: Rotation,
    pub maximum_carriers: u8,
    pub grip_selection: GripSelection,
    pub align: bool,
    pub blend_time: f64,
    pub recoil_time: f64,

    pub maximum_hands: i64,
    pub allow_hand_swap: bool,
    pub carry_as_tool: bool,
    pub allow_distance_grab: bool,
    pub sharing: Sharing,
    pub pivot: Pivot,
    pub allow_scaling: bool,
    pub scale_limits: (f64, f64),

    pub simulate_on_release: bool,
    pub allow_throw: bool,
    /// How long after a release the body is frozen, if ever.
    pub freeze_after: Option<f64>,

    pub drive: Drive,
    pub break_distance: f64,
    pub break_time: f64,

    pub constraint: Option<Constraint>,
    pub constraint_axis: Vec3,
    pub twists: bool,
    pub angles: (f64, f64),
    pub distances: (f64, f64),
    pub detents: i64,
    pub return_speed: f64,
    pub handle_friction: f64,
    /// 0 is never.
    pub handle_break_distance: f64,
}

/// Why a profile cannot work, in the names of its properties.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ProfileError {
    #[error("maximum_hands must be 1 or 2")]
    HandCount,
    #[error("allow_scaling needs direct movement, two hands and no constraint")]
    Scaling,
    #[error("a constraint needs maximum_hands of 1, and direct or physics movement")]
    Constraint,
    #[error("a joystick needs direct movement")]
    Joystick,
    #[error("ROTATION_FREE needs spring movement")]
    Dangling,
    #[error("constraint_axis must not be zero")]
    Axis,
    #[error("minimum_{0} must not be more than maximum_{0}")]
    Reversed(&'static str),
    #[error("{0} must be more than 0")]
    NotPositive(&'static str),
    #[error("{0} must not be negative")]
    Negative(&'static str),
}

impl Profile {
    pub const DEFAULT: Self = Self {
        physics: false,
        spring: false,
        rotation: Rotation::Follow,
        maximum_carriers: 4,
        grip_selection: GripSelection::Free,
        align: false,
        blend_time: 0.1,
        recoil_time: 0.15,
        maximum_hands: 2,
        allow_hand_swap: false,
        carry_as_tool: false,
        allow_distance_grab: true,
        sharing: Sharing::Exclusive,
        pivot: Pivot::Primary,
        allow_scaling: false,
        scale_limits: (0.25, 4.0),
        simulate_on_release: true,
        allow_throw: true,
        freeze_after: None,
        drive: Drive {
            linear: Spring { stiffness: 3000.0, damping: 200.0 },
            angular: Spring { stiffness: 2500.0, damping: 200.0 },
            maximum_force: 400.0,
            maximum_torque: 60.0,
        },
        break_distance: 1.0,
        break_time: 0.75,
        constraint: None,
        constraint_axis: Vec3::NEG_Z,
        twists: false,
        angles: (0.0, 2.0 * TAU),
        distances: (0.0, 0.3),
        detents: 0,
        return_speed: 0.0,
        handle_friction: 0.3,
        handle_break_distance: 0.0,
    };

    pub fn validate(&self) -> Result<(), ProfileError> {
        use ProfileError::*;
        let Drive { linear, angular, maximum_force, maximum_torque } = self.drive;
        let constrained = self.constraint.is_some();
        let refuse = |is_faulty: bool, fault| if is_faulty { Err(fault) } else { Ok(()) };
        refuse(!(1..=2).contains(&self.maximum_hands), HandCount)?;
        let can_scale = !self.physics && self.maximum_hands == 2 && !constrained;
        refuse(self.allow_scaling && !can_scale, Scaling)?;
        refuse(constrained && (self.spring || self.maximum_hands != 1), Constraint)?;
        refuse(self.constraint == Some(math::Constraint::Joystick) && self.physics, Joystick)?;
        refuse(self.rotation == Rotation::Free && !self.spring, Dangling)?;
        refuse(constrained && self.axis().is_none(), Axis)?;
        refuse(self.scale_limits.0 > self.scale_limits.1, Reversed("scale"))?;
        refuse(self.angles.0 > self.angles.1, Reversed("angle"))?;
        refuse(self.distances.0 > self.distances.1, Reversed("distance"))?;
        refuse(self.scale_limits.0 <= 0.0, NotPositive("minimum_scale"))?;
        refuse(maximum_force <= 0.0, NotPositive("maximum_force"))?;
        refuse(self.break_distance <= 0.0, NotPositive("break_distance"))?;
        refuse(maximum_torque < 0.0, Negative("maximum_torque"))?;
        refuse(linear.stiffness < 0.0, Negative("linear_stiffness"))?;
        refuse(linear.damping < 0.0, Negative("linear_damping"))?;
        refuse(angular.stiffness < 0.0, Negative("angular_stiffness"))?;
        refuse(angular.damping < 0.0, Negative("angular_damping"))?;
        refuse(self.break_time < 0.0, Negative("break_time"))?;
        refuse(self.freeze_after.unwrap_or(0.0) < 0.0, Negative("physics_disable_delay"))?;
        refuse(self.detents < 0, Negative("detents"))?;
        refuse(self.return_speed < 0.0, Negative("return_speed"))
    }

    /// Whether a grip has to know where it met the item.
    pub fn needs_contact(&self) -> bool {
        self.physics
            || self.sharing == Sharing::Shared
            || self.rotation != Rotation::Follow
            || self.handle_break_distance > 0.0
    }

    pub fn capacity(&self) -> Capacity {
        match self.sharing {
            Sharing::Shared if self.spring => Capacity::Team {
                pawns: self.maximum_carriers,
                hands_each: self.maximum_hands.clamp(1, 2) as u8,
            },
            Sharing::Shared if self.constraint.is_none() => Capacity::Shared,
            _ if self.maximum_hands == 2 => Capacity::TwoHands,
            _ => Capacity::OneHand,
        }
    }

    pub fn grip_policy(&self) -> GripPolicy {
        GripPolicy {
            capacity: self.capacity(),
            hands_over: self.sharing == Sharing::HandOver,
            swaps: self.allow_hand_swap,
            from_afar: self.allow_distance_grab,
        }
    }

    /// For an item whose largest axis has the scale `authored` when its factor is 1.
    pub fn steering(&self, authored: f32) -> Steering {
        let (least, greatest) = self.scale_limits;
        let limits = (least as f32 / authored, greatest as f32 / authored);
        Steering { pivot: self.pivot, scale_limits: self.allow_scaling.then_some(limits) }
    }

    fn axis(&self) -> Option<Vec3> {
        self.constraint_axis.try_normalize().filter(|axis| axis.is_normalized())
    }

    /// None with no constraint. A faulty one still keeps its part in place.
    pub fn handle(&self) -> Option<Handle> {
        let constraint = self.constraint?;
        let (minimum, maximum) = match constraint {
            Constraint::Rotary => self.angles,
            Constraint::Linear => self.distances,
            Constraint::Joystick => (0.0, self.angles.1.clamp(0.0, TAU / 4.0)),
        };
        let (minimum, maximum, detents) =
            if minimum <= maximum { (minimum, maximum, self.detents) } else { (-1e9, 1e9, 0) };
        Some(Handle {
            constraint,
            axis: self.axis().unwrap_or(Vec3::NEG_Z),
            minimum,
            maximum,
            detents: detents.try_into().unwrap_or_default(),
            return_speed: self.return_speed,
            twists: self.twists,
        })
    }
}
