//! What a session reports to the engine around it. Ids are always this peer's own.

use glam::Vec3;

use crate::math::{Adjustment, Pose, SpeedLimits, Velocity};
use crate::net::protocol::Push;
use crate::net::protocol::{
    Action, DebugCommand, DecodeError, MAX_BACKLOG_BYTES, Refusal, ReleaseReason, Stamp, Tombstone,
    Value,
};
use crate::scene::{HandId, PeerId, TargetId};
use crate::usage::Step;

#[derive(Clone, Debug, PartialEq)]
pub enum Event {
    /// This peer's role has changed, or the server's state has arrived: read everything again.
    Resynced,
    /// The target's holders, user, values or resting pose have changed.
    TargetChanged(TargetId),
    /// The target has new motion to show.
    TargetMoved(TargetId),
    /// The hand holds something else.
    HandChanged(HandId),
    /// The end of a request that was made on this peer.
    Answered { hand: HandId, action: Action, target: Option<TargetId>, refusal: Option<Refusal> },
    /// A hold or a use by one of this peer's hands has started or ended.
    Progressed { hand: HandId, target: TargetId, option: String, progress: Progress },
    /// A peer did something that the game's developer should hear about. Once per peer and kind.
    Fault { peer: PeerId, fault: Fault },

    // Only on the server.
    /// A grab has been granted. With `first`, the hand is the target's primary one.
    /// With no `grasp`, the target has been put into the hand from wherever it was.
    GripStarted { target: TargetId, hand: HandId, first: bool, grasp: Option<Grasp> },
    /// A hand is off the target. With `last`, no other is left on it.
    GripEnded {
        target: TargetId,
        hand: HandId,
        last: bool,
        reason: ReleaseReason,
        throw: Option<Throw>,
    },
    /// The grips on the target have just ended, and it is to go to this spot.
    Placed { target: TargetId, hand: HandId, spot: Spot },
    /// The hand has pushed a button in, or with no `push`, has come off it.
    Pressed { target: TargetId, hand: HandId, push: Option<Push> },
    /// The hand used what it holds.
    Used { target: TargetId, hand: HandId },
    /// The use of an option has been granted.
    /// With `is_predicted`, the hand's own peer has shown it already.
    UseStarted { target: TargetId, hand: HandId, option: String, is_predicted: bool },
    /// A granted use has come to its next step.
    UseStepped { target: TargetId, hand: HandId, step: Step },
    /// A developer's command, to be answered under its `id`.
    DebugAsked { peer: PeerId, id: u32, command: DebugCommand },

    // Only on a client.
    /// One of this peer's hands has asked for a use that is to be shown now.
    UsePredicted { target: TargetId, hand: HandId, option: String },
    /// One line of a command's answer. The last has the verdict.
    DebugAnswered { id: u32, text: String, verdict: Option<bool> },
    /// A one-shot event of one of the target's components.
    Announced { target: TargetId, name: String, arguments: Vec<Value> },
    /// The server's level no longer has the target.
    Destroyed { target: TargetId, tombstone: Tombstone },
    /// Some tombstone no longer stands.
    TombstoneEnded,
    /// A target is to be made, or done away with again. The id is the server's.
    RecipeChanged(TargetId),
}

/// Where a hand puts an item down.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Spot {
    /// In world space.
    At(Pose),
    /// A dock.
    In(TargetId),
}

/// Each start is followed by exactly one end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Progress {
    HoldStarted,
    HoldCleared,
    UseStarted,
    UseEnded { interrupted: bool },
}

/// How a hand met its target, in world space.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Grasp {
    /// The palm as its player saw it against the target.
    pub palm: Pose,
    /// The same on the server's copy of the pawn, which is where its later samples go on from.
    pub own_palm: Pose,
    /// What the hand reached with: the palm of a near hand, or where a ray hit.
    pub point: Vec3,
    /// A near hand has met the target with its far reach.
    pub is_distant: bool,
}

impl Grasp {
    /// By a palm that touches the target.
    pub fn at(palm: Pose) -> Self {
        Self { palm, own_palm: palm, point: palm.position, is_distant: false }
    }
}

/// The palm at an intended release, in world space. Its velocity is over the ground.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Throw {
    /// On the clock of the hand's own peer.
    pub stamp: Stamp,
    pub palm: Pose,
    pub adjustment: Adjustment,
    pub velocity: Velocity,
    pub limits: SpeedLimits,
}

impl Throw {
    /// The velocity that the throw gives to an item.
    pub fn at(self, centre_of_mass: Vec3) -> Velocity {
        self.velocity.thrown(centre_of_mass - self.palm.position, self.limits)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Fault {
    #[error(transparent)]
    Unreadable(#[from] DecodeError),
    #[error(
        "it made a request for a hand that it does not control here; the InteractorNode needs the same path and the same multiplayer authority or controller_peer on the server"
    )]
    ForeignHand,
    #[error("it sent more packets, bytes or requests than the limits allow")]
    Flood,
    #[error(
        "it has stopped taking in what it is sent, and is {MAX_BACKLOG_BYTES} bytes behind; it has been disconnected"
    )]
    Stalled,
}
