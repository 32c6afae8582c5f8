//! Sends the targets' shared values: only what has changed, and sparingly.

use std::collections::BTreeSet;

use crate::FastMap;
use crate::net::protocol::ToClient;
use crate::scene::TargetId;
use crate::shared_values::SharedValues;

/// Seconds between two messages about one target, unless a use has changed it.
const INTERVAL: f64 = 0.1 - 1e-6;

#[derive(Debug, Default)]
struct Entry {
    latest: SharedValues,
    sent: SharedValues,
    quiet_until: f64,
}

#[derive(Debug, Default)]
pub struct ValueFeed {
    entries: FastMap<TargetId, Entry>,
    unsent: BTreeSet<TargetId>,
}

impl ValueFeed {
    pub fn set(&mut self, target: TargetId, values: &SharedValues) {
        if self.entries.get(&target).is_none_or(|entry| entry.latest != *values) {
            self.entries.entry(target).or_default().latest.clone_from(values);
            self.unsent.insert(target);
        }
    }

    /// Has the target's changes go with this flush, as a client is about to stop predicting them.
    pub fn hurry(&mut self, target: TargetId) {
        self.entries.entry(target).and_modify(|entry| entry.quiet_until = 0.0);
    }

    pub fn forget(&mut self, target: TargetId) {
        self.entries.remove(&target);
        self.unsent.remove(&target);
    }

    pub fn flush(&mut self, now: f64, messages: &mut Vec<ToClient<'static>>) {
        self.unsent.retain(|&id| {
            let Some(entry) = self.entries.get_mut(&id).filter(|entry| entry.quiet_until <= now)
            else {
                return true;
            };
            messages.push(ToClient::Values { id, changes: entry.latest.changes_from(&entry.sent) });
            entry.sent.clone_from(&entry.latest);
            entry.quiet_until = now + INTERVAL;
            false
        });
    }

    /// For a client that joins.
    pub fn describe(&self, id: TargetId) -> Option<ToClient<'static>> {
        let changes = self.entries.get(&id)?.sent.changes_from(&SharedValues::default());
        Some(ToClient::Values { id, changes })
    }
}
