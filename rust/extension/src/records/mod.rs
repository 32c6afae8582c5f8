//! The hub's data: a record for each hand and target, and the lookups that all systems share.

mod blocker;
pub mod field;
pub mod grounds;
mod hand;
pub mod hiding;
mod hub;
mod interactor;
mod link;
mod paths;
mod pawn;
pub mod signals;
pub mod synced;
pub mod tombstones;
pub mod watcher;

pub use blocker::Blocker;
pub use hand::{Chosen, Granted, Hand};
pub use hub::{
    Component, Components, Grabbable, Hub, Member, Notice, Registration, Ride, Schedule, SetAside,
    Target, TargetRef, all_hubs, with_hubs,
};
pub use interaction_core::item::update::Next;
pub use interaction_core::moment::Moment;
pub use interaction_core::search::Attempt;
pub use interactor::{HandExtras, InteractorRecord, ViewPlan};
pub use link::Packet;
