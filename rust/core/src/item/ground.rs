//! What an item rides on: its frame of reference, for streaming it and for letting it go.
//!
//! The server finds the ground, and names it in the item's record. Ground that cannot move is none.

use super::aboard::{Ground, Looks};
use super::state::GroundName;
use super::{Effect, Mover, Step, Support};
use crate::math::{Frame, Pose};
use crate::net::protocol::{GroundKey, Streamed};
use crate::scene::HandId;

/// Cargo shivers on a deck that moves. Less than this, in metres and radians, is not worth a byte.
pub(super) const SHIVER: [f32; 2] = [0.008, 0.012];
/// The most ticks between two looks for the ground: with one, and without.
const LOOK_TICKS: [u8; 2] = [6, 32];
/// How long a client takes to ease an item from one frame of reference to the next.
const CHANGE_EASE: f64 = 0.2;

/// The item's frame of reference as it is now.
pub(super) fn frame(step: &Step) -> Frame {
    step.item
        .ground
        .as_ref()
        .and_then(|ground| step.world.frame_of(ground.node))
        .unwrap_or_default()
}

/// That of a hand's pawn.
pub(super) fn frame_of_holder(step: &Step, hand: HandId) -> Frame {
    step.world
        .find_ground(Support::Hand(hand))
        .and_then(|node| step.world.frame_of(node))
        .unwrap_or_default()
}

/// On the server: looks at what the item rides on now. Says whether that has changed.
pub(super) fn review(step: &mut Step) -> bool {
    let current = step.item.ground.as_ref().map(|ground| ground.node);
    let holder = step.item.grips().and_then(|grips| grips.hands().next());
    let found = match (step.item.mover, holder) {
        (Mover::Surface | Mover::Travel, _) => step.world.find_ground(Support::Carrier),
        (_, Some(hand)) => step.world.find_ground(Support::Hand(hand)),
        (Mover::Mechanism, _) => current,
        (Mover::Engine, _) if !step.world.is_frozen() || step.item.is_ragdoll() => {
            step.world.find_ground(Support::Below { current })
        }
        _ => None,
    };
    let found = found.and_then(|node| Some((node, step.world.frame_of(node)?)));
    if found.map(|(node, _)| node) == current {
        return false;
    }
    // A handle is streamed by its travel.
    let name = found.filter(|_| !step.is_handle()).and_then(|(node, frame)| {
        Some(GroundName { path: step.world.name_ground(node)?, pose: frame.pose })
    });
    let (key, now) = (name.as_ref().map(|name| GroundKey::of(&name.path)), step.moment.time);
    let item = &mut *step.item;
    item.ground = found.map(|(node, frame)| Box::new(Ground::new(node, frame, key, now)));
    (item.record.ground, item.last_pose) = (name.map(Box::new), None);
    // What they remember was measured on the other ground.
    item.pull.iter_mut().for_each(|pull| pull.restart());
    item.notes.iter_mut().for_each(|notes| notes.carriers.clear());
    true
}

/// On a client: finds the ground that the record names.
pub(super) fn read(step: &mut Step) {
    let name = step.item.record.ground.as_deref();
    let node = name.and_then(|name| step.world.learn_ground(name));
    if node != step.item.ground.as_ref().map(|ground| ground.node) {
        let found =
            |node| Ground::new(node, step.world.frame_of(node).unwrap_or_default(), None, 0.0);
        step.item.ground = node.map(found).map(Box::new);
        // Whether it moves shows only in the next ticks.
        step.item.ground.iter_mut().for_each(|ground| ground.note_motion(step.moment.time));
    }
}

/// Whether the ground is worth a look with no client to tell. A level's many resting items are spared that.
pub(super) fn matters(step: &Step) -> bool {
    let item = &*step.item;
    item.mover != Mover::Engine
        || item.looks.has_moved
        || item.ground.is_some()
        || item.is_ragdoll()
}

/// Keeps the ground up to date. Says whether the item has to be updated again for its sake.
#[inline]
pub(super) fn follow(step: &mut Step) -> bool {
    let longest = LOOK_TICKS[usize::from(step.item.ground.is_none())];
    if !step.moment.drawn
        && step.session.is_host()
        && (matters(step) || (step.item.strayed && step.session.is_online()))
        && step.item.looks.is_due(longest)
        && review(step)
    {
        step.push(Effect::Replicate);
    }
    (step.item.ground.is_some() || step.item.record.ground.is_some()) && watch(step)
}

/// Between two updates, the ground may have moved on.
pub(super) fn refresh(step: &mut Step) {
    if step.item.ground.is_some() {
        watch(step);
    }
}

fn watch(step: &mut Step) -> bool {
    let now = step.moment.time;
    let frame = step.item.ground.as_ref().and_then(|ground| step.world.frame_of(ground.node));
    let (Some(frame), Some(ground)) = (frame, &mut step.item.ground) else {
        // It has gone, or has yet to come to this client.
        match step.session.is_host() {
            true => step.item.looks = Looks::default(),
            false => read(step),
        }
        return true;
    };
    if std::mem::replace(&mut ground.frame, frame).pose != frame.pose {
        ground.note_motion(now);
    }
    ground.shown = ground.shown.filter(|_| ground.is_moving(now));
    ground.is_moving(now)
}

/// On a client: where a streamed value puts the item in this tick or frame.
pub(super) fn shown_at(step: &Step, value: Streamed) -> Option<Pose> {
    let pose = step.world.resolve(value)?;
    let ground =
        step.item.ground.as_ref().filter(|_| step.moment.drawn && value.ground().is_some());
    Some(ground.map_or(pose, |ground| step.world.as_drawn(ground.node, pose)))
}

/// A ground is not as late on a client as the stream is, so a change of frame would be a jump.
pub(super) fn ease_change(step: &mut Step, value: Streamed) {
    let before = step.item.shown_on.replace(value.ground());
    if before.is_some_and(|before| before != value.ground()) {
        step.ease_over(CHANGE_EASE);
    }
}
