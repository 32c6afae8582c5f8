//! Commits what validation has allowed, and answers the request.

use super::query::{Provisional, QueryKind, WorldFacts, WorldQuery};
use super::request::{Command, Request};
use super::state::Host;
use super::validation::{Decision, Validator};
use crate::event::Event;
use crate::net::protocol::{Intent, Refusal, Rejection, ReleaseReason, Reply, Sample, UseUpdate};
use crate::rules::GripPolicy;
use crate::scene::{Scene, TargetId};

/// Without a footing that the server's copy of the pawn contradicts.
fn as_believed(mut sample: Sample, facts: &WorldFacts) -> Sample {
    sample.hand.footing.take_if(|_| facts.pawn_aboard.is_none());
    sample
}

impl Host {
    pub fn conclude(
        &mut self,
        query: WorldQuery,
        facts: &WorldFacts,
        scene: &Scene,
        now: f64,
    ) -> Option<Provisional> {
        let (request, decision) = match query.kind {
            QueryKind::Sample(hand, sample) => {
                self.note_sample(
                    hand,
                    as_believed(sample, facts),
                    query.plausible && facts.in_sight,
                    scene,
                    now,
                );
                return None;
            }
            QueryKind::Request(request) => {
                // A script may have freed or reassigned the hand while the world was being asked.
                let Some(validator) = self.validator(&request, facts, scene, now) else {
                    self.reply(request.peer, request.id, Rejection::Cancelled.into());
                    return None;
                };
                let (decision, good_pose) = (validator.validate(), validator.has_good_pose());
                let is_fresh = validator.is_fresh();
                if self.puts_off(&request, &decision, now) {
                    self.commands.push_front((request.hand, Command::Request(request)));
                    return None;
                }
                if is_fresh {
                    self.hands.entry(request.hand).or_default().last_request = request.id;
                    self.note_sample(
                        request.hand,
                        as_believed(request.sample, facts),
                        good_pose,
                        scene,
                        now,
                    );
                }
                (request, decision)
            }
            QueryKind::OpenHold(ref request) | QueryKind::CompleteHold(ref request) => {
                // A script may have ended the hold while the world was being asked.
                let timer = self.holds.get(&request.hand)?.timer;
                let validator = self.validator(request, facts, scene, now)?;
                let decision = validator.validate_hold(timer, !query.is_review()).transpose()?;
                let hold = self.holds.remove(&request.hand)?;
                if hold.released && decision.is_ok() {
                    let release = Command::UseUpdate(UseUpdate::Released);
                    self.commands.push_front((request.hand, release));
                }
                (hold.request, decision)
            }
        };
        self.commit(request, decision, scene, now)
    }

    /// Shots that the link has bunched up are spread out again, instead of refused.
    fn puts_off(
        &mut self,
        request: &Request,
        decision: &Result<Decision, Refusal>,
        now: f64,
    ) -> bool {
        let state = self.hands.entry(request.hand).or_default();
        let waits = matches!(&request.intent, Intent::Interact { options, .. } if options.waits)
            && decision.as_ref().is_err_and(|refusal| refusal.rejection == Rejection::Cooldown)
            && state.wait(now);
        state.queued += usize::from(waits);
        state.waited = state.waited.filter(|_| waits);
        waits
    }

    /// Puts an item out of an inventory into the requesting hand.
    fn take_out(
        &mut self,
        request: &Request,
        item: TargetId,
        own: Option<TargetId>,
        scene: &Scene,
    ) -> Reply {
        let taker = scene.hands.get(&request.hand).map(|hand| (request.hand, hand.facts.pawn));
        if taker.is_none_or(|taker| self.give(item, taker, GripPolicy::ONE_HAND, own).is_err()) {
            return Rejection::Unavailable.into();
        }
        self.hands.entry(request.hand).or_default().grip = request.id;
        Reply::Accepted
    }

