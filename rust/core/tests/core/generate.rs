//! Random inputs, from a fixed seed.

use interaction_core::glam::{Quat, Vec3};
use interaction_core::math::Pose;
use proptest::prelude::*;
use proptest::test_runner::{RngAlgorithm, RngSeed, TestRng};

pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(0x1A7E),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

pub fn vector(size: f32) -> impl Strategy<Value = Vec3> {
    prop::array::uniform3(-size..=size).prop_map(Vec3::from)
}

/// Includes the huge, the infinite and NaN.
pub fn any_vector() -> impl Strategy<Value = Vec3> {
    prop::array::uniform3(prop::num::f32::ANY).prop_map(Vec3::from)
}

pub fn pose(size: f32) -> impl Strategy<Value = Pose> {
    (vector(size), vector(4.0))
        .prop_map(|(position, turn)| Pose::new(position, Quat::from_scaled_axis(turn).normalize()))
}

/// Tracking noise: normally distributed on each axis, and the same in every run.
pub struct Noise(TestRng);

impl Noise {
    pub fn new() -> Self {
        Self(TestRng::deterministic_rng(RngAlgorithm::ChaCha))
    }

    pub fn millimetre(&mut self) -> Vec3 {
        let mut normal =
            || (0..12).map(|_| self.0.next_u32() as f32 / u32::MAX as f32).sum::<f32>() - 6.0;
        Vec3::new(normal(), normal(), normal()) * 0.001
    }
}
