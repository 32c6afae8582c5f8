//! Who holds, reserves or uses what.
//!
//! A hand holds one target at most. A target can also be *reserved* through another that the same
//! pawn has claimed, as an arrow is through its bow, for as long as that claim lasts. One hand at a
//! time may *use* a target, and it may hold something else meanwhile, as a key is held to a lock.
//!
//! ```
//! use interaction_core::ledger::{Capacity, ClaimError, Ledger};
//!
//! let mut ledger = Ledger::default();
//! ledger.claim("bow", "archer's left", "archer", Capacity::OneHand)?;
//! ledger.reserve("arrow", "bow")?;
//! let theft = ledger.claim("arrow", "thief's right", "thief", Capacity::OneHand);
//! assert_eq!(theft, Err(ClaimError::Claimed));
//!
//! ledger.release("archer's left");
//! assert!(!ledger.is_claimed("arrow"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use crate::slots::{Slot, Slots, Stowage};

use std::collections::{BTreeMap, BTreeSet};
use std::iter;

use smallvec::SmallVec;

/// How many hands may hold a target, and whose.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Capacity {
    /// One hand.
    OneHand,
    /// Two hands of one pawn.
    TwoHands,
    /// Two hands of any pawns.
    Shared,
    /// Several pawns, each with up to so many hands.
    Team {
        /// The most pawns.
        pawns: u8,
        /// The most hands of one pawn.
        hands_each: u8,
    },
}

impl Capacity {
    /// The most hands that it allows.
    pub fn hands(self) -> usize {
        match self {
            Self::OneHand => 1,
            Self::TwoHands | Self::Shared => 2,
            Self::Team { pawns, hands_each } => usize::from(pawns) * usize::from(hands_each),
        }
    }
}

/// Why a hand may not take a target.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ClaimError {
    /// The hand already holds or uses something.
    #[error("the hand already holds something")]
    HandBusy,
    /// Another pawn holds, reserves or uses the target.
    #[error("another pawn holds or reserves the target")]
    Claimed,
    /// The target has as many hands as it allows.
    #[error("the target has no room for another hand")]
    Full,
}

/// Why a target may not be reserved through a parent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ReserveError {
    /// Nobody holds or reserves the parent.
    #[error("nobody holds or reserves the parent")]
    ParentUnclaimed,
    /// The parent is the target, or is reserved through it.
    #[error("the reservation would form a cycle")]
    Cycle,
    /// The target is reserved through another parent, or another pawn holds it.
    #[error("the target is reserved through another parent, or another pawn holds it")]
    Claimed,
}

/// Whose a claim is, as one pawn sees it.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Claimant {
    Own,
    Other,
}

impl Claimant {
    #[doc(hidden)]
    pub fn of<P: Eq>(claimant: P, asker: P) -> Self {
        if claimant == asker { Self::Own } else { Self::Other }
    }
}

/// All the claims that bear on one hand and one target. A client makes one from its replica.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Standing {
    pub hand_holds: bool,
    pub hand_uses: bool,
    /// What the hand holds is the target.
    pub holds_target: bool,
    /// How many hands are on the target.
    pub holders: usize,
    /// How many of those are the pawn's own, and how many pawns they belong to.
    pub own_holders: usize,
    pub pawns: usize,
    /// `Other` if any of those hands is another pawn's.
    pub held_by: Option<Claimant>,
    pub reserved_by: Option<Claimant>,
    pub used_by: Option<Claimant>,
    /// The target is put away in an inventory.
    pub is_stowed: bool,
}

pub(crate) fn count_distinct<P: Eq>(all: impl Iterator<Item = P> + Clone) -> usize {
    all.clone()
        .enumerate()
        .filter(|(index, one)| all.clone().take(*index).all(|other| other != *one))
        .count()
}

impl Standing {
    fn is_kept_from_pawn(self, held_by: Option<Claimant>) -> bool {
        self.is_stowed || [held_by, self.reserved_by, self.used_by].contains(&Some(Claimant::Other))
    }

    pub(crate) fn is_full(self, capacity: Capacity) -> bool {
        match capacity {
            Capacity::Team { pawns, .. } if self.own_holders == 0 => self.pawns >= pawns.into(),
            Capacity::Team { hands_each, .. } => self.own_holders >= hands_each.into(),
            _ => self.holders >= capacity.hands(),
        }
    }

    pub(crate) fn check_claim(self, capacity: Capacity) -> Result<(), ClaimError> {
        let held_by =
            self.held_by.filter(|_| matches!(capacity, Capacity::OneHand | Capacity::TwoHands));
        if self.hand_holds || self.hand_uses {
            Err(ClaimError::HandBusy)
        } else if self.is_kept_from_pawn(held_by) {
            Err(ClaimError::Claimed)
        } else if self.is_full(capacity) {
            Err(ClaimError::Full)
        } else {
            Ok(())
        }
    }

