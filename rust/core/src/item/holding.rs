//! An item in the hands: taking it, passing it on, and letting go.

use glam::Vec3;

use super::following::{in_one_palm, placement};
use super::grips::in_item;
use super::points;
use super::{
    Contact, Effect, Grip, Grips, Jointing, Mover, Sequel, Step, Support, carriers, ground,
    handles, mounting, pulling, springs,
};
use crate::event::{Grasp, Throw};
use crate::hand::HandConfig;
use crate::hand::{Palm, Reach};
use crate::math::{Frame, PairGrip, Pose, Velocity};
use crate::moment::Moment;
use crate::profile::Rotation;
use crate::scene::{HandId, NodeId};

/// What becomes of the item's grips when a hand takes it.
pub struct Taken {
    pub grips: Grips,
    point: Option<NodeId>,
    /// The pawn's other hand, which is not among the grips any more.
    replaces: Option<HandId>,
}

/// The server has granted a grab, or with no `grasp` has given the hand the item.
pub fn begin_grip(step: &mut Step, hand: HandId, grasp: Option<Grasp>) {
    let taken = match grasp {
        Some(grasp) => with_hand(step, hand, grasp),
        None => as_given(step, hand),
    };
    let Some(Taken { grips, point, replaces }) = taken else {
        // An item or a hand with a flat or infinite transform cannot be carried.
        return step.push(Effect::CancelGrips);
    };
    if let Some(replaced) = replaces {
        forget_hand(step, replaced);
        step.item.pull.iter_mut().for_each(|pull| pull.restart());
        step.push(Effect::HandOver(replaced));
    }
    step.item.notes().points.extend(point.map(|point| (hand, point)));
    mounting::set_mount(step, None);
    set_grips(step, grips);
    if let Some(goal) = (grasp.is_none() && step.jointing() == Jointing::None)
        .then(|| placement(step, Moment::LATEST))
        .flatten()
    {
        step.effects.extend([Effect::Seize, Effect::Place(goal.pose)]);
        step.effects.extend(step.profile.physics.then_some(Effect::KeepInWorld(hand)));
    }
    let jointing = step.jointing();
    step.item.record.jointed = jointing != Jointing::None;
    step.item.notes().is_anchored = jointing == Jointing::Fixed;
    step.item.record.resists = jointing == Jointing::Fixed || pulling::is_too_heavy(step);
    step.effects.extend(step.item.is_ragdoll().then_some(Effect::GoLimp));
    step.commit();
}

/// On the server. The grip points are numbered again, as the game may have added some.
pub(super) fn set_grips(step: &mut Step, mut grips: Grips) {
    let points = &step.item.notes().points;
    let all = if points.is_empty() { Vec::new() } else { step.world.grip_points() };
    for grip in grips.iter_mut() {
        if let Some(&(_, node)) = points.iter().find(|&&(hand, _)| hand == grip.hand) {
            grip.point = all.iter().position(|point| point.node == node).map(|index| index as u32);
        }
    }
    step.item.record.state = step.item.record.state.with_grips(grips, step.is_handle());
}

/// The grips with one more hand, or with it in the place of its pawn's other hand.
pub fn with_hand(step: &mut Step, hand: HandId, grasp: Grasp) -> Option<Taken> {
    let (point, shown) = (points::point_for(step, hand, grasp), step.pose()?);
    let replaces = points::replaced_by(step, hand, point);
    let (index, seat) =
        (point.map(|point| point.index), point.and_then(|point| point.seat_in(shown)));
    let grip = |(offset, contact)| Grip { hand, offset, point: index, seat, contact };
    let others = match replaces {
        Some(replaced) => without_hand(step, replaced).filter(|grips| !grips.is_empty()),
        None => points::grips_to_join(step, hand).cloned(),
    };
    let grips = match others {
        Some(mut grips) if holds_by_points(step, &grips, hand) => {
            grips.push(grip(as_met(step, shown, grasp)?));
            (grips.by_points, grips.slide, step.item.solver) = (true, None, None);
            grips
        }
        Some(mut grips) => {
            // A further hand takes the item where the others have it by now.
            let item = placement(step, Moment::LATEST)?;
            let mut added =
                grip((item.pose.relative_to(grasp.palm), contact(step, item.pose, grasp.point)));
            // A pump's grip point may ride on the pump.
            added.seat = point.map(|point| point.seat.relative_to(shown));
            grips.push(added);
            if let [primary, _] = *grips.as_slice() {
                let palms = [step.world.palm(primary.hand, Moment::LATEST)?.pose, grasp.palm];
                let solver = PairGrip::capture(palms, item);
                grips.set_steering(solver.offsets());
                let slide = points::slide_of(step, &grips);
                (grips.slide, step.item.solver) =
                    (slide.map(Box::new), Some(Box::new(solver.sliding(slide))));
            }
            if grips.slide.is_none() {
                grips.iter_mut().last().into_iter().for_each(|added| added.seat = seat);
            }
            grips
        }
        None => {
            let is_passed =
                replaces.is_some() && step.item.mover == Mover::Hands && !step.profile.physics;
            let pose = if is_passed { placement(step, Moment::LATEST)?.pose } else { shown };
            let taken = take(
                step,
                hand,
                grasp,
                pose,
                point.map(|point| pose * point.seat.relative_to(shown)),
            )?;
            let mut grips = Grips::one(grip(taken), step.item.scale());
            grips.locks = step.world.axis_locks().filter(|_| !step.is_handle()).map(Box::new);
            grips.by_points = step.is_sprung();
            grips
        }
    };
    grips.is_well_formed().then_some(Taken {
        grips,
        point: point.map(|point| point.node),
        replaces,
    })
}

