//! The checks on a request, in the order in which their refusals are given.

use super::hand::{HostHand, is_plausible};
use super::query::WorldFacts;
use super::request::Request;
use super::state::Claims;
use super::use_state::HostUse;
use crate::event::{Grasp, Throw};
use crate::ledger::{Capacity, ClaimError, Standing};
use crate::net::protocol::{Holding, Intent, Refusal, Rejection, ReleaseReason, Sample, require};
use crate::rules::{Grab, may_grab, may_use};
use crate::scene::{Activity, HandFacts, Scene, TargetId};
use crate::usage::{Hold, Offer, is_long_enough};

/// What an accepted request does.
pub enum Decision {
    Grab { target: TargetId, capacity: Capacity, grasp: Grasp, takes_over: bool },
    UseHeld { target: TargetId },
    Hold(Offer),
    Use { target: TargetId, offer: Offer },
    SecondPress,
    Release { reason: ReleaseReason, throw: Option<Throw> },
}

/// Everything that is needed to validate one request.
pub struct Validator<'a> {
    pub request: &'a Request,
    pub facts: &'a WorldFacts,
    pub hand_facts: &'a HandFacts,
    pub state: &'a HostHand,
    pub has_hold: bool,
    pub running: Option<&'a HostUse>,
    pub ledger: &'a Claims,
    pub scene: &'a Scene,
    pub now: f64,
}

impl Validator<'_> {
    pub fn validate(&self) -> Result<Decision, Refusal> {
        let Request { hand, sample: Sample { stamp, hand: pose, tracked, .. }, .. } = *self.request;
        let held = self.ledger.held_by(hand);
        match self.request.intent {
            Intent::Grab { target, .. } => {
                let target = self.check_common(target)?;
                let policy = self.facts.grip_policy;
                require(!self.has_hold, Rejection::HandBusy)?;
                let claim = may_grab(self.standing(target), policy);
                let grasp = self.check_claim(claim.err())?;
                let takes_over = claim == Ok(Grab::TakesOver);
                Ok(Decision::Grab { target, capacity: policy.capacity, grasp, takes_over })
            }
            Intent::Interact { target, .. } if self.is_second_press(target) => {
                Ok(Decision::SecondPress)
            }
            Intent::Interact { target, ref options } => {
                let target = self.check_common(target)?;
                if held == Some(target) {
                    require(self.is_available(), Rejection::Unavailable)?;
                    return Ok(Decision::UseHeld { target });
                }
                require(!self.has_hold, Rejection::HandBusy)?;
                let offer = self.offer(target)?;
                match (options.hold, is_long_enough(0.0, offer.terms.use_time)) {
                    (Holding::Begun, _) | (Holding::Unknown, false) => Ok(Decision::Hold(offer)),
                    (Holding::Needless, false) => Err(Rejection::HoldTooShort.into()),
                    (_, true) => Ok(Decision::Use { target, offer }),
                }
            }
            Intent::Release { grip, velocity } => {
                require(held.is_some(), Rejection::InvalidTarget)?;
                require(self.is_fresh() && self.state.grip <= grip, Rejection::HandBusy)?;
                require(self.is_available(), Rejection::Unavailable)?;
                // Refusing a bad pose here would leave the item stuck in the hand, so it drops.
                Ok(if !tracked {
                    Decision::Release { reason: ReleaseReason::TrackingLost, throw: None }
                } else if !self.has_good_pose() || !velocity.is_finite() {
                    Decision::Release { reason: ReleaseReason::Cancelled, throw: None }
                } else {
                    let (palm, limits) = (self.facts.palm, self.hand_facts.limits.speed);
                    let adjustment = pose.adjustment.unwrap_or_default();
                    let throw = Some(Throw { stamp, palm, adjustment, velocity, limits });
                    Decision::Release { reason: ReleaseReason::Released, throw }
                })
            }
        }
    }

    /// Checks a hold again, without the checks that only its start needs.
    pub fn validate_hold(&self, hold: Hold, complete: bool) -> Result<Option<Decision>, Refusal> {
        let target = self.existing(self.request.intent.target())?;
        if self.facts.paused {
            return Ok(None);
        }
        require(self.has_good_pose(), Rejection::InvalidPose)?;
        let offer = self.offer(target)?;
        let held = hold.elapsed(self.now);
        require(!complete || is_long_enough(held, offer.terms.use_time), Rejection::HoldTooShort)?;
        Ok(complete.then_some(Decision::Use { target, offer }))
    }

    /// What a use of `target` would be, after all the checks that holds go through again.
    fn offer(&self, target: TargetId) -> Result<Offer, Refusal> {
        self.check_claim(may_use(self.standing(target), self.facts.serves_full_hand).err())?;
        self.facts.offer.clone()
    }

    fn standing(&self, target: TargetId) -> Standing {
        self.ledger.standing(target, self.request.hand, self.hand_facts.pawn)
    }

    /// A second press needs no good pose: a player who sits must always be able to stand up.
    fn is_second_press(&self, target: Option<TargetId>) -> bool {
        self.is_fresh() && self.running.is_some_and(|running| running.stops_for_press_on(target))
    }

    fn existing(&self, target: Option<TargetId>) -> Result<TargetId, Rejection> {
        let target = target.filter(|&target| self.scene.target_paths.contains(target));
        target.ok_or(Rejection::InvalidTarget)
    }

    pub fn has_good_pose(&self) -> bool {
        self.facts.in_sight && is_plausible(&self.request.sample, &self.hand_facts.limits)
    }

    /// The checks that grabs and uses share.
    fn check_common(&self, target: Option<TargetId>) -> Result<TargetId, Rejection> {
        require(self.state.is_rested(self.now, &self.hand_facts.limits), Rejection::Cooldown)?;
        let target = self.existing(target)?;
        require(self.has_good_pose(), Rejection::InvalidPose)?;
        require(self.is_fresh(), Rejection::HandBusy)?;
        Ok(target)
    }

    /// Ranks what the ledger has against a claim among the checks of reach and availability.
    fn check_claim(&self, objection: Option<ClaimError>) -> Result<Grasp, Rejection> {
        require(objection != Some(ClaimError::HandBusy), Rejection::HandBusy)?;
        require(objection != Some(ClaimError::Claimed), Rejection::Claimed)?;
        let point = self.facts.contact.ok_or(Rejection::NotReachable)?;
        require(objection.is_none() && self.is_available(), Rejection::Unavailable)?;
        Ok(Grasp { palm: self.facts.palm, own_palm: self.facts.own_palm, point })
    }

    pub fn is_fresh(&self) -> bool {
        self.request.id > self.state.last_request
    }

    fn is_available(&self) -> bool {
        self.facts.available && self.hand_facts.activity == Activity::Running
    }
}
