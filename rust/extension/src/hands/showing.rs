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
    let item = ItemRef::of(TargetRef { hub, target: &target })?;
    point_at(&target, item.record.item(|item| item.grips()?.of(hand.id)?.point)?)
}

fn point_at(target: &Target, index: u32) -> Option<Gd<GripPoint>> {
    GripPoint::all_of(target.node.get()?).nth(index as usize)
}

/// Where the palm is on the item that it is shown with, in world space.
pub fn palm_on_item(hub: &Hub, hand: &Hand) -> Option<Pose> {
    let target = shown_target(hub, hand)?;
    let anchor = |index| Some(point_at(&target, index)?.bind().sample()?.anchor);
    ItemRef::of(TargetRef { hub, target: &target })?
        .step(|step| points::palm_on_item(step, hand.id, anchor))?
}

/// As the hand's own peer has set them.
pub fn fingers(hub: &Hub, hand: &Hand) -> Option<Fingers> {
    if hub.is_local(hand) {
        return hand.state(|state| state.motion.fingers);
    }
    let time = hub.moment().time;
    Some(hub.read(|session| session.remote_pose(hand.id, time))?.fingers?.into())
}