/// Whether the hands are to hold their own points once `hand` has joined them. A camera turns where
/// it stands, so two pawns' cameras could never lift an item by steering it as two palms do.
fn holds_by_points(step: &Step, grips: &Grips, hand: HandId) -> bool {
    let hands = || grips.hands().chain([hand]);
    let is_far = |hand| {
        step.world
            .hand_config(hand)
            .is_some_and(|config| !matches!(config.reach, Reach::Near { .. }))
    };
    step.is_sprung()
        || (!step.profile.allow_scaling
            && step.session.count_pawns(hands()) > 1
            && hands().any(is_far))
}

/// How a hand has met an item that is at `pose`, if that will matter.
fn contact(step: &Step, pose: Pose, point: Vec3) -> Option<Contact> {
    let contact = Contact { point: in_item(point, pose), bone: 0, start: pose.rotation };
    (step.profile.needs_contact() || step.item.is_ragdoll()).then_some(contact)
}

/// The offset and the contact of a hand that leaves the item, or the ragdoll's nearest bone, where it is.
fn as_met(step: &Step, item: Pose, grasp: Grasp) -> Option<(Pose, Option<Contact>)> {
    let bone = step.item.is_ragdoll().then(|| step.world.bone_nearest(grasp.point)).flatten();
    let pose = bone.map_or(Some(item), |bone| step.world.bone_pose(bone))?;
    let contact = contact(step, pose, grasp.point)
        .map(|contact| Contact { bone: bone.unwrap_or_default() as u8, ..contact });
    Some((pose.relative_to(grasp.palm), contact))
}

/// The grips of a hand that gets the item from wherever that is.
pub(super) fn as_given(step: &mut Step, hand: HandId) -> Option<Taken> {
    let (pose, config) = (step.world.pose()?, step.world.hand_config(hand)?);
    let point = points::best_point(step, config.side, pose);
    let in_anchor = point.map_or(Pose::IDENTITY, |point| pose.relative_to(point.seat));
    let offset = Pose::at(config.grab_offset + config.equip_offset) * in_anchor;
    note_taking(step);
    step.ease_over(0.0);
    let in_hand = step.world.palm(hand, Moment::LATEST).map_or(pose, |palm| palm.pose * offset);
    let contact = contact(step, in_hand, in_hand * in_anchor.inverse().position);
    let mut grips = Grips::one(
        Grip {
            hand,
            offset,
            point: point.map(|point| point.index),
            seat: point.and_then(|point| point.seat_in(pose)),
            contact,
        },
        step.item.scale(),
    );
    grips.by_points = step.is_sprung();
    grips.locks = step.world.axis_locks().map(Box::new);
    grips.is_well_formed().then_some(Taken {
        grips,
        point: point.map(|point| point.node),
        replaces: None,
    })
}

fn note_taking(step: &mut Step) {
    step.effects.extend([Effect::NoteStart, Effect::WakeNeighbours]);
    (step.item.freeze_in, step.item.solver) = (None, None);
    step.item.notes().constraint = step.profile.constraint;
}

