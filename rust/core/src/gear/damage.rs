//! The health of a destructible thing, and which impacts take from it.

use std::mem::replace;

use super::impact::{Collision, CollisionTracker};

pub const FULL_HEALTH: f32 = 50.0;

#[derive(Clone, Copy, Debug, Default)]
pub struct DestructibleConfig {
    pub damage_per_impulse: f64,
    pub minimum_impact_damage: f64,
}

#[derive(Debug, Default)]
pub struct DestructibleState {
    pub collisions: CollisionTracker,
    /// What `health_changed` last reported.
    pub shown_health: Option<f32>,
    pub destroyed: bool,
}

impl DestructibleState {
    /// None unless the collision is new, and its damage is above the minimum by more than rounding.
    pub fn damage(&mut self, config: DestructibleConfig, hit: Collision, now: f64) -> Option<f64> {
        let damage = f64::from(hit.impulse) * config.damage_per_impulse;
        // The threshold comes first: a light touch must not use up the contact of a hard blow.
        (damage > config.minimum_impact_damage * (1.0 + 1e-5) && self.collisions.is_new(hit, now))
            .then_some(damage)
    }

    /// What `damage` leaves of `health`, where 0 destroys. None if it has no effect.
    pub fn health_after(&self, health: f32, damage: f64) -> Option<f32> {
        (!self.destroyed && damage != 0.0).then(|| (f64::from(health) - damage).max(0.0) as f32)
    }

    /// Says whether `health` has yet to be signalled.
    pub fn show_health(&mut self, health: f32) -> bool {
        self.shown_health.replace(health) != Some(health)
    }

    /// True only the first time.
    pub fn destroy(&mut self) -> bool {
        !replace(&mut self.destroyed, true)
    }
}
