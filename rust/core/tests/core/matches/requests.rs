use interaction_core::event::{Event, Fault};
use interaction_core::glam::Vec3;
use interaction_core::math::{Pose, Velocity};
use interaction_core::net::protocol::{
    HandPose, Intent, MAX_PENDING_REQUESTS, Name, Rejection, ReleaseReason, RequestId, Sample,
    Stamp, ToServer,
};
use interaction_core::scene::Limits;
use interaction_core::scene::{HandFacts, TargetId};
use interaction_core::session::Posture;

use super::rig::LIMITS;
use super::rig::{FAR, Match, NEAR, SERVER, facts, owner};

/// The server's own hand and a client's: both take one path.
const EITHER: [usize; 2] = [0, 2];
const FAST: Velocity = Velocity { linear: Vec3::X, angular: Vec3::ZERO };

fn holding(hand: usize) -> Match {
    let mut game = Match::new(2);
    game.grab(hand, 0);
    game.run(0.2);
    assert_eq!(game.peers[owner(hand)].held(hand), Some(0));
    game
}

/// Why each grip ended, and whether it threw.
fn endings(game: &Match) -> Vec<(ReleaseReason, bool)> {
    let ending = |event: &Event| match *event {
        Event::GripEnded { reason, throw, .. } => Some((reason, throw.is_some())),
        _ => None,
    };
    game.peers[SERVER].events.iter().filter_map(ending).collect()
}

fn forged(game: &mut Match, id: u64, hand: usize, intent: Intent<Name<TargetId>>) -> ToServer {
    let sample = Sample {
        route: None,
        pinch: None,
        stamp: Stamp(0),
        eyes: NEAR.eyes,
        hand: NEAR.hand,
        tracked: true,
    };
    ToServer::Request {
        id: RequestId(id),
        hand: Name::Id(game.server().hands[hand]),
        sample,
        pawn: Pose::IDENTITY,
        intent,
    }
}

#[test]
fn the_first_reason_that_applies_is_given() {
    use Rejection::*;
    let order =
        [Cooldown, InvalidTarget, InvalidPose, HandBusy, Claimed, NotReachable, Unavailable];
    for hand in EITHER {
        // Every fault from the expected one onward is present.
        for first in 0..=order.len() {
            let has = |fault| order[first..].contains(&fault);
            let mut game = Match::new(2);
            if has(Claimed) {
                game.grab(4, 0);
                game.run(0.2);
            }
            if has(HandBusy) {
                game.grab(hand, 1);
                game.run(if has(Cooldown) { 0.05 } else { 0.2 });
            }
            game.world.contact = game.world.contact.filter(|_| !has(NotReachable));
            game.world.available = !has(Unavailable);
            game.act(hand, |session, hand, targets| {
                let posture = if has(InvalidPose) { FAR } else { NEAR };
                session.request_grab(
                    hand,
                    posture,
                    Some(targets[0]).filter(|_| !has(InvalidTarget)),
                    None,
                );
            });
            game.run(0.2);
            assert_eq!(game.peers[owner(hand)].answers().last(), Some(&order.get(first).copied()));
        }
    }
}

#[test]
fn a_target_that_backs_out_leaves_no_trace() {
    for hand in EITHER {
        let mut game = Match::new(1);
        game.target_agrees = false;
        game.grab(hand, 0);
        game.run(0.05);
        game.target_agrees = true;
        game.grab(hand, 1);
        game.run(0.2);
        assert_eq!(game.peers[owner(hand)].answers(), [Some(Rejection::Unavailable), None]);
        assert_eq!(endings(&game), []);
    }
}

#[test]
fn a_release_is_never_too_soon() {
    for hand in EITHER {
        let mut game = Match::new(1);
        game.grab(hand, 0);
        game.act(hand, |session, hand, _| session.request_release(hand, NEAR, FAST, None, None));
        game.run(0.2);
        assert_eq!(game.peers[owner(hand)].answers(), [None, None]);
        assert_eq!(endings(&game), [(ReleaseReason::Released, true)]);
    }
}

#[test]
fn late_release_keeps_the_newer_grip() {
    let mut game = holding(2);
    game.act(2, |session, hand, _| session.request_release(hand, NEAR, FAST, None, None));
    game.grab(2, 1);
    game.run(0.2);
    let release = forged(
        &mut game,
        99,
        2,
        Intent::Release { grip: RequestId(1), velocity: FAST, into: None },
    );
    let cancel = ToServer::Cancel {
        hand: Name::Id(game.server().hands[2]),
        grip: RequestId(1),
        reason: ReleaseReason::Cancelled,
    };
    game.forge(1, release);
    game.forge(1, cancel);
    game.run(0.2);
    assert_eq!(game.server().held(2), Some(1));
}

