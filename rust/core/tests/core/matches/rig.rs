//! A server and its clients on a seeded link, with no engine: the world says what a test tells it to.

use std::collections::BTreeMap;

use interaction_core::event::Event;
use interaction_core::gear::inventory::{Inventory, SlotView, Switch};
use interaction_core::glam::Vec3;
use interaction_core::ledger::Capacity;
use interaction_core::math::{Pose, SpeedLimits};
use interaction_core::net::host::{WorldFacts, WorldQuery};
use interaction_core::net::protocol::{
    Channel, HandPose, Intent, Message, Packer, Rejection, ToServer,
};
use interaction_core::rules::GripPolicy;
use interaction_core::scene::{
    Activity, HandFacts, HandId, Limits, PathKey, PawnId, PeerId, TargetId,
};
use interaction_core::session::{Link, Posture, Press, Session};
use interaction_core::usage::{Offer, Step, Terms};
use proptest::prelude::Rng;
use proptest::test_runner::{RngAlgorithm, TestRng};

pub const TICK: f64 = 1.0 / 60.0;
pub const TARGETS: usize = 4;
/// Pawns share these, so that they contend for slots.
pub const INVENTORIES: usize = 2;
pub const SLOTS: usize = 2;
pub const SERVER: usize = 0;
pub const NEAR: Posture = Posture {
    route: None,
    pinch: None,
    pawn: Pose::IDENTITY,
    eyes: Vec3::Y,
    hand: HandPose::at(Pose::at(Vec3::Y)),
};
pub const FAR: Posture = Posture {
    route: None,
    pinch: None,
    pawn: Pose::IDENTITY,
    eyes: Vec3::Y,
    hand: HandPose::at(Pose::at(Vec3::splat(9.0))),
};

pub const LIMITS: Limits = Limits {
    world_scale: 1.0,
    max_origin_distance: 5.0,
    min_action_interval: 0.08,
    pose_timeout: 0.75,
    approach_timeout: 1.0,
    speed: SpeedLimits { linear: 25.0, angular: 60.0 },
};

pub fn peer_id(peer: usize) -> PeerId {
    PeerId(peer as i32 + 1)
}

pub fn target_path(target: usize) -> PathKey {
    PathKey::of(&format!("Crate{target}"))
}

pub fn hand_path(hand: usize) -> PathKey {
    PathKey::of(&format!("Hand{hand}"))
}

/// Peer `n` controls hands `2n` and `2n + 1`.
pub fn owner(hand: usize) -> usize {
    hand / 2
}

pub fn facts(hand: usize) -> HandFacts {
    HandFacts {
        controller: peer_id(owner(hand)),
        pawn: PawnId(owner(hand) as i64),
        activity: Activity::Running,
        limits: LIMITS,
        tracked: true,
        tracking_grace: 0.25,
    }
}

pub struct Packet {
    pub to: PeerId,
    pub channel: Channel,
    pub bytes: Vec<u8>,
}

pub fn flush(session: &mut Session) -> Vec<Packet> {
    let mut packets = Vec::new();
    session.flush(|to, channel, bytes| packets.push(Packet { to, channel, bytes: bytes.to_vec() }));
    packets
}

pub fn encode<'a, M: Message + 'a>(messages: impl IntoIterator<Item = &'a M>) -> Vec<Vec<u8>> {
    let mut packets = Vec::new();
    Packer::default().pack(messages, |packet| packets.push(packet.to_vec()));
    packets
}

pub struct Peer {
    pub session: Session,
    pub hands: Vec<HandId>,
    pub targets: Vec<TargetId>,
    pub inventories: Vec<Inventory>,
    pub events: Vec<Event>,
    pub connected: bool,
    pub bytes_received: usize,
}

impl Peer {
    fn new(index: usize, count: usize) -> Self {
        let mut session = Session::default();
        // No two peers number their nodes alike.
        for spare in 0..index {
            session.add_target(PathKey::of(&format!("Spare{spare}")));
        }
        let targets = (0..TARGETS).map(|n| session.add_target(target_path(n))).collect();
        let hands = (0..2 * count).map(|n| session.add_hand(hand_path(n), facts(n))).collect();
        let add = |n| Inventory {
            id: session.add_target(PathKey::of(&format!("Inventory{n}"))),
            slot_count: SLOTS,
        };
        let inventories = (0..INVENTORIES).map(add).collect();
        Self {
            session,
            hands,
            targets,
            inventories,
            events: Vec::new(),
            connected: false,
            bytes_received: 0,
        }
    }

    pub fn poll_events(&mut self, index: usize, engine: &mut impl Engine) {
        while let Some(event) = self.session.poll_event() {
            engine.on_event(index, self, &event);
            self.events.push(event);
        }
    }

    pub fn held(&self, hand: usize) -> Option<usize> {
        let held = self.session.held_by(self.hands[hand])?;
        self.targets.iter().position(|&target| target == held)
    }

    pub fn inventory_of(&self, hand: usize) -> Inventory {
        self.inventories[owner(hand) % INVENTORIES]
    }

