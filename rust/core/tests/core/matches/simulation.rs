//! Eight clients play at random over a link that keeps changing.
//!
//! `SIMULATED_OPERATIONS=1000000` asks for a longer run than the usual one, and
//! `SIMULATED_SEED=N` starts at the round that has failed.

use std::collections::BTreeSet;
use std::env;

use interaction_core::event::{Event, Progress};
use interaction_core::gear::inventory::{SlotView, Switch};
use interaction_core::glam::{Quat, Vec3};
use interaction_core::item::{Mover, handles, mounting};
use interaction_core::ledger::Capacity;
use interaction_core::math::{Pose, Velocity};
use interaction_core::net::protocol::{ReleaseReason, Value};
use interaction_core::profile::Profile;
use interaction_core::rules::GripPolicy;
use interaction_core::shared_values::{SharedValue, SharedValues};
use interaction_core::usage::{Interruption, Step, Terms};
use proptest::prelude::Rng;
use proptest::test_runner::{RngAlgorithm, TestRng};

use super::items::Items;
use super::rig::{
    Match, Peer, SERVER, SLOTS, TARGETS, facts, hand_path, owner, peer_id, target_path,
};
use crate::items::model::{SCRIPT, anchor};

const PEERS: usize = 9;
const HANDS: usize = 2 * PEERS;
/// After this many, play stops so that the peers can be compared.
const ROUND: usize = 1000;

/// A node that is freed and spawned anew.
#[derive(Clone, Copy)]
enum Node {
    Target(usize),
    Hand(usize),
}

struct Simulation {
    game: Match,
    items: Items,
    requests: [usize; PEERS],
    /// What the server has last set for each target.
    values: [Option<SharedValues>; TARGETS],
    /// What has yet to be respawned on a peer, and in how many ticks.
    respawns: Vec<(usize, usize, Node)>,
}

impl Simulation {
    fn new(seed: u64) -> Self {
        let mut game = Match::new(PEERS - 1);
        game.random = TestRng::from_seed(RngAlgorithm::ChaCha, &seed.to_le_bytes().repeat(4));
        let items = Items::new(&mut game, seed % 2 == 1);
        game.sharing = Some(
            items.profiles.map(|profile| (profile.capacity(), profile.grip_policy().hands_over)),
        );
        Self { items, game, requests: [0; PEERS], values: Default::default(), respawns: Vec::new() }
    }

    fn roll(&mut self, sides: usize) -> usize {
        self.game.random.next_u32() as usize % sides
    }

    /// Within `size` of the origin on each axis, in metres and radians.
    fn pose(&mut self, size: f32) -> Pose {
        let mut vector =
            || Vec3::from([(); 3].map(|()| (self.roll(2001) as f32 / 1000.0 - 1.0) * size));
        Pose::new(vector(), Quat::from_scaled_axis(vector()).normalize())
    }

    /// What the game's code does to an item on the server.
    fn command(&mut self, target: usize) {
        let (pose, surface, flag) = (self.pose(1.0), self.roll(2), self.roll(3) == 0);
        let kind = self.roll(10);
        let Self { game, items, .. } = self;
        if kind == 0 {
            game.act(SERVER, |session, _, targets| {
                session.cancel_grips_on(targets[target], ReleaseReason::Cancelled);
                session.take_slot_from(targets[target]);
            });
            game.server().poll_events(SERVER, items);
        }
        let prop = items.prop(SERVER, target);
        let (mover, home) = (prop.item.mover(), prop.body.authored);
        match kind {
            _ if mover == Mover::Inventory => {}
            1 if matches!(mover, Mover::Engine | Mover::Script | Mover::Surface) => {
                prop.body.pose = pose
            }
            2 => items.move_surface(surface, pose),
            3 => items.guide(game, target, flag),
            _ => items.run(SERVER, game.server(), target, |step| match kind {
                0 => mounting::reset(step, home),
                4 | 5 => _ = mounting::attach(step, anchor(surface), String::new(), pose, 0.1),
                6 if mover == Mover::Surface => mounting::detach(step),
                7 => mounting::set_driver(step, flag.then_some(SCRIPT)),
                8 => {
                    _ = mounting::set_free(
                        step,
                        !flag,
                        Velocity { linear: pose.position, ..Velocity::ZERO },
                    )
                }
                _ => _ = handles::set_value(step, pose.position.x.into()),
            }),
        }
    }

    /// The server stores, ejects or gives an item, or sets a value of it.
    fn command_inventory(&mut self, hand: usize, target: usize, number: usize) {
        let server = self.game.server();
        let (item, inventory, taker) =
            (server.targets[target], server.inventory_of(hand), server.hands[hand]);
        let (is_portable, session) = (server.storable(Some(item)).is_ok(), &mut server.session);
        match number % 4 {
            0 if is_portable => {
                _ = inventory.slot_for(session, item, None).map(|slot| session.stow(item, slot))
            }
            1 => session.take_slot_from(item),
            2 if is_portable
                && (owner(hand) == SERVER || session.is_connected_to(peer_id(owner(hand)))) =>
            {
                _ = session.give(item, taker, GripPolicy::ONE_HAND, Some(inventory.id))
            }
            _ => {
                let mut values = SharedValues::default();
                assert!(
                    values
                        .set(
                            ["ammo", "fuel"][number % 3 % 2],
                            Some(SharedValue::Int(number as i64))
                        )
                        .is_ok()
                );
                session.set_shared_values(item, &values);
                self.values[target] = Some(values);
            }
        }
    }

