//! A spear's flight. Each step looks ahead, and so meets a wall before physics does.

use glam::Vec3;

use crate::math::{BodyState, Pose};

/// Physics can be trusted with a shorter step than this.
const SAFE_STEP: f32 = 0.01;
/// How much farther than its step the tip looks, for a target that comes to meet it.
const LOOKAHEAD: f32 = 0.1;
/// A slower touch is a graze, and a slower hit is left to physics, which lets a shaft tip over.
const GRAZE_SPEED: f32 = 0.6;
const BOUNCE_SPEED: f32 = 3.0;
/// A slower spear has no heading worth turning to.
const ALIGN_SPEED: f32 = 1.0;
/// What a bounce leaves of the speed into a surface, at the least, and of that along it.
const BOUNCE: f32 = 0.2;
const SKID: f32 = 0.7;

#[derive(Clone, Copy, Debug, Default)]
pub struct SpearConfig {
    pub penetration_depth: f32,
    pub tip_contact_length: f32,
    pub minimum_embed_speed: f32,
    pub maximum_embed_angle: f32,
    /// None if the spear does not turn into its velocity.
    pub alignment_stiffness: Option<f32>,
    /// None if it does not stick while it is held.
    pub pull_out_distance: Option<f32>,
}

impl SpearConfig {
    /// Whether `direction` goes into a surface steeply enough to stick.
    pub fn is_steep(self, direction: Vec3, normal: Vec3) -> bool {
        -direction.dot(normal) >= self.maximum_embed_angle.cos().max(0.01)
    }
}

/// Where a moving body would touch another.
#[derive(Clone, Copy, Debug)]
pub struct Contact {
    pub point: Vec3,
    pub normal: Vec3,
    /// The velocity of the other body.
    pub velocity: Vec3,
    /// How the moving body would have moved by then.
    pub travel: Vec3,
}

/// The default is a spear that has just been let go.
#[derive(Clone, Copy, Debug, Default)]
pub struct SpearState {
    /// The spear has touched something since it was let go.
    pub has_landed: bool,
    /// Its velocity once the step that stops it at a wall is over, and where that step ends.
    bounce: Option<(Vec3, Vec3)>,
}

impl SpearState {
    /// Also returns a velocity to give the body, if the last step stopped it for a bounce.
    /// Velocities are over a ground that itself moves at `carried`.
    pub fn begin_step(
        &mut self,
        body: BodyState,
        carried: Vec3,
        seconds: f32,
    ) -> (Step, Option<Vec3>) {
        // The game may have moved the spear since.
        let bounce = self
            .bounce
            .take()
            .filter(|(_, end)| (*end + carried * seconds).distance(body.pose.position) < LOOKAHEAD);
        let bounced = bounce.map(|(velocity, _)| velocity);
        let own = bounced.unwrap_or(body.velocity.linear);
        let (velocity, is_fast) =
            (own + body.gravity * seconds, own.length() * seconds >= SAFE_STEP);
        (Step { body, seconds, velocity, allowed: velocity, rebound: None, is_fast }, bounced)
    }

    /// Returns the spin that turns `tip` into the velocity, while the spear is still in the air.
    pub fn end_step(
        &mut self,
        config: SpearConfig,
        step: &Step,
        tip: Pose,
        touched: bool,
    ) -> Option<Vec3> {
        let end = step.body.pose.position + step.allowed * step.seconds;
        self.bounce = step.rebound.map(|velocity| (velocity, end));
        self.has_landed |= touched || self.bounce.is_some();
        let stiffness = config.alignment_stiffness.filter(|_| !self.has_landed)?;
        aligning_spin(tip.forward(), step.velocity, step.body.gravity, stiffness, step.seconds)
            .filter(|spin| spin.is_finite())
    }
}

/// One tick of a spear that physics moves.
#[derive(Clone, Copy, Debug)]
pub struct Step {
    pub body: BodyState,
    pub seconds: f32,
    /// With the gravity that the engine will add.
    pub velocity: Vec3,
    /// As much of `velocity` as takes the spear no farther than what it hits.
    pub allowed: Vec3,
    /// The velocity for the next step, after a hit in this one.
    rebound: Option<Vec3>,
    is_fast: bool,
}

