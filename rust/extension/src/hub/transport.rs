//! Follows the connection, and carries the session's packets over it.

use std::{iter, mem};

use godot::classes::enet_packet_peer::PeerState;
use godot::classes::multiplayer_peer::ConnectionStatus;
use godot::classes::web_socket_peer::State;
use godot::classes::{
    ENetMultiplayerPeer, MultiplayerApi, OfflineMultiplayerPeer, WebSocketMultiplayerPeer,
};
use interaction_core::net::protocol::{Channel, Conditions};
use interaction_core::scene::PeerId;
use interaction_core::session::Link;

use super::monitors::{Direction, count};
use crate::engine::settings::Settings;
use crate::prelude::*;
use crate::records::{Hub, Packet};

/// The most lines in the answer to a debug command.
pub const MAX_DEBUG_LINES: usize = 100;

fn link_of(api: &Gd<MultiplayerApi>) -> Option<Link> {
    let peer = api.get_multiplayer_peer()?;
    if peer.is_a::<OfflineMultiplayerPeer>()
        || peer.get_connection_status() == ConnectionStatus::DISCONNECTED
    {
        return None;
    }
    let connection = peer.instance_id_unchecked().to_i64();
    Some(match PeerId(peer.get_unique_id()) {
        PeerId::SERVER => Link::Server { connection },
        id => Link::Client { connection, id },
    })
}

/// The sockets that need more care than `MultiplayerPeer` takes.
enum Transport {
    ENet(Gd<ENetMultiplayerPeer>),
    WebSocket(Gd<WebSocketMultiplayerPeer>),
    Other,
}

impl Transport {
    fn of(hub: &Hub) -> Self {
        let peer = hub.connection.borrow().api.as_ref().and_then(|api| api.get_multiplayer_peer());
        match peer {
            Some(peer) if peer.is_a::<ENetMultiplayerPeer>() => Self::ENet(peer.cast()),
            Some(peer) if peer.is_a::<WebSocketMultiplayerPeer>() => Self::WebSocket(peer.cast()),
            _ => Self::Other,
        }
    }

    /// A peer that has been told to go is listed until it has gone, and sending to it logs errors.
    fn is_open_to(&self, id: PeerId) -> bool {
        match self {
            Self::ENet(enet) => {
                enet.get_peer(id.0).is_some_and(|peer| peer.get_state() == PeerState::CONNECTED)
            }
            Self::WebSocket(sockets) => {
                sockets.get_peer(id.0).is_some_and(|peer| peer.get_ready_state() == State::OPEN)
            }
            Self::Other => true,
        }
    }

    /// A WebSocket drops what does not fit its buffer. Unreliable packets leave most of that to others.
    fn has_room(&self, Packet { peer, channel, bytes }: &Packet) -> bool {
        let Self::WebSocket(sockets) = self else { return true };
        sockets.get_peer(peer.0).is_some_and(|socket| {
            let (used, size) =
                (socket.get_current_outbound_buffered_amount(), socket.get_outbound_buffer_size());
            let share = if *channel == Channel::Reliable { size / 4 * 3 } else { size / 4 };
            socket.get_ready_state() == State::OPEN
                && (used == 0 || used + bytes.len() as i32 <= share)
        })
    }
}

/// Looks the root's API up again. A root that is between two parents keeps the one that it had.
pub fn refresh_api(hub: &Hub) {
    if let Some(api) = hub.root.in_tree().and_then(|root| root.get_multiplayer()) {
        hub.connection.borrow_mut().api = Some(api);
    }
}

pub fn refresh_link(hub: &Hub) {
    // The tree keeps an API until the game replaces it.
    if hub.connection.borrow().api.as_ref().is_none_or(|api| api.get_reference_count() == 1) {
        refresh_api(hub);
    }
    let Some(link) = hub.connection.borrow().api.as_ref().map(link_of) else { return };
    let link = link.unwrap_or_default();
    if hub.read(|session| session.link()) != link {
        abandon_debug(hub);
        let connection = &mut *hub.connection.borrow_mut();
        (connection.incoming, connection.outgoing, connection.held_up, connection.conditions) =
            Default::default();
        hub.session(|session| session.set_link(link));
    }
}

/// Only before sending does it matter whether a known peer is leaving.
fn refresh_peers(hub: &Hub, to_send: bool) {
    let api = hub.is_online().then(|| hub.connection.borrow().api.clone()).flatten();
    let is_trusted = |peer| !to_send && hub.read(|session| session.is_connected_to(peer));
    let listed = api.map(|api| api.get_peers()).unwrap_or_default();
    let (mut peers, mut transport): (Vec<_>, _) =
        (listed.as_slice().iter().copied().map(PeerId).collect(), None);
    // A client has no socket to the other clients.
    let is_relayed = |peer| !hub.is_server() && peer != PeerId::SERVER;
    peers.retain(|&peer| {
        is_trusted(peer)
            || is_relayed(peer)
            || transport.get_or_insert_with(|| Transport::of(hub)).is_open_to(peer)
    });
    hub.session(|session| session.set_peers(&peers));
}

