//! How far a handle has turned or slid, and the transform that goes with that.

use glam::{Affine3, Mat3, Vec2, Vec3};

use super::grips::in_item;
use crate::event::Grasp;
use crate::math::{Constraint, Handle, HandleGrip, Pose, grown, pose_of, scale_of, scaled};
use crate::scene::HandId;

/// The least radius at which a ray works a wheel.
const RAY_LEVER: f32 = 0.05;
/// A handle has to leave this share of its travel at an end before it can slam again.
const END_ZONE: f64 = 0.01;
/// In seconds.
const GOAL_SMOOTHING: f32 = 0.05;
/// A client's own value that is this near the server's is right.
const AGREEMENT: f64 = 1e-4;

#[derive(Clone, Copy, Debug)]
struct Hold {
    /// What the hand reached with, in the handle's own axes as they were then.
    point: Vec3,
    grip: HandleGrip,
    teleports: Option<u8>,
    /// For a handle with mass: the travel that the hand wants, and what that was a tick ago.
    goal: Option<[f64; 2]>,
    /// How fast that moves, smoothed, as a client's poses come in jumps.
    goal_speed: f32,
    /// A hand that holds the item above, and the handle's pose in its palm.
    steered_by: Option<(HandId, Pose)>,
}

#[derive(Clone, Debug)]
pub struct Travel {
    value: f64,
    /// Which way a joystick tilts: a unit vector.
    heading: Vec2,
    /// The tilt when `has_moved` was last asked.
    noted: Vec2,
    /// The handle's transform in its parent at zero travel.
    rest: Affine3,
    /// The transform that the handle was last given, and how far that is from its rest.
    written: Option<(Affine3, Pose)>,
    hold: Option<Hold>,
    pub speed: f32,
    /// How fast it was going before the last tick's end of travel stopped it.
    pub arrival_speed: f32,
    /// The travel in the last tick.
    ticked: f64,
    /// The handle has been away from both ends since it was last at one.
    is_clear_of_ends: bool,
}

/// A local transform, moved by `motion` in its own axes and in world metres.
///
/// It never goes through world space, so it is as precise far from the origin as near it.
pub(super) fn travelled(local: Affine3, parent: Affine3, motion: Pose) -> Option<Affine3> {
    let rotation = pose_of(local)?.rotation;
    let turn = Mat3::from_quat((rotation * motion.rotation * rotation.conjugate()).normalize());
    let shift = rotation * motion.position / scale_of(parent).abs() * handedness(local);
    Some(Affine3::from_mat3_translation(turn * local.matrix3, local.translation + shift))
        .filter(Affine3::is_finite)
}

/// The pose of a mirrored transform has all of its axes reversed.
fn handedness(transform: Affine3) -> f32 {
    transform.matrix3.determinant().signum()
}

pub(super) fn is_same(a: Affine3, b: Affine3) -> bool {
    pose_of(a).zip(pose_of(b)).is_some_and(|(a, b)| a.is_near(b, 1e-4, 1e-4))
        && scale_of(a).abs_diff_eq(scale_of(b), 1e-4)
}

impl Travel {
    pub fn at_rest(rest: Affine3) -> Self {
        Self {
            value: 0.0,
            heading: Vec2::X,
            noted: Vec2::ZERO,
            rest,
            written: None,
            hold: None,
            speed: 0.0,
            arrival_speed: 0.0,
            ticked: 0.0,
            is_clear_of_ends: false,
        }
    }

    /// For a handle that is at `local` with a travel of `value`, toward `heading`.
    pub fn at_value(
        handle: &Handle,
        [local, parent]: [Affine3; 2],
        value: f64,
        heading: Vec2,
    ) -> Option<Self> {
        let heading = heading.normalize_or(Vec2::X);
        let motion = handle.pose_toward(Some(value).filter(|value| value.abs() < 1e9)?, heading);
        let rest = travelled(local, parent, motion.inverse())?;
        Some(Self {
            value,
            heading,
            noted: heading * value as f32,
            ticked: value,
            written: Some((local, motion)),
            ..Self::at_rest(rest)
        })
    }