    /// Whether an inventory takes what the hand holds. The first target is a handle.
    pub fn storable(&self, held: Option<TargetId>) -> Result<(), Rejection> {
        if held == Some(self.targets[0]) { Err(Rejection::Unavailable) } else { Ok(()) }
    }

    /// The target in each slot.
    pub fn slots(&self) -> Vec<Option<usize>> {
        let slots = self
            .inventories
            .iter()
            .flat_map(|inventory| (0..SLOTS as u8).map(|index| inventory.slot(index)));
        slots
            .map(|slot| {
                self.targets.iter().position(|&target| Some(target) == self.session.item_in(slot))
            })
            .collect()
    }

    /// What the extension would find out about a request to stow or equip.
    fn add_inventory(&self, query: &WorldQuery, facts: &mut WorldFacts) -> Option<()> {
        let &Intent::Switch { switch, .. } = query.intent()? else { return None };
        let own = self.inventory_of(self.hands.iter().position(|&hand| hand == query.hand())?);
        (facts.inventory, facts.storable) =
            (Some(own), self.storable(self.session.held_by(query.hand())));
        let Switch::Equip(index) = switch else { return None };
        facts.equippable = self.session.item_in(own.slot(index));
        Some(())
    }

    /// What the server has granted the hand the use of.
    pub fn used(&self, hand: usize) -> Option<usize> {
        self.targets.iter().position(|&target| self.session.user(target) == Some(self.hands[hand]))
    }

    pub fn count(&self, wanted: impl Fn(&Event) -> bool) -> usize {
        self.events.iter().filter(|event| wanted(event)).count()
    }

    pub fn answers(&self) -> Vec<Option<Rejection>> {
        let answer = |event: &Event| {
            let Event::Answered { refusal, .. } = event else { return None };
            Some(refusal.as_ref().map(|refusal| refusal.rejection))
        };
        self.events.iter().filter_map(answer).collect()
    }
}

/// What runs on each peer beside its session. `index` says which peer.
pub trait Engine {
    fn on_event(&mut self, _index: usize, _peer: &mut Peer, _event: &Event) {}

    /// After the tick's requests have been decided, and before its packets are sent.
    fn update(&mut self, _index: usize, _peer: &mut Peer) {}
}

impl Engine for () {}

pub struct Match {
    pub peers: Vec<Peer>,
    /// The answer to every query.
    pub world: WorldFacts,
    /// In place of that answer's, for each target: its capacity, and whether it is handed over.
    pub sharing: Option<[(Capacity, bool); TARGETS]>,
    pub target_agrees: bool,
    /// Whether a use goes on acting until it is interrupted.
    pub uses_last: bool,
    /// What each hand reports. None is silence.
    pub postures: Vec<Option<Posture>>,
    /// One way, in ticks.
    pub lag: u32,
    pub jitter: u32,
    pub loss_percent: u32,
    is_server_stalled: bool,
    now: u32,
    pub random: TestRng,
    in_flight: Vec<(u32, usize, Packet)>,
    last_reliable: BTreeMap<(usize, PeerId), u32>,
}

impl Match {
    /// A server with clients that have yet to join.
    pub fn waiting(clients: usize) -> Self {
        let mut peers: Vec<Peer> =
            (0..=clients).map(|index| Peer::new(index, clients + 1)).collect();
        peers[SERVER].session.set_link(Link::Server { connection: 0 });
        let contact = Some(Vec3::ZERO);
        Self {
            world: WorldFacts {
                in_sight: true,
                contact,
                available: true,
                grip_policy: GripPolicy { capacity: Capacity::TwoHands, ..GripPolicy::ONE_HAND },
                offer: Ok(Offer::default()),
                ..WorldFacts::default()
            },
            postures: vec![Some(NEAR); 2 * peers.len()],
            peers,
            sharing: None,
            target_agrees: true,
            uses_last: false,
            lag: 1,
            jitter: 0,
            loss_percent: 0,
            is_server_stalled: false,
            now: 0,
            random: TestRng::deterministic_rng(RngAlgorithm::ChaCha),
            in_flight: Vec::new(),
            last_reliable: BTreeMap::new(),
        }
    }

    pub fn new(clients: usize) -> Self {
        let mut game = Self::waiting(clients);
        (1..=clients).for_each(|client| game.join(client));
        game.run(0.2);
        game
    }

    pub fn join(&mut self, client: usize) {
        self.peers[client].connected = true;
        self.peers[client]
            .session
            .set_link(Link::Client { connection: self.now.into(), id: peer_id(client) });
    }

    pub fn leave(&mut self, client: usize) {
        self.disconnect(client);
        self.tick();
    }

    pub fn disconnect(&mut self, client: usize) {
        self.peers[client].connected = false;
        self.peers[client].session.set_link(Link::Offline);
        self.in_flight.retain(|(_, from, packet)| *from != client && packet.to != peer_id(client));
    }

    pub fn server(&mut self) -> &mut Peer {
        &mut self.peers[SERVER]
    }