/// The first hand takes hold of the item, which is at `pose`. Returns the item's pose in its palm, and their contact.
fn take(
    step: &mut Step,
    hand: HandId,
    grasp: Grasp,
    pose: Pose,
    anchor: Option<Pose>,
) -> Option<(Pose, Option<Contact>)> {
    let (config, profile) = (step.world.hand_config(hand)?, step.profile);
    note_taking(step);
    let grasp = if step.is_handle() { handles::take(step, hand, pose, grasp)? } else { grasp };
    // The part of the item that is to come to the palm, if any.
    let brought = match anchor {
        _ if step.is_handle() || step.item.is_ragdoll() => None,
        _ if profile.align => anchor.or(Some(pose)),
        _ if !grasp.is_distant => None,
        _ => anchor.or(Some(Pose::new(grasp.point, grasp.palm.rotation))),
    };
    let is_moved = brought.is_some() || profile.rotation == Rotation::Upright;
    step.ease_over(if is_moved && !step.is_sprung() { profile.blend_time } else { 0.0 });
    let Some(part) = brought else { return as_met(step, pose, grasp) };
    let carried_at = carried_at(step, &config);
    let offset = Pose::at(carried_at) * pose.relative_to(part);
    Some((offset, contact(step, grasp.palm * offset, grasp.palm * carried_at)))
}

/// Where in the palm an aligned item is carried.
fn carried_at(step: &Step, config: &HandConfig) -> Vec3 {
    let is_tool = step.profile.carry_as_tool || step.world.is_tool();
    config.grab_offset + if is_tool { config.equip_offset } else { Vec3::ZERO }
}

/// The grips once `hand` has let go. An item that can be passed on aligns to the hand that is left.
pub(super) fn after_release(step: &mut Step, hand: HandId) -> Option<Grips> {
    let was_primary = step.item.grips()?.hands().next() == Some(hand);
    let mut grips = without_hand(step, hand)?;
    if let ([grip], false) = (grips.as_slice(), grips.by_points)
        && was_primary
        && step.profile.allow_hand_swap
        && step.profile.align
        && let Some((item, config)) = step.world.pose().zip(step.world.hand_config(grip.hand))
    {
        let anchor = || {
            Some(step.world.grip_points().get(grip.point? as usize)?.rule?.anchor.relative_to(item))
        };
        let offset = Pose::at(carried_at(step, &config))
            * grip.seat.or_else(anchor).unwrap_or_default().inverse();
        grips.iter_mut().for_each(|grip| grip.offset = offset);
        step.ease_over(step.profile.blend_time);
    }
    Some(grips)
}

fn forget_hand(step: &mut Step, hand: HandId) {
    carriers::forget(step, hand);
    let notes = step.item.notes();
    notes.released_at = None;
    notes.points.retain(|&mut (holder, _)| holder != hand);
}

/// The grips without `hand`. The others go on from where the item is.
fn without_hand(step: &Step, hand: HandId) -> Option<Grips> {
    let mut grips = step.item.grips().filter(|grips| grips.of(hand).is_some())?.clone();
    let seat =
        grips.as_slice().get(1).and_then(|second| points::present_seat(step, &grips, second));
    grips.iter_mut().nth(1).into_iter().for_each(|second| second.seat = seat);
    grips.slide = None;
    if let Some(solver) = &step.item.solver {
        grips.set_steering(solver.latest_offsets());
    }
    let (item, by_points) =
        (placement(step, Moment::LATEST).filter(|_| !step.item.is_ragdoll()), grips.by_points);
    for grip in grips.iter_mut().skip(if by_points { 0 } else { 2 }) {
        match item.zip(step.world.palm(grip.hand, Moment::LATEST)) {
            Some((_, palm)) if step.is_sprung() => grip.turn_to(step.pose()?.rotation, palm),
            Some((item, palm)) if by_points => grip.turn_to(item.pose.rotation, palm),
            Some((item, palm)) => grip.offset = item.pose.relative_to(palm.pose),
            None => {}
        }
    }
    grips.retain(|grip| grip.hand != hand);
    Some(grips)
}

/// The server has ended a grip. Returns the velocity that the item leaves with, over its ground.
pub fn end_grip(step: &mut Step, hand: HandId, throw: Option<Throw>) -> Velocity {
    let Some(remaining) = after_release(step, hand) else { return Velocity::ZERO };
    forget_hand(step, hand);
    if !remaining.is_empty() {
        step.item.solver = None;
        step.item.pull.iter_mut().for_each(|pull| pull.restart());
        if remaining.by_points {
            step.ease_over(step.profile.blend_time);
        }
        set_grips(step, remaining);
        step.commit();
        return Velocity::ZERO;
    }
    let (profile, frame) = (step.profile, ground::frame_of_holder(step, hand));
    let keeps_moving = step.item.mover == Mover::Pull && step.is_sprung();
    let state = keeps_moving.then(|| step.world.body_state()).flatten();
    let thrown = throw
        .filter(|_| step.item.stuck.is_none())
        .and_then(|throw| follow_through(step, hand, frame, throw));
    let thrown = thrown.filter(|_| profile.allow_throw).unwrap_or_default();
    step.item.solver = None;
    set_grips(step, remaining);
    step.item.release_handle();
    if step.item.mover == Mover::Hands && profile.simulate_on_release {
        step.push(Effect::KeepInWorld(hand));
    }
    let is_loose = !step.is_handle() && !step.item.is_ragdoll();
    if is_loose {
        step.push(Effect::SetFrozen(!profile.simulate_on_release));
        step.item.freeze_in = profile.freeze_after;
    }
    let freezes = is_loose && !profile.simulate_on_release && !step.item.is_driven();
    come_to_rest(step, freezes.then_some(Support::Hand(hand)));
    if keeps_moving {
        return springs::let_go(step, frame, state, thrown);
    }
    let centre = (frame != Frame::default())
        .then(|| Some(step.pose()? * step.world.centre_of_mass()?))
        .flatten();
    step.push(Effect::SetVelocity(frame.add_to(thrown, centre.unwrap_or_default())));
    thrown
}

