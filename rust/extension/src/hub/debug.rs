//! A developer's commands to the server, which it may refuse.

use std::mem;

use godot::classes::Os;
use interaction_core::net::host::Claims;
use interaction_core::net::protocol::{DebugCommand, MAX_PENDING_REQUESTS};
use interaction_core::scene::PeerId;

use super::reset::reset_all;
use super::transport::{MAX_DEBUG_LINES, answer_debug, take_debug_line};
use crate::engine::settings;
use crate::explain::names::{describe_claims, name_of};
use crate::prelude::*;
use crate::records::Hub;

const IN_RELEASE: &str = "Debug commands are off in a release export.";
const FORBIDDEN: &str = "The server refuses debug commands. Turn on interaction_system/debug/allow_remote_commands there.";

/// `on_answer` is called once, and never from inside this call.
pub fn request_debug(hub: &Hub, command: DebugCommand, on_answer: Callable) {
    let pending = &mut hub.connection.borrow_mut().debug_pending;
    let refusal = if !Os::singleton().is_debug_build() {
        IN_RELEASE
    } else if !hub.read(|session| session.is_informed()) {
        "The server has not greeted this peer yet."
    } else if pending.len() >= MAX_PENDING_REQUESTS {
        "Too many debug commands are waiting for an answer."
    } else {
        pending.insert(hub.session(|session| session.ask_debug(command)), (on_answer, Vec::new()));
        return;
    };
    answer_debug(&on_answer, false, refusal);
}

pub fn run_debug_commands(hub: &Hub) {
    let asked = mem::take(&mut hub.connection.borrow_mut().debug_asked);
    for (peer, id, command) in asked {
        let (allowed, text) = match command {
            _ if !Os::singleton().is_debug_build() => (false, IN_RELEASE.into()),
            _ if peer != PeerId::SERVER && !settings::current().allow_remote_commands => {
                (false, FORBIDDEN.into())
            }
            DebugCommand::Claims => (true, list_claims(hub)),
            DebugCommand::ResetAll => {
                reset_all(hub);
                (true, "Every item has been reset.".into())
            }
        };
        if peer == PeerId::SERVER {
            take_debug_line(hub, id, text, Some(allowed));
        } else {
            hub.session(|session| session.answer_debug(peer, id, allowed, &text));
        }
    }
}

fn list_claims(hub: &Hub) -> String {
    let claimed: Vec<_> = hub
        .read(|session| session.ledger().into_iter().flat_map(Claims::claimed_targets).collect());
    let line = |&id: &TargetId| {
        Some(format!("{} is {}.", name_of(hub, hub.target(id)?.node), describe_claims(hub, id)?))
    };
    let mut lines: Vec<_> = claimed.iter().take(MAX_DEBUG_LINES).filter_map(line).collect();
    match claimed.len() {
        0 => lines.push("Nothing is held, reserved or used.".into()),
        count if count > MAX_DEBUG_LINES => {
            lines.push(format!("And {} more.", count - MAX_DEBUG_LINES))
        }
        _ => {}
    }
    lines.join("\n")
}
