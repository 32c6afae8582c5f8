use interaction_core::event::{Event, Fault};
use interaction_core::glam::Vec3;
use interaction_core::math::Pose;
use interaction_core::net::protocol::{
    DecodeError, Rejection, Streamed, Tombstone, VERSION, Value,
};
use interaction_core::scene::{PathKey, PeerId};

use super::rig::{Match, Peer, flush};

fn open() -> Option<Value> {
    Some(Value::Text("open".into()))
}

#[test]
fn a_late_joiner_gets_the_state_and_none_of_the_events() {
    let mut game = Match::waiting(2);
    game.join(1);
    game.grab(2, 0);
    let Peer { session, targets, .. } = game.server();
    session.set_value(targets[1], "state", open());
    session.announce(targets[1], "interacted", Vec::new());
    let paths = session.remove_target(targets[2]).unwrap();
    let tombstone = Tombstone { paths, scenes: 0, is_freed: true };
    session.add_tombstone(targets[2], tombstone);
    game.run(0.5);
    game.join(2);
    game.run(0.1);

    let Peer { session, targets, events, .. } = &game.peers[2];
    assert_eq!(game.peers[2].held(2), Some(0));
    assert_eq!(session.value(targets[1], "state"), open());
    assert!(events.contains(&Event::Destroyed { target: targets[2], tombstone }));
    assert!(!events.iter().any(|event| matches!(event, Event::Announced { .. })));
}

#[test]
fn state_waits_for_a_node_that_comes_later() {
    let mut game = Match::new(1);
    let spawned = game.server().session.add_target(PathKey::of("Spawned"));
    game.server().session.set_value(spawned, "state", open());
    game.run(0.2);
    let copy = game.peers[1].session.add_target(PathKey::of("Spawned"));
    game.tick();
    assert_eq!(game.peers[1].session.value(copy, "state"), open());
}

#[test]
fn a_target_that_the_server_has_moved_is_found_by_its_first_path() {
    let mut game = Match::new(1);
    let Peer { session, targets, .. } = game.server();
    session.place_target(targets[0], PathKey::of("Shelf/Crate0"));
    game.grab(2, 0);
    game.run(0.2);
    assert_eq!(game.peers[1].held(2), Some(0));
}

#[test]
fn untouched_targets_cost_no_bytes() {
    let joining_bytes = |extra: usize| {
        let mut game = Match::waiting(1);
        game.postures.fill(None);
        for n in 0..extra {
            game.server().session.add_target(PathKey::of(&format!("Rock{n}")));
        }
        game.join(1);
        game.run(0.5);
        let joined = game.peers[1].bytes_received;
        game.run(2.0);
        assert_eq!(game.peers[1].bytes_received, joined);
        joined
    };
    assert_eq!(joining_bytes(1000), joining_bytes(0));
}

#[test]
fn the_resting_pose_arrives_when_every_streamed_one_is_lost() {
    let mut game = Match::new(1);
    game.loss_percent = 100;
    for step in 0..=30 {
        let Peer { session, targets, .. } = game.server();
        session.stream(targets[0], Streamed::Pose(Pose::at(Vec3::X * step as f32)), Vec3::ZERO);
        game.tick();
    }
    game.run(0.5);
    let Peer { session, targets, .. } = &game.peers[1];
    assert_eq!(
        session.streamed(targets[0], session.now(), None).map(|shown| (shown.value, shown.moving)),
        Some((Streamed::Pose(Pose::at(Vec3::X * 30.0)), false))
    );
}

#[test]
fn losing_the_server_keeps_our_grip_and_answers_what_was_pending() {
    let mut game = Match::new(2);
    game.grab(2, 0);
    game.grab(4, 1);
    game.run(0.2);
    game.grab(3, 2);
    game.tick();
    game.leave(1);

    let left = &game.peers[1];
    assert_eq!([left.held(2), left.held(4)], [Some(0), None]);
    assert_eq!([0, 2, 4].map(|hand| left.session.is_local(left.hands[hand])), [false, true, false]);
    assert_eq!(left.answers(), [None, Some(Rejection::Cancelled)]);
    assert_eq!([game.server().held(2), game.server().held(4)], [None, Some(1)]);
}

#[test]
fn both_ends_hear_of_a_version_mismatch_once() {
    let mut game = Match::new(1);
    let session = &mut game.server().session;
    (0..3).for_each(|_| session.receive(PeerId(2), &[VERSION + 1, 0]));
    let fault = Fault::Unreadable(DecodeError::Version(VERSION + 1));
    assert_eq!(
        [session.poll_event(), session.poll_event()],
        [Some(Event::Fault { peer: PeerId(2), fault }), None]
    );
    assert_eq!(
        flush(session).into_iter().map(|packet| packet.bytes).collect::<Vec<_>>(),
        [[VERSION]]
    );
}
