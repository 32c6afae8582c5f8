//! What the server tells clients about an item. Offline it tells nothing.

use super::{Effect, ItemState, Mover, Step, bones, ground, handles};
use crate::math::Pose;
use crate::net::protocol::Streamed;
use crate::scene::MAX_PATH_BYTES;

/// A body that only settles by this much is, for other peers, still where the scene put it.
const UNMOVED: f32 = 0.0005;

/// Brings the record up to date with the item.
pub(super) fn describe(step: &mut Step) {
    if step.session.is_online() || (step.item.strayed && ground::matters(step)) {
        ground::review(step);
        ground::refresh(step);
    }
    let (is_handle, is_driven) = (step.is_handle(), step.item.is_driven());
    let item = &mut *step.item;
    let (shown_scale, travel) = (item.scale(), item.travel() as f32);
    let record = &mut item.record;
    if let (ItemState::Attached(attachment), Some(mount)) = (&mut record.state, &item.mount) {
        let path = step.world.path_of(mount.anchor.surface);
        attachment.surface = path.filter(|path| path.len() <= MAX_PATH_BYTES).unwrap_or_default();
    } else if record.state.is_loose() {
        record.state = record.state.with_driver(None, is_handle);
    }
    // Clients work out a held item's scale from its grips, unless a driver keeps the hands from scaling.
    let scale =
        record.state.grips().filter(|_| !is_driven).map_or(shown_scale, |grips| grips.scale);
    record.scale = Some(scale).filter(|&scale| scale != 1.0);
    record.lag = record.lag.filter(|_| item.mover == Mover::Pull);
    record.resists &= item.mover == Mover::Pull;
    record.jointed &= record.state.grips().is_some();
    record.travel = (is_driven && is_handle).then_some(travel);

    let mover = step.item.mover;
    if is_handle && !is_driven {
        handles::describe(step);
    } else if mover == Mover::Engine
        || step.item.is_ragdoll()
        || (step.item.strayed && !step.session.is_streamed(step.id))
    {
        publish(step);
    }
    step.push(Effect::Replicate);
}

/// After a change on the server: tells clients at once.
pub(super) fn commit(step: &mut Step) {
    if step.session.is_host() {
        step.item.record.frozen = Some(step.world.is_frozen());
        step.push(Effect::Replicate);
    }
    publish_now(step);
}

/// Sends the item's pose reliably in this tick.
pub fn publish_now(step: &mut Step) {
    if step.item.mover != Mover::Travel {
        step.item.strayed = true;
        ground::refresh(step);
        step.item.last_pose.take_if(|_| step.item.ground.is_some());
        publish(step);
    }
    step.push(Effect::Resend);
}

/// Streams the item's pose, unless every peer has that from the scene. Says whether it has moved.
pub(super) fn publish(step: &mut Step) -> bool {
    if step.item.is_ragdoll() {
        return bones::publish(step);
    }
    let Step { item, world, session, .. } = step;
    let Some(pose) = world.pose() else { return false };
    let is_as_authored =
        || world.authored_pose().is_some_and(|authored| authored.is_near(pose, UNMOVED, UNMOVED));
    if !item.strayed && item.record.ground.is_none() && world.is_placed() && is_as_authored() {
        return false;
    }
    item.strayed = true;
    let ground = item.ground.as_deref();
    let own = ground.map_or(pose, |ground| pose.relative_to(ground.frame.pose));
    let shivers = item.mover == Mover::Engine
        && ground.is_some_and(|ground| ground.is_moving(step.moment.time));
    let is_near = |last: Pose| match shivers {
        true => last.is_near(own, ground::SHIVER[0], ground::SHIVER[1]),
        false => Streamed::Pose(last).is_near(Streamed::Pose(own)),
    };
    let moved = item.last_pose.is_some_and(|last| !is_near(last));
    let is_news = moved || item.last_pose.is_none() || !session.is_streamed(step.id);
    item.looks.has_moved |= moved;
    if moved || item.last_pose.is_none() {
        item.last_pose = Some(own);
    }
    if session.is_online() && (is_news || !shivers) {
        let puller = item.pull.as_ref().and_then(|_| item.grips()?.hands().next());
        let streamed = ground
            .and_then(|ground| ground.streamed(pose))
            .or_else(|| world.to_streamed(pose, puller));
        step.effects.extend(streamed.map(|value| Effect::Stream(value, pose.position)));
    }
    if !step.world.is_rigid() || step.item.mover == Mover::Script {
        step.note_shown(pose);
    }
    moved
}
