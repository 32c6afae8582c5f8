//! A handle with mass. It has one degree of freedom, so it cannot leave its axis.
#![allow(missing_docs, reason = "hidden from the promised API")]

use glam::Vec3;

use super::drive::closing_speed;
use super::{Constraint, Drive, Handle};

/// A `handle_friction` of 1 takes this share of the speed in a second, and this many m/s besides.
const DRAG: f32 = 3.0;
const RUBBING: f32 = 1.0;
/// A spring or a detent changes the speed of the handle's edge by at most this much in a second.
const SPRING_ACCELERATION: f32 = 6.0;
/// A detent catches a handle whose edge is slower than this.
const DETENT_SPEED: f32 = 0.5;

/// A box in a body's own axes.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Bounds {
    pub centre: Vec3,
    pub half: Vec3,
}

impl Bounds {
    pub fn nearest(self, point: Vec3) -> Vec3 {
        point.max(self.centre - self.half).min(self.centre + self.half)
    }

    pub fn distance(self, point: Vec3) -> f32 {
        self.nearest(point).distance(point)
    }

    /// How far its farthest corner is from a line. With no `axis`, from the point.
    pub fn radius_about(self, point: Vec3, axis: Vec3) -> f32 {
        let corner = |index: u32| {
            let signs =
                Vec3::from_array([1, 2, 4].map(|bit| if index & bit == 0 { -1.0 } else { 1.0 }));
            let arm = self.centre + self.half * signs - point;
            (arm - axis * arm.dot(axis)).length()
        };
        (0..8).map(corner).fold(0.0, f32::max)
    }
}

/// Speeds are the handle's own: metres or radians a second.
#[derive(Clone, Copy, Debug)]
pub struct Swing {
    pub handle: Handle,
    /// In kg, or in kg·m² for a rotary handle.
    pub inertia: f32,
    /// How far its edge goes for each unit of travel.
    pub radius: f32,
}

impl Swing {
    /// The mass is taken to fill `bounds` evenly.
    pub fn of(handle: Handle, mass: f32, bounds: Bounds) -> Self {
        if handle.constraint == Constraint::Linear {
            return Self { handle, inertia: mass, radius: 1.0 };
        }
        let own = (bounds.half * bounds.half).dot(Vec3::ONE - handle.axis * handle.axis) / 3.0;
        let offset = bounds.centre.reject_from_normalized(handle.axis).length_squared();
        let radius = bounds.radius_about(Vec3::ZERO, handle.axis).max(0.01);
        Self { handle, inertia: mass * (own + offset).max(1e-4), radius }
    }

    /// How a point moves for each unit of travel, in the handle's own axes.
    pub fn heading(&self, point: Vec3) -> Vec3 {
        match self.handle.constraint {
            Constraint::Rotary | Constraint::Joystick => self.handle.axis.cross(point),
            Constraint::Linear => self.handle.axis,
        }
    }

    /// The speed after a hand at `point` has pulled for a tick, and the hand's load.
    pub fn pulled(
        &self,
        drive: &Drive,
        point: Vec3,
        speed: f32,
        [error, goal_speed]: [f32; 2],
        seconds: f32,
    ) -> (f32, f32) {
        let wrist =
            if self.handle.constraint == Constraint::Rotary { drive.maximum_torque } else { 0.0 };
        let strength = (drive.maximum_force * self.heading(point).length()).max(wrist).max(1e-3)
            / self.inertia;
        let closing = drive
            .linear
            .closing(Vec3::X * error, seconds)
            .clamp_length_max(closing_speed(error.abs(), strength));
        let change = (goal_speed + closing.x - speed) * drive.linear.response(seconds);
        let load = (change / (strength * seconds)).clamp(-1.0, 1.0);
        (speed + load * strength * seconds, load.abs())
    }

    /// The speed after a tick with no hand on the handle.
    pub fn coasted(
        &self,
        travel: f64,
        speed: f32,
        friction: f32,
        ease_time: f64,
        seconds: f32,
    ) -> f32 {
        let toward =
            |goal: f32, most: f32| speed + (goal - speed).min(most * seconds).max(-most * seconds);
        let is_caught = self.handle.detents > 0 && speed.abs() * self.radius < DETENT_SPEED;
        if self.handle.return_speed > 0.0 || is_caught {
            let wanted = ((self.handle.relax(travel, seconds.into(), ease_time) - travel)
                / f64::from(seconds)) as f32;
            let caught = DETENT_SPEED * 0.9 / self.radius;
            let wanted =
                if self.handle.return_speed > 0.0 { wanted } else { wanted.clamp(-caught, caught) };
            return toward(wanted, SPRING_ACCELERATION / self.radius);
        }
        toward(0.0, friction * (DRAG * speed.abs() + RUBBING / self.radius))
    }

    /// The impulse that stops a body from closing in on the handle, at `closing` m/s.
    /// `lever` is how far their contact gives way for each unit of travel.
    pub fn impulse(&self, lever: f32, closing: f32, mass: f32) -> f32 {
        closing.max(0.0) / (1.0 / mass + lever * lever / self.inertia).max(1e-9)
    }
}
