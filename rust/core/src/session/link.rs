//! Connections: becoming host or client, and the packets in between.

use std::mem;

use super::state::{Role, Session};
use super::traffic::{Link, Traffic};
use crate::event::{Event, Fault};
use crate::net::host::Host;
use crate::net::protocol::{
    BYTE_RATE, Channel, DecodeError, MAX_PACKET_BYTES, MAX_PACKETS_PER_TICK, ToServer, VERSION,
    decode,
};
use crate::net::replica::Replica;
use crate::scene::{HandId, PeerId};

/// A hello is lost if the server's hub does not exist yet, so it is repeated.
const HELLO_INTERVAL: f64 = 1.0;

impl Session {
    pub fn link(&self) -> Link {
        self.link
    }

    pub fn is_online(&self) -> bool {
        self.link != Link::Offline
    }

    pub fn is_connected_to(&self, peer: PeerId) -> bool {
        self.traffic.senders.contains_key(&peer)
    }

    pub fn me(&self) -> PeerId {
        match self.link {
            Link::Client { id, .. } => id,
            Link::Offline | Link::Server { .. } => PeerId::SERVER,
        }
    }

    pub fn set_link(&mut self, link: Link) {
        if link == self.link {
            return;
        }
        self.set_peers(&[]);
        self.traffic = Traffic::default();
        let hands: Vec<HandId> = self.scene.hands.keys().copied().collect();
        match (&self.role, link) {
            (Role::Host(_), Link::Offline) => {}
            // Items describe themselves only while there is somebody to tell.
            (Role::Host(_), Link::Server { .. }) => self.events.push_back(Event::Resynced),
            (_, Link::Client { .. }) => {
                self.on_host(|host| hands.iter().for_each(|&hand| host.reset_hand(hand)));
                self.change_role(Role::Client(Replica::default()), &hands);
            }
            (Role::Client(_), _) => self.take_over(&hands),
        }
        self.link = link;
        if link != Link::Offline {
            for hand in hands {
                self.restore_controller(hand);
            }
        }
    }

    /// Becomes the host. This peer's hands stay its own and keep the items that they were not
    /// letting go of. The others drop theirs.
    fn take_over(&mut self, hands: &[HandId]) {
        let mut host = Host::default();
        let me = self.me();
        if let Some(replica) = self.role.replica().filter(|replica| replica.welcomed) {
            for hand in self.scene.hands.values_mut() {
                hand.controller =
                    if hand.controller == me { PeerId::SERVER } else { PeerId::NOBODY };
            }
            let mut slotted: Vec<_> = replica
                .slotted_items()
                .filter_map(|item| Some((item, replica.stowage(item)?)))
                .collect();
            slotted.sort_by_key(|(_, stowage)| stowage.order);
            slotted.into_iter().for_each(|(item, stowage)| host.stow(item, stowage.slot));
            let held = hands.iter().filter_map(|&hand| replica.held_by(hand));
            for target in held.filter(|&held| !self.requests.awaits_grip_answer(held)) {
                // In the holders' order, so that the primary hand stays primary.
                for id in replica.holders(target) {
                    let own =
                        self.scene.hands.get(&id).filter(|hand| hand.controller == PeerId::SERVER);
                    own.into_iter().for_each(|hand| host.adopt(target, id, hand.facts.pawn));
                }
            }
        } else {
            // Those of peer 1 may be this player's too, from before the attempt to join.
            let own = self.scene.hands.values_mut().filter(|hand| hand.controller == me);
            own.for_each(|hand| hand.controller = PeerId::SERVER);
        }
        self.change_role(Role::Host(host), hands);
    }

    fn change_role(&mut self, role: Role, hands: &[HandId]) {
        self.gather_events();
        hands.iter().for_each(|&hand| self.requests.abandon(hand));
        self.requests.unsent.clear();
        self.role = role;
        self.events.push_back(Event::Resynced);
    }

    /// Says who is connected. The hands of a client that has left drop what they hold.
    pub fn set_peers(&mut self, peers: &[PeerId]) {
        let known = &self.traffic.senders;
        if known.len() == peers.len() && peers.iter().all(|peer| known.contains_key(peer)) {
            return;
        }
        self.traffic.senders.retain(|peer, _| peers.contains(peer));
        for &peer in peers {
            self.traffic.senders.entry(peer).or_default();
        }
        let Role::Host(host) = &mut self.role else { return };
        host.had_hand_removed.retain(|peer| peers.contains(peer));
        host.allowances.retain(|peer, _| peers.contains(peer));
        for gone in host.feed.peers().filter(|peer| !peers.contains(peer)).collect::<Vec<_>>() {
            host.feed.drop_peer(gone);
            for (&id, _) in self.scene.hands.iter().filter(|(_, hand)| hand.controller == gone) {
                host.reset_hand(id);
            }
        }
    }

