use interaction_core::glam::Quat;
use interaction_core::math::{BodyState, Frame, Mooring, Pose, Velocity, yaw_of};
use interaction_core::net::protocol::is_ground_path;
use proptest::prelude::*;

use crate::carry::cube;
use crate::generate::{pose, seeded, vector};

const TICK: f32 = 1.0 / 60.0;

fn frame() -> impl Strategy<Value = Frame> {
    (pose(100.0), vector(30.0), vector(0.5))
        .prop_map(|(pose, linear, angular)| Frame { pose, velocity: Velocity { linear, angular } })
}

proptest! {
    #![proptest_config(seeded(256))]

    #[test]
    fn cargo_stands_still_to_a_rider(frame in frame(), place in pose(10.0)) {
        let pose = frame.pose * place;
        let seen = frame.inward(BodyState { velocity: frame.velocity_at(pose.position), ..cube(1.0, pose) });
        prop_assert!(seen.pose.is_near(place, 1e-3, 1e-3));
        prop_assert!(seen.velocity.linear.length() + seen.velocity.angular.length() < 1e-3);
    }

    #[test]
    fn a_velocity_comes_back_out_as_it_went_in(frame in frame(), pose in pose(100.0), linear in vector(30.0), angular in vector(5.0)) {
        let seen = frame.inward(BodyState { velocity: Velocity { linear, angular }, ..cube(1.0, pose) });
        let back = frame.outward(&seen, seen.velocity);
        prop_assert!(back.linear.abs_diff_eq(linear, 1e-2) && back.angular.abs_diff_eq(angular, 1e-4));
    }

    #[test]
    fn a_late_report_is_believed_and_a_far_one_is_not(frame in frame(), age in 0.0f32..0.7, aside in vector(1.0)) {
        let (point, velocity) = (frame.pose.position, frame.velocity.linear);
        prop_assert!(frame.has_passed(point, point - velocity * age, 0.1));
        let abeam = aside.reject_from(velocity).normalize() * 10.0;
        prop_assert!(!frame.has_passed(point, point - velocity * age + abeam, 1.0));
    }

    #[test]
    fn a_tilt_leaves_the_heading_as_it_is(heading in -3.0f32..3.0, tilt in vector(1.0)) {
        let yaw = Quat::from_rotation_y(heading);
        prop_assert!(yaw_of(yaw * Quat::from_scaled_axis(tilt.with_y(0.0))).abs_diff_eq(yaw, 1e-4));
    }
}

#[test]
fn a_mooring_undoes_creep_and_lets_a_push_through() {
    let gone = |speed: f32| {
        let (mut mooring, mut pose) = (Mooring::default(), Pose::IDENTITY);
        for _ in 0..600 {
            pose.position.x += speed * TICK;
            pose = mooring.correct(Pose::IDENTITY, pose, TICK).unwrap_or(pose);
        }
        pose.position.x
    };
    assert!(gone(0.01) < 0.002, "{}", gone(0.01));
    assert!(gone(0.2) > 1.85, "{}", gone(0.2));
}

#[test]
fn a_grounds_path_leads_only_down_through_named_nodes() {
    assert!(is_ground_path("Level/Große Fähre"));
    let bad = ["", "/root", "../Ship", "Ship:mass", "Level/@Body@2", "%Ship", &"a".repeat(1001)];
    assert_eq!(bad.into_iter().find(|path| is_ground_path(path)), None);
}
