use interaction_core::gear::button::ButtonConfig;

use super::component::{ComponentNode, at_target, component_class, on_server};
use crate::engine::report;
use crate::engine::setters::Between;
use crate::explain::setup;
use crate::gear::button::{self, ButtonRecord, Config};
use crate::prelude::*;

component_class! {
    /// Makes its parent the cap of a button, which goes in along this node's -Z.
    ///
    /// A palm, a fingertip or a held item pushes it from the front, and so does a loose item that lies on it
    /// or hits it. The use key presses it too, if the cap has a collider: in a game this node adds an
    /// [InteractableNode] beside itself. Add your own to name the option, or to disable the button.
    ///
    /// The server decides, and the player who presses sees it at once. Its properties are not replicated: give
    /// every peer the same ones.
    pub struct InteractionPushButton: ButtonRecord {
        /// How far the cap goes in.
        #[export(range = (0.001, 0.1, 0.001, or_greater, suffix = "m"))]
        travel: f64 = 0.01 => set_travel(Between(0.0, 10.0)),
        /// The share of [member travel] at which a hand has pressed it. It is released halfway back from there.
        #[export(range = (0.0, 1.0, 0.01))]
        press_fraction: f64 = 0.5 => set_press_fraction(Between(0.0, 1.0)),
        /// Whether one push leaves it down, and the next lets it up.
        #[export]
        toggle: bool => set_toggle then Self::sync_later,
        /// Whether [signal pressed] and [signal released] also fire on clients.
        #[export]
        broadcast_events: bool => set_broadcast_events,
    }

    impl InteractionPushButton {
        /// It has gone down. [param presser] is the [InteractorNode] that has touched or used it, or the item.
        /// Fires on the server.
        #[signal]
        fn pressed(presser: Gd<Node3D>);

        /// It has come up. [param presser] is the last to have left it, and null if that has been freed. Fires on
        /// the server.
        #[signal]
        fn released(presser: Gd<Node3D>);

        /// [method is_down] has changed. Fires on every peer, and for the player who presses, at once.
        #[signal]
        fn down_changed(down: bool);
    }
}

impl ComponentNode for InteractionPushButton {
    fn warnings(&self) -> PackedStringArray {
        setup::warnings(&self.base(), button::problem(&self.base()))
    }

    fn push_config(&self) {
        let rules = ButtonConfig {
            travel: self.travel as f32,
            press_fraction: self.press_fraction as f32,
            toggle: self.toggle,
        };
        self.record.config.replace(Config { rules, broadcasts: self.broadcast_events });
    }
}

#[godot_api(secondary)]
impl InteractionPushButton {
    /// Whether it is pushed in, or with [member toggle], left down. Works on every peer.
    #[func(gd_self)]
    fn is_down(this: Gd<Self>) -> bool {
        at_target(&this, |record, _| record.is_down()) == Some(true)
    }

    /// Puts a button with [member toggle] down or up, with no [signal pressed] or [signal released]. Server only.
    #[func(gd_self)]
    fn set_down(this: Gd<Self>, down: bool) {
        if this.bind().toggle {
            on_server(&this, "set_down()", |record, cx| record.latch(cx, down));
        } else {
            report::error(
                this.upcast_ref(),
                "set_down() needs toggle to be on. Nothing was changed.",
            );
        }
    }
}
