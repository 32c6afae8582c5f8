//! The little of `gdextension_interface.h` that the counter uses itself. None of it is counted.

use std::ffi::{CStr, CString, c_char, c_int, c_void};
use std::sync::OnceLock;

pub type Pointer = *mut c_void;
pub type GetProcAddress = unsafe extern "C" fn(*const c_char) -> Pointer;

/// `GDExtensionVariantType`
pub const STRING: c_int = 4;
pub const STRING_NAME: c_int = 21;
pub const OBJECT: c_int = 24;
pub const CALLABLE: c_int = 25;

static GET_PROC_ADDRESS: OnceLock<GetProcAddress> = OnceLock::new();

/// Room for any value that is handled here. The largest is a `Variant` in double precision.
#[derive(Default)]
#[repr(C)]
pub struct Value([u64; 5]);

impl Value {
    pub fn pointer(&mut self) -> Pointer {
        (&raw mut *self).cast()
    }
}

pub fn connect(get_proc_address: GetProcAddress) {
    GET_PROC_ADDRESS.get_or_init(|| get_proc_address);
}

/// The engine's function of that name, or null.
pub fn find(name: &CStr) -> Pointer {
    // SAFETY: Godot answers for any name.
    unsafe { GET_PROC_ADDRESS.wait()(name.as_ptr()) }
}

/// Calls the engine's function of that name, which must have the signature that is given.
macro_rules! call {
    ($name:ident($($argument:expr => $type:ty),*) $(-> $result:ty)?) => {{
        type Function = unsafe extern "C" fn($($type),*) $(-> $result)?;
        static FUNCTION: std::sync::LazyLock<Function> = std::sync::LazyLock::new(|| {
            let name = std::ffi::CString::new(stringify!($name)).expect("a name has no zero");
            let address = $crate::interface::find(&name);
            // SAFETY: the caller vouches for the signature.
            unsafe { std::mem::transmute::<$crate::interface::Pointer, Option<Function>>(address) }
                .expect(concat!("Godot has no ", stringify!($name)))
        });
        FUNCTION($($argument),*)
    }};
}
pub(crate) use call;

/// It is never freed, and Godot does not report that of a static name.
pub fn string_name(text: &'static CStr) -> Value {
    let mut name = Value::default();
    // SAFETY: there is room for the name, and its text lasts.
    unsafe {
        call!(string_name_new_with_latin1_chars(
            name.pointer() => Pointer, text.as_ptr() => *const c_char, 1 => u8
        ));
    }
    name
}

/// # Safety
/// `variant` must have room for a `Variant`, and `value` must be of the type `kind`.
pub unsafe fn write_variant(variant: Pointer, kind: c_int, value: Pointer) {
    type Constructor = unsafe extern "C" fn(Pointer, Pointer);
    unsafe {
        call!(get_variant_from_type_constructor(kind => c_int) -> Constructor)(variant, value)
    }
}

/// # Safety
/// `variant` must have room for a `Variant`.
pub unsafe fn write_text(variant: Pointer, text: String) {
    let text = CString::new(text).unwrap_or_default();
    let mut string = Value::default();
    unsafe {
        call!(string_new_with_utf8_chars(
            string.pointer() => Pointer, text.as_ptr() => *const c_char
        ));
        write_variant(variant, STRING, string.pointer());
        destroy(STRING, string);
    }
}

/// # Safety
/// `name` must point at a `StringName`.
pub unsafe fn read_name(name: Pointer) -> String {
    const FROM_STRING_NAME: i32 = 2;
    type Constructor = unsafe extern "C" fn(Pointer, *const Pointer);
    let mut string = Value::default();
    let mut bytes = [0_u8; 256];
    unsafe {
        let construct = call!(
            variant_get_ptr_constructor(STRING => c_int, FROM_STRING_NAME => i32) -> Constructor
        );
        construct(string.pointer(), &raw const name);
        let length = call!(string_to_utf8_chars(
            string.pointer() => Pointer, bytes.as_mut_ptr() => *mut u8, bytes.len() as i64 => i64
        ) -> i64);
        destroy(STRING, string);
        String::from_utf8_lossy(&bytes[..bytes.len().min(length as usize)]).into_owned()
    }
}

/// # Safety
/// `value` must be of the type `kind`, which must have a destructor.
pub unsafe fn destroy(kind: c_int, mut value: Value) {
    type Destructor = unsafe extern "C" fn(Pointer);
    unsafe { call!(variant_get_ptr_destructor(kind => c_int) -> Destructor)(value.pointer()) }
}