    pub fn receive(&mut self, from: PeerId, packet: &[u8]) {
        let expected = match self.link {
            Link::Offline => false,
            Link::Server { .. } => from != PeerId::SERVER,
            // Clients can reach each other through the server's relay. None of that counts.
            Link::Client { .. } => from == PeerId::SERVER,
        };
        if expected && self.is_connected_to(from) {
            self.read(from, packet).unwrap_or_else(|fault| self.report(from, fault));
        }
    }

    fn read(&mut self, from: PeerId, packet: &[u8]) -> Result<(), Fault> {
        match &mut self.role {
            Role::Host(host) => {
                let sender = self.traffic.senders.entry(from).or_default();
                sender.packets_this_tick = sender.packets_this_tick.saturating_add(1);
                // An oversized packet is never read, so it costs only the limit.
                let size = packet.len().min(MAX_PACKET_BYTES) as f64;
                if sender.packets_this_tick > MAX_PACKETS_PER_TICK
                    || !sender.bytes.spend(size, BYTE_RATE, self.now)
                {
                    return Err(Fault::Flood);
                }
                let mut outcome = Ok(());
                for message in decode(packet)? {
                    outcome = outcome.and(host.receive(from, message, &self.scene, self.now));
                }
                outcome
            }
            Role::Client(replica) => {
                replica.bind(&self.scene);
                for message in decode(packet)? {
                    replica.receive(message, &self.scene, self.now);
                }
                Ok(())
            }
        }
    }

    fn report(&mut self, peer: PeerId, fault: Fault) {
        let reported = &mut self.traffic.senders.entry(peer).or_default().reported;
        if reported.contains(&mem::discriminant(&fault)) {
            return;
        }
        reported.push(mem::discriminant(&fault));
        self.events.push_back(Event::Fault { peer, fault });
        let mismatch = matches!(fault, Fault::Unreadable(DecodeError::Version(_)));
        self.traffic.version_mismatch |= mismatch && !self.is_host();
        if mismatch && self.is_host() {
            self.traffic.mismatched_peers.push(peer);
        }
    }

    /// Hands a message to the server, which may be this machine.
    pub(super) fn send(&mut self, channel: Channel, message: ToServer) {
        match (&mut self.role, channel) {
            (Role::Host(host), _) => {
                // A fault here means that the hand changed owner, and its request has been answered.
                host.receive(PeerId::SERVER, message, &self.scene, self.now).ok();
            }
            (Role::Client(_), Channel::Reliable) => self.traffic.reliable.push(message),
            (Role::Client(_), Channel::Unreliable) => self.traffic.unreliable.push(message),
        }
    }

    /// How many bytes of hands and moving targets each client may be sent in a second.
    pub fn set_stream_budget(&mut self, bytes: f64) {
        self.on_host(|host| host.feed.streams.budget = Some(bytes));
    }

    /// How far behind the server a client shows moving targets.
    pub fn interpolation_delay(&self) -> Option<f64> {
        Some(self.role.replica()?.delay.seconds())
    }

    /// Hands over the packets for all that has happened since the last call.
    pub fn flush(&mut self, mut send: impl FnMut(PeerId, Channel, &[u8])) {
        let traffic = &mut self.traffic;
        // A bare version byte, which a client of any version can name in its own error.
        for peer in traffic.mismatched_peers.drain(..) {
            send(peer, Channel::Reliable, &[VERSION]);
        }
        match &mut self.role {
            Role::Host(host) => {
                host.publish_uses();
                host.feed.flush(&self.scene, self.now, &mut traffic.packer, send);
                if let Some(peer) = host.feed.stalled_client() {
                    host.feed.drop_peer(peer);
                    self.events.push_back(Event::Fault { peer, fault: Fault::Stalled });
                }
            }
            Role::Client(replica) => {
                let connected = traffic.senders.contains_key(&PeerId::SERVER);
                if connected && !replica.welcomed && self.now >= traffic.next_hello {
                    traffic.next_hello = self.now + HELLO_INTERVAL;
                    traffic.reliable.push(ToServer::Hello);
                }
                traffic
                    .reliable
                    .extend(replica.received.take().map(|bytes| ToServer::Received { bytes }));
                let mut pack = |channel, messages: &mut Vec<ToServer>| {
                    traffic.packer.pack(&*messages, |packet| send(PeerId::SERVER, channel, packet));
                    messages.clear();
                };
                pack(Channel::Reliable, &mut traffic.reliable);
                pack(Channel::Unreliable, &mut traffic.unreliable);
            }
        }
    }
}
