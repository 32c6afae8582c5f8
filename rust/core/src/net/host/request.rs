//! What a hand has sent, with its names resolved to the server's ids.

use crate::math::Pose;
use crate::net::protocol::{Intent, ReleaseReason, RequestId, Sample, UseUpdate};
use crate::scene::{HandId, PeerId, TargetId};

#[derive(Clone, Debug)]
pub struct Request {
    pub id: RequestId,
    pub peer: PeerId,
    pub hand: HandId,
    pub sample: Sample,
    pub pawn: Pose,
    pub intent: Intent<TargetId>,
}

#[derive(Debug)]
pub enum Command {
    Request(Request),
    Cancel { grip: RequestId, reason: ReleaseReason },
    UseUpdate(UseUpdate),
    Sample(Sample),
}
