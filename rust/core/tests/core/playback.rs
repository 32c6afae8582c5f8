//! Showing another peer's samples: their order, the clock and the delay.

use glam::Vec3;
use interaction_core::math::{Delay, RemoteClock, Track};

fn track(samples: &[(f64, f32)]) -> Track<Vec3> {
    let mut track = Track::default();
    for &(time, x) in samples {
        track.record(time, Vec3::X * x);
    }
    track
}

fn x_at(track: &Track<Vec3>, time: f64) -> f32 {
    track.at(time).expect("the track has samples").x
}

#[test]
fn reordered_samples_play_in_time_order() {
    let track = track(&[(1.25, 4.0), (1.0, 0.0), (1.125, 1.0)]);
    assert_eq!([0.0, 1.0625, 1.1875, 9.0].map(|time| x_at(&track, time)), [0.0, 0.5, 2.5, 4.0]);
}

#[test]
fn motion_after_a_rest_does_not_start_early() {
    let track = track(&[(1.0, 0.0), (60.0, 1.0)]);
    assert_eq!(x_at(&track, 59.9), 0.0);
}

#[test]
fn late_samples_of_an_ended_motion_are_ignored() {
    let mut track = track(&[(1.0, 7.0), (2.0, 1.0)]);
    track.restart(2.0);
    track.record(1.9, Vec3::ZERO);
    assert_eq!(x_at(&track, 1.9), 1.0);
}

#[test]
fn the_clock_smooths_jitter_and_follows_a_stall() {
    let mut clock = RemoteClock::default();
    clock.observe(10.0, 0.0);
    clock.observe(10.1, 0.14);
    assert!(clock.to_ours(10.0).abs() < 0.005);
    clock.observe(10.2, 3.2);
    assert!((clock.to_theirs(3.2) - 10.2).abs() < 1e-9);
}

fn after(samples: impl Iterator<Item = u32>, mut delay: Delay) -> Delay {
    samples.map(|sample| f64::from(sample) / 30.0).for_each(|time| delay.observe(time, time));
    delay
}

#[test]
fn it_covers_lost_samples_and_sinks_on_a_clean_link() {
    let lossy = after((0..=30).filter(|sample| sample % 3 == 0), Delay::default());
    assert!((0.1..0.12).contains(&lossy.seconds()));
    assert!(after(31..600, lossy).seconds() < 0.052);
}

#[test]
fn a_rest_is_no_loss() {
    assert_eq!(after([0, 90].into_iter(), Delay::default()).seconds(), 0.08);
}