    /// Acts as a hand, on the peer that controls it.
    pub fn act(&mut self, hand: usize, action: impl FnOnce(&mut Session, HandId, &[TargetId])) {
        let peer = &mut self.peers[owner(hand)];
        action(&mut peer.session, peer.hands[hand], &peer.targets);
    }

    pub fn grab(&mut self, hand: usize, target: usize) {
        self.act(hand, |session, hand, targets| {
            session.request_grab(hand, NEAR, Some(targets[target]), None)
        });
    }

    pub fn offer(&mut self, terms: Terms) {
        self.world.offer = Ok(Offer { option: "use".into(), terms });
    }

    /// Presses the use button, for a hold that the player's own copy times as `use_time`.
    pub fn press(&mut self, hand: usize, target: usize, use_time: f64) {
        self.act(hand, |session, hand, targets| {
            let press = Press {
                target: Some(targets[target]),
                use_time: Some(use_time),
                ..Press::default()
            };
            session.request_interaction(hand, NEAR, press);
        });
    }

    /// Sends what no honest client would.
    pub fn forge(&mut self, client: usize, message: ToServer) {
        self.server().session.receive(peer_id(client), &encode([&message])[0]);
    }

    pub fn run(&mut self, seconds: f64) {
        (0..(seconds / TICK).round() as u32).for_each(|_| self.tick());
    }

    /// Only the clients go on.
    pub fn stall_server(&mut self, seconds: f64) {
        self.is_server_stalled = true;
        self.run(seconds);
        self.is_server_stalled = false;
    }

    pub fn tick(&mut self) {
        self.tick_with(&mut ());
    }

    pub fn tick_with(&mut self, engine: &mut impl Engine) {
        self.now += 1;
        let clients: Vec<PeerId> =
            (1..self.peers.len()).filter(|&n| self.peers[n].connected).map(peer_id).collect();
        for index in usize::from(self.is_server_stalled)..self.peers.len() {
            let peer = &mut self.peers[index];
            let Peer { session, hands, connected, bytes_received, .. } = peer;
            session.advance(TICK);
            session.set_peers(if index == SERVER {
                &clients
            } else {
                &[PeerId::SERVER][..usize::from(*connected)]
            });
            let arrived = |(due, _, packet): &mut (u32, usize, Packet)| {
                *due <= self.now && packet.to == peer_id(index)
            };
            for (_, from, packet) in self.in_flight.extract_if(.., arrived) {
                *bytes_received += packet.bytes.len();
                session.receive(peer_id(from), &packet.bytes);
            }
            hands.iter().for_each(|&hand| session.advance_hold(hand, TICK, NEAR));
            session.send_requests();
            let own = [2 * index, 2 * index + 1]
                .into_iter()
                .filter_map(|n| Some((hands[n], self.postures[n]?)));
            session.send_poses(&own.collect::<Vec<_>>());
            while let Some(query) = peer.session.next_query() {
                let subject = query.intent().and_then(Intent::target);
                let sharing = peer
                    .targets
                    .iter()
                    .position(|&target| Some(target) == subject)
                    .zip(self.sharing);
                let (capacity, hands_over) =
                    sharing.map_or((self.world.grip_policy.capacity, false), |(n, all)| all[n]);
                let palm = query.sample().map_or(Pose::IDENTITY, |sample| sample.hand.pose);
                let mut facts = WorldFacts {
                    palm,
                    own_palm: palm,
                    spot: match query.intent() {
                        Some(&Intent::Place { pose, .. })
                            if pose.is_valid() && capacity != Capacity::OneHand =>
                        {
                            Ok(pose)
                        }
                        _ => self.world.spot,
                    },
                    grip_policy: GripPolicy { capacity, hands_over, ..GripPolicy::ONE_HAND },
                    ..self.world.clone()
                };
                peer.add_inventory(&query, &mut facts);
                if let Some(provisional) = peer.session.conclude(query, &facts) {
                    peer.session.confirm(provisional, self.target_agrees);
                }
                while let Some(event) = peer.session.poll_event() {
                    if let Event::UseStepped { hand, step: Step::Acting, .. } = event
                        && !self.uses_last
                    {
                        peer.session.finish_use(hand, true);
                    }
                    engine.on_event(index, peer, &event);
                    peer.events.push(event);
                }
            }
            peer.session.expire();
            peer.hands.iter().for_each(|&hand| peer.session.tick_use(hand, TICK));
            peer.poll_events(index, engine);
            engine.update(index, peer);
            peer.poll_events(index, engine);
            for packet in flush(&mut peer.session) {
                self.post(index, packet);
            }
        }
    }

    fn post(&mut self, from: usize, packet: Packet) {
        let mut due = self.now + self.lag + self.random.next_u32() % (self.jitter + 1);
        let lost = self.random.next_u32() % 100 < self.loss_percent;
        if packet.channel == Channel::Reliable {
            let last = self.last_reliable.entry((from, packet.to)).or_default();
            due = (due + u32::from(lost) * 2 * self.lag).max(*last);
            *last = due;
        } else if lost {
            return;
        }
        self.in_flight.push((due, from, packet));
    }
}