    pub fn rest(&self) -> Affine3 {
        self.rest
    }

    /// None until the handle has been placed from it.
    pub fn known_rest(&self) -> Option<Affine3> {
        self.written.map(|_| self.rest)
    }

    pub fn value(&self) -> f64 {
        self.value
    }

    pub fn heading(&self) -> Vec2 {
        self.heading
    }

    /// The heading, times the travel.
    pub fn tilt(&self) -> Vec2 {
        self.heading * self.value as f32
    }

    pub fn set_heading(&mut self, toward: Vec2) {
        self.heading =
            if toward.is_normalized() { toward } else { toward.normalize_or(self.heading) };
    }

    /// A hand on the handle goes on from there.
    pub fn set_value(&mut self, value: f64) {
        (self.value, self.ticked, self.speed, self.is_clear_of_ends) = (value, value, 0.0, false);
        self.hold.iter_mut().for_each(|hold| (hold.grip, hold.goal) = Default::default());
    }

    /// The handle has got there by its own motion.
    pub fn swing_to(&mut self, value: f64) {
        self.value = value;
    }

    /// Call once a tick for a handle with mass. Gives the point that a hand has, how far that hand
    /// wants the handle to go, and how fast its wish moves.
    pub fn pull(&mut self, seconds: f32) -> Option<(Vec3, [f32; 2])> {
        let hold = self.hold.as_mut()?;
        let [goal, before] = hold.goal.get_or_insert([self.value; 2]);
        let moved = *goal - std::mem::replace(before, *goal);
        hold.goal_speed +=
            (moved as f32 / seconds - hold.goal_speed) * seconds / (seconds + GOAL_SMOOTHING);
        Some((hold.point, [(*goal - self.value) as f32, hold.goal_speed]))
    }

    /// Whether a hand has changed its wish since the last [`pull`](Self::pull).
    pub fn is_being_pulled(&self) -> bool {
        self.hold
            .and_then(|hold| hold.goal)
            .is_some_and(|[goal, before]| (goal - before).abs() > 1e-6)
    }

    /// Call once a tick for a handle with no mass, which has the speed that it is seen to have.
    pub fn measure_speed(&mut self, seconds: f32) {
        let speed = (self.value - std::mem::replace(&mut self.ticked, self.value)) as f32 / seconds;
        // The step that reaches an end is cut short.
        self.arrival_speed = std::mem::replace(&mut self.speed, speed).abs().max(speed.abs());
    }

    /// Whether the handle has just run into an end, and if so, whether that is its maximum.
    pub fn slam(&mut self, handle: &Handle) -> Option<bool> {
        let fraction = handle.fraction(self.value);
        let is_at_end = self.value <= handle.minimum || self.value >= handle.maximum;
        let slams = is_at_end && std::mem::take(&mut self.is_clear_of_ends);
        self.is_clear_of_ends |= (END_ZONE..1.0 - END_ZONE).contains(&fraction);
        slams.then_some(self.value >= handle.maximum)
    }

    /// Takes wherever the handle is next found as zero travel.
    pub fn restart(&mut self) {
        self.written = None;
        self.set_value(0.0);
    }

    pub fn has_moved(&mut self) -> bool {
        let tilt = self.tilt();
        std::mem::replace(&mut self.noted, tilt) != tilt
    }

    /// The handle is about to be scaled about its parent's origin.
    pub fn rescale(&mut self, ratio: f32) {
        self.rest = grown(self.rest, ratio);
        self.written = self.written.map(|(written, motion)| (grown(written, ratio), motion));
    }

    pub fn is_held(&self) -> bool {
        self.hold.is_some()
    }

