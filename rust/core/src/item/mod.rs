//! Items: what state each is in, what moves it, and every change between those.
//!
//! An [`Item`] is the same type on the server and on clients. The engine wraps one in a [`Step`],
//! calls one of the functions below, and applies the [`Effect`]s that come out. A step reads the
//! engine through [`World`], and never changes it.

pub mod state;

mod aboard;
mod bones;
mod carrier;
mod carriers;
mod clearance;
mod grips;
mod ground;
mod lead;
mod locks;
mod machine;
mod prediction;
mod recoil;
mod springs;
mod step;
mod travel;
mod world;

pub mod aside;
pub mod describing;
pub mod following;
pub mod handles;
pub mod holding;
pub mod leading;
pub mod mounting;
pub mod placing;
pub mod playback;
pub mod points;
pub mod predicting;
pub mod pulling;
pub mod saving;
pub mod sticking;
pub mod stowing;
pub mod swinging;
mod trace;
pub mod update;
pub mod velocity;

pub use aboard::Ground;
pub use bones::MAX_BONES;
pub use clearance::{Clearance, Touch};
pub use grips::{Contact, Grip, Grips, is_scale};
pub use locks::AxisLocks;
pub use machine::{Item, Mount, Mover, Smoothing};
pub use state::{Attachment, Driver, GroundName, ItemRecord, ItemState};
pub use step::Step;
pub use world::{
    Anchor, DrivenHandle, Effect, Effects, FreeFall, Freedom, GripPointSample, Jointing, Overlap,
    Sequel, Support, World,
};
