//! The ledger against a model: three plain lists, tidied by brute force after every step.

use interaction_core::ledger::{Capacity, ClaimError, Ledger, ReserveError};
use proptest::prelude::*;

use crate::generate::seeded;

const TARGETS: u8 = 6;
const HANDS: u8 = 6;

fn pawn_of(hand: u8) -> u8 {
    hand / 3
}

fn capacity_of(target: u8) -> Capacity {
    [Capacity::OneHand, Capacity::TwoHands, Capacity::Shared][usize::from(target % 3)]
}

#[derive(Clone, Copy, Debug)]
enum Step {
    Claim { target: u8, hand: u8 },
    Release { hand: u8 },
    Reserve { target: u8, parent: u8 },
    Unreserve { target: u8, parent: u8 },
    Forget { target: u8 },
    BeginUse { target: u8, hand: u8 },
    EndUse { hand: u8 },
}

fn step() -> impl Strategy<Value = Step> {
    prop_oneof![
        3 => (0..TARGETS, 0..HANDS).prop_map(|(target, hand)| Step::Claim { target, hand }),
        2 => (0..HANDS).prop_map(|hand| Step::Release { hand }),
        5 => (0..TARGETS, 0..TARGETS).prop_map(|(target, parent)| Step::Reserve { target, parent }),
        1 => (0..TARGETS, 0..TARGETS).prop_map(|(target, parent)| Step::Unreserve { target, parent }),
        1 => (0..TARGETS).prop_map(|target| Step::Forget { target }),
        2 => (0..TARGETS, 0..HANDS).prop_map(|(target, hand)| Step::BeginUse { target, hand }),
        2 => (0..HANDS).prop_map(|hand| Step::EndUse { hand }),
    ]
}

#[derive(Default)]
struct Model {
    /// (target, hand), oldest first.
    grips: Vec<(u8, u8)>,
    /// (target, parent, pawn).
    links: Vec<(u8, u8, u8)>,
    /// (target, hand).
    uses: Vec<(u8, u8)>,
}

impl Model {
    fn hands(&self, target: u8) -> Vec<u8> {
        self.grips.iter().filter(|grip| grip.0 == target).map(|grip| grip.1).collect()
    }

    fn link(&self, target: u8) -> Option<(u8, u8)> {
        self.links.iter().find(|link| link.0 == target).map(|link| (link.1, link.2))
    }

    fn pawns(&self, target: u8) -> Vec<u8> {
        self.hands(target)
            .into_iter()
            .map(pawn_of)
            .chain(self.link(target).map(|link| link.1))
            .chain(self.user(target).map(pawn_of))
            .collect()
    }

    fn user(&self, target: u8) -> Option<u8> {
        self.uses.iter().find(|used| used.0 == target).map(|used| used.1)
    }

    fn begin_use(&mut self, target: u8, hand: u8) -> Result<(), ClaimError> {
        if self.uses.iter().any(|used| used.1 == hand) {
            return Err(ClaimError::HandBusy);
        } else if self.pawns(target).iter().any(|&pawn| pawn != pawn_of(hand)) {
            return Err(ClaimError::Claimed);
        } else if self.user(target).is_some() {
            return Err(ClaimError::Full);
        }
        self.uses.push((target, hand));
        Ok(())
    }

    fn hangs_from(&self, target: u8, root: u8) -> bool {
        target == root || self.link(target).is_some_and(|(parent, _)| self.hangs_from(parent, root))
    }

    fn claim(&mut self, target: u8, hand: u8) -> Result<(), ClaimError> {
        let mut rivals: Vec<u8> = self.link(target).map(|link| link.1).into_iter().collect();
        rivals.extend(self.user(target).map(pawn_of));
        if capacity_of(target) != Capacity::Shared {
            rivals = self.pawns(target);
        }
        if self.grips.iter().chain(&self.uses).any(|claim| claim.1 == hand) {
            return Err(ClaimError::HandBusy);
        } else if rivals.iter().any(|&pawn| pawn != pawn_of(hand)) {
            return Err(ClaimError::Claimed);
        } else if self.hands(target).len() == capacity_of(target).hands() {
            return Err(ClaimError::Full);
        }
        self.grips.push((target, hand));
        Ok(())
    }

