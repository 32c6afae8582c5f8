//! The ground under each pawn, and where the pawn is on it.
//!
//! A game replicates a pawn's place in the world. On a ship that place is a round trip astern by the
//! time that the server has it, so a hand's own peer also sends where the pawn is on the ship.

use std::mem;

use godot::classes::CollisionObject3D;
use interaction_core::math::{Frame, yaw_of};
use interaction_core::net::host::MAX_PAWN_DRIFT;
use interaction_core::net::protocol::{Footing, GroundKey};

use crate::engine::clock::{self, game_tick_length};
use crate::ground::{self, Look, frame_of};
use crate::prelude::*;
use crate::records::grounds::{HandGround, PlacedPawn};
use crate::records::{Hand, Hub};
use crate::world::{convey, pose_of, wake_neighbours};

/// A look for the ground starts this far above the pawn's origin, which may be at its feet or its eyes.
const LOOK_FROM: f32 = 0.3;
const LOOK_DEPTH: f32 = 3.3;
/// Ticks between two looks: where the ground is likely to matter, and where it is not.
const LOOK_TICKS: u64 = 6;
const IDLE_LOOK_TICKS: u64 = 64;
/// A pawn that has moved less than this since the last look is on no ground that matters to an idle hand.
const IDLE_DISTANCE: f32 = 0.5;
/// Ground that moves more than this in a tick is fast.
const FAST_STEP: f32 = 0.05;
/// A ground counts as moving for so many ticks after it last did, as a client's copy moves in jumps.
const MOVING_TICKS: u64 = 60;
/// The ground's path is sent again after so many ticks, if the server does not have it by then.
const NAMING_TICKS: u64 = 60;

/// The ground under the hand's pawn, if that can move.
pub fn ground_of(hub: &Hub, hand: &Hand) -> Option<WeakGd<Node3D>> {
    let told = hub.read(|session| session.remote_pose(hand.id, session.now())?.footing);
    if let Some(node) = told.and_then(|footing| find(hub, hand, footing.ground)) {
        return Some(WeakGd::new(&node));
    }
    if hand.state(|state| {
        state.ground.looked.is_none_or(|(tick, _)| clock::tick() >= tick + LOOK_TICKS)
    }) {
        look(hub, hand);
    }
    hand.state(|state| Some(state.ground.known?.0))
}

/// How that moves where the pawn is.
pub fn ground_velocity(hub: &Hub, hand: &Hand) -> Vec3 {
    let velocity = || {
        Some(
            frame_of(&ground_of(hub, hand)?.in_tree()?)?
                .velocity_at(hand.pawn_pose()?.position)
                .linear,
        )
    };
    velocity().unwrap_or_default()
}

/// Call before the hand's motion is observed between ticks, as a synchronizer moves a ground then.
#[inline]
pub fn note_ground_pose(hand: &Hand) {
    if let Some(pose) =
        hand.state(|state| state.ground.known).and_then(|(node, _)| pose_of(&*node.in_tree()?))
    {
        hand.state(|state| state.motion.set_ground(Some(pose), false));
    }
}

/// That of the first hand of a pawn.
pub fn ground_of_pawn(hub: &Hub, pawn: InstanceId) -> Option<WeakGd<Node3D>> {
    let hands = hub.hands();
    ground_of(
        hub,
        hands
            .iter()
            .find(|hand| hand.facts().is_some_and(|facts| facts.pawn.0 == pawn.to_i64()))?,
    )
}

fn look(hub: &Hub, hand: &Hand) -> Option<()> {
    let (pawn, place, now) = (hand.interactor.pawn()?, hand.pawn_pose()?.position, clock::tick());
    let mask = pawn.as_a::<CollisionObject3D>().map_or(u32::MAX, |body| body.get_collision_mask());
    let look = Look {
        from: place + Vec3::Y * LOOK_FROM,
        depth: LOOK_DEPTH,
        mask,
        rider: &pawn,
        counts: &|_| false,
    };
    let found = ground::below(hub, &look)?
        .map(|(node, _)| node)
        .filter(|node| !hub.moves_with(hand, node.up()));
    let (known, looked) =
        hand.state(|state| (state.ground.known, state.ground.looked.replace((now, place))));
    if found.as_ref().map(WeakGd::new) == known.map(|(node, _)| node) {
        return Some(());
    }
    let velocity = looked
        .filter(|&(tick, _)| tick < now)
        .map(|(tick, then)| (place - then) / ((now - tick) as f64 * game_tick_length()) as f32);
    let found = found
        .and_then(|node| Some((frame_of(&node)?, node)))
        .filter(|(frame, _)| velocity.is_none_or(|it| frame.could_carry(place, it)));
    // A pawn that is a child of its ground has been replicated on that by the game.
    let is_told = |node: &&Gd<Node3D>| !node.is_ancestor_of(&pawn);
    let path = found
        .as_ref()
        .map(|(_, node)| node)
        .filter(is_told)
        .and_then(|node| ground::name(hub, node));

    hand.state(|state| {
        state.motion.set_ground(
            found.as_ref().map(|(frame, _)| frame.pose),
            found.is_some() || known.is_some(),
        );
        state.ground = HandGround {
            known: found.map(|(frame, node)| (WeakGd::new(&node), frame.pose)),
            looked: Some((now, place)),

            name: path.map(|path| (path.as_str().into(), GroundKey::of(&path))),
            ..HandGround::default()
        };
    });
    Some(())
}

