//! Random play over a bad link.

use interaction_core::event::{Event, Progress};
use interaction_core::math::Velocity;
use interaction_core::protocol::ReleaseReason;
use interaction_core::scene::PeerId;
use interaction_core::usage::{Interruption, Step, Terms};
use proptest::prelude::*;

use super::rig::{Match, NEAR, SERVER, TARGETS, owner};
use crate::generate::seeded;
use crate::protocol::hostile_packet;

const CLIENTS: usize = 3;
const HANDS: usize = 2 * (CLIENTS + 1);

#[derive(Clone, Copy, Debug)]
enum Move {
    Grab(usize),
    Use(usize, Terms),
    Release,
    LetGo,
    Arrive,
    Cancel,
    JoinOrLeave,
}

fn any_terms() -> impl Strategy<Value = Terms> {
    (0..3, 0..3i64, any::<[bool; 2]>()).prop_map(
        |(tenths, interruption, [approaches, act_while_moving])| Terms {
            use_time: f64::from(tenths) / 10.0,
            interruption: Interruption::from_number(interruption),
            approaches,
            act_while_moving,
        },
    )
}

fn any_move() -> impl Strategy<Value = Move> {
    prop_oneof![
        8 => (0..TARGETS).prop_map(Move::Grab),
        8 => (0..TARGETS, any_terms()).prop_map(|(target, terms)| Move::Use(target, terms)),
        4 => Just(Move::LetGo),
        2 => Just(Move::Arrive),
        5 => Just(Move::Release),
        2 => Just(Move::Cancel),
        1 => Just(Move::JoinOrLeave),
    ]
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn every_request_is_answered_once_and_all_peers_agree(moves in prop::collection::vec((0..HANDS, any_move(), 0..3), 150)) {
        let mut game = Match::new(CLIENTS);
        (game.lag, game.jitter, game.loss_percent) = (4, 3, 10);
        let mut requests = [0; CLIENTS + 1];
        for (hand, action, ticks) in moves {
            let peer = owner(hand);
            requests[peer] += usize::from(matches!(action, Move::Grab(_) | Move::Use(..) | Move::Release));
            match action {
                Move::Grab(target) => game.grab(hand, target),
                Move::Use(target, terms) => {
                    game.offer(terms);
                    game.uses_last = terms.interruption != Interruption::None;
                    game.press(hand, target, terms.use_time);
                }
                Move::LetGo => game.act(hand, |session, hand, _| session.release_interaction(hand)),
                Move::Arrive => game.act(hand, |session, hand, _| session.arrive(hand)),
                Move::Release => game.act(hand, |session, hand, _| session.request_release(hand, NEAR, Velocity::ZERO)),
                Move::Cancel => game.act(hand, |session, hand, _| {
                    session.cancel_grip(hand, ReleaseReason::Cancelled);
                    session.cancel_use(hand);
                }),
                Move::JoinOrLeave if peer == SERVER => {}
                Move::JoinOrLeave if game.peers[peer].connected => game.leave(peer),
                Move::JoinOrLeave => game.join(peer),
            }
            (0..ticks).for_each(|_| game.tick());

            for target in 0..TARGETS {
                let pawns: Vec<_> = (0..HANDS).filter(|&hand| [game.peers[SERVER].held(hand), game.peers[SERVER].used(hand)].contains(&Some(target))).map(owner).collect();
                prop_assert!(pawns.iter().all(|&pawn| pawn == pawns[0] && (pawn == SERVER || game.peers[pawn].connected)));
            }
        }
        game.run(1.5);
        prop_assert!(game.peers.iter().all(|peer| !peer.connected || (0..HANDS).all(|hand| peer.used(hand) == game.peers[SERVER].used(hand))));
        (0..HANDS).for_each(|hand| game.act(hand, |session, hand, _| session.cancel_use(hand)));
        game.run(1.0);
        for (peer, requests) in game.peers.iter().zip(requests) {
            let own = |wanted: fn(Progress) -> bool| peer.count(|event| matches!(*event, Event::Progressed { progress, .. } if wanted(progress)));
            prop_assert_eq!(own(|step| step == Progress::HoldStarted), own(|step| step == Progress::HoldCleared));
            prop_assert_eq!(own(|step| step == Progress::UseStarted), own(|step| matches!(step, Progress::UseEnded { .. })));
            let ended = peer.count(|event| matches!(event, Event::UseStepped { step: Step::Ended { .. }, .. }));
            prop_assert_eq!(peer.count(|event| matches!(event, Event::UseStarted { .. })), ended);
            prop_assert_eq!(peer.answers().len(), requests);
            prop_assert!(!peer.connected || (0..HANDS).all(|hand| peer.held(hand) == game.peers[SERVER].held(hand)));
        }
    }

    #[test]
    fn hostile_packets_disturb_nobody_else(packets in prop::collection::vec(hostile_packet(), 200)) {
        let mut game = Match::new(2);
        game.grab(4, 0);
        game.run(0.2);
        for packet in packets {
            game.server().session.receive(PeerId(2), &packet);
            game.peers[1].session.receive(PeerId::SERVER, &packet);
            game.peers[2].session.receive(PeerId(2), &packet);
            game.tick();
        }
        prop_assert_eq!([game.server().held(4), game.peers[2].held(4)], [Some(0); 2]);
    }
}
