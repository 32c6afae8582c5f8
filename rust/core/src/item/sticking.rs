//! A held item that sticks in something. The mechanism that decides so runs on every peer.

use super::{Anchor, Step, mounting};
use crate::gear::stab::{Pull, Wound};
use crate::math::Pose;

/// Has the hands move the item only along a wound, whose entry is a seat on the anchor. None frees it.
pub fn set_stuck(step: &mut Step, stuck: Option<(Anchor, Wound)>) {
    if step.item.stuck.as_deref() != stuck.as_ref() {
        let was_stuck = std::mem::replace(&mut step.item.stuck, stuck.map(Box::new)).is_some();
        step.settle();
        if was_stuck && step.item.grips().is_some() {
            step.ease_over(step.profile.blend_time);
        }
    }
}

/// The wound in world space.
pub fn in_world(step: &Step, (anchor, wound): (Anchor, Wound)) -> Option<Wound> {
    Some(Wound { entry: mounting::seat_pose(step, anchor, wound.entry)?, ..wound })
}

/// The same, and how hands that would have the item at `wanted` pull at it.
pub fn measure(step: &Step, stuck: (Anchor, Wound), wanted: Pose) -> Option<(Wound, Pull)> {
    let wound = in_world(step, stuck)?;
    Some((
        wound,
        wound.pull(wanted, step.item.grips()?.as_slice().first()?.offset.inverse().position),
    ))
}

/// As much of what the hands want as the wound allows.
#[inline]
pub(super) fn restrain(step: &Step, wanted: Pose) -> Pose {
    let measured = step.item.stuck.as_deref().and_then(|&stuck| measure(step, stuck, wanted));
    measured.map_or(wanted, |(wound, pull)| wound.pose_at(wound.depth(pull)))
}
