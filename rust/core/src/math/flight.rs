//! A spear in the air, and at the end of its flight.
#![allow(missing_docs, reason = "hidden from the promised API")]

use glam::Vec3;

use super::Pose;

/// Slower than this, the way that it moves is no direction to turn to.
const ALIGN_SPEED: f32 = 1.0;
/// What a bounce leaves of the speed into a surface, at the least, and of that along it.
const BOUNCE: f32 = 0.2;
const SKID: f32 = 0.7;

/// Where something is met.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Surface {
    pub point: Vec3,
    pub normal: Vec3,
}

/// What makes a tip stick.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Barb {
    pub depth: f32,
    /// How much of the shaft behind the tip counts as the tip.
    pub length: f32,
    pub minimum_speed: f32,
    pub maximum_angle: f32,
}

impl Barb {
    /// How far on along its shaft a `tip` that touches a surface goes. None if it does not stick.
    ///
    /// `velocity` is relative to the surface.
    pub fn sink(self, tip: Pose, velocity: Vec3, surface: Surface) -> Option<Vec3> {
        let (shaft, speed) = (tip.forward(), velocity.length());
        let is_steep =
            |direction: Vec3| -direction.dot(surface.normal) >= self.maximum_angle.cos().max(0.01);
        let behind_tip = (tip.position - surface.point).dot(shaft);
        (speed >= self.minimum_speed
            && is_steep(velocity / speed)
            && is_steep(shaft)
            && behind_tip <= self.length)
            .then(|| {
                let to_surface =
                    (surface.point - tip.position).dot(surface.normal) / shaft.dot(surface.normal);
                shaft * (to_surface.clamp(-self.length, self.length) + self.depth)
            })
    }
}

/// The spin for one step that turns `forward` into `velocity`, and keeps it there as gravity bends that.
pub fn weathervane(
    forward: Vec3,
    velocity: Vec3,
    gravity: Vec3,
    stiffness: f32,
    seconds: f32,
) -> Option<Vec3> {
    let heading = (velocity.length() > ALIGN_SPEED).then(|| velocity.normalize())?;
    let across = forward.cross(heading);
    let angle = across.length().atan2(forward.dot(heading));
    let axis = across.try_normalize().unwrap_or_else(|| heading.any_orthonormal_vector());
    Some(axis * angle * stiffness.min(seconds.recip()) + heading.cross(gravity) / velocity.length())
}

/// The velocity after a bounce. It adds no spin, which could wind a long shaft through a thin wall.
pub fn rebound(velocity: Vec3, normal: Vec3, bounce: f32) -> Vec3 {
    let into = normal * velocity.dot(normal);
    (velocity - into) * SKID - into * bounce.clamp(BOUNCE, 1.0)
}
