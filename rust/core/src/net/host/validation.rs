//! The checks on a request, in the order in which their refusals are given.

use super::hand::{HostHand, is_plausible};
use super::uses::{HostHold, HostUse};
use super::{Claims, Request, WorldFacts};
use crate::event::{Grasp, Throw};
use crate::ledger::{Capacity, ClaimError};
use crate::net::protocol::{Holding, Intent, Refusal, Rejection, ReleaseReason};
use crate::scene::{Activity, HandFacts, Scene, TargetId};
use crate::usage::{Offer, Terms, is_long_enough};

/// What an accepted request does.
pub enum Decision {
    Grab { target: TargetId, capacity: Capacity, grasp: Grasp, takes_over: bool },
    UseHeld { target: TargetId },
    Hold { use_time: f64, option: String },
    Use { target: TargetId, offer: Offer },
    SecondPress,
    Release { reason: ReleaseReason, throw: Option<Throw> },
}

/// Everything that bears on one request.
pub struct Case<'a> {
    pub request: &'a Request,
    pub findings: &'a WorldFacts,
    pub facts: &'a HandFacts,
    pub state: &'a HostHand,
    pub hold: Option<&'a HostHold>,
    pub running: Option<&'a HostUse>,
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
    pub fn rule(&self) -> Result<Decision, Refusal> {
        let hand = self.request.hand;
        let held = self.ledger.held_by(hand);
        match self.request.intent {
            Intent::Grab { target, .. } => {
                let target = self.admit(target)?;
                let capacity = self.findings.capacity;
                let claim = self.ledger.check(target, hand, self.facts.pawn, capacity);
                let takes_over = claim == Err(ClaimError::Claimed)
                    && self.findings.hands_over
                    && self.ledger.linked_parent(target).is_none()
                    && self.ledger.user(target).is_none();
                let claim = if takes_over { Ok(()) } else { claim };
                require(
                    claim != Err(ClaimError::HandBusy) && self.hold.is_none(),
                    Rejection::HandBusy,
                )?;
                require(claim != Err(ClaimError::Claimed), Rejection::Claimed)?;
                let grasp = self.reach()?;
                require(claim.is_ok() && self.is_available(), Rejection::Unavailable)?;
                Ok(Decision::Grab { target, capacity, grasp, takes_over })
            }
            Intent::Interact { target, .. } if self.is_second_press(target) => {
                Ok(Decision::SecondPress)
            }
            Intent::Interact { target, ref wish } => {
                let target = self.admit(target)?;
                if held == Some(target) {
                    require(self.is_available(), Rejection::Unavailable)?;
                    return Ok(Decision::UseHeld { target });
                }
                require(self.hold.is_none(), Rejection::HandBusy)?;
                let offer = self.offer(target)?;
                let Offer { option, terms: Terms { use_time, .. } } = offer.clone();
                match (wish.hold, is_long_enough(0.0, use_time)) {
                    (Holding::Begun, _) | (Holding::Unknown, false) => {
                        Ok(Decision::Hold { use_time, option })
                    }
                    (Holding::Needless, false) => Err(Rejection::HoldTooShort.into()),
                    (_, true) => Ok(Decision::Use { target, offer }),
                }
            }
            Intent::Release { grip, velocity } => {
                require(held.is_some(), Rejection::InvalidTarget)?;
                require(self.is_fresh() && self.state.grip <= grip, Rejection::HandBusy)?;
                require(self.is_available(), Rejection::Unavailable)?;
                // Refusing a bad pose here would leave the item stuck in the hand, so it drops.
                Ok(if !self.request.sample.tracked {
                    Decision::Release { reason: ReleaseReason::TrackingLost, throw: None }
                } else if !self.has_good_pose() || !velocity.is_finite() {
                    Decision::Release { reason: ReleaseReason::Cancelled, throw: None }
                } else {
                    let limits = self.facts.limits.speed;
                    let adjustment = self.request.sample.hand.adjustment.unwrap_or_default();
                    let throw = Some(Throw {
                        stamp: self.request.sample.stamp,
                        palm: self.findings.palm,
                        adjustment,
                        velocity,
                        limits,
                    });
                    Decision::Release { reason: ReleaseReason::Released, throw }
                })
            }
        }
    }

    /// Checks a hold again. It was admitted when it began.
    pub fn rule_on_hold(&self, complete: bool) -> Result<Option<Decision>, Refusal> {
        let hold = self.hold.ok_or(Rejection::Cancelled)?;
        let target = self.existing(self.request.intent.target())?;
        if self.findings.paused {
            return Ok(None);
        }
        require(self.has_good_pose(), Rejection::InvalidPose)?;
        let offer = self.offer(target)?;
        let held = hold.timer.elapsed(self.now);
        require(!complete || is_long_enough(held, offer.terms.use_time), Rejection::HoldTooShort)?;
        Ok(complete.then_some(Decision::Use { target, offer }))
    }

    /// What a use of `target` would be, after all the checks that holds go through again.
    fn offer(&self, target: TargetId) -> Result<Offer, Refusal> {
        let hand = self.request.hand;
        let claim = self.ledger.check_use(target, hand, self.facts.pawn);
        let has_room = self.ledger.held_by(hand).is_none() || self.findings.serves_full_hand;
        require(has_room && claim != Err(ClaimError::HandBusy), Rejection::HandBusy)?;
        require(claim != Err(ClaimError::Claimed), Rejection::Claimed)?;
        self.reach()?;
        require(claim.is_ok() && self.is_available(), Rejection::Unavailable)?;
        self.findings.offer.clone()
    }

    /// It needs no good pose: a player who sits must always be able to stand up.
    fn is_second_press(&self, target: Option<TargetId>) -> bool {
        self.is_fresh() && self.running.is_some_and(|running| running.stops_for_press_on(target))
    }

    fn existing(&self, target: Option<TargetId>) -> Result<TargetId, Rejection> {
        let target = target.filter(|&target| self.scene.target_paths.contains(target));
        target.ok_or(Rejection::InvalidTarget)
    }

    pub fn has_good_pose(&self) -> bool {
        self.findings.in_sight && is_plausible(&self.request.sample, &self.facts.limits)
    }

    /// The checks that grabs and uses share.
    fn admit(&self, target: Option<TargetId>) -> Result<TargetId, Rejection> {
        let interval = self.facts.limits.min_action_interval - ROUNDING;
        let rested = self.state.last_action.is_none_or(|last| self.now - last >= interval);
        require(rested, Rejection::Cooldown)?;
        let target = self.existing(target)?;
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
