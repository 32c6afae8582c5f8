//! How a client shows a streamed item ahead of the server, while its player pulls or pushes that.
//!
//! Nothing is simulated. The item is shown a *lead* away from its stream: only along what its joint
//! allows, never into a wall, and less and less once the player has stopped.

use glam::{Quat, Vec3};

use super::lead::{Cause, Lead};
use super::{Effect, Freedom, Grip, Step, ground};
use crate::math::Pose;
use crate::moment::Moment;
use crate::profile::Rotation;

/// About how long the server's answer to a motion takes to be shown.
const LATENCY: f32 = 0.4;
/// How long a hand's motion counts toward the lead.
const MEMORY: f32 = 0.5;
/// The time in which a lead that has lost its cause fades most of the way.
const FADE: f32 = 0.2;
/// The most lead: of anything, on a joint, and of a ragdoll. And what even the heaviest thing gives.
const LONGEST: f32 = 2.0;
const LONGEST_JOINTED: f32 = 0.25;
const LONGEST_LIMP: f32 = 0.06;
const GIVE: f32 = 0.03;
/// A floor and two walls.
const MAX_SLIDES: usize = 3;
const SKIN: f32 = 0.002;

/// A pawn that walks into an item.
#[derive(Clone, Copy, Debug)]
pub struct Push {
    pub point: Vec3,
    pub direction: Vec3,
    /// How fast the pawn wants to go that way, over the ground.
    pub speed: f32,
    pub force: f32,
}

/// How far something that speeds up so gets before the server's answer is shown.
fn reach(acceleration: f32) -> f32 {
    (acceleration * LATENCY * LATENCY).clamp(GIVE, LONGEST)
}

/// This client's pawn has walked into the item, which its friction would slow at `slowing` m/s².
pub fn push(step: &mut Step, push: Push, slowing: f32) -> Option<()> {
    (step.item.record.state.is_loose() && !step.world.is_frozen()).then_some(())?;
    let (inward, pose) = (ground::frame(step).pose.inverse(), step.pose()?);
    let acceleration = push.force / step.world.mass() - slowing;
    let lead = step.item.prediction().lead;
    let before =
        if let Some(Lead { cause: Cause::Push { speed, .. }, .. }) = lead { speed } else { 0.0 };
    let gain = (acceleration + slowing) * step.world.step_seconds() as f32;
    let cause = Cause::Push {
        goal: inward * pose.position,
        direction: inward.rotation * push.direction,
        speed: push.speed.min(before + gain.max(GIVE / LATENCY)),
        most: reach(acceleration),
        slowing: slowing.min(push.force / step.world.mass()),
        until: step.moment.time + f64::from(MEMORY),
    };
    let offset = lead.map_or(Vec3::ZERO, |lead| lead.offset);
    step.item.prediction().lead = Some(Lead { cause, point: Vec3::ZERO, bone: 0, offset });
    step.item.strayed = true;
    step.push(Effect::Wake);
    Some(())
}

/// This peer's grip on the item, if the item is to answer that at once.
fn own_grip(step: &Step) -> Option<Grip> {
    let grips = step
        .item
        .grips()
        .filter(|_| step.item.smoothing.owner_tolerance.is_some() && !step.item.is_driven())?;
    grips
        .as_slice()
        .iter()
        .find(|grip| grip.contact.is_some() && step.session.is_local(grip.hand))
        .copied()
}

pub(super) fn is_led(step: &Step) -> bool {
    step.item.prediction.as_ref().is_some_and(|own| own.lead.is_some()) || own_grip(step).is_some()
}

/// Whether the hands can lift all of the item, and whether they can lift an end of it.
fn lifts(step: &Step) -> [bool; 2] {
    let hands = step.item.grips().map_or(0, |grips| grips.as_slice().len());
    let weight =
        step.world.mass() * step.world.free_fall().map_or(0.0, |fall| fall.gravity.length());
    let strength = step.profile.drive.with_hands(hands).maximum_force;
    [strength > weight, strength > weight / 2.0 && step.profile.rotation != Rotation::Upright]
}

/// Moves an item at `pose` so that `point` goes as far along `offset` as it is free to.
fn moved(step: &Step, freedom: Freedom, pose: Pose, point: Vec3, offset: Vec3) -> Pose {
    let about = |pivot: Vec3, [from, to]: [Vec3; 2]| {
        let turn = from
            .try_normalize()
            .zip(to.try_normalize())
            .map_or(Quat::IDENTITY, |(from, to)| Quat::from_rotation_arc(from, to).normalize());
        Pose::new(pivot - turn * pivot, turn) * pose
    };
    let at = pose * point;
    match freedom {
        Freedom::Tied => pose,
        Freedom::Slider { axis } => Pose::at(axis * offset.dot(axis)) * pose,
        Freedom::Pivot { pivot } => about(pivot, [at - pivot, at + offset - pivot]),
        Freedom::Hinge { pivot, axis } => {
            let arm = (at - pivot).reject_from_normalized(axis);
            let along = offset
                .project_onto_normalized(axis.cross(arm).normalize_or(axis))
                .reject_from_normalized(axis);
            about(pivot, [arm, arm + along])
        }
        Freedom::Free => match lifts(step) {
            [true, _] => Pose::at(offset) * pose,
            [false, true] => {
                let far_end = 2.0 * (pose * step.world.centre_of_mass().unwrap_or_default()) - at;
                let rise = Vec3::Y * offset.y.clamp(0.0, at.distance(far_end) / 4.0);
                Pose::at(offset.with_y(0.0)) * about(far_end, [at - far_end, at + rise - far_end])
            }
            [false, false] => Pose::at(offset.with_y(0.0)) * pose,
        },
    }
}

