//! The values that a component replicates, other than its properties.

use interaction_core::net::protocol::Value;

use super::hub::TargetRef;

/// A named value of a target. While it has none, the target is as authored.
#[derive(Clone, Copy)]
pub struct Field(pub &'static str);

impl Field {
    /// Does nothing on a client.
    pub fn set(self, cx: TargetRef, value: Option<Value>) {
        cx.hub.session(|session| session.set_value(cx.target.id, self.0, value));
    }

    pub fn get(self, cx: TargetRef) -> Option<Value> {
        cx.hub.read(|session| session.value(cx.target.id, self.0))
    }
}
