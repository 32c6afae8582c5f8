//! What a session keeps about its connection and the peers on it.

use std::mem::Discriminant;

use crate::FastMap;
use crate::event::Fault;
use crate::net::protocol::{Allowance, Packer, ToServer};
use crate::scene::PeerId;

/// This machine's place in the network. `connection` tells one socket from the next.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Link {
    /// A host with no socket.
    #[default]
    Offline,
    /// A host that clients can join.
    Server { connection: i64 },
    /// `id` is the peer id that the server has given this machine.
    Client { connection: i64, id: PeerId },
}

#[derive(Debug, Default)]
pub(super) struct Sender {
    pub packets_this_tick: u32,
    pub bytes: Allowance,
    pub reported: Vec<Discriminant<Fault>>,
}

#[derive(Debug, Default)]
pub(super) struct Traffic {
    /// Every connected peer.
    pub senders: FastMap<PeerId, Sender>,
    pub reliable: Vec<ToServer>,
    pub unreliable: Vec<ToServer>,
    pub packer: Packer,
    /// Clients that speak another version, and have yet to be sent ours.
    pub mismatched_peers: Vec<PeerId>,
    pub next_hello: f64,
    /// The server speaks another version, and will never answer.
    pub version_mismatch: bool,
}

impl Traffic {
    pub fn tick(&mut self) {
        self.senders.values_mut().for_each(|sender| sender.packets_this_tick = 0);
    }
}
