use interaction_core::glam::{Quat, Vec3};
use interaction_core::math::{HandHistory, MotionHistory, Pose};

use crate::generate::Noise;

const RATES: [f64; 3] = [60.0, 90.0, 120.0];

/// A minimum-jerk arc of 120° and 0.6 m in 0.4 s. It is fastest at 0.2 s.
fn swing(time: f64) -> Pose {
    let progress = (time / 0.4).clamp(0.0, 1.0) as f32;
    let rotation = Quat::from_rotation_x(
        -120f32.to_radians()
            * progress.powi(3)
            * (10.0 - 15.0 * progress + 6.0 * progress * progress),
    );
    Pose::new(rotation * Vec3::Y * 0.6, rotation)
}

fn estimate(rate: f64, release: f64, noise: &mut Noise) -> Vec3 {
    let mut history = MotionHistory::default();
    for time in (0..40).rev().map(|frame| release - f64::from(frame) / rate) {
        history.record(time, Pose::at(noise.millimetre()) * swing(time));
    }
    history.velocity().linear
}

fn median(mut values: Vec<f32>) -> f32 {
    values.sort_by(f32::total_cmp);
    values[values.len() / 2]
}

#[test]
fn a_throw_has_the_peak_velocity_even_when_let_go_late() {
    let peak = (swing(0.201).position - swing(0.199).position) / 0.002;
    let mut noise = Noise::new();
    for (rate, release) in RATES.into_iter().flat_map(|rate| [(rate, 0.2), (rate, 0.23)]) {
        let throws: Vec<Vec3> = (0..301).map(|_| estimate(rate, release, &mut noise)).collect();
        let speed = median(
            throws.iter().map(|throw| (throw.length() / peak.length() - 1.0).abs()).collect(),
        );
        let angle =
            median(throws.iter().map(|throw| throw.angle_between(peak).to_degrees()).collect());
        println!("{rate} Hz, let go at {release} s: {:.1}%, {angle:.1}°", speed * 100.0);
        assert!(speed < 0.03 && angle < 3.0);
    }
}

#[test]
fn a_hand_that_has_stopped_puts_the_item_down() {
    let mut noise = Noise::new();
    for (rate, release) in
        RATES.into_iter().flat_map(|rate| [(rate, 0.41), (rate, 0.45), (rate, 1.0)])
    {
        let fastest =
            (0..100).map(|_| estimate(rate, release, &mut noise).length()).fold(0.0, f32::max);
        assert!(fastest < 0.1, "{fastest} m/s at {rate} Hz, {release} s");
    }
}

#[test]
fn a_pawn_that_moves_in_ticks_and_a_palm_that_moves_in_frames_add_up() {
    let mut history = HandHistory::default();
    let (mut pawn, mut palm) = (Pose::IDENTITY, Pose::IDENTITY);
    // In 180ths of a second: a tick every third, and a frame every second.
    for step in 0..=100 {
        let time = f64::from(step) / 180.0;
        if step % 3 == 0 {
            pawn.position.z = -5.0 * time as f32;
            history.observe(time, pawn, palm, Some(false));
        }
        if step % 2 == 0 {
            palm.position.x = 2.0 * time as f32;
            history.observe(time, pawn, palm, Some(true));
        }
    }
    assert!(history.velocity_at_scale(1.0).linear.abs_diff_eq(Vec3::new(2.0, 0.0, -5.0), 0.01));
}

#[test]
fn a_pawn_that_drops_to_the_floor_after_a_teleport_throws_nothing() {
    let mut history = HandHistory::default();
    let places = [[0.0, 0.0], [0.0, 0.0], [5.0, 0.04], [5.0, 0.04], [5.0, 0.0], [5.0, 0.0]];
    for (tick, [x, y]) in (0..).zip(places) {
        let pawn = Pose::at(Vec3::new(x, y, 0.0));
        assert_eq!(history.forget_jump(pawn, 1.0), tick == 2);
        for drawn in [false, true] {
            history.observe(f64::from(tick) / 60.0, pawn, Pose::IDENTITY, Some(drawn));
        }
        assert_eq!(history.velocity_at_scale(1.0).linear, Vec3::ZERO, "tick {tick}");
    }
}

#[test]
fn a_pose_that_is_set_before_the_ticks_counts_from_its_frame() {
    for (rate, frames) in
        [30, 45, 72, 90, 144].into_iter().flat_map(|rate| (20..26).map(move |n| (rate, n)))
    {
        let (mut history, mut ticks) = (HandHistory::default(), 0);
        for frame in 0..frames {
            let time = f64::from(frame) / f64::from(rate);
            let palm = Pose::at(Vec3::X * 3.0 * time as f32);
            history.anticipate(Pose::IDENTITY, palm, [true; 2]);
            while ticks * rate <= frame * 60 {
                history.observe(f64::from(ticks) / 60.0, Pose::IDENTITY, palm, Some(false));
                ticks += 1;
            }
            history.observe(time, Pose::IDENTITY, palm, Some(true));
        }
        assert!(
            history.velocity_at_scale(1.0).linear.abs_diff_eq(Vec3::X * 3.0, 0.01),
            "{rate} fps, {frames} frames"
        );
    }
}
