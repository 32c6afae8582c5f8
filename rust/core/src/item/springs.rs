//! Spring movement: on the server, each hand pulls a live body at the point that it took.

use glam::Vec3;
use smallvec::SmallVec;

use super::{Effect, Grip, Step, carriers, ground, pulling};
use crate::hand::Palm;
use crate::math::{BodyState, Frame, Tug, Velocity, Wrist};
use crate::profile::Rotation;

/// Physics keeps a body that is slower than this over its ground out of walls by itself.
const SAFE_SPEED: f32 = 2.0;
/// A release that is slower than this is no throw, and the body goes on as it was moving.
const LEAST_THROW: f32 = 0.1;

/// Hands that want an end this much higher put bearing that first.
const END_RISE: f32 = 0.1;

type Hands = SmallVec<[(Grip, Palm, Tug); 4]>;

/// One tick of pulling. All of it happens in the frame of the item's ground.
pub(super) fn pull(step: &mut Step) -> Option<()> {
    let (frame, seconds) = (ground::frame(step), pulling::step_seconds(step)?);
    let hands = hands(step, frame, seconds)?;
    match step.item.is_ragdoll() {
        true => drag_bones(step, frame, hands, seconds),
        false => carry_body(step, frame, hands, seconds),
    }
}

/// Each hand with its palm and its goal. Where the point is follows once the body has been read.
fn hands(step: &mut Step, frame: Frame, seconds: f32) -> Option<Hands> {
    let with_palm = |&grip: &Grip| Some((grip, step.world.steady_palm(grip.hand, step.moment)?));
    let palms: SmallVec<[_; 4]> =
        step.item.grips()?.as_slice().iter().filter_map(with_palm).collect();
    let hands = palms.into_iter().map(|(grip, palm)| {
        let palm = Palm { pose: palm.pose.relative_to(frame.pose), ..palm };
        let goal = grip.goal(palm);
        let carrier = carriers::of(step, grip.hand, goal);
        carrier.move_goal(goal, seconds);
        (grip, palm, Tug { point: goal, goal, velocity: carrier.velocity })
    });
    Some(hands.collect::<Hands>()).filter(|hands| !hands.is_empty())
}

fn carry_body(step: &mut Step, frame: Frame, mut hands: Hands, seconds: f32) -> Option<()> {
    let (primary, palm, _) = hands[0];
    let (drive, actual) = (step.profile.drive, step.world.body_state()?);
    let is_liftable = drive.with_hands(hands.len()).can_lift(&actual);
    let bears = is_liftable && !step.item.is_anchored();
    let state = frame.inward(actual);
    let is_alone =
        hands.len() == 1 || step.session.count_pawns(hands.iter().map(|(grip, ..)| grip.hand)) == 1;
    let state = pulling::after_teleport(step, frame, palm, state, bears && is_alone)?;

    let wanted = primary.levelled(
        primary.carried(Palm { pose: frame.pose * palm.pose, ..palm }),
        step.profile.rotation,
    );
    let wrist = match step.profile.rotation {
        _ if step.item.is_anchored() => Wrist::Loose,
        Rotation::Free => Wrist::Loose,
        _ if pulling::hesitates(step, primary.hand) => Wrist::Toward(state.pose.rotation),
        Rotation::Upright => Wrist::Upright(wanted.relative_to(frame.pose).rotation),
        Rotation::Follow | Rotation::Yaw => Wrist::Toward(wanted.relative_to(frame.pose).rotation),
    };
    // What must stay level and cannot be lifted is only pushed along.
    let plane =
        if matches!(wrist, Wrist::Upright(_)) && !bears { Vec3::ONE - Vec3::Y } else { Vec3::ONE };
    for (grip, _, tug) in &mut hands {
        tug.point = state.pose * grip.point();
        let plane = if pulling::hesitates(step, grip.hand) { Vec3::ZERO } else { plane };
        (tug.goal, tug.velocity) =
            (tug.point + (tug.goal - tug.point) * plane, tug.velocity * plane);
    }
    let tugs: SmallVec<[Tug; 4]> = hands.iter().map(|&(.., tug)| tug).collect();
    let lifts_end = || {
        let rise = tugs
            .iter()
            .map(|tug| (tug.point - tug.goal).dot(state.gravity.normalize_or_zero()))
            .fold(f32::MIN, f32::max);
        let share = drive.share_of_an_end(&state, step.world.bounds(), &tugs);
        // It fades in, so that an end which is where it is wanted does not shake.
        if step.item.is_anchored() { 0.0 } else { (rise / END_RISE).clamp(0.0, 1.0) * share }
    };
    let carried = drive.carry(&state, &tugs, wrist, if bears { 1.0 } else { lifts_end() }, seconds);

    let mut velocity = frame.outward(&state, carried.velocity);
    if carried.velocity.linear.length() > SAFE_SPEED {
        let moved = BodyState { pose: frame.pose * state.pose, ..actual };
        velocity.linear = step.world.guard(&moved, velocity.linear, seconds);
    }
    step.effects.extend(velocity.is_finite().then_some(Effect::SetVelocity(velocity)));

    let pawn = step.world.pawn_pose(primary.hand)?.relative_to(frame.pose).position;
    step.item.pull.as_mut()?.is_too_heavy = !is_liftable;
    pulling::note_resistance(step, &state, [tugs[0].point, tugs[0].goal], pawn, seconds)?;
    finish(step, &hands, &carried.loads, seconds);
    Some(())
}

