//! Nodes as arguments of public methods.
//!
//! They are taken as `Variant`s. Through a typed parameter, a node that has been freed would reach
//! the extension as a dangling pointer, and games do keep references to items that are gone.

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
