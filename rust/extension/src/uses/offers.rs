//! What a hand of this peer could take or use now, as far as this peer can tell.

use interaction_core::net::protocol::{Refusal, Rejection};
use interaction_core::rules::{may_grab, may_use};
use interaction_core::search::Found;

use super::context::{UseContext, check_attempt};
use super::options::{Offered, choices, choose, on_offer};
use super::record::is_usable;
use crate::engine::settings;
use crate::prelude::*;
use crate::records::{Attempt, Hand, Hub, Target, TargetRef};
use crate::resources::InteractionOption;
use crate::search::{HandWorld, Search, search_from, use_context};

/// How far a use may miss its reach and its angles, so that lag does not refuse an honest one.
#[derive(Clone, Copy, Default)]
pub struct Tolerance {
    pub distance: f32,
    pub angle: f32,
}

impl Tolerance {
    pub fn of_project() -> Self {
        let settings = settings::current();
        Self { distance: settings.distance_tolerance, angle: settings.angle_tolerance }
    }
}

/// Whether the claims that this peer knows of leave room for a grab.
pub fn is_free_to_grab(hub: &Hub, hand: &Hand, target: &Target) -> bool {
    may_grab(hub.read(|session| session.standing(hand.id, target.id)), target.grip_policy()).is_ok()
}

/// The same for a use. Each option says for itself whether it serves a full hand.
pub fn is_free_to_use(hub: &Hub, hand: &Hand, target: &Target) -> bool {
    may_use(hub.read(|session| session.standing(hand.id, target.id)), true).is_ok()
}

pub fn suits_grab(search: &Search, found: &Found) -> bool {
    let (HandWorld { hub, hand, .. }, attempt) = (search.world, Attempt::Grab { at: found.point });
    hub.target(found.target).is_some_and(|target| {
        is_free_to_grab(hub, hand, &target)
            && search.is_in_range(found, attempt, 0.0)
            && search.is_in_view(target.id, attempt, 0.0)
            && check_attempt(&target, hand, attempt).is_ok()
    })
}

/// What a target that has been found has on offer.
pub fn options_of(search: &Search, found: &Found) -> Vec<Gd<InteractionOption>> {
    let HandWorld { hub, hand, .. } = search.world;
    let Some(target) = hub.target(found.target) else { return Vec::new() };
    let is_open = is_usable(&target)
        && is_free_to_use(hub, hand, &target)
        && search.is_in_range(found, Attempt::Use, 0.0);
    if is_open { on_offer(&choices(&use_context(search, &target, found, 0.0))) } else { Vec::new() }
}

/// What the server would say to a use.
pub fn predict_use(
    cx: TargetRef,
    hand: &Hand,
    option: &str,
    tolerance: Tolerance,
) -> Result<Offered, Refusal> {
    let tracked = cx.hub.read(|session| session.is_tracked(hand.id));
    let posture = hand.posture().filter(|_| tracked).ok_or(Rejection::InvalidPose)?;
    let Some(search) = search_from(cx.hub, hand, posture) else {
        // Physics is busy on its own thread, and the next tick will tell.
        let footing = hand.footing(posture).map(|footing| (footing, tolerance.angle));
        return choose(&UseContext { footing, ..UseContext::anywhere(cx, hand) }, option);
    };
    let anywhere = UseContext::anywhere(cx, hand);
    if !search.is_hand_in_sight(Some(cx.target.id).filter(|_| !anywhere.holds_target())) {
        return Err(Rejection::InvalidPose.into());
    }
    if anywhere.holds_target() {
        return choose(&anywhere, option);
    }
    let found =
        search.reach_to_use(cx.target.id, tolerance.distance).ok_or(Rejection::NotReachable)?;
    choose(&use_context(&search, cx.target, &found, tolerance.angle), option)
}
