//! Where an item has been in the last ticks.

use crate::math::Pose;

const TICKS: usize = 4;

/// The newest is last.
#[derive(Clone, Copy, Debug)]
pub(super) struct Trace([(f64, Pose); TICKS]);

impl Trace {
    #[inline]
    pub fn note(trace: &mut Option<Box<Self>>, time: f64, pose: Pose) {
        let Self(poses) = &mut **trace.get_or_insert_with(|| Box::new(Self([(time, pose); TICKS])));
        if poses[TICKS - 1].0 != time {
            poses.copy_within(1.., 0);
        }
        poses[TICKS - 1] = (time, pose);
    }

    /// The oldest pose of one motion and the newest. None if that is more than `age` old.
    pub fn span(&self, now: f64, age: f64) -> Option<[(f64, Pose); 2]> {
        let newest = Some(self.0[TICKS - 1]).filter(|&(time, _)| now - time < age)?;
        Some([self.0.into_iter().find(|&(time, _)| newest.0 - time < 2.0 * age)?, newest])
    }
}
