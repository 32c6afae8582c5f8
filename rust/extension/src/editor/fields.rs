//! Hides the inspector's fields that do not apply. Their values are kept, and saved.

use godot::classes::Engine;
use godot::obj::WithBaseField;
use godot::register::info::{PropertyInfo, PropertyUsageFlags};

use crate::prelude::*;

/// Hides `property` if it is one of `names`, unless those apply.
pub fn show_if(property: &mut PropertyInfo, applies: bool, names: &[&str]) {
    let is_hidden = !applies && names.iter().any(|&name| property.property_name == name);
    if is_hidden && Engine::singleton().is_editor_hint() {
        property.usage =
            PropertyUsageFlags::from_ord(property.usage.ord() & !PropertyUsageFlags::EDITOR.ord());
    }
}

/// Call in the setter of a property that a [`show_if`] depends on.
pub fn refresh(object: &mut impl WithBaseField<Base: Inherits<Object>>) {
    if Engine::singleton().is_editor_hint() {
        object.base_mut().upcast_mut::<Object>().notify_property_list_changed();
    }
}
