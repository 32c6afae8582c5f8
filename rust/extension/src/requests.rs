//! What a hand of this peer asks of the server, and what it shows before the answer.

use interaction_core::event::{Grasp, Throw};
use interaction_core::item::{holding, predicting};
use interaction_core::math::Adjustment;
use interaction_core::net::protocol::Stamp;
use interaction_core::session::Press;
use interaction_core::usage::Offer;

use crate::engine::settings;
use crate::hands::arms::{posture_to_send, posture_toward};
use crate::hands::focus::subject;
use crate::hands::palms::latest_palm;
use crate::hands::poses::describe;
use crate::hands::suitability::{can_use, grab_point};
use crate::hands::uses::is_using;
use crate::hub::catch_up;
use crate::items::ItemRef;
use crate::prelude::*;
use crate::records::{Attempt, Chosen, Hand, Hub, Target, TargetRef};
use crate::search::search_from;
use crate::uses::context::check_attempt;
use crate::uses::offers::{Tolerance, predict_use};

fn predicts(hub: &Hub, hand: &Hand) -> bool {
    hand.config().predicts
        && hub.read(|session| {
            !session.is_host() && session.is_informed() && session.is_tracked(hand.id)
        })
}

pub fn grab(hub: &Hub, hand: &Hand, id: Option<TargetId>) {
    let target = id.and_then(|id| hub.target(id));
    target.iter().for_each(|target| TargetRef { hub, target }.catch_up_with_carriers());
    let grasp = target.as_ref().and_then(|target| likely_grasp(hub, hand, target));
    let item = target.as_ref().and_then(|target| ItemRef::of(TargetRef { hub, target }));
    let seen = item.as_ref().and_then(|item| item.step(|step| predicting::seen_at(step))?);
    let posture = posture_toward(hub, hand, target.as_deref());
    hub.session(|session| session.request_grab(hand.id, posture, id, seen));
    if let Some((item, grasp)) = item.filter(ItemRef::is_ready).zip(grasp)
        && hub.read(|session| session.awaits_grip_answer(item.cx.target.id))
    {
        item.step(|step| predicting::predict_grip(step, hand.id, grasp));
    }
}

/// How the hand would meet a target that it is about to ask for, if that is to be shown at once.
fn likely_grasp(hub: &Hub, hand: &Hand, target: &Target) -> Option<Grasp> {
    let point = match hub.read(|session| session.is_letting_go(hand.id)) {
        _ if !predicts(hub, hand) => None,
        true => next_grab_point(hub, hand, target),
        false => grab_point(hub, hand, target),
    }?;
    let palm = latest_palm(hub, hand)?.pose;
    Some(Grasp { palm, own_palm: palm, point })
}

/// Where a hand would grab a target while the server has yet to answer its last release.
fn next_grab_point(hub: &Hub, hand: &Hand, target: &Target) -> Option<Vec3> {
    let is_free =
        hub.read(|session| session.holders(target.id)).iter().all(|&holder| holder == hand.id);
    let search = search_from(hub, hand, hand.posture().filter(|_| is_free)?)?;
    let at = search.reach_to_grab(target.id)?.point;
    check_attempt(target, hand, Attempt::Grab { at }).ok().map(|()| at)
}

/// Sends where the pawn's other hands on items are, ahead of a request that depends on them.
fn send_partners_ahead(hub: &Hub, hand: &Hand, matters: impl Fn(TargetId) -> bool) {
    let is_partner = |other: &Hand| other.id != hand.id && other.shares_pawn_with(hand);
    for other in hub.hands().iter().filter(|other| is_partner(other)) {
        describe(hub, other, &settings::current().limits);
        if hub.read(|session| session.held_by(other.id)).is_some_and(&matters) {
            let posture = posture_toward(hub, other, None);
            hub.session(|session| session.send_pose_ahead(other.id, posture));
        }
    }
}

pub fn release(hub: &Hub, hand: &Hand, velocity: Velocity) {
    // An arrow is shot from where the bow is now. The server's own hands are there anyway.
    send_partners_ahead(hub, hand, |_| !hub.is_server());
    let posture = posture_toward(hub, hand, None);
    hub.session(|session| session.request_release(hand.id, posture, velocity));
    predict_release(hub, hand, velocity);
}

