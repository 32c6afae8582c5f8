//! The named values that the server keeps for a target, and that every peer sees.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::scene::MAX_TEXT_BYTES;

pub const MAX_KEYS: usize = 32;
pub const MAX_KEY_BYTES: usize = 64;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum SharedValue {
    Bool(bool),
    Int(i64),
    Float(f64),
    Text(String),
    Vector2([f32; 2]),
    Vector3([f32; 3]),
    Vector4([f32; 4]),
    Vector2i([i32; 2]),
    Vector3i([i32; 3]),
    Vector4i([i32; 4]),
    Color([f32; 4]),
}

/// Why a value cannot be shared, worded for the game's developer.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ValueError {
    #[error("a key must be a name of 1 to {MAX_KEY_BYTES} bytes")]
    Key,
    #[error("there can be at most {MAX_KEYS} keys")]
    TooMany,
    #[error(
        "\"{0}\" must be a bool, a finite number, a string of at most {MAX_TEXT_BYTES} bytes, a vector or a colour"
    )]
    Value(String),
    #[error("\"{0}\" must be a number, to be added to or added")]
    NoNumber(String),
}

impl SharedValue {
    fn is_valid(&self) -> bool {
        let are_finite = |parts: &[f32]| parts.iter().all(|part| part.is_finite());
        match self {
            Self::Float(number) => number.is_finite(),
            Self::Text(text) => text.len() <= MAX_TEXT_BYTES,
            Self::Vector2(parts) => are_finite(parts),
            Self::Vector3(parts) => are_finite(parts),
            Self::Vector4(parts) | Self::Color(parts) => are_finite(parts),
            Self::Bool(_)
            | Self::Int(_)
            | Self::Vector2i(_)
            | Self::Vector3i(_)
            | Self::Vector4i(_) => true,
        }
    }

    pub fn number(&self) -> Option<f64> {
        match *self {
            Self::Int(number) => Some(number as f64),
            Self::Float(number) => Some(number),
            _ => None,
        }
    }

    /// Two integers give an integer.
    fn plus(&self, other: &Self) -> Option<Self> {
        Some(match (self, other) {
            (Self::Int(a), Self::Int(b)) => Self::Int(a.saturating_add(*b)),
            _ => Self::Float((self.number()? + other.number()?).clamp(f64::MIN, f64::MAX)),
        })
    }
}

fn check(key: &str, value: Option<&SharedValue>) -> Result<(), ValueError> {
    (1..=MAX_KEY_BYTES).contains(&key.len()).then_some(()).ok_or(ValueError::Key)?;
    value
        .is_none_or(SharedValue::is_valid)
        .then_some(())
        .ok_or_else(|| ValueError::Value(key.into()))
}

/// Keys with their new values, or with None for those that have gone.
pub type ValueChanges = Vec<(String, Option<SharedValue>)>;

pub fn are_well_formed(changes: &ValueChanges) -> bool {
    changes.len() <= 2 * MAX_KEYS
        && changes.iter().all(|(key, value)| check(key, value.as_ref()).is_ok())
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct SharedValues(BTreeMap<String, SharedValue>);

impl SharedValues {
    pub fn get(&self, key: &str) -> Option<&SharedValue> {
        self.0.get(key)
    }

    pub fn iter(&self) -> impl Iterator<Item = (&str, &SharedValue)> {
        self.0.iter().map(|(key, value)| (key.as_str(), value))
    }

    /// None removes the key.
    pub fn set(&mut self, key: &str, value: Option<SharedValue>) -> Result<(), ValueError> {
        check(key, value.as_ref())?;
        match value {
            Some(_) if self.0.len() >= MAX_KEYS && !self.0.contains_key(key) => {
                return Err(ValueError::TooMany);
            }
            Some(value) => self.0.insert(key.into(), value),
            None => self.0.remove(key),
        };
        Ok(())
    }

    /// Adds each of `amounts` that can be, to 0 where there is no value. The error is of the first that cannot.
    pub fn add_all(&mut self, amounts: &Self) -> Result<(), ValueError> {
        let add = |(key, amount): (&str, &SharedValue)| {
            let sum = self.get(key).unwrap_or(&SharedValue::Int(0)).plus(amount);
            self.set(key, Some(sum.ok_or_else(|| ValueError::NoNumber(key.into()))?))
        };
        amounts.iter().map(add).fold(Ok(()), Result::and)
    }

    /// As [`add_all`](Self::add_all), for setting.
    pub fn set_all(&mut self, values: &Self) -> Result<(), ValueError> {
        values
            .iter()
            .map(|(key, value)| self.set(key, Some(value.clone())))
            .fold(Ok(()), Result::and)
    }

    /// What makes these of `before`, with the removals first.
    pub fn changes_from(&self, before: &Self) -> ValueChanges {
        let gone = before.0.keys().filter(|&key| !self.0.contains_key(key));
        let new = self.0.iter().filter(|&(key, value)| before.get(key) != Some(value));
        let new = new.map(|(key, value)| (key.clone(), Some(value.clone())));
        gone.map(|key| (key.clone(), None)).chain(new).collect()
    }

    /// Those past the limits are left out.
    pub fn apply(&mut self, changes: ValueChanges) {
        changes.into_iter().for_each(|(key, value)| _ = self.set(&key, value));
    }
}