/// Commits a change that leaves the item free. One that it leaves frozen stays on the ground of `frozen_on`, if that moves.
pub(super) fn come_to_rest(step: &mut Step, frozen_on: Option<Support>) {
    let moves = |&node: &NodeId| {
        step.world.frame_of(node).is_some_and(|frame| frame.velocity != Velocity::ZERO)
    };
    let ground = frozen_on.and_then(|support| step.world.find_ground(support)).filter(moves);
    step.commit();
    step.effects.extend(ground.map(|ground| Effect::Then(Sequel::StayAboard(ground))));
}

/// Brings the item to where the releasing hand had it, and works out what that hand gives it.
fn follow_through(step: &mut Step, hand: HandId, frame: Frame, throw: Throw) -> Option<Velocity> {
    let carried = in_one_palm(step, throw.palm, throw.adjustment)?;
    step.item.notes().released_at = Some((carried.pose, throw.stamp));
    let palm = step.world.palm(hand, Moment::LATEST)?;
    match step.item.mover {
        Mover::Hands => {
            step.resize(carried.scale);
            step.show(carried.pose);
            Some(throw.at(step.pose()? * step.world.centre_of_mass()?))
        }
        Mover::Pull if step.is_sprung() => {
            Some(throw.at(carried.pose * step.world.centre_of_mass()?))
        }
        Mover::Pull => {
            pulling::throw(step, frame, palm, throw.at(carried.pose * step.world.centre_of_mass()?))
        }
        Mover::Travel => {
            handles::let_go(step, hand, throw, palm.teleports);
            None
        }
        _ => None,
    }
}

/// Ends the grips that the scene or the profile no longer supports.
pub(super) fn check(step: &mut Step) {
    let Step { item, profile, world, session, effects, .. } = step;
    let Some((count, by_points)) =
        item.grips().map(|grips| (grips.as_slice().len(), grips.by_points))
    else {
        return;
    };
    if count > 1 && !by_points {
        // What the first hand had done to the item is part of the two hands' grip by now.
        effects.push(Effect::ForgetAdjustments);
    }
    if item.record.jointed
        && session.is_host()
        && world.is_in_tree()
        && world.jointing() == Jointing::None
    {
        // The game has cut the joint, as when an apple is picked.
        item.record.jointed = false;
        effects.push(Effect::Replicate);
    }
    let notes = item.notes.as_ref().filter(|_| session.is_host() && world.is_in_tree());
    let Some(notes) = notes else { return };
    let is_supported = profile.validate().is_ok()
        && (!profile.physics || world.is_rigid())
        && profile.constraint == notes.constraint
        && count <= profile.capacity().hands()
        && (!profile.spring || by_points);
    if !is_supported {
        return effects.push(Effect::CancelGrips);
    }
    let lost = notes.points.iter().filter(|&&(_, point)| !world.has_anchor(point));
    lost.for_each(|&(hand, _)| effects.push(Effect::CancelGrip(hand)));
}

/// On a client that has become the host: drops the grips that the new ledger does not have.
pub(super) fn adopt(step: &mut Step) {
    let Some(mut grips) = step.item.grips().cloned() else { return };
    step.item.solver.iter().for_each(|solver| grips.set_steering(solver.offsets()));
    step.item.notes().constraint = step.profile.constraint;
    set_grips(step, grips.clone());
    let holders = step.session.holders(step.id);
    for hand in grips.hands().filter(|hand| !holders.contains(hand)) {
        end_grip(step, hand, None);
    }
    if let Some(&[grip]) = step.item.grips().map(Grips::as_slice)
        && let Some(Palm { pose: palm, .. }) = step.world.palm(grip.hand, Moment::LATEST)
    {
        handles::grasp(step, palm * grip.offset, Grasp::at(palm));
    }
}
