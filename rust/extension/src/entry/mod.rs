//! The library's entry point, which starts the addon only in an engine that can run it.
//!
//! The `godot` crate looks up every method of every engine class as it starts. If one is missing, as in
//! an export template with a module turned off, it goes on half started and the game crashes. So this
//! stands in for its `#[gdextension]`: [`needs`] looks at the engine first, and [`interface`] and
//! [`methods`] answer the lookups.
#![expect(unsafe_code, reason = "all of it is called through Godot's C interface")]

mod interface;
mod methods;
mod needs;
mod probe;
mod stages;

use std::ffi::c_void;
use std::sync::OnceLock;

use godot::prelude::*;
use godot::sys;

use probe::Probe;

type Level = sys::GDExtensionInitializationLevel;
type Stage = unsafe extern "C" fn(*mut c_void, Level);

/// The `godot` crate's own `initialize` and `deinitialize`.
static BINDINGS: OnceLock<(Stage, Stage)> = OnceLock::new();

/// # Safety
/// Only Godot may call this, as `interaction_system.gdextension` tells it to.
#[unsafe(no_mangle)]
unsafe extern "C" fn gdext_rust_init(
    get_proc_address: sys::GDExtensionInterfaceGetProcAddress,
    library: sys::GDExtensionClassLibraryPtr,
    initialization: *mut sys::GDExtensionInitialization,
) -> sys::GDExtensionBool {
    let interface = get_proc_address.map(interface::in_front_of);
    // SAFETY: the arguments are Godot's own, and the crate fills in `initialization` if it succeeds.
    let stages = unsafe {
        use godot::init::__gdext_load_library as load;
        if load::<stages::InteractionExtension>(interface, library, initialization) == 0 {
            return 0;
        }
        &mut *initialization
    };
    let theirs =
        stages.initialize.replace(initialize).zip(stages.deinitialize.replace(deinitialize));
    theirs.map(|theirs| BINDINGS.set(theirs)).is_some().into()
}

/// The engine has all its classes only at the scene level, so nothing starts before that. The crate
/// then makes up for the earlier levels, as it does when an open editor finds a new extension.
unsafe extern "C" fn initialize(userdata: *mut c_void, level: Level) {
    // SAFETY: the interface is loaded, and the call is passed on as it came.
    let pass_on = || unsafe { BINDINGS.wait().0(userdata, level) };
    if stages::has_started() {
        pass_on();
    } else if level == sys::GDEXTENSION_INITIALIZATION_SCENE {
        // SAFETY: the interface is loaded, and the engine has reached the scene level.
        let engine = unsafe { Probe::new() };
        needs::declare_to_editor(&engine);
        if let Some(lack) = needs::lack_of(&engine) {
            return godot_error!("Interaction System is turned off: {lack}");
        }
        methods::answer_with(engine, pass_on);
        if !stages::has_started() {
            godot_error!(
                "Interaction System is turned off: this build of Godot has changed a method of \
                 Godot 4.6. Build it with deprecated=yes, or use an official build."
            );
        }
    }
}

unsafe extern "C" fn deinitialize(userdata: *mut c_void, level: Level) {
    if stages::has_started() {
        // SAFETY: the call is passed on as it came.
        unsafe { BINDINGS.wait().1(userdata, level) };
    }
}
