//! What a script needs to draw a hand.

use super::node::InteractorNode;
use crate::hands::showing;
use crate::nodes::grip_point::GripPoint;
use crate::prelude::*;
use crate::resources::InteractionHandPose;

#[godot_api(secondary)]
impl InteractorNode {
    /// Where the palm is on the item in the hand, as a [Transform3D] in world space. That is its place on the
    /// [GripPoint], or else where it took the item. Null with no item. Works on every peer.
    #[func(gd_self)]
    fn get_palm_on_item(this: Gd<Self>) -> Variant {
        Self::with_hand(&this, showing::palm_on_item)
            .map(|pose| pose.to_engine().to_variant())
            .unwrap_or_default()
    }

    /// As [method get_grip_point], without waiting for the server. Works on every peer.
    #[func(gd_self)]
    fn get_requested_grip_point(this: Gd<Self>) -> Option<Gd<GripPoint>> {
        Self::with_hand(&this, showing::shown_point)
    }

    /// Says how the player's fingers are bent, or with null, that they are unknown. The values are copied, and
    /// travel with the hand's poses. Call it where the hand is controlled.
    #[func(gd_self)]
    fn set_finger_pose(this: Gd<Self>, pose: Option<Gd<InteractionHandPose>>) {
        let fingers = pose.map(|pose| pose.bind().fingers());
        Self::with_hand(&this, |_, hand| hand.state(|state| state.motion.fingers = fingers));
    }

    /// A copy of what [method set_finger_pose] last said, or null. Works on every peer.
    #[func(gd_self)]
    fn get_finger_pose(this: Gd<Self>) -> Option<Gd<InteractionHandPose>> {
        Self::with_hand(&this, showing::fingers).map(InteractionHandPose::of)
    }
}
