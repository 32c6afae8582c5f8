//! A packet is the version byte and then any number of postcard messages.

use std::{iter, mem};

use serde::{Deserialize, Serialize};

use super::{MAX_PACKET_BYTES, VERSION};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Channel {
    /// Arrives once and in order.
    Reliable,
    /// May be lost or overtaken.
    Unreliable,
}

pub trait Message: Serialize {
    /// The largest packet of these that is read.
    const LONGEST_PACKET: usize = MAX_PACKET_BYTES;

    /// Whether a decoded message is within the limits that its type cannot express.
    fn is_well_formed(&self) -> bool;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum DecodeError {
    #[error(
        "it speaks protocol version {0}, and this game speaks version {VERSION}; run the same version of Interaction System on both"
    )]
    Version(u8),
    #[error("it sent a packet of {0} bytes, and the limit is {1}")]
    TooLong(usize, usize),
    #[error("it sent a malformed packet")]
    Malformed,
}

/// The messages of a whole packet, or none of them. Reading twice avoids storing them.
pub fn decode<'a, M: Message + Deserialize<'a>>(
    packet: &'a [u8],
) -> Result<impl Iterator<Item = M>, DecodeError> {
    let body = match packet {
        _ if packet.len() > M::LONGEST_PACKET => {
            return Err(DecodeError::TooLong(packet.len(), M::LONGEST_PACKET));
        }
        [] => return Err(DecodeError::Malformed),
        [VERSION, body @ ..] => body,
        [version, ..] => return Err(DecodeError::Version(*version)),
    };
    let is_sound =
        read::<M>(body).all(|message| message.is_some_and(|message| message.is_well_formed()));
    is_sound.then(|| read(body).flatten()).ok_or(DecodeError::Malformed)
}

/// Ends with None where the bytes are no message.
fn read<'a, M: Deserialize<'a>>(mut rest: &'a [u8]) -> impl Iterator<Item = Option<M>> {
    iter::from_fn(move || {
        let taken = postcard::take_from_bytes(Some(rest).filter(|rest| !rest.is_empty())?).ok();
        rest = taken.as_ref().map_or(&[], |&(_, after)| after);
        Some(taken.map(|(message, _)| message))
    })
}

/// Packs messages, in order, into as few packets as will hold them.
#[derive(Debug, Default)]
pub struct Packer {
    packet: Vec<u8>,
    message: Vec<u8>,
}

/// Takes the packets that a [`Packer`] has filled.
pub trait Sink: FnMut(&[u8]) {}

impl<F: FnMut(&[u8])> Sink for F {}

/// Adds the bytes of a message to `bytes`.
pub fn append(message: &impl Message, bytes: &mut Vec<u8>) {
    *bytes = postcard::to_extend(message, mem::take(bytes)).unwrap_or_default();
}

impl Packer {
    pub fn push(&mut self, message: &impl Message, send: &mut impl Sink) {
        let mut bytes = mem::take(&mut self.message);
        bytes.clear();
        bytes.reserve(MAX_PACKET_BYTES);
        append(message, &mut bytes);
        self.push_encoded(&bytes, send);
        self.message = bytes;
    }

    /// For what [`append`] has written once for many receivers.
    pub fn push_encoded(&mut self, messages: &[u8], send: &mut impl Sink) {
        if self.packet.len() + messages.len() > MAX_PACKET_BYTES {
            self.finish(send);
        }
        if self.packet.is_empty() {
            self.packet.reserve(MAX_PACKET_BYTES);
            self.packet.push(VERSION);
        }
        self.packet.extend_from_slice(messages);
    }

    /// Sends the packet that is being filled, if there is one.
    pub fn finish(&mut self, send: &mut impl Sink) {
        if !self.packet.is_empty() {
            send(&self.packet);
            self.packet.clear();
        }
    }

    pub fn pack<'a, M: Message + 'a>(
        &mut self,
        messages: impl IntoIterator<Item = &'a M>,
        mut send: impl Sink,
    ) {
        for message in messages {
            self.push(message, &mut send);
        }
        self.finish(&mut send);
    }
}
