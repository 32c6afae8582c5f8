//! The engine's side of each mechanism: a record that gathers facts for the rules in
//! `interaction_core::gear`, and carries out their decisions.
//!
//! A node pushes its properties to its record, which never reads the node's class. Changing the
//! engine or another record may call back into a record, so no borrow is held across either.

mod cap;
mod ghost;
mod record;
mod stab;
mod touches;

pub mod bow;
pub mod button;
pub mod destructible;
pub mod dock;
pub mod impact;
pub mod inventory;
pub mod perimeter;
pub mod pusher;
pub mod spear;
pub mod strike;
