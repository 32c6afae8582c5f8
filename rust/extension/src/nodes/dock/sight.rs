//! Whether anything solid parts an item from a seat.

use glam::Vec3;
use godot::prelude::*;

use crate::engine::weak::WeakGd;
use crate::hub::{Hub, Target};
use crate::world::{Probe, Ray, Space};

const MAX_SKIPPED: usize = 32;
/// The line stops this far short, or a surface that the seat lies on would hide it.
const SLACK: f32 = 0.005;

/// The item, what the seat is sunk into, and the players' own bodies do not count.
pub fn is_clear(
    hub: &Hub,
    space: Space,
    probe: &Probe,
    item: &Target,
    [from, seat]: [Vec3; 2],
) -> bool {
    let pawns: Vec<_> = hub.hands().iter().filter_map(|hand| hand.interactor.pawn()).collect();
    let is_harmless = |collider: Gd<Node>| {
        hub.carriers(collider).any(|node| {
            node.instance_id() == item.node.id()
                || pawns.iter().any(|pawn| pawn.instance_id() == node.instance_id())
        })
    };
    let mut skip = Vec::new();
    for _ in 0..MAX_SKIPPED {
        let hit = space.around(probe, seat, u32::MAX, &skip).map(|hit| (hit, true)).or_else(|| {
            let hit = space.ray(
                probe,
                [from, seat.move_towards(from, SLACK)],
                Ray::Bodies,
                u32::MAX,
                &skip,
            )?;
            Some((hit, hit.collider.and_then(WeakGd::get).is_some_and(is_harmless)))
        });
        match hit {
            Some((hit, true)) => skip.push(hit.rid),
            Some((_, false)) => return false,
            None => return true,
        }
    }
    false
}
