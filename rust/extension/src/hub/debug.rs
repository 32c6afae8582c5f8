//! A developer's commands to the server, which it may refuse.

use std::cell::RefCell;
use std::collections::BTreeMap;

use godot::classes::Os;
use godot::prelude::*;
use interaction_core::net::host::Claims;
use interaction_core::net::protocol::{DebugCommand, MAX_PENDING_REQUESTS};
use interaction_core::scene::{PeerId, TargetId};

use super::Hub;
use crate::engine::settings::ALLOW_REMOTE_COMMANDS;

const MAX_LINES: usize = 100;
const IN_RELEASE: &str = "Debug commands are off in a release export.";
const FORBIDDEN: &str = "The server refuses debug commands. Turn on interaction_system/debug/allow_remote_commands there.";

#[derive(Default)]
pub struct Commands {
    /// This peer's that have no whole answer yet, each with its lines so far.
    pending: RefCell<BTreeMap<u32, (Callable, Vec<String>)>>,
    /// On the server, those to run in the tick.
    pub asked: RefCell<Vec<(PeerId, u32, DebugCommand)>>,
}

impl Hub {
    /// `on_answer` is called once, and never from inside this call.
    pub fn request_debug(&self, command: DebugCommand, on_answer: Callable) {
        let refusal = if !Os::singleton().is_debug_build() {
            IN_RELEASE
        } else if !self.session(|session| session.is_informed()) {
            "The server has not greeted this peer yet."
        } else if self.debug.pending.borrow().len() >= MAX_PENDING_REQUESTS {
            "Too many debug commands are waiting for an answer."
        } else {
            let id = self.session(|session| session.ask_debug(command));
            self.debug.pending.borrow_mut().insert(id, (on_answer, Vec::new()));
            return;
        };
        answer(&on_answer, false, refusal);
    }

    pub(super) fn run_debug_commands(&self) {
        for (peer, id, command) in self.debug.asked.take() {
            self.run_debug(peer, id, command);
        }
    }

    fn run_debug(&self, peer: PeerId, id: u32, command: DebugCommand) {
        let (allowed, text) = match command {
            _ if !Os::singleton().is_debug_build() => (false, IN_RELEASE.into()),
            _ if peer != PeerId::SERVER && !ALLOW_REMOTE_COMMANDS.is_on() => {
                (false, FORBIDDEN.into())
            }
            DebugCommand::Claims => (true, self.list_claims()),
            DebugCommand::ResetAll => {
                self.reset_all();
                (true, "Every item has been reset.".into())
            }
        };
        if peer == PeerId::SERVER {
            self.take_debug_line(id, text, Some(allowed));
        } else {
            self.session(|session| session.answer_debug(peer, id, allowed, &text));
        }
    }

    pub(super) fn take_debug_line(&self, id: u32, text: String, verdict: Option<bool>) {
        let mut pending = self.debug.pending.borrow_mut();
        if let Some((_, lines)) = pending.get_mut(&id).filter(|(_, lines)| lines.len() <= MAX_LINES)
        {
            lines.push(text);
        }
        if let Some((allowed, (on_answer, lines))) =
            verdict.and_then(|verdict| Some((verdict, pending.remove(&id)?)))
        {
            answer(&on_answer, allowed, &lines.join("\n"));
        }
    }

    pub(super) fn abandon_debug(&self) {
        self.debug.asked.take();
        for (on_answer, _) in self.debug.pending.take().into_values() {
            answer(&on_answer, false, "The connection changed before the server answered.");
        }
    }

    fn list_claims(&self) -> String {
        let claimed: Vec<_> = self.session(|session| {
            session.ledger().into_iter().flat_map(Claims::claimed_targets).collect()
        });
        let line = |&id: &TargetId| {
            Some(format!(
                "{} is {}.",
                self.name_of(self.target(id)?.node),
                self.describe_claims(id)?
            ))
        };
        let mut lines: Vec<_> = claimed.iter().take(MAX_LINES).filter_map(line).collect();
        match claimed.len() {
            0 => lines.push("Nothing is held, reserved or used.".into()),
            count if count > MAX_LINES => lines.push(format!("And {} more.", count - MAX_LINES)),
            _ => {}
        }
        lines.join("\n")
    }
}

fn answer(on_answer: &Callable, allowed: bool, text: &str) {
    if on_answer.is_valid() {
        on_answer.call_deferred(vslice![allowed, text]);
    }
}
