//! Tells the session about hands: their facts and the poses of this peer's. Moves other peers' hands.

use std::mem;

use godot::classes::node::PhysicsInterpolationMode;
use interaction_core::scene::{Activity, Limits};
use smallvec::SmallVec;

use super::arms::posture_to_stream;
use super::footing::place_pawn;
use crate::prelude::*;
use crate::records::{Hand, Hub, Moment};
use crate::world::{drawn_pose, interpolates, originals, to_appear_at};

/// What following another peer's poses changes on a hand.
const FOLLOWED: &[&str] = &["transform", "physics_interpolation_mode"];

/// Tells the session what the hand's node says about itself now.
#[inline]
pub fn describe(hub: &Hub, hand: &Hand, limits: &Limits) {
    let Some(mut facts) = hand.interactor.facts(limits) else { return };
    let before = hand.facts();
    if let Some(before) =
        before.filter(|before| before.pawn != facts.pawn && hand.node.in_tree().is_none())
    {
        // Between two parents the hand has no pawn, and will most likely have the same one again.
        facts.pawn = before.pawn;
    }
    if before != Some(facts) {
        hand.state(|state| state.facts = Some(facts));
        hub.session(|session| session.describe_hand(hand.id, facts));
    }
}

/// Moves the other peers' pawns that are on moving ground to where they are on that.
pub fn move_remote_pawns(hub: &Hub, moment: Moment) {
    if hub.is_online() || !hub.grounds.borrow().pawns.is_empty() {
        for hand in hub.hands().iter() {
            let told = hub.read(|session| session.remote_pose(hand.id, moment.time));
            place_pawn(hub, hand, told.and_then(|told| told.footing), !moment.drawn);
        }
    }
}

/// Moves other peers' hands to their replicated poses.
pub fn move_remote_hands(hub: &Hub, moment: Moment) {
    let is_online = hub.is_online();
    if !mem::replace(&mut hub.schedule.borrow_mut().follows_hands, is_online) && !is_online {
        return;
    }
    for hand in hub.hands().iter() {
        match hub.read(|session| session.remote_pose(hand.id, moment.time)) {
            Some(told) => _ = follow(hand, told.pose, moment),
            None => stop_following(hand),
        }
    }
}

fn follow(hand: &Hand, pose: Pose, moment: Moment) -> Option<()> {
    let node = hand.interactor.lookup.borrow().hand.is_some().then_some(&hand.placer.node)?;
    // A hand that is its own pawn is moved by the game, as any pawn is.
    hand.facts().filter(|facts| facts.pawn.0 != hand.node.id().to_i64())?;
    if !hand.state(|state| mem::replace(&mut state.is_following, true)) {
        originals::note_properties(node, FOLLOWED);
        node.clone().set_physics_interpolation_mode(PhysicsInterpolationMode::OFF);
        hand.node.in_tree()?;
    }
    let pose = if moment.drawn && interpolates() {
        to_appear_at(node, drawn_pose(&hand.interactor.pawn()?)? * pose)
    } else {
        hand.pawn_pose()? * pose
    };
    hand.placer.place(pose, false);
    Some(())
}

pub fn stop_following(hand: &Hand) {
    if hand.state(|state| mem::take(&mut state.is_following)) {
        hand.node.get().inspect(|node| originals::restore(node, FOLLOWED));
    }
}

/// Sends the poses of this peer's hands, one message a pawn, at the rate of its first hand.
pub fn send_poses(hub: &Hub, now: f64) {
    let all = if hub.is_online() { hub.hands() } else { hub.busy_hands() };
    // With nobody watching, the pose of an empty hand matters only when it asks for something.
    let matters = |hand: &&Rc<Hand>| {
        hub.read(|session| {
            (session.is_online() || session.held_by(hand.id).is_some()) && session.is_local(hand.id)
        }) && hand.activity() != Activity::Disabled
    };
    let pawn_of = |hand: &Hand| hand.facts().map(|facts| facts.pawn);
    let mut hands: Vec<_> = all.iter().filter(matters).map(|hand| (pawn_of(hand), hand)).collect();
    hands.sort_by_key(|&(pawn, _)| pawn);
    for pawn in hands.chunk_by(|(a, _), (b, _)| a == b) {
        let (first, hands) = (pawn[0].1, || pawn.iter().map(|&(_, hand)| hand));
        // However slow a rate is asked for, a lost packet or two must not look like silence.
        let slowest = first.facts().map_or(f64::INFINITY, |facts| facts.limits.pose_timeout / 4.0);
        let interval = first.config().pose_interval.min(slowest);
        let is_due = first.state(|state| state.poses.pace.is_due(now, interval));
        if !is_due && !hands().any(|hand| hand.state(|state| state.poses.is_still)) {
            continue;
        }
        let postures: SmallVec<[_; 2]> =
            hands().map(|hand| (hand.id, posture_to_stream(hub, hand))).collect();
        let poses = || hands().zip(postures.iter().map(|(_, posture)| posture.hand));
        let starts =
            poses().any(|(hand, pose)| hand.state(|state| state.poses.starts_moving(pose)));
        if starts {
            first.state(|state| {
                state.poses.pace.restart();
                state.poses.pace.is_due(now, interval)
            });
        }
        if is_due || starts {
            poses().for_each(|(hand, pose)| hand.state(|state| state.poses.note_sent(pose)));
            hub.session(|session| session.send_poses(&postures));
        }
    }
}
