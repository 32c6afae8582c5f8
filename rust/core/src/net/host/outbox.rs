//! Paces what one client is sent reliably.
//!
//! A transport may drop even reliable data that does not fit its buffer, and need not say so. So
//! only a window's worth is under way at a time, and the client says how far it has read.

use std::collections::VecDeque;
use std::mem;

use crate::net::protocol::{MAX_BACKLOG_BYTES, Packer, Sink, ToClient};

/// Half of a `WebSocketMultiplayerPeer`'s default buffer, which the game's own packets share.
const WINDOW: u64 = 32_000;
/// A checkpoint follows every so many bytes. With the longest packet, they fit the window.
const CHECKPOINT_BYTES: u64 = 8_000;
/// A checkpoint is repeated after so many flushes, as the flood limit may have dropped its answer.
const PATIENCE: u32 = 60;

#[derive(Debug, Default)]
pub struct Outbox {
    backlog: VecDeque<Vec<u8>>,
    backlog_bytes: usize,
    /// Counts of bytes since the client joined.
    sent: u64,
    last_checkpoint: u64,
    received: u64,
    /// What the client was last told.
    is_behind: bool,
    flushes_since_checkpoint: u32,
}

impl Outbox {
    /// Queues the messages behind the backlog, and sends as much as the window allows.
    pub fn send<'a, 'b: 'a>(
        &mut self,
        messages: impl IntoIterator<Item = &'a ToClient<'b>>,
        packer: &mut Packer,
        mut send: impl Sink,
    ) {
        packer.pack(messages, |packet: &[u8]| {
            self.backlog_bytes += packet.len();
            self.backlog.push_back(packet.to_vec());
        });
        while let Some(packet) = self
            .backlog
            .pop_front_if(|packet| self.sent - self.received + packet.len() as u64 <= WINDOW)
        {
            send(&packet);
            self.backlog_bytes -= packet.len();
            self.sent += packet.len() as u64;
            if self.sent - self.last_checkpoint >= CHECKPOINT_BYTES {
                self.checkpoint(packer, &mut send);
            }
        }
        let was_behind = mem::replace(&mut self.is_behind, !self.backlog.is_empty());
        self.flushes_since_checkpoint += u32::from(self.is_behind);
        if self.is_behind != was_behind || self.flushes_since_checkpoint >= PATIENCE {
            self.checkpoint(packer, &mut send);
        }
    }

    fn checkpoint(&mut self, packer: &mut Packer, send: impl Sink) {
        (self.last_checkpoint, self.flushes_since_checkpoint) = (self.sent, 0);
        packer.pack([&ToClient::Checkpoint { sent: self.sent, is_behind: self.is_behind }], send);
    }

    pub fn note_received(&mut self, bytes: u64) {
        self.received = bytes.clamp(self.received, self.sent);
    }

    /// Whether moving items would only take the link from what the client lacks to show them.
    pub fn is_far_behind(&self) -> bool {
        self.backlog_bytes as u64 > WINDOW
    }

    pub fn is_overfull(&self) -> bool {
        self.backlog_bytes > MAX_BACKLOG_BYTES
    }
}
