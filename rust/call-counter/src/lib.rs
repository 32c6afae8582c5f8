//! Stands between Godot and an extension, and counts the extension's calls into the engine.
//!
//! `cargo xtask bench` puts this library in the place of the addon's, and the addon's beside the
//! game as `libcounted.so`. So what is counted is the very library that ships, which has no
//! counting code of its own. `tests/bench/engine_calls.gd` reads the counts.
#![cfg(target_os = "linux")]
#![expect(unsafe_code, reason = "all of it is calls through Godot's C interface")]

mod counts;
mod interface;
mod reader;
mod wrappers;

use std::env;
use std::ffi::{CString, c_char, c_int};
use std::mem::transmute;
use std::os::unix::ffi::OsStringExt;
use std::sync::OnceLock;

use interface::{GetProcAddress, Pointer};

const COUNTED: &str = "libcounted.so";
const RTLD_NOW: c_int = 2;
const LEVEL_SCENE: c_int = 2;

type Entry = unsafe extern "C" fn(GetProcAddress, Pointer, *mut Initialization) -> u8;
type Stage = unsafe extern "C" fn(Pointer, c_int);

/// `GDExtensionInitialization`
#[repr(C)]
struct Initialization {
    minimum_level: c_int,
    userdata: Pointer,
    initialize: Stage,
    deinitialize: Stage,
}

/// The extension's own `initialize` and `deinitialize`.
static STAGES: OnceLock<(Stage, Stage)> = OnceLock::new();

unsafe extern "C" {
    fn dlopen(path: *const c_char, flags: c_int) -> Pointer;
    fn dlsym(library: Pointer, name: *const c_char) -> Pointer;
}

/// # Safety
/// Only Godot may call this, as an extension's entry point.
#[unsafe(no_mangle)]
unsafe extern "C" fn gdext_rust_init(
    get_proc_address: GetProcAddress,
    library: Pointer,
    initialization: *mut Initialization,
) -> u8 {
    interface::connect(get_proc_address);
    let Some(entry) = load_extension() else {
        eprintln!("ERROR: could not load {COUNTED} from the game's folder");
        return 0;
    };
    // SAFETY: the arguments are Godot's own, and an entry point that succeeds fills in all stages.
    unsafe {
        if entry(wrappers::get_proc_address, library, initialization) == 0 {
            return 0;
        }
        let theirs = &mut *initialization;
        STAGES.get_or_init(|| (theirs.initialize, theirs.deinitialize));
        (theirs.initialize, theirs.deinitialize) = (initialize, deinitialize);
    }
    1
}

fn load_extension() -> Option<Entry> {
    let path = env::current_exe().ok()?.with_file_name(COUNTED);
    let path = CString::new(path.into_os_string().into_vec()).ok()?;
    // SAFETY: both names end in a zero, and the symbol is an entry point or null.
    unsafe {
        let library = dlopen(path.as_ptr(), RTLD_NOW);
        if library.is_null() {
            return None;
        }
        transmute::<Pointer, Option<Entry>>(dlsym(library, c"gdext_rust_init".as_ptr()))
    }
}

unsafe extern "C" fn initialize(userdata: Pointer, level: c_int) {
    // SAFETY: the call is passed on as it came.
    unsafe { STAGES.wait().0(userdata, level) };
    if level == LEVEL_SCENE {
        reader::publish();
    }
}

unsafe extern "C" fn deinitialize(userdata: Pointer, level: c_int) {
    if level == LEVEL_SCENE {
        reader::withdraw();
    }
    // SAFETY: the call is passed on as it came.
    unsafe { STAGES.wait().1(userdata, level) };
}
