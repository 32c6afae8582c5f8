//! Which item has which slot of which inventory.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

/// One place in the inventory `T`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Slot<T> {
    pub inventory: T,
    pub index: u8,
}

/// An item's slot.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stowage<T> {
    pub slot: Slot<T>,
    /// Higher for an item that was stowed later.
    pub order: u32,
}

/// An item has one slot at most, and a slot one item.
#[derive(Clone, Debug)]
pub struct Slots<T> {
    by_item: BTreeMap<T, Stowage<T>>,
    by_slot: BTreeMap<Slot<T>, T>,
}

impl<T> Default for Slots<T> {
    fn default() -> Self {
        Self { by_item: BTreeMap::new(), by_slot: BTreeMap::new() }
    }
}

impl<T: Copy + Ord> Slots<T> {
    /// Moves `item` to a slot, which its last item loses, or with None to no slot.
    pub fn set(&mut self, item: T, stowage: Option<Stowage<T>>) {
        if let Some(before) = self.by_item.remove(&item) {
            self.by_slot.remove(&before.slot);
        }
        let Some(stowage) = stowage else { return };
        if let Some(displaced) = self.by_slot.insert(stowage.slot, item) {
            self.by_item.remove(&displaced);
        }
        self.by_item.insert(item, stowage);
    }

    pub fn of(&self, item: T) -> Option<Stowage<T>> {
        self.by_item.get(&item).copied()
    }

    pub fn item_in(&self, slot: Slot<T>) -> Option<T> {
        self.by_slot.get(&slot).copied()
    }

    /// In order of their slots.
    pub fn contents(&self, inventory: T) -> impl Iterator<Item = (u8, T)> {
        let [first, last] = [u8::MIN, u8::MAX].map(|index| Slot { inventory, index });
        self.by_slot.range(first..=last).map(|(slot, &item)| (slot.index, item))
    }

    pub fn items(&self) -> impl Iterator<Item = T> {
        self.by_item.keys().copied()
    }
}
