use std::collections::BTreeMap;

use crate::net::protocol::{MAX_NUMBERS, Rejection};
use crate::scene::PathKey;

/// A player's peer can time a cooldown of up to so many seconds by itself.
pub const MAX_QUIET_COOLDOWN: f64 = 1.0;
/// A cooldown of a whole number of ticks must not take one more for a rounding error.
const ROUNDING: f64 = 1e-6;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Cooldown {
    pub seconds: f64,
    /// The player's peer times it too, so clients are not told of a short one. Uses that follow each
    /// other keep its exact rate, whatever the length of a tick.
    pub is_rapid: bool,
}

#[derive(Clone, Debug, Default, PartialEq)]
struct Entry {
    /// Empty on a client.
    option: String,
    uses: u32,
    /// Seconds of cooldown left. In the tick after its end, minus the time that it has been over for.
    cooling: f64,
    is_quiet: bool,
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

    fn entry(&mut self, option: &str) -> &mut Entry {
        self.0
            .entry(key(option))
            .or_insert_with(|| Entry { option: option.into(), ..Entry::default() })
    }

    pub fn count(&mut self, option: &str, max_uses: u32) {
        self.set_uses(option, self.uses(option).saturating_add(1), max_uses);
    }

    pub fn set_uses(&mut self, option: &str, uses: u32, max_uses: u32) {
        let entry = self.entry(option);
        (entry.uses, entry.limited) = (uses, max_uses > 0);
    }

    pub fn cool(&mut self, option: &str, Cooldown { seconds, is_rapid }: Cooldown) {
        let entry = self.entry(option);
        let overdue = if is_rapid { entry.cooling.min(0.0) } else { 0.0 };
        entry.cooling = (seconds + overdue).max(seconds.min(2.0 * ROUNDING));
        entry.is_quiet = is_rapid && seconds <= MAX_QUIET_COOLDOWN;
    }

    /// Whether time changes anything.
    pub fn is_cooling(&self) -> bool {
        self.0.values().any(|entry| entry.cooling != 0.0)
    }

    pub fn advance(&mut self, seconds: f64) {
        for Entry { cooling, .. } in self.0.values_mut() {
            let left = if *cooling > 0.0 { *cooling - seconds } else { 0.0 };
            *cooling = if left.abs() < ROUNDING { 0.0 } else { left };
        }
    }

    /// Each option that has been used, how often, and the seconds until it can be again. On the server.
    pub fn entries(&self) -> impl Iterator<Item = (&str, u32, f64)> {
        self.0.values().map(|entry| (entry.option.as_str(), entry.uses, entry.cooling.max(0.0)))
    }

    /// What a client needs to tell which options are on offer. Empty if all are.
    pub fn to_numbers(&self) -> Vec<u32> {
        let cools = |entry: &Entry| entry.cooling > 0.0 && !entry.is_quiet;
        let relevant = self.0.iter().filter(|(_, entry)| entry.limited || cools(entry));
        let pack = |entry: &Entry| entry.uses.min(u32::MAX >> 1) << 1 | u32::from(cools(entry));
        relevant.flat_map(|(&key, entry)| [key, pack(entry)]).take(MAX_NUMBERS).collect()
    }

    /// A client's copy. Its cooldowns last until the server says otherwise, or time advances.
    pub fn from_numbers(numbers: &[u32]) -> Self {
        let entry = |&[key, packed]: &[u32; 2]| {
            let cooling = f64::from(packed & 1) * f64::MIN_POSITIVE;
            (key, Entry { uses: packed >> 1, cooling, limited: true, ..Entry::default() })
        };
        Self(numbers.as_chunks().0.iter().map(entry).collect())
    }
}
