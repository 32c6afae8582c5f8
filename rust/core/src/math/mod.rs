//! Geometry and motion, in metres, radians and seconds. −Z is forward and +Y is up.

mod pose;

mod adjustment;
mod ballistic;
mod blend;
mod throw;
mod track;

mod delay;
mod drive;
mod grip;
mod handle;
mod history;
mod teleport;
mod transform;

pub(crate) use delay::Delay;
pub use grip::{PairGrip, Pivot, Placement, Steering};
pub use history::MotionHistory;
pub use pose::Pose;
pub use throw::{SpeedLimits, Velocity};
pub(crate) use track::{Lerp, RemoteClock, Track};

#[doc(hidden)]
pub use self::{
    adjustment::Adjustment,
    ballistic::Ballistic,
    blend::Blend,
    drive::{BodyState, Drive, Spring, Strain, Tether, distrust, stop_at_wall},
    handle::{Constraint, Handle, HandleGrip},
    history::HandHistory,
    teleport::Teleports,
    transform::{Placer, grown, pose_of, scale_of, scaled},
};
