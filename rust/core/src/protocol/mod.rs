//! What peers say to each other, and how it becomes bytes.

mod codec;
mod messages;
mod terms;
mod usage;

pub use codec::{DecodeError, Message, decode, encode};
pub use messages::*;
pub use terms::{Action, Phase, Rejection, ReleaseReason};
pub use usage::{Cue, Holding, Refusal, Reply, Wish};

/// The first byte of every packet. Raise it with any change to the bytes of a message.
pub const VERSION: u8 = 2;
/// The largest packet, which fits one datagram on any common path.
pub const MAX_PACKET_BYTES: usize = 1200;
/// The longest state or option id, in UTF-8.
pub const MAX_TEXT_BYTES: usize = 256;
/// The longest list of numbers in a value.
pub const MAX_NUMBERS: usize = 64;
/// The most hands in one pose message.
pub const MAX_HANDS_PER_MESSAGE: usize = 8;
/// The most requests that a hand may have waiting for an answer.
pub const MAX_PENDING_REQUESTS: usize = 32;
/// How far behind the newest sample remote motion is shown, so that there is a next one to head for.
pub const INTERPOLATION_DELAY: f64 = 0.08;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Channel {
    /// Arrives once and in order.
    Reliable,
    /// May be lost or overtaken.
    Unreliable,
}