#[test]
fn a_replayed_request_does_nothing() {
    let mut game = holding(2);
    game.act(2, |session, hand, _| session.request_release(hand, NEAR, FAST, None, None));
    game.run(0.2);
    let target = Some(Name::Id(game.server().targets[0]));
    let replay = forged(&mut game, 1, 2, Intent::Grab { target, seen: None });
    game.forge(1, replay);
    game.run(0.2);
    assert_eq!(game.server().held(2), None);
    assert_eq!(game.peers[1].answers(), [None, None]);
}

#[test]
fn no_peer_can_release_the_grip_of_another() {
    let mut game = holding(2);
    for id in 50..53 {
        let release = forged(
            &mut game,
            id,
            2,
            Intent::Release { grip: RequestId(99), velocity: FAST, into: None },
        );
        game.forge(2, release);
    }
    game.run(0.2);
    assert_eq!(game.server().held(2), Some(0));
    let foreign = |event: &&Event| matches!(event, Event::Fault { fault: Fault::ForeignHand, .. });
    assert_eq!(game.server().events.iter().filter(foreign).count(), 1);
}

#[test]
fn a_bad_pose_or_velocity_turns_a_release_into_a_drop() {
    let nan = Velocity { linear: Vec3::NAN, ..FAST };
    for (hand, (posture, velocity)) in EITHER.into_iter().flat_map(|hand| {
        [(FAR, FAST), (Posture::INVALID, FAST), (NEAR, nan)].map(|bad| (hand, bad))
    }) {
        let mut game = holding(hand);
        game.act(hand, |session, hand, _| {
            session.request_release(hand, posture, velocity, None, None)
        });
        game.run(0.2);
        assert_eq!(endings(&game), [(ReleaseReason::Cancelled, false)]);
    }
}

#[test]
fn a_refused_hand_stays_put_while_the_other_carries_on() {
    let mut game = holding(2);
    let moved = Posture { hand: HandPose::at(Pose::at(Vec3::X)), ..NEAR };
    (game.postures[2], game.postures[3]) = (Some(FAR), Some(moved));
    game.run(2.0);
    for peer in [&game.peers[SERVER], &game.peers[2]] {
        let shown = |hand: usize| peer.session.remote_pose(peer.hands[hand], peer.session.now());
        assert_eq!([shown(2), shown(3)], [Some(NEAR.hand), Some(moved.hand)]);
        assert_eq!(peer.held(2), Some(0), "refused samples are not silence");
    }
}

#[test]
fn silence_drops_the_item_after_the_timeout() {
    let mut game = holding(2);
    game.postures[2] = None;
    game.run(0.73);
    assert_eq!(endings(&game), []);
    game.run(0.05);
    assert_eq!(endings(&game), [(ReleaseReason::TrackingLost, false)]);
}

#[test]
fn tracking_may_be_lost_for_the_grace_time_and_no_longer() {
    for hand in EITHER {
        let mut game = holding(hand);
        for (lost_for, expected) in
            [(0.2, None), (0.2, None), (0.3, Some((ReleaseReason::TrackingLost, false)))]
        {
            for (tracked, time) in [(false, lost_for), (true, 0.1)] {
                game.act(hand, |session, id, _| {
                    session.describe_hand(id, HandFacts { tracked, ..facts(hand) })
                });
                game.run(time);
            }
            assert_eq!(endings(&game).pop(), expected);
        }
    }
}

#[test]
fn a_flood_of_requests_is_answered_and_leaves_room_for_a_release() {
    for hand in EITHER {
        let mut game = holding(hand);
        (0..10 * MAX_PENDING_REQUESTS).for_each(|_| game.grab(hand, 1));
        game.act(hand, |session, hand, _| session.request_release(hand, NEAR, FAST, None, None));
        game.run(0.2);
        assert_eq!(game.peers[owner(hand)].answers().len(), 10 * MAX_PENDING_REQUESTS + 2);
        assert_eq!(game.server().held(hand), None);
    }
}

#[test]
fn a_pawn_is_believed_only_near_the_servers_own_and_with_its_hand_in_range() {
    let target = Pose::at(Vec3::Z * 100.0);
    let believed = |ahead: Vec3, range: f32| {
        let mut game = Match::new(0);
        let posture = Posture { pawn: Pose::at(ahead).relative_to(target), ..NEAR };
        game.act(0, |session, hand, targets| {
            session.request_grab(hand, posture, Some(targets[0]), None)
        });
        let session = &mut game.server().session;
        session.send_requests();
        session.next_query().and_then(|query| {
            query.claimed_pawn(
                Pose::IDENTITY,
                target,
                &Limits { max_origin_distance: range, ..LIMITS },
            )
        })
    };
    assert_eq!(believed(Vec3::X * 0.5, 5.0), Some((Pose::at(Vec3::X * 0.5), Vec3::ZERO)));
    assert_eq!(
        [believed(Vec3::X * 1.5, 5.0), believed(Vec3::Y * 0.5, 1.2), believed(Vec3::NAN, 5.0)],
        [None; 3]
    );
}
