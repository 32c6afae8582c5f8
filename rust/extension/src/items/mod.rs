//! The engine's side of what can be held. The rules are in the core's `item`.

mod apply;
mod body;
mod component;
mod copies;
mod grab_target;
mod holders;
mod mechanisms;
mod origin;
mod owners;
pub mod problems;
mod put_away;
mod record;
mod sample;

pub use apply::ItemRef;
pub use component::show_state;
pub use copies::restore_early;
pub use grab_target::GrabTargetRecord;
pub use mechanisms::attach;
pub use owners::{carrying_hand, pawn_with};
pub use record::{ManipulationConfig, ManipulationRecord};
