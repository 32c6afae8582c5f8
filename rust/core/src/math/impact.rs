//! How hard a collision was.
//!
//! Physics engines spread an impulse over contacts and ticks, each in its own way. So it is worked
//! out from how the bodies moved before they met, which they agree on.
#![allow(missing_docs, reason = "hidden from the promised API")]

use glam::Vec3;

/// Resting and rolling bodies close on the ground by gravity's share of a tick.
const SLOWEST: f32 = 0.5;

/// How fast two bodies met, by their centres in the `last_two` steps, the newer first.
///
/// None if they only pivot on the contact, as a plank does that topples.
pub fn closing_speed(last_two: [f32; 2], at_contact: f32) -> Option<f32> {
    let [newer, older] = last_two;
    let was_braked = older - newer >= SLOWEST;
    (at_contact >= SLOWEST || was_braked).then_some(newer.max(older))
}

/// For bodies that close at `speed`. A mass is infinite if the body is fixed.
pub fn impulse(speed: f32, masses: [f32; 2], bounce: f32) -> Option<f32> {
    let impulse = (1.0 + bounce.clamp(0.0, 1.0)) * speed / (masses[0].recip() + masses[1].recip());
    (speed >= SLOWEST && impulse.is_finite()).then_some(impulse)
}

/// None unless it is above `minimum` by more than rounding.
pub fn impact_damage(impulse: f32, per_impulse: f64, minimum: f64) -> Option<f64> {
    Some(f64::from(impulse) * per_impulse).filter(|&damage| damage > minimum * (1.0 + 1e-5))
}

/// A body's velocity before each of the last two steps.
///
/// Two, because continuous collision detection brakes a body in the step before it touches.
#[derive(Clone, Copy, Debug, Default)]
pub struct RunUp {
    /// The tick and the place of the newer one.
    latest: Option<(u64, Vec3)>,
    velocities: [Vec3; 2],
}

impl RunUp {
    /// How much farther than its velocity a body may go in a step before that counts as a jump.
    const SLACK: f32 = 0.1;

    /// Both velocities, if the last step has led from them to `position`.
    pub fn before(self, tick: u64, position: Vec3, seconds: f32) -> Option<[Vec3; 2]> {
        let (then, start) = self.latest?;
        let farthest = self.velocities[0].length() * seconds * 1.5 + Self::SLACK;
        (then + 1 == tick && start.distance(position) <= farthest).then_some(self.velocities)
    }

    pub fn record(&mut self, tick: u64, position: Vec3, velocity: Vec3, seconds: f32) {
        let older = self.before(tick, position, seconds).map_or(velocity, |[newer, _]| newer);
        *self = Self { latest: Some((tick, position)), velocities: [velocity, older] };
    }
}
