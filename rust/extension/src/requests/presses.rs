//! The use button: a press, and the repeats of one that is kept down.

use interaction_core::net::protocol::{Action, Rejection};
use interaction_core::scene::Activity;
use interaction_core::session::Press;

use super::grips::{is_part_of, send_partners_ahead};
use crate::engine::settings;
use crate::hands::arms::posture_for_use;
use crate::hands::focus::subject;
use crate::hands::suitability::can_use;
use crate::hands::uses::{is_using, used_option};
use crate::hub::catch_up;
use crate::prelude::*;
use crate::records::{Chosen, Hand, Hub, TargetRef};
use crate::uses::context::UseContext;
use crate::uses::offers::{Tolerance, predict_use};
use crate::uses::options::{Choice, Offered, candidates, is_tool};
use crate::uses::record::interactable;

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
    let cx = record.as_deref().map(|target| TargetRef { hub, target });
    let offered = cx.filter(|_| is_free(hub, hand)).and_then(|cx| on_offer(cx, hand, &option));
    let others = cx
        .filter(|_| offered.is_none())
        .map(|cx| candidates(&UseContext::anywhere(cx, hand), &option));
    let others = others.unwrap_or_default();
    // A button that goes down too early takes effect once the option is on offer.
    let waiting = others
        .iter()
        .map(|choice| &choice.option)
        .filter(|&it| used_option(hub, hand).as_ref() != Some(it));
    let repeated = offered
        .iter()
        .map(|(option, _)| option)
        .chain(waiting)
        .find(|it| it.bind().repeat_while_down);
    let repeat = target.zip(repeated.map(|option| option.bind().key()));
    hub.session(|session| session.set_repeat(hand.id, repeat));
    let is_cooling = |choice: &Choice| {
        choice.option.bind().is_rapid(choice.offer.terms)
            && choice.refusal == Some(Rejection::Cooldown.into())
    };
    if !hub.is_server() && others.iter().any(is_cooling) {
        // This client has timed it, and the server might grant what it has not shown.
        return hub.session(|session| {
            session.refuse(hand.id, Action::Interact, target, Rejection::Cooldown)
        });
    }
    send(hub, hand, cx, offered, Press { option, ..Press::default() });
}

/// Asks again for the option whose button is being kept down, if that is on offer. Call once a tick.
pub fn repeat(hub: &Hub, hand: &Hand) -> Option<()> {
    let (id, option) = hub.read(|session| session.repeat_of(hand.id).cloned())?;
    let Some(target) = hub.target(id) else {
        hub.session(|session| session.set_repeat(hand.id, None));
        return None;
    };
    // The server's own request has yet to start the cooldown.
    let is_waiting = hub.read(|session| session.is_host() && session.is_engaged(hand.id));
    (hand.activity() == Activity::Running && !is_waiting && is_free(hub, hand)).then_some(())?;
    let cx = TargetRef { hub, target: &target };
    let offered = on_offer(cx, hand, &option)?;
    send(hub, hand, Some(cx), Some(offered), Press { option, is_repeat: true, ..Press::default() });
    Some(())
}

/// Whether no hold or use stands in the way of another, as far as this peer can tell.
fn is_free(hub: &Hub, hand: &Hand) -> bool {
    let lasts = |chosen: &Chosen| {
        let option = chosen.option.bind();
        option.is_timed_by_player() && !option.is_rapid(option.terms(hand.config().use_time))
    };
    let awaits_end = hub.read(|session| session.is_engaged(hand.id))
        && hand.state(|it| it.chosen.as_ref().is_some_and(lasts));
    !is_using(hub, hand) && !awaits_end && hub.read(|session| session.open_hold(hand.id).is_none())
}

fn on_offer(cx: TargetRef, hand: &Hand, option: &str) -> Option<Offered> {
    // With no tolerance first, as that finds the option that the prompt has named.
    let predict = |tolerance| predict_use(cx, hand, option, tolerance).ok();
    predict(Tolerance::default()).or_else(|| predict(Tolerance::of_project()))
}

fn send(hub: &Hub, hand: &Hand, cx: Option<TargetRef>, offered: Option<Offered>, mut press: Press) {
    let context = cx.map(|cx| UseContext::anywhere(cx, hand));
    (press.target, press.latched) = (cx.map(|cx| cx.target.id), settings::current().skip_holds);
    press.is_of_tool = context.as_ref().is_some_and(is_tool);
    let mut cooldown = None;
    if let Some(((option, offer), target)) = offered.zip(press.target) {
        (press.option, press.use_time) = (offer.option.clone(), Some(offer.terms.use_time));
        press.is_self_paced = offer.terms.is_self_paced;
        press.predicts = option.bind().predict_use
            && !offer.terms.approaches
            && hub.read(|session| !session.is_host() && session.is_informed());
        cooldown =
            Some(option.bind().cooldown(offer.terms)).filter(|it| it.is_rapid && !hub.is_server());
        press.waits = cooldown.is_some();
        hand.state(|state| state.chosen.replace(Chosen { target, id: offer.option, option }));
    }
    // The scripts that were asked may have freed the hand.
    catch_up(hub);
    if context.is_some_and(|context| context.holds_target()) {
        send_partners_ahead(hub, hand, |held| {
            press.target.is_some_and(|own| is_part_of(hub, held, own))
        });
    }
    let (posture, id) = (posture_for_use(hub, hand, cx.map(|cx| cx.target)), press.option.clone());
    if hub.session(|session| session.request_interaction(hand.id, posture, press))
        && let Some((cx, cooldown)) = cx.zip(cooldown)
    {
        interactable(cx.target).inspect(|record| record.time_cooldown(cx, &id, cooldown));
    }
}
