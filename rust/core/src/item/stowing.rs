//! An item that goes into an inventory, or comes out of one with no hand on it. On the server.

use super::mounting;
use super::state::ItemState;
use super::step::Step;
use super::world::Effect;
use crate::math::Pose;

/// Puts the item away or brings it back, if the ledger has done so.
pub fn follow_ledger(step: &mut Step) {
    // Grips that the ledger has ended are still to be told so.
    let is_stowed = step.session.is_stowed(step.id) && step.item.grips().is_none();
    match (is_stowed, step.item.is_stowed()) {
        (true, false) => stow(step),
        (false, true) => mounting::detach(step),
        _ => {}
    }
}

fn stow(step: &mut Step) {
    step.effects.extend([Effect::NoteStart, Effect::WakeNeighbours]);
    mounting::loosen(step);
    step.item.record.state = ItemState::Stowed;
    (step.item.freeze_in, step.item.bound_for) = (None, None);
    step.commit();
}

/// Lets a stowed item that has lost its slot fall from `pose`.
pub fn put_out(step: &mut Step, pose: Pose) {
    step.push(Effect::Place(pose));
    mounting::detach(step);
}
