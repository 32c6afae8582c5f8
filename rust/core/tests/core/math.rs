use interaction_core::glam::{Quat, Vec3};
use interaction_core::math::{Adjustment, Blend, Pose, SpeedLimits, Velocity};
use proptest::prelude::*;

use crate::generate::{any_vector, pose, seeded, vector};

const LIMITS: SpeedLimits = SpeedLimits { linear: 25.0, angular: 60.0 };

proptest! {
    #![proptest_config(seeded(512))]

    #[test]
    fn a_relative_pose_composes_back(frame in pose(10.0), pose in pose(10.0)) {
        prop_assert!((frame * pose.relative_to(frame)).is_near(pose, 1e-4, 1e-5));
        prop_assert!((frame.inverse() * pose).is_near(pose.relative_to(frame), 1e-4, 1e-5));
    }

    #[test]
    fn a_blend_starts_where_shown_and_ends_on_the_goal(shown in pose(5.0), goal in pose(5.0), later in pose(5.0)) {
        let blend = Blend::new(shown, goal, 2.0, 0.25);
        prop_assert!(blend.apply(goal, 2.0).is_near(shown, 1e-5, 1e-4));
        prop_assert_eq!(blend.apply(later, 2.25), later);
    }

    #[test]
    fn no_input_throws_past_the_limits(linear in any_vector(), angular in any_vector(), lever in any_vector()) {
        let thrown = Velocity { linear, angular }.thrown(lever, LIMITS);
        prop_assert!(thrown.linear.length() <= LIMITS.linear * 1.0001);
        prop_assert!(thrown.angular.length() <= LIMITS.angular * 1.0001);
    }

    #[test]
    fn a_clamped_throw_keeps_its_direction(direction in vector(1.0), speed in 1e2f32..1e30) {
        prop_assume!(direction.length() > 0.3);
        let thrown = Velocity { linear: direction * speed, ..Velocity::ZERO }.thrown(Vec3::ZERO, LIMITS);
        prop_assert!(thrown.linear.abs_diff_eq(direction.normalize() * LIMITS.linear, 1e-3));
    }
}

#[test]
fn a_wrist_flick_throws_along_the_tangent() {
    let thrown =
        Velocity { linear: Vec3::ZERO, angular: Vec3::Y * 10.0 }.thrown(Vec3::NEG_Z * 0.5, LIMITS);
    assert_eq!(thrown, Velocity { linear: Vec3::NEG_X * 5.0, angular: Vec3::Y * 10.0 });
}

#[test]
fn tiny_angles_are_measured() {
    let turned = Pose::new(Vec3::ZERO, Quat::from_rotation_x(1e-4));
    assert!((turned.angle_to(Pose::IDENTITY) - 1e-4).abs() < 1e-7);
}

#[test]
fn only_finite_unit_poses_are_valid() {
    assert!(Pose::at(Vec3::splat(1e6)).is_valid());
    for position in [Vec3::NAN, Vec3::INFINITY, Vec3::splat(-1e20)] {
        assert!(!Pose::at(position).is_valid());
    }
    for rotation in
        [Quat::NAN, Quat::from_xyzw(0.0, 0.0, 0.0, 0.0), Quat::from_xyzw(1.0, 1.0, 0.0, 0.0)]
    {
        assert!(!Pose::new(Vec3::ZERO, rotation).is_valid());
    }
}

proptest! {
    #![proptest_config(seeded(256))]

    #[test]
    fn no_adjustment_takes_an_item_behind_the_palm_or_out_of_reach(shift in vector(100.0), depth in 0.3f32..3.0) {
        let offset = Pose::at(Vec3::NEG_Z * depth);
        let held = Adjustment { shift, ..Adjustment::NONE }.limited(offset, 3.0).apply(offset).position;
        prop_assert!((0.299..3.001).contains(&-held.z) && held.truncate().length() < 1.001);
    }
}
