//! Geometry and motion, in metres, radians and seconds. −Z is forward and +Y is up.

mod pose;

mod adjustment;
mod ballistic;
mod blend;
mod throw;
mod track;

mod bow;
mod delay;
mod drive;
mod episodes;
mod flight;
mod grip;
mod handle;
mod history;
mod impact;
mod strike;
mod teleport;

#[doc(hidden)]
pub use adjustment::Adjustment;
#[doc(hidden)]
pub use ballistic::Ballistic;
#[doc(hidden)]
pub use blend::Blend;
#[doc(hidden)]
pub use bow::{Bowstring, Draw};
pub(crate) use delay::Delay;
#[doc(hidden)]
pub use drive::{BodyState, Drive, Spring, Strain, Tether, distrust, stop_at_wall};
#[doc(hidden)]
pub use episodes::Episodes;
#[doc(hidden)]
pub use flight::{Barb, Surface, rebound, weathervane};
pub use grip::{PairGrip, Pivot, Placement, Steering};
#[doc(hidden)]
pub use handle::{Constraint, Handle, HandleGrip};
#[doc(hidden)]
pub use history::HandHistory;
pub use history::MotionHistory;
#[doc(hidden)]
pub use impact::{RunUp, closing_speed, impact_damage, impulse};
pub use pose::Pose;
#[doc(hidden)]
pub use strike::{Stroke, Swing, edge_points};
#[doc(hidden)]
pub use teleport::Teleports;
pub use throw::{SpeedLimits, Velocity};
pub(crate) use track::{Lerp, RemoteClock, Track};
