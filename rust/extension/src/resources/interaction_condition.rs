use interaction_core::net::protocol::{Refusal, Rejection};

use super::InteractionQuery;
use crate::engine::script::{Override, typed};
use crate::prelude::*;

/// Something that must be true for a use. Extend it and override [method _is_met].
///
/// The player's peer asks it for the prompt, and the server asks again. So it should read only what
/// both of them know.
#[derive(GodotClass)]
#[class(init, tool, base = Resource)]
pub struct InteractionCondition {
    /// What the player is told when it fails, such as "You need a key." It is translated, and cut
    /// at 256 bytes.
    #[export]
    failure_text: GString,

    script: Rc<Override>,
}

#[godot_api]
impl InteractionCondition {
    /// Return whether the condition holds. Asked often, by the player's peer and the server.
    #[func(virtual, gd_self)]
    #[allow(unused_variables)]
    fn is_met(this: Gd<Self>, query: Gd<InteractionQuery>) -> bool {
        true
    }

    /// The refusal for the first of `conditions` that fails.
    pub fn check(conditions: &[Gd<Self>], query: &Gd<InteractionQuery>) -> Result<(), Refusal> {
        let failed = conditions.iter().find(|condition| {
            let script = condition.bind().script.clone();
            !InteractionQuery::ask(query, (WeakGd::new(condition), &script, "_is_met"), typed)
                .or(true, false)
        });
        let Some(failed) = failed else { return Ok(()) };
        Err(Refusal::worded(Rejection::ConditionFailed, failed.bind().failure_text.to_string()))
    }
}
