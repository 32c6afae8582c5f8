//! Items: what state each is in, what moves it, and every change between those.
//!
//! An [`Item`] is the same type on the server and on clients. The engine wraps one in a [`Step`],
//! calls one of the functions below, and applies the [`Effect`]s that come out. A step reads the
//! engine through [`World`], and never changes it.

pub mod state;

mod clearance;
mod grips;
mod locks;
mod machine;
mod prediction;
mod recoil;
mod step;
mod travel;
mod world;

pub mod aside;
pub mod describing;
pub mod handles;
pub mod holding;
pub mod mounting;
pub mod playback;
pub mod predicting;
pub mod pulling;
pub mod saving;
pub mod stowing;
pub mod update;

pub use clearance::{Clearance, Touch};
pub use grips::{Grip, Grips, is_scale};
pub use locks::AxisLocks;
pub use machine::{Item, Mount, Mover, Smoothing};
pub use state::{Attachment, Driver, ItemRecord, ItemState};
pub use step::Step;
pub use world::{Anchor, Effect, Effects, FreeFall, GripPointSample, Jointing, Sequel, World};
