//! What a hub keeps about its connection.

use std::collections::BTreeMap;

use godot::classes::{MultiplayerApi, RandomNumberGenerator};
use interaction_core::net::protocol::{Channel, Conditions, DebugCommand, DelayLine};
use interaction_core::scene::PeerId;

use crate::prelude::*;

pub struct Packet {
    /// The sender of one that comes in, or the receiver of one that goes out.
    pub peer: PeerId,
    pub channel: Channel,
    pub bytes: PackedByteArray,
}

/// Packets pass through a simulated link, which is perfect unless a client's developer says otherwise.
#[derive(Default)]
pub struct Connection {
    /// The root's API, as last looked up.
    pub api: Option<Gd<MultiplayerApi>>,
    /// A packet has come since packets were last taken in.
    pub is_receiving: bool,
    pub incoming: DelayLine<Packet>,
    pub outgoing: DelayLine<Packet>,
    /// Reliable packets for which the socket has had no room so far.
    pub held_up: Vec<Packet>,
    pub conditions: Conditions,
    /// This peer's debug commands that have no whole answer yet, each with its lines so far.
    pub debug_pending: BTreeMap<u32, (Callable, Vec<String>)>,
    /// On the server, the debug commands to run in the tick.
    pub debug_asked: Vec<(PeerId, u32, DebugCommand)>,
    /// The game's own random numbers must not depend on the simulator.
    dice: Option<Gd<RandomNumberGenerator>>,
}

impl Connection {
    pub fn post(&mut self, packet: Packet, is_incoming: bool, now: f64) {
        let mut roll =
            || self.dice.get_or_insert_with(RandomNumberGenerator::new_gd).randf().into();
        let dice =
            if self.conditions == Conditions::default() { [0.0; 2] } else { [roll(), roll()] };
        let (line, channel) =
            (if is_incoming { &mut self.incoming } else { &mut self.outgoing }, packet.channel);
        line.push(packet, channel, now, self.conditions, dice);
    }
}
