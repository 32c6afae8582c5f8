//! Fingers on the wire, joysticks, knobs, sliding hands, buttons and blades.

use std::f64::consts::PI;

use interaction_core::gear::button::{ButtonConfig, ButtonView, Finger, PALM_RADIUS};
use interaction_core::gear::stab::{Outcome, Wound};
use interaction_core::glam::{Quat, Vec2, Vec3};
use interaction_core::hand::{Fingers, HandMotion, HandSample, PackedFingers};
use interaction_core::math::{
    Constraint, Handle, HandleGrip, PairGrip, Pivot, Placement, Pose, Slide, Steering,
};
use proptest::prelude::*;

use crate::generate::{pose, seeded, vector};

const BUTTON: ButtonConfig = ButtonConfig { travel: 0.01, press_fraction: 0.5, toggle: false };
const HALF: Vec2 = Vec2::splat(0.02);

fn handle(constraint: Constraint, axis: Vec3) -> Handle {
    Handle {
        constraint,
        axis,
        minimum: -9.0,
        maximum: 9.0,
        detents: 0,
        return_speed: 0.0,
        twists: true,
    }
}

/// How often a palm that goes through these points pushes the button in.
fn pushes(way: impl IntoIterator<Item = Vec3>) -> usize {
    let (mut finger, mut is_down) = (Finger::default(), false);
    let goes_down = |point: &Vec3| {
        let depth = finger.follow(Some(*point + Vec3::Z * PALM_RADIUS), PALM_RADIUS, HALF, 1.0);
        let was_down = is_down;
        is_down = BUTTON.is_pushed_at(depth, was_down);
        is_down && !was_down
    };
    way.into_iter().filter(goes_down).count()
}

