use interaction_core::glam::{DQuat, Mat3, Vec3};
use interaction_core::math::{BodyState, Pose, Strain, Teleports, Tether, Velocity};
use interaction_core::profile::Profile;
use proptest::prelude::*;

use crate::generate::{pose, seeded};

const TICK: f32 = 1.0 / 60.0;

/// The poses of a 30 cm cube that starts at the origin and is pulled toward `goal` for 3 s.
fn pull(mass: f32, hands: usize, goal: Pose) -> Vec<Pose> {
    let inverse_inertia = Mat3::from_diagonal(Vec3::splat(6.0 / (mass * 0.09)));
    let mut body = BodyState {
        has_custom_integrator: false,
        pose: Pose::IDENTITY,
        centre: Vec3::ZERO,
        velocity: Velocity::ZERO,
        mass,
        inverse_inertia,
        gravity: Vec3::NEG_Y * 9.8,
    };
    let (drive, mut tether) = (Profile::DEFAULT.drive.with_hands(hands), Tether::default());
    let step = |_| {
        body.velocity = drive.step(&mut tether, &body, goal, Vec3::ZERO, TICK);
        body.pose.position += body.velocity.linear * TICK;
        body.pose.rotation = (DQuat::from_scaled_axis((body.velocity.angular * TICK).as_dvec3())
            .as_quat()
            * body.pose.rotation)
            .normalize();
        body.pose
    };
    (0..180).map(step).collect()
}

proptest! {
    #![proptest_config(seeded(128))]

    #[test]
    fn what_can_be_lifted_arrives_without_overshooting(mass in prop_oneof![0.05f32..1.0, 1.0f32..30.0], goal in pose(1.5)) {
        let path = pull(mass, 1, goal);
        let overshoot = path.iter().map(|pose| (pose.position - goal.position).dot(goal.position.normalize())).fold(0.0, f32::max);
        prop_assert!(overshoot < 0.02, "{overshoot}");
        prop_assert!(path[170..].iter().all(|pose| pose.is_near(goal, 0.001, 0.001)));
    }
}

#[test]
fn two_hands_lift_what_one_cannot() {
    let lifts = |mass, hands| pull(mass, hands, Pose::at(Vec3::Y))[179].position.y > 0.9;
    assert_eq!([lifts(60.0, 1), lifts(60.0, 2), lifts(100.0, 2)], [false, true, false]);
}

#[test]
fn a_grip_breaks_only_after_a_lasting_lag_beyond_the_closest() {
    let mut strain = Strain::default();
    let mut lasts =
        |lag: f32, ticks: usize| (0..ticks).all(|_| !strain.breaks(lag, 1.0, 0.75, TICK));
    assert!(lasts(3.0, 100) && lasts(0.1, 1) && lasts(2.0, 40) && lasts(0.5, 1) && lasts(2.0, 40));
    assert!(!lasts(2.0, 10));
}

/// Where an item that starts 1 m ahead of the palm is put, for each tick's count and palm position.
fn teleported(ticks: &[(u8, f32)]) -> Vec<Option<f32>> {
    let (mut teleports, mut item) = (Teleports::default(), Pose::at(Vec3::X));
    let tick = |(&(count, palm), tick): (&(u8, f32), u8)| {
        let destination =
            teleports.follow(count, Pose::at(Vec3::X * palm), item, f64::from(tick) / 60.0);
        item = destination.unwrap_or(item);
        destination.map(|pose| pose.position.x)
    };
    ticks.iter().zip(0..).map(tick).collect()
}

#[test]
fn an_item_follows_a_teleport_whether_the_jump_or_the_news_comes_first() {
    assert_eq!(teleported(&[(0, 0.0), (1, 10.0), (1, 10.0)]), [None, Some(11.0), None]);
    assert_eq!(teleported(&[(0, 0.0), (0, 10.0), (1, 10.0)]), [None, None, Some(11.0)]);
    assert_eq!(teleported(&[(0, 0.0), (1, 0.0), (1, 10.0)]), [None, Some(1.0), Some(11.0)]);
    assert_eq!(teleported(&[(0, 0.0), (0, 10.0), (0, 10.0)]), [None; 3]);
}

#[test]
fn an_item_follows_a_small_snap_turn_once_that_is_announced() {
    assert_eq!(teleported(&[(0, 0.0), (0, 0.25), (1, 0.25)]), [None, None, Some(1.25)]);
    assert_eq!(teleported(&[(0, 0.0), (1, 0.0), (1, 0.25)]), [None, Some(1.0), Some(1.25)]);
    assert_eq!(teleported(&[(0, 0.0), (0, 0.25), (0, 0.25)]), [None; 3]);
}
