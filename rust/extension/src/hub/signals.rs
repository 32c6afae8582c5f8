//! Emits the queued signals when that is safe, and takes in what their handlers have done.

use super::events::{Running, apply_events};
use super::registry::sweep_departures;
use super::transport::refresh_link;
use crate::records::Hub;

/// Handlers that keep raising each other's signals get this many a turn, and cannot hang the game.
const MAX_SIGNALS_PER_TURN: usize = 50_000;

/// Signals that a handler raises follow when it has returned.
pub fn emit_signals(hub: &Hub) {
    apply_events(hub);
    let Some(_running) = Running::start(&hub.loops.emits_signals) else { return };
    for _ in 0..MAX_SIGNALS_PER_TURN {
        let Some(call) = hub.schedule.borrow_mut().calls.pop_front() else { return };
        call();
        sweep_departures(hub);
        apply_events(hub);
    }
}

/// Takes in what scripts have done since the hub last ran, so that they see its result at once.
///
/// It calls no handler or virtual: the signals wait for [`emit_signals`].
pub fn catch_up(hub: &Hub) {
    refresh_link(hub);
    catch_up_with_nodes(hub);
}

/// As [`catch_up`] for a getter, which leaves the connection to the next tick or frame.
pub fn catch_up_with_nodes(hub: &Hub) {
    sweep_departures(hub);
    apply_events(hub);
}
