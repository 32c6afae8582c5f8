//! Geometry and motion, in metres, radians and seconds. −Z is forward and +Y is up.

mod adjustment;
mod ballistic;
mod blend;
mod carry;
mod delay;
mod drive;
mod frame;
mod grip;
mod handle;
mod history;
mod pose;
mod swing;
mod teleport;
mod throw;
mod track;
mod transform;

pub use grip::{PairGrip, Pivot, Placement, Steering};
pub use history::MotionHistory;
pub use pose::Pose;
pub use throw::{SpeedLimits, Velocity};

#[doc(hidden)]
pub use self::{
    adjustment::Adjustment,
    ballistic::Ballistic,
    blend::Blend,
    carry::{Carried, Tug, Wrist},
    delay::Delay,
    drive::{BodyState, Drive, Spring, Strain, Tether, distrust, stop_at_wall, turn_between},
    frame::{Frame, Mooring, yaw_of},
    grip::Slide,
    handle::{Constraint, Handle, HandleGrip},
    history::HandHistory,
    swing::{Bounds, Swing},
    teleport::Teleports,
    track::{Lerp, RemoteClock, Track},
    transform::{Placer, grown, pose_of, scale_of, scaled},
};
