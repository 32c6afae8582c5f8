//! Answers the host's questions about the world.

use std::rc::Rc;

use interaction_core::host::{Findings, Inquiry, Provisional};
use interaction_core::math::Pose;
use interaction_core::protocol::Intent;
use interaction_core::scene::Activity;
use interaction_core::session::Posture;

use super::offers::Tolerance;
use super::search::Search;
use super::{Deed, Encounter, Hand, Hub, Site, Target};

impl Hub {
    /// Decides every waiting request and pose. Each is told before the next is looked at.
    pub(super) fn settle_inquiries(&self) {
        while let Some(inquiry) = self.session(|session| session.next_inquiry()) {
            self.tell();
            let findings = self.investigate(&inquiry).unwrap_or_default();
            if inquiry.intent().is_some() {
                // What the scripts freed while they were asked must not be committed to.
                self.catch_up();
            }
            if let Some(provisional) = self.session(|session| session.conclude(inquiry, &findings))
            {
                let agreed = self.target_agrees(&provisional).unwrap_or(false);
                self.sweep_departures();
                self.session(|session| session.confirm(provisional, agreed));
            }
            self.tell();
        }
    }

    fn target_agrees(&self, provisional: &Provisional) -> Option<bool> {
        let (hand, target) = (self.hand(provisional.hand)?, self.target(provisional.target)?);
        target.with_grabbable(|item| {
            if provisional.grasp.is_some() {
                item.accepts_grip(&hand)
            } else {
                item.accepts_use(&hand)
            }
        })
    }

    fn investigate(&self, inquiry: &Inquiry) -> Option<Findings> {
        let hand = self.hand(inquiry.hand())?;
        let held = self.session(|session| session.held_by(hand.id)).and_then(|id| self.target(id));
        let search = |pawn: Pose| {
            let sample = inquiry.sample()?;
            Search::new(self, &hand, Posture { pawn, eyes: sample.eyes, hand: sample.hand })
        };
        let subject = inquiry.intent().and_then(Intent::target).and_then(|id| self.target(id));
        let option = match inquiry.intent() {
            Some(Intent::Interact { wish, .. }) => Some(wish.option.as_str()),
            _ => None,
        };
        let reached_for = |target: &Rc<Target>| {
            held.as_ref().is_none_or(|held| option.is_some() && held.id != target.id)
        };
        let Some(target) = subject.filter(reached_for) else {
            let sighted = hand.pawn_pose().and_then(search).map(|search| sight(&search, None));
            return Some(Findings {
                available: held.is_some_and(|held| held.is_running()),
                ..sighted.unwrap_or_default()
            });
        };

        let paused = hand.activity() == Activity::Paused || target.is_paused();
        if paused && inquiry.is_hold() {
            return Some(Findings { paused, ..Findings::default() });
        }
        let serves_full_hand = held.and(option).is_some_and(|option| {
            let encounter = Encounter::anywhere(Site { hub: self, target: &target }, &hand);
            target.with_usable(|usable| usable.serves_full_hand(&encounter, option)) == Some(true)
        });

        // The player's own view is tried first, but for what travels with the pawn and cannot lag.
        let own = hand.pawn_pose()?;
        let claimed =
            inquiry.claimed_pawn(own, target.pose()?, hand.facts.get()?.limits.max_origin_distance);
        let claimed = claimed.filter(|&claimed| {
            !claimed.is_near(own, 1e-3, 1e-3) && !self.travels_with(&hand, &target)
        });
        let attempt = |pawn, search: Search| {
            let findings = match option {
                Some(option) => attempt_use(&search, &hand, &target, option, inquiry.is_review()),
                None => attempt_grab(&search, &hand, &target),
            };
            Findings {
                own_palm: own * findings.palm.relative_to(pawn),
                serves_full_hand,
                ..findings
            }
        };
        // In a hold the hand may have turned to stay on its target.
        let latest = || {
            Some((
                own,
                Search::new(
                    self,
                    &hand,
                    inquiry.is_review().then(|| self.latest_posture(&hand))??,
                )?,
            ))
        };
        let reaches = |(pawn, search)| {
            Some(attempt(pawn, search)).filter(|findings| findings.contact.is_some())
        };
        (claimed.and_then(|pawn| Some((pawn, search(pawn)?))).and_then(reaches))
            .or_else(|| latest().and_then(reaches))
            .or_else(|| Some(attempt(own, search(own)?)))
    }
}

fn attempt_grab(search: &Search, hand: &Hand, target: &Target) -> Findings {
    let findings = sight(search, Some(target));
    let Some(found) = search.reach(target, 0.0).filter(|_| findings.in_sight) else {
        return findings;
    };
    let deed = Deed::Grab { at: found.point };
    if !search.is_in_view(target, deed, Tolerance::of_project().angle) {
        return findings;
    }
    Findings {
        contact: Some(found.point),
        capacity: target.capacity(),
        available: target.permits(hand, deed),
        ..findings
    }
}

/// A `review` has only an old sample to go by, and leaves aim and side to the end of the hold.
fn attempt_use(
    search: &Search,
    hand: &Hand,
    target: &Target,
    option: &str,
    review: bool,
) -> Findings {
    let (findings, tolerance) = (sight(search, Some(target)), Tolerance::of_project());
    let glimpse = || review.then(|| search.glimpse(target, tolerance.distance))?;
    let found = search.reach_to_use(target, tolerance.distance).or_else(glimpse);
    let Some(found) = found.filter(|_| findings.in_sight) else { return findings };
    let mut encounter = search.encounter(&found, tolerance.angle);
    hand.usage.bearing.set((encounter.distance, encounter.angle));
    if review {
        (encounter.in_view, encounter.footing) = (true, None);
    }
    let offer = encounter.choose(option).map(|(_, offer)| offer);
    Findings { contact: Some(found.point), available: true, offer, ..findings }
}

fn sight(search: &Search, subject: Option<&Target>) -> Findings {
    Findings {
        palm: search.palm(),
        in_sight: search.is_hand_in_sight(subject),
        ..Findings::default()
    }
}
