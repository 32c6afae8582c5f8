//! The engine's side of what can be held. The rules are in the core's `item`.

mod aboard;
mod apply;
mod body;
mod component;
mod copies;
mod grab_target;
mod holders;
mod knocks;
mod mechanisms;
mod origin;
mod owners;
pub mod problems;
mod put_away;
mod ragdoll;
mod record;
mod sample;
mod surroundings;

pub use aboard::{catch_up_with_grounds, restore_conveyed};
pub use apply::ItemRef;
pub use component::show_state;
pub use copies::restore_early;
pub use grab_target::GrabTargetRecord;
pub use mechanisms::attach;
pub use owners::{carrying_hand, pawn_with};
pub use record::{ManipulationConfig, ManipulationRecord};
