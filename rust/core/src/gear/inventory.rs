//! What an inventory takes, and what a hand's stowing or equipping comes to.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::net::protocol::{Rejection, require};
use crate::scene::TargetId;
use crate::tags::Mismatch;

pub const MAX_SLOTS: usize = 256;

/// Masses are sums of rounded numbers, which must not miss an exact limit.
const MASS_ROUNDING: f32 = 1e-5;
/// Between items that are put out on top of each other.
const GAP: f32 = 0.01;

pub type Slot = crate::slots::Slot<TargetId>;

/// Why an inventory will not take an item, worded for the game's developer.
#[derive(Debug, PartialEq, thiserror::Error)]
pub enum StoreError {
    #[error("It has no ManipulationNode, or is about to be freed.")]
    NoItem,
    #[error("It is a handle, or has a joint.")]
    Fixed,
    #[error("It carries the inventory.")]
    CarriesInventory,
    #[error(
        "The inventory turns it down: {0}. Change its tags, or the inventory's required_tags or blocked_tags."
    )]
    Filtered(Mismatch),
    #[error("The inventory's _can_store() said no.")]
    Vetoed,
    #[error("With it the inventory would hold {total:.2} kg, and maximum_mass is {maximum:.2} kg.")]
    TooHeavy { total: f32, maximum: f32 },
    #[error("The inventory has no such slot free. Take something out, or raise slot_count.")]
    Full,
}

impl From<StoreError> for Rejection {
    fn from(error: StoreError) -> Self {
        match error {
            StoreError::TooHeavy { .. } | StoreError::Full => Self::NoRoom,
            _ => Self::Unavailable,
        }
    }
}

/// A `maximum` of 0 is no limit.
pub fn check_mass(total: f32, maximum: f32) -> Result<(), StoreError> {
    let fits = maximum == 0.0 || total <= maximum * (1.0 + MASS_ROUNDING);
    fits.then_some(()).ok_or(StoreError::TooHeavy { total, maximum })
}

/// The slots as one peer has them, or expects them to be.
pub trait SlotView {
    fn item_in(&self, slot: Slot) -> Option<TargetId>;
    fn slot_of(&self, item: TargetId) -> Option<Slot>;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Inventory {
    pub id: TargetId,
    pub slot_count: usize,
}

/// What a hand asks of its inventory.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Switch {
    /// With None, into the item's own slot or else the first free one.
    Stow(Option<u8>),
    Equip(u8),
    /// Gives the held item this slot, and leaves it in the hand.
    Assign(u8),
}

/// What a [`Switch`] does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Plan {
    /// The item that was held, and the slot that it gets.
    pub stows: Option<(TargetId, Slot)>,
    /// What is in the hand afterwards.
    pub holds: Option<TargetId>,
}

impl Plan {
    /// The item that leaves the hand.
    pub fn puts_away(self) -> Option<TargetId> {
        self.stows.map(|(item, _)| item).filter(|&item| Some(item) != self.holds)
    }
}

impl Inventory {
    fn slots(self) -> impl Iterator<Item = Slot> {
        (0..=u8::MAX).take(self.slot_count).map(move |index| self.slot(index))
    }

    pub fn slot(self, index: u8) -> Slot {
        Slot { inventory: self.id, index }
    }

    /// The slot `wanted`, or with None the item's own or else the first free one.
    pub fn slot_for(
        self,
        view: &impl SlotView,
        item: TargetId,
        wanted: Option<u8>,
    ) -> Result<Slot, StoreError> {
        let own = view.slot_of(item).filter(|own| own.inventory == self.id);
        let is_wanted = |slot: &Slot| wanted.is_none_or(|index| slot.index == index);
        let is_free = |slot: &Slot| view.item_in(*slot).is_none_or(|other| other == item);
        own.into_iter().chain(self.slots()).filter(is_wanted).find(is_free).ok_or(StoreError::Full)
    }

    /// `storable` says whether the inventory takes what the hand has `held`, given room.
    pub fn plan(
        self,
        view: &impl SlotView,
        switch: Switch,
        held: Option<TargetId>,
        storable: Result<(), Rejection>,
    ) -> Result<Plan, Rejection> {
        let (wanted, holds) = match switch {
            Switch::Stow(wanted) => (held.ok_or(Rejection::InvalidTarget).map(|_| wanted)?, None),
            Switch::Equip(index) => {
                let item = view.item_in(self.slot(index));
                let exists = item.is_some() || usize::from(index) < self.slot_count;
                require(exists, Rejection::InvalidTarget)?;
                (None, item)
            }
            Switch::Assign(index) => (Some(index), Some(held.ok_or(Rejection::InvalidTarget)?)),
        };
        let Some(held) = held.filter(|&held| wanted.is_some() || Some(held) != holds) else {
            return Ok(Plan { stows: None, holds });
        };
        // What came out of the inventory can always go back.
        if view.slot_of(held).is_none_or(|own| own.inventory != self.id) {
            storable?;
        }
        Ok(Plan { stows: Some((held, self.slot_for(view, held, wanted)?)), holds })
    }
}

/// Puts items out on top of each other, so that they do not burst apart.
pub struct Pile {
    /// The middle of what the next item is to lie on.
    pub top: Vec3,
}

impl Pile {
    /// Where the origin goes of an item that reaches from `low` to `high` around that.
    pub fn add(&mut self, [low, high]: [Vec3; 2]) -> Vec3 {
        let origin = self.top + Vec3::Y * GAP - low.midpoint(high).with_y(low.y);
        self.top.y = origin.y + high.y;
        origin
    }
}