proptest! {
    #![proptest_config(seeded(256))]

    #[test]
    fn fingers_survive_the_wire_in_seven_bytes(curls in prop::array::uniform5(0.0f32..=1.0), spreads in prop::array::uniform5(-1.0f32..=1.0)) {
        let packed = PackedFingers::from(Fingers { curls, spreads });
        let back = Fingers::from(packed);
        prop_assert_eq!(postcard::to_slice(&Some(packed), &mut [0; 16]).map(|bytes| bytes.len()), Ok(8));
        prop_assert!((0..5).all(|at| (back.curls[at] - curls[at]).abs() < 0.004 && (back.spreads[at] - spreads[at]).abs() < 0.072));
        prop_assert_eq!(PackedFingers::from(back), packed);
    }

    #[test]
    fn a_joystick_points_at_the_hand(frame in pose(1.0), angle in 0.0f64..1.5, heading in 0.0..std::f32::consts::TAU) {
        let stick = handle(Constraint::Joystick, frame.forward().normalize());
        let (mut grip, point) = (HandleGrip::default(), stick.with_leverage(stick.axis * 0.2, 0.0));
        prop_assert!(grip.follow_stick(&stick, Vec2::ZERO, point).length() < 1e-5);
        let wanted = Vec2::from_angle(heading);
        let tilt = grip.follow_stick(&stick, Vec2::ZERO, stick.pose_toward(angle, wanted) * point);
        prop_assert!(tilt.abs_diff_eq(wanted * angle as f32, 1e-3));
    }

    #[test]
    fn a_knob_counts_the_twist_whatever_else_the_wrist_does(frame in pose(1.0), wobbles in prop::collection::vec((vector(0.3), vector(0.5)), 40)) {
        let knob = handle(Constraint::Rotary, frame.forward().normalize());
        let (mut grip, mut travel) = (HandleGrip::default(), 0.0);
        for (step, (place, lean)) in wobbles.into_iter().enumerate() {
            let twist = step as f64 * PI / 16.0;
            let leaned = Quat::from_scaled_axis(lean.reject_from_normalized(knob.axis));
            travel = grip.follow(&knob, travel, knob.lead(Pose::new(place, leaned) * knob.pose(twist), Vec3::ZERO));
            prop_assert!((travel - twist).abs() < 1e-3);
        }
    }

    #[test]
    fn a_hand_that_slides_along_the_item_leaves_it_where_it_is(item in pose(1.0), aside in -0.1f32..0.1, shift in -0.15f32..0.3) {
        let palms = |shift: f32| [item, item * Pose::at(Vec3::new(aside, 0.4 + shift, 0.0))];
        let slide = Slide { axis: Vec3::Y, start: 0.4, play: [-0.15, 0.3] };
        let mut grip = PairGrip::capture(palms(0.0), Placement { pose: item, scale: 1.0 }).sliding(Some(slide));
        let solved = grip.solve(palms(shift), Steering { pivot: Pivot::Midpoint, scale_limits: None });
        prop_assert!(solved.pose.is_near(item, 1e-3, 2e-3));
    }

    #[test]
    fn a_tap_pushes_once_however_fast_deep_and_shaky(aim in vector(0.02), depths in prop::collection::vec(0.005f32..0.2, 1..8), tremble in 0.003f32..0.005) {
        let at = |z: f32| aim.with_z(z);
        let way = [at(0.05)].into_iter().chain(depths.into_iter().flat_map(|depth| [at(-depth), at(-tremble)])).chain([at(0.05)]);
        prop_assert_eq!(pushes(way), 1);
    }

    #[test]
    fn no_way_pushes_that_stays_behind_the_face_or_crosses_its_plane_beside_it(way in prop::collection::vec(vector(0.15), 2..30)) {
        let behind = way.iter().map(|point| point.with_z(-point.z.abs() - 0.001));
        let beside = way.iter().map(|point| point.with_x(point.x.abs() + 0.04));
        prop_assert_eq!([pushes(behind.clone()), pushes(beside.chain([Vec3::new(0.1, 0.0, -0.1)]).chain(behind))], [0, 0]);
    }

    #[test]
    fn a_blade_moves_only_along_its_shaft_and_leaves_only_backward(entry in pose(1.0), wanted in pose(0.4), grip in vector(0.2)) {
        let wound = Wound { entry, shaft: Vec3::NEG_Z, length: 0.12 };
        let pull = wound.pull(entry * wanted, grip);
        let held = wound.pose_at(wound.depth(pull)).relative_to(entry);
        prop_assert!(held.is_near(Pose::at(Vec3::Z * held.position.z.clamp(-0.12, 0.0)), 1e-4, 1e-3));
        let comes_out = wound.judge(pull, 0.05, 0.1, 1.0) == Outcome::ComesOut;
        prop_assert!(!comes_out || (wanted * grip - grip).z >= 0.05 - 1e-4);
    }
}

#[test]
fn a_refused_push_is_taken_back_and_a_toggle_waits_for_no_answer() {
    let mut view = ButtonView::default();
    view.predict(false, None);
    assert_eq!([true, false].map(|awaits| view.is_down(None, true, awaits, 0.0)), [true, false]);
    view.predict(false, None);
    assert_eq!(
        [true, false].map(|awaits| view.is_down(Some(false), false, awaits, 0.0)),
        [true, false]
    );
}

#[test]
fn a_snap_turn_that_nobody_announces_is_no_throw_and_a_smooth_turn_is() {
    let speed_after = |yaw: fn(u32) -> f32| {
        let mut motion = HandMotion::default();
        for frame in 0..20 {
            let base = Pose::new(Vec3::ZERO, Quat::from_rotation_y(yaw(frame)));
            let sample = HandSample {
                base,
                hand: base * Pose::at(Vec3::NEG_Z * 0.5),
                world_scale: Some(1.0),
            };
            for drawn in [false, true] {
                motion.observe(
                    (f64::from(frame) + f64::from(u8::from(drawn)) / 2.0) / 60.0,
                    sample,
                    Pose::IDENTITY,
                    Some(drawn),
                );
            }
        }
        (motion.throw_velocity(1.0).linear.length(), motion.at(Pose::IDENTITY).teleports)
    };
    assert_eq!(speed_after(|frame| if frame >= 19 { 0.35 } else { 0.0 }), (0.0, 1));
    let (speed, teleports) = speed_after(|frame| frame as f32 * 0.05);
    assert!((speed - 1.5).abs() < 0.05 && teleports == 0, "{speed} m/s, {teleports} teleports");
}
