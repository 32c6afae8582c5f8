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
        let Some(mut scripted) =
            node.get().filter(|node| !self.running.get() && node.has_method(method))
        else {
            return default;
        };
        self.running.set(true);
        let answer = scripted.try_call(method, arguments);
        self.running.set(false);

        let problem = match answer {
            Ok(answer) => match answer.try_to_relaxed().ok().filter(|_| !answer.is_nil()) {
                Some(answer) => return answer,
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
        failed
    }
}
