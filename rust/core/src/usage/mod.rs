//! The rules of using a thing: what is on offer, from where, how long it is held, and how it runs.

mod active_use;
mod approach;
mod hold;
mod offer;
mod sides;
mod tally;

pub use active_use::{ActiveUse, Step};
pub use approach::stride;
pub use hold::{Hold, is_long_enough};
pub use offer::{Interruption, Offer, Terms, pick};
pub use sides::Sides;
pub use tally::{Cooldown, MAX_QUIET_COOLDOWN, Tally};
