//! The enums that games see as numbers. They only ever grow at the end.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Interact,
    Grab,
    Release,
    Stow,
    Equip,
    Place,
    /// A touch on a push button. No signal answers it, so games never see this one.
    Press,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ReleaseReason {
    /// The player let go. No other ending throws.
    Released,
    TrackingLost,
    Cancelled,
    TargetInvalid,
    Recentered,
    HandedOver,
    Stowed,
}

impl ReleaseReason {
    pub fn from_number(number: i64) -> Option<Self> {
        use ReleaseReason::*;
        let all =
            [Released, TrackingLost, Cancelled, TargetInvalid, Recentered, HandedOver, Stowed];
        all.into_iter().find(|&reason| reason as i64 == number)
    }

    /// The reason for an ending that is not a release, whatever its caller claims.
    pub fn forced(self) -> Self {
        if matches!(self, Self::Released | Self::Stowed) { Self::Cancelled } else { self }
    }
}

/// How far a use has come. 0 stands for "no use".
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Phase {
    Holding = 1,
    Pending,
    Moving,
    Acting,
    Ending,
}

/// Why a request was refused, in the order in which the server checks. 0 stands for "accepted".
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Rejection {
    Cooldown = 1,
    InvalidTarget,
    InvalidPose,
    HandBusy,
    Claimed,
    NotReachable,
    Unavailable,
    BadAngle,
    BadSide,
    ConditionFailed,
    HoldTooShort,
    Cancelled,
    NoRoom,
}

pub fn require(condition: bool, otherwise: Rejection) -> Result<(), Rejection> {
    if condition { Ok(()) } else { Err(otherwise) }
}

impl Rejection {
    const SENTENCES: [(Self, &str); 13] = [
        (Self::Cooldown, "Wait a moment."),
        (Self::InvalidTarget, "There is nothing to take or use there."),
        (Self::InvalidPose, "Your hand is blocked or out of range."),
        (Self::HandBusy, "Your hand is busy."),
        (Self::Claimed, "Someone else has it."),
        (Self::NotReachable, "It is out of reach."),
        (Self::Unavailable, "You cannot do that."),
        (Self::BadAngle, "Face it first."),
        (Self::BadSide, "It does not work from this side."),
        (Self::ConditionFailed, "Something is missing."),
        (Self::HoldTooShort, "Hold the button for longer."),
        (Self::Cancelled, "It was cancelled."),
        (Self::NoRoom, "There is no room for it."),
    ];

    /// A sentence for the player. Games use these as translation keys, so they do not change.
    pub fn describe(number: i64) -> Option<&'static str> {
        let found = Self::SENTENCES.into_iter().find(|&(reason, _)| reason as i64 == number);
        found.map(|(_, text)| text)
    }
}
