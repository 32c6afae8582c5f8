//! The protocol's version, and the most that a peer may send.

use super::allowance::Rate;

/// The first byte of every packet. Raise it with any change to the bytes of a message.
pub const VERSION: u8 = 7;
/// The largest packet, which fits one datagram on any common path.
pub const MAX_PACKET_BYTES: usize = 1200;
/// A server's message that is larger goes alone and reliably, in a packet of up to this size.
pub const MAX_LONG_PACKET_BYTES: usize = 20_000;

/// The longest list of numbers in a value.
pub const MAX_NUMBERS: usize = 256;
/// The most hands in one pose message.
pub const MAX_HANDS_PER_MESSAGE: usize = 8;
/// The most requests that a hand may have waiting for an answer.
pub const MAX_PENDING_REQUESTS: usize = 32;
/// The most packets that a client may send in one tick. An honest one sends two, and this allows
/// for a server that has stalled for seconds.
pub const MAX_PACKETS_PER_TICK: u32 = 512;
/// What a client may send in a second, and at once. Two hands at the default rate need 1%.
pub const BYTE_RATE: Rate = Rate { per_second: 256_000.0, burst: 512_000.0 };
/// How many of a client's requests are looked into, each of which costs physics queries.
pub const REQUEST_RATE: Rate = Rate { per_second: 240.0, burst: 256.0 };

/// How much reliable data a client may be behind by. A join to 250,000 moved items fits.
pub const MAX_BACKLOG_BYTES: usize = 16_000_000;
