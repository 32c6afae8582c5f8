//! Taking, letting go, stowing and equipping.

use interaction_core::event::{Grasp, Throw};
use interaction_core::gear::inventory::Switch;
use interaction_core::item::following;
use interaction_core::item::{Step, placing, predicting};
use interaction_core::math::Adjustment;
use interaction_core::net::protocol::Stamp;
use interaction_core::search::Found;
use interaction_core::session::Session;

use crate::engine::settings;
use crate::hands::arms::posture_toward;
use crate::hands::inventories::{InventoryRef, item_to_draw, pouches_at};
use crate::hands::palms::latest_palm;
use crate::hands::placing::{aimed_dock, check_own, is_gentle};
use crate::hands::poses::describe;
use crate::hands::suitability::meet_to_grab;
use crate::hub::catch_up;
use crate::items::ItemRef;
use crate::prelude::*;
use crate::records::{Attempt, Hand, Hub, Target, TargetRef};
use crate::search::search_from;
use crate::uses::context::check_attempt;

fn predicts(hub: &Hub, hand: &Hand) -> bool {
    hand.config().predicts
        && hub.read(|session| {
            !session.is_host() && session.is_informed() && session.is_tracked(hand.id)
        })
}

pub fn grab(hub: &Hub, hand: &Hand, id: Option<TargetId>) {
    let target = id.and_then(|id| hub.target(id)).map(|target| hub.target_for_hand(target));
    let id = target.as_ref().map(|target| target.id).or(id);
    target.iter().for_each(|target| TargetRef { hub, target }.catch_up_with_carriers());
    let palm = latest_palm(hub, hand).filter(|_| predicts(hub, hand));
    let drawn = palm
        .and_then(|palm| item_to_draw(hub, hand, palm.pose.position))
        .map(|found| found.target)
        .filter(|&item| Some(item) == id);
    let grasp = target
        .as_ref()
        .filter(|_| drawn.is_none())
        .and_then(|target| likely_grasp(hub, hand, target));
    let item = target.as_ref().and_then(|target| ItemRef::of(TargetRef { hub, target }));
    let seen = item.as_ref().and_then(|item| item.step(|step| predicting::seen_at(step))?);
    // A slide is worked, and an item is passed on, relative to the other hand.
    send_partners_ahead(hub, hand, |held| {
        !hub.is_server() && id.is_some_and(|id| is_part_of(hub, id, held))
    });
    let posture = posture_toward(hub, hand, target.as_deref());
    hub.session(|session| session.request_grab(hand.id, posture, id, seen));
    if let Some((item, grasp)) = item.filter(ItemRef::is_ready).zip(grasp)
        && hub.read(|session| session.awaits_grip_answer(item.cx.target.id))
    {
        item.step(|step| predicting::predict_grip(step, hand.id, grasp));
    }
    predict_switch(hub, hand, None, drawn);
}

pub fn switch(hub: &Hub, hand: &Hand, switch: Switch) {
    let plan = InventoryRef::of_hand(hub, hand).and_then(|own| own.plan(hub, hand, switch));
    // The scripts that were asked may have freed the hand.
    catch_up(hub);
    let (posture, held) =
        (posture_toward(hub, hand, None), hub.read(|session| session.expected().held_by(hand.id)));
    let is_sent = hub.session(|session| session.request_switch(hand.id, posture, switch, plan));
    if let Some(plan) = plan.filter(|_| is_sent) {
        predict_switch(hub, hand, plan.puts_away(), plan.holds.filter(|&item| Some(item) != held));
    }
}

/// Shows what the hand has just asked to put away, and to take out.
fn predict_switch(
    hub: &Hub,
    hand: &Hand,
    puts_away: Option<TargetId>,
    takes_out: Option<TargetId>,
) {
    let show = |id: Option<TargetId>, rule: &dyn Fn(&mut Step)| {
        let target = hub.target(id.filter(|&id| {
            predicts(hub, hand) && hub.read(|session| session.awaits_grip_answer(id))
        })?)?;
        ItemRef::of(TargetRef { hub, target: &target }).filter(ItemRef::is_ready)?.step(rule)
    };
    if show(takes_out, &|step| predicting::predict_given(step, hand.id)).is_some() {
        hand.state(|state| state.motion.adjustment = None);
    }
    show(puts_away, &predicting::predict_stow);
}

