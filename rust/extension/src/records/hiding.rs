//! Hides a target that is put away, or that a client has and the server does not.

use godot::classes::node::ProcessMode;

use super::hub::TargetRef;
use crate::prelude::*;
use crate::world::originals;

/// Call when a reason for hiding the target has come or gone.
pub fn show_or_hide(cx: TargetRef) {
    let node = cx.target.node;
    let (is_absent, is_put_away) = cx.target.state(|state| (state.is_hidden, state.is_put_away));
    // The node's scripts hear of each change.
    cx.hub.later(move || {
        let hidden = [
            ("process_mode", ProcessMode::DISABLED.to_variant(), is_absent),
            ("visible", false.to_variant(), is_absent || is_put_away),
        ];
        for (name, value, applies) in hidden {
            let Some(mut node) = node.get() else { return };
            // What the game has set by itself, before or meanwhile, is left to the game.
            match (applies, node.get(name) == value) {
                (true, false) => {
                    originals::note_properties(&node, &[name]);
                    node.set(name, &value);
                }
                (true, true) => {}
                (false, true) => originals::restore(&node, &[name]),
                (false, false) => originals::forget(&node, &[name]),
            }
        }
    });
}
