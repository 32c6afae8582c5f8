//! Shared values as scripts have them.

use godot::meta::conv::ByValue;
use godot::meta::shape::GodotShape;

use godot::register::property::{Export, SimpleVar};
use interaction_core::shared_values::{MAX_KEYS, SharedValue, SharedValues, ValueError};

use crate::prelude::*;

/// None for null.
pub fn value_of(key: &str, value: &Variant) -> Result<Option<SharedValue>, ValueError> {
    Ok(Some(match value.get_type() {
        VariantType::NIL => return Ok(None),
        VariantType::BOOL => SharedValue::Bool(value.to()),
        VariantType::INT => SharedValue::Int(value.to()),
        VariantType::FLOAT => SharedValue::Float(value.to()),
        VariantType::STRING | VariantType::STRING_NAME => SharedValue::Text(value.to_string()),
        VariantType::VECTOR2 => SharedValue::Vector2(value.to::<Vector2>().to_array()),
        VariantType::VECTOR3 => SharedValue::Vector3(value.to::<Vector3>().to_array()),
        VariantType::VECTOR4 => SharedValue::Vector4(value.to::<Vector4>().to_array()),
        VariantType::VECTOR2I => SharedValue::Vector2i(value.to::<Vector2i>().to_array()),
        VariantType::VECTOR3I => SharedValue::Vector3i(value.to::<Vector3i>().to_array()),
        VariantType::VECTOR4I => SharedValue::Vector4i(value.to::<Vector4i>().to_array()),
        VariantType::COLOR => {
            let Color { r, g, b, a } = value.to();
            SharedValue::Color([r, g, b, a])
        }
        _ => return Err(ValueError::Value(key.into())),
    }))
}

pub fn to_variant(value: &SharedValue) -> Variant {
    match *value {
        SharedValue::Bool(flag) => flag.to_variant(),
        SharedValue::Int(number) => number.to_variant(),
        SharedValue::Float(number) => number.to_variant(),
        SharedValue::Text(ref text) => text.to_variant(),
        SharedValue::Vector2(parts) => Vector2::from_array(parts).to_variant(),
        SharedValue::Vector3(parts) => Vector3::from_array(parts).to_variant(),
        SharedValue::Vector4(parts) => Vector4::from_array(parts).to_variant(),
        SharedValue::Vector2i(parts) => Vector2i::from_array(parts).to_variant(),
        SharedValue::Vector3i(parts) => Vector3i::from_array(parts).to_variant(),
        SharedValue::Vector4i(parts) => Vector4i::from_array(parts).to_variant(),
        SharedValue::Color([r, g, b, a]) => Color { r, g, b, a }.to_variant(),
    }
}

/// A string or a name as text.
pub fn text_of(name: &Variant) -> Option<String> {
    matches!(name.get_type(), VariantType::STRING | VariantType::STRING_NAME)
        .then(|| name.to_string())
}

pub fn values_of(Entries(dictionary): &Entries) -> Result<SharedValues, ValueError> {
    (dictionary.len() <= MAX_KEYS).then_some(()).ok_or(ValueError::TooMany)?;
    let mut values = SharedValues::default();
    for (key, value) in dictionary.iter_shared() {
        let key = text_of(&key).ok_or(ValueError::Key)?;
        values.set(&key, value_of(&key, &value)?)?;
    }
    Ok(values)
}

pub fn to_entries(values: &SharedValues) -> Entries {
    let mut dictionary = VarDictionary::new();
    values
        .iter()
        .for_each(|(key, value)| dictionary.set(&StringName::from(key), &to_variant(value)));
    Entries(dictionary)
}

/// A `Dictionary` property. Like Godot's own, and unlike the `godot` crate's, it can be assigned a typed one.
#[derive(Clone, Debug, Default)]
pub struct Entries(pub VarDictionary);

impl GodotConvert for Entries {
    type Via = AnyDictionary;

    fn godot_shape() -> GodotShape {
        VarDictionary::godot_shape()
    }
}

impl ToGodot for Entries {
    type Pass = ByValue;

    fn to_godot(&self) -> AnyDictionary {
        self.0.clone().upcast_any_dictionary()
    }
}

impl FromGodot for Entries {
    fn try_from_godot(any: AnyDictionary) -> Result<Self, ConvertError> {
        let mut untyped = VarDictionary::new();
        any.iter_shared().for_each(|(key, value)| untyped.set(&key, &value));
        Ok(Self(untyped))
    }
}

impl SimpleVar for Entries {}

impl Export for Entries {}
