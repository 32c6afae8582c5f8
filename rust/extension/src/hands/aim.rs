//! Third person: turns a hand toward what the centre of its player's camera points at.
//!
//! Only the turn comes from the camera, so the server checks such a hand like any other.

use godot::classes::Camera3D;
use interaction_core::search::{Ray, SearchWorld, camera_span, facing};

use crate::prelude::*;
use crate::records::{Hand, Hub, TargetRef};
use crate::search::{search_from, use_distance_at};
use crate::uses::context::UseContext;
use crate::uses::options::serves_full_hand;
use crate::world::{originals, pose_of, subtree};

/// The hand aims this far into what the camera sees, so that its own ray does not graze past.
const DEPTH: f32 = 0.01;
const AIMED: &[&str] = &["quaternion"];

/// The pawn's own current camera, which in split screen may be in another viewport than the hand.
fn camera_of(hand: &Gd<Node3D>, pawn: Gd<Node3D>) -> Option<Gd<Camera3D>> {
    let current = hand.get_viewport()?.get_camera_3d();
    let own = current.clone().filter(|camera| pawn.is_ancestor_of(camera));
    own.or_else(|| subtree::<Camera3D>(pawn.up()).find(|camera| camera.is_current()))
        .or(current)
        // A camera that turned with the hand would chase itself.
        .filter(|camera| !hand.is_ancestor_of(camera))
}

#[inline]
pub fn aim(hub: &Hub, hand: &Hand) {
    if hand.config().follow_camera && hub.is_local(hand) {
        follow_camera(hub, hand);
    } else {
        stop_aiming(hand);
    }
}

pub fn stop_aiming(hand: &Hand) {
    if hand.state(|state| std::mem::take(&mut state.is_aiming)) {
        hand.node.get().inspect(|node| originals::restore(node, AIMED));
    }
}

fn follow_camera(hub: &Hub, hand: &Hand) -> Option<()> {
    let node = hand.node.in_tree()?;
    let camera = pose_of(&*camera_of(&node, hand.interactor.pawn()?)?)?;
    let origin = pose_of(&node)?.position;
    let [near, far] =
        camera_span(camera, origin, use_distance_at(hub, origin, hand.config().trace_distance));
    let along = |distance: f32| camera.position + camera.forward() * distance;
    if let Some(search) = hand.posture().and_then(|posture| search_from(hub, hand, posture)) {
        let mut hits = search.ray_hits([along(near), along(far)], Ray::BodiesAndAreas);
        let met = hits.find(|&hit| search.blocks(hit));
        let is_lock = || {
            let target = hub.target(search.world.target_of(met?.collider)?)?;
            let cx = TargetRef { hub, target: &target };
            Some(serves_full_hand(&UseContext::anywhere(cx, hand), ""))
        };
        // An item would jump about in a hand that turned to each thing behind it.
        if hub.read(|session| session.requested_by(hand.id).is_none()) || is_lock() == Some(true) {
            let distance = met.map(|hit| hit.point.distance(along(near)) + DEPTH);
            hand.state(|state| state.aim_distance = distance);
        }
    }
    // A script may have been asked.
    let mut node = hand.node.in_tree()?;
    let point = along(hand.state(|state| state.aim_distance).map_or(far, |ahead| near + ahead));
    let parent = node.get_parent_node_3d().and_then(|parent| pose_of(&parent)).unwrap_or_default();
    let turn = (parent.rotation.conjugate() * facing(camera, point - origin)).normalize();
    if !hand.state(|state| std::mem::replace(&mut state.is_aiming, true)) {
        originals::note_properties(&node, AIMED);
    }
    node.set_quaternion(turn.to_engine());
    Some(())
}
