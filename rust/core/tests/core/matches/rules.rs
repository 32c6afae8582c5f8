//! The rules of grabs and uses, which clients ask as the server does.

use interaction_core::ledger::{Capacity, ClaimError, Claimant, Standing};
use interaction_core::math::Velocity;
use interaction_core::net::protocol::Rejection;
use interaction_core::rules::{Grab, GripPolicy, is_first_grip, is_rested, may_grab, may_use};
use proptest::prelude::*;

use super::rig::{Match, NEAR, SERVER, TARGETS, TICK, owner};
use crate::generate::seeded;

const HANDS: usize = 6;
const SHARING: [(Capacity, bool); TARGETS] = [
    (Capacity::OneHand, false),
    (Capacity::TwoHands, false),
    (Capacity::TwoHands, true),
    (Capacity::Shared, false),
];

fn standing(game: &Match, peer: usize, hand: usize, target: usize) -> Standing {
    let peer = &game.peers[peer];
    peer.session.standing(peer.hands[hand], peer.targets[target])
}

fn rejection(error: ClaimError) -> Rejection {
    match error {
        ClaimError::HandBusy => Rejection::HandBusy,
        ClaimError::Claimed => Rejection::Claimed,
        _ => Rejection::Unavailable,
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    /// Reservations are left out, as clients are not told of them.
    #[test]
    fn a_client_in_sync_foretells_the_servers_answer(requests in prop::collection::vec((0..HANDS, 0..TARGETS, 0..8), 30)) {
        let mut game = Match::new(2);
        (game.sharing, game.uses_last) = (Some(SHARING), true);
        for (hand, target, kind) in requests {
            let (own, (capacity, hands_over)) = (standing(&game, owner(hand), hand, target), SHARING[target]);
            let mut expected = None;
            match kind {
                0..4 => {
                    expected = Some(may_grab(own, GripPolicy { capacity, hands_over, ..GripPolicy::ONE_HAND }).err());
                    game.grab(hand, target);
                }
                4 | 5 if !own.holds_target => {
                    game.world.serves_full_hand = kind == 5;
                    expected = Some(may_use(own, kind == 5).err());
                    game.press(hand, target, 0.0);
                }
                6 => game.act(hand, |session, hand, _| session.cancel_use(hand)),
                _ => game.act(hand, |session, hand, _| session.request_release(hand, NEAR, Velocity::ZERO, None, None)),
            }
            game.run(0.15);
            if let Some(error) = expected {
                prop_assert_eq!(game.peers[owner(hand)].answers().pop(), Some(error.map(rejection)));
            }
            for (hand, target) in (0..HANDS).flat_map(|hand| (0..TARGETS).map(move |target| (hand, target))) {
                prop_assert_eq!([1, 2].map(|client| standing(&game, client, hand, target)), [standing(&game, SERVER, hand, target); 2]);
            }
        }
    }
}

#[test]
fn only_a_target_that_is_merely_held_is_taken_over() {
    let (policy, other) =
        (GripPolicy { hands_over: true, ..GripPolicy::ONE_HAND }, Some(Claimant::Other));
    let held = Standing { holders: 1, held_by: other, ..Standing::default() };
    assert_eq!(may_grab(held, policy), Ok(Grab::TakesOver));
    assert!(is_first_grip(held, policy) && !is_first_grip(held, GripPolicy::ONE_HAND));
    for claimed in [Standing { reserved_by: other, ..held }, Standing { used_by: other, ..held }] {
        assert_eq!(may_grab(claimed, policy), Err(ClaimError::Claimed));
    }
    assert_eq!(may_grab(Standing { hand_holds: true, ..held }, policy), Err(ClaimError::HandBusy));
    let own = Standing { held_by: Some(Claimant::Own), ..held };
    assert_eq!(may_grab(own, policy), Err(ClaimError::Full));
}

#[test]
fn a_sum_of_ticks_meets_an_exact_interval() {
    let after = |ticks| (0..ticks).fold(100.0, |time, _| time + TICK);
    assert!(is_rested(None, 0.0, 0.1) && is_rested(Some(100.0), after(6), 0.1));
    assert!(!is_rested(Some(100.0), after(5), 0.1));
}
