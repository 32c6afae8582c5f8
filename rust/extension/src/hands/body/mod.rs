//! An `InteractionHandBody`: the shown hand, which stops at solids, pushes, and is seen by areas.
//!
//! Nothing is sent for it. Each peer works it out from its own copy of the hand.

mod pushing;
mod record;
mod surroundings;

pub use record::{BodyConfig, BodyRecord};
