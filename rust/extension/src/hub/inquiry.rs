//! Answers the host's questions about the world.

use interaction_core::host::{Findings, Inquiry, Provisional};
use interaction_core::math::Pose;
use interaction_core::protocol::Intent;
use interaction_core::scene::TargetId;
use interaction_core::session::Posture;

use super::search::Search;
use super::{Deed, Hand, Hub, Target};
use crate::settings::DISTANCE_TOLERANCE;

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
        let Some((intent, target)) = inquiry.intent().zip(subject).filter(|_| held.is_none())
        else {
            let sighted = hand.pawn_pose().and_then(search).map(|search| sight(&search, None));
            return Some(Findings {
                available: held.is_some_and(|held| held.is_running()),
                ..sighted.unwrap_or_default()
            });
        };

        // The player's own view is tried first, but for what travels with the pawn and cannot lag.
        let own = hand.pawn_pose()?;
        let claimed =
            inquiry.claimed_pawn(own, target.pose()?, hand.facts.get()?.limits.max_origin_distance);
        let claimed = claimed.filter(|&claimed| {
            !claimed.is_near(own, 1e-3, 1e-3) && !self.travels_with(&hand, &target)
        });
        let attempt = |pawn| {
            let findings = self.attempt(&search(pawn)?, &hand, &target, intent);
            Some(Findings { own_palm: own * findings.palm.relative_to(pawn), ..findings })
        };
        claimed
            .and_then(attempt)
            .filter(|findings| findings.contact.is_some())
            .or_else(|| attempt(own))
    }

    fn attempt(
        &self,
        search: &Search,
        hand: &Hand,
        target: &Target,
        intent: &Intent<TargetId>,
    ) -> Findings {
        let findings = sight(search, Some(target));
        let tolerance = if matches!(intent, Intent::Grab { .. }) {
            0.0
        } else {
            DISTANCE_TOLERANCE.get() as f32
        };
        let Some(found) = search.reach(target, tolerance).filter(|_| findings.in_sight) else {
            return findings;
        };
        let deed = match intent {
            Intent::Interact { option, .. } => Deed::Use(option),
            _ => Deed::Grab { at: found.point },
        };
        Findings {
            contact: Some(found.point),
            capacity: target.capacity(),
            available: target.permits(hand, deed),
            ..findings
        }
    }
}

fn sight(search: &Search, subject: Option<&Target>) -> Findings {
    Findings {
        palm: search.palm(),
        in_sight: search.is_hand_in_sight(subject),
        ..Findings::default()
    }
}
