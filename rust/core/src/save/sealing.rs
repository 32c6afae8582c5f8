//! A save as plain data, with its format number and its checksum.

use std::hash::Hasher;
use std::mem::take;

use fnv::FnvHasher;
use serde_json::Value;

use super::checks::{FORMAT, SaveError, check};
use super::format::Save;

/// Godot's JSON parser reads fewer digits of a much smaller number than a float has.
const SMALLEST: f64 = 1e-8;

/// Godot drops a leading byte order mark, and its JSON parser refuses its own escape for a vertical tab.
const ESCAPES: [(&str, &str); 3] =
    [("\u{241b}", "\u{241b}e"), ("\u{feff}", "\u{241b}m"), ("\u{b}", "\u{241b}v")];

pub fn write(save: &Save) -> Value {
    let mut data = serde_json::to_value(save).unwrap_or_default();
    tidy(&mut data);
    replace_text(&mut data, ESCAPES.into_iter());
    (data["checksum"], data["format"]) = (checksum(&data).into(), FORMAT.into());
    data
}

pub fn read(data: Value) -> Result<Save, SaveError> {
    let Value::Object(mut fields) = data else { return Err(SaveError::NoSave) };
    match fields.remove("format").and_then(|format| format.as_u64()) {
        Some(FORMAT) => {}
        Some(newer) if newer > FORMAT => return Err(SaveError::Newer(newer)),
        _ => return Err(SaveError::NoSave),
    }
    let (sum, mut data) = (fields.remove("checksum"), Value::Object(fields));
    let expected = checksum(&data);
    replace_text(&mut data, ESCAPES.into_iter().rev().map(|(plain, escaped)| (escaped, plain)));
    let save = serde_path_to_error::deserialize(&data)
        .map_err(|error| SaveError::at(error.path(), error.inner()))?;
    check(&save)?;
    match sum.as_ref().and_then(Value::as_str) {
        Some(sum) if sum.is_empty() || sum == expected => Ok(save),
        _ => Err(SaveError::Altered),
    }
}

/// Leaves out what is None, and what would not come back from text as it is.
fn tidy(data: &mut Value) {
    match data {
        Value::Object(fields) => {
            fields.retain(|_, field| !field.is_null());
            fields.values_mut().for_each(tidy);
        }
        Value::Array(list) => list.iter_mut().for_each(tidy),
        Value::Number(number)
            if number.is_f64() && number.as_f64().is_some_and(|it| it.abs() < SMALLEST) =>
        {
            *data = 0.0.into();
        }
        _ => {}
    }
}

/// In every string and every key.
fn replace_text(
    data: &mut Value,
    pairs: impl Iterator<Item = (&'static str, &'static str)> + Clone,
) {
    let replace = |text: String| {
        pairs.clone().fold(
            text,
            |text, (old, new)| if text.contains(old) { text.replace(old, new) } else { text },
        )
    };
    match data {
        Value::String(text) => *text = replace(take(text)),
        Value::Array(list) => {
            list.iter_mut().for_each(|element| replace_text(element, pairs.clone()))
        }
        Value::Object(fields) => {
            *fields = take(fields).into_iter().map(|(key, field)| (replace(key), field)).collect();
            fields.values_mut().for_each(|field| replace_text(field, pairs.clone()));
        }
        _ => {}
    }
}

/// It does not depend on the order of keys, nor on whether a whole number is an integer or a float.
fn checksum(data: &Value) -> String {
    let mut hash = FnvHasher::default();
    add(&mut hash, data);
    format!("{:016x}", hash.finish())
}

/// Each value is a letter for its kind, its content, and a zero.
fn add(hash: &mut FnvHasher, data: &Value) {
    match data {
        Value::Null => {}
        Value::Bool(flag) => hash.write(if *flag { b"t" } else { b"f" }),
        Value::Number(number) => {
            hash.write(b"n");
            hash.write(&(number.as_f64().unwrap_or_default() as f32 + 0.0).to_le_bytes());
        }
        Value::String(text) => {
            hash.write(b"s");
            hash.write(text.as_bytes());
        }
        Value::Array(list) => {
            hash.write(b"a");
            list.iter().for_each(|element| add(hash, element));
        }
        Value::Object(fields) => {
            hash.write(b"d");
            let mut fields: Vec<_> = fields.iter().collect();
            fields.sort_unstable_by_key(|&(key, _)| key);
            for (key, field) in fields {
                hash.write(key.as_bytes());
                hash.write(&[0]);
                add(hash, field);
            }
        }
    }
    hash.write(&[0]);
}
