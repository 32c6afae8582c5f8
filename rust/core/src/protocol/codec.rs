//! A packet is the version byte and then any number of postcard messages.

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{MAX_PACKET_BYTES, VERSION};

pub trait Message: Serialize + DeserializeOwned {
    /// Whether a decoded message is within the limits that its type cannot express.
    fn is_well_formed(&self) -> bool;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum DecodeError {
    #[error(
        "it speaks protocol version {0}, and this game speaks version {VERSION}; run the same version of Interaction System on both"
    )]
    Version(u8),
    #[error("it sent a packet of {0} bytes, and the limit is {MAX_PACKET_BYTES}")]
    TooLong(usize),
    #[error("it sent a malformed packet")]
    Malformed,
}

/// Reads a whole packet, or nothing of it.
pub fn decode<M: Message>(packet: &[u8]) -> Result<Vec<M>, DecodeError> {
    let mut rest = match packet {
        _ if packet.len() > MAX_PACKET_BYTES => return Err(DecodeError::TooLong(packet.len())),
        [] => return Err(DecodeError::Malformed),
        [VERSION, rest @ ..] => rest,
        [version, ..] => return Err(DecodeError::Version(*version)),
    };
    let mut messages = Vec::new();
    while !rest.is_empty() {
        match postcard::take_from_bytes::<M>(rest) {
            Ok((message, after)) if message.is_well_formed() => {
                messages.push(message);
                rest = after;
            }
            _ => return Err(DecodeError::Malformed),
        }
    }
    Ok(messages)
}

/// Packs messages, in order, into as few packets as will hold them.
pub fn encode<'a, M: Message + 'a>(messages: impl IntoIterator<Item = &'a M>) -> Vec<Vec<u8>> {
    let mut packets: Vec<Vec<u8>> = Vec::new();
    let mut buffer = [0; MAX_PACKET_BYTES - 1];
    for message in messages {
        let Ok(bytes) = postcard::to_slice(message, &mut buffer) else {
            debug_assert!(false, "the text limit keeps every message within one packet");
            continue;
        };
        match packets.last_mut() {
            Some(packet) if packet.len() + bytes.len() <= MAX_PACKET_BYTES => {
                packet.extend_from_slice(bytes);
            }
            _ => packets.push([&[VERSION], &*bytes].concat()),
        }
    }
    packets
}
