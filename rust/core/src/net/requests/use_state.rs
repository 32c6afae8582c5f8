//! What the controlling peer keeps for a hand's hold and use.

use crate::event::{Event, Progress};
use crate::net::protocol::RequestId;
use crate::scene::{HandId, TargetId};

/// The target and option that a request is for.
#[derive(Debug)]
pub struct RequestedUse {
    pub request: RequestId,
    pub target: TargetId,
    pub option: String,
}

impl RequestedUse {
    pub fn event(&self, hand: HandId, progress: Progress) -> Event {
        Event::Progressed { hand, target: self.target, option: self.option.clone(), progress }
    }
}

/// A hold lasts until its request is answered.
#[derive(Debug)]
pub struct OwnHold {
    pub requested: RequestedUse,
    pub started: f64,
    pub elapsed: f64,
    pub use_time: f64,
    /// The server has been told that the hold is complete.
    pub reported: bool,
}

impl OwnHold {
    pub fn progress(&self) -> f64 {
        if self.reported { 1.0 } else { (self.elapsed / self.use_time).min(1.0) }
    }
}

#[derive(Debug, Default)]
pub struct Usage {
    pub hold: Option<OwnHold>,
    pub running: Option<RequestedUse>,
    pub arrived: bool,
    /// The option that is asked for again and again, until the button comes up.
    pub repeat: Option<(TargetId, String)>,
    /// The button has not come up since the last request.
    pub(super) pressed: bool,
}

/// A use that this client shows before the server's state has it.
#[derive(Debug)]
pub struct PredictedUse {
    pub requested: RequestedUse,
    pub stage: PredictionStage,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PredictionStage {
    /// Nothing is shown until the hold is complete.
    Holding,
    Asked,
    /// The server's state has what the use does as it acts, but not what it does as it ends.
    Running,
}
