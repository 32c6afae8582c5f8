//! The rules of a use, one by one.

use std::f32::consts::{PI, TAU};

use interaction_core::glam::{Quat, Vec3};
use interaction_core::math::Pose;
use interaction_core::net::protocol::{Refusal, Rejection};
use interaction_core::search::{angle_off, camera_span, facing};
use interaction_core::usage::{ActiveUse, Cooldown, Sides, Step, Tally, Terms, pick, stride};
use proptest::prelude::*;

use crate::generate::{pose, seeded, vector};

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn sides_run_counter_clockwise_and_wrap(thing in pose(50.0), from in -PI..PI, span in 0.1..6.0f32, fraction in 0.05..0.95f32) {
        let sides = Sides { from, to: (from + span + PI).rem_euclid(TAU) - PI };
        let at = |yaw: f32| thing * (Quat::from_rotation_y(yaw) * Vec3::new(0.0, 0.7, -2.0));
        let outside = from + span + (TAU - span) * fraction;
        let miss = (TAU - span) * fraction.min(1.0 - fraction);
        prop_assert!(sides.admit(thing, at(from + span * fraction), 0.0));
        prop_assert!(!sides.admit(thing, at(outside), miss * 0.9));
        prop_assert!(sides.admit(thing, at(outside), miss * 1.1));
        let all_round = Sides { from: -PI, to: PI };
        prop_assert!(all_round.admit(thing, at(outside), 0.0));
    }

    #[test]
    fn a_course_acts_at_most_once_and_ends_exactly_once(flags in any::<[bool; 2]>(), moves in prop::collection::vec(0..5, 0..12)) {
        let terms = Terms { approaches: flags[0], act_while_moving: flags[1], ..Terms::default() };
        let (mut course, first) = ActiveUse::begin(terms, 1.0);
        let mut steps = first.to_vec();
        for change in moves {
            steps.extend(match change {
                0 => course.arrive(),
                1 => course.finish(false),
                2 => course.finish(true),
                3 => course.interrupt(),
                _ => course.tick(0.4),
            });
        }
        steps.extend(course.end());
        prop_assert!(matches!(
            steps[..],
            [Step::Acting, Step::Ended { interrupted: false }]
                | [Step::Acting, Step::Interrupted, Step::Ended { interrupted: true }]
                | [Step::Interrupted, Step::Ended { interrupted: true }]
        ), "{:?}", steps);
    }

    #[test]
    fn a_client_agrees_with_the_servers_tally(uses in prop::collection::vec((0..6u32, 0.0..2.0, 0.0..1.0), 0..20)) {
        // Each option's limit is its number.
        let mut tally = Tally::default();
        for (option, cooldown, wait) in uses {
            tally.count(&option.to_string(), option);
            tally.cool(&option.to_string(), Cooldown { seconds: cooldown, is_rapid: false });
            tally.advance(wait);
            let copy = Tally::from_numbers(&tally.to_numbers());
            prop_assert!((0..6).all(|n| copy.check(&n.to_string(), n) == tally.check(&n.to_string(), n)));
        }
    }

    #[test]
    fn a_hand_faces_what_the_camera_sees_at_the_end_of_its_reach(camera in pose(5.0), offset in vector(1.0), back in 0.0..6.0f32) {
        let hand = camera * (offset + Vec3::NEG_Z * (back + 1.0));
        let point = camera.position + camera.forward() * camera_span(camera, hand, 3.0)[1];
        prop_assert!((point.distance(hand) - 3.0).abs() < 1e-3);
        prop_assert!(angle_off(Pose::new(hand, facing(camera, point - hand)), point) < 2e-3);
    }

    #[test]
    fn strides_end_on_the_goal_facing_its_way(start in vector(3.0), end in vector(3.0), yaws in prop::array::uniform2(-PI..PI)) {
        let mut pawn = Pose::new(start, Quat::from_rotation_y(yaws[0]));
        let goal = Pose::new(end, Quat::from_rotation_y(yaws[1]));
        for _ in 0..20 {
            let (step, turn) = stride(pawn, goal, 0.5);
            prop_assert!(step.length() < 0.5001);
            pawn = Pose::new(pawn.position + step, (Quat::from_rotation_y(turn) * pawn.rotation).normalize());
        }
        prop_assert!(pawn.is_near(Pose::new(end.with_y(start.y), goal.rotation), 1e-4, 1e-3));
    }
}

#[test]
fn a_use_count_outlasts_a_cooldown() {
    let mut tally = Tally::default();
    tally.count("ring", 2);
    tally.cool("ring", Cooldown { seconds: 1.0, is_rapid: false });
    assert_eq!(
        [tally.check("ring", 2), tally.check("knock", 2)],
        [Err(Rejection::Cooldown), Ok(())]
    );
    tally.advance(1.0);
    assert_eq!(tally.check("ring", 2), Ok(()));
    tally.count("ring", 2);
    assert_eq!(
        [tally.check("ring", 2), tally.check("ring", 0)],
        [Err(Rejection::Unavailable), Ok(())]
    );
}

#[test]
fn with_nothing_on_offer_the_option_that_came_closest_gives_the_reason() {
    let [closed, side, key] =
        [Rejection::Unavailable, Rejection::BadSide, Rejection::ConditionFailed].map(Refusal::from);
    let locked = [("close", Some(&closed), 0), ("unlock", Some(&key), 1), ("bolt", Some(&side), 2)];
    assert_eq!(pick(locked, ""), Err(key.clone()));
    assert_eq!(pick(locked, "bolt"), Err(side.clone()));
    assert_eq!(pick(locked, "kick"), Err(closed.clone()));
    assert_eq!(pick([locked[0], ("knock", None, 3)], ""), Ok(3));
}

#[test]
fn a_long_refusal_is_cut_between_letters() {
    let refusal = Refusal::worded(Rejection::ConditionFailed, "€".repeat(100));
    assert_eq!(refusal.text(), "€".repeat(85));
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn rapid_uses_keep_the_rate_of_their_cooldown(seconds in 0.02..0.5f64, ticks_a_second in 50..240u32) {
        let (mut tally, mut uses) = (Tally::default(), 0.0);
        for _ in 0..10 * ticks_a_second {
            if tally.check("fire", 0).is_ok() {
                tally.cool("fire", Cooldown { seconds, is_rapid: true });
                uses += 1.0;
            }
            prop_assert!(tally.to_numbers().is_empty(), "clients time it by themselves");
            tally.advance(1.0 / f64::from(ticks_a_second));
        }
        prop_assert!((uses - 10.0 / seconds).abs() <= 1.0, "{uses} uses");
    }
}
