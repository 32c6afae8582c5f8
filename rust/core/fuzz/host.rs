//! Whatever one client sends, the server does not panic, and another player notices nothing.
#![no_main]

#[allow(dead_code, reason = "the tests use the rest of it")]
#[path = "../tests/core/matches/rig.rs"]
mod rig;

use interaction_core::event::Event;
use interaction_core::net::protocol::VERSION;
use interaction_core::scene::PeerId;
use interaction_core::usage::{Interruption, Terms};

/// The first hand of the honest client.
const HONEST: usize = 4;

libfuzzer_sys::fuzz_target!(|packets: Vec<(u8, &[u8])>| {
    let mut game = rig::Match::new(2);
    game.grab(HONEST, 0);
    game.run(0.1);
    for (scene, bytes) in packets.into_iter().take(32) {
        let bit = |index: u8| scene >> index & 1 == 1;
        game.uses_last = bit(2);
        game.offer(Terms {
            use_time: if bit(3) { 0.03 } else { 0.0 },
            interruption: Interruption::from_number((scene >> 6).into()),
            approaches: bit(4),
            act_while_moving: bit(5),
        });
        game.server().session.receive(PeerId(2), &[&[VERSION], bytes].concat());
        (0..scene % 4).for_each(|_| game.tick());
    }
    game.run(0.05);

    assert_eq!([game.server().held(HONEST), game.peers[2].held(HONEST)], [Some(0); 2]);
    let honest = &game.peers[2];
    assert_eq!(honest.count(|event| matches!(event, Event::Fault { .. })), 0);
    let shown = honest
        .hands
        .iter()
        .filter_map(|&hand| honest.session.remote_pose(hand, honest.session.now()));
    assert!(shown.into_iter().all(|pose| pose.is_valid()));
});