/// As much of `motion` as gets past what `obstruction` finds, sliding along that.
pub(super) fn slide(
    from: Pose,
    mut motion: Vec3,
    obstruction: impl Fn(Pose, Vec3) -> Option<(Vec3, Vec3)>,
) -> Vec3 {
    let mut gone = Vec3::ZERO;
    for _ in 0..MAX_SLIDES {
        let met =
            (motion.length() > 1e-5).then(|| obstruction(Pose::at(gone) * from, motion)).flatten();
        let Some((travel, normal)) = met else { return gone + motion };
        gone += travel + normal * SKIN;
        motion = (motion - travel).reject_from_normalized(normal);
    }
    gone
}

/// The lead that its cause asks for after another tick. `streamed` gives the pose of a bone, or of the body.
fn advance(
    step: &Step,
    freedom: Freedom,
    streamed: impl Fn(usize) -> Option<Pose>,
) -> Option<Lead> {
    let (lead, frame) =
        (step.item.prediction.as_ref().and_then(|own| own.lead), ground::frame(step).pose);
    let seconds = step.game_seconds() as f32;
    if let Some(grip) = own_grip(step) {
        let (pose, point) = (streamed(grip.bone())?, grip.point());
        let wanted = grip.goal(step.world.palm(grip.hand, Moment::LATEST)?);
        let goal = frame.inverse() * wanted;
        let recent = match lead.map(|lead| lead.cause) {
            Some(Cause::Hand { goal: before, recent }) => {
                (recent * (-seconds / MEMORY).exp() + goal - before).clamp_length_max(LONGEST)
            }
            _ => Vec3::ZERO,
        };
        let (direction, error) = (moved(step, freedom, pose, point, wanted - pose * point) * point
            - pose * point)
            .normalize_and_length();
        let most = match freedom {
            _ if step.item.is_ragdoll() => LONGEST_LIMP,
            Freedom::Free => reach(step.profile.drive.maximum_force / step.world.mass() / 2.0),
            _ => LONGEST_JOINTED,
        };
        let pawns = step.session.count_pawns(step.item.grips()?.hands()).max(1) as f32;
        let length = (frame.rotation * recent).dot(direction).min(error).min(most).max(0.0) / pawns;
        let offset = if error > 0.0 { direction * length } else { Vec3::ZERO };
        return Some(Lead {
            cause: Cause::Hand { goal, recent },
            point,
            bone: grip.bone(),
            offset,
        });
    }
    let lead = lead?;
    match lead.cause {
        Cause::Push { goal, direction, speed, most, slowing, until }
            if step.moment.time < until =>
        {
            let (goal, speed) =
                (goal + direction * speed * seconds, (speed - slowing * seconds).max(0.0));
            let ahead =
                (goal - frame.inverse() * streamed(0)?.position).dot(direction).clamp(0.0, most);
            let cause = Cause::Push { goal, direction, speed, most, slowing, until };
            Some(Lead { cause, offset: frame.rotation * direction * ahead, ..lead })
        }
        _ => {
            Some(Lead { cause: Cause::Over, offset: lead.offset * (-seconds / FADE).exp(), ..lead })
                .filter(|lead| lead.offset.length() > 1e-4)
        }
    }
}

/// In a frame the lead is the last tick's, as far as `clear` still lets it through.
fn update(
    step: &mut Step,
    freedom: Freedom,
    streamed: impl Fn(usize) -> Option<Pose>,
    clear: impl Fn(&Step, Lead) -> Vec3,
) -> Option<Lead> {
    let lead = if step.moment.drawn {
        step.item.prediction().lead
    } else {
        advance(step, freedom, streamed)
    };
    let lead = lead.map(|lead| Lead {
        offset: clear(step, lead).clamp_length_max(lead.offset.length()),
        ..lead
    });
    step.item.prediction().lead = lead;
    lead
}

/// Where to show a body whose stream has it at `pose`. None if it has no lead.
pub(super) fn of_body(step: &mut Step, pose: Pose) -> Option<Pose> {
    is_led(step).then_some(())?;
    let freedom = step.world.freedom();
    let clear = |step: &Step, lead: Lead| {
        // On a joint, its far edge goes farther than the point that is led.
        let stretch = match freedom {
            Freedom::Hinge { pivot, .. } | Freedom::Pivot { pivot } => {
                let pivot = pose.inverse() * pivot;
                let axis = if let Freedom::Hinge { axis, .. } = freedom {
                    pose.rotation.conjugate() * axis
                } else {
                    Vec3::ZERO
                };
                let arm = (lead.point - pivot) - axis * (lead.point - pivot).dot(axis);
                (step.world.bounds().radius_about(pivot, axis) / arm.length().max(0.05)).max(1.0)
            }
            _ => 1.0,
        };
        slide(pose, lead.offset * stretch, |from, motion| step.world.obstruction(from, motion))
            / stretch
    };
    let lead = update(step, freedom, |_| Some(pose), clear)?;
    Some(moved(step, freedom, pose, lead.point, lead.offset))
}

/// How far to move all of a ragdoll whose stream has its bones at `poses`.
pub(super) fn of_bones(step: &mut Step, poses: &[Pose]) -> Option<Vec3> {
    is_led(step).then_some(())?;
    let clear = |step: &Step, lead: Lead| {
        let held_last = (0..poses.len())
            .filter(|&bone| bone != lead.bone)
            .chain([lead.bone].into_iter().filter(|&bone| bone < poses.len()));
        held_last.fold(lead.offset, |offset, bone| {
            slide(poses[bone], offset, |from, motion| {
                step.world.bone_obstruction(bone, from, motion)
            })
        })
    };
    Some(update(step, Freedom::Free, |bone| poses.get(bone).copied(), clear)?.offset)
}
