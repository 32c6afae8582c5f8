//! Sends items home.

use super::events::apply_events;
use crate::records::{Hub, TargetRef};

/// Cancels the target's grips first.
pub fn reset(cx: TargetRef) {
    cx.cancel_grips();
    apply_events(cx.hub);
    cx.target.with_grabbable(|item| item.reset(cx));
}

pub fn reset_all(hub: &Hub) {
    for target in &hub.targets() {
        // A button that resets the level is itself in use, and is to end as it would have.
        let lasting = hub.read(|session| {
            session
                .user(target.id)
                .filter(|&user| session.active_use(user).is_some_and(|it| it.has_lasted()))
        });
        if let Some(user) = lasting {
            hub.session(|session| session.cancel_use(user));
        }
        reset(TargetRef { hub, target });
    }
}
