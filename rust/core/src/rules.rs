//! Whether a hand may take or use a target, going by the claims on both.
//!
//! The server's validation, focus, prediction and `explain()` all ask here.

use crate::ledger::{Capacity, ClaimError, Claimant, Standing};

/// Timers are sums of ticks, which must not miss an exact interval by a rounding error.
const ROUNDING: f64 = 1e-6;

/// How a target shares itself among hands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GripPolicy {
    pub capacity: Capacity,
    /// Another pawn may take the target from the hands that hold it.
    pub hands_over: bool,
    /// A pawn's hand may take a full target from its other hand.
    pub swaps: bool,
    /// A near hand may take the target with its far reach.
    pub from_afar: bool,
}

impl GripPolicy {
    pub const ONE_HAND: Self =
        Self { capacity: Capacity::OneHand, hands_over: false, swaps: false, from_afar: true };
}

/// What an allowed grab does to the hands that are on the target already.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Grab {
    Joins,
    TakesOver,
    /// The hand joins, and the target then ends the grip of the same pawn's other hand.
    Swaps,
}

pub fn may_grab(standing: Standing, policy: GripPolicy) -> Result<Grab, ClaimError> {
    let only_held =
        standing.reserved_by.is_none() && standing.used_by.is_none() && !standing.is_stowed;
    match standing.check_claim(policy.capacity) {
        Err(ClaimError::Claimed) if policy.hands_over && only_held => Ok(Grab::TakesOver),
        Err(ClaimError::Full) if policy.swaps && standing.own_holders > 0 => Ok(Grab::Swaps),
        verdict => verdict.map(|()| Grab::Joins),
    }
}

/// `serves_full_hand` says that the option is for a hand that holds something else.
pub fn may_use(standing: Standing, serves_full_hand: bool) -> Result<(), ClaimError> {
    if standing.holds_target || (standing.hand_holds && !serves_full_hand) {
        return Err(ClaimError::HandBusy);
    }
    standing.check_use()
}

/// For an option of the item in the hand, which other pawns may be holding too.
pub fn may_use_held(standing: Standing) -> Result<(), ClaimError> {
    if standing.holds_target {
        Standing { held_by: None, ..standing }.check_use()
    } else {
        Err(ClaimError::HandBusy)
    }
}

/// Whether a hand that last acted at `last_action` may act again.
pub fn is_rested(last_action: Option<f64>, now: f64, min_action_interval: f64) -> bool {
    last_action.is_none_or(|last| now - last >= min_action_interval - ROUNDING)
}

/// Whether a grab by this hand would be the target's first grip: nobody holds the target, or the
/// grab takes it over.
pub fn is_first_grip(standing: Standing, policy: GripPolicy) -> bool {
    standing.held_by.is_none_or(|holder| policy.hands_over && holder == Claimant::Other)
}
