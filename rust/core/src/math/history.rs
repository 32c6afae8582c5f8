use std::collections::VecDeque;
use std::iter;

use glam::{DVec3, Vec3};

use super::drive::turn_between;
use super::{Pose, Velocity};

/// The fit covers this much of the past...
const WINDOW: f64 = 0.14;
/// ...and is read within this much, since players let go a moment after the peak.
const RELEASE_LAG: f64 = 0.05;
/// Speed hardly changes near its peak, so noise would pick the moment. Each second of age costs this share.
const RECENCY: f64 = 0.1;
/// The last speed is measured over at least this long.
const LAST_STEP: f64 = 0.015;
/// Two times this close are the same moment.
const SAME_TIME: f64 = 0.001;
/// Tracking noise stays within this distance and this angle.
const STILL_DISTANCE: f64 = 0.007;
const STILL_ANGLE: f64 = 0.02;
/// A hand that is down to this share of its recent peak is stopping, not throwing.
/// Twice the share is enough if its last step is within the noise.
const STOPPING: f64 = 0.3;
/// A step of a play area is a jump if it is longer than these, and so many times the step before.
const JUMP_DISTANCE: f32 = 0.25;
const JUMP_ANGLE: f32 = 0.12;
const SUDDEN: f32 = 4.0;
/// A pawn may land a little high, and has this long to drop to the floor.
const LANDING: f64 = 0.1;
/// The terms of a quartic.
const TERMS: usize = 5;

/// The recent poses of a hand, from which it estimates a throw.
///
/// An average of the last frames comes out slow and points along the chord of the swing. This fits
/// a quartic to the last 140 ms, and reads it at its fastest moment within the last 50 ms.
#[derive(Clone, Debug, Default)]
pub struct MotionHistory {
    samples: VecDeque<(f64, Pose)>,
}

impl MotionHistory {
    /// Adds the pose at `time`. One that is no later than the last replaces that.
    pub fn record(&mut self, time: f64, pose: Pose) {
        if !time.is_finite() || !pose.is_valid() {
            return;
        }
        match self.samples.back_mut() {
            Some(last) if time < last.0 + SAME_TIME => last.1 = pose,
            _ => self.samples.push_back((time, pose)),
        }
        while self.samples.len() > 2 && self.samples[0].0 < time - WINDOW - SAME_TIME {
            self.samples.pop_front();
        }
    }

    /// The velocity of a throw that lets go at the last pose. Zero if the hand has stopped.
    pub fn velocity(&self) -> Velocity {
        self.velocity_at_scale(1.0)
    }

    /// Tracking noise grows with the world scale.
    fn velocity_at_scale(&self, scale: f32) -> Velocity {
        let Some(&(now, newest)) = self.samples.back() else { return Velocity::ZERO };
        // Newest first and relative to that. Turns are added up, as they may exceed half a circle.
        let past = || self.samples.iter().rev();
        let places =
            past().map(|&(time, pose)| (time - now, (pose.position - newest.position).as_dvec3()));
        let turns = past().scan((newest, DVec3::ZERO), |(later, total), &(time, pose)| {
            *total += turn_between(later.rotation, pose.rotation).as_dvec3();
            *later = pose;
            Some((time - now, *total))
        });
        let linear = Curve::fit(&places.collect::<Vec<_>>(), STILL_DISTANCE * f64::from(scale));
        let angular = Curve::fit(&turns.collect::<Vec<_>>(), STILL_ANGLE);

        let release =
            [&linear, &angular].into_iter().flatten().next().map_or(0.0, |curve| curve.peak);
        let read =
            |curve: Option<Curve>| curve.map_or(Vec3::ZERO, |curve| curve.slope(release).as_vec3());
        Velocity { linear: read(linear), angular: read(angular) }
    }
}

/// A polynomial in time, which is scaled by `WINDOW` to keep the fit well conditioned.
struct Curve {
    coefficients: [DVec3; TERMS],
    /// When it is steepest.
    peak: f64,
}

