//! The kick that a game gives a held item, and how it fades.

use crate::math::{Blend, Pose};

#[derive(Clone, Copy, Debug, Default)]
pub struct Recoil(Blend);

impl Recoil {
    /// Adds a kick, in the item's own axes, to what is left of the last.
    pub fn kick(&mut self, kick: Pose, now: f64, seconds: f64) {
        self.0 = Blend::new(self.at(now) * kick, Pose::IDENTITY, now, seconds as f32);
    }

    pub fn at(&self, now: f64) -> Pose {
        self.0.apply(Pose::IDENTITY, now)
    }

    pub fn is_over(&self, now: f64) -> bool {
        self.0.is_over(now)
    }
}
