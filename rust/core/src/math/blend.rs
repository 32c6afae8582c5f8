use glam::Quat;

use super::Pose;

/// Eases something from where it is shown onto a goal that may itself be moving.
///
/// It fades out the initial error instead of chasing the goal, so it ends on time and exactly.
#[derive(Clone, Copy, Debug, Default)]
pub struct Blend {
    error: Pose,
    start: f64,
    duration: f32,
}

impl Blend {
    /// Starts at `shown` at time `start`.
    pub fn new(shown: Pose, goal: Pose, start: f64, duration: f32) -> Self {
        let turn = (shown.rotation * goal.rotation.conjugate()).normalize();
        Self { error: Pose::new(shown.position - goal.position, turn), start, duration }
    }

    /// Whether the goal has been reached.
    pub fn is_over(self, now: f64) -> bool {
        self.duration <= 0.0 || now - self.start >= f64::from(self.duration)
    }

    /// Where to show something that belongs at `goal`.
    pub fn apply(self, goal: Pose, now: f64) -> Pose {
        if self.is_over(now) {
            return goal;
        }
        let progress = ((now - self.start) as f32 / self.duration).max(0.0);
        let remaining = 1.0 - progress * progress * (3.0 - 2.0 * progress);
        let turn = Quat::IDENTITY.slerp(self.error.rotation, remaining).normalize();
        let position = goal.position + self.error.position * remaining;
        Pose::new(position, (turn * goal.rotation).normalize())
    }
}
