//! How a client takes up the server's record of an item, and shows its stream.

use super::following;
use super::machine::{Ease, Mover};
use super::{Effect, Grips, ItemRecord, Step, ground, handles, leading, mounting};
use crate::profile::Sharing;

/// Takes up what the server last said.
pub(super) fn read(step: &mut Step) {
    let record = step.session.item_record(step.id).unwrap_or_default();
    let (session, confirmed) = (step.session, record.state.grips());
    let is_foreign =
        |grips: &Grips| grips.hands().next().is_some_and(|hand| !session.is_local(hand));
    let is_outbid = step.profile.sharing == Sharing::Exclusive && confirmed.is_some_and(is_foreign);
    let regrips = match step.item.predicted_grips() {
        Some(_) => is_outbid || !session.awaits_grip_answer(step.id),
        None => confirmed.is_none() || confirmed != step.item.record.state.grips(),
    };
    let (scale, frozen, travel) = (record.scale, record.frozen, record.travel);
    if regrips {
        regrip(step, record);
    } else {
        step.item.record = record;
    }
    step.item.driver = None;
    mounting::find_surface(step);
    ground::read(step);
    let mover = step.choose_mover();
    // Should the server forget the item, it has to go back to where its scene put it.
    step.item.strayed |= mover != Mover::Stream;
    if mover != Mover::Hands {
        step.resize(scale.unwrap_or(1.0));
    }
    // Under any other mover, a handle takes its travel while it follows the stream.
    if let Some(travel) = travel.filter(|_| mover == Mover::Mechanism) {
        step.travel().set_value(travel.into());
    }
    step.effects.extend(frozen.map(Effect::SetFrozen));
}

/// Goes over to the server's grips, easing from where this peer's own have the item now.
pub(super) fn regrip(step: &mut Step, record: ItemRecord) {
    following::follow(step);
    (step.item.record, step.item.solver) = (record, None);
    if let Some(prediction) = &mut step.item.prediction {
        (prediction.grips, prediction.resync_at) = (None, None);
    }
    if !step.is_held_here() {
        step.item.release_handle();
    }
    if step.item.grips().is_some() {
        step.item.end_flight();
        if !(step.profile.physics || step.item.is_ragdoll()) || step.item.mover == Mover::Hands {
            step.ease_over(step.profile.blend_time);
        }
        // Now, before the hands move on and their motion is taken for an error.
        following::follow(step);
    }
}

/// Says whether the item has to be updated again.
pub(super) fn follow(step: &mut Step) -> bool {
    let (informed, stream) = (step.session.is_informed(), step.playback(step.moment.time));
    stream.iter().for_each(|stream| ground::ease_change(step, stream.value));
    let is_plain = informed
        && !step.is_handle()
        && matches!(step.item.ease, Ease::Over)
        && step.item.ground.is_none()
        && !leading::is_led(step);
    if is_plain && let Some(stream) = stream {
        // With nothing to ease, the pose need not go through world space.
        step.item.strayed = true;
        step.push(Effect::ShowStreamed(stream.value));
        return stream.moving;
    }
    let goal = match stream {
        Some(stream) => ground::shown_at(step, stream.value),
        // What this peer did to the item before joining never happened on the server.
        None => (informed && step.item.strayed).then(|| step.world.authored_pose()).flatten(),
    };
    let led = goal.and_then(|goal| leading::of_body(step, goal));
    let goal = led.or(goal);
    if step.is_handle() {
        handles::take_from_server(step, stream);
    }
    if goal.is_none() {
        step.push(Effect::Seize);
    }
    let easing = goal.is_some_and(|goal| step.show(goal)) || led.is_some();
    if informed {
        step.item.strayed = stream.is_some() || easing;
    }
    easing || stream.is_some_and(|stream| stream.moving)
}
