//! The engine's C interface as the bindings see it.
//!
//! They insist on every function of it, also on those that an engine built with `deprecated=no` lacks.

use std::ffi::{CStr, c_char};
use std::mem::{MaybeUninit, transmute};
use std::sync::OnceLock;

use godot::sys::{self, GDExtensionInterfaceFunctionPtr as Function};

use super::methods::{self, LookUp};

type GetProcAddress = unsafe extern "C" fn(*const c_char) -> Function;

/// Deprecated in Godot 4.6, and never called by bindings for that version.
const UNUSED: [&CStr; 11] = [
    c"array_ref",
    c"callable_custom_create",
    c"classdb_construct_object",
    c"classdb_register_extension_class",
    c"classdb_register_extension_class2",
    c"classdb_register_extension_class3",
    c"mem_alloc",
    c"mem_free",
    c"mem_realloc",
    c"script_instance_create",
    c"script_instance_create2",
];

static ENGINES: OnceLock<GetProcAddress> = OnceLock::new();

pub fn in_front_of(engines: GetProcAddress) -> GetProcAddress {
    ENGINES.get_or_init(|| engines);
    get_proc_address
}

unsafe extern "C" fn get_proc_address(name: *const c_char) -> Function {
    // SAFETY: names end in a zero, and each function has the type that Godot's header gives its name.
    unsafe {
        let (name, engines) = (CStr::from_ptr(name), |name: &CStr| ENGINES.wait()(name.as_ptr()));
        match name.to_bytes() {
            b"classdb_get_method_bind" => {
                let look_up = transmute::<unsafe extern "C" fn(), LookUp>(engines(name)?);
                transmute::<LookUp, Function>(methods::in_front_of(look_up))
            }
            // The two take the same arguments.
            b"classdb_register_extension_class4" => engines(c"classdb_register_extension_class5"),
            b"get_godot_version" => {
                transmute::<sys::GDExtensionInterfaceGetGodotVersion, Function>(get_godot_version)
            }
            _ if UNUSED.contains(&name) => Some(never_called),
            _ => engines(name),
        }
    }
}

unsafe extern "C" fn get_godot_version(version: *mut sys::GDExtensionGodotVersion) {
    type Successor = unsafe extern "C" fn(*mut sys::GDExtensionGodotVersion2);
    let mut answer = MaybeUninit::zeroed();
    // SAFETY: the successor has that type, and zeroes are a valid answer.
    unsafe {
        let successor = ENGINES.wait()(c"get_godot_version2".as_ptr());
        transmute::<Function, Option<Successor>>(successor).inspect(|ask| ask(answer.as_mut_ptr()));
        let sys::GDExtensionGodotVersion2 { major, minor, patch, string, .. } =
            answer.assume_init();
        version.write(sys::GDExtensionGodotVersion { major, minor, patch, string });
    }
}

extern "C" fn never_called() {}
