//! The public classes. Each has its properties and help in `mod.rs`, and its part in the hub beside it.
//!
//! A user's script replaces a node's Rust lifecycle virtuals, so these use notifications alone.
//! Their methods take `Gd<Self>`: a handler may free the node while one of them is running.

mod argument;

mod field;
mod setup;
mod signals;
mod synced;
mod watcher;

mod interactor;

mod grip_point;
mod holders;

mod grab_target;
mod interactable;
mod manipulation;

mod bow;
mod destructible;
mod dock;
mod impact;
mod spear;
mod strike;
mod system;

pub use interactable::InteractableNode;
pub use interactor::InteractorNode;
