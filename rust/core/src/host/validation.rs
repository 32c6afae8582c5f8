//! The checks on a request, in the order in which their refusals are given.

use super::hand::{HostHand, is_plausible};
use super::{Claims, Findings, Request};
use crate::event::{Grasp, Throw};
use crate::ledger::{Capacity, ClaimError};
use crate::protocol::{Intent, Rejection, ReleaseReason};
use crate::scene::{Activity, HandFacts, Scene, TargetId};

/// What an accepted request does.
pub enum Ruling {
    Grab { target: TargetId, capacity: Capacity, grasp: Grasp },
    UseHeld { target: TargetId },
    Interact { target: TargetId, option: String },
    Release { reason: ReleaseReason, throw: Option<Throw> },
}

/// Everything that bears on one request.
pub struct Case<'a> {
    pub request: &'a Request,
    pub findings: &'a Findings,
    pub facts: &'a HandFacts,
    pub state: &'a HostHand,
    pub ledger: &'a Claims,
    pub scene: &'a Scene,
    pub now: f64,
}

/// Timers are sums of ticks, which must not miss an exact interval by a rounding error.
const ROUNDING: f64 = 1e-6;

fn require(condition: bool, otherwise: Rejection) -> Result<(), Rejection> {
    if condition { Ok(()) } else { Err(otherwise) }
}

impl Case<'_> {
    pub fn rule(&self) -> Result<Ruling, Rejection> {
        let hand = self.request.hand;
        let held = self.ledger.held_by(hand);
        match self.request.intent {
            Intent::Grab { target } => {
                let target = self.admit(target)?;
                let capacity = self.findings.capacity;
                let claim = self.ledger.check(target, hand, self.facts.pawn, capacity);
                require(claim != Err(ClaimError::HandBusy), Rejection::HandBusy)?;
                require(claim != Err(ClaimError::Claimed), Rejection::Claimed)?;
                let grasp = self.reach()?;
                require(claim.is_ok() && self.is_available(), Rejection::Unavailable)?;
                Ok(Ruling::Grab { target, capacity, grasp })
            }
            Intent::Interact { target, ref option } => {
                let target = self.admit(target)?;
                if held == Some(target) {
                    require(self.is_available(), Rejection::Unavailable)?;
                    return Ok(Ruling::UseHeld { target });
                }
                require(held.is_none(), Rejection::HandBusy)?;
                require(
                    !self.ledger.is_claimed_by_other(target, self.facts.pawn),
                    Rejection::Claimed,
                )?;
                self.reach()?;
                require(self.is_available(), Rejection::Unavailable)?;
                Ok(Ruling::Interact { target, option: option.clone() })
            }
            Intent::Release { grip, velocity } => {
                require(held.is_some(), Rejection::InvalidTarget)?;
                require(self.is_fresh() && self.state.grip <= grip, Rejection::HandBusy)?;
                require(self.is_available(), Rejection::Unavailable)?;
                // Refusing a bad pose here would leave the item stuck in the hand, so it drops.
                Ok(if !self.request.sample.tracked {
                    Ruling::Release { reason: ReleaseReason::TrackingLost, throw: None }
                } else if !self.has_good_pose() || !velocity.is_finite() {
                    Ruling::Release { reason: ReleaseReason::Cancelled, throw: None }
                } else {
                    let limits = self.facts.limits.speed;
                    let adjustment = self.request.sample.hand.adjustment.unwrap_or_default();
                    let throw =
                        Some(Throw { palm: self.findings.palm, adjustment, velocity, limits });
                    Ruling::Release { reason: ReleaseReason::Released, throw }
                })
            }
        }
    }

    pub fn has_good_pose(&self) -> bool {
        self.findings.in_sight && is_plausible(&self.request.sample, &self.facts.limits)
    }

    /// The checks that grabs and uses share.
    fn admit(&self, target: Option<TargetId>) -> Result<TargetId, Rejection> {
        let interval = self.facts.limits.min_action_interval - ROUNDING;
        let rested = self.state.last_action.is_none_or(|last| self.now - last >= interval);
        require(rested, Rejection::Cooldown)?;
        let target = target.filter(|&target| self.scene.target_paths.contains(target));
        let target = target.ok_or(Rejection::InvalidTarget)?;
        require(self.has_good_pose(), Rejection::InvalidPose)?;
        require(self.is_fresh(), Rejection::HandBusy)?;
        Ok(target)
    }

    fn reach(&self) -> Result<Grasp, Rejection> {
        let point = self.findings.contact.ok_or(Rejection::NotReachable)?;
        Ok(Grasp { palm: self.findings.palm, own_palm: self.findings.own_palm, point })
    }

    fn is_fresh(&self) -> bool {
        self.request.id > self.state.last_request
    }

    fn is_available(&self) -> bool {
        self.findings.available && self.facts.activity == Activity::Running
    }
}
