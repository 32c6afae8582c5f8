//! Answers the host's questions about the world.

use interaction_core::host::{Findings, Inquiry};
use interaction_core::protocol::Intent;
use interaction_core::session::Posture;

use super::search::Search;
use super::{Deed, Hub};
use crate::settings::DISTANCE_TOLERANCE;

impl Hub {
    /// Decides every waiting request and pose. Each is told before the next is looked at.
    pub(super) fn settle_inquiries(&self) {
        while let Some(inquiry) = self.session(|session| session.next_inquiry()) {
            self.apply_events();
            let findings = self.investigate(&inquiry).unwrap_or_default();
            if inquiry.intent().is_some() {
                // What the scripts freed while they were asked must not be committed to.
                self.catch_up();
            }
            self.session(|session| session.conclude(inquiry, &findings));
            self.tell();
        }
    }

    fn investigate(&self, inquiry: &Inquiry) -> Option<Findings> {
        let hand = self.hand(inquiry.hand())?;
        let held = self.session(|session| session.held_by(hand.id)).and_then(|id| self.target(id));
        let mut findings = Findings {
            available: held.as_ref().is_some_and(|held| held.is_running()),
            ..Findings::default()
        };
        let posture =
            inquiry.sample().map(|sample| Posture { eyes: sample.eyes, hand: sample.hand });
        let Some(search) = posture.and_then(|posture| Search::new(self, &hand, posture)) else {
            return Some(findings);
        };
        findings.palm = search.palm();

        let subject = inquiry.intent().and_then(Intent::target).and_then(|id| self.target(id));
        findings.in_sight = search.is_hand_in_sight(subject.as_deref().filter(|_| held.is_none()));

        let (deed, tolerance) = match inquiry.intent() {
            Some(Intent::Grab { .. }) => (Deed::Grab, 0.0),
            Some(Intent::Interact { option, .. }) => {
                (Deed::Use(option), DISTANCE_TOLERANCE.get() as f32)
            }
            Some(Intent::Release { .. }) | None => return Some(findings),
        };
        if let Some(target) = subject.filter(|_| findings.in_sight && held.is_none()) {
            findings.capacity = target.capacity();
            findings.contact =
                search.find(tolerance, &|found| found.id == target.id).map(|found| found.point);
            findings.available = findings.contact.is_some() && target.permits(&hand, deed);
        }
        Some(findings)
    }
}
