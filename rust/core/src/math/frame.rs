//! A frame of reference that moves: a ship, a lift, a cart.
#![allow(missing_docs, reason = "hidden from the promised API")]

use glam::{Mat3, Quat, Vec3};

use super::drive::turn_between;
use super::{BodyState, Pose, Velocity};

/// What moves this much faster over the ground than through the world is only passing above it.
const WALKING_MARGIN: f32 = 7.0;
/// How much older a client's sight of the ground may be than the server's, and how much newer.
const AGES: [f32; 2] = [0.75, -0.25];
/// How far a turning ground strays from its present course within those, for each m/s.
const CURVE: f32 = 0.15;

/// The default is the world itself.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Frame {
    pub pose: Pose,
    /// Of its origin, in the world's axes.
    pub velocity: Velocity,
}

fn turned(velocity: Velocity, by: Quat) -> Velocity {
    Velocity { linear: by * velocity.linear, angular: by * velocity.angular }
}

impl Frame {
    /// How the frame moves at a point of the world.
    pub fn velocity_at(self, point: Vec3) -> Velocity {
        let Velocity { linear, angular } = self.velocity;
        Velocity { linear: linear + angular.cross(point - self.pose.position), angular }
    }

    /// `own` is over the frame and in the world's axes.
    pub fn add_to(self, own: Velocity, point: Vec3) -> Velocity {
        let carried = self.velocity_at(point);
        Velocity { linear: own.linear + carried.linear, angular: own.angular + carried.angular }
    }

    /// The opposite of [`add_to`](Self::add_to).
    pub fn take_from(self, whole: Velocity, point: Vec3) -> Velocity {
        let carried = self.velocity_at(point);
        Velocity { linear: whole.linear - carried.linear, angular: whole.angular - carried.angular }
    }

    /// A body as someone who rides on the frame sees it.
    pub fn inward(self, body: BodyState) -> BodyState {
        if self == Self::default() {
            return body;
        }
        let back = self.pose.rotation.conjugate();
        let axes = Mat3::from_quat(back);
        BodyState {
            pose: body.pose.relative_to(self.pose),
            velocity: turned(self.take_from(body.velocity, body.pose * body.centre), back),
            inverse_inertia: axes * body.inverse_inertia * axes.transpose(),
            gravity: back * body.gravity,
            ..body
        }
    }

    /// The velocity in the world of a `body` that [`inward`](Self::inward) has given.
    pub fn outward(self, body: &BodyState, velocity: Velocity) -> Velocity {
        if self == Self::default() {
            return velocity;
        }
        self.add_to(turned(velocity, self.pose.rotation), self.pose * (body.pose * body.centre))
    }

    /// Whether something that moves so could be riding on the frame.
    pub fn could_carry(self, point: Vec3, velocity: Vec3) -> bool {
        velocity.distance(self.velocity_at(point).linear) <= velocity.length() + WALKING_MARGIN
    }

    /// Whether the place that is at `point` now was within `slack` of `reported` a moment ago.
    pub fn has_passed(self, point: Vec3, reported: Vec3, slack: f32) -> bool {
        let velocity = self.velocity_at(point).linear;
        let age = (point - reported).dot(velocity) / velocity.length_squared().max(1e-6);
        let then = point - velocity * age.clamp(AGES[1], AGES[0]);
        then.distance(reported) <= slack + CURVE * velocity.length()
    }
}

/// Holds a loose body to its place on a moving ground, against the creep of a physics engine's friction.
#[derive(Clone, Copy, Debug, Default)]
pub struct Mooring(Option<Pose>);

impl Mooring {
    /// In metres and radians: what is left alone, what is undone in a second, and what is a move.
    const SLACK: [f32; 2] = [0.001, 0.002];
    const PULL: [f32; 2] = [0.015, 0.03];
    const RANGE: [f32; 2] = [0.01, 0.02];

    /// Where to put a body that has crept to `pose`. Call once a tick.
    pub fn correct(&mut self, ground: Pose, pose: Pose, seconds: f32) -> Option<Pose> {
        let place = ground * *self.0.get_or_insert(pose.relative_to(ground));
        let way = (place.position - pose.position).with_y(0.0);
        let turn = turn_between(Quat::IDENTITY, yaw_of(place.rotation * pose.rotation.conjugate()));
        let is_within = |[far, wide]: [f32; 2]| way.length() <= far && turn.length() <= wide;
        if !is_within(Self::RANGE) {
            self.0 = None;
        }
        let [way, turn] =
            [0, 1].map(|it| [way, turn][it].clamp_length_max(Self::PULL[it] * seconds));
        let rotation = (Quat::from_scaled_axis(turn) * pose.rotation).normalize();
        (self.0.is_some() && !is_within(Self::SLACK))
            .then(|| Pose::new(pose.position + way, rotation))
    }
}

/// The part of a turn that is about the vertical.
pub fn yaw_of(turn: Quat) -> Quat {
    let (sine, cosine) = (turn.y, turn.w);
    let length = sine.hypot(cosine);
    if length > 1e-6 {
        Quat::from_xyzw(0.0, sine / length, 0.0, cosine / length)
    } else {
        Quat::IDENTITY
    }
}