/// Takes over the settings that the tick's traffic goes by.
pub fn tune_link(hub: &Hub, settings: &Settings) {
    let is_client = !hub.is_server();
    hub.connection.borrow_mut().conditions =
        if is_client { settings.simulated_link } else { Conditions::default() };
    hub.session(|session| session.set_stream_budget(settings.stream_budget));
}

pub fn accept_packet(hub: &Hub, channel: Channel, bytes: PackedByteArray) {
    // The packet is for the connection that there is now. Others of the same poll follow at once.
    if !mem::replace(&mut hub.connection.borrow_mut().is_receiving, true) {
        refresh_api(hub);
        refresh_link(hub);
    }
    let Some(sender) = hub.connection.borrow().api.as_ref().map(|api| api.get_remote_sender_id())
    else {
        return;
    };
    count(Direction::Received, bytes.len());
    let packet = Packet { peer: PeerId(sender), channel, bytes };
    hub.connection.borrow_mut().post(packet, true, hub.read(|session| session.now()));
}

/// The link must have been refreshed since a script last ran.
pub fn receive_packets(hub: &Hub) {
    hub.connection.borrow_mut().is_receiving = false;
    refresh_peers(hub, false);
    let now = hub.read(|session| session.now());
    while let Some(packet) = hub.connection.borrow_mut().incoming.pop(now) {
        hub.session(|session| session.receive(packet.peer, packet.bytes.as_slice()));
    }
}

pub fn send_packets(hub: &Hub) {
    // A handler may have closed a connection in this tick, and sending on it is an error.
    if hub.is_online() {
        refresh_link(hub);
    }
    refresh_peers(hub, true);
    let now = hub.read(|session| session.now());
    hub.session(|session| {
        let connection = &mut *hub.connection.borrow_mut();
        session.flush(|peer, channel, bytes| {
            connection.post(Packet { peer, channel, bytes: bytes.into() }, false, now)
        });
    });
    let (held_up, mut transport) = (mem::take(&mut hub.connection.borrow_mut().held_up), None);
    let (next, mut full) = (|| hub.connection.borrow_mut().outgoing.pop(now), Vec::new());
    for packet in held_up.into_iter().chain(iter::from_fn(next)) {
        let Packet { peer, channel, ref bytes } = packet;
        let Some(mut endpoint) =
            hub.endpoint().filter(|_| hub.read(|session| session.is_connected_to(peer)))
        else {
            continue;
        };
        if !full.contains(&peer)
            && transport.get_or_insert_with(|| Transport::of(hub)).has_room(&packet)
        {
            count(Direction::Sent, bytes.len());
            let method = if channel == Channel::Reliable { "reliable" } else { "unreliable" };
            endpoint.rpc_id(peer.0.into(), method, vslice![*bytes]);
        } else if channel == Channel::Reliable {
            full.extend((!full.contains(&peer)).then_some(peer));
            hub.connection.borrow_mut().held_up.push(packet);
        }
    }
}

pub fn disconnect(hub: &Hub, peer: PeerId) {
    let socket = hub.connection.borrow().api.as_ref().and_then(|api| api.get_multiplayer_peer());
    if let Some(mut socket) = socket.filter(|_| hub.read(|session| session.is_connected_to(peer))) {
        hub.later(move || socket.disconnect_peer(peer.0));
    }
}

/// One line of the answer to a debug command has come. The last has a `verdict`.
pub fn take_debug_line(hub: &Hub, id: u32, text: String, verdict: Option<bool>) {
    let pending = &mut hub.connection.borrow_mut().debug_pending;
    if let Some((_, lines)) =
        pending.get_mut(&id).filter(|(_, lines)| lines.len() <= MAX_DEBUG_LINES)
    {
        lines.push(text);
    }
    if let Some(allowed) = verdict
        && let Some((on_answer, lines)) = pending.remove(&id)
    {
        answer_debug(&on_answer, allowed, &lines.join("\n"));
    }
}

pub fn abandon_debug(hub: &Hub) {
    let connection = &mut *hub.connection.borrow_mut();
    connection.debug_asked.clear();
    for (on_answer, _) in mem::take(&mut connection.debug_pending).into_values() {
        answer_debug(&on_answer, false, "The connection changed before the server answered.");
    }
}

pub fn answer_debug(on_answer: &Callable, allowed: bool, text: &str) {
    if on_answer.is_valid() {
        on_answer.call_deferred(vslice![allowed, text]);
    }
}
