//! The traffic graphs under Debugger > Monitors. They add up all the hubs of the process.

use std::cell::Cell;

use godot::classes::{Engine, Performance};

use interaction_core::session::Session;

use crate::prelude::*;
use crate::records::all_hubs;

#[derive(Clone, Copy)]
pub enum Direction {
    Sent,
    Received,
}

/// Bytes and packets, in each direction.
type Counts = [[u64; 2]; 2];

/// The counts of one second of ticks, and of the second before.
#[derive(Clone, Copy, Default)]
struct Meter {
    second: u64,
    current: Counts,
    last: Counts,
}

thread_local! {
    static METER: Cell<Meter> = Cell::default();
}

type Monitor = (&'static str, fn() -> f64);

const MONITORS: [Monitor; 5] = [
    ("InteractionSystem/bytes_sent", || meter().last[Direction::Sent as usize][0] as f64),
    ("InteractionSystem/packets_sent", || meter().last[Direction::Sent as usize][1] as f64),
    ("InteractionSystem/bytes_received", || meter().last[Direction::Received as usize][0] as f64),
    ("InteractionSystem/packets_received", || meter().last[Direction::Received as usize][1] as f64),
    ("InteractionSystem/interpolation_delay_ms", || {
        let delays =
            all_hubs().into_iter().filter_map(|hub| hub.read(Session::interpolation_delay));
        1000.0 * delays.fold(0.0, f64::max)
    }),
];

fn meter() -> Meter {
    let (engine, meter) = (Engine::singleton(), METER.get());
    let second = engine.get_physics_frames() / engine.get_physics_ticks_per_second().max(1) as u64;
    match second.wrapping_sub(meter.second) {
        0 => meter,
        1 => Meter { second, last: meter.current, ..Meter::default() },
        _ => Meter { second, ..Meter::default() },
    }
}

pub fn count(direction: Direction, size: usize) {
    let mut meter = meter();
    let [bytes, packets] = &mut meter.current[direction as usize];
    (*bytes, *packets) = (*bytes + size as u64, *packets + 1);
    METER.set(meter);
}

pub fn add() {
    for (name, read) in MONITORS.into_iter().filter(|_| !Engine::singleton().is_editor_hint()) {
        Performance::singleton()
            .add_custom_monitor(name, &Callable::from_fn(name, move |_| read()));
    }
}

/// Before the library is unloaded, as the monitors call into it.
pub fn remove() {
    for (name, _) in
        MONITORS.into_iter().filter(|&(name, _)| Performance::singleton().has_custom_monitor(name))
    {
        Performance::singleton().remove_custom_monitor(name);
    }
}
