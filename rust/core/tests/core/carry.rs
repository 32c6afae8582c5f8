use interaction_core::glam::{Mat3, Quat, Vec3};
use interaction_core::math::{BodyState, Bounds, Drive, Pose, Tug, Velocity, Wrist};
use interaction_core::profile::Profile;
use proptest::prelude::*;

use crate::generate::{pose, seeded, vector};

const TICK: f32 = 1.0 / 60.0;
const DRIVE: Drive = Profile::DEFAULT.drive;
const CORNERS: [Vec3; 4] = [
    Vec3::new(0.5, 0.5, 0.5),
    Vec3::new(-0.5, 0.5, -0.5),
    Vec3::new(0.5, 0.5, -0.5),
    Vec3::new(-0.5, 0.5, 0.5),
];

/// With sides of a metre.
pub fn cube(mass: f32, pose: Pose) -> BodyState {
    BodyState {
        has_custom_integrator: false,
        pose,
        centre: Vec3::ZERO,
        velocity: Velocity::ZERO,
        mass,
        inverse_inertia: Mat3::IDENTITY * 6.0 / mass,
        gravity: Vec3::NEG_Y * 9.8,
    }
}

fn tug(point: Vec3, goal: Vec3) -> Tug {
    Tug { point, goal, velocity: Vec3::ZERO }
}

proptest! {
    #![proptest_config(seeded(128))]

    #[test]
    fn carriers_bring_a_body_to_rest_at_their_goals_and_share_its_weight(
        share in 0.01f32..0.8, hands in prop_oneof![Just(1), Just(2), Just(4usize)], spread in prop_oneof![Just(0.01), Just(1.0f32)], way in vector(1.0)
    ) {
        let mut body = cube(share * DRIVE.maximum_force * hands as f32 / 9.8, Pose::IDENTITY);
        let spread = if hands == 1 { 0.0 } else { spread };
        let points = &CORNERS.map(|corner| (Vec3::Y * 0.5).lerp(corner, spread))[..hands];
        let mut loads = Vec::new();
        for _ in 0..360 {
            let tugs: Vec<_> = points.iter().map(|&point| tug(body.pose * point, point + way)).collect();
            let carried = DRIVE.carry(&body, &tugs, Wrist::Toward(Quat::IDENTITY), 1.0, TICK);
            let Velocity { linear, angular } = carried.velocity;
            body.velocity = Velocity { linear: linear + body.gravity * TICK, angular };
            let turn = Quat::from_scaled_axis((angular * TICK * 1e7).round() / 1e7);
            body.pose = Pose::new(body.pose.position + body.velocity.linear * TICK, (turn * body.pose.rotation).normalize());
            loads = carried.loads.to_vec();
        }
        prop_assert!(body.pose.is_near(Pose::at(way), 0.002, 0.005), "{body:?}");
        prop_assert!(loads.iter().all(|load| (load - share).abs() < 0.03), "{loads:?}");
    }

    #[test]
    fn no_wishes_get_more_than_the_hands_strength(
        mass in 0.1f32..500.0, pose in pose(5.0), goals in prop::collection::vec(vector(50.0), 1..=4)
    ) {
        let body = cube(mass, pose);
        let tugs: Vec<_> = goals.iter().zip(CORNERS).map(|(&goal, point)| tug(pose * point, goal)).collect();
        let bear = if DRIVE.with_hands(tugs.len()).can_lift(&body) { 1.0 } else { 0.0 };
        let velocity = DRIVE.carry(&body, &tugs, Wrist::Loose, bear, TICK).velocity;
        prop_assert!(velocity.is_finite());
        prop_assert!(velocity.linear.length() * mass / TICK <= DRIVE.maximum_force * tugs.len() as f32 * 1.001);
    }

    #[test]
    fn a_drag_is_within_the_hands_strength_and_gentle_to_each_bone(
        bones in prop::collection::vec((0.2f32..15.0, pose(1.0)), 1..20), goal in vector(3.0)
    ) {
        let mut bones: Vec<_> = bones.into_iter().map(|(mass, pose)| cube(mass, pose)).collect();
        let tug = tug(bones[0].pose.position, goal);
        let load = DRIVE.drag(&mut bones, 0, tug, TICK);
        let force: f32 = bones.iter().map(|bone| bone.velocity.linear.length() * bone.mass / TICK).sum();
        prop_assert!(load <= 1.0 && (force / DRIVE.maximum_force - load).abs() < 1e-3);
        prop_assert!(bones.iter().all(|bone| bone.velocity.linear.length() < 1.001));
        prop_assert!(bones[0].velocity.linear.dot(goal - tug.point) > 0.0);
    }
}

#[test]
fn an_end_weighs_more_the_nearer_the_middle_it_is_taken() {
    let plank = Bounds { centre: Vec3::ZERO, half: Vec3::new(0.15, 0.05, 1.5) };
    let share =
        |z| DRIVE.share_of_an_end(&cube(60.0, Pose::IDENTITY), plank, &[tug(Vec3::Z * z, Vec3::Y)]);
    assert!((0.5..0.6).contains(&share(1.5)) && (0.6..0.68).contains(&share(-1.0)));
    assert_eq!(share(0.5), 0.0, "three quarters of 60 kg are too much for one hand");
}
