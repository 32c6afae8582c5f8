//! The checks on a request, in the order in which their refusals are given.

use super::hand::{HostHand, is_plausible};
use super::query::WorldFacts;
use super::request::Request;
use super::state::Claims;
use super::use_state::HostUse;
use crate::event::{Grasp, Spot, Throw};
use crate::gear::inventory::{Plan, Slot, SlotView, Switch};
use crate::ledger::{ClaimError, Standing};
use crate::math::{Pose, Velocity};
use crate::net::protocol::Push;
use crate::net::protocol::{
    Holding, Intent, Refusal, Rejection, ReleaseReason, RequestId, Sample, require,
};
use crate::rules::{Grab, may_grab, may_use, may_use_held};
use crate::scene::{Activity, HandFacts, Scene, TargetId};
use crate::usage::{Hold, Offer, is_long_enough};

/// What an accepted request does.
pub enum Decision {
    Grab {
        target: TargetId,
        grasp: Grasp,
        takes_over: bool,
    },
    UseHeld {
        target: TargetId,
    },
    Hold(Offer),
    Use {
        target: TargetId,
        offer: Offer,
    },
    SecondPress,
    Release {
        reason: ReleaseReason,
        throw: Option<Throw>,
    },
    /// Takes a stowed item out of a pouch.
    Draw {
        target: TargetId,
    },
    Switch(Plan),
    Place {
        target: TargetId,
        spot: Spot,
    },
    Press {
        target: TargetId,
        push: Option<Push>,
    },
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
                self.check_rested()?;
                let target = self.check_common(target)?;
                let policy = self.facts.grip_policy;
                require(!self.has_hold, Rejection::HandBusy)?;
                if self.is_in_reached_pouch(target) {
                    self.check_claim(
                        may_grab(Standing { is_stowed: false, ..self.standing(target) }, policy)
                            .err(),
                    )?;
                    return Ok(Decision::Draw { target });
                }
                let claim = may_grab(self.standing(target), policy);
                let grasp = self.check_claim(claim.err())?;
                let takes_over = claim == Ok(Grab::TakesOver);
                Ok(Decision::Grab { target, grasp, takes_over })
            }
            Intent::Interact { target, .. } if self.is_second_press(target) => {
                Ok(Decision::SecondPress)
            }
            Intent::Interact { target, ref options } => {
                let is_self_paced = |offer: &Offer| offer.terms.is_self_paced;
                if !self.facts.offer.as_ref().map_or(self.facts.is_tool, is_self_paced) {
                    self.check_rested()?;
                }
                let target = self.check_common(target)?;
                if held == Some(target) && !self.facts.is_tool {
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
            Intent::Switch { held: expected, switch } => {
                Ok(Decision::Switch(self.plan(switch, expected)?))
            }
            // Coming off a button needs no good pose, or that would stick.
            Intent::Press { target, push: None } => {
                require(self.is_fresh(), Rejection::HandBusy)?;
                Ok(Decision::Press { target: self.existing(target)?, push: None })
            }
            Intent::Press { target, push } => {
                let target = self.check_common(target)?;
                self.check_claim(None)?;
                Ok(Decision::Press { target, push })
            }
            Intent::Place { grip, .. } => {
                let target = self.check_grip(grip)?;
                require(self.has_good_pose(), Rejection::InvalidPose)?;
                require(
                    !self.ledger.is_claimed_by_other(target, self.hand_facts.pawn),
                    Rejection::Claimed,
                )?;
                Ok(Decision::Place { target, spot: Spot::At(self.facts.spot?) })
            }
            Intent::Release { grip, velocity, .. } => {
                let target = self.check_grip(grip)?;

                // Refusing a bad pose here would leave the item stuck in the hand, so it drops.
                Ok(if !tracked {
                    Decision::Release { reason: ReleaseReason::TrackingLost, throw: None }
                } else if !self.has_good_pose() || !velocity.is_finite() {
                    Decision::Release { reason: ReleaseReason::Cancelled, throw: None }
                } else if let Ok(plan) = self.plan(Switch::Stow(None), held) {
                    Decision::Switch(plan)
                } else if let Some(dock) =
                    self.facts.aimed_dock.filter(|_| self.ledger.hands(target).count() == 1)
                {
                    Decision::Place { target, spot: Spot::In(dock) }
                } else {
                    let velocity = self.as_turned_here(velocity);
                    let (palm, limits) = (self.facts.palm, self.hand_facts.limits.speed);
                    let adjustment = pose.adjustment.unwrap_or_default();
                    let throw = Some(Throw { stamp, palm, adjustment, velocity, limits });
                    Decision::Release { reason: ReleaseReason::Released, throw }
                })
            }
        }
    }

    /// What the hand holds, if it may let go of that.
    fn check_grip(&self, grip: RequestId) -> Result<TargetId, Rejection> {
        let held = self.ledger.held_by(self.request.hand).ok_or(Rejection::InvalidTarget)?;
        require(self.is_fresh() && self.state.grip <= grip, Rejection::HandBusy)?;
        require(self.is_available(), Rejection::Unavailable)?;
        Ok(held)
    }

    /// A ship has turned on since the thrower saw it.
    fn as_turned_here(&self, Velocity { linear, angular }: Velocity) -> Velocity {
        let here = self.facts.pawn_aboard.filter(|_| self.request.pawn.is_valid());
        let turn = here.map_or(Pose::IDENTITY, |here| here * self.request.pawn.inverse()).rotation;
        Velocity { linear: turn * linear, angular: turn * angular }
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
        let standing = self.standing(target);
        let claim = if self.facts.is_tool {
            may_use_held(standing)
        } else {
            may_use(standing, self.facts.serves_full_hand)
        };
        self.check_claim(claim.err())?;
        let offer = self.facts.offer.clone()?;
        require(offer.terms.for_holder == standing.holds_target, Rejection::Unavailable)?;
        Ok(offer)
    }

    /// No pose is checked: what a player owns is always within their reach.
    fn plan(&self, switch: Switch, expected: Option<TargetId>) -> Result<Plan, Rejection> {
        let held = self.ledger.held_by(self.request.hand);
        let inventory =
            self.facts.inventory.filter(|_| self.hand_facts.activity == Activity::Running);
        let inventory = inventory.ok_or(Rejection::Unavailable)?;
        require(self.is_fresh(), Rejection::HandBusy)?;
        require(held == expected || matches!(switch, Switch::Equip(_)), Rejection::InvalidTarget)?;
        let plan = inventory.plan(self, switch, held, self.facts.storable)?;
        if let Some((item, _)) = plan.stows {
            require(
                !self.ledger.is_claimed_by_other(item, self.hand_facts.pawn),
                Rejection::Claimed,
            )?;
        }
        if let Some(item) = plan.holds.filter(|&item| Some(item) != held) {
            require(
                self.running.is_none_or(|running| Some(running.target) == held),
                Rejection::HandBusy,
            )?;
            require(
                self.ledger.is_stowed(item) && self.facts.equippable == Some(item),
                Rejection::Unavailable,
            )?;
        }
        Ok(plan)
    }

    fn is_in_reached_pouch(&self, target: TargetId) -> bool {
        let both = self.slot_of(target).zip(self.facts.inventory);
        self.ledger.is_stowed(target)
            && both.is_some_and(|(slot, pouch)| slot.inventory == pouch.id)
    }

    fn check_rested(&self) -> Result<(), Rejection> {
        require(self.state.is_rested(self.now, &self.hand_facts.limits), Rejection::Cooldown)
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
        let WorldFacts { palm, own_palm, is_distant, .. } = *self.facts;
        Ok(Grasp { palm, own_palm, point, is_distant })
    }

    pub fn is_fresh(&self) -> bool {
        self.request.id > self.state.last_request
    }

    fn is_available(&self) -> bool {
        self.facts.available && self.hand_facts.activity == Activity::Running
    }
}

impl SlotView for Validator<'_> {
    fn item_in(&self, slot: Slot) -> Option<TargetId> {
        self.ledger.slots().item_in(slot).filter(|&item| self.scene.target_paths.contains(item))
    }

    fn slot_of(&self, item: TargetId) -> Option<Slot> {
        Some(self.ledger.slots().of(item)?.slot)
    }
}
