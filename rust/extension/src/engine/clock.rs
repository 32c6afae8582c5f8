//! The engine's time.

use std::cell::Cell;

use godot::classes::Engine;
use godot::prelude::*;

thread_local! {
    static TICK: Cell<u64> = const { Cell::new(0) };
}

/// The number of the last tick that a hub has begun, with no engine call.
pub fn tick() -> u64 {
    TICK.get()
}

pub fn note_tick() -> u64 {
    TICK.set(Engine::singleton().get_physics_frames());
    tick()
}

/// Real seconds in a tick. Timeouts and send rates must not follow a game's slow motion.
pub fn tick_length() -> f64 {
    1.0 / f64::from(Engine::singleton().get_physics_ticks_per_second().max(1))
}

/// The game's own seconds in a tick.
pub fn game_tick_length() -> f64 {
    tick_length() * Engine::singleton().get_time_scale()
}
