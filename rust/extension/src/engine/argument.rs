//! Nodes as arguments of public methods.
//!
//! They are taken as `Variant`s. Through a typed parameter, a node that has been freed would reach
//! the extension as a dangling pointer, and games do keep references to items that are gone.

use godot::meta::GodotImmutable;
use godot::meta::conv::ByValue;
use godot::meta::error::ConvertError;
use godot::meta::shape::GodotShape;
use godot::prelude::*;

/// None for null and for a freed node. Anything that is no node is also reported.
pub fn node(method: &str, argument: &Variant) -> Option<Gd<Node>> {
    let node = argument.try_to::<Gd<Node>>().ok();
    let freed =
        argument.get_type() == VariantType::OBJECT && argument.try_to::<Gd<Object>>().is_err();
    if node.is_none() && !argument.is_nil() && !freed {
        godot_error!("{method}() takes a node, not {argument}.");
    }
    node
}

/// A `Variant` parameter that may be left out, which the `godot` crate does not allow of its own type.
#[derive(Clone, Debug)]
pub struct Anything(Option<Variant>);

impl Anything {
    pub const NULL: Self = Self(None);

    pub fn into_variant(self) -> Variant {
        self.0.unwrap_or_default()
    }
}

impl GodotConvert for Anything {
    type Via = Variant;

    fn godot_shape() -> GodotShape {
        Variant::godot_shape()
    }
}

impl ToGodot for Anything {
    type Pass = ByValue;

    fn to_godot(&self) -> Variant {
        self.clone().into_variant()
    }
}

impl FromGodot for Anything {
    fn try_from_godot(value: Variant) -> Result<Self, ConvertError> {
        Ok(Self(Some(value)))
    }
}

// SAFETY: the trait is about default values. The only one that can be made is `NULL`, which shares nothing.
#[expect(unsafe_code, reason = "the `godot` crate asks for this of every type with a default")]
unsafe impl GodotImmutable for Anything {}