/// Keeps the ground under one of this peer's hands up to date. Call once a tick, after the game has moved the pawn.
#[inline]
pub fn follow(hub: &Hub, hand: &Hand, tick: u64) {
    if hand.state(|state| state.ground.known.is_some() || tick >= state.ground.next_look) {
        look_if_due(hub, hand);
        ride(hub, hand);
    }
}

fn look_if_due(hub: &Hub, hand: &Hand) {
    let now = clock::tick();
    let (known, looked, next_look) =
        hand.state(|state| (state.ground.known, state.ground.looked, state.ground.next_look));
    if now < next_look {
        return;
    }
    let matters = known.is_some() || hub.is_online();
    let has_moved = || {
        looked
            .zip(hand.pawn_pose())
            .is_none_or(|((_, then), pawn)| then.distance(pawn.position) > IDLE_DISTANCE)
    };
    if (matters || has_moved()) && (known.is_some() || hub.is_local(hand)) {
        look(hub, hand);
    }
    hand.state(|state| {
        state.ground.next_look = now + if matters { LOOK_TICKS } else { IDLE_LOOK_TICKS }
    });
}

fn ride(hub: &Hub, hand: &Hand) -> Option<()> {
    let ((node, before), now) = (hand.state(|state| state.ground.known)?, clock::tick());
    let (Some(frame), Some(pawn)) =
        (node.in_tree().and_then(|node| frame_of(&node)), hand.pawn_pose())
    else {
        hand.state(|state| {
            (state.ground, _) = (HandGround::default(), state.motion.set_ground(None, true))
        });
        return None;
    };
    let (by, is_local) = (frame.pose * before.inverse(), hub.is_local(hand));
    let is_fast = is_local && (by * pawn.position).distance(pawn.position) > FAST_STEP;
    hand.state(|state| {
        state.motion.set_ground(Some(frame.pose), false);
        state.ground.known = Some((node, frame.pose));
        if is_fast {
            state.ground.fast_until = now + MOVING_TICKS;
        }
    });
    hub.grounds.borrow_mut().has_fast_hands |= hand.is_on_fast_ground();
    if frame.pose != before && is_local {
        let was_still = hand
            .state(|state| mem::replace(&mut state.ground.moving_until, now + MOVING_TICKS) <= now);
        // GodotPhysics3D would let the ground slide out from under what sleeps on it.
        node.in_tree().filter(|_| was_still && hub.is_server()).map(wake_neighbours);
        hand.trail.borrow_mut().carry(by);
        hand.interactor.pawn().filter(|_| hub.is_server()).map(|pawn| convey(&pawn, frame));
    }
    tell_ground(hub, hand)
}

/// Whether this peer moves the hand's pawn, and other peers only hear of that.
fn moves_pawn(hub: &Hub, hand: &Hand) -> bool {
    hand.interactor
        .pawn()
        .is_some_and(|pawn| pawn.get_multiplayer_authority() == hub.read(|session| session.me().0))
}

fn tell_ground(hub: &Hub, hand: &Hand) -> Option<()> {
    let (path, _) = hand.state(|state| {
        state.ground.name.clone().filter(|_| clock::tick() >= state.ground.next_naming)
    })?;
    let is_news = hub.read(|session| {
        session.is_online()
            && session.is_local(hand.id)
            && session.ground_path(hand.id) != Some(&path)
    });
    (is_news && moves_pawn(hub, hand)).then_some(())?;
    hand.state(|state| state.ground.next_naming = clock::tick() + NAMING_TICKS);
    hub.session(|session| session.name_ground(hand.id, path.to_string()));
    Some(())
}

