//! The order of work in a physics tick and in a drawn frame.

use std::rc::Rc;

use godot::classes::Engine;
use godot::prelude::*;
use interaction_core::session::Link;

use super::{Component, Hub, Moment, Site, Target};
use crate::engine::settings;
use crate::engine::weak::WeakGd;
use crate::world::note_interpolation;

/// Real seconds in a tick. Timeouts and send rates must not follow a game's slow motion.
pub fn tick_length() -> f64 {
    1.0 / f64::from(Engine::singleton().get_physics_ticks_per_second().max(1))
}

/// The game's own seconds in a tick.
pub fn game_tick_length() -> f64 {
    tick_length() * Engine::singleton().get_time_scale()
}

impl Hub {
    /// The present, in the tick or the frame that is running.
    pub fn moment(&self) -> Moment {
        let engine = Engine::singleton();
        let drawn = !engine.is_in_physics_frame();
        let ticks_ahead = match self.ticked.get() {
            _ if drawn => engine.get_physics_interpolation_fraction(),
            // The game's own nodes have their tick before the hub.
            ticked => f64::from(u8::from(ticked != Some(engine.get_physics_frames()))),
        };
        Moment { time: self.session(|session| session.now()) + ticks_ahead * tick_length(), drawn }
    }

    pub(super) fn tick(&self) {
        let length = tick_length();
        self.session(|session| session.advance(length));
        self.ticked.set(Some(Engine::singleton().get_physics_frames()));
        let moment = self.moment();

        self.catch_up();
        self.tend_graves();
        self.describe_hands();
        self.warn_of_automatic_names();
        self.tune_link();
        self.receive_packets();
        self.greet_arrivals();
        self.tell();

        self.hands().iter().for_each(|hand| self.aim(hand));
        self.advance_own_uses();
        self.session(|session| session.send_requests());
        self.send_poses(moment.time);
        self.settle_inquiries();
        self.run_debug_commands();
        self.session(|session| session.expire());
        self.watch_uses(moment.time);
        self.release_doomed();
        self.tell();

        self.dozing.borrow_mut().drain(..).for_each(|target| self.wake(target));
        let awake = self.place_everything(moment);
        awake
            .iter()
            .filter(|target| target.with_grabbable(|_| ()).is_some())
            .for_each(|item| self.sense(item));
        self.tell();
        self.send_packets();
    }

    /// Whether the coming frame has had neither a tick nor its `_process`. Input arrives then.
    pub(super) fn is_between_frames(&self) -> bool {
        self.begun.get() != Some(Engine::singleton().get_process_frames())
    }

    pub(super) fn begin_frame(&self) {
        self.begun.set(Some(Engine::singleton().get_process_frames()));
    }

    /// Before the game's nodes have their tick. Physics learns of what they move only after that.
    pub(super) fn before_tick(&self) {
        if self.is_between_frames() {
            self.hands().iter().for_each(|hand| _ = hand.anticipate());
        }
        self.begin_frame();
        self.catch_up();
        self.update_focus(self.moment().time);
        self.tell();
    }

    pub(super) fn frame(&self) {
        self.catch_up();
        // Godot polls the network just before `_process`, so this saves a tick of latency.
        self.receive_packets();
        let arrivals = self.has_arrivals();
        self.greet_arrivals();
        self.hands().iter().for_each(|hand| self.aim(hand));
        self.draw();
        if arrivals {
            // A spawned item's pose must reach the clients together with the spawn.
            self.send_packets();
        }
        if !self.awake.borrow().is_empty() || self.may_tweens_move_watchers() {
            self.draw_again();
        } else {
            self.release_doomed();
            self.tell();
        }
    }

    pub fn add_watcher(&self, watcher: WeakGd<Node3D>) {
        let mut watchers = self.watchers.borrow_mut();
        if watchers.len().is_power_of_two() {
            watchers.retain(|watcher| watcher.is_alive());
        }
        watchers.push(watcher);
    }

    fn may_tweens_move_watchers(&self) -> bool {
        let root = self.root.in_tree().filter(|_| !self.watchers.borrow().is_empty());
        root.is_some_and(|root| {
            root.get_tree().get_processed_tweens().iter_shared().any(|tween| tween.is_running())
        })
    }

    /// The second pass of a frame. See [`Self::draw_again`].
    pub(super) fn draw_last(&self) {
        if self.may_tweens_move_watchers() {
            // They would hear of a tween's move only when it is too late for this frame.
            let watchers = self.watchers.borrow().clone();
            watchers
                .into_iter()
                .filter_map(WeakGd::in_tree)
                .for_each(|mut watcher| watcher.force_update_transform());
        }
        self.release_doomed();
        self.tell();
        if !self.is_all_in_still_hands() {
            self.draw();
        }
    }

    /// Whether all that is awake is exactly in hands that have not moved since the last pass.
    fn is_all_in_still_hands(&self) -> bool {
        self.awake.borrow().iter().all(|target| {
            target.with_grabbable(|item| item.is_in_hands()) == Some(true)
                && Site { hub: self, target }.holders().iter().all(|hand| !hand.has_moved())
        })
    }

    fn draw(&self) {
        self.tell();
        self.place_everything(self.moment());
        self.tell();
    }

    fn describe_hands(&self) {
        let hands = self.hands();
        if hands.is_empty() {
            return;
        }
        let limits = settings::limits();
        let serves = self.session(|session| matches!(session.link(), Link::Server { .. }));
        for hand in hands.iter() {
            self.describe_hand(hand, limits);
            if let Some(pawn) = serves.then(|| hand.pawn_pose()).flatten() {
                self.session(|session| session.locate(hand.id, pawn.position));
            }
        }
        // Godot does not announce that a branch has been given its own `MultiplayerAPI`. The hands
        // take turns to look.
        let turn = Engine::singleton().get_physics_frames() as usize % hands.len();
        if hands[turn].node.in_tree().is_some_and(|node| node.get_multiplayer() != self.api()) {
            self.reseat_all();
        }
    }

    /// Hands first, then items, then what rides on those. Returns the targets that were awake.
    fn place_everything(&self, moment: Moment) -> Vec<Rc<Target>> {
        self.root.in_tree().iter().for_each(|root| note_interpolation(&root.get_tree()));
        self.move_remote_hands(moment);
        self.observe_hands(moment);
        let mut awake = self.awake.take();
        // Their own notifications would come a frame too late for each link of a chain.
        let mut next = 0;
        while let Some(riders) = awake.get(next).map(|carrier| carrier.riders(self)) {
            let riders = riders.into_iter().filter_map(|id| self.target(id));
            awake.extend(riders.filter(|rider| !rider.awake.replace(true)));
            next += 1;
        }
        awake.iter().for_each(|target| target.awake.set(false));
        awake.sort_by_cached_key(|target| (self.depth(target), target.id));
        for pass in [<dyn Component>::update, <dyn Component>::follow_up] {
            for target in &awake {
                let site = Site { hub: self, target };
                for component in target.components() {
                    if pass(&*component, site, moment) {
                        self.keep_awake(target);
                    }
                }
            }
        }
        awake
    }

    /// More for a target than for anything that moves it. Items that ride on nothing have 0.
    fn depth(&self, target: &Target) -> usize {
        let follows = target.carrier().is_some() || !target.is_tangible();
        follows
            .then(|| target.node.cast().get())
            .flatten()
            .map_or(0, |node| self.carriers(node).count())
    }
}