    pub fn grasp(&mut self, handle: &Handle, pose: Pose, grasp: Grasp) {
        let lever = if grasp.point == grasp.palm.position { 0.0 } else { RAY_LEVER };
        let point = handle.with_leverage(in_item(grasp.point, pose), lever);
        self.hold = Some(Hold {
            point,
            grip: HandleGrip::default(),
            teleports: None,
            goal: None,
            goal_speed: 0.0,
            steered_by: None,
        });
    }

    /// The hand that had the handle itself lets go.
    pub fn release(&mut self) {
        self.hold.take_if(|hold| hold.steered_by.is_none());
    }

    /// As [`grasp`](Self::grasp), for a hand that holds the item above.
    pub fn steer(&mut self, handle: &Handle, pose: Pose, hand: HandId, palm: Pose) {
        self.grasp(handle, pose, Grasp::at(palm));
        self.hold
            .iter_mut()
            .for_each(|hold| hold.steered_by = Some((hand, pose.relative_to(palm))));
    }

    pub fn steered_by(&self) -> Option<(HandId, Pose)> {
        self.hold?.steered_by
    }

    pub fn end_steering(&mut self) {
        self.hold.take_if(|hold| hold.steered_by.is_some());
    }

    /// Game code or a driver that has moved the handle has moved its rest too. Says whether it has.
    pub fn find_rest(&mut self, [local, parent]: [Affine3; 2]) -> bool {
        let rest = match self.written {
            Some((written, _)) if is_same(written, local) => None,
            Some((_, motion)) => travelled(local, parent, motion.inverse()),
            None => Some(local),
        };
        rest.inspect(|&rest| self.rest = rest).is_some()
    }

    /// The pose at zero travel, unless other peers know it as `authored`.
    pub fn rest_unless(&self, authored: Option<Affine3>) -> Option<Pose> {
        pose_of(self.rest).filter(|_| !authored.is_some_and(|known| is_same(self.rest, known)))
    }

    /// Follows the hand, which would have the handle at `carried` if that were free.
    /// One that `has_mass` is only told where the hand wants it.
    pub fn follow(
        &mut self,
        handle: &Handle,
        parent: Affine3,
        carried: Pose,
        teleports: u8,
        has_mass: bool,
    ) {
        let rest = parent * self.rest;
        let (Some(hold), Some(frame)) = (&mut self.hold, pose_of(rest)) else { return };
        if hold.teleports.replace(teleports) != Some(teleports) {
            hold.grip = HandleGrip::default();
        }
        let point = handle.lead(carried.relative_to(frame), hold.point) * handedness(rest);
        if handle.constraint == Constraint::Joystick {
            let tilt = hold.grip.follow_stick(handle, self.heading * self.value as f32, point);
            (self.heading, self.value) =
                (tilt.normalize_or(self.heading), handle.clamp(tilt.length().into()));
            return;
        }
        let led = if has_mass {
            &mut hold.goal.get_or_insert([self.value; 2])[0]
        } else {
            &mut self.value
        };
        *led = hold.grip.follow(handle, *led, point);
    }

    pub fn follow_server(
        &mut self,
        (value, heading): (f64, Vec2),
        rest: Option<Pose>,
        authored: Affine3,
    ) {
        // A hand that is past a limit must not be made to forget that.
        if !self.is_held()
            || (heading.as_dvec2() * value).distance(self.heading.as_dvec2() * self.value)
                > AGREEMENT
        {
            self.heading = heading;
            self.set_value(value);
        }
        let scale = scale_of(self.written.map_or(authored, |(written, _)| written));
        self.rest = rest.map_or(authored, |rest| scaled(rest, scale));
    }

    /// The transform to give the handle.
    pub fn place(&mut self, handle: &Handle, parent: Affine3) -> Option<Affine3> {
        self.value = handle.clamp(self.value);
        let motion = handle.pose_toward(self.value, self.heading);
        let transform = travelled(self.rest, parent, motion)?;
        self.written = Some((transform, motion));
        Some(transform)
    }
}
