#![allow(missing_docs, reason = "hidden from the promised API")]

use std::f64::consts::{FRAC_PI_2, PI, TAU};

use glam::{Quat, Vec2, Vec3};

use super::Pose;

/// Nearer to the axis than this, a hand has no angle to speak of.
const SHORTEST_LEVER: f32 = 0.01;
/// A joystick is worked at least this far up, wherever it was taken.
const SHORTEST_STICK: f32 = 0.03;
/// A step this long is a tracking jump, as is one of a quarter turn.
const LINEAR_JUMP: f64 = 1.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Constraint {
    Rotary,
    Linear,
    /// Its travel is how far it tilts from its axis, toward a heading.
    Joystick,
}

/// A part that turns about one axis, slides along it or tilts from it. Everything is in its rest frame.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Handle {
    pub constraint: Constraint,
    /// A unit vector.
    pub axis: Vec3,
    pub minimum: f64,
    pub maximum: f64,
    /// How many evenly spaced stops there are, both ends included.
    pub detents: u32,
    pub return_speed: f64,
    /// A rotary handle follows the wrist, and not the way that the hand goes round it.
    pub twists: bool,
}

impl Handle {
    pub fn clamp(&self, travel: f64) -> f64 {
        travel.max(self.minimum).min(self.maximum)
    }

    /// From 0 at the minimum to 1 at the maximum.
    pub fn fraction(&self, travel: f64) -> f64 {
        let range = self.maximum - self.minimum;
        if range > 0.0 { (self.clamp(travel) - self.minimum) / range } else { 0.0 }
    }

    pub fn pose(&self, travel: f64) -> Pose {
        self.pose_toward(travel, Vec2::X)
    }

    /// `heading` is a unit vector, and matters only for a joystick.
    pub fn pose_toward(&self, travel: f64, heading: Vec2) -> Pose {
        match self.constraint {
            Constraint::Joystick => {
                let [right, up] = self.stick_axes();
                let hinge = self.axis.cross(right * heading.x + up * heading.y).normalize();
                Pose::new(Vec3::ZERO, Quat::from_axis_angle(hinge, travel as f32))
            }
            Constraint::Rotary => {
                Pose::new(Vec3::ZERO, Quat::from_axis_angle(self.axis, (travel % TAU) as f32))
            }
            Constraint::Linear => Pose::at(self.axis * travel as f32),
        }
    }

    /// The travel after `seconds` with no hand on it. It reaches a detent within `ease_time`.
    pub fn relax(&self, travel: f64, seconds: f64, ease_time: f64) -> f64 {
        let spacing = (self.maximum - self.minimum) / f64::from(self.detents.max(2) - 1);
        let (goal, speed) = match self.detents {
            _ if self.return_speed > 0.0 => (self.clamp(0.0), self.return_speed),
            0 => return self.clamp(travel),
            1 => (self.clamp(0.0), spacing / ease_time),
            stops => {
                let stop = (self.fraction(travel) * f64::from(stops - 1)).round();
                (self.clamp(self.minimum + stop * spacing), spacing / 2.0 / ease_time)
            }
        };
        let step = speed * seconds;
        if step < (goal - travel).abs() { travel + step.copysign(goal - travel) } else { goal }
    }

    /// Moves a point on a wheel's hub out to where a mouse can work it.
    pub fn with_leverage(&self, point: Vec3, lever: f32) -> Vec3 {
        if self.constraint == Constraint::Joystick {
            return self.axis * point.dot(self.axis).max(lever).max(SHORTEST_STICK);
        }
        let radial = point.reject_from_normalized(self.axis);
        if self.constraint == Constraint::Linear || radial.length() >= lever {
            return point;
        }
        point - radial
            + radial.try_normalize().unwrap_or_else(|| self.axis.any_orthonormal_vector()) * lever
    }

    /// The point that leads the handle, for a hand that took it at `point` and would have it at `carried`.
    pub fn lead(&self, carried: Pose, point: Vec3) -> Vec3 {
        if self.constraint != Constraint::Rotary || !self.twists {
            return carried * point;
        }
        let twist = 2.0 * carried.rotation.xyz().dot(self.axis).atan2(carried.rotation.w);
        Quat::from_axis_angle(self.axis, twist) * self.axis.any_orthonormal_vector()
    }

    /// Which ways a joystick's X and Y lie. Seen from its tip, they are to the right and up.
    fn stick_axes(&self) -> [Vec3; 2] {
        let right = if self.axis.x.abs() < 0.99 { Vec3::X } else { Vec3::NEG_Z * self.axis.x };
        let right = right.reject_from_normalized(self.axis).normalize();
        [right, self.axis.cross(right)]
    }

    /// The tilt at which a joystick points at `point`: its heading, times its angle.
    fn tilt_toward(&self, point: Vec3) -> Option<Vec2> {
        let aside = Vec2::from(self.stick_axes().map(|axis| point.dot(axis)));
        let tilt = aside.normalize_or_zero() * aside.length().atan2(point.dot(self.axis));
        (tilt.is_finite() && point.length() >= SHORTEST_LEVER).then_some(tilt)
    }

    /// Where a point is around or along the axis.
    fn coordinate(&self, point: Vec3) -> Option<f64> {
        let (point, axis) = (point.as_dvec3(), self.axis.as_dvec3().normalize());
        let (across, up) = axis.any_orthonormal_pair();
        let (x, y) = (point.dot(across), point.dot(up));
        match self.constraint {
            Constraint::Rotary => (x.hypot(y) >= SHORTEST_LEVER.into()).then(|| y.atan2(x)),
            Constraint::Linear => Some(point.dot(axis)),
            Constraint::Joystick => None,
        }
    }
}

/// One hand's hold on a handle. It adds up steps, so any number of turns and re-grips is exact.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct HandleGrip {
    last: Option<f64>,
    /// How far the hand has gone past the end of a slide. It must come back that far first.
    slack: f64,
    /// From the tilt that points at the hand to that of a joystick, when that was taken.
    lean: Option<Vec2>,
}

impl HandleGrip {
    /// The tilt of a joystick once the hand has carried its point to `point`.
    pub fn follow_stick(&mut self, handle: &Handle, tilt: Vec2, point: Vec3) -> Vec2 {
        handle
            .tilt_toward(point)
            .map_or(tilt, |wanted| wanted + *self.lean.get_or_insert(tilt - wanted))
    }

    /// The travel once the hand has carried its point to `point`.
    pub fn follow(&mut self, handle: &Handle, travel: f64, point: Vec3) -> f64 {
        let now = handle.coordinate(point).filter(|coordinate| coordinate.is_finite());
        let Some((before, now)) = std::mem::replace(&mut self.last, now).zip(now) else {
            return travel;
        };
        let step = now - before;
        match handle.constraint {
            Constraint::Rotary => {
                let step = (step + PI).rem_euclid(TAU) - PI;
                // A quarter turn must count as one after rounding too.
                if step.abs() < FRAC_PI_2 - 1e-4 { handle.clamp(travel + step) } else { travel }
            }
            Constraint::Linear if step.abs() < LINEAR_JUMP => {
                let pulled = travel + self.slack + step;
                self.slack = pulled - handle.clamp(pulled);
                handle.clamp(pulled)
            }
            Constraint::Linear | Constraint::Joystick => travel,
        }
    }
}
