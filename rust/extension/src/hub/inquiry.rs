//! Answers the host's questions about the world.

use std::rc::Rc;

use interaction_core::math::Pose;
use interaction_core::net::host::{Provisional, WorldFacts, WorldQuery};
use interaction_core::net::protocol::Intent;
use interaction_core::scene::Activity;
use interaction_core::session::Posture;

use super::offers::Tolerance;
use super::search::Search;
use super::{Attempt, Hand, Hub, Site, Target, UseContext};
use crate::world::Rewound;

/// A player's focus is up to a frame older than the pose of a moving item.
const CATCH_MARGIN: f32 = 0.05;

impl Hub {
    /// Decides every waiting request and pose. Each is told before the next is looked at.
    pub(super) fn settle_inquiries(&self) {
        while let Some(inquiry) = self.session(|session| session.next_query()) {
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

    fn investigate(&self, inquiry: &WorldQuery) -> Option<WorldFacts> {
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
            return Some(WorldFacts {
                available: held.is_some_and(|held| held.is_running()),
                ..sighted.unwrap_or_default()
            });
        };

        let paused = hand.activity() == Activity::Paused || target.is_paused();
        if paused && inquiry.is_hold() {
            return Some(WorldFacts { paused, ..WorldFacts::default() });
        }
        let serves_full_hand = held.and(option).is_some_and(|option| {
            let encounter = UseContext::anywhere(Site { hub: self, target: &target }, &hand);
            target.with_usable(|usable| usable.serves_full_hand(&encounter, option)) == Some(true)
        });

        let own = hand.pawn_pose()?;
        let limit = hand.facts.get()?.limits.max_origin_distance;
        // What travels with the pawn cannot lag.
        let may_lag = !self.travels_with(&hand, &target);
        let claimed = |target: Pose| {
            let (pawn, run_on) = inquiry.claimed_pawn(own, target, limit).filter(|_| may_lag)?;
            Some(search(pawn)?.with_body_moved(run_on))
        };
        let complete = |search: &Search, findings: WorldFacts| WorldFacts {
            own_palm: own * search.palm().relative_to(search.pawn()),
            capacity: target.capacity(),
            hands_over: target.hands_over(),
            serves_full_hand,
            ..findings
        };
        let attempt = |search: Search| {
            complete(
                &search,
                match option {
                    Some(option) => {
                        attempt_use(&search, &hand, &target, option, inquiry.is_review())
                    }
                    None => attempt_grab(&search, &hand, &target, None),
                },
            )
        };
        let now = target.pose()?;
        let as_seen = || {
            let then = target.with_grabbable(|item| item.pose_from(inquiry.seen?))??;
            let search = claimed(then)?.widened(CATCH_MARGIN);
            Some(complete(&search, attempt_grab(&search, &hand, &target, Some([then, now]))))
        };
        let as_claimed =
            || claimed(now).filter(|search| !search.pawn().is_near(own, 1e-3, 1e-3)).map(attempt);
        // In a hold the hand may have turned to stay on its target.
        let as_it_is = || {
            Search::new(self, &hand, inquiry.is_review().then(|| self.latest_posture(&hand))??)
                .map(attempt)
        };
        // The player's own view is tried first.
        let views: [&dyn Fn() -> Option<WorldFacts>; 3] = [&as_seen, &as_claimed, &as_it_is];
        let reached =
            views.into_iter().find_map(|view| view().filter(|findings| findings.contact.is_some()));
        reached.or_else(|| search(own).map(attempt))
    }
}

/// With a `rewind` it reaches for the target at the first pose, and takes it so at the second.
fn attempt_grab(
    search: &Search,
    hand: &Hand,
    target: &Target,
    rewind: Option<[Pose; 2]>,
) -> WorldFacts {
    let rewound = rewind.and_then(|[then, _]| Rewound::to(target.node.cast().in_tree()?, then));
    let carry = rewind
        .filter(|_| rewound.is_some())
        .map_or(Pose::IDENTITY, |[then, now]| now * then.inverse());
    let findings = sight(search, Some(target));
    let found = search.reach_to_grab(target).filter(|_| findings.in_sight);
    drop(rewound);

    let Some(point) = found.map(|found| carry * found.point) else { return findings };
    let deed = Attempt::Grab { at: point };
    if rewind.is_none() && !search.is_in_view(target, deed, Tolerance::of_project().angle) {
        return findings;
    }
    WorldFacts {
        palm: carry * findings.palm,
        contact: Some(point),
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
) -> WorldFacts {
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
    WorldFacts { contact: Some(found.point), available: true, offer, ..findings }
}

fn sight(search: &Search, subject: Option<&Target>) -> WorldFacts {
    WorldFacts {
        palm: search.palm(),
        in_sight: search.is_hand_in_sight(subject),
        ..WorldFacts::default()
    }
}
