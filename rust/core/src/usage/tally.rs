use std::collections::BTreeMap;

use crate::net::protocol::{MAX_NUMBERS, Rejection};
use crate::scene::PathKey;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Entry {
    uses: u32,
    /// Seconds of cooldown left.
    cooling: f64,
    /// Whether the count matters to what is on offer.
    limited: bool,
}

/// How often each option of one target has been used, and which are cooling down.
///
/// Options go by a hash of their id, so that the tally has a bounded size on the wire.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tally(BTreeMap<u32, Entry>);

fn key(option: &str) -> u32 {
    PathKey::of(option).folded()
}

impl Tally {
    pub fn uses(&self, option: &str) -> u32 {
        self.0.get(&key(option)).map_or(0, |entry| entry.uses)
    }

    /// A `max_uses` of 0 is no limit.
    pub fn check(&self, option: &str, max_uses: u32) -> Result<(), Rejection> {
        match self.0.get(&key(option)) {
            Some(entry) if (1..=entry.uses).contains(&max_uses) => Err(Rejection::Unavailable),
            Some(entry) if entry.cooling > 0.0 => Err(Rejection::Cooldown),
            _ => Ok(()),
        }
    }

    pub fn count(&mut self, option: &str, max_uses: u32) {
        let entry = self.0.entry(key(option)).or_default();
        (entry.uses, entry.limited) = (entry.uses.saturating_add(1), max_uses > 0);
    }

    pub fn cool(&mut self, option: &str, seconds: f64) {
        self.0.entry(key(option)).or_default().cooling = seconds;
    }

    pub fn is_cooling(&self) -> bool {
        self.0.values().any(|entry| entry.cooling > 0.0)
    }

    pub fn advance(&mut self, seconds: f64) {
        self.0.values_mut().for_each(|entry| entry.cooling = (entry.cooling - seconds).max(0.0));
    }

    /// What a client needs to tell which options are on offer. Empty if all are.
    pub fn to_numbers(&self) -> Vec<u32> {
        let relevant = self.0.iter().filter(|(_, entry)| entry.limited || entry.cooling > 0.0);
        let pack =
            |entry: &Entry| entry.uses.min(u32::MAX >> 1) << 1 | u32::from(entry.cooling > 0.0);
        relevant.flat_map(|(&key, entry)| [key, pack(entry)]).take(MAX_NUMBERS).collect()
    }

    /// A client's copy. Its cooldowns last until the server says otherwise, or time advances.
    pub fn from_numbers(numbers: &[u32]) -> Self {
        let entry = |&[key, packed]: &[u32; 2]| {
            let cooling = f64::from(packed & 1) * f64::MIN_POSITIVE;
            (key, Entry { uses: packed >> 1, cooling, limited: true })
        };
        Self(numbers.as_chunks().0.iter().map(entry).collect())
    }
}
