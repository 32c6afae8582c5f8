//! Whether a hand could put what it holds somewhere: at a pose, or into a dock that it aims at.

use interaction_core::item::placing::{self, Placer};
use interaction_core::net::protocol::Rejection;
use interaction_core::search::Ray;

use crate::gear::dock::DockRecord;
use crate::items::ItemRef;
use crate::prelude::*;
use crate::records::{Hand, Hub, Target, TargetRef};
use crate::search::{HandWorld, Search, search_from};

/// A request with a faster throw than this is a throw, whatever it is aimed at.
const SEATING_SPEED: f32 = 2.0;

pub fn check(search: &Search, item: &Target, pose: Pose, tolerance: f32) -> Result<(), Rejection> {
    let HandWorld { hub, .. } = search.world;
    let item = ItemRef::of(TargetRef { hub, target: item }).ok_or(Rejection::Unavailable)?;
    let sees = |point| {
        search.ray_hits([search.origin(), point], Ray::Bodies).all(|hit| !search.blocks(hit))
    };
    let placer = Placer {
        origin: search.origin(),
        reach: search.far_reach.unwrap_or(search.reach),
        tolerance,
        sees: &sees,
    };
    item.step(|step| placing::check(step, placer, pose)).unwrap_or(Err(Rejection::Unavailable))
}

/// The same as far as the hand's own peer can tell, with the claims too.
pub fn check_own(hub: &Hub, hand: &Hand, pose: Pose) -> Result<Rc<Target>, Rejection> {
    let held = hub
        .read(|session| session.expected().held_by(hand.id).filter(|_| session.is_local(hand.id)));
    let item = held.and_then(|id| hub.target(id)).ok_or(Rejection::InvalidTarget)?;
    let is_own = TargetRef { hub, target: &item }
        .holders()
        .iter()
        .all(|holder| holder.shares_pawn_with(hand));
    is_own.then_some(()).ok_or(Rejection::Claimed)?;
    let search = hand
        .posture()
        .filter(|&posture| hand.is_in_range(posture))
        .and_then(|posture| search_from(hub, hand, posture));
    let search =
        search.filter(|search| search.is_hand_in_sight(None)).ok_or(Rejection::InvalidPose)?;
    check(&search, &item, pose, 0.0).map(|()| item)
}

pub fn is_gentle(velocity: Velocity) -> bool {
    velocity.linear.length() < SEATING_SPEED
}

/// The dock that the hand aims at most nearly, of those that would take `item`.
pub fn aimed_dock(hub: &Hub, hand: &Hand, item: &Target) -> Option<Rc<Target>> {
    let docks: Vec<_> =
        hub.registry.borrow().aim_docks.iter().filter_map(|&id| hub.target(id)).collect();
    let pose = (!docks.is_empty()).then(|| hand.sample())??.hand;
    let measure = |dock: Rc<Target>| {
        let error = dock.component::<DockRecord>()?.takes_by_aim(
            TargetRef { hub, target: &dock },
            item,
            hand,
            pose,
            0.0,
        )?;
        Some((error, dock))
    };
    docks.into_iter().filter_map(measure).min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, dock)| dock)
}
