//! Commits what validation has allowed, and answers the request.

use super::query::Subject;
use super::validation::{Case, Decision};
use super::{Command, Host, Provisional, Request, WorldFacts, WorldQuery};
use crate::event::Event;
use crate::net::protocol::{Refusal, Rejection, ReleaseReason, Reply, UseUpdate};
use crate::scene::Scene;

impl Host {
    pub fn conclude(
        &mut self,
        inquiry: WorldQuery,
        findings: &WorldFacts,
        scene: &Scene,
        now: f64,
    ) -> Option<Provisional> {
        let (request, ruling) = match inquiry.subject {
            Subject::Sample(hand, sample) => {
                self.note_sample(hand, sample, inquiry.plausible && findings.in_sight, scene, now);
                return None;
            }
            Subject::Request(request) => {
                let ruling = self.rule(&request, findings, scene, now);
                (request, ruling)
            }
            Subject::OpenHold(ref request) | Subject::CompleteHold(ref request) => {
                // A script may have ended the hold while the world was being asked.
                let case =
                    self.case(request, findings, scene, now).filter(|case| case.hold.is_some());
                let ruling = case?.rule_on_hold(!inquiry.is_review()).transpose()?;
                let hold = self.holds.remove(&request.hand)?;
                if hold.released && ruling.is_ok() {
                    self.commands
                        .push_front((request.hand, Command::UseUpdate(UseUpdate::Released)));
                }
                (hold.request, ruling)
            }
        };
        self.commit(request, ruling, scene, now)
    }

    fn commit(
        &mut self,
        request: Request,
        ruling: Result<Decision, Refusal>,
        scene: &Scene,
        now: f64,
    ) -> Option<Provisional> {
        let hand = request.hand;
        let reply = match ruling {
            Ok(Decision::Grab { target, capacity, grasp, takes_over }) => {
                if takes_over {
                    self.end_grips_on(target, ReleaseReason::HandedOver);
                }
                let pawn = scene.hands.get(&hand)?.facts.pawn;
                if self.ledger.claim(target, hand, pawn, capacity).is_ok() {
                    self.hands.entry(hand).or_default().grip = request.id;
                    return Some(Provisional { hand, target, grasp: Some(grasp), request });
                }
                Rejection::Unavailable.into()
            }
            Ok(Decision::UseHeld { target }) => {
                return Some(Provisional { hand, target, grasp: None, request });
            }
            Ok(Decision::Hold { use_time, option }) => {
                self.begin_hold(request, option, use_time, now);
                return None;
            }
            Ok(Decision::Use { target, offer }) => {
                self.hands.entry(hand).or_default().last_action = Some(now);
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
                self.events.push_back(Event::GripStarted { target, hand, first, grasp });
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
            state.last_action = Some(now);
        }
        self.reply(request.peer, request.id, rejection.map_or(Reply::Accepted, Reply::from));
    }

    /// Validates a request, and takes note of its number and its sample.
    fn rule(
        &mut self,
        request: &Request,
        findings: &WorldFacts,
        scene: &Scene,
        now: f64,
    ) -> Result<Decision, Refusal> {
        let case = self.case(request, findings, scene, now).ok_or(Rejection::Cancelled)?;
        let (ruling, good_pose) = (case.rule(), case.has_good_pose());
        if let Some(state) = self.hands.get_mut(&request.hand)
            && request.id > state.last_request
        {
            state.last_request = request.id;
            self.note_sample(request.hand, request.sample, good_pose, scene, now);
        }
        ruling
    }

    /// None if a script has freed or reassigned the hand while the world was being asked.
    fn case<'a>(
        &'a self,
        request: &'a Request,
        findings: &'a WorldFacts,
        scene: &'a Scene,
        now: f64,
    ) -> Option<Case<'a>> {
        let known =
            scene.hands.get(&request.hand).filter(|known| known.controller == request.peer)?;
        Some(Case {
            request,
            findings,
            facts: &known.facts,
            state: self.hands.get(&request.hand)?,
            hold: self.holds.get(&request.hand),
            running: self.uses.get(&request.hand),
            ledger: &self.ledger,
            scene,
            now,
        })
    }
}