/// For one of this peer's hands, whose pawn is at `pawn`. It is sent on a ground that stands still
/// too, as the server sets that going a round trip before this peer knows.
pub fn footing(hub: &Hub, hand: &Hand, pawn: Pose) -> Option<Footing> {
    let own = |ground: &HandGround| Some((ground.known?.0, ground.name.as_ref()?.1));
    let (node, ground) =
        hand.state(|state| own(&state.ground)).filter(|_| moves_pawn(hub, hand))?;
    Some(Footing { ground, pawn: pawn.relative_to(pose_of(&*node.in_tree()?)?) })
}

/// The ground that the hand's peer means by `key`.
pub fn find(hub: &Hub, hand: &Hand, key: GroundKey) -> Option<Gd<Node3D>> {
    let known = hub.grounds.borrow().node(key);
    let named = || {
        let path = hub
            .read(|session| session.ground_path(hand.id).map(String::from))
            .filter(|path| GroundKey::of(path) == key)?;
        hub.node_at(&path).filter(|node| ground::name(hub, node) == Some(path))
    };
    known
        .or_else(named)
        .filter(|node| ground::is_ground(hub, node) && !hub.moves_with(hand, node.up()))
}

/// On the server: where a footing puts the pawn, unless the game has that somewhere else.
pub fn believed(hub: &Hub, hand: &Hand, footing: Footing) -> Option<Pose> {
    let (frame, pawn) = (frame_of(&find(hub, hand, footing.ground)?)?, hand.interactor.pawn()?);
    let claimed = Some(frame.pose * footing.pawn).filter(|pose| pose.is_valid())?;
    let is_credible = || {
        !moves_pawn(hub, hand)
            && frame.has_passed(
                claimed.position,
                reported_place(hub, &pawn).to_core(),
                MAX_PAWN_DRIFT,
            )
    };
    (hub.is_local(hand) || is_credible()).then_some(claimed)
}

/// Where the game last put a pawn.
fn reported_place(hub: &Hub, pawn: &Gd<Node3D>) -> Vector3 {
    let (now, placed) =
        (pawn.get_global_position(), hub.grounds.borrow().pawns.get(&pawn.instance_id()).copied());
    placed.filter(|placed| placed.placed_at == now).map_or(now, |placed| placed.reported)
}

/// Whether this peer's copy of the ground under another peer's hand has moved of late.
fn is_under_way(hand: &Hand, frame: Frame) -> bool {
    hand.state(|state| {
        let before = state.ground.told.replace(frame.pose);
        if before.is_some_and(|before| before != frame.pose) || frame.velocity != Velocity::ZERO {
            state.ground.moving_until = clock::tick() + MOVING_TICKS;
        }
        clock::tick() < state.ground.moving_until
    })
}

/// Moves another peer's pawn to its footing on a ground that moves. With none, leaves the pawn to the game again.
pub fn place_pawn(hub: &Hub, hand: &Hand, footing: Option<Footing>, is_tick: bool) -> Option<()> {
    (footing.is_some() || !hub.grounds.borrow().pawns.is_empty()).then_some(())?;
    let mut pawn = hand.interactor.pawn().filter(|pawn| pawn.is_inside_tree())?;
    let (id, reported) = (pawn.instance_id(), reported_place(hub, &pawn));
    let ground = footing
        .filter(|_| !moves_pawn(hub, hand))
        .and_then(|footing| frame_of(&find(hub, hand, footing.ground)?))
        .filter(|&frame| is_under_way(hand, frame));
    let Some((frame, footing)) = ground.zip(footing) else {
        hub.grounds.borrow_mut().pawns.remove(&id)?;
        pawn.set_global_position(reported);
        return None;
    };
    // Only its heading is set, as a game that replicates no more would never undo a tilt.
    let (goal, current) = (frame.pose * footing.pawn, pawn.get_global_transform());
    let turn = Pose::new(Vec3::ZERO, yaw_of(goal.rotation * pose_of(&pawn)?.rotation.conjugate()));
    pawn.set_global_transform(Transform3D::new(
        turn.to_engine().basis * current.basis,
        goal.position.to_engine(),
    ));
    let pawns = &mut hub.grounds.borrow_mut().pawns;
    if pawns.insert(id, PlacedPawn { placed_at: pawn.get_global_position(), reported }).is_none() {
        pawns.retain(|id, _| id.lookup_validity());
    }
    (is_tick && hub.is_server()).then(|| _ = convey(&pawn, frame))
}
