#![allow(missing_docs, reason = "hidden from the promised API")]

use glam::{Quat, Vec3};

use super::{Pose, Velocity};

/// A thrown item as its thrower shows it, until the server's stream has caught up.
#[derive(Clone, Copy, Debug, Default)]
pub struct Ballistic {
    pub pose: Pose,
    pub velocity: Velocity,
    /// Its centre of mass, in its own axes.
    pub centre: Vec3,
    pub gravity: Vec3,
    pub damping: f32,
}

impl Ballistic {
    /// A slower touch is a graze, and no reason to wait for what the server makes of it.
    const GRAZE: f32 = 1.0;
    /// How far the server may have a running thrower from where they are.
    const PAWN_LAG: f32 = 1.5;
    const STRAY: f32 = 0.25;

    pub fn after(self, seconds: f32) -> Self {
        let linear =
            (self.velocity.linear + self.gravity * seconds) * (-self.damping * seconds).exp();
        let centre = self.pose * self.centre + self.velocity.linear.midpoint(linear) * seconds;
        let turn = Quat::from_scaled_axis(self.velocity.angular * seconds).normalize();
        let rotation = (turn * self.pose.rotation).normalize();
        let pose = Pose::new(centre - rotation * self.centre, rotation);
        Self { pose, velocity: Velocity { linear, ..self.velocity }, ..self }
    }

    /// The same flight over a ground that has moved `by` this much.
    pub fn carried(self, by: Pose) -> Self {
        let [linear, angular] =
            [self.velocity.linear, self.velocity.angular].map(|part| by.rotation * part);
        Self { pose: by * self.pose, velocity: Velocity { linear, angular }, ..self }
    }

    /// Whether something that has gone between two `places` in `seconds` is not on this path.
    pub fn is_contradicted(self, [from, to]: [Vec3; 2], seconds: f32) -> bool {
        let expected = self.after(seconds).pose.position - self.pose.position;
        from.distance(self.pose.position) > Self::PAWN_LAG
            || expected.distance(to - from) > Self::STRAY + 0.2 * expected.length()
    }

    /// The item has met a surface after `travel`. Says whether it slides on along that.
    pub fn meet(&mut self, travel: Vec3, normal: Vec3) -> bool {
        self.pose.position += travel;
        let into = self.velocity.linear.dot(normal).min(0.0);
        self.velocity.linear -= normal * into;
        self.gravity -= normal * self.gravity.dot(normal).min(0.0);
        -into < Self::GRAZE
    }
}