impl Curve {
    /// A least-squares fit to points that run back from zero. None if they stay within `still`.
    fn fit(points: &[(f64, DVec3)], still: f64) -> Option<Self> {
        let recent = |&(index, point): &(usize, &(f64, DVec3))| {
            index < 2 || point.0 >= -RELEASE_LAG - SAME_TIME
        };
        if points.iter().enumerate().filter(recent).all(|(_, point)| point.1.length() <= still) {
            return None;
        }
        let terms = (points.len() - 1).clamp(2, TERMS);
        let (mut matrix, mut sums) = ([[0.0; TERMS]; TERMS], [DVec3::ZERO; TERMS]);
        for &(time, value) in points {
            let power = |exponent: usize| (time / WINDOW).powi(exponent as i32);
            for row in 0..terms {
                (0..terms).for_each(|column| matrix[row][column] += power(row + column));
                sums[row] += value * power(row);
            }
        }
        // The normal equations are positive definite, so elimination needs no pivoting.
        for pivot in 0..terms {
            for row in (0..terms).filter(|&row| row != pivot) {
                let factor = matrix[row][pivot] / matrix[pivot][pivot];
                (0..terms).for_each(|column| matrix[row][column] -= factor * matrix[pivot][column]);
                sums[row] -= factor * sums[pivot];
            }
        }
        (0..terms).for_each(|row| sums[row] /= matrix[row][row]);

        let mut curve = Self { coefficients: sums, peak: 0.0 };
        let earliest = points.last()?.0.max(-RELEASE_LAG);
        let moments = iter::successors(Some(0.0), |time| Some(time - SAME_TIME))
            .take_while(|&time| time >= earliest);
        let speed = |time: f64| curve.slope(time).length();
        let merit = |time: f64| speed(time) * (1.0 + RECENCY * time);
        let peak = moments.max_by(|&a, &b| merit(a).total_cmp(&merit(b)))?;
        // The fit is at its worst at its end, so the last speed is measured.
        let &(time, step) = points.iter().find(|point| point.0 <= -LAST_STEP).or(points.last())?;
        let stopping = if step.length() <= still { 2.0 * STOPPING } else { STOPPING };
        let throwing = speed(peak).is_finite() && step.length() / -time >= stopping * speed(peak);
        curve.peak = peak;
        throwing.then_some(curve)
    }

    fn slope(&self, time: f64) -> DVec3 {
        let term = |power: usize| {
            self.coefficients[power] * power as f64 * (time / WINDOW).powi(power as i32 - 1)
        };
        (1..TERMS).map(term).sum::<DVec3>() / WINDOW
    }
}

/// A history of something that a game moves either in its ticks or in its frames, and is looked at in both.
#[derive(Clone, Debug, Default)]
struct Observed {
    history: MotionHistory,
    /// Whether a tick, and a frame, has found it unchanged.
    unchanged: [bool; 2],
    /// The last sample was taken after a frame.
    in_frames: bool,
    /// A pose that belongs to the coming frame, although its ticks see it first.
    early: Option<Pose>,
}

impl Observed {
    fn last(&self) -> Option<Pose> {
        self.early.or_else(|| Some(self.history.samples.back()?.1))
    }

    fn anticipate(&mut self, pose: Option<Pose>) {
        self.early =
            pose.filter(|&pose| self.history.samples.back().is_some_and(|&(_, last)| last != pose));
    }

    /// An unchanged pose counts as standing still only once both a tick and a frame have seen it.
    fn observe(&mut self, time: f64, pose: Pose, drawn: Option<bool>) {
        self.early = self.early.filter(|&early| early == pose && drawn != Some(true));
        if self.early.is_some() {
            return;
        }
        if let Some(&(last, _)) = self.history.samples.back().filter(|(_, last)| *last == pose) {
            if let Some(drawn) = drawn.filter(|_| time >= last + SAME_TIME) {
                self.unchanged[usize::from(drawn)] = true;
            }
            if self.unchanged != [true; 2] {
                return;
            }
        }
        self.unchanged = [false; 2];
        self.in_frames = drawn == Some(true);
        self.history.record(time, pose);
    }
}

/// The motion of a palm and of its pawn, apart: one often moves in frames and the other in ticks.
#[derive(Clone, Debug, Default)]
pub struct HandHistory {
    pawn: Observed,
    palm: Observed,
    /// What the pawn stands on, which its motion is measured over.
    pub ground: Option<Pose>,
    /// The pawn's history begins with a jump, from which it may still be landing.
    is_landing: bool,
}

