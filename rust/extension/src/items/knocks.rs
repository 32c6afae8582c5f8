//! Finds the loose bodies that are about to run into a handle with mass.
//!
//! To physics such a handle is a wall, so a blow is found a step ahead and worked out in the core.

use interaction_core::gear::impact::BodyId;
use interaction_core::item::{Overlap, swinging};

use super::body::ItemBody;
use super::record::ManipulationRecord;
use crate::prelude::*;
use crate::records::TargetRef;
use crate::world::{is_live, obstruction, state_of};

/// A body that is slower than this over the ground only lies there.
const LEAST_SPEED: f32 = 0.05;

/// Call in a tick, on the server. Says whether any body nearby may move.
pub fn watch(record: &ManipulationRecord, own: &ItemBody, cx: TargetRef) -> Option<bool> {
    let (handle, mut perimeter) = (
        own.body.rigid()?.get_rid(),
        own.change(|changes| changes.perimeter.take()).unwrap_or_default(),
    );
    let bodies = perimeter.bodies(record)?;
    own.change(|changes| changes.perimeter = Some(perimeter));
    let ground = record.item(|item| item.ground().map(|ground| ground.frame)).unwrap_or_default();
    let load = own.load();
    for body in bodies.iter().filter(|body| is_live(body) && !load.contains(&body.get_rid())) {
        let Some(state) = state_of(&body.up()) else { continue };
        let velocity = ground.take_from(state.velocity, state.pose.position).linear;
        let motion = Some(velocity * body.get_physics_process_delta_time() as f32)
            .filter(|_| velocity.length() > LEAST_SPEED);
        if let Some(met) = motion
            .and_then(|motion| obstruction(body, state.pose, motion))
            .filter(|met| met.rid == handle)
        {
            let (body, point, normal) =
                (BodyId(body.get_rid().to_u64()), met.surface.point, -met.surface.normal);
            let blow = Overlap {
                body,
                point,
                normal,
                depth: 0.0,
                mass: state.mass,
                velocity: state.velocity.linear,
            };
            record.step(cx, |step| swinging::strike(step, blow));
        }
    }
    Some(bodies.iter().any(is_live))
}
