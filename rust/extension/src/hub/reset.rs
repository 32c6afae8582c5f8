//! Sends items home.

use super::events::apply_events;
use crate::records::{Hub, TargetRef};

/// Cancels the target's grips first.
pub fn reset(cx: TargetRef) {
    cx.cancel_grips();
    cx.hub.session(|session| session.take_slot_from(cx.target.id));
    apply_events(cx.hub);
    cx.target.with_grabbable(|item| item.reset(cx));
}

pub fn reset_all(hub: &Hub) {
    for target in &hub.targets() {
        interrupt_lasting_use(TargetRef { hub, target });
        reset(TargetRef { hub, target });
    }
}

/// A button that resets or loads the level is itself in use, and is to end as it would have.
pub fn interrupt_lasting_use(cx: TargetRef) {
    cx.hub.session(|session| {
        let user = session
            .user(cx.target.id)
            .filter(|&user| session.active_use(user).is_some_and(|it| it.has_lasted()));
        user.into_iter().for_each(|user| session.cancel_use(user));
    });
}
