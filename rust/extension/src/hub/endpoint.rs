//! The hub's node in the tree: its clock, and both ends of its RPCs.

use godot::classes::ProjectSettings;
use godot::classes::node::ProcessMode;
use interaction_core::net::protocol::Channel;

use super::signals::{catch_up, emit_signals};
use super::tick;
use super::transport::{accept_packet, receive_packets};
use crate::engine::settings;
use crate::prelude::*;
use crate::records::{Hub, with_hubs};

/// After the game's own nodes have moved the hands, leaving room for those that follow the items.
const PRIORITY: i32 = 1000;

#[derive(GodotClass)]
#[class(no_init, internal, base = Node)]
pub struct InteractionHub {
    base: Base<Node>,
}

#[godot_api]
impl INode for InteractionHub {
    fn ready(&mut self) {
        settings::forget();
        ProjectSettings::singleton()
            .connect("settings_changed", &self.base().callable("forget_settings"));
        listen(&self.base(), true);
    }

    #[func(gd_self)]
    fn physics_process(this: Gd<Self>, _delta: f64) {
        hub_of(&this).filter(|hub| !is_resting(hub)).iter().for_each(|hub| tick::tick(hub));
    }

    #[func(gd_self)]
    fn process(this: Gd<Self>, _delta: f64) {
        hub_of(&this).filter(|hub| !is_resting(hub)).iter().for_each(|hub| tick::frame(hub));
    }
}

#[godot_api]
impl InteractionHub {
    #[rpc(any_peer, call_remote, reliable)]
    #[func(gd_self)]
    fn reliable(this: Gd<Self>, packet: Variant) {
        // A spawner's next packet may take away the node that this one is about.
        if let Some(hub) = accept(&this, Channel::Reliable, &packet).filter(|hub| !hub.is_server())
        {
            catch_up(&hub);
            receive_packets(&hub);
            emit_signals(&hub);
        }
    }

    #[rpc(any_peer, call_remote, unreliable)]
    #[func(gd_self)]
    fn unreliable(this: Gd<Self>, packet: Variant) {
        accept(&this, Channel::Unreliable, &packet);
    }

    #[func(gd_self)]
    fn before_tick(this: Gd<Self>) {
        hub_of(&this).iter().for_each(|hub| tick::before_tick(hub));
    }

    #[func(gd_self)]
    fn before_frame(this: Gd<Self>) {
        hub_of(&this).iter().for_each(|hub| tick::before_frame(hub));
    }

    #[func(gd_self)]
    fn draw(this: Gd<Self>) {
        hub_of(&this).iter().for_each(|hub| tick::draw_last(hub));
    }

    #[func]
    fn forget_settings(&self) {
        settings::forget();
    }

    pub(super) fn create() -> Gd<Self> {
        let mut endpoint = Gd::from_init_fn(|base| Self { base });
        endpoint.set_name("InteractionHub");
        endpoint.set_process_mode(ProcessMode::ALWAYS);
        endpoint.set_process_priority(PRIORITY);
        endpoint.set_physics_process_priority(PRIORITY);
        endpoint
    }
}

/// Binding the node would take a lock.
fn hub_of(endpoint: &Gd<InteractionHub>) -> Option<Rc<Hub>> {
    let is_its = |hub: &&Rc<Hub>| hub.schedule.borrow().endpoint.is_some_and(|it| it.is(endpoint));
    with_hubs(|hubs| hubs.iter().find(is_its).cloned())
}

fn accept(endpoint: &Gd<InteractionHub>, channel: Channel, packet: &Variant) -> Option<Rc<Hub>> {
    let hub = hub_of(endpoint)?;
    // Anything but bytes becomes the empty packet, which the session reports as malformed.
    accept_packet(&hub, channel, packet.try_to().unwrap_or_default());
    Some(hub)
}

fn listen(endpoint: &Gd<Node>, listens: bool) {
    let mut tree = endpoint.get_tree();
    for (signal, method) in [("physics_frame", "before_tick"), ("process_frame", "before_frame")] {
        let callable = endpoint.callable(method);
        if listens {
            tree.connect(signal, &callable);
        } else {
            tree.disconnect(signal, &callable);
        }
    }
}

/// Whether the hub has no node and no connection. It then goes dormant, and makes no engine call.
pub fn is_resting(hub: &Hub) -> bool {
    let (registry, schedule) = (hub.registry.borrow(), hub.schedule.borrow());
    let is_empty = registry.targets.is_empty()
        && registry.hands.is_empty()
        && registry.arrivals.is_empty()
        && registry.departures.is_empty()
        && registry.freed_aside.is_empty()
        && registry.losses.scenes.is_empty()
        && schedule.calls.is_empty()
        && schedule.awake.is_empty()
        && hub.connection.borrow().debug_pending.is_empty()
        && !hub.is_online();
    let was_dormant = schedule.dormant_frames.is_some();
    drop((registry, schedule));
    if is_empty != was_dormant
        && let Some(endpoint) = hub.endpoint()
    {
        hub.schedule.borrow_mut().dormant_frames = is_empty.then_some(0);
        listen(&endpoint, !is_empty);
    }
    is_empty
}
