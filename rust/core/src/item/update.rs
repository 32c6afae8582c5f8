//! What happens to an item with time, and when the session has news of it.

use super::following;
use super::points;
use super::{
    Effect, Mover, Sequel, Step, Support, bones, carriers, describing, ground, handles, holding,
    mounting, playback, predicting, stowing,
};

/// When an item has to be updated next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Next {
    /// In every tick and frame.
    Always,
    /// In the next frame, or in the next tick if no frame comes before that.
    Frame,
    /// In the next tick: physics or the game is moving the item.
    Tick,
    /// Once something wakes the item.
    Never,
}

/// Makes the item and the session agree, in whichever direction this peer's role says.
pub fn sync(step: &mut Step) {
    let is_informed_client = !step.session.is_host() && step.session.is_informed();
    if is_informed_client {
        playback::read(step);
    } else if step.session.is_host() {
        predicting::forget(step);
        if std::mem::take(&mut step.item.informed) {
            holding::adopt(step);
        }
        mounting::adopt(step);
        stowing::follow_ledger(step);
    }
    step.settle();
    if is_informed_client && !std::mem::replace(&mut step.item.informed, true) {
        step.ease_over(0.0);
    }
}

/// Ends what can no longer go on. Its effects must be applied before [`follow`].
pub fn check(step: &mut Step) {
    if step.item.predicted_grips().is_some() && !step.session.awaits_grip_answer(step.id) {
        sync(step);
    }
    predicting::check_flight(step);
    if step.moment.drawn {
        return;
    }
    if let Some(prediction) = &step.item.prediction
        && prediction.grips.is_none()
        && prediction.resync_at.is_some_and(|time| time <= step.moment.time)
    {
        playback::regrip(step, step.item.record.clone());
    }
    holding::check(step);
    if step.session.is_host() {
        carriers::check_pair(step);
    }
    mounting::check(step);
    // A profile can be edited at any time.
    if step.choose_mover() != step.item.mover {
        step.settle();
    }
}

/// [`check`] and then [`follow`]. None if `follow` has to wait until the effects have been applied.
pub fn advance(step: &mut Step) -> Option<Next> {
    if !step.moment.drawn || step.item.is_predicted() {
        check(step);
    }
    step.effects.iter().all(|effect| *effect == Effect::ForgetAdjustments).then(|| follow(step))
}

/// Has the item's mover place it.
pub fn follow(step: &mut Step) -> Next {
    step.item.followed = true;
    let (mut busy, mut moved, is_aboard) = (true, false, ground::follow(step));
    match step.item.mover {
        Mover::Hands => following::follow(step),
        Mover::Surface => busy = mounting::follow_surface(step),
        Mover::Travel => busy = handles::follow(step),
        Mover::Stream if step.item.is_ragdoll() => busy = bones::follow(step),
        Mover::Stream => busy = playback::follow(step),
        Mover::Flight => predicting::fly(step),
        Mover::Mechanism => {}
        Mover::Inventory => busy = false,
        // The rest is the tick's work.
        _ if step.moment.drawn => {}
        Mover::Pull => following::follow_by_force(step),
        Mover::Script => _ = describing::publish(step),
        Mover::Engine if step.item.is_ragdoll() => {
            moved = bones::publish(step) | bones::calm(step);
            busy = false;
        }
        Mover::Engine => (moved, busy) = (describing::publish(step), count_down_to_freezing(step)),
    }
    let is_placed_aboard = is_aboard && step.item.mover != Mover::Engine;
    match busy || is_placed_aboard || step.item.lacks_surface || step.item.is_predicted() {
        true if step.item.is_only_streamed() && !step.item.is_ragdoll() => Next::Frame,
        true => Next::Always,
        false if moved || is_aboard => Next::Tick,
        false => {
            step.item.looks = Default::default();
            Next::Never
        }
    }
}

/// Places a carried item ahead of its turn.
pub fn catch_up(step: &mut Step) {
    match step.item.mover {
        Mover::Hands if step.is_held_here() => following::follow(step),
        Mover::Surface => _ = mounting::ride(step),
        Mover::Stream | Mover::Flight if !step.item.is_ragdoll() => {
            let carried =
                step.pose().filter(|_| step.item.ground().is_some_and(|it| it.shown.is_some()));
            step.effects.extend(carried.map(|pose| Effect::Show { pose, as_drawn: false }));
        }
        _ => {}
    }
}

/// Says whether there is a countdown.
fn count_down_to_freezing(step: &mut Step) -> bool {
    let Some(before) = step.item.freeze_in else { return false };
    let left = before - step.game_seconds();
    step.item.freeze_in = Some(left).filter(|&left| left > 0.0);
    if left <= 0.0 {
        step.push(Effect::SetFrozen(true));
        let current = step.item.ground().map(|ground| ground.node);
        holding::come_to_rest(step, Some(Support::Below { current }));
        step.item.froze_after_throw = true;
    }
    true
}

/// Goes on with a transition, now that its effects so far have been applied.
pub fn resume(step: &mut Step, sequel: Sequel) {
    match sequel {
        Sequel::Describe => describing::describe(step),
        Sequel::Commit => describing::commit(step),
        Sequel::Publish => _ = describing::publish(step),
        Sequel::ReviewSteering => points::review_steering(step),
        Sequel::StayAboard(ground) => _ = mounting::stay_aboard(step, ground),
        Sequel::GoHome(home) => mounting::go_home(step, home),
    }
}
