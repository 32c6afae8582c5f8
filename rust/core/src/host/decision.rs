//! Commits what validation has allowed, and answers the request.

use super::inquiry::Subject;
use super::validation::{Case, Ruling};
use super::{Findings, Host, Inquiry, Provisional, Request};
use crate::event::Event;
use crate::protocol::Rejection;
use crate::scene::Scene;

impl Host {
    pub fn conclude(
        &mut self,
        inquiry: Inquiry,
        findings: &Findings,
        scene: &Scene,
        now: f64,
    ) -> Option<Provisional> {
        let request = match inquiry.subject {
            Subject::Sample(hand, sample) => {
                self.note_sample(hand, sample, inquiry.plausible && findings.in_sight, scene, now);
                return None;
            }
            Subject::Request(request) => request,
        };
        let hand = request.hand;
        let rejection = match self.rule(&request, findings, scene, now) {
            Ok(Ruling::Grab { target, capacity, grasp }) => {
                let pawn = scene.hands.get(&hand)?.facts.pawn;
                if self.ledger.claim(target, hand, pawn, capacity).is_ok() {
                    self.hands.entry(hand).or_default().grip = request.id;
                    return Some(Provisional { hand, target, grasp: Some(grasp), request });
                }
                Some(Rejection::Unavailable)
            }
            Ok(Ruling::UseHeld { target }) => {
                return Some(Provisional { hand, target, grasp: None, request });
            }
            Ok(Ruling::Interact { target, option }) => {
                self.hands.entry(hand).or_default().last_action = Some(now);
                self.events.push_back(Event::Interacted { target, hand, option });
                None
            }
            Ok(Ruling::Release { reason, throw }) => {
                self.end_grip(hand, reason, throw);
                None
            }
            Err(rejection) => Some(rejection),
        };
        self.answer(request.peer, request.id, rejection);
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
                self.hands.entry(hand).or_default().track.skip_to(now);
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
        self.answer(request.peer, request.id, rejection);
    }

    /// Validates a request, and takes note of its number and its sample.
    fn rule(
        &mut self,
        request: &Request,
        findings: &Findings,
        scene: &Scene,
        now: f64,
    ) -> Result<Ruling, Rejection> {
        // A script may have freed or reassigned the hand while the world was being asked.
        let known = scene.hands.get(&request.hand).filter(|known| known.controller == request.peer);
        let (Some(known), Some(state)) = (known, self.hands.get_mut(&request.hand)) else {
            return Err(Rejection::Cancelled);
        };
        let case = Case {
            request,
            findings,
            facts: &known.facts,
            state,
            ledger: &self.ledger,
            scene,
            now,
        };
        let (ruling, good_pose) = (case.rule(), case.has_good_pose());
        if request.id > state.last_request {
            state.last_request = request.id;
            self.note_sample(request.hand, request.sample, good_pose, scene, now);
        }
        ruling
    }
}
