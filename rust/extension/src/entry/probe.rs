//! Questions to the engine that can be asked before the bindings have looked up any method.

use std::ffi::c_void;
use std::ptr;

use godot::prelude::*;
use godot::sys::{self, GodotFfi as _};

pub type Bind = sys::GDExtensionMethodBindPtr;
pub type Name = sys::GDExtensionConstStringNamePtr;

/// A method that no build of the engine can leave out, by its hash in Godot 4.6.
///
/// # Safety
/// The interface must be loaded.
pub unsafe fn bind(class: &str, method: &str, hash: i64) -> Bind {
    let (class, method) = (StringName::from(class), StringName::from(method));
    unsafe {
        sys::interface_fn!(classdb_get_method_bind)(class.string_sys(), method.string_sys(), hash)
    }
}

/// A method of a singleton, which returns a `bool` or nothing.
#[derive(Clone, Copy)]
struct Method(sys::GDExtensionObjectPtr, Bind);

impl Method {
    unsafe fn find(singleton: &str, method: &str, hash: i64) -> Self {
        let name = StringName::from(singleton);
        unsafe {
            let object = sys::interface_fn!(global_get_singleton)(name.string_sys());
            Self(object, bind(singleton, method, hash))
        }
    }

    /// # Safety
    /// The arguments must point to values of the method's types.
    unsafe fn call(self, arguments: &[*const c_void]) -> bool {
        let mut result = false;
        let (arguments, place) = (arguments.as_ptr().cast(), ptr::from_mut(&mut result).cast());
        unsafe { sys::interface_fn!(object_method_bind_ptrcall)(self.1, self.0, arguments, place) };
        result
    }
}

/// No question passes a `Variant` or a vector, whose sizes differ in an engine with double precision.
#[derive(Clone, Copy)]
pub struct Probe {
    has_feature: Method,
    class_exists: Method,
    class_has_method: Method,
    prints_errors: Method,
    set_prints_errors: Method,
}

impl Probe {
    /// # Safety
    /// The interface must be loaded, and the engine must have reached the scene level.
    pub unsafe fn new() -> Self {
        unsafe {
            Self {
                has_feature: Method::find("OS", "has_feature", 3_927_539_163),
                class_exists: Method::find("ClassDB", "class_exists", 2_619_796_661),
                class_has_method: Method::find("ClassDB", "class_has_method", 3_860_701_026),
                prints_errors: Method::find("Engine", "is_printing_error_messages", 36_873_697),
                set_prints_errors: Method::find(
                    "Engine",
                    "set_print_error_messages",
                    2_586_408_642,
                ),
            }
        }
    }

    pub fn has_feature(&self, tag: &str) -> bool {
        let tag = GString::from(tag);
        // SAFETY: it takes a `String`.
        unsafe { self.has_feature.call(&[tag.sys().cast()]) }
    }

    pub fn has_class(&self, class: &str) -> bool {
        // SAFETY: the name lives until the call returns.
        unsafe { self.has_class_named(StringName::from(class).string_sys()) }
    }

    /// # Safety
    /// `class` must point to a `StringName`.
    pub unsafe fn has_class_named(&self, class: Name) -> bool {
        unsafe { self.class_exists.call(&[class.cast()]) }
    }

    /// # Safety
    /// Both must point to `StringName`s.
    pub unsafe fn has_method(&self, class: Name, method: Name) -> bool {
        let no_inheritance = ptr::from_ref(&false);
        unsafe { self.class_has_method.call(&[class.cast(), method.cast(), no_inheritance.cast()]) }
    }

    /// Keeps the engine from printing the errors that `work` causes.
    pub fn quietly<T>(&self, work: impl FnOnce() -> T) -> T {
        // SAFETY: the setter takes a `bool`, and the getter nothing.
        let set = |on: bool| unsafe { self.set_prints_errors.call(&[ptr::from_ref(&on).cast()]) };
        let was_on = unsafe { self.prints_errors.call(&[]) };
        set(false);
        let result = work();
        set(was_on);
        result
    }
}