    fn commit(
        &mut self,
        request: Request,
        decision: Result<Decision, Refusal>,
        scene: &Scene,
        now: f64,
    ) -> Option<Provisional> {
        let hand = request.hand;
        let reply = match decision {
            Ok(Decision::Grab { target, grasp, takes_over }) => {
                if takes_over {
                    self.end_grips_on(target, ReleaseReason::HandedOver);
                }
                let pawn = scene.hands.get(&hand)?.facts.pawn;
                self.ledger.add_holder(target, hand, pawn);
                self.hands.entry(hand).or_default().grip = request.id;
                return Some(Provisional { hand, target, grasp: Some(grasp), request });
            }
            Ok(Decision::UseHeld { target }) => {
                return Some(Provisional { hand, target, grasp: None, request });
            }
            Ok(Decision::Hold(offer)) => {
                self.begin_hold(request, offer, now);
                return None;
            }
            Ok(Decision::Draw { target }) => {
                self.hands.entry(hand).or_default().last_action = Some((now, request.sample.stamp));
                self.take_out(&request, target, None, scene)
            }
            Ok(Decision::Switch(plan)) => {
                match plan.stows {
                    Some((item, slot)) if plan.puts_away().is_some() => self.stow(item, slot),
                    Some((item, slot)) => {
                        self.assign(item, slot, scene.hands.get(&hand)?.facts.pawn)
                    }
                    None => {}
                }
                match plan.holds.and_then(|item| Some((item, self.ledger.slots().of(item)?.slot))) {
                    Some((item, slot)) if self.ledger.is_stowed(item) => {
                        self.take_out(&request, item, Some(slot.inventory), scene)
                    }
                    _ => Reply::Accepted,
                }
            }
            Ok(Decision::Use { target, offer }) => {
                if !offer.terms.is_self_paced {
                    self.hands.entry(hand).or_default().last_action =
                        Some((now, request.sample.stamp));
                }
                self.begin_use(&request, target, offer, &scene.hands.get(&hand)?.facts);
                return None;
            }
            Ok(Decision::SecondPress) => {
                self.cancel_use(hand);
                Reply::Accepted
            }
            Ok(Decision::Release { reason, throw }) => {
                self.end_grip(hand, reason, throw);
                Reply::Accepted
            }
            Ok(Decision::Place { target, spot }) => {
                self.put_down(target, hand, spot);
                Reply::Accepted
            }
            Ok(Decision::Press { target, push }) => {
                self.events.push_back(Event::Pressed { target, hand, push });
                Reply::Accepted
            }
            Err(refusal) => Reply::Refused(refusal),
        };
        self.reply(request.peer, request.id, reply);
        None
    }

    pub fn confirm(&mut self, provisional: Provisional, agreed: bool, now: f64) {
        let Provisional { hand, target, grasp, request } = provisional;
        let holds = self.ledger.held_by(hand) == Some(target);
        let rejection = match grasp {
            // The target's script has ended the grip that it was being asked about.
            Some(_) if !holds => Some(Rejection::Cancelled),
            Some(grasp) if agreed => {
                let first = self.ledger.hands(target).next() == Some(hand);
                self.hands.entry(hand).or_default().track.skip_to(request.sample.stamp.seconds());
                self.events.push_back(Event::GripStarted {
                    target,
                    hand,
                    first,
                    grasp: Some(grasp),
                });
                self.holders_changed(target, hand);
                None
            }
            Some(_) => {
                self.ledger.release(hand);
                self.holders_changed(target, hand);
                Some(Rejection::Unavailable)
            }
            None if agreed => {
                self.events.push_back(Event::Used { target, hand });
                None
            }
            None => Some(Rejection::Unavailable),
        };
        if let Some(state) = self.hands.get_mut(&hand).filter(|_| rejection.is_none()) {
            state.last_action = Some((now, request.sample.stamp));
        }
        self.reply(request.peer, request.id, rejection.map_or(Reply::Accepted, Reply::from));
    }

    fn validator<'a>(
        &'a self,
        request: &'a Request,
        facts: &'a WorldFacts,
        scene: &'a Scene,
        now: f64,
    ) -> Option<Validator<'a>> {
        let known =
            scene.hands.get(&request.hand).filter(|known| known.controller == request.peer)?;
        Some(Validator {
            request,
            facts,
            hand_facts: &known.facts,
            state: self.hands.get(&request.hand)?,
            has_hold: self.holds.contains_key(&request.hand),
            running: self.uses.get(&request.hand),
            ledger: &self.ledger,
            scene,
            now,
        })
    }
}
