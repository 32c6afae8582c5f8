//! Calls a script's override of a virtual method.
//!
//! The `godot` crate's own dispatch panics when a script returns the wrong type.

use std::cell::Cell;

use godot::prelude::*;

use crate::handle::Handle;
use crate::report;

/// One virtual method of one node.
#[derive(Default)]
pub struct Override {
    running: Cell<bool>,
    reported: Cell<bool>,
}

impl Override {
    /// Calls the override, if there is one, and ignores what it returns.
    pub fn call(node: Handle<Node3D>, method: &str, arguments: &[Variant]) {
        Self::default().try_call(node, method, arguments, |_| Some(()));
    }

    /// The script's answer. `default` if there is no override, and `failed` if it is no `T`.
    ///
    /// An override that asks the same question again gets `default`, and so cannot recurse.
    pub fn ask<T: FromGodot>(
        &self,
        node: Handle<Node3D>,
        method: &str,
        arguments: &[Variant],
        default: T,
        failed: T,
    ) -> T {
        let convert = |answer: &Variant| answer.try_to_relaxed().ok().filter(|_| !answer.is_nil());
        self.try_call(node, method, arguments, convert)
            .map_or(default, |answer| answer.unwrap_or(failed))
    }

    /// None if nothing was called, and an inner None if the call failed.
    fn try_call<T>(
        &self,
        node: Handle<Node3D>,
        method: &str,
        arguments: &[Variant],
        convert: impl FnOnce(&Variant) -> Option<T>,
    ) -> Option<Option<T>> {
        let mut scripted =
            node.get().filter(|node| !self.running.get() && node.has_method(method))?;
        self.running.set(true);
        let answer = scripted.try_call(method, arguments);
        self.running.set(false);

        let problem = match answer {
            Ok(answer) => match convert(&answer) {
                Some(answer) => return Some(Some(answer)),
                None => format!(
                    "returned {:?}, which is not the type that it must return",
                    answer.get_type()
                ),
            },
            Err(error) => format!("could not be called: {}", error.message(false)),
        };
        // Focus asks many times a second.
        if let Some(node) = node.get().filter(|_| !self.reported.replace(true)) {
            report::error(&node, format_args!("{method}() {problem}."));
        }
        Some(None)
    }
}
