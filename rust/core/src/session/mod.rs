//! One peer's whole part in a match, as a state machine.
//!
//! Time, packets and facts about the scene go in; events and packets come out. A tick is:
//!
//! 1. [`advance`](Session::advance) the clock, and [`receive`](Session::receive) what has come.
//! 2. [`describe_hand`](Session::describe_hand) for every hand, then
//!    [`send_requests`](Session::send_requests) and [`send_poses`](Session::send_poses).
//! 3. Answer each [`next_query`](Session::next_query) with [`conclude`](Session::conclude).
//! 4. [`expire`](Session::expire), and [`tick_use`](Session::tick_use) for every running use.
//! 5. [`flush`](Session::flush), and send the packets.
//!
//! Events can be polled after any call.

mod debug;
mod hands;
mod inventories;
mod link;
mod state;
mod targets;
mod traffic;
mod uses;

pub use self::hands::Posture;
pub use self::state::Session;
pub use self::traffic::Link;
pub use self::uses::Press;
pub use crate::net::replica::Playback;
pub use crate::net::requests::PredictionStage;
