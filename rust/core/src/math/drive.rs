//! Pulls a rigid body after a hand with limited strength, by setting its velocity in each tick.
#![allow(missing_docs, reason = "hidden from the promised API")]

use glam::{Mat3, Quat, Vec3};

use super::{Pose, Velocity};

/// Braking is planned with this multiple of the spare acceleration; 2 would leave no margin.
const BRAKING: f32 = 1.4;
/// The fastest that an item flies in from afar.
pub(super) const MAX_CLOSING_SPEED: f32 = 12.0;
/// A larger change of speed in one tick is a jump, not a motion to be followed.
const SPEED_JUMP: f32 = 30.0;
/// A body that is farther than this behind its goal is not keeping up.
const LAGGING: f32 = 0.03;
/// How long a throw has to speed an item up.
const THROW_TIME: f32 = 0.25;
/// How hard an item may lean on a wall. It also leaves a heavy item's weight on the floor.
const LEAN_SPEED: f32 = 0.2;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Spring {
    pub stiffness: f32,
    pub damping: f32,
}

impl Spring {
    /// The speed at which the spring comes to close `error`.
    pub(super) fn closing(self, error: Vec3, seconds: f32) -> Vec3 {
        error * (self.stiffness / (self.damping + self.stiffness * seconds).max(1e-6))
    }

    /// The share of the way to that speed that it goes in one step.
    pub(super) fn response(self, seconds: f32) -> f32 {
        1.0 - 1.0 / (1.0 + (self.damping + self.stiffness * seconds) * seconds)
    }

    /// The change of speed over a step. It is the implicit form, which is stable at any stiffness.
    fn impulse(self, error: Vec3, slip: Vec3, seconds: f32) -> Vec3 {
        let damping = self.damping + self.stiffness * seconds;
        (self.stiffness * error + damping * slip) * (seconds / (1.0 + damping * seconds))
    }
}

/// A rigid body at the start of a tick, in world space.
#[derive(Clone, Copy, Debug)]
pub struct BodyState {
    pub pose: Pose,
    /// Its centre of mass, in its own axes.
    pub centre: Vec3,
    pub velocity: Velocity,
    pub mass: f32,
    pub inverse_inertia: Mat3,
    pub gravity: Vec3,
    /// A script moves the body by its own rules, and the engine adds no gravity.
    pub has_custom_integrator: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Drive {
    pub linear: Spring,
    pub angular: Spring,
    pub maximum_force: f32,
    pub maximum_torque: f32,
}

/// What a drive remembers from tick to tick.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tether {
    /// The goal and the pawn's position in the last tick.
    last: Option<(Pose, Vec3)>,
    pawn_velocity: Option<Vec3>,
}

/// The turn from one rotation to another, as an axis scaled by its angle.
pub fn turn_between(from: Quat, to: Quat) -> Vec3 {
    let turn = to * from.conjugate();
    let half_angle = turn.xyz().length().atan2(turn.w.abs());
    turn.xyz().normalize_or_zero() * (2.0 * half_angle).copysign(turn.w)
}

/// The speed from which `braking` still stops within `distance`.
pub(super) fn closing_speed(distance: f32, braking: f32) -> f32 {
    (BRAKING * braking * distance).sqrt()
}

/// Cuts the part of `slip` that closes `error` faster than `braking` could stop it.
fn limit_closing(slip: Vec3, error: Vec3, braking: f32, fastest: f32) -> Vec3 {
    let (direction, limit) = (error.normalize_or_zero(), closing_speed(error.length(), braking));
    slip - direction * (slip.dot(direction) - limit.min(fastest)).max(0.0)
}

impl Drive {
    pub fn with_hands(self, hands: usize) -> Self {
        let [maximum_force, maximum_torque] =
            [self.maximum_force, self.maximum_torque].map(|most| most * hands as f32);
        Self { maximum_force, maximum_torque, ..self }
    }

    pub fn can_lift(&self, body: &BodyState) -> bool {
        self.maximum_force > body.mass * body.gravity.length()
    }

    /// The velocity that the body should have at the end of the tick, gravity included.
    pub fn step(
        &self,
        tether: &mut Tether,
        body: &BodyState,
        goal: Pose,
        pawn: Vec3,
        seconds: f32,
    ) -> Velocity {
        let (last_goal, last_pawn) = tether.last.replace((goal, pawn)).unzip();
        let goal_centre = goal * body.centre;
        let hand = last_goal.map_or(Velocity::ZERO, |last| Velocity {
            linear: (goal_centre - last * body.centre) / seconds,
            angular: turn_between(last.rotation, goal.rotation) / seconds,
        });
        let jumped = (hand.linear - body.velocity.linear).length() > 2.0 * SPEED_JUMP;
        let hand = if jumped { Velocity::ZERO } else { hand };

        // The pawn's own motion is not the hand's work, or nothing could be carried at a run.
        let walking = last_pawn.map(|last| (pawn - last) / seconds);
        let before = std::mem::replace(&mut tether.pawn_velocity, walking);
        let carried = walking.zip(before).map(|(now, before)| now - before);
        let carried = carried.filter(|change| self.can_lift(body) && change.length() < SPEED_JUMP);

        let error = goal_centre - body.pose * body.centre;
        // But a body that a wall has stopped already must not be slowed along with the pawn once more.
        let carried = carried.zip(walking).map(|(change, walking)| {
            let way = change.normalize_or_zero();
            let spare = (walking - body.velocity.linear).dot(way).max(0.0);
            if error.dot(way) < -LAGGING { change.clamp_length_max(spare) } else { change }
        });
        let moving = body.velocity.linear + carried.unwrap_or_default();
        let linear = self.pull(body, moving, error, hand.linear, seconds);
        let turn = turn_between(body.pose.rotation, goal.rotation);
        // With all of the hand's spin fed in, a long item overshoots.
        Velocity { linear, angular: self.twist(body, turn, hand.angular / 2.0, seconds) }
    }

