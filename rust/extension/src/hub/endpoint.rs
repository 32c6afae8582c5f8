//! The hub's node in the tree: its clock, and both ends of its RPCs.

use std::rc::{Rc, Weak};

use godot::classes::Engine;
use godot::classes::node::ProcessMode;
use godot::classes::tween::TweenPauseMode;
use godot::prelude::*;
use interaction_core::net::protocol::Channel;
use interaction_core::scene::PeerId;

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
        for (signal, method) in
            [("physics_frame", "before_tick"), ("process_frame", "before_frame")]
        {
            self.base().get_tree().connect(signal, &self.base().callable(method));
        }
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
        this.bind().accept(Channel::Reliable, &packet);
        // A spawner's next packet may take away the node that this one is about.
        if let Some(hub) = Self::hub(&this).filter(|hub| !hub.is_server()) {
            hub.catch_up();
            hub.receive_packets();
            hub.tell();
        }
    }

    #[rpc(any_peer, call_remote, unreliable)]
    fn unreliable(&self, packet: Variant) {
        self.accept(Channel::Unreliable, &packet);
    }

    #[func(gd_self)]
    fn before_tick(this: Gd<Self>) {
        Self::hub(&this).iter().for_each(|hub| hub.before_tick());
    }

    #[func]
    fn before_frame(&self) {
        self.hub.upgrade().iter().for_each(|hub| hub.begin_frame());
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

    fn accept(&self, channel: Channel, packet: &Variant) {
        if let Some((hub, api)) = self.hub.upgrade().zip(self.base().get_multiplayer()) {
            // Anything but bytes becomes the empty packet, which the session reports as malformed.
            let packet = packet.try_to().unwrap_or_default();
            hub.accept_packet(PeerId(api.get_remote_sender_id()), channel, packet);
        }
    }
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
}
