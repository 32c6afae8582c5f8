//! What a modified client can and cannot get from inventories and tools.

use interaction_core::event::Event;
use interaction_core::gear::inventory::Switch;
use interaction_core::math::{Pose, Velocity};
use interaction_core::net::protocol::*;
use interaction_core::scene::TargetId;
use interaction_core::usage::Terms;

use super::rig::{Match, NEAR, SERVER, TICK};

/// The first client's first hand, whose inventory is the second.
const HAND: usize = 2;
const ITEM: usize = 1;

fn forge(game: &mut Match, number: u64, intent: Intent<Name<TargetId>>) {
    let (hand, stamp) =
        (Name::Id(game.server().hands[HAND]), Stamp::at(game.server().session.now()));
    let sample =
        Sample { stamp, eyes: NEAR.eyes, hand: NEAR.hand, route: None, pinch: None, tracked: true };
    game.forge(
        1,
        ToServer::Request { id: RequestId(number), hand, sample, pawn: Pose::IDENTITY, intent },
    );
}

fn stow_in(game: &mut Match, inventory: usize) {
    let server = game.server();
    let slot = server.inventories[inventory].slot(0);
    server.session.stow(server.targets[ITEM], slot);
}

#[test]
fn nothing_comes_out_of_anothers_inventory() {
    let mut game = Match::new(1);
    stow_in(&mut game, 0);
    let item = Some(Name::Id(game.server().targets[ITEM]));
    forge(&mut game, 1, Intent::Switch { held: item, switch: Switch::Equip(0) });
    forge(&mut game, 2, Intent::Grab { target: item, seen: None });
    forge(&mut game, 3, Intent::Interact { target: item, options: UseRequest::default() });
    game.run(0.5);
    assert_eq!(game.server().slots(), [Some(ITEM), None, None, None]);
    assert_eq!(
        game.server()
            .count(|event| matches!(event, Event::GripStarted { .. } | Event::UseStarted { .. })),
        0
    );
}

#[test]
fn only_what_the_hand_holds_is_stowed_and_only_where_it_reaches() {
    let mut game = Match::new(1);
    game.grab(0, ITEM);
    game.grab(HAND, ITEM + 1);
    game.run(0.2);
    let (item, other) = (
        Some(Name::Id(game.server().targets[ITEM])),
        Some(Name::Id(game.server().inventories[0].id)),
    );
    forge(&mut game, 10, Intent::Switch { held: item, switch: Switch::Stow(None) });
    forge(&mut game, 11, Intent::Switch { held: None, switch: Switch::Stow(Some(200)) });
    forge(
        &mut game,
        12,
        Intent::Release { grip: RequestId(11), velocity: Velocity::ZERO, into: other },
    );
    game.run(0.2);
    assert_eq!(game.server().slots(), [None; 4]);
    assert_eq!([0, HAND].map(|hand| game.peers[SERVER].held(hand)), [Some(ITEM), None]);
}

#[test]
fn a_request_waits_for_a_cooldown_but_not_for_ever() {
    let mut game = Match::new(1);
    game.grab(HAND, ITEM);
    game.run(0.2);
    let target = Some(Name::Id(game.server().targets[ITEM]));
    let shot =
        Intent::Interact { target, options: UseRequest { waits: true, ..UseRequest::default() } };
    let shots =
        |game: &mut Match| game.server().count(|event| matches!(event, Event::UseStarted { .. }));
    for (number, wait, expected) in [(10, 0.3, 1), (11, 1.5, 1)] {
        (game.world.is_tool, game.world.offer) = (true, Err(Rejection::Cooldown.into()));
        forge(&mut game, number, shot.clone());
        game.run(wait);
        game.offer(Terms { for_holder: true, is_self_paced: true, ..Terms::default() });
        game.run(2.0 * TICK);
        assert_eq!(shots(&mut game), expected);
    }
}