    fn operate(&mut self) {
        let (hand, target, other, kind) =
            (self.roll(HANDS), self.roll(TARGETS), self.roll(TARGETS), self.roll(160));
        let (peer, number) = (owner(hand), self.roll(1000));
        self.requests[peer] += usize::from(!(60..140).contains(&kind));
        let Self { game, items, .. } = self;
        match kind {
            0..25 => items.grab(game, hand, target),
            25..30 => items.place(game, hand, Pose::at(Vec3::Z * (number % 5) as f32 / 4.0)),
            30..45 => items.release(game, hand, Vec3::X * (number % 5) as f32),
            45..60 => {
                let interruption = Interruption::from_number((number % 3) as i64);
                let use_time = (number % 4) as f64 / 20.0;
                game.offer(Terms {
                    use_time,
                    interruption,
                    approaches: number % 5 == 0,
                    act_while_moving: number % 7 == 0,
                    ..Terms::default()
                });
                game.uses_last = interruption != Interruption::None;
                game.press(hand, target, use_time);
            }
            60..68 => game.act(hand, |session, hand, _| session.release_interaction(hand)),
            68..72 => game.act(hand, |session, hand, _| session.arrive(hand)),
            72..82 => game.act(hand, |session, hand, _| {
                session.cancel_grip(hand, ReleaseReason::Cancelled);
                session.cancel_use(hand);
            }),
            82..90 => game.act(SERVER, |session, _, targets| {
                session.set_value(targets[other], "state", Some(Value::Int(number as i64)));
            }),
            90..92 => game.act(SERVER, |session, _, targets| {
                _ = session.reserve(targets[target], targets[other])
            }),
            92..94 if peer == SERVER => {}
            92 if game.peers[peer].connected => {
                game.disconnect(peer);
                // The server has to see the client leave before the same peer id joins again.
                self.tick();
            }
            92..94 if !game.peers[peer].connected => game.join(peer),
            94 => {
                (game.lag, game.jitter, game.loss_percent) =
                    (1 + number as u32 % 9, number as u32 % 5, [0, 5, 30, 100][other])
            }
            95 => game.postures[hand] = (other > 0).then(|| items.posture(hand)),
            96 => self.respawn_everywhere(Node::Target(target)),
            97 => self.respawn_everywhere(Node::Hand(hand)),
            100..115 => {
                let pose = self.pose(1.0);
                self.items.move_hand(&mut self.game, hand, pose);
            }
            115..130 => self.command(target),
            130..140 => self.command_inventory(hand, target, number),
            140..148 => {
                items.switch(game, hand, Switch::Stow((other < SLOTS).then_some(other as u8)))
            }
            148..151 => items.switch(game, hand, Switch::Assign((other % SLOTS) as u8)),
            151.. => items.switch(game, hand, Switch::Equip((other % SLOTS) as u8)),
            _ => {}
        }
        for index in [SERVER, peer] {
            self.game.peers[index].poll_events(index, &mut self.items);
        }
        if self.roll(2) == 0 {
            self.tick();
        }
    }

    /// A spawner's news reaches each client before or after ours.
    fn respawn_everywhere(&mut self, node: Node) {
        for peer in 0..PEERS {
            let wait = if peer == SERVER { 0 } else { self.roll(20) };
            self.respawns.push((wait, peer, node));
        }
    }

    fn tick(&mut self) {
        for (_, index, node) in self.respawns.extract_if(.., |(wait, ..)| *wait == 0) {
            let peer = &mut self.game.peers[index];
            match node {
                Node::Target(n) => {
                    peer.session.clear_slots(peer.targets[n]);
                    self.values[n].take_if(|_| index == SERVER);
                    peer.session.remove_target(peer.targets[n]);
                    peer.targets[n] = peer.session.add_target(target_path(n));
                    self.items.respawn(&mut self.game, index, n);
                }
                Node::Hand(n) => {
                    peer.session.remove_hand(peer.hands[n]);
                    peer.hands[n] = peer.session.add_hand(hand_path(n), facts(n));
                    self.items.rename_hand(index, n, peer.hands[n]);
                }
            }
        }
        self.respawns.iter_mut().for_each(|(wait, ..)| *wait -= 1);
        self.game.tick_with(&mut self.items);
        self.check_claims();
        self.items.check_grips(&self.game);
    }

