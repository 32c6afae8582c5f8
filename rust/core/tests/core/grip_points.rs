use std::f32::consts::{FRAC_PI_2, PI};

use interaction_core::glam::{Quat, Vec3};
use interaction_core::math::Pose;
use interaction_core::search::{GripPointRule, Reaching, Side, Symmetry, choose_grip_point};
use proptest::prelude::*;

use crate::generate::{pose, seeded};

const HAND: Reaching = Reaching {
    at: Vec3::ZERO,
    palm: Quat::IDENTITY,
    side: Side::Right,
    touches: true,
    item: Pose::IDENTITY,
};

fn point(anchor: Pose) -> GripPointRule {
    GripPointRule {
        anchor,
        radius: 0.2,
        first_hand: true,
        second_hand: true,
        ..GripPointRule::default()
    }
}

#[test]
fn a_grip_point_is_chosen_by_priority_then_distance_among_those_that_allow_the_hand() {
    let at = |x: f32| point(Pose::at(Vec3::X * x));
    let points = [
        ("near", at(0.05)),
        ("far", at(0.1)),
        ("out of reach", GripPointRule { priority: 9, ..at(0.3) }),
        ("left", GripPointRule { priority: 1, side: Side::Left, ..at(0.15) }),
        ("support", GripPointRule { priority: 2, first_hand: false, ..at(0.15) }),
    ];
    let choose = |side, first| {
        let allowed = points.into_iter().filter(|(_, point)| point.allows(side, first));
        choose_grip_point(allowed, Reaching { side, ..HAND }).ok()
    };
    assert_eq!(
        [choose(Side::Right, true), choose(Side::Left, true), choose(Side::Right, false)],
        [Some("near"), Some("left"), Some("support")]
    );
    assert!(matches!(
        choose_grip_point(points, Reaching { at: Vec3::Y, ..HAND }),
        Err(Some(("near", _)))
    ));
}

#[test]
fn a_weighted_turn_outweighs_a_shorter_way() {
    let reversed = point(Pose::new(Vec3::X * 0.01, Quat::from_rotation_x(PI)));
    let choose = |angle_weight| {
        let points = [("reversed", reversed), ("upright", point(Pose::at(Vec3::X * 0.1)))];
        choose_grip_point(
            points.map(|(name, point)| (name, GripPointRule { angle_weight, ..point })),
            HAND,
        )
    };
    assert_eq!([choose(0.0), choose(0.05)], [Ok("reversed"), Ok("upright")]);
}

proptest! {
    #![proptest_config(seeded(256))]

    #[test]
    fn no_turn_that_a_symmetry_allows_is_nearer_than_the_seat(anchor in pose(1.0), palm in pose(1.0), touches: bool, about_y in 0.0..2.0 * PI, inverts: bool) {
        let hand = Reaching { at: palm.position, palm: palm.rotation, touches, ..HAND };
        let inversion = Quat::from_rotation_x(if inverts && touches { PI } else { 0.0 });
        for (symmetry, angle, most) in [(Symmetry::Flip, (about_y / PI).round() * PI, PI), (Symmetry::Axis, about_y, if touches { FRAC_PI_2 } else { PI })] {
            let seat = GripPointRule { symmetry, ..point(anchor) }.seat(hand);
            let rival = anchor * Pose::new(Vec3::ZERO, inversion * Quat::from_rotation_y(angle));
            prop_assert!(seat.angle_to(palm) <= rival.angle_to(palm).min(most) + 1e-3);
            let upright = (seat.rotation * Vec3::Y).dot(anchor.rotation * Vec3::Y);
            prop_assert!(upright > 0.9999 || (touches && upright < -0.9999));
        }
        let ball = GripPointRule { symmetry: Symmetry::Sphere, ..point(anchor) };
        prop_assert!(ball.seat(hand).angle_to(palm) < 1e-3);
    }

    #[test]
    fn a_shaft_is_taken_at_its_nearest_place(anchor in pose(1.0), palm in pose(1.0), length in 0.0f32..2.0, along in -0.5f32..0.5) {
        let seat = GripPointRule { shaft_length: length, ..point(anchor) }.seat(Reaching { at: palm.position, ..HAND });
        let own = seat.relative_to(anchor).position;
        prop_assert!(own.x.hypot(own.z) < 1e-5 && own.y.abs() <= length / 2.0 + 1e-5);
        prop_assert!(seat.position.distance(palm.position) <= (anchor * (Vec3::Y * along * length)).distance(palm.position) + 1e-5);
    }

    #[test]
    fn the_left_hand_gets_the_mirror_image(anchor in pose(1.0), item in pose(1.0)) {
        let rule = GripPointRule { mirrors: true, ..point(item * anchor) };
        let left = rule.anchor_for(Side::Left, item).relative_to(item);
        let mirrored = |point: Vec3| point.with_x(-point.x);
        for own in [Vec3::ZERO, Vec3::Y, Vec3::NEG_Z] {
            prop_assert!((left * own).abs_diff_eq(mirrored(anchor * own), 1e-4));
        }
        prop_assert_eq!(rule.anchor_for(Side::Right, item), rule.anchor);
    }
}
