//! Bows, spears, strikes and impacts.

use interaction_core::glam::{Quat, Vec3};
use interaction_core::math::{
    Barb, Bowstring, Draw, Episodes, Pose, RunUp, Surface, Swing, edge_points, impact_damage,
    impulse, rebound, weathervane,
};
use proptest::prelude::*;

use crate::generate::{pose, seeded, vector};

const DRAW: Draw = Draw {
    nock_radius: 0.18,
    maximum: 0.55,
    maximum_lateral_offset: 0.35,
    minimum_shot_fraction: 0.1,
    full_speed: 22.0,
    exponent: 1.0,
};
const BARB: Barb = Barb {
    depth: 0.15,
    length: 0.4,
    minimum_speed: 2.0,
    maximum_angle: std::f32::consts::FRAC_PI_3,
};
const TICK: f32 = 1.0 / 60.0;

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_shot_leaves_along_the_guide_at_the_speed_of_its_draw(bow in pose(20.0), guide in vector(0.5), pull in -0.3..0.9f32, aside in 0.0..0.5f32, exponent in 0.3..3.0f32) {
        prop_assume!(guide.length() > 0.05 && (aside - 0.35).abs() > 0.01);
        let (draw, string) = (Draw { exponent, ..DRAW }, Bowstring(bow * Bowstring::new(Vec3::ZERO, guide).unwrap().0));
        let tail = bow * (guide.normalize() * -pull + guide.normalize().any_orthonormal_vector() * aside);
        let fraction = draw.fraction(string, tail);
        prop_assert!((fraction - (pull / 0.55).clamp(0.0, 1.0)).abs() < 1e-4);
        prop_assert!(pull < 0.0 || draw.stays_nocked(string, tail) == (aside < 0.35));
        let wanted = bow.rotation * guide.normalize() * 22.0 * fraction.powf(exponent);
        prop_assert_eq!(draw.shot(string, fraction).map(|shot| shot.abs_diff_eq(wanted, 0.01)), (fraction >= 0.1).then_some(true));
    }

    #[test]
    fn a_tip_sinks_to_its_depth_if_it_is_steep_and_fast(wall in pose(20.0), angle in 0.0..1.5f32, gap in -0.02..0.02f32, speed in 0.1..30.0f32) {
        prop_assume!((angle - BARB.maximum_angle).abs() > 0.01);
        let entry = wall * Pose::new(Vec3::ZERO, Quat::from_rotation_y(angle));
        let tip = entry * Pose::at(Vec3::Z * gap);
        let sunk = BARB.sink(tip, tip.forward() * speed, Surface { point: wall.position, normal: -wall.forward() });
        let is_exact = |sunk: Vec3| (tip.position + sunk).abs_diff_eq(entry * (Vec3::NEG_Z * 0.15), 1e-3);
        prop_assert_eq!(sunk.map(is_exact), (speed >= 2.0 && angle < BARB.maximum_angle).then_some(true));
    }

    #[test]
    fn a_spear_turns_into_its_arc_and_stays_there(start in pose(1.0), speed in 8.0..25.0f32) {
        let (gravity, mut velocity, mut spear) = (Vec3::NEG_Y * 9.8, Vec3::new(speed, 6.0, 0.0), start.rotation);
        for _ in 0..80 {
            let spin = weathervane(spear * Vec3::NEG_Z, velocity, gravity, 5.0, TICK).unwrap();
            spear = (Quat::from_scaled_axis(spin * TICK).normalize() * spear).normalize();
            velocity += gravity * TICK;
        }
        prop_assert!((spear * Vec3::NEG_Z).angle_between(velocity) < 1f32.to_radians());
    }

    #[test]
    fn a_bounce_leaves_the_wall_and_gains_no_speed(velocity in vector(25.0), bounce in -1.0..2.0f32) {
        let after = rebound(velocity.with_z(-velocity.z.abs() - 0.1), Vec3::Z, bounce);
        prop_assert!(after.z > 0.0 && after.length() <= velocity.length() + 0.1);
    }

    #[test]
    fn an_edge_reads_its_speed_at_any_rate_of_poses(hinge in pose(5.0), rate in 20..144, spin in 1.0..9.0f32, first in 0..5) {
        let (edge, mut swing) = (Vec3::NEG_Z * 0.8, Swing::default());
        for tick in 0..30 {
            // Each tick sees the newest pose, which for a slow rate is the one that it saw before.
            let time = (f64::from(first + tick) / 60.0 * f64::from(rate)).floor() / f64::from(rate);
            let pose = hinge * Pose::new(Vec3::ZERO, Quat::from_rotation_y(spin * time as f32));
            if let Some(stroke) = swing.record(time, pose) {
                let wanted = pose.rotation * Vec3::NEG_X * spin * 0.8;
                prop_assert!(stroke.velocity(edge, 1.0).distance(wanted) < 0.03 * wanted.length());
            }
        }
    }

    #[test]
    fn the_points_of_an_edge_leave_no_gap(ends in prop::array::uniform2(vector(0.5)), radius in 0.02..0.1f32) {
        let points: Vec<_> = edge_points(ends, radius).collect();
        prop_assert!(points[0] == ends[0] && points[points.len() - 1].abs_diff_eq(ends[1], 1e-6));
        prop_assert!(points.windows(2).all(|pair| pair[0].distance(pair[1]) <= 2.0 * radius + 1e-5));
    }
}

#[test]
fn a_jump_is_no_stroke() {
    let mut swing = Swing::default();
    swing.record(0.0, Pose::IDENTITY);
    assert!(swing.record(0.016, Pose::at(Vec3::X * 5.0)).is_none());
}

#[test]
fn an_episode_lasts_for_the_rest_of_its_swing() {
    for (motion, lasts) in [(Vec3::X, true), (Vec3::NEG_X, false)] {
        let mut episodes = Episodes::default();
        assert!(episodes.touch("log", 0.0));
        episodes.follow_through("log", Vec3::X, 0.0);
        episodes.expire(0.3, motion);
        assert_eq!(episodes.has("log"), lasts);
        episodes.expire(0.6, motion);
        assert!(episodes.touch("log", 0.6));
    }
}

#[test]
fn an_impulse_goes_by_the_reduced_mass_and_the_bounce() {
    let fixed = f32::INFINITY;
    assert_eq!(impulse(5.0, [3.0, fixed], 0.0), Some(15.0));
    assert_eq!(impulse(5.0, [2.0, 2.0], 1.0), Some(10.0));
    assert_eq!([impulse(0.2, [3.0, fixed], 0.0), impulse(5.0, [fixed; 2], 0.0)], [None; 2]);
    assert_eq!(
        [5.000_001, 15.0].map(|impulse| impact_damage(impulse, 1.0, 5.0)),
        [None, Some(15.0)]
    );
}

#[test]
fn a_body_that_was_moved_or_not_watched_has_no_run_up() {
    let mut run_up = RunUp::default();
    run_up.record(1, Vec3::ZERO, Vec3::X * 20.0, TICK);
    run_up.record(2, Vec3::X / 3.0, Vec3::X, TICK);
    assert_eq!(run_up.before(3, Vec3::X * 0.35, TICK), Some([Vec3::X, Vec3::X * 20.0]));
    assert_eq!(
        [run_up.before(3, Vec3::Y, TICK), run_up.before(4, Vec3::X * 0.35, TICK)],
        [None; 2]
    );
}
