//! The public classes: properties, help, and a few lines of delegation.
//!
//! A user's script replaces a node's Rust lifecycle virtuals, so these use notifications alone.
//! Their methods take `Gd<Self>`: a handler may free the node while one of them is running.

mod component;

mod bow;
mod climbable;
mod destructible;
mod dock;
mod grab_target;
pub mod grip_point;
mod hand_body;
mod hand_modifier;
mod impact;
mod interactable;
mod interactor;
mod inventory;
mod manipulation;
mod push_button;
mod pusher;
mod spear;
mod strike;
mod system;
