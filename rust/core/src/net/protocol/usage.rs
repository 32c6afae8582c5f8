//! What a hand and the server say to each other during a use.

use serde::{Deserialize, Serialize};

use super::{MAX_TEXT_BYTES, Rejection, Sample};
use crate::math::Pose;

/// How a hand asks for a use.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct UseRequest {
    /// Empty for the first that is on offer.
    pub option: String,
    pub hold: Holding,
    /// The player does not hold buttons, so a second press stands in for letting go.
    pub latched: bool,
    /// The player's peer shows the use before the answer.
    pub is_predicted: bool,
    /// The cooldown is over on the player's clock, so the server is to wait its own out.
    pub waits: bool,
}

/// Whether the player's peer expects a hold.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Holding {
    /// The peer sees nothing on offer, but may be behind, so the server decides.
    #[default]
    Unknown,
    Needless,
    /// The hold begins now, and a [`UseUpdate::Held`] will end it.
    Begun,
}

/// A change to a hand's latest hold or use. Sent in order with the requests, and never answered.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[allow(clippy::large_enum_variant, reason = "it is copied once, and never stored")]
pub enum UseUpdate {
    /// The hold is complete. The fields are those of a request.
    Held { sample: Sample, pawn: Pose },
    /// The button is up.
    Released,
    /// The pawn is at the approach point.
    Arrived,
    /// The game has ended the hold or the use, whatever its terms.
    Cancelled,
}

/// A reason, and the game's own words for it if it has any.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Refusal {
    pub rejection: Rejection,
    text: String,
}

impl Refusal {
    /// A text that is too long to send is cut short.
    pub fn worded(rejection: Rejection, mut text: String) -> Self {
        text.truncate(text.floor_char_boundary(MAX_TEXT_BYTES));
        Self { rejection, text }
    }

    pub fn text(&self) -> &str {
        &self.text
    }
}

impl From<Rejection> for Refusal {
    fn from(rejection: Rejection) -> Self {
        Self { rejection, text: String::new() }
    }
}

/// What has become of a request. Each gets one of the first three, and a use then its end.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Reply {
    /// Granted, and done.
    Accepted,
    /// Turned down.
    Refused(Refusal),
    /// Granted, and now running.
    UseStarted { option: String },
    /// Follows every `UseStarted`.
    UseEnded { interrupted: bool },
    /// No answer yet: the server has begun a hold that the hand did not know of.
    HoldFor { option: String, seconds: f64 },
}

impl Reply {
    pub(super) fn is_well_formed(&self) -> bool {
        match self {
            Self::Refused(Refusal { text, .. }) | Self::UseStarted { option: text } => {
                text.len() <= MAX_TEXT_BYTES
            }
            Self::HoldFor { option, seconds } => option.len() <= MAX_TEXT_BYTES && *seconds > 0.0,
            Self::Accepted | Self::UseEnded { .. } => true,
        }
    }
}

impl From<Rejection> for Reply {
    fn from(rejection: Rejection) -> Self {
        Self::Refused(rejection.into())
    }
}
