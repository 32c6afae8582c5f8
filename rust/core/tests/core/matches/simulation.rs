//! Eight clients play at random over a link that keeps changing.
//!
//! `SIMULATED_OPERATIONS=1000000` asks for a longer run than the usual one.

use std::env;

use interaction_core::event::{Event, Progress};
use interaction_core::glam::Vec3;
use interaction_core::ledger::Capacity;
use interaction_core::math::{Pose, Velocity};
use interaction_core::net::protocol::{ReleaseReason, Streamed, Value};
use interaction_core::usage::{Interruption, Step, Terms};
use proptest::prelude::Rng;
use proptest::test_runner::{RngAlgorithm, TestRng};

use super::rig::{Match, NEAR, SERVER, TARGETS, facts, hand_path, owner, target_path};

const PEERS: usize = 9;
const HANDS: usize = 2 * PEERS;
/// After this many, play stops so that the peers can be compared.
const ROUND: usize = 1000;
const SHARING: [(Capacity, bool); TARGETS] = [
    (Capacity::OneHand, false),
    (Capacity::TwoHands, false),
    (Capacity::TwoHands, true),
    (Capacity::Shared, false),
];

/// A node that is freed and spawned anew.
#[derive(Clone, Copy)]
enum Node {
    Target(usize),
    Hand(usize),
}

struct Simulation {
    game: Match,
    requests: [usize; PEERS],
    /// What has yet to be respawned on a peer, and in how many ticks.
    respawns: Vec<(usize, usize, Node)>,
}

impl Simulation {
    fn new(seed: u64) -> Self {
        let mut game = Match::new(PEERS - 1);
        game.random = TestRng::from_seed(RngAlgorithm::ChaCha, &seed.to_le_bytes().repeat(4));
        game.sharing = Some(SHARING);
        Self { game, requests: [0; PEERS], respawns: Vec::new() }
    }

    fn roll(&mut self, sides: usize) -> usize {
        self.game.random.next_u32() as usize % sides
    }

    fn operate(&mut self) {
        let (hand, target, other, kind) =
            (self.roll(HANDS), self.roll(TARGETS), self.roll(TARGETS), self.roll(100));
        let (peer, number) = (owner(hand), self.roll(1000));
        self.requests[peer] += usize::from(kind < 60);
        let game = &mut self.game;
        match kind {
            0..25 => game.grab(hand, target),
            25..45 => game
                .act(hand, |session, hand, _| session.request_release(hand, NEAR, Velocity::ZERO)),
            45..60 => {
                let interruption = Interruption::from_number((number % 3) as i64);
                let use_time = (number % 4) as f64 / 20.0;
                game.offer(Terms {
                    use_time,
                    interruption,
                    approaches: number % 5 == 0,
                    act_while_moving: number % 7 == 0,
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
                let place = Vec3::X * number as f32;
                session.stream(targets[target], Streamed::Pose(Pose::at(place)), place);
                session.set_value(targets[other], "state", Some(Value::Int(number as i64)));
            }),
            90..92 => game.act(SERVER, |session, _, targets| {
                _ = session.reserve(targets[target], targets[other])
            }),
            92..94 if peer == SERVER => {}
            92 if game.peers[peer].connected => game.leave(peer),
            92..94 if !game.peers[peer].connected => game.join(peer),
            94 => {
                (game.lag, game.jitter, game.loss_percent) =
                    (1 + number as u32 % 9, number as u32 % 5, [0, 5, 30, 100][other])
            }
            95 => game.postures[hand] = (other > 0).then_some(NEAR),
            96 => self.respawn_everywhere(Node::Target(target)),
            97 => self.respawn_everywhere(Node::Hand(hand)),
            _ => {}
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
        for (_, peer, node) in self.respawns.extract_if(.., |(wait, ..)| *wait == 0) {
            let peer = &mut self.game.peers[peer];
            match node {
                Node::Target(n) => {
                    peer.session.remove_target(peer.targets[n]);
                    peer.targets[n] = peer.session.add_target(target_path(n));
                }
                Node::Hand(n) => {
                    peer.session.remove_hand(peer.hands[n]);
                    peer.hands[n] = peer.session.add_hand(hand_path(n), facts(n));
                }
            }
        }
        self.respawns.iter_mut().for_each(|(wait, ..)| *wait -= 1);
        self.game.tick();
        self.check_claims();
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
        for (&target, (capacity, _)) in server.targets.iter().zip(SHARING) {
            let holders: Vec<_> = ledger.hands(target).map(pawn_of).collect();
            let pawns: Vec<_> =
                holders.iter().copied().chain(ledger.user(target).map(pawn_of)).collect();
            assert!(holders.len() <= capacity.hands());
            assert!(
                pawns.iter().all(|&pawn| pawn == pawns[0])
                    || (capacity == Capacity::Shared && pawns == holders)
            );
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
            (claims, states)
        };
        let poses = |peer: usize| {
            let peer = &self.game.peers[peer];
            let shown = |&target| {
                peer.session.streamed(target, peer.session.now(), None).map(|shown| shown.value)
            };
            peer.targets.iter().map(shown).collect::<Vec<_>>()
        };
        let clients: Vec<_> = (1..PEERS).filter(|&peer| self.game.peers[peer].connected).collect();
        for &client in &clients {
            assert_eq!(view(client), view(SERVER));
            assert_eq!(poses(client), poses(clients[0]));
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
        self.game.postures.fill(Some(NEAR));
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
    for seed in 0..operations / ROUND {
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
