//! Why a target will not have a attempt, worded for the game's developer.

use interaction_core::tags::Mismatch;

#[derive(Debug, thiserror::Error)]
pub enum Blocker {
    #[error(
        "It has no ManipulationNode or GrabTargetNode to be taken by, or no InteractableNode to be used by. Add one under it."
    )]
    NotOffered,
    #[error(
        "It is paused or disabled, or about to be freed. Check its process_mode and the tree's pause."
    )]
    NotRunning,
    #[error(
        "The hand's filter turns it down: {0}. Change the target, or the hand's required_tags, blocked_tags or required_groups."
    )]
    Filtered(Mismatch),
    #[error("Its {0} is off. Turn that on, on the server.")]
    TurnedOff(&'static str),
    #[error("Its ManipulationNode is wrongly set up. {0}")]
    SetUp(String),
    #[error("This pawn has a hand on it already, and its profile's maximum_hands is 1.")]
    OneHandEach,
    #[error("It is seated in the locked Dock \"{0}\". Set its locked to false on the server.")]
    Locked(String),
    #[error("It carries this hand, so it cannot be carried by it.")]
    CarriesHand,
    #[error(
        "No GripPoint is free for this hand. Check their allowed_hand, allow_first_hand, allow_second_hand and socket."
    )]
    NoGripPoint,
    #[error(
        "The hand meets it {distance:.2} m from the GripPoint \"{name}\", whose radius is {radius:.2} m. Reach nearer, or raise that."
    )]
    FarFromGripPoint { name: String, distance: f32, radius: f32 },
    #[error("Its script's {0}() said no.")]
    Vetoed(&'static str),
}

impl Blocker {
    pub fn unless(self, condition: bool) -> Result<(), Self> {
        if condition { Ok(()) } else { Err(self) }
    }
}