/// How the hand would meet a target that it is about to ask for, if that is to be shown at once.
fn likely_grasp(hub: &Hub, hand: &Hand, target: &Target) -> Option<Grasp> {
    let is_stowing = |session: &Session| {
        session.held_by(hand.id).is_some() && session.requested_by(hand.id).is_none()
    };
    let found = match hub.read(|session| session.is_letting_go(hand.id) || is_stowing(session)) {
        _ if !predicts(hub, hand) => None,
        true => meet_next(hub, hand, target),
        false => meet_to_grab(hub, hand, target),
    }?;
    Some(Grasp {
        point: found.point,
        is_distant: found.distant,
        ..Grasp::at(latest_palm(hub, hand)?.pose)
    })
}

/// Where a hand would grab a target while the server has yet to answer its last release.
fn meet_next(hub: &Hub, hand: &Hand, target: &Target) -> Option<Found> {
    let is_free =
        hub.read(|session| session.holders(target.id)).iter().all(|&holder| holder == hand.id);
    let search = search_from(hub, hand, hand.posture().filter(|_| is_free)?)?;
    search
        .reach_to_grab(target.id)
        .filter(|found| check_attempt(target, hand, Attempt::Grab { at: found.point }).is_ok())
}

pub(super) fn is_part_of(hub: &Hub, part: TargetId, whole: TargetId) -> bool {
    hub.target(part).zip(hub.target(whole)).is_some_and(|(part, whole)| hub.moves(&whole, &part))
}

/// Sends where the pawn's other hands on items are, ahead of a request that depends on them.
pub(super) fn send_partners_ahead(hub: &Hub, hand: &Hand, matters: impl Fn(TargetId) -> bool) {
    let is_partner = |other: &Hand| other.id != hand.id && other.shares_pawn_with(hand);
    for other in hub.hands().iter().filter(|other| is_partner(other)) {
        describe(hub, other, &settings::current().limits);
        if hub.read(|session| session.requested_by(other.id)).is_some_and(&matters) {
            let posture = posture_toward(hub, other, None);
            hub.session(|session| session.send_pose_ahead(other.id, posture));
        }
    }
}

pub fn release(hub: &Hub, hand: &Hand, velocity: Velocity) {
    let pouches = latest_palm(hub, hand)
        .into_iter()
        .flat_map(|palm| pouches_at(hub, hand, palm.pose.position));
    let plan = pouches
        .collect::<Vec<_>>()
        .iter()
        .find_map(|pouch| pouch.plan(hub, hand, Switch::Stow(None)));
    // An arrow is shot from where the bow is now. The server's own hands are there anyway.
    send_partners_ahead(hub, hand, |held| {
        hub.read(|session| !session.is_host() && !session.holders(held).is_empty())
    });
    let posture = posture_toward(hub, hand, None);
    let held = hub.read(|session| session.requested_by(hand.id)).and_then(|id| hub.target(id));
    let dock = held.filter(|_| is_gentle(velocity)).and_then(|item| aimed_dock(hub, hand, &item));
    hub.session(|session| {
        session.request_release(hand.id, posture, velocity, plan, dock.map(|dock| dock.id))
    });
    match plan {
        Some(plan) => predict_switch(hub, hand, plan.puts_away(), None),
        None => _ = predict_release(hub, hand, velocity),
    }
}

pub fn place(hub: &Hub, hand: &Hand, pose: Pose) {
    let item = check_own(hub, hand, pose).ok().filter(|_| predicts(hub, hand));
    let posture = posture_toward(hub, hand, None);
    let ground = posture.hand.footing.map(|footing| posture.pawn * footing.pawn.inverse());
    hub.session(|session| {
        session.request_place(
            hand.id,
            posture,
            ground.map_or(pose, |ground| pose.relative_to(ground)),
        )
    });
    let item = item.filter(|item| hub.read(|session| session.awaits_grip_answer(item.id)));
    let item = item.as_deref().and_then(|target| ItemRef::of(TargetRef { hub, target }));
    item.filter(ItemRef::is_ready).and_then(|item| item.step(|step| placing::predict(step, pose)));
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
    let allowed = item.step(|step| following::limit_adjustment(step, hand.id, wanted))??;
    allowed.is_valid().then(|| hand.state(|state| state.motion.adjustment = Some(allowed)))
}