impl Step {
    /// The motion to sweep for a blow. None if the spear is slow enough to be left to physics.
    pub fn lookahead(&self) -> Option<Vec3> {
        self.is_fast
            .then(|| self.velocity * self.seconds + self.velocity.normalize_or_zero() * LOOKAHEAD)
    }

    /// The motion to sweep for the ground under a slow spear.
    pub fn toward_ground(&self) -> Vec3 {
        self.body.gravity.normalize_or(Vec3::NEG_Y) * SAFE_STEP
    }

    pub fn closing_speed(&self, contact: Contact) -> f32 {
        (contact.velocity - self.velocity).dot(contact.normal)
    }

    pub fn is_blow(&self, contact: Contact) -> bool {
        self.closing_speed(contact) >= GRAZE_SPEED
    }

    /// The body's pose with its `tip` sunk into the surface. None if it does not stick.
    pub fn embedded_pose(&self, config: SpearConfig, tip: Pose, contact: Contact) -> Option<Pose> {
        let (tip, velocity) = (Pose::at(contact.travel) * tip, self.velocity - contact.velocity);
        let (shaft, speed, length) = (tip.forward(), velocity.length(), config.tip_contact_length);
        let is_steep = |direction| config.is_steep(direction, contact.normal);
        let sticks = speed >= config.minimum_embed_speed
            && is_steep(velocity / speed)
            && is_steep(shaft)
            && (tip.position - contact.point).dot(shaft) <= length;
        let gap = (contact.point - tip.position).dot(contact.normal) / shaft.dot(contact.normal);
        let sunk = shaft * (gap.clamp(-length, length) + config.penetration_depth);
        sticks.then(|| Pose::at(contact.travel + sunk) * self.body.pose)
    }

    /// Whether the contact is in this step, and hard enough for [`bounce_off`](Self::bounce_off).
    pub fn bounces(&self, contact: Contact) -> bool {
        // An end that rests on the floor while the rest of the shaft falls is no hit.
        let lever = contact.point - contact.travel - self.body.pose * self.body.centre;
        let turning = self.body.velocity.angular.cross(lever).dot(contact.normal);
        contact.travel.length() <= self.velocity.length() * self.seconds
            && self.closing_speed(contact) - turning.max(0.0) >= BOUNCE_SPEED
    }

    /// Stops the spear at the contact, to turn back in the next step. Returns the impulse on the
    /// other body.
    pub fn bounce_off(&mut self, contact: Contact, other_mass: f32, bounce: f32) -> Vec3 {
        let relative = self.velocity - contact.velocity;
        let share = 1.0 / (1.0 + self.body.mass / other_mass);
        let change = (rebound(relative, contact.normal, bounce) - relative) * share;
        self.allowed = contact.travel / self.seconds;
        self.rebound = Some(self.velocity + change);
        -change * self.body.mass
    }

    /// Slows the spear for a wall that the sweep has missed.
    pub fn stop_at_wall(&mut self, allowed: Vec3, normal: Vec3, bounce: f32) {
        let is_hard = -self.velocity.dot(normal) >= BOUNCE_SPEED;
        self.allowed = allowed;
        self.rebound = self.rebound.or(is_hard.then(|| rebound(self.velocity, normal, bounce)));
    }

    /// The velocity to give the body, if something stops it in this step.
    pub fn braked_velocity(&self) -> Option<Vec3> {
        (self.allowed != self.velocity).then(|| self.allowed - self.body.gravity * self.seconds)
    }
}

/// On the server: whether the spear is stuck in `surface`, which it is attached to.
///
/// `shown` is the surface that was last signalled. A client that has become the host has only that
/// to go by, and no `flag`.
pub fn is_embedded<Id: PartialEq>(surface: Option<Id>, shown: Option<Id>, flag: bool) -> bool {
    surface.is_some() && if shown.is_some() { shown == surface } else { flag }
}

/// The spin for one step that turns `forward` into `velocity`, and keeps it there as gravity bends that.
pub fn aligning_spin(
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
