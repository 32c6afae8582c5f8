//! Hides the inspector's fields that do not apply. Their values are kept, and saved.

use godot::classes::Engine;
use godot::prelude::*;
use godot::register::info::{PropertyInfo, PropertyUsageFlags};

/// Each rule has some fields, and whether they apply.
pub fn show_if(property: &mut PropertyInfo, rules: &[(&[&str], bool)]) {
    let is_hidden = |&(names, applies): &(&[&str], bool)| {
        !applies && names.iter().any(|&name| property.property_name == name)
    };
    if Engine::singleton().is_editor_hint() && rules.iter().any(is_hidden) {
        property.usage =
            PropertyUsageFlags::from_ord(property.usage.ord() & !PropertyUsageFlags::EDITOR.ord());
    }
}

/// Call in the setter of a property that such a rule depends on.
pub fn refresh(object: &mut Object) {
    if Engine::singleton().is_editor_hint() {
        object.notify_property_list_changed();
    }
}