impl HandHistory {
    /// `palm` is relative to `pawn`. `drawn` says which kind of step has just ended, if one has.
    pub fn observe(&mut self, time: f64, pawn: Pose, palm: Pose, drawn: Option<bool>) {
        if self.is_landing {
            self.land(time, self.over_ground(pawn).position.y);
        }
        self.pawn.observe(time, self.over_ground(pawn), drawn);
        self.palm.observe(time, self.without_rounding(pawn, palm), drawn);
    }

    /// Poses as they are before a frame's ticks, for those of the two that physics does not move.
    ///
    /// Input devices move things then. Such a pose counts from its frame's time, not from a tick's.
    pub fn anticipate(&mut self, pawn: Pose, palm: Pose, [pawn_counts, palm_counts]: [bool; 2]) {
        self.pawn.anticipate(pawn_counts.then_some(self.over_ground(pawn)));
        self.palm.anticipate(palm_counts.then_some(self.without_rounding(pawn, palm)));
    }

    /// Forgets how the pawn has moved if it has got to `pawn` in a jump, and says whether it has.
    pub fn forget_jump(&mut self, pawn: Pose, scale: f32) -> bool {
        let mut past = self.pawn.history.samples.iter().rev().map(|&(_, pose)| pose);
        let (Some(last), before) = (past.next(), past.next()) else { return false };
        let step = |from: Pose, to: Pose| [from.position.distance(to.position), from.angle_to(to)];
        let ([distance, angle], [paced, turned]) =
            (step(last, self.over_ground(pawn)), step(before.unwrap_or(last), last));
        // A pawn catches up with fast ground in jumps.
        let has_jumped = angle > JUMP_ANGLE.max(SUDDEN * turned)
            || (self.ground.is_none() && distance > (JUMP_DISTANCE * scale).max(SUDDEN * paced));
        if has_jumped {
            self.pawn = Observed::default();
            self.expect_landing();
        }
        has_jumped
    }

    /// The pawn has been teleported. Its drop to the floor is no motion to throw with.
    pub(crate) fn expect_landing(&mut self) {
        self.is_landing = true;
    }

    fn land(&mut self, time: f64, height: f32) {
        let samples = &mut self.pawn.history.samples;
        self.is_landing = samples.front().is_none_or(|&(first, _)| time - first <= LANDING);
        if self.is_landing {
            samples.iter_mut().for_each(|(_, pose)| pose.position.y = height);
        }
    }

    fn over_ground(&self, pawn: Pose) -> Pose {
        self.ground.map_or(pawn, |ground| pawn.relative_to(ground))
    }

    /// Taking the pawn's motion out leaves rounding errors, which are no motion of the palm.
    fn without_rounding(&self, pawn: Pose, palm: Pose) -> Pose {
        let rounding = 1e-6 + 4.0 * f32::EPSILON * pawn.position.length();
        let is_same = |&last: &Pose| last == palm || last.is_near(palm, rounding, 1e-5);
        self.palm.last().filter(is_same).unwrap_or(palm)
    }

    /// A palm that moves in frames as it was half a frame before `time`, relative to its pawn.
    ///
    /// Ticks find it one, two or no frames farther, which a body that chases it would show as jitter.
    /// None if there is no such motion, or if the frames keep step with ticks of this length.
    pub fn steady_palm(&self, time: f64, tick: f64) -> Option<Pose> {
        let mut newest = self.palm.history.samples.iter().rev().filter(|_| self.palm.in_frames);
        let (&(end, to), &(start, from)) = newest.next().zip(newest.next())?;
        let (frame, age) = (end - start, time - end);
        ((frame - tick).abs() > SAME_TIME)
            .then(|| from.lerp(to, (age / frame).clamp(0.0, 1.0) as f32 + 0.5))
    }

    /// The palm's velocity for a throw: over the ground, and in the world's axes.
    pub fn velocity_at_scale(&self, scale: f32) -> Velocity {
        let newest = self.pawn.history.samples.back().zip(self.palm.history.samples.back());
        let Some((&(_, pawn), &(_, palm))) = newest else { return Velocity::ZERO };
        let (carried, own) = (
            self.pawn.history.velocity_at_scale(scale),
            self.palm.history.velocity_at_scale(scale),
        );
        let swung = carried.angular.cross(pawn.rotation * palm.position);
        let linear = carried.linear + swung + pawn.rotation * own.linear;
        let outward = self.ground.unwrap_or_default().rotation;
        Velocity {
            linear: outward * linear,
            angular: outward * (carried.angular + pawn.rotation * own.angular),
        }
    }
}