    fn reserve(&mut self, target: u8, parent: u8) -> Result<(), ReserveError> {
        let pawn = *self.pawns(parent).first().ok_or(ReserveError::ParentUnclaimed)?;
        match self.link(target) {
            Some((linked, _)) if linked == parent => return Ok(()),
            _ if self.hangs_from(parent, target) => return Err(ReserveError::Cycle),
            None if self.pawns(target).iter().all(|&other| other == pawn) => {}
            _ => return Err(ReserveError::Claimed),
        }
        self.links.push((target, parent, pawn));
        Ok(())
    }

    fn tidy(&mut self) {
        while let Some(loose) =
            self.links.iter().position(|link| !self.pawns(link.1).contains(&link.2))
        {
            self.links.remove(loose);
        }
    }
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn the_ledger_agrees_with_the_model(steps in prop::collection::vec(step(), 1..80)) {
        let (mut ledger, mut model) = (Ledger::default(), Model::default());
        for step in steps {
            match step {
                Step::Claim { target, hand } => {
                    prop_assert_eq!(ledger.claim(target, hand, pawn_of(hand), capacity_of(target)), model.claim(target, hand));
                }
                Step::Release { hand } => {
                    let held = model.grips.extract_if(.., |grip| grip.1 == hand).next();
                    prop_assert_eq!(ledger.release(hand), held.map(|grip| grip.0));
                }
                Step::Reserve { target, parent } => prop_assert_eq!(ledger.reserve(target, parent), model.reserve(target, parent)),
                Step::Unreserve { target, parent } => {
                    let link = model.links.extract_if(.., |link| (link.0, link.1) == (target, parent)).next();
                    prop_assert_eq!(ledger.unreserve(target, parent), link.is_some());
                }
                Step::Forget { target } => {
                    ledger.forget(target);
                    model.grips.retain(|grip| grip.0 != target);
                    model.links.retain(|link| link.0 != target);
                    model.uses.retain(|used| used.0 != target);
                }
                Step::BeginUse { target, hand } => {
                    prop_assert_eq!(ledger.begin_use(target, hand, pawn_of(hand)), model.begin_use(target, hand));
                }
                Step::EndUse { hand } => {
                    let used = model.uses.extract_if(.., |used| used.1 == hand).next();
                    prop_assert_eq!(ledger.end_use(hand), used.map(|used| used.0));
                }
            }
            model.tidy();

            for target in 0..TARGETS {
                prop_assert_eq!(ledger.hands(target).collect::<Vec<_>>(), model.hands(target));
                prop_assert_eq!(ledger.owner(target), model.pawns(target).first().copied());
                prop_assert_eq!(ledger.user(target), model.user(target));
                prop_assert_eq!(ledger.linked_parent(target), model.link(target).map(|link| link.0));
            }
            for hand in 0..HANDS {
                prop_assert_eq!(ledger.held_by(hand), model.grips.iter().find(|grip| grip.1 == hand).map(|grip| grip.0));
            }
            prop_assert!(ledger.claimed_targets().eq((0..TARGETS).filter(|&target| !model.pawns(target).is_empty())));
        }
    }
}

#[test]
fn forgetting_the_root_frees_a_long_chain() {
    let mut ledger = Ledger::default();
    ledger.claim(0, "hand", "pawn", Capacity::OneHand).unwrap();
    (1..500).for_each(|link| ledger.reserve(link, link - 1).unwrap());
    assert_eq!(ledger.reserve(0, 499), Err(ReserveError::Cycle));
    ledger.forget(0);
    assert_eq!(ledger.claimed_targets().count(), 0);
}
