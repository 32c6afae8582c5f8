//! The order of work in a physics tick and in a drawn frame.

use godot::classes::Engine;
use godot::prelude::*;

use super::{Hub, Moment, Site};
use crate::settings;

/// Real seconds in a tick. Timeouts and send rates must not follow a game's slow motion.
fn tick_length() -> f64 {
    1.0 / f64::from(Engine::singleton().get_physics_ticks_per_second().max(1))
}

impl Hub {
    /// The present, in the tick or the frame that is running.
    pub fn moment(&self) -> Moment {
        let engine = Engine::singleton();
        let drawn = !engine.is_in_physics_frame();
        let ahead =
            if drawn { engine.get_physics_interpolation_fraction() * tick_length() } else { 0.0 };
        Moment { time: self.session(|session| session.now()) + ahead, drawn }
    }

    pub(super) fn tick(&self) {
        let length = tick_length();
        self.session(|session| session.advance(length));
        let moment = self.moment();

        self.catch_up();
        self.sweep_graves();
        self.describe_hands();
        self.warn_of_automatic_names();
        self.receive_packets();
        self.greet_arrivals();
        self.tell();

        self.session(|session| session.send_requests());
        self.send_poses(moment.time);
        self.settle_inquiries();
        self.session(|session| session.expire());
        self.tell();

        self.place_everything(moment);
        self.update_focus(moment.time);
        self.tell();
        self.send_packets();
    }

    pub(super) fn frame(&self) {
        self.catch_up();
        // Godot polls the network just before `_process`, so this saves a tick of latency.
        self.receive_packets();
        self.greet_arrivals();
        self.tell();
        self.draw();
    }

    pub(super) fn draw(&self) {
        self.place_everything(self.moment());
    }

    fn describe_hands(&self) {
        let hands = self.hands();
        if !hands.is_empty() {
            let limits = settings::limits();
            hands.iter().for_each(|hand| self.describe_hand(hand, limits));
        }
    }

    /// Hands first, then what follows them.
    fn place_everything(&self, moment: Moment) {
        self.move_remote_hands(moment);
        for target in self.awake.take().into_iter().filter_map(|id| self.target(id)) {
            let site = Site { hub: self, target: &target };
            for component in target.components() {
                if component.update(site, moment) {
                    self.wake(target.id);
                }
            }
        }
    }
}
