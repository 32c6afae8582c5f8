//! A developer's commands to the server, and their answers.

use super::state::Session;
use crate::net::protocol::{Channel, DebugCommand, MAX_TEXT_BYTES, ToClient, ToServer};
use crate::scene::PeerId;

impl Session {
    /// Returns the number that the command's answer will have.
    pub fn ask_debug(&mut self, command: DebugCommand) -> u32 {
        let id = self.next_id();
        self.send(Channel::Reliable, ToServer::Debug { id, command });
        id
    }

    /// A line that is too long for the wire is cut short.
    pub fn answer_debug(&mut self, peer: PeerId, id: u32, allowed: bool, text: &str) {
        let Some(host) = self.role.host_mut() else { return };
        let mut lines = text.split('\n').peekable();
        while let Some(line) = lines.next() {
            let text = line[..line.floor_char_boundary(MAX_TEXT_BYTES)].to_owned();
            let verdict = lines.peek().is_none().then_some(allowed);
            host.feed.send_to(peer, ToClient::DebugLine { id, text, verdict });
        }
    }
}
