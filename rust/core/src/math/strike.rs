//! How fast a held blade moves, from the times of its poses and not of the ticks that show them.
#![allow(missing_docs, reason = "hidden from the promised API")]

use std::collections::VecDeque;

use glam::{Quat, Vec3};

use super::Pose;

/// The speed is taken over this long: two poses of a remote hand, and their timing errors halved.
const WINDOW: f64 = 0.07;
/// A longer wait for a new pose is a rest, and a swing from rest is taken to have begun this long ago.
const REST: f64 = 0.11;
const LEAD_IN: f64 = 1.0 / 30.0;
/// No arm moves this far between two poses.
const JUMP: f32 = 2.0;
const MAX_EDGE_POINTS: f32 = 64.0;

/// Points along an edge, so close that spheres of `radius` on them leave no gap.
pub fn edge_points([start, end]: [Vec3; 2], radius: f32) -> impl Iterator<Item = Vec3> + Clone {
    let gaps =
        (start.distance(end) / (2.0 * radius)).ceil().clamp(1.0, MAX_EDGE_POINTS - 1.0).max(1.0);
    (0..=gaps as u32).map(move |index| start.lerp(end, index as f32 / gaps))
}

/// The recent poses of a blade.
#[derive(Clone, Debug, Default)]
pub struct Swing {
    samples: VecDeque<(f64, Pose)>,
    /// The first sample's time is a guess.
    from_rest: bool,
}

/// The move from one pose to the next.
#[derive(Clone, Copy, Debug)]
pub struct Stroke {
    pub from: Pose,
    pub to: Pose,
    seconds: f32,
    /// An earlier pose, and how long before `to` that was.
    window: (Pose, f32),
}

impl Swing {
    /// None if the blade has not moved, or has jumped.
    pub fn record(&mut self, time: f64, to: Pose) -> Option<Stroke> {
        let near = |&&(_, last): &&(f64, Pose)| last.position.distance(to.position) < JUMP;
        let Some(&(mut then, from)) = self.samples.back().filter(near) else {
            *self = Self { samples: [(time, to)].into(), from_rest: false };
            return None;
        };
        if time <= then || from.is_near(to, 1e-5, 1e-5) {
            return None;
        }
        if time - then > REST {
            then = time - LEAD_IN;
            *self = Self { samples: [(then, from)].into(), from_rest: true };
        }
        self.samples.push_back((time, to));
        while self.samples.len() > 2 && (self.from_rest || time - self.samples[0].0 > WINDOW) {
            self.samples.pop_front();
            self.from_rest = false;
        }
        let (start, oldest) = self.samples[0];
        Some(Stroke {
            from,
            to,
            seconds: (time - then) as f32,
            window: (oldest, (time - start) as f32),
        })
    }
}

impl Stroke {
    /// The velocity of a point of the blade, `fraction` of the way through the stroke.
    pub fn velocity(self, point: Vec3, fraction: f32) -> Vec3 {
        let (oldest, span) = self.window;
        let chord = (self.to * point - oldest * point) / span;
        // That is its velocity in the middle of the window, and a swing has turned on since.
        let turn = self.to.rotation * oldest.rotation.conjugate();
        let turn = if turn.w < 0.0 { -turn } else { turn }.normalize().to_scaled_axis();
        let since = 0.5 - (1.0 - fraction) * self.seconds / span;
        Quat::from_scaled_axis(turn * since).normalize() * chord
    }
}