fn predict_release(hub: &Hub, hand: &Hand, velocity: Velocity) -> Option<()> {
    let held = hub
        .read(|session| session.requested_by(hand.id).filter(|&id| session.awaits_grip_answer(id)));
    let (target, palm) =
        (hub.target(held.filter(|_| predicts(hub, hand))?)?, latest_palm(hub, hand)?);
    // From a pose that the server will refuse, the item drops somewhere else.
    let posture = hand.posture().filter(|&posture| hand.is_in_range(posture))?;
    let search = search_from(hub, hand, posture);
    search.is_none_or(|search| search.is_hand_in_sight(None)).then_some(())?;
    let (stamp, limits) = (Stamp::at(hub.moment().time), hand.facts()?.limits.speed);
    let throw = Throw { stamp, palm: palm.pose, adjustment: palm.adjustment, velocity, limits };
    let item = ItemRef::of(TargetRef { hub, target: &target }).filter(ItemRef::is_ready)?;
    item.step(|step| predicting::predict_release(step, hand.id, throw))?
}

/// What a use that names no target is about. A second press is about the running use, and a full
/// hand uses its item unless it points at something that is made for that.
pub fn subject_of_use(hub: &Hub, hand: &Hand) -> Option<TargetId> {
    let is_holding = hub.read(|session| session.open_hold(hand.id).is_some());
    match hub.read(|session| (session.use_of(hand.id), session.requested_by(hand.id))) {
        (Some((target, _)), _) if is_holding || is_using(hub, hand) => Some(target),
        (_, None) => subject(hub, hand),
        (_, held) => {
            let is_usable =
                |&id: &TargetId| hub.target(id).is_some_and(|target| can_use(hub, hand, &target));
            subject(hub, hand).filter(is_usable).or(held)
        }
    }
}

/// The use button going down. If this peer sees nothing on offer, the server will say why, or else
/// how long to hold.
pub fn press(hub: &Hub, hand: &Hand, target: Option<TargetId>, option: String) {
    let record = target.and_then(|id| hub.target(id));
    let latched = settings::current().skip_holds;
    let mut press =
        Press { target: record.as_ref().map(|record| record.id), option, use_time: None, latched };
    let is_busy = is_using(hub, hand)
        || hub.read(|session| {
            session.open_hold(hand.id).is_some() || session.requested_by(hand.id) == target
        });
    if let Some(target) = record.as_ref().filter(|_| !is_busy) {
        // With no tolerance first, as that finds the option that the prompt has named.
        let predict =
            |tolerance| predict_use(TargetRef { hub, target }, hand, &press.option, tolerance).ok();
        if let Some((option, Offer { option: id, terms })) =
            predict(Tolerance::default()).or_else(|| predict(Tolerance::of_project()))
        {
            (press.option, press.use_time) = (id.clone(), Some(terms.use_time));
            hand.state(|state| state.chosen.replace(Chosen { target: target.id, id, option }));
        }
    }
    // The scripts that were asked may have freed the hand.
    catch_up(hub);
    let posture = if target.is_some() && hub.read(|session| session.requested_by(hand.id)) == target
    {
        send_partners_ahead(hub, hand, |held| Some(held) == target);
        posture_to_send(hub, hand, None, |pawn| pawn.relative_to(hand.pawn_frame()))
    } else {
        posture_toward(hub, hand, record.as_deref())
    };
    hub.session(|session| session.request_interaction(hand.id, posture, press));
}

/// Changes how the hand holds its item, as far as the item allows. The change travels with its poses.
pub fn adjust(
    hub: &Hub,
    hand: &Hand,
    change: impl FnOnce(Adjustment, Pose) -> Adjustment,
) -> Option<()> {
    let is_local = hub.is_local(hand);
    let target = hub.held_by(hand).filter(|target| is_local && target.is_running())?;
    let current = hand.state(|state| state.motion.adjustment).unwrap_or_default();
    let wanted = change(current, latest_palm(hub, hand)?.pose);
    let item = ItemRef::of(TargetRef { hub, target: &target })?;
    let allowed = item.step(|step| holding::limit_adjustment(step, wanted))??;
    allowed.is_valid().then(|| hand.state(|state| state.motion.adjustment = Some(allowed)))
}
