//! An item that leaves the tree, and may come back. Its grips have ended by then.

use super::machine::Shelved;
use super::{Effect, ItemState, Mover, Step, mounting, predicting};
use crate::math::Pose;
use crate::scene::NodeId;

/// An item that comes back farther than this from where it was has been put to a new use.
const MOVED: f32 = 0.01;

/// The item has been taken out by itself, or is no item any more. Leaves its body as a new one's.
pub fn pool(step: &mut Step) {
    predicting::forget(step);
    let was_stowed = step.item.mover == Mover::Inventory;
    let was_carried = step.item.grips().is_some() || step.item.mount.is_some() || was_stowed;
    step.effects.extend(was_stowed.then_some(Effect::SetStowed(false)));
    step.item.record.state = ItemState::Free;
    mounting::loosen(step);
    step.item.release_handle();
    (step.item.mover, step.item.solver, step.item.notes) = (Mover::Engine, None, None);
    (step.item.shelved, step.item.ground, step.item.record.ground) = (None, None, None);
    if step.item.pull.take().is_some() {
        step.push(Effect::SetPulled(false));
    }
    if was_carried && !step.is_handle() {
        step.push(Effect::SetFrozen(!step.profile.simulate_on_release));
    }
    forget_throw(step);
    step.push(Effect::LetGo);
}

fn forget_throw(step: &mut Step) {
    (step.item.freeze_in, step.item.bound_for) = (None, None);
    if std::mem::take(&mut step.item.froze_after_throw) {
        step.push(Effect::SetFrozen(false));
    }
}

/// On the server: the item has gone with its level or its chunk, and stays as it is.
pub fn shelve(step: &mut Step, is_own_node: impl Fn(NodeId) -> bool) {
    let holder = step.item.mount().map(|mount| mount.anchor.surface).or(step.item.driver);
    if step.item.is_stowed() {
        step.item.shelved = Some(Shelved::Together);
    } else if holder.is_some() || step.item.freeze_in.is_some() || step.item.froze_after_throw {
        let has_left = |holder| !step.world.has_node(holder) && !is_own_node(holder);
        step.item.shelved =
            Some(if holder.is_some_and(has_left) { Shelved::Together } else { Shelved::Alone });
    } else {
        pool(step);
    }
}

/// A shelved item is back. `left_at` is where it was in the world.
pub fn come_back(step: &mut Step, left_at: Option<Pose>) {
    let moved =
        left_at.zip(step.world.pose()).is_some_and(|(then, now)| !then.is_near(now, MOVED, MOVED));
    // A level may be put back anywhere, and what hangs on its walls goes with it.
    if step.item.shelved.take() == Some(Shelved::Alone) && moved {
        pool(step);
    }
}
