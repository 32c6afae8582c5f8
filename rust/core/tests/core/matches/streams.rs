use interaction_core::glam::{Quat, Vec3};
use interaction_core::math::Pose;
use interaction_core::net::protocol::Streamed;
use interaction_core::scene::{PathKey, TargetId};

use super::rig::{Match, TICK};

/// Crates in a row from the players outward, as the server and the client know them.
fn with_crates(count: usize) -> (Match, [Vec<TargetId>; 2]) {
    let mut game = Match::new(1);
    game.postures.fill(None);
    let ids = [0, 1].map(|peer| {
        (0..count)
            .map(|n| game.peers[peer].session.add_target(PathKey::of(&format!("Rock{n}"))))
            .collect()
    });
    (game, ids)
}

fn pose_of(index: usize, time: f64) -> Pose {
    let phase = time as f32 + index as f32;
    let turn = Quat::from_scaled_axis(Vec3::new(1.0, 2.0, 0.5) * phase).normalize();
    Pose::new(Vec3::new(index as f32, 3.0 * phase.sin(), 3.0 * phase.cos()), turn)
}

/// Moves them for a second, and returns the bytes that the client was sent.
fn tumble(game: &mut Match, crates: &[TargetId]) -> usize {
    let before = game.peers[1].bytes_received;
    for _ in 0..60 {
        let server = game.server();
        server.session.locate(server.hands[2], Vec3::ZERO);
        for (index, &id) in crates.iter().enumerate() {
            let pose = pose_of(index, server.session.now() + TICK);
            server.session.stream(id, Streamed::Pose(pose), pose.position);
        }
        game.tick();
    }
    game.peers[1].bytes_received - before
}

#[test]
fn a_tumbling_item_costs_under_ten_bytes_an_update() {
    let (mut game, [crates, _]) = with_crates(90);
    tumble(&mut game, &crates);
    let updates = 90 * 30;
    assert!((8 * updates..10 * updates).contains(&tumble(&mut game, &crates)));
}

#[test]
fn a_short_budget_serves_the_near_most_and_starves_nothing() {
    let (mut game, [crates, copies]) = with_crates(200);
    game.server().session.set_stream_budget(10_000.0);
    tumble(&mut game, &crates);
    let mut ages = [0.0f64; 2];
    for _ in 0..4 {
        assert!((8000..=10_700).contains(&tumble(&mut game, &crates)));
        let client = &game.peers[1].session;
        for (age, index) in ages.iter_mut().zip([0, 199]) {
            let newest = client.streamed(copies[index], f64::INFINITY, None).unwrap().time;
            *age = age.max(client.now() - newest.seconds());
        }
    }
    assert!(ages[0] < 0.12 && ages[1] > 0.3 && ages[1] < 3.0, "{ages:?}");
}

#[test]
fn the_delay_grows_with_loss_and_what_is_shown_stays_true() {
    let delay_at = |loss_percent| {
        let (mut game, [crates, copies]) = with_crates(3);
        (game.lag, game.loss_percent) = (4, loss_percent);
        (0..8).for_each(|_| _ = tumble(&mut game, &crates));
        let client = &game.peers[1].session;
        let shown = client.streamed(copies[2], client.now(), None).unwrap();
        let Streamed::Pose(pose) = shown.value else { panic!("a pose") };
        assert!(pose.is_near(pose_of(2, shown.time.seconds()), 0.02, 0.01));
        client.interpolation_delay().unwrap()
    };
    assert!(delay_at(0) < 0.06 && delay_at(25) > 0.1);
}
