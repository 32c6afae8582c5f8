//! What a hub does: it registers nodes, ticks them, carries their traffic and emits their signals.
//!
//! It works by *ask, commit, tell*. Scripts and the world are asked first; the session checks the
//! answers and commits; its events are applied to the nodes at once, and their signals are queued
//! and emitted last.

mod absence;
mod debug;
mod endpoint;
mod events;
mod instances;
mod inventory_queries;
pub mod missing;
pub mod monitors;
mod pressed;
mod queries;
mod registry;
mod remade;
mod reset;
mod signals;
mod taken_out;
mod tick;
mod tombstones;
mod transport;

pub use absence::note_freed_aside;
pub use debug::request_debug;
pub use events::apply_events;
pub use instances::{enter, hub_of, maintain_all, open_default};
pub use registry::{evict, exit, introduce_early, note_first_path};
pub use reset::{interrupt_lasting_use, reset, reset_all};
pub use signals::{catch_up, catch_up_with_nodes, emit_signals};
pub use transport::send_packets;
