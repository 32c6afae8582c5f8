//! The interface as the extension sees it: some functions count a call before they pass it on.

use std::ffi::{CStr, c_char};

use crate::counts::{self, Callee};
use crate::interface::{self, Pointer, call};

/// Takes functions as `gdextension_interface.h` declares them, and what to count a call of each as.
macro_rules! wrappers {
    ($($name:ident($($argument:ident: $type:ty),*) $(-> $result:ty)? => $callee:expr;)*) => {
        fn find_wrapper(name: &CStr) -> Option<Pointer> {
            $(
                unsafe extern "C" fn $name($($argument: $type),*) $(-> $result)? {
                    counts::add($callee);
                    // SAFETY: the call is passed on as it came.
                    unsafe { call!($name($($argument => $type),*) $(-> $result)?) }
                }
                if name.to_bytes() == stringify!($name).as_bytes() {
                    return Some($name as Pointer);
                }
            )*
            None
        }
    };
}

wrappers! {
    object_method_bind_ptrcall(method: Pointer, object: Pointer, args: Pointer, result: Pointer)
        => Callee::Method(method.addr());
    object_method_bind_call(
        method: Pointer, object: Pointer, args: Pointer, count: i64, result: Pointer, error: Pointer
    ) => Callee::Method(method.addr());
    variant_call(
        value: Pointer, name: Pointer, args: Pointer, count: i64, result: Pointer, error: Pointer
    ) => Callee::Function("variant_call");
    object_call_script_method(
        object: Pointer, name: Pointer, args: Pointer, count: i64, result: Pointer, error: Pointer
    ) => Callee::Function("object_call_script_method");
    object_has_script_method(object: Pointer, name: Pointer) -> u8
        => Callee::Function("object_has_script_method");
    object_get_instance_from_id(id: u64) -> Pointer
        => Callee::Function("object_get_instance_from_id");
    object_get_instance_binding(object: Pointer, token: Pointer, callbacks: Pointer) -> Pointer
        => Callee::Function("object_get_instance_binding");
    object_cast_to(object: Pointer, class: Pointer) -> Pointer
        => Callee::Function("object_cast_to");
    classdb_construct_object2(class: Pointer) -> Pointer
        => Callee::Function("classdb_construct_object2");
    string_name_new_with_utf8_chars_and_len(name: Pointer, text: Pointer, length: i64)
        => Callee::Function("string_name_new_with_utf8_chars_and_len");
    string_new_with_utf8_chars_and_len(string: Pointer, text: Pointer, length: i64)
        => Callee::Function("string_new_with_utf8_chars_and_len");
}

/// # Safety
/// `name` must end in a zero.
pub unsafe extern "C" fn get_proc_address(name: *const c_char) -> Pointer {
    let name = unsafe { CStr::from_ptr(name) };
    if name == c"classdb_get_method_bind" {
        return get_method_bind as Pointer;
    }
    find_wrapper(name).unwrap_or_else(|| interface::find(name))
}

/// A call gives only the address of its method, so the name is noted as that is handed out.
unsafe extern "C" fn get_method_bind(class: Pointer, name: Pointer, hash: i64) -> Pointer {
    // SAFETY: the call is passed on as it came, and has two `StringName`s.
    unsafe {
        let method = call!(
            classdb_get_method_bind(class => Pointer, name => Pointer, hash => i64) -> Pointer
        );
        let [class, name] = [class, name].map(|name| interface::read_name(name));
        counts::name_method(method.addr(), format!("{class}.{name}"));
        method
    }
}
