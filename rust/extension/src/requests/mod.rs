//! What a hand of this peer asks of the server, and what it shows before the answer.

mod grips;
mod presses;

pub use grips::{adjust, grab, place, release, switch};
pub use presses::{press, repeat, subject_of_use};