    fn pull(&self, body: &BodyState, moving: Vec3, error: Vec3, hand: Vec3, seconds: f32) -> Vec3 {
        let (strength, weight) = (self.maximum_force / body.mass, body.gravity.length());
        let slip = moving - hand + self.linear.impulse(error, hand - moving, seconds);
        let slip = limit_closing(slip, error, (strength - weight).max(0.5), MAX_CLOSING_SPEED);
        let wanted = (hand + slip - moving) / seconds;

        let acceleration = if (wanted - body.gravity).length() <= strength {
            wanted
        } else if self.can_lift(body) {
            // Bearing the weight comes first, and what is left goes toward the goal.
            let direction = wanted.normalize_or_zero();
            let downhill = direction.dot(body.gravity);
            let spare = downhill.powi(2) + strength.powi(2) - weight.powi(2);
            direction * (downhill + spare.max(0.0).sqrt())
        } else {
            (wanted - body.gravity).clamp_length_max(strength) + body.gravity
        };
        moving + acceleration * seconds
    }

    fn twist(&self, body: &BodyState, error: Vec3, hand: Vec3, seconds: f32) -> Vec3 {
        let velocity = body.velocity.angular;
        // The angular acceleration that the hands can give about an axis. None about a locked one.
        let strength = |axis: Vec3| {
            let axis = axis.normalize_or_zero();
            self.maximum_torque * axis.dot(body.inverse_inertia * axis).max(0.0)
        };
        let slip = velocity - hand + self.angular.impulse(error, hand - velocity, seconds);
        let change = hand + limit_closing(slip, error, strength(error), f32::MAX) - velocity;
        let torque = match body.inverse_inertia.try_inverse().filter(Mat3::is_finite) {
            Some(inertia) => (inertia * change).length() / seconds,
            None => self.maximum_torque * change.length() / (strength(change) * seconds),
        };
        let share = if torque > self.maximum_torque { self.maximum_torque / torque } else { 1.0 };
        velocity + change * share
    }

    /// As much of a throw as the hands can give a body of this mass.
    pub fn throw(&self, body: &BodyState, wanted: Velocity) -> Velocity {
        let reach = body.velocity.linear.dot(wanted.linear.normalize_or_zero()).max(0.0);
        let fastest = reach + self.maximum_force / body.mass * THROW_TIME;
        let share = (fastest / wanted.linear.length()).min(1.0);
        Velocity { linear: wanted.linear * share, angular: wanted.angular * share }
    }
}

/// How far an item's holder goes over from the pose that they predict to the server's, in quarters.
pub fn distrust(lag: f32, tolerance: f32) -> f32 {
    ((2.0 * lag / tolerance.max(1e-6) - 1.0).clamp(0.0, 1.0) * 4.0).floor() / 4.0
}

/// Slows a body so that it goes no farther than `gap` toward a wall that faces along `normal`.
pub fn stop_at_wall(velocity: Vec3, normal: Vec3, gap: f32, seconds: f32) -> Vec3 {
    let allowed = gap.max(0.0) / seconds + LEAN_SPEED;
    velocity + normal * (-velocity.dot(normal) - allowed).max(0.0)
}

/// Tells an item that is stuck from one that only lags, or is still flying in.
#[derive(Clone, Copy, Debug)]
pub struct Strain {
    closest: f32,
    overstretched_for: f32,
}

impl Default for Strain {
    fn default() -> Self {
        Self { closest: f32::INFINITY, overstretched_for: 0.0 }
    }
}

impl Strain {
    /// How far `lag` is beyond its least.
    pub fn stretch(&self, lag: f32) -> f32 {
        lag - self.closest
    }

    /// Whether the lag has been more than `distance` beyond its least for `time`.
    pub fn breaks(&mut self, lag: f32, distance: f32, time: f32, seconds: f32) -> bool {
        self.closest = self.closest.min(lag);
        let overstretched = lag - self.closest > distance;
        self.overstretched_for = if overstretched { self.overstretched_for + seconds } else { 0.0 };
        overstretched && self.overstretched_for >= time
    }
}
