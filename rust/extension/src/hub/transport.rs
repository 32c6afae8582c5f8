//! Follows the connection, and carries the session's packets over it.

use std::cell::{Cell, RefCell};

use godot::classes::enet_packet_peer::PeerState;
use godot::classes::multiplayer_peer::ConnectionStatus;
use godot::classes::{
    ENetMultiplayerPeer, MultiplayerApi, OfflineMultiplayerPeer, RandomNumberGenerator,
};
use godot::prelude::*;
use interaction_core::net::protocol::{Channel, Conditions, DelayLine};
use interaction_core::scene::PeerId;
use interaction_core::session::Link;

use super::Hub;
use super::monitors::{Direction, count};
use crate::engine::casts::Cast;
use crate::engine::settings::{self, STREAM_BUDGET};

struct Packet {
    to: PeerId,
    channel: Channel,
    bytes: PackedByteArray,
}

/// Packets pass through a simulated link, which is perfect unless a client's developer says otherwise.
#[derive(Default)]
pub struct Transport {
    incoming: RefCell<DelayLine<(PeerId, PackedByteArray)>>,
    outgoing: RefCell<DelayLine<Packet>>,
    conditions: Cell<Conditions>,
    /// The game's own random numbers must not depend on the simulator.
    dice: RefCell<Option<Gd<RandomNumberGenerator>>>,
}

impl Transport {
    fn post<T>(&self, line: &RefCell<DelayLine<T>>, packet: T, channel: Channel, now: f64) {
        let conditions = self.conditions.get();
        let roll = |()| {
            self.dice.borrow_mut().get_or_insert_with(RandomNumberGenerator::new_gd).randf().into()
        };
        let dice = if conditions == Conditions::default() { [0.0; 2] } else { [(); 2].map(roll) };
        line.borrow_mut().push(packet, channel, now, conditions, dice);
    }
}

fn link_of(api: Gd<MultiplayerApi>) -> Option<Link> {
    let peer = api.get_multiplayer_peer()?;
    if peer.is_a::<OfflineMultiplayerPeer>()
        || peer.get_connection_status() == ConnectionStatus::DISCONNECTED
    {
        return None;
    }
    let connection = peer.instance_id().to_i64();
    Some(match PeerId(peer.get_unique_id()) {
        PeerId::SERVER => Link::Server { connection },
        id => Link::Client { connection, id },
    })
}

/// ENet lists a peer that has been told to go until it has gone, and logs errors when it is sent to.
fn staying_peers(api: Gd<MultiplayerApi>) -> Vec<PeerId> {
    let enet =
        api.get_multiplayer_peer().and_then(|peer| peer.try_cast::<ENetMultiplayerPeer>().ok());
    let serves = enet.as_ref().is_some_and(|enet| enet.get_unique_id() == PeerId::SERVER.0);
    // A client has no ENet peer for the other clients.
    let stays = |&id: &PeerId| match enet.as_ref().filter(|_| serves || id == PeerId::SERVER) {
        Some(enet) => {
            enet.get_peer(id.0).is_some_and(|peer| peer.get_state() == PeerState::CONNECTED)
        }
        None => true,
    };
    api.get_peers().as_slice().iter().copied().map(PeerId).filter(stays).collect()
}

impl Hub {
    pub(super) fn refresh_link(&self) {
        // A root that is between two parents has no API, and has not lost its connection.
        let Some(api) = self.api() else { return };
        let link = link_of(api).unwrap_or(Link::Offline);
        if self.session(|session| session.link()) != link {
            self.abandon_debug();
            self.transport.incoming.take();
            self.transport.outgoing.take();
            self.transport.conditions.take();
            self.session(|session| session.set_link(link));
        }
    }

    fn refresh_peers(&self) {
        self.refresh_link();
        let online = self.session(|session| session.link() != Link::Offline);
        let peers = self.api().filter(|_| online).map(staying_peers).unwrap_or_default();
        self.session(|session| session.set_peers(&peers));
    }

    /// Reads the settings that the tick's traffic goes by.
    pub(super) fn tune_link(&self) {
        let link = self.session(|session| session.link());
        let is_client = matches!(link, Link::Client { .. });
        self.transport.conditions.set(if is_client {
            settings::simulated_link()
        } else {
            Conditions::default()
        });
        if matches!(link, Link::Server { .. }) {
            let budget = STREAM_BUDGET.get();
            self.session(|session| session.set_stream_budget(budget));
        }
    }

    pub(super) fn accept_packet(&self, from: PeerId, channel: Channel, packet: PackedByteArray) {
        // It is for the connection that there is now.
        self.refresh_link();
        count(Direction::Received, packet.len());
        self.transport.post(
            &self.transport.incoming,
            (from, packet),
            channel,
            self.session(|session| session.now()),
        );
    }

    pub(super) fn receive_packets(&self) {
        self.refresh_peers();
        let now = self.session(|session| session.now());
        while let Some((peer, packet)) = self.transport.incoming.borrow_mut().pop(now) {
            self.session(|session| session.receive(peer, packet.as_slice()));
        }
    }

    pub fn send_packets(&self) {
        // A handler may have closed a connection in this tick, and sending on it is an error.
        self.refresh_peers();
        let mut packets = Vec::new();
        let now = self.session(|session| {
            session.flush(|to, channel, bytes| {
                packets.push(Packet { to, channel, bytes: bytes.into() })
            });
            session.now()
        });
        for packet in packets {
            let channel = packet.channel;
            self.transport.post(&self.transport.outgoing, packet, channel, now);
        }
        let next = || self.transport.outgoing.borrow_mut().pop(now);
        while let Some(packet) = next() {
            let Some(mut endpoint) = self.endpoint.get().and_then(|endpoint| endpoint.in_tree())
            else {
                continue;
            };
            let method = match packet.channel {
                Channel::Reliable => "reliable",
                Channel::Unreliable => "unreliable",
            };
            if self.session(|session| session.is_connected_to(packet.to)) {
                count(Direction::Sent, packet.bytes.len());
                endpoint.rpc_id(packet.to.0.into(), method, vslice![packet.bytes]);
            }
        }
    }
}
