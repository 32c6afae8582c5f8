//! Puts items into inventories and hands, on the server.

use super::state::Host;
use crate::event::Event;
use crate::gear::inventory::Slot;
use crate::ledger::{ClaimError, Standing};
use crate::net::protocol::ReleaseReason;
use crate::rules::{Grab, GripPolicy, may_grab};
use crate::scene::{HandId, PawnId, TargetId};

impl Host {
    /// Ends every other claim on the item, and puts it away.
    pub fn stow(&mut self, item: TargetId, slot: Slot) {
        self.give_slot(item, slot);
        self.end_grips_on(item, ReleaseReason::Stowed);
        self.end_uses_of(item);
        self.ledger.forget(item);
        self.publish_slot(item);
    }

    /// Makes an item that `pawn` holds an equipped one.
    pub(super) fn assign(&mut self, item: TargetId, slot: Slot, pawn: PawnId) {
        self.give_slot(item, slot);
        self.ledger.equip(item, pawn);
        self.publish_slot(item);
    }

    fn give_slot(&mut self, item: TargetId, slot: Slot) {
        // Only an item that is out of the tree can still be there.
        let displaced = self.ledger.slots().item_in(slot).filter(|&other| other != item);
        displaced.into_iter().for_each(|other| self.take_slot_from(other));
        self.ledger.set_slot(item, Some(slot));
    }

    pub fn take_slot_from(&mut self, item: TargetId) {
        self.ledger.set_slot(item, None);
        self.publish_slot(item);
    }

    /// Puts an item into an empty hand. It keeps its slot if that is in the inventory `own`.
    pub fn give(
        &mut self,
        item: TargetId,
        (hand, pawn): (HandId, PawnId),
        policy: GripPolicy,
        own: Option<TargetId>,
    ) -> Result<(), ClaimError> {
        // The hand may be using the very dispenser that gives it the item.
        let standing = Standing {
            is_stowed: false,
            hand_uses: false,
            ..self.ledger.standing(item, hand, pawn)
        };
        if may_grab(standing, policy)? == Grab::TakesOver {
            self.end_grips_on(item, ReleaseReason::HandedOver);
        }
        let first = self.ledger.hands(item).next().is_none();
        match self.ledger.slots().of(item) {
            _ if !first => {}
            Some(stowage) if Some(stowage.slot.inventory) == own => self.ledger.equip(item, pawn),
            _ => self.ledger.set_slot(item, None),
        }
        self.ledger.add_holder(item, hand, pawn);
        self.events.push_back(Event::GripStarted { target: item, hand, first, grasp: None });
        self.holders_changed(item, hand);
        Ok(())
    }
}
