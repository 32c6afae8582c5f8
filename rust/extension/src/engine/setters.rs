//! Property setters that refuse bad values with one clear error, and change nothing.

use std::fmt::{self, Display};

use godot::prelude::*;
use interaction_core::math::Pose;
use interaction_core::net::protocol::MAX_TEXT_BYTES;

use crate::engine::convert::ToCore;

/// Large enough for any game, and small enough that physics queries stay finite.
const LARGEST: f64 = 1e6;

/// What a property accepts. It prints as the end of "must be ...".
pub trait Rule<T>: Display {
    fn accepts(&self, value: &T) -> bool;
}

/// A number from the first to the second.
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

impl Display for Between {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "a finite number from {} to {}", self.0, self.1)
    }
}

/// One of this many constants with this prefix.
pub struct OneOf(pub i64, pub &'static str);

impl Rule<i64> for OneOf {
    fn accepts(&self, value: &i64) -> bool {
        (0..self.0).contains(value)
    }
}

impl Display for OneOf {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "one of the {} constants", self.1)
    }
}

/// A name that can go on the wire.
pub struct Short;

impl Rule<StringName> for Short {
    fn accepts(&self, value: &StringName) -> bool {
        value.to_string().len() <= MAX_TEXT_BYTES
    }
}

impl Display for Short {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "at most {MAX_TEXT_BYTES} bytes long")
    }
}

/// A vector or a transform that can be computed with.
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

impl Display for Finite {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("finite, with no scale of zero")
    }
}

/// Assigns a field if the rule accepts the value. `self.label()` names the object in the error.
macro_rules! set_checked {
    ($this:ident.$field:ident = $value:ident, $rule:expr) => {
        if $crate::engine::setters::Rule::accepts(&$rule, &$value) {
            $crate::memo::set_noted!($this.$field = $value);
        } else {
            $crate::engine::report::refused($this.label(), stringify!($field), $rule, $value);
        }
    };
}

pub(crate) use set_checked;