    pub(crate) fn check_use(self) -> Result<(), ClaimError> {
        if self.hand_uses {
            Err(ClaimError::HandBusy)
        } else if self.is_kept_from_pawn(self.held_by) {
            Err(ClaimError::Claimed)
        } else if self.used_by.is_some() {
            Err(ClaimError::Full)
        } else {
            Ok(())
        }
    }
}

/// The claims on targets `T`, made by hands `H` of pawns `P`.
#[derive(Clone, Debug)]
pub struct Ledger<T, H, P> {
    /// Never an empty list. The first hand is the primary one.
    holders: BTreeMap<T, SmallVec<[(H, P); 2]>>,
    held: BTreeMap<H, T>,
    users: BTreeMap<T, (H, P)>,
    used: BTreeMap<H, T>,
    links: BTreeMap<T, Link<T, P>>,
    slots: Slots<T>,
    /// The items that keep their slots while a pawn holds them.
    equipped: BTreeMap<T, P>,
}

#[derive(Clone, Copy, Debug)]
struct Link<T, P> {
    parent: T,
    pawn: P,
}

impl<T, H, P> Default for Ledger<T, H, P> {
    fn default() -> Self {
        let (holders, held, users, used, links, slots, equipped) = Default::default();
        Self { holders, held, users, used, links, slots, equipped }
    }
}

impl<T: Copy + Ord, H: Copy + Ord, P: Copy + Eq> Ledger<T, H, P> {
    /// What [`claim`](Self::claim) would answer.
    pub fn check(&self, target: T, hand: H, pawn: P, capacity: Capacity) -> Result<(), ClaimError> {
        self.standing(target, hand, pawn).check_claim(capacity)
    }

    pub(crate) fn standing(&self, target: T, hand: H, pawn: P) -> Standing {
        let (holders, held) = (self.holders_of(target), self.held_by(hand));
        Standing {
            hand_holds: held.is_some(),
            hand_uses: self.used.contains_key(&hand),
            holds_target: held == Some(target),
            holders: holders.len(),
            own_holders: holders.iter().filter(|&&(_, holder)| holder == pawn).count(),
            pawns: count_distinct(holders.iter().map(|&(_, holder)| holder)),
            held_by: holders.iter().map(|&(_, holder)| Claimant::of(holder, pawn)).max(),
            reserved_by: self.links.get(&target).map(|link| Claimant::of(link.pawn, pawn)),
            used_by: self.users.get(&target).map(|&(_, user)| Claimant::of(user, pawn)),
            is_stowed: self.is_stowed(target),
        }
    }

    /// Adds `hand` to the holders of `target`.
    pub fn claim(
        &mut self,
        target: T,
        hand: H,
        pawn: P,
        capacity: Capacity,
    ) -> Result<(), ClaimError> {
        self.check(target, hand, pawn, capacity)?;
        self.add_holder(target, hand, pawn);
        Ok(())
    }

    /// As [`claim`](Self::claim), for a caller that has made its own checks.
    pub(crate) fn add_holder(&mut self, target: T, hand: H, pawn: P) {
        self.holders.entry(target).or_default().push((hand, pawn));
        self.held.insert(hand, target);
    }

    /// Takes `hand` off what it holds, and returns that. A remaining hand becomes primary.
    pub fn release(&mut self, hand: H) -> Option<T> {
        let target = self.held.remove(&hand)?;
        let holders = self.holders.get_mut(&target)?;
        holders.retain(|&mut (holder, _)| holder != hand);
        let is_dropped = |owner: &P| holders.iter().all(|(_, pawn)| pawn != owner);
        if self.equipped.get(&target).is_some_and(is_dropped) {
            self.equipped.remove(&target);
            self.slots.set(target, None);
        }
        if holders.is_empty() {
            self.holders.remove(&target);
        }
        self.drop_unsupported_links(target);
        Some(target)
    }

    /// What [`begin_use`](Self::begin_use) would answer.
    pub fn check_use(&self, target: T, hand: H, pawn: P) -> Result<(), ClaimError> {
        self.standing(target, hand, pawn).check_use()
    }

    /// Makes `hand` the one user of `target`.
    pub fn begin_use(&mut self, target: T, hand: H, pawn: P) -> Result<(), ClaimError> {
        self.check_use(target, hand, pawn)?;
        self.add_user(target, hand, pawn);
        Ok(())
    }

    /// As [`begin_use`](Self::begin_use), for a caller that has made its own checks.
    pub(crate) fn add_user(&mut self, target: T, hand: H, pawn: P) {
        self.users.insert(target, (hand, pawn));
        self.used.insert(hand, target);
    }

    /// Ends the use of `hand`, and returns what it used.
    pub fn end_use(&mut self, hand: H) -> Option<T> {
        let target = self.used.remove(&hand)?;
        self.users.remove(&target);
        self.drop_unsupported_links(target);
        Some(target)
    }

    /// The hand that uses `target`.
    pub fn user(&self, target: T) -> Option<H> {
        self.users.get(&target).map(|&(hand, _)| hand)
    }

