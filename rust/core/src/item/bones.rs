//! A ragdoll: one item whose bones are each streamed under an id of their own.

use super::machine::Bone;
use super::{Effect, Step, ground, leading};
use crate::math::Pose;
use crate::net::protocol::Streamed;

/// Joints never quite stop trembling. Less than this, in metres and radians, is not worth a byte.
const TREMBLE: [f32; 2] = [0.002, 0.006];
/// Bones that all stay within this many metres for so many seconds are at rest: the root, and the
/// others, which twitch.
const REST_RANGE: [f32; 2] = [0.02, 0.06];
const REST_TIME: f64 = 1.0;
/// The most bones of one ragdoll.
pub const MAX_BONES: usize = 128;

/// On the server: streams the bones, and says whether any has moved.
pub(super) fn publish(step: &mut Step) -> bool {
    let is_limp = step.world.is_limp();
    if std::mem::replace(&mut step.item.record.is_limp, is_limp) != is_limp {
        step.push(Effect::Replicate);
        if !is_limp {
            step.effects
                .extend(step.item.bones.iter().flatten().map(|bone| Effect::ForgetBone(bone.id)));
            step.push(Effect::CancelGrips);
        }
    }
    let Step { item, world, session, effects, .. } = step;
    let (Some(bones), true) = (&mut item.bones, is_limp && session.is_online()) else {
        return false;
    };
    let value_of = |pose: Pose| {
        item.ground
            .as_ref()
            .and_then(|ground| ground.streamed(pose))
            .unwrap_or(Streamed::Pose(pose))
    };
    let poses: Vec<_> = (0..bones.len())
        .map(|index| world.bone_pose(index).map(|pose| (value_of(pose), pose.position)))
        .collect();
    let has_moved = |(bone, now): (&Bone, &Option<(Streamed, _)>)| {
        now.is_some_and(|(value, _)| {
            !(session.is_streamed(bone.id)
                && bone.sent.is_some_and(|sent| sent.is_within(value, TREMBLE)))
        })
    };
    // All go together, or a joint would open by as much as one bone is ahead of the next.
    let moved = bones.iter().zip(&poses).any(has_moved);
    for (bone, (value, place)) in
        bones.iter_mut().zip(poses).filter_map(|(bone, now)| Some((bone, now.filter(|_| moved)?)))
    {
        bone.sent = Some(value);
        effects.push(Effect::StreamBone(bone.id, value, place));
    }
    moved
}

/// On the server: sends a body to sleep that only trembles, which GodotPhysics3D would never do.
/// Says whether that is still to come.
pub(super) fn calm(step: &mut Step) -> bool {
    let Step { item, world, moment, .. } = step;
    let mut is_calm = item.record.is_limp;
    for (index, bone) in item.bones.iter_mut().flatten().enumerate() {
        let Some(Pose { position, .. }) = world.bone_pose(index) else { continue };
        let range = REST_RANGE[index.min(1)];
        bone.rest = bone.rest.filter(|(place, _)| place.distance(position) < range);
        is_calm &= moment.time > bone.rest.get_or_insert((position, moment.time)).1 + REST_TIME;
    }
    if is_calm {
        item.bones.iter_mut().flatten().for_each(|bone| bone.rest = None);
        step.push(Effect::SleepBones);
    }
    step.item.record.is_limp && !is_calm
}

/// On a client: shows the bones as they are streamed. Says whether they have to be updated again.
pub(super) fn follow(step: &mut Step) -> bool {
    let bones = step.item.bones.iter().flatten().filter(|_| step.item.record.is_limp);
    let streams: Option<Vec<_>> =
        bones.map(|bone| step.playback_of(bone.id, step.moment.time)).collect();
    let Some(streams) = streams.filter(|streams| !streams.is_empty()) else {
        step.push(Effect::PuppetBones(false));
        return false;
    };
    let Some(poses) = streams
        .iter()
        .map(|stream| ground::shown_at(step, stream.value))
        .collect::<Option<Vec<_>>>()
    else {
        return true;
    };
    let lead = leading::of_bones(step, &poses);
    step.push(Effect::PuppetBones(true));
    let shown = poses.into_iter().map(|pose| Pose::at(lead.unwrap_or_default()) * pose);
    step.effects.extend(shown.enumerate().map(|(index, pose)| Effect::ShowBone(index, pose)));
    lead.is_some() || streams.iter().any(|stream| stream.moving)
}
