//! Follows the connection, and carries the session's packets over it.

use std::mem;

use godot::classes::enet_packet_peer::PeerState;
use godot::classes::multiplayer_peer::ConnectionStatus;
use godot::classes::{ENetMultiplayerPeer, MultiplayerApi, OfflineMultiplayerPeer};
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

/// ENet lists a peer that has been told to go until it has gone, and logs errors when it is sent to.
fn staying_peers(api: &Gd<MultiplayerApi>, is_trusted: impl Fn(PeerId) -> bool) -> Vec<PeerId> {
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
    let mut peers: Vec<_> = api.get_peers().as_slice().iter().copied().map(PeerId).collect();
    peers.retain(|id| is_trusted(*id) || stays(id));
    peers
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
        (connection.incoming, connection.outgoing, connection.conditions) = Default::default();
        hub.session(|session| session.set_link(link));
    }
}

/// Only before sending does it matter whether a known peer is leaving.
fn refresh_peers(hub: &Hub, to_send: bool) {
    let api = hub.is_online().then(|| hub.connection.borrow().api.clone()).flatten();
    let is_trusted = |peer| !to_send && hub.read(|session| session.is_connected_to(peer));
    let peers = api.map(|api| staying_peers(&api, is_trusted)).unwrap_or_default();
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
    let next = || hub.connection.borrow_mut().outgoing.pop(now);
    while let Some(Packet { peer, channel, bytes }) = next() {
        if let Some(mut endpoint) =
            hub.endpoint().filter(|_| hub.read(|session| session.is_connected_to(peer)))
        {
            count(Direction::Sent, bytes.len());
            let method = if channel == Channel::Reliable { "reliable" } else { "unreliable" };
            endpoint.rpc_id(peer.0.into(), method, vslice![bytes]);
        }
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
