//! Declares classes, with property setters that refuse bad values with one clear error, and change nothing.

use std::f64::consts::TAU;
use std::fmt::Display;

use godot::prelude::*;
use interaction_core::math::Pose;
use interaction_core::net::protocol::MAX_TEXT_BYTES;

use crate::engine::convert::ToCore;
use crate::engine::report;

/// Large enough for any game, and small enough that physics queries stay finite.
const LARGEST: f64 = 1e6;

/// What a property accepts. It prints, by its `#[error]`, as the end of "must be ...".
pub trait Rule<T>: Display {
    fn accepts(&self, value: &T) -> bool;
}

/// A number from the first to the second.
#[derive(Debug, thiserror::Error)]
#[error("a finite number from {0} to {1}")]
pub struct Between(pub f64, pub f64);

pub const NOT_NEGATIVE: Between = Between(0.0, LARGEST);
/// For a value that is unset when negative.
pub const OPTIONAL: Between = Between(-LARGEST, LARGEST);
pub const LAYERS: Between = Between(i32::MIN as f64, u32::MAX as f64);
pub const ANY_NUMBER: Between = Between(-1e9, 1e9);

impl Rule<f64> for Between {
    fn accepts(&self, value: &f64) -> bool {
        (self.0..=self.1).contains(value)
    }
}

impl Rule<i64> for Between {
    fn accepts(&self, value: &i64) -> bool {
        self.accepts(&(*value as f64))
    }
}

/// An angle from the first to the second. A number far past them was most likely meant as degrees.
#[derive(Debug, thiserror::Error)]
#[error("a finite angle in radians from {0:.2} to {1:.2} (deg_to_rad() converts degrees)")]
pub struct Radians(pub f64, pub f64);

pub const UP_TO_FULL_TURN: Radians = Radians(0.0, TAU);

impl Rule<f64> for Radians {
    fn accepts(&self, value: &f64) -> bool {
        // A scene stores an angle with less precision than it takes to hit the limit.
        Between(self.0, self.1 + 1e-4).accepts(value)
    }
}

/// One of this many constants with this prefix.
#[derive(Debug, thiserror::Error)]
#[error("one of the {1} constants")]
pub struct OneOf(pub i64, pub &'static str);

impl Rule<i64> for OneOf {
    fn accepts(&self, value: &i64) -> bool {
        (0..self.0).contains(value)
    }
}

/// A name that can go on the wire.
#[derive(Debug, thiserror::Error)]
#[error("at most {MAX_TEXT_BYTES} bytes long")]
pub struct Short;

impl Rule<StringName> for Short {
    fn accepts(&self, value: &StringName) -> bool {
        value.to_string().len() <= MAX_TEXT_BYTES
    }
}

/// A vector or a transform that can be computed with.
#[derive(Debug, thiserror::Error)]
#[error("finite, with no scale of zero")]
pub struct Finite;

impl Rule<Vector3> for Finite {
    fn accepts(&self, value: &Vector3) -> bool {
        Pose::at(value.to_core()).is_valid()
    }
}

impl Rule<Transform3D> for Finite {
    fn accepts(&self, value: &Transform3D) -> bool {
        value.is_finite() && value.to_core().is_some()
    }
}

/// As [`Finite`], worded for a position or a velocity that a method is given.
#[derive(Debug, thiserror::Error)]
#[error("finite")]
pub struct FiniteVector;

impl Rule<Vector3> for FiniteVector {
    fn accepts(&self, value: &Vector3) -> bool {
        Finite.accepts(value)
    }
}

/// Whether a method of `node` can take `value`. If not, that is reported.
pub fn check<T: Display>(node: &Node, argument: &str, rule: impl Rule<T>, value: T) -> bool {
    let accepted = rule.accepts(&value);
    if !accepted {
        report::refused(report::label(node), argument, rule, value);
    }
    accepted
}

/// What the setters of a [`class!`] need of it.
pub trait Properties {
    /// Names the object in an error.
    fn label(&self) -> String;

    /// Passes the properties on to whatever keeps a copy of them.
    fn push_config(&self) {}
}

/// Declares a class and its primary `#[godot_api]` block, and writes the setters of its fields:
///
/// ```text
/// radius: f64 = 0.2 => set_radius(NOT_NEGATIVE) then fields::refresh,
/// ```
///
/// All that follows the type is optional. A setter assigns what its [`Rule`] accepts and reports
/// anything else. Either way it calls [`Properties::push_config`], and the function after `then`.
/// Every field is `pub(crate)`: the `godot` crate's derive cannot parse an empty `vis` fragment.
/// Nor can it take the base from a `ty`, so that follows the class's name: `Dock: Base<Node3D>`.
///
/// The `impl` is for what the `godot` crate takes only in the primary block: signals, virtuals
/// and the other accessors. Methods go in a secondary block, where rustfmt reaches them.
macro_rules! class {
    (
        $(#[$($class_attribute:tt)*])*
        pub struct $class:ident $(: $base:ident<$parent:ident>)? {$(
            $(#[$($attribute:tt)*])*
            $field:ident: $type:ty $(= $default:expr)?
                $(=> $setter:ident $(($rule:expr))? $(then $follow_up:path)?)?,
        )*}

        $(constants { $($(#[$($help:tt)*])* $constant:ident = $number:expr,)* })?

        $(impl $same_class:ident { $($item:tt)* })?
    ) => {
        $(#[$($class_attribute)*])*
        pub struct $class {
            $(
                $(#[$($attribute)*])*
                $(#[init(val = $default)])?
                $(#[var(set = $setter)])?
                pub(crate) $field: $type,
            )*
            $(base: $base<$parent>,)?
        }

        #[godot_api]
        #[allow(unused_variables, reason = "a virtual's parameters are named for the help")]
        impl $class {
            $($(
                $(#[$($help)*])*
                #[constant]
                const $constant: i64 = $number as i64;
            )*)?

            $($($item)*)?

            $($(
                #[func]
                fn $setter(&mut self, value: <$type as Var>::PubType) {
                    use $crate::engine::setters;
                    match value {
                        $(value if !setters::Rule::accepts(&$rule, &value) => {
                            let label = setters::Properties::label(self);
                            $crate::engine::report::refused(label, stringify!($field), $rule, value);
                        })?
                        value => Var::var_pub_set(&mut self.$field, value),
                    }
                    setters::Properties::push_config(self);
                    $($follow_up(self);)?
                }
            )?)*
        }
    };
}

pub(crate) use class;
