//! The hub's node in the tree: its clock, and both ends of its RPCs.

use std::rc::{Rc, Weak};

use godot::classes::enet_packet_peer::PeerState;
use godot::classes::multiplayer_peer::ConnectionStatus;
use godot::classes::node::ProcessMode;
use godot::classes::tween::TweenPauseMode;
use godot::classes::{ENetMultiplayerPeer, Engine, MultiplayerApi, OfflineMultiplayerPeer};
use godot::prelude::*;
use interaction_core::protocol::Channel;
use interaction_core::scene::PeerId;
use interaction_core::session::Link;

use super::Hub;

/// After the game's own nodes have moved the hands, leaving room for those that follow the items.
const PRIORITY: i32 = 1000;

#[derive(GodotClass)]
#[class(no_init, internal, base = Node)]
pub struct InteractionHub {
    hub: Weak<Hub>,
    base: Base<Node>,
}

#[godot_api]
impl INode for InteractionHub {
    fn ready(&mut self) {
        let before_tick = self.base().callable("before_tick");
        self.base().get_tree().connect("physics_frame", &before_tick);
    }

    #[func(gd_self)]
    fn physics_process(this: Gd<Self>, _delta: f64) {
        Self::hub(&this).iter().for_each(|hub| hub.tick());
    }

    #[func(gd_self)]
    fn process(this: Gd<Self>, _delta: f64) {
        Self::hub(&this).iter().for_each(|hub| hub.frame());
    }
}

#[godot_api]
impl InteractionHub {
    #[rpc(any_peer, call_remote, reliable)]
    #[func(gd_self)]
    fn reliable(this: Gd<Self>, packet: Variant) {
        this.bind().accept(&packet);
        // A spawner's next packet may take away the node that this one is about.
        if let Some(hub) = Self::hub(&this).filter(|hub| !hub.is_server()) {
            hub.catch_up();
            hub.receive_packets();
            hub.tell();
        }
    }

    #[rpc(any_peer, call_remote, unreliable)]
    fn unreliable(&self, packet: Variant) {
        self.accept(&packet);
    }

    #[func(gd_self)]
    fn before_tick(this: Gd<Self>) {
        Self::hub(&this).iter().for_each(|hub| hub.before_tick());
    }

    #[func(gd_self)]
    fn draw(this: Gd<Self>) {
        Self::hub(&this).iter().for_each(|hub| hub.draw_last());
    }

    pub(super) fn serving(hub: &Rc<Hub>) -> Gd<Self> {
        let mut endpoint = Gd::from_init_fn(|base| Self { hub: Rc::downgrade(hub), base });
        endpoint.set_name("InteractionHub");
        endpoint.set_process_mode(ProcessMode::ALWAYS);
        endpoint.set_process_priority(PRIORITY);
        endpoint.set_physics_process_priority(PRIORITY);
        endpoint
    }

    fn hub(this: &Gd<Self>) -> Option<Rc<Hub>> {
        this.bind().hub.upgrade()
    }

    fn accept(&self, packet: &Variant) {
        if let Some((hub, api)) = self.hub.upgrade().zip(self.base().get_multiplayer()) {
            // Anything but bytes becomes the empty packet, which the session reports as malformed.
            let packet = packet.try_to().unwrap_or_default();
            hub.inbox.borrow_mut().push((PeerId(api.get_remote_sender_id()), packet));
        }
    }
}

fn link_of(api: Gd<MultiplayerApi>) -> Option<Link> {
    let peer = api.get_multiplayer_peer()?;
    if peer.is_dynamic_class_of::<OfflineMultiplayerPeer>()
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
fn is_leaving(api: &Gd<MultiplayerApi>, id: i32) -> bool {
    let enet =
        api.get_multiplayer_peer().and_then(|peer| peer.try_cast::<ENetMultiplayerPeer>().ok());
    // A client has no ENet peer for the other clients.
    let direct =
        enet.filter(|enet| id == PeerId::SERVER.0 || enet.get_unique_id() == PeerId::SERVER.0);
    direct.is_some_and(|enet| {
        enet.get_peer(id).is_none_or(|peer| peer.get_state() != PeerState::CONNECTED)
    })
}

impl Hub {
    /// Has the awake items placed once more at the very end of this frame.
    ///
    /// Tweens, skeletons and remote transforms move things after every `_process`. The newest tween
    /// runs after all of them, and before the transforms go to the renderer.
    pub fn draw_again(&self) {
        let engine = Engine::singleton();
        let frame = Some(engine.get_process_frames());
        if !engine.is_in_physics_frame()
            && self.redraw.replace(frame) != frame
            && let Some(mut endpoint) = self.endpoint.get().and_then(|endpoint| endpoint.in_tree())
        {
            let mut last = endpoint.create_tween();
            last.set_pause_mode(TweenPauseMode::PROCESS);
            last.tween_callback(&endpoint.callable("draw"));
        }
    }

    pub(super) fn refresh_link(&self) {
        // A root that is between two parents has no API, and has not lost its connection.
        let Some(api) = self.api() else { return };
        let link = link_of(api).unwrap_or(Link::Offline);
        self.session(|session| session.set_link(link));
    }

    fn refresh_peers(&self) {
        self.refresh_link();
        let online = self.session(|session| session.link() != Link::Offline);
        let connected = |api: Gd<MultiplayerApi>| {
            api.get_peers()
                .as_slice()
                .iter()
                .copied()
                .filter(|&id| !is_leaving(&api, id))
                .map(PeerId)
                .collect()
        };
        let peers: Vec<PeerId> = self.api().filter(|_| online).map(connected).unwrap_or_default();
        self.session(|session| session.set_peers(&peers));
    }

    pub(super) fn receive_packets(&self) {
        self.refresh_peers();
        for (peer, packet) in self.inbox.take() {
            self.session(|session| session.receive(peer, packet.as_slice()));
        }
    }

    pub fn send_packets(&self) {
        // A handler may have closed a connection in this tick, and sending on it is an error.
        self.refresh_peers();
        for packet in self.session(|session| session.flush()) {
            let Some(mut endpoint) = self.endpoint.get().and_then(|endpoint| endpoint.in_tree())
            else {
                return;
            };
            let method = match packet.channel {
                Channel::Reliable => "reliable",
                Channel::Unreliable => "unreliable",
            };
            endpoint.rpc_id(
                packet.to.0.into(),
                method,
                vslice![PackedByteArray::from(packet.bytes)],
            );
        }
    }
}