    fn check_claims(&self) {
        let server = &self.game.peers[SERVER];
        let ledger = server.session.ledger().expect("the server is a host");
        assert!(
            ledger.claimed_targets().all(|claimed| server.targets.contains(&claimed)),
            "a claim on what is gone"
        );
        let pawn_of = |id| {
            owner(
                server
                    .hands
                    .iter()
                    .position(|&hand| hand == id)
                    .expect("a claim by a hand that is gone"),
            )
        };
        for (&target, capacity) in
            server.targets.iter().zip(self.items.profiles.map(|profile| profile.capacity()))
        {
            let holders: Vec<_> = ledger.hands(target).map(pawn_of).collect();
            let pawns: Vec<_> =
                holders.iter().copied().chain(ledger.user(target).map(pawn_of)).collect();
            let is_shared = matches!(capacity, Capacity::Shared | Capacity::Team { .. });
            assert!(holders.len() <= capacity.hands());
            assert_eq!(
                server.session.is_stowed(target),
                server.session.slot_of(target).is_some() && holders.is_empty()
            );
            assert!(
                !server.session.is_stowed(target)
                    || (pawns.is_empty() && ledger.linked_parent(target).is_none())
            );
            assert!(pawns.iter().all(|&pawn| pawn == pawns[0]) || (is_shared && pawns == holders));
            if let Capacity::Team { pawns: most, .. } = capacity {
                assert!(BTreeSet::from_iter(&holders).len() <= most.into());
            }
            assert!(pawns.iter().all(|&pawn| pawn == SERVER || self.game.peers[pawn].connected));
            assert!(ledger.linked_parent(target).is_none_or(|parent| ledger.is_claimed(parent)));
        }
    }

    fn check_agreement(&self) {
        let view = |peer: usize| {
            let peer = &self.game.peers[peer];
            let claims: Vec<_> =
                (0..HANDS).map(|hand| (peer.held(hand), peer.used(hand))).collect();
            let states: Vec<_> =
                peer.targets.iter().map(|&target| peer.session.value(target, "state")).collect();
            (claims, states, peer.slots())
        };
        let poses = |peer: usize| {
            let peer = &self.game.peers[peer];
            let shown = |&target| {
                peer.session.streamed(target, peer.session.now(), None).map(|shown| shown.value)
            };
            // A spring never quite arrives, so that each client may have another sample of it.
            let is_sprung = |target, profile: &Profile| {
                profile.spring && !peer.session.holders(target).is_empty()
            };
            let targets = peer.targets.iter().zip(&self.items.profiles);
            targets
                .filter(|&(&target, profile)| !is_sprung(target, profile))
                .map(|(target, _)| shown(target))
                .collect::<Vec<_>>()
        };
        let clients: Vec<_> = (1..PEERS).filter(|&peer| self.game.peers[peer].connected).collect();
        for &client in &clients {
            assert_eq!(view(client), view(SERVER));
            assert_eq!(poses(client), poses(clients[0]));
            self.items.check_agreement(client);
            let Peer { session, targets, .. } = &self.game.peers[client];
            assert!(
                targets
                    .iter()
                    .zip(&self.values)
                    .all(|(&target, values)| session.shared_values(target) == values.as_ref())
            );
        }
    }

    fn check_pairs(&self) {
        for (peer, requests) in self.game.peers.iter().zip(self.requests) {
            let own = |wanted: fn(Progress) -> bool| {
                peer.count(|event| matches!(*event, Event::Progressed { progress, .. } if wanted(progress)))
            };
            assert_eq!(peer.answers().len(), requests);
            assert_eq!(
                own(|step| step == Progress::HoldStarted),
                own(|step| step == Progress::HoldCleared)
            );
            assert_eq!(
                own(|step| step == Progress::UseStarted),
                own(|step| matches!(step, Progress::UseEnded { .. }))
            );
            let ended = peer
                .count(|event| matches!(event, Event::UseStepped { step: Step::Ended { .. }, .. }));
            assert_eq!(peer.count(|event| matches!(event, Event::UseStarted { .. })), ended);
        }
    }

    fn play_round(&mut self) {
        (0..ROUND).for_each(|_| self.operate());
        self.game.loss_percent = 5;
        self.game.postures = (0..HANDS).map(|hand| Some(self.items.posture(hand))).collect();
        // Long enough for a pawn that never arrives to be given up on.
        (0..150).for_each(|_| self.tick());
        self.check_agreement();
        (0..HANDS)
            .for_each(|hand| self.game.act(hand, |session, hand, _| session.cancel_use(hand)));
        (0..60).for_each(|_| self.tick());
        self.check_pairs();
    }
}

#[test]
fn claims_stay_lawful_every_request_is_answered_once_and_all_peers_converge() {
    let operations =
        env::var("SIMULATED_OPERATIONS").map_or(12_000, |count| count.parse().unwrap());
    let mut accepted = 0;
    let first = env::var("SIMULATED_SEED").map_or(0, |seed| seed.parse().unwrap());
    for seed in first..first + operations / ROUND {
        println!("seed {seed}");
        let mut simulation = Simulation::new(seed as u64);
        simulation.play_round();
        accepted += simulation
            .game
            .server()
            .count(|event| matches!(event, Event::GripStarted { .. } | Event::UseStarted { .. }));
    }
    println!("{accepted} grips and uses");
    assert!(accepted > operations / 50, "a simulation in which little happens shows little");
}
