//! What is needed to draw a hand: where it is on what it holds, and how its fingers are bent.

use interaction_core::hand::Fingers;
use interaction_core::item::points;

use crate::items::ItemRef;
use crate::nodes::grip_point::GripPoint;
use crate::prelude::*;
use crate::records::{Hand, Hub, Target, TargetRef};

/// What the hand is shown with: on its own peer, from the request for it until the request to let go.
pub fn shown_target(hub: &Hub, hand: &Hand) -> Option<Rc<Target>> {
    hub.target(hub.read(|session| session.expected().held_by(hand.id))?)
}

/// The grip point that the hand is shown on.
pub fn shown_point(hub: &Hub, hand: &Hand) -> Option<Gd<GripPoint>> {
    let target = shown_target(hub, hand)?;
    point_at(&target, point_index(TargetRef { hub, target: &target }, hand)?)
}

/// Which of an item's grip points the hand is shown on.
pub fn point_index(cx: TargetRef, hand: &Hand) -> Option<u32> {
    ItemRef::of(cx)?.record.item(|item| item.grips()?.of(hand.id)?.point)
}

/// It walks the whole item, so whoever asks in each frame keeps the answer.
pub fn point_at(target: &Target, index: u32) -> Option<Gd<GripPoint>> {
    GripPoint::all_of(target.node.get()?).nth(index as usize)
}

/// Where the palm is on the item that it is shown with, in world space.
pub fn palm_on_item(hub: &Hub, hand: &Hand) -> Option<Pose> {
    let target = shown_target(hub, hand)?;
    palm_on(TargetRef { hub, target: &target }, hand, |index| point_at(&target, index))
}

/// As [`palm_on_item`], with a way to `find` the item's grip points. None if the target is no item.
pub fn palm_on(
    cx: TargetRef,
    hand: &Hand,
    find: impl FnOnce(u32) -> Option<Gd<GripPoint>>,
) -> Option<Pose> {
    let anchor = |index| Some(find(index)?.bind().sample()?.anchor);
    ItemRef::of(cx)?.step(|step| points::palm_on_item(step, hand.id, anchor))?
}

/// How far the trigger is pulled, at the moment that the hand is shown in.
pub fn use_amount(hub: &Hub, hand: &Hand) -> f32 {
    if hub.is_local(hand) {
        return hand.state(|state| state.motion.use_amount) as f32;
    }
    let time = hub.moment().time;
    let told = hub.read(|session| session.remote_pose(hand.id, time));
    told.map_or(0.0, |pose| f32::from(pose.amount) / f32::from(u8::MAX))
}

/// As the hand's own peer has set them.
pub fn fingers(hub: &Hub, hand: &Hand) -> Option<Fingers> {
    if hub.is_local(hand) {
        return hand.state(|state| state.motion.fingers);
    }
    let time = hub.moment().time;
    Some(hub.read(|session| session.remote_pose(hand.id, time))?.fingers?.into())
}
