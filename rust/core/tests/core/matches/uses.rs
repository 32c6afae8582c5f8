use interaction_core::event::Event;
use interaction_core::math::Pose;
use interaction_core::net::protocol::{Name, Phase, Rejection, Sample, Stamp, ToServer, UseUpdate};
use interaction_core::session::Press;
use interaction_core::usage::{Interruption, Step, Terms};
use proptest::prelude::*;

use super::rig::{Match, NEAR, SERVER, TICK, owner};
use crate::generate::seeded;

/// The first client's first hand.
const HAND: usize = 2;

fn with_hold(use_time: f64) -> Match {
    let mut game = Match::new(2);
    game.offer(Terms { use_time, ..Terms::default() });
    game
}

fn with_lasting(terms: Terms) -> Match {
    let mut game = Match::new(2);
    game.offer(terms);
    game.uses_last = true;
    game
}

fn steps(game: &Match) -> Vec<Step> {
    let step =
        |event: &Event| if let Event::UseStepped { step, .. } = *event { Some(step) } else { None };
    game.peers[SERVER].events.iter().filter_map(step).collect()
}

fn uses(game: &Match) -> usize {
    steps(game).into_iter().filter(|&step| step == Step::Acting).count()
}

/// Claims that the hand's hold has lasted for ever.
fn forge_completion(game: &mut Match) {
    let sample = Sample {
        route: None,
        pinch: None,
        stamp: Stamp(u64::MAX),
        eyes: NEAR.eyes,
        hand: NEAR.hand,
        tracked: true,
    };
    let hand = Name::Id(game.server().hands[HAND]);
    game.forge(
        1,
        ToServer::UseUpdate { hand, update: UseUpdate::Held { sample, pawn: Pose::IDENTITY } },
    );
}

proptest! {
    #![proptest_config(seeded(30))]

    #[test]
    fn an_honest_hold_is_never_too_short_and_never_acts_early(use_time in 0.001..1.5, lag in 1..10u32, jitter in 0..5u32) {
        let mut game = with_hold(use_time);
        (game.lag, game.jitter, game.loss_percent) = (lag, jitter, 20);
        for round in 0..5 {
            game.press(HAND, 0, use_time);
            game.run(use_time - TICK);
            prop_assert_eq!(uses(&game), round);
            game.run(2.0);
        }
        prop_assert_eq!(game.peers[1].answers(), [None; 5]);
    }
}

#[test]
fn a_hold_that_is_short_on_its_own_clock_is_refused() {
    for held in [0.0, 0.05, 0.2] {
        let mut game = with_hold(0.25);
        game.press(HAND, 0, held);
        game.run(1.0);
        assert_eq!(
            (game.peers[1].answers(), uses(&game)),
            (vec![Some(Rejection::HoldTooShort)], 0)
        );
    }
}

#[test]
fn a_player_whose_copy_is_behind_is_told_how_long_to_hold() {
    let mut game = with_hold(0.5);
    game.act(HAND, |session, hand, targets| {
        session.request_interaction(
            hand,
            NEAR,
            Press { target: Some(targets[0]), ..Press::default() },
        );
    });
    game.run(0.5);
    assert_eq!(uses(&game), 0);
    game.run(0.2);
    assert_eq!((game.peers[1].answers(), uses(&game)), (vec![None], 1));
}

#[test]
fn forged_stamps_gain_no_time() {
    let mut game = with_hold(0.8);
    game.press(HAND, 0, 9.0);
    game.run(0.1);
    forge_completion(&mut game);
    game.run(0.65);
    assert_eq!(uses(&game), 0);

    let mut game = with_hold(3.0);
    game.press(HAND, 0, 9.0);
    game.run(0.1);
    forge_completion(&mut game);
    game.run(2.75);
    assert_eq!(uses(&game), 0);
}

#[test]
fn an_honest_hold_outlasts_a_stall_of_the_server() {
    for stall in [1.3, 2.9] {
        let mut game = with_hold(3.0);
        game.press(HAND, 0, 3.0);
        game.run(0.05);
        game.stall_server(stall);
        game.run(3.2);
        assert_eq!((game.peers[1].answers(), uses(&game)), (vec![None], 1));
    }
}

#[test]
fn presses_that_a_stall_bunches_up_are_not_too_soon_and_still_keep_their_distance() {
    let mut game = with_hold(0.0);
    for _ in 0..4 {
        game.press(HAND, 0, 0.0);
        game.stall_server(0.2);
    }
    game.run(0.1);
    assert_eq!(uses(&game), 2);
    game.run(0.5);
    assert_eq!(game.peers[1].answers(), [None; 4]);
}

#[test]
fn two_players_who_hold_together_cause_one_use() {
    let mut game = with_hold(0.5);
    [2, 4].into_iter().for_each(|hand| game.press(hand, 0, 0.5));
    game.run(1.0);
    let answers = [1, 2].map(|peer| game.peers[peer].answers());
    assert_eq!((answers, uses(&game)), ([vec![None], vec![Some(Rejection::Claimed)]], 1));
}

#[test]
fn the_server_ends_a_hold_that_is_out_of_reach_within_a_tenth_of_a_second() {
    let mut game = with_hold(3.0);
    game.press(HAND, 0, 3.0);
    game.run(1.0);
    game.world.contact = None;
    game.run(0.1);
    assert_eq!(game.peers[1].answers(), [Some(Rejection::NotReachable)]);
}

#[test]
fn a_button_that_comes_up_before_the_answer_still_stops_the_use() {
    for use_time in [0.0, 0.2] {
        let mut game = with_lasting(Terms {
            use_time,
            interruption: Interruption::OnRelease,
            ..Terms::default()
        });
        game.lag = 12;
        game.press(HAND, 0, use_time);
        game.tick();
        // The end of the hold catches up with its start, so the server has to wait it out.
        game.lag = 2;
        game.run(use_time);
        game.act(HAND, |session, hand, _| session.release_interaction(hand));
        game.run(1.0);
        assert_eq!(
            steps(&game),
            [Step::Acting, Step::Interrupted, Step::Ended { interrupted: true }]
        );
    }
}

#[test]
fn every_peer_sees_who_uses_what_and_a_silent_user_loses_it() {
    let mut game = with_lasting(Terms::default());
    game.press(HAND, 1, 0.0);
    game.run(0.2);
    for peer in &game.peers {
        assert_eq!(peer.session.use_of(peer.hands[HAND]), Some((peer.targets[1], Phase::Acting)));
    }
    game.postures[HAND] = None;
    game.run(1.0);
    assert!(game.peers.iter().all(|peer| peer.used(HAND).is_none()));
}

#[test]
fn a_pawn_that_never_arrives_never_acts() {
    for hand in [0, HAND] {
        let mut game = with_lasting(Terms { approaches: true, ..Terms::default() });
        game.press(hand, 0, 0.0);
        game.run(0.9);
        assert_eq!(game.peers[owner(hand)].used(hand), Some(0));
        game.run(0.3);
        assert_eq!(steps(&game), [Step::Interrupted, Step::Ended { interrupted: true }]);
    }
}
