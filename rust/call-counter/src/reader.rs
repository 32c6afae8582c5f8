//! Hands the counts to scripts, through a `Callable` in the metadata of `Engine`.

use std::ffi::{CStr, c_int};
use std::ptr;

use crate::counts;
use crate::interface::{self, CALLABLE, OBJECT, Pointer, STRING_NAME, Value, call};

const KEY: &CStr = c"take_engine_calls";

/// `GDExtensionCallableCustomInfo2`
#[repr(C)]
struct CallableInfo {
    userdata: Pointer,
    token: Pointer,
    object: u64,
    call: unsafe extern "C" fn(Pointer, Pointer, i64, Pointer, *mut CallError),
    optional_functions: [Pointer; 7],
}

/// `GDExtensionCallError`
#[derive(Default)]
#[repr(C)]
struct CallError {
    code: c_int,
    details: [i32; 2],
}

pub fn publish() {
    let mut info = CallableInfo {
        userdata: ptr::null_mut(),
        token: ptr::null_mut(),
        object: 0,
        call: take,
        optional_functions: [ptr::null_mut(); 7],
    };
    let [mut callable, mut variant] = <[Value; 2]>::default();
    // SAFETY: each value is made before it is used, and destroyed once.
    unsafe {
        call!(callable_custom_create2(
            callable.pointer() => Pointer, &raw mut info => *mut CallableInfo
        ));
        interface::write_variant(variant.pointer(), CALLABLE, callable.pointer());
        interface::destroy(CALLABLE, callable);
        set_meta(variant);
    }
}

/// Godot would otherwise free the `Callable` after it has unloaded this library.
pub fn withdraw() {
    // SAFETY: a `Variant` of zeros is null, and setting null removes the entry.
    unsafe { set_meta(Value::default()) }
}

/// # Safety
/// `variant` must be a `Variant`.
unsafe fn set_meta(mut variant: Value) {
    let [mut singleton, mut method, mut name] =
        [c"Engine", c"set_meta", KEY].map(interface::string_name);
    let [mut engine, mut key, mut result] = <[Value; 3]>::default();
    let mut error = CallError::default();
    unsafe {
        let mut object = call!(global_get_singleton(singleton.pointer() => Pointer) -> Pointer);
        interface::write_variant(engine.pointer(), OBJECT, (&raw mut object).cast());
        interface::write_variant(key.pointer(), STRING_NAME, name.pointer());
        let arguments = [key.pointer(), variant.pointer()];
        call!(variant_call(
            engine.pointer() => Pointer,
            method.pointer() => Pointer,
            arguments.as_ptr() => *const Pointer,
            2 => i64,
            result.pointer() => Pointer,
            &raw mut error => *mut CallError
        ));
        for argument in arguments {
            call!(variant_destroy(argument => Pointer));
        }
    }
}

unsafe extern "C" fn take(_: Pointer, _: Pointer, _: i64, result: Pointer, error: *mut CallError) {
    // SAFETY: Godot passes a null `Variant` for the result, and room for the error.
    unsafe {
        interface::write_text(result, counts::take());
        error.write(CallError::default());
    }
}
