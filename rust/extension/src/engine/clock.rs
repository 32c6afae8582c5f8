//! The engine's time.

use godot::classes::Engine;
use godot::prelude::*;

/// Real seconds in a tick. Timeouts and send rates must not follow a game's slow motion.
pub fn tick_length() -> f64 {
    1.0 / f64::from(Engine::singleton().get_physics_ticks_per_second().max(1))
}

/// The game's own seconds in a tick.
pub fn game_tick_length() -> f64 {
    tick_length() * Engine::singleton().get_time_scale()
}
