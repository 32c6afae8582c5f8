//! Third person: turns a hand toward what the centre of its player's camera points at.
//!
//! Only the turn comes from the camera, so the server checks such a hand like any other.

use std::cell::Cell;

use godot::classes::Camera3D;
use godot::prelude::*;
use interaction_core::search::{camera_span, facing};

use super::search::Search;
use super::{Hand, Hub, Site, Target, UseContext};
use crate::engine::casts::Cast;
use crate::engine::convert::ToEngine;
use crate::world::{pose_of, subtree};

/// The hand aims this far into what the camera sees, so that its own ray does not graze past.
const DEPTH: f32 = 0.01;

#[derive(Default)]
pub struct Aim {
    authored: Cell<Option<Quaternion>>,
    /// How far ahead of the hand the camera's view last met something.
    ahead: Cell<Option<f32>>,
}

/// The pawn's own current camera, which in split screen may be in another viewport than the hand.
fn camera_of(hand: &Gd<Node3D>, pawn: Gd<Node3D>) -> Option<Gd<Camera3D>> {
    let current = hand.get_viewport()?.get_camera_3d();
    let own = current.clone().filter(|camera| pawn.is_ancestor_of(camera));
    own.or_else(|| subtree::<Camera3D>(pawn.up()).find(|camera| camera.is_current()))
        .or(current)
        // A camera that turned with the hand would chase itself.
        .filter(|camera| !hand.is_ancestor_of(camera))
}

impl Hand {
    pub(super) fn stop_aiming(&self) {
        if let Some((authored, mut node)) =
            self.aim.authored.take().and_then(|turn| Some((turn, self.node.get()?)))
        {
            node.set_quaternion(authored);
        }
    }
}

impl Hub {
    pub fn aim(&self, hand: &Hand) {
        let follows = hand.interactor.settings().is_some_and(|settings| settings.follow_camera);
        if follows && self.session(|session| session.is_local(hand.id)) {
            self.follow_camera(hand);
        } else {
            hand.stop_aiming();
        }
    }

    fn follow_camera(&self, hand: &Hand) -> Option<()> {
        let node = hand.node.in_tree()?;
        let camera = pose_of(&*camera_of(&node, hand.interactor.pawn()?)?)?;
        let origin = pose_of(&node)?.position;
        let reach = self.use_distance_at(origin, hand.interactor.settings()?.trace_distance);
        let [near, far] = camera_span(camera, origin, reach);
        let along = |distance: f32| camera.position + camera.forward() * distance;
        if let Some(search) = hand.posture().and_then(|posture| Search::new(self, hand, posture)) {
            let met = search.first_obstacle([along(near), along(far)]);
            let is_lock = |target: &Target| {
                let encounter = UseContext::anywhere(Site { hub: self, target }, hand);
                target.with_usable(|usable| usable.serves_full_hand(&encounter, "")) == Some(true)
            };
            // An item would jump about in a hand that turned to each thing behind it.
            if self.session(|session| session.requested_by(hand.id).is_none())
                || met.as_ref().and_then(|(_, target)| target.as_deref()).is_some_and(is_lock)
            {
                hand.aim.ahead.set(met.map(|(point, _)| point.distance(along(near)) + DEPTH));
            }
        }
        // A script may have been asked.
        let mut node = hand.node.in_tree()?;
        let point = along(hand.aim.ahead.get().map_or(far, |ahead| near + ahead));
        let parent =
            node.get_parent_node_3d().and_then(|parent| pose_of(&parent)).unwrap_or_default();
        let turn = (parent.rotation.conjugate() * facing(camera, point - origin)).normalize();
        hand.aim.authored.set(hand.aim.authored.get().or_else(|| Some(node.get_quaternion())));
        node.set_quaternion(turn.to_engine());
        Some(())
    }
}
