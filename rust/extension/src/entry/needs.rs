//! What an engine must have to run the addon.

use godot::prelude::*;
use godot::sys;

use super::probe::Probe;

/// The classes that the library extends, makes, or is handed by the engine, and those of XR, which
/// even the prompt's script names. It only recognizes others, such as `GridMap`, and an engine
/// without those has no such objects.
/// `cargo xtask lint needs` checks that none that we extend or make is missing here.
const CLASSES: &str = include_str!("needed_classes.txt");

/// Why this engine cannot run the addon, and what to do about it.
pub fn lack_of(engine: &Probe) -> Option<String> {
    if engine.has_feature("double") {
        return Some(
            "this build of Godot has double precision, and the addon's library has single \
             precision. Use a build with precision=single, as the official ones are."
                .to_owned(),
        );
    }
    let missing: Vec<_> = CLASSES.lines().filter(|class| !engine.has_class(class)).collect();
    (!missing.is_empty()).then(|| {
        format!(
            "this build of Godot lacks {}. Build it with 3D, 3D physics, XR and the \
             multiplayer module, and leave these classes in its build profile.",
            missing.join(", ")
        )
    })
}

/// Has **Detect from Project** keep our classes in the build profile of a smaller export template.
pub fn declare_to_editor(engine: &Probe) {
    unsafe extern "C" fn list(array: sys::GDExtensionTypePtr) {
        // SAFETY: Godot passes a `PackedStringArray` that is ours until we return.
        let array = unsafe { &mut *array.cast::<PackedStringArray>() };
        *array = CLASSES.lines().map(GString::from).collect();
    }

    if engine.has_feature("editor") {
        // SAFETY: a probe shows that the interface is loaded.
        unsafe {
            sys::interface_fn!(editor_register_get_classes_used_callback)(
                sys::get_library(),
                Some(list),
            );
        }
    }
}
