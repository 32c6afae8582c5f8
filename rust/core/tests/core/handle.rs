use std::f64::consts::TAU;

use interaction_core::glam::Vec3;
use interaction_core::math::{Constraint, Handle, HandleGrip};
use proptest::prelude::*;

use crate::generate::{seeded, vector};

const WHEEL: Handle = Handle {
    constraint: Constraint::Rotary,
    axis: Vec3::NEG_Z,
    minimum: 0.0,
    maximum: 2.0 * TAU,
    detents: 0,
    return_speed: 0.0,
    twists: false,
};
const DRAWER: Handle = Handle { constraint: Constraint::Linear, maximum: 0.3, ..WHEEL };

/// The travel after one grip, in which the hand goes through these travels' worth of motion.
fn work(handle: &Handle, travel: f64, path: impl IntoIterator<Item = f64>) -> f64 {
    let (mut grip, held) = (HandleGrip::default(), handle.axis.any_orthonormal_vector() * 0.2);
    path.into_iter()
        .fold(travel, |travel, along| grip.follow(handle, travel, handle.pose(along) * held))
}

proptest! {
    #![proptest_config(seeded(256))]

    #[test]
    fn turns_add_up_over_regrips_about_any_axis(axis in vector(1.0), grips in prop::collection::vec((0.0..TAU, 0.0..1.5), 8)) {
        let wheel = Handle { axis: axis.normalize_or(Vec3::X), ..WHEEL };
        let turn = |travel, &(from, by): &(f64, f64)| work(&wheel, travel, (0..=20).map(|step| from + by * f64::from(step) / 20.0));
        let (travel, expected) = (grips.iter().fold(0.0, turn), grips.iter().map(|grip| grip.1).sum::<f64>());
        prop_assert!((travel - expected).abs() < 1e-4);
    }
}

#[test]
fn a_tracking_jump_moves_nothing() {
    assert!((work(&WHEEL, 1.0, [0.0, TAU / 4.0, TAU / 4.0 + 0.1]) - 1.1).abs() < 1e-5);
    assert!((work(&DRAWER, 0.1, [0.0, 5.0, 5.1]) - 0.2).abs() < 1e-5);
}

#[test]
fn a_wheel_slips_at_its_stop_and_a_drawer_waits_for_the_hand() {
    assert!((work(&WHEEL, 0.0, [0.0, -1.0, -0.5]) - 0.5).abs() < 1e-5);
    assert_eq!(work(&DRAWER, 0.0, [0.0, 0.5, 0.4]), 0.3);
}

#[test]
fn a_free_handle_goes_to_its_nearest_detent_or_returns() {
    let stepped = Handle { detents: 4, ..DRAWER };
    assert!((stepped.relax(0.14, 0.1, 0.1) - 0.1).abs() < 1e-9);
    assert_eq!(stepped.relax(0.26, 0.01, 0.0), 0.3);
    let sprung = Handle { return_speed: 0.5, ..stepped };
    assert_eq!([sprung.relax(0.25, 0.25, 0.1), sprung.relax(0.25, 9.0, 0.1)], [0.125, 0.0]);
    assert_eq!(DRAWER.relax(0.14, 9.0, 0.1), 0.14);
}
