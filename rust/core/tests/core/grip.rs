use interaction_core::glam::{Quat, Vec3};
use interaction_core::math::{PairGrip, Pivot, Placement, Pose, Steering};
use proptest::prelude::*;

use crate::generate::{Noise, any_vector, pose, seeded};

const ITEM: Placement = Placement { pose: Pose::at(Vec3::NEG_Z), scale: 1.0 };
const SCALING: Steering = Steering { pivot: Pivot::Midpoint, scale_limits: Some((0.25, 4.0)) };
const RIFLE: Steering = Steering { pivot: Pivot::Primary, scale_limits: None };

fn steering() -> impl Strategy<Value = Steering> {
    let pivot = prop::sample::select(vec![Pivot::Primary, Pivot::Midpoint]);
    (pivot, any::<bool>()).prop_map(|(pivot, scales)| Steering {
        pivot,
        scale_limits: SCALING.scale_limits.filter(|_| scales),
    })
}

fn palms(size: f32) -> impl Strategy<Value = [Pose; 2]> {
    prop::array::uniform2(pose(size))
}

fn apart(half: Vec3) -> [Pose; 2] {
    [Pose::at(half), Pose::at(-half)]
}

/// The largest turn from one step of a motion to the next, in degrees.
fn largest_turn(steering: Steering, mut motion: impl Iterator<Item = [Pose; 2]>) -> f32 {
    let mut grip = PairGrip::capture(motion.next().expect("a motion"), ITEM);
    let poses: Vec<Pose> = motion.map(|palms| grip.solve(palms, steering).pose).collect();
    poses.windows(2).map(|pair| pair[0].angle_to(pair[1]).to_degrees()).fold(0.0, f32::max)
}

proptest! {
    #![proptest_config(seeded(512))]

    #[test]
    fn a_hand_joins_and_leaves_with_no_jump(start in palms(1.0), end in palms(1.0), item in pose(1.0), steering in steering()) {
        let mut grip = PairGrip::capture(start, Placement { pose: item, scale: 1.0 });
        prop_assert!(grip.solve(start, steering).pose.is_near(item, 1e-4, 1e-4));
        let moved = grip.solve(end, steering);
        let (offsets, scale) = grip.latest_offsets();
        prop_assert!((0..2).all(|hand| (end[hand] * offsets[hand]).is_near(moved.pose, 1e-4, 1e-4)) && scale == moved.scale);
    }

    #[test]
    fn any_input_gives_a_finite_result(
        start in prop_oneof![palms(0.0), palms(0.1), palms(9e8)],
        motion in prop::collection::vec(prop_oneof![palms(0.0), palms(1e-20), palms(0.2), palms(9e8), any_vector().prop_map(apart)], 1..12),
        steering in steering(),
    ) {
        let mut grip = PairGrip::capture(start, ITEM);
        for palms in motion {
            let Placement { pose, scale } = grip.solve(palms, steering);
            prop_assert!(pose.position.is_finite() && pose.rotation.is_normalized() && (0.25..=4.0).contains(&scale));
        }
    }

    #[test]
    fn the_frame_of_reference_does_not_matter(frame in pose(10.0), motion in prop::collection::vec(palms(0.4), 2..6), steering in steering()) {
        let moved = |palms: [Pose; 2]| palms.map(|palm| frame * palm);
        let mut here = PairGrip::capture(motion[0], ITEM);
        let mut there = PairGrip::capture(moved(motion[0]), Placement { pose: frame * ITEM.pose, ..ITEM });
        for palms in motion {
            let (expected, actual) = (here.solve(palms, steering), there.solve(moved(palms), steering));
            prop_assert!(actual.pose.is_near(frame * expected.pose, 0.002, 0.002) && (actual.scale - expected.scale).abs() < 0.001);
        }
    }

    #[test]
    fn hands_that_cross_never_flip_the_item(miss in 0.0f32..0.15, steering in steering()) {
        let crossing = (-40..=40).map(|step| [Pose::IDENTITY, Pose::at(Vec3::new(step as f32 * 0.01, miss, 0.0))]);
        prop_assert!(largest_turn(steering, crossing) < 7.5);
    }

    #[test]
    fn a_hand_that_circles_the_other_never_flips_the_item(tilt in -0.3f32..0.3, steering in steering()) {
        let around = |step: i32| Quat::from_rotation_y((step as f32 * 2.0).to_radians()) * Vec3::X * 0.3;
        let circling = (0..400).map(|step| [Pose::IDENTITY, Pose::at(around(step) + Vec3::Y * tilt * (step as f32 / 400.0))]);
        prop_assert!(largest_turn(steering, circling) < 5.0);
    }
}

#[test]
fn hands_that_coincide_hold_the_item_still() {
    let mut noise = Noise::new();
    let together = (0..600).map(|_| [noise.millimetre(), noise.millimetre()].map(Pose::at));
    assert!(largest_turn(RIFLE, together) < 0.001);
}

#[test]
fn spreading_the_hands_scales_about_their_midpoint_within_limits() {
    let mut grip = PairGrip::capture(apart(Vec3::X * 0.2), ITEM);
    for (half, scale) in [(0.4, 2.0), (2.0, 4.0), (0.1, 0.5)] {
        let item = grip.solve(apart(Vec3::X * half), SCALING);
        assert!(
            (item.scale - scale).abs() < 1e-5
                && item.pose.is_near(Pose::at(Vec3::NEG_Z * scale), 1e-5, 1e-5)
        );
    }
}