fn drag_bones(step: &mut Step, frame: Frame, mut hands: Hands, seconds: f32) -> Option<()> {
    let count = step.item.bones.as_ref()?.len();
    let mut bones = (0..count)
        .map(|bone| Some(frame.inward(step.world.bone_state(bone)?)))
        .collect::<Option<Vec<_>>>()?;
    let (primary, palm, _) = hands[0];
    let is_alone = step.session.count_pawns(hands.iter().map(|(grip, ..)| grip.hand)) == 1;
    let held = *bones.get(primary.bone())?;
    if pulling::after_teleport(step, frame, palm, held, is_alone)?.pose != held.pose {
        return Some(());
    }
    let (before, mut loads) = (bones.clone(), SmallVec::<[f32; 4]>::new());
    for (grip, _, tug) in &mut hands {
        tug.point = bones.get(grip.bone())?.pose * grip.point();
        if pulling::hesitates(step, grip.hand) {
            (tug.goal, tug.velocity) = (tug.point, Vec3::ZERO);
        }
        loads.push(step.profile.drive.drag(&mut bones, grip.bone(), *tug, seconds));
    }
    for (index, (bone, before)) in bones.iter().zip(&before).enumerate() {
        if bone.velocity != before.velocity && bone.velocity.is_finite() {
            step.push(Effect::SetBoneVelocity(index, frame.outward(bone, bone.velocity)));
        }
    }
    finish(step, &hands, &loads, seconds);
    Some(())
}

fn finish(step: &mut Step, hands: &Hands, loads: &[f32], seconds: f32) {
    hands
        .iter()
        .zip(loads)
        .for_each(|((grip, ..), &load)| carriers::note_load(step, grip.hand, load));
    let lags =
        hands.iter().map(|(grip, _, tug)| (grip.hand, tug.goal, tug.goal.distance(tug.point)));
    carriers::break_strained(step, lags, seconds);
}

/// The last hand has let go, with a throw of `wanted` over the ground. Returns what the item leaves with.
///
/// `state` is the body's from before the grip ended.
pub(super) fn let_go(
    step: &mut Step,
    frame: Frame,
    state: Option<BodyState>,
    wanted: Velocity,
) -> Velocity {
    let is_throw = wanted.linear.length() > LEAST_THROW;
    if step.item.is_ragdoll() {
        return if is_throw {
            throw_bones(step, frame, wanted.linear).unwrap_or_default()
        } else {
            Velocity::ZERO
        };
    }
    let Some(state) = state else { return Velocity::ZERO };
    let centre = state.pose * state.centre;
    let own = BodyState { velocity: frame.take_from(state.velocity, centre), ..state };
    let thrown = step.profile.drive.throw(&own, wanted);
    step.push(Effect::SetVelocity(if is_throw {
        frame.add_to(thrown, centre)
    } else {
        state.velocity
    }));
    if is_throw { thrown } else { Velocity::ZERO }
}

/// Every bone gains the same, so that the throw strains no joint.
fn throw_bones(step: &mut Step, frame: Frame, linear: Vec3) -> Option<Velocity> {
    let count = step.item.bones.as_ref()?.len();
    let bones = (0..count).map(|bone| step.world.bone_state(bone)).collect::<Option<Vec<_>>>()?;
    let (first, mass) = (*bones.first()?, bones.iter().map(|bone| bone.mass).sum::<f32>());
    let momentum: Vec3 = bones.iter().map(|bone| bone.velocity.linear * bone.mass).sum();
    let velocity = frame
        .take_from(Velocity { linear: momentum / mass, angular: Vec3::ZERO }, first.pose.position);
    let thrown = step
        .profile
        .drive
        .throw(&BodyState { mass, velocity, ..first }, Velocity { linear, angular: Vec3::ZERO });
    for (index, bone) in bones.iter().enumerate() {
        let linear = bone.velocity.linear + thrown.linear - velocity.linear;
        step.push(Effect::SetBoneVelocity(index, Velocity { linear, ..bone.velocity }));
    }
    Some(thrown)
}