    /// Reserves `target` for the owner of `parent`. Doing so twice changes nothing.
    pub fn reserve(&mut self, target: T, parent: T) -> Result<(), ReserveError> {
        let pawn = self.owner(parent).ok_or(ReserveError::ParentUnclaimed)?;
        if self.linked_parent(target) == Some(parent) {
            return Ok(());
        }
        if iter::successors(Some(parent), |&up| self.linked_parent(up)).any(|up| up == target) {
            return Err(ReserveError::Cycle);
        }
        if self.links.contains_key(&target)
            || self.is_stowed(target)
            || self.is_claimed_by_other(target, pawn)
        {
            return Err(ReserveError::Claimed);
        }
        self.links.insert(target, Link { parent, pawn });
        Ok(())
    }

    /// Ends the reservation of `target` through `parent`, and says whether there was one.
    pub fn unreserve(&mut self, target: T, parent: T) -> bool {
        let linked = self.linked_parent(target) == Some(parent);
        if linked {
            self.links.remove(&target);
            self.drop_unsupported_links(target);
        }
        linked
    }

    /// Ends every claim on `target`, and every reservation that rested on those.
    pub fn forget(&mut self, target: T) {
        for (hand, _) in self.holders.remove(&target).unwrap_or_default() {
            self.held.remove(&hand);
        }
        if let Some((hand, _)) = self.users.remove(&target) {
            self.used.remove(&hand);
        }
        self.links.remove(&target);
        self.drop_unsupported_links(target);
    }

    /// The hands on `target`, primary first.
    pub fn hands(&self, target: T) -> impl Iterator<Item = H> {
        self.holders_of(target).iter().map(|&(hand, _)| hand)
    }

    /// What `hand` holds.
    pub fn held_by(&self, hand: H) -> Option<T> {
        self.held.get(&hand).copied()
    }

    /// The pawn of the primary hand on `target`, or else the pawn that reserves or uses it.
    pub fn owner(&self, target: T) -> Option<P> {
        self.claimants(target).next()
    }

    /// Whether `target` is held, reserved or used.
    pub fn is_claimed(&self, target: T) -> bool {
        self.owner(target).is_some() || self.is_stowed(target)
    }

    /// Whether a pawn other than `pawn` has a claim on `target`.
    pub fn is_claimed_by_other(&self, target: T, pawn: P) -> bool {
        self.claimants(target).any(|other| other != pawn)
    }

    /// The target that `target` is reserved through.
    pub fn linked_parent(&self, target: T) -> Option<T> {
        self.links.get(&target).map(|link| link.parent)
    }

    /// Every claimed target, in ascending order.
    pub fn claimed_targets(&self) -> impl Iterator<Item = T> {
        let claimed = self.holders.keys().chain(self.links.keys()).chain(self.users.keys());
        claimed.copied().chain(self.slots.items()).collect::<BTreeSet<_>>().into_iter()
    }

    pub(crate) fn slots(&self) -> &Slots<T> {
        &self.slots
    }

    pub(crate) fn is_stowed(&self, target: T) -> bool {
        self.slots.of(target).is_some() && !self.equipped.contains_key(&target)
    }

    /// Puts `target` away in `slot`, or with None takes its slot from it. Its holders are left to the caller.
    pub(crate) fn set_slot(&mut self, target: T, slot: Option<Slot<T>>) {
        let stowage = slot.map(|slot| {
            let orders =
                self.slots.contents(slot.inventory).filter_map(|(_, other)| self.slots.of(other));
            Stowage {
                slot,
                order: orders.map(|other| other.order.saturating_add(1)).max().unwrap_or_default(),
            }
        });
        self.slots.set(target, stowage);
        self.equipped.remove(&target);
    }

    /// Lets `pawn` take a stowed `target`, which keeps its slot until that pawn drops it.
    pub(crate) fn equip(&mut self, target: T, pawn: P) {
        self.equipped.extend(self.slots.of(target).map(|_| (target, pawn)));
    }

    pub(crate) fn held_and_used(&self) -> impl Iterator<Item = T> {
        self.holders.keys().chain(self.users.keys()).copied()
    }

    fn holders_of(&self, target: T) -> &[(H, P)] {
        self.holders.get(&target).map_or(&[], |holders| holders)
    }

    fn claimants(&self, target: T) -> impl Iterator<Item = P> {
        let holding = self.holders_of(target).iter().map(|&(_, pawn)| pawn);
        let using = self.users.get(&target).map(|&(_, pawn)| pawn);
        holding.chain(self.links.get(&target).map(|link| link.pawn)).chain(using)
    }

    /// Ends the reservations below `weakened` whose pawn no longer has a claim on their parent.
    fn drop_unsupported_links(&mut self, weakened: T) {
        let mut parents = SmallVec::<[T; 4]>::from_slice(&[weakened]);
        while let Some(parent) = parents.pop() {
            let claimants: SmallVec<[P; 3]> = self.claimants(parent).collect();
            self.links.retain(|&child, link| {
                let unsupported = link.parent == parent && !claimants.contains(&link.pawn);
                if unsupported {
                    parents.push(child);
                }
                !unsupported
            });
        }
    }
}
