//! What the server keeps for each hold and each granted use.

use super::request::Request;
use crate::net::protocol::RequestId;
use crate::scene::{PeerId, TargetId};
use crate::usage::{ActiveUse, Hold, Interruption};

/// A hold claims nothing, and its request has no answer yet.
#[derive(Debug)]
pub struct HostHold {
    pub request: Request,
    pub timer: Hold,
    /// The button came up after the hold, while the server was still waiting it out.
    pub released: bool,
    pub complete: bool,
    pub reviewed: f64,
    /// When completing the hold was last tried. A paused hold is tried again each tick.
    pub tried: Option<f64>,
}

#[derive(Debug)]
pub struct HostUse {
    pub peer: PeerId,
    pub request: RequestId,
    pub target: TargetId,
    pub active_use: ActiveUse,
}

impl HostUse {
    pub fn stops_for_press_on(&self, target: Option<TargetId>) -> bool {
        target == Some(self.target) && self.active_use.interruption == Interruption::OnSecondPress
    }
}
