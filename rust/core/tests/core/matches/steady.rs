use interaction_core::glam::{Quat, Vec3};
use interaction_core::math::Pose;
use interaction_core::net::protocol::{MAX_PACKET_BYTES, Streamed};
use interaction_core::scene::{PathKey, PeerId, TargetId};

use super::rig::{Match, NEAR, Peer, SERVER, TICK, facts, peer_id};

/// Packets on their way, in memory that is there from the start.
struct Post(Vec<(PeerId, PeerId, usize, [u8; MAX_PACKET_BYTES])>);

/// Every peer moves its hands, and the server tumbles the rocks. Returns how many packets went out.
fn tick(game: &mut Match, rocks: &[TargetId], post: &mut Post) -> usize {
    let mut sent = 0;
    for (index, Peer { session, hands, .. }) in game.peers.iter_mut().enumerate() {
        session.advance(TICK);
        let clients = [peer_id(1), peer_id(2)];
        session.set_peers(if index == SERVER { &clients } else { &[PeerId::SERVER] });
        for (from, _, length, bytes) in post.0.extract_if(.., |packet| packet.1 == peer_id(index)) {
            session.receive(from, &bytes[..length]);
        }
        for (n, &hand) in hands.iter().enumerate() {
            session.describe_hand(hand, facts(n));
            session.locate(hand, Vec3::ZERO);
        }
        session.send_requests();
        session.send_poses(&[0, 1].map(|side| (hands[2 * index + side], NEAR)));
        while let Some(query) = session.next_query() {
            assert!(session.conclude(query, &game.world).is_none());
        }
        session.expire();
        let time = session.now() as f32;
        for &rock in rocks.iter().filter(|_| index == SERVER) {
            let pose =
                Pose::new(Vec3::new(rock.0 as f32, time.sin(), time), Quat::from_rotation_x(time));
            session.stream(rock, Streamed::Pose(pose), pose.position);
        }
        while session.poll_event().is_some() {}
        session.flush(|to, _, packet| {
            let mut bytes = [0; MAX_PACKET_BYTES];
            bytes[..packet.len()].copy_from_slice(packet);
            post.0.push((peer_id(index), to, packet.len(), bytes));
            sent += 1;
        });
    }
    sent
}

#[test]
fn a_steady_tick_allocates_nothing_on_any_peer() {
    // Within the budget, and far over it.
    for count in [20, 300] {
        let mut game = Match::new(2);
        (0..3).for_each(|peer| game.grab(2 * peer, peer));
        game.run(0.2);
        let [rocks, copies] = [0, 1].map(|peer| {
            let add = |n| game.peers[peer].session.add_target(PathKey::of(&format!("Rock{n}")));
            (0..count).map(add).collect::<Vec<_>>()
        });
        let mut post = Post(Vec::with_capacity(100));
        (0..3600).for_each(|_| _ = tick(&mut game, &rocks, &mut post));

        let mut sent = 0;
        let used = allocation_counter::measure(|| {
            sent = (0..300).map(|_| tick(&mut game, &rocks, &mut post)).sum();
        });
        assert_eq!(used.count_total, 0, "{count} rocks");
        assert!(sent > 600 && game.peers[2].held(2) == Some(1));
        let client = &game.peers[1].session;
        assert!(client.streamed(copies[0], f64::INFINITY, None).unwrap().time.seconds() > 60.0);
    }
}
