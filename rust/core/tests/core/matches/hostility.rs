//! What a client sends must not reach the other players.

use interaction_core::event::{Event, Fault};
use interaction_core::glam::Vec3;
use interaction_core::math::{Pose, Velocity};
use interaction_core::net::protocol::{
    Intent, Name, REQUEST_RATE, RequestId, Sample, SentHand, Stamp, Streamed, ToServer,
};
use interaction_core::scene::PeerId;
use proptest::prelude::*;

use super::rig::{Match, NEAR};
use crate::generate::seeded;
use crate::protocol::hostile_packet;

proptest! {
    #![proptest_config(seeded(24))]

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

#[test]
fn a_flood_of_requests_is_not_looked_into_and_traps_no_item() {
    let mut game = Match::new(1);
    game.grab(2, 0);
    game.run(0.2);
    let (mut queries, hand) = (0, Name::Id(game.server().hands[3]));
    let sample = Sample {
        route: None,
        pinch: None,
        stamp: Stamp(0),
        eyes: Vec3::Y,
        hand: NEAR.hand,
        tracked: true,
    };
    for id in 0..3000 {
        let intent = Intent::Grab { target: None, seen: None };
        game.forge(
            1,
            ToServer::Request {
                id: RequestId(100 + id),
                hand,
                sample,
                pawn: Pose::IDENTITY,
                intent,
            },
        );
        while game.server().session.next_query().is_some() {
            queries += 1;
        }
        if id % 100 == 99 {
            game.tick();
        }
    }
    assert!(f64::from(queries) <= REQUEST_RATE.burst + REQUEST_RATE.per_second / 2.0);
    assert_eq!(
        game.server().count(|event| matches!(event, Event::Fault { fault: Fault::Flood, .. })),
        1
    );
    game.act(2, |session, hand, _| session.request_release(hand, NEAR, Velocity::ZERO, None, None));
    game.run(0.1);
    assert_eq!(game.server().held(2), None);
}

#[test]
fn one_clients_stamps_do_not_move_the_time_at_which_another_shows_items() {
    let shown = |stamp_of: fn(u64) -> u64| {
        let mut game = Match::new(2);
        (game.postures[2], game.postures[3]) = (None, None);
        let (name, target) = (Name::Id(game.server().hands[2]), game.server().targets[0]);
        let mut places = Vec::new();
        for tick in 0..200 {
            let hands = [SentHand { name, pose: NEAR.hand, route: None, tracked: true }]
                .into_iter()
                .collect();
            game.forge(1, ToServer::Poses { stamp: Stamp(stamp_of(tick)), eyes: NEAR.eyes, hands });
            let place = Vec3::X * 0.1 * tick as f32;
            game.server().session.stream(target, Streamed::Pose(Pose::at(place)), place);
            game.tick();
            let watcher = &game.peers[2];
            places.push(
                watcher
                    .session
                    .streamed(watcher.targets[0], watcher.session.now(), None)
                    .map(|shown| shown.value),
            );
        }
        places
    };
    let honest = shown(|tick| 17 * tick);
    assert!(honest[199].is_some());
    assert_eq!(shown(|tick| (1 << 62) + 300 * tick), honest);
    assert_eq!(shown(|tick| 40 * tick), honest);
}
