//! The F1 help, which the `godot` crate makes from our doc comments.

use godot::classes::Os;

use crate::prelude::*;

/// Lets the tests and the reference's generator read what the editor is given.
#[derive(GodotClass)]
#[class(no_init, internal, base = Object)]
struct InteractionHelp {}

#[godot_api]
impl InteractionHelp {
    #[func]
    fn get_xml() -> PackedStringArray {
        godot::docs::__gather_xml_docs().map(|xml| GString::from(&xml)).collect()
    }
}

/// One library serves the editor and exports. The crate would warn every player that it has help in it.
pub fn allow_in_exports() {
    const VARIABLE: &str = "GDRUST_SUPPRESSED_WARNINGS";
    let os = Os::singleton();
    os.set_environment(VARIABLE, &format!("RegisterDocsInExport,{}", os.get_environment(VARIABLE)));
}
