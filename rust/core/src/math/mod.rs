//! Geometry and motion, in metres, radians and seconds. −Z is forward and +Y is up.

mod blend;
mod pose;
mod throw;
mod track;

#[doc(hidden)]
pub use blend::Blend;
pub use pose::Pose;
pub use throw::{SpeedLimits, Velocity};
pub(crate) use track::{RemoteClock, Track};
