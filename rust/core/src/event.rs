//! What a session reports to the engine around it. Ids are always this peer's own.

use glam::Vec3;

use crate::math::{Adjustment, Pose, SpeedLimits, Velocity};
use crate::net::protocol::{
    Action, DebugCommand, DecodeError, Refusal, ReleaseReason, Stamp, Value,
};
use crate::scene::{HandId, PeerId, TargetId};
use crate::usage::Step;

#[derive(Clone, Debug, PartialEq)]
pub enum Event {
    /// Who decides has changed, or the server's state has arrived: read everything again.
    Resynced,
    /// Its holders, user, values or resting pose are different.
    TargetChanged(TargetId),
    /// It has new motion to show.
    TargetMoved(TargetId),
    /// It holds something else.
    HandChanged(HandId),
    /// The end of a request that was made on this peer.
    Answered {
        hand: HandId,
        action: Action,
        target: Option<TargetId>,
        refusal: Option<Refusal>,
    },
    /// A hold or a use by one of this peer's hands has started or ended.
    Progressed {
        hand: HandId,
        target: TargetId,
        option: String,
        progress: Progress,
    },
    /// A peer did something that the game's developer should hear about. Once a peer and kind.
    Fault {
        peer: PeerId,
        fault: Fault,
    },

    // Only on the server.
    GripStarted {
        target: TargetId,
        hand: HandId,
        first: bool,
        grasp: Grasp,
    },
    GripEnded {
        target: TargetId,
        hand: HandId,
        last: bool,
        reason: ReleaseReason,
        throw: Option<Throw>,
    },
    /// The hand used what it holds.
    Used {
        target: TargetId,
        hand: HandId,
    },
    UseStarted {
        target: TargetId,
        hand: HandId,
        option: String,
    },
    UseStepped {
        target: TargetId,
        hand: HandId,
        step: Step,
    },

    DebugAsked {
        peer: PeerId,
        id: u32,
        command: DebugCommand,
    },

    // Only on a client.
    DebugAnswered {
        id: u32,
        text: String,
        verdict: Option<bool>,
    },
    Announced {
        target: TargetId,
        name: String,
        arguments: Vec<Value>,
    },
    Destroyed {
        target: TargetId,
        owners: u8,
    },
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
    /// What it reached with: the palm of a near hand, or where a ray hit.
    pub point: Vec3,
}

/// The palm's motion at an intended release, in world space.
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
    /// The velocity that it gives to an item.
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
}
