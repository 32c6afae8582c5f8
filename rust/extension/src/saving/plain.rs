//! Between a script's data and the core's, within the limits of a save.

use interaction_core::save::{MAX_DEPTH, MAX_VALUES, SaveError};
use interaction_core::scene::MAX_PATH_BYTES;
use serde_json::Value;

use crate::prelude::*;

/// The largest whole number that a float has exactly.
const LARGEST_WHOLE: f64 = (1u64 << f64::MANTISSA_DIGITS) as f64;

pub fn to_variant(data: &Value) -> Variant {
    match data {
        Value::Null => Variant::nil(),
        Value::Bool(flag) => flag.to_variant(),
        Value::Number(number) => number
            .as_i64()
            .map_or_else(|| number.as_f64().unwrap_or_default().to_variant(), Variant::from),
        Value::String(text) => text.to_variant(),
        Value::Array(list) => list.iter().map(to_variant).collect::<VarArray>().to_variant(),
        Value::Object(fields) => {
            let mut dictionary = VarDictionary::new();
            fields.iter().for_each(|(key, field)| dictionary.set(key.as_str(), &to_variant(field)));
            dictionary.to_variant()
        }
    }
}

pub fn from_variant(data: &Variant) -> Result<Value, SaveError> {
    (data.get_type() == VariantType::DICTIONARY).then_some(()).ok_or(SaveError::NoSave)?;
    Reader { values_left: MAX_VALUES, place: Vec::new() }.read(data, 0)
}

struct Reader {
    values_left: usize,
    /// The keys that lead to what is being read.
    place: Vec<String>,
}

impl Reader {
    fn read(&mut self, data: &Variant, depth: usize) -> Result<Value, SaveError> {
        (depth <= MAX_DEPTH).then_some(()).ok_or(SaveError::TooDeep)?;
        Ok(match data.get_type() {
            VariantType::BOOL => data.to::<bool>().into(),
            VariantType::INT => data.to::<i64>().into(),
            VariantType::FLOAT => match data.to::<f64>() {
                // JSON gives every number as a float.
                whole if whole.fract() == 0.0 && whole.abs() <= LARGEST_WHOLE => {
                    (whole as i64).into()
                }
                number if number.is_finite() => number.into(),
                _ => return Err(self.damaged("a number must be finite")),
            },
            VariantType::ARRAY => {
                let list = data.to::<AnyArray>();
                self.spend(list.len())?;
                list.iter_shared()
                    .map(|element| self.read(&element, depth + 1))
                    .collect::<Result<_, _>>()?
            }
            VariantType::DICTIONARY => {
                let (dictionary, mut fields) = (data.to::<AnyDictionary>(), serde_json::Map::new());
                self.spend(dictionary.len())?;
                for (key, field) in dictionary.iter_shared() {
                    self.place.push(self.text(&key)?);
                    let field = self.read(&field, depth + 1)?;
                    fields.extend(self.place.pop().map(|key| (key, field)));
                }
                fields.into()
            }
            _ => self.text(data)?.into(),
        })
    }

    fn text(&self, data: &Variant) -> Result<String, SaveError> {
        let kind = data.get_type();
        if !matches!(kind, VariantType::STRING | VariantType::STRING_NAME) {
            return Err(self.damaged(&format!("a save has no {kind:?} there")));
        }
        let text = Some(data.stringify())
            .filter(|text| text.len() <= MAX_PATH_BYTES)
            .map(|text| text.to_string());
        text.filter(|text| text.len() <= MAX_PATH_BYTES).ok_or(SaveError::TooLarge)
    }

    fn spend(&mut self, values: usize) -> Result<(), SaveError> {
        self.values_left = self.values_left.checked_sub(values).ok_or(SaveError::TooLarge)?;
        Ok(())
    }

    fn damaged(&self, problem: &str) -> SaveError {
        SaveError::at(
            if self.place.is_empty() { ".".into() } else { self.place.join(".") },
            problem,
        )
    }
}
