//! Reliable data goes out no faster than its client takes it in.

use interaction_core::event::{Event, Fault};
use interaction_core::net::protocol::{MAX_BACKLOG_BYTES, Tombstone, Value};
use interaction_core::scene::{MAX_PATH_BYTES, PathKey};

use super::rig::{Match, Peer, SERVER, flush};

#[test]
fn a_joiner_is_sent_a_window_at_a_time_and_lacks_nothing_in_the_end() {
    let mut game = Match::waiting(1);
    let mut own = Vec::new();
    for number in 0..10_000 {
        let path = PathKey::of(&format!("Item{number}"));
        let id = game.server().session.add_target(path);
        game.server().session.set_value(id, "number", Some(Value::Int(number)));
        own.push(game.peers[1].session.add_target(path));
    }
    game.lag = 5;
    game.join(1);
    let mut most = 0;
    while !game.peers[1].session.is_informed() {
        let before = game.peers[1].bytes_received;
        game.run(0.15);
        most = most.max(game.peers[1].bytes_received - before);
        assert!(game.server().session.now() < 10.0);
    }
    assert!(most < 33_000, "{most} B in less than a round trip");
    let known = own.iter().map(|&id| game.peers[1].session.value(id, "number"));
    assert!(known.eq((0..10_000).map(|number| Some(Value::Int(number)))));
}

#[test]
fn a_tombstone_that_has_waited_and_ended_meanwhile_destroys_nothing() {
    let mut game = Match::new(1);
    game.lag = 10;
    let Peer { session, targets, .. } = game.server();
    for _ in 0..10 {
        session.announce(targets[0], "hit", vec![Value::Path("x".repeat(MAX_PATH_BYTES))]);
    }
    game.run(0.02);
    let Peer { session, targets, .. } = game.server();
    for id in [targets[1], targets[2]] {
        let paths = session.remove_target(id).unwrap();
        session.add_tombstone(id, Tombstone { paths, scenes: 0, is_freed: true });
    }
    game.run(0.02);
    let Peer { session, targets, .. } = game.server();
    session.forget_target(targets[1]);
    game.run(2.0);
    let destroyed = game.peers[1].events.iter().filter_map(|event| match event {
        Event::Destroyed { target, .. } => Some(*target),
        _ => None,
    });
    assert!(destroyed.eq([game.peers[1].targets[2]]));
}

#[test]
fn the_longest_message_arrives_and_a_client_that_never_answers_is_given_up() {
    let mut game = Match::new(1);
    let (target, long) =
        (game.server().targets[0], vec![Value::Path("x".repeat(MAX_PATH_BYTES)); 2]);
    for _ in 0..5 {
        game.server().session.announce(target, "hit", long.clone());
    }
    game.run(0.5);
    let is_whole =
        |event: &Event| matches!(event, Event::Announced { arguments, .. } if *arguments == long);
    assert_eq!(game.peers[1].count(is_whole), 5);

    for _ in 0..MAX_BACKLOG_BYTES / MAX_PATH_BYTES {
        game.server().session.announce(target, "hit", long.clone());
        flush(&mut game.server().session);
    }
    game.peers[SERVER].poll_events(SERVER, &mut ());
    assert_eq!(
        game.server().count(|event| matches!(event, Event::Fault { fault: Fault::Stalled, .. })),
        1
    );
}
