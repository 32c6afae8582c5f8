//! Hands: how each is set up, where its palm is, how it has moved, and when its poses are sent.

pub mod body;

mod arm;
mod config;
mod fingers;
mod load;
mod motion;
mod pace;
pub mod posing;

pub use arm::{IsClear, MAX_HIDDEN_LENGTH, Route, Trail};
pub use config::{HandConfig, LimitOverrides, Reach};
pub use fingers::{Fingers, PackedFingers};
pub use load::Load;
pub use motion::{HandMotion, HandSample, Palm};
pub use pace::{Pace, PoseSchedule};
