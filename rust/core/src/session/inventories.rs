//! What the engine tells a session about inventories, and what it can ask.

use super::hands::Posture;
use super::state::{Role, Session};
use crate::gear::inventory::{Plan, Slot, SlotView, Switch};
use crate::math::Velocity;
use crate::net::protocol::{Action, Intent};
use crate::net::requests::Pending;
use crate::rules::GripPolicy;
use crate::scene::{Activity, HandId, TargetId};
use crate::slots::Stowage;

/// The slots as they will be once this peer's requests are granted.
pub struct Expected<'a>(&'a Session);

impl SlotView for Session {
    fn item_in(&self, slot: Slot) -> Option<TargetId> {
        let item = match &self.role {
            Role::Host(host) => host.ledger.slots().item_in(slot),
            Role::Client(replica) => replica.item_in(slot),
        };
        item.filter(|&item| self.scene.target_paths.contains(item))
    }

    fn slot_of(&self, item: TargetId) -> Option<Slot> {
        Some(self.stowage(item)?.slot)
    }
}

impl SlotView for Expected<'_> {
    fn item_in(&self, slot: Slot) -> Option<TargetId> {
        let slotted = self.0.requests.moves().filter_map(|pending| Some(pending.plan?.stows?.0));
        slotted.rev().chain(self.0.item_in(slot)).find(|&item| self.slot_of(item) == Some(slot))
    }

    fn slot_of(&self, item: TargetId) -> Option<Slot> {
        let moved_by = |pending: &Pending| match pending.plan.and_then(|plan| plan.stows) {
            Some((stowed, slot)) if stowed == item => Some(Some(slot)),
            _ => (matches!(pending.action, Action::Grab | Action::Release | Action::Place)
                && pending.target == Some(item))
            .then_some(None),
        };
        self.0.requests.moves().rev().find_map(moved_by).unwrap_or_else(|| self.0.slot_of(item))
    }
}

impl Expected<'_> {
    pub fn held_by(&self, hand: HandId) -> Option<TargetId> {
        // A hand that has let go and taken again still has its old item, until the first answer comes.
        let mut asked = self.0.requests.moves().rev().filter(|pending| pending.hand == hand);
        let retaken = asked.next().filter(|last| last.action == Action::Grab).zip(asked.next());
        match retaken.filter(|(_, before)| matches!(before.action, Action::Release | Action::Place))
        {
            Some((grab, _)) => grab.target,
            None => self.0.requested_by(hand).filter(|_| !self.0.is_letting_go(hand)),
        }
    }

    pub fn is_stowing(&self, item: TargetId) -> bool {
        self.stowed_items().any(|stowed| stowed == item)
    }

    /// What the unanswered requests put away, oldest first.
    fn stowed_items(&self) -> impl DoubleEndedIterator<Item = TargetId> {
        self.0.requests.moves().filter_map(|pending| pending.plan?.puts_away())
    }

    /// The item that was put into an inventory last, and that no hand has out.
    pub fn last_stowed(&self, inventory: TargetId) -> Option<TargetId> {
        let mut confirmed: Vec<_> =
            self.0.contents(inventory).into_iter().map(|(_, item)| item).collect();
        confirmed.retain(|&item| self.0.is_stowed(item));
        confirmed.sort_by_key(|&item| self.0.stowage(item).map(|stowage| stowage.order));

        let is_inside =
            |&item: &TargetId| self.slot_of(item).is_some_and(|slot| slot.inventory == inventory);
        confirmed.into_iter().chain(self.stowed_items()).rfind(is_inside)
    }
}

impl Session {
    pub fn expected(&self) -> Expected<'_> {
        Expected(self)
    }

    pub fn stowage(&self, item: TargetId) -> Option<Stowage<TargetId>> {
        match &self.role {
            Role::Host(host) => host.ledger.slots().of(item),
            Role::Client(replica) => replica.stowage(item),
        }
    }

    /// Whether the item is in its slot, and not out of it in a hand.
    pub fn is_stowed(&self, item: TargetId) -> bool {
        match &self.role {
            Role::Host(host) => host.ledger.is_stowed(item),
            Role::Client(replica) => replica.is_stowed(item),
        }
    }

    /// The items in the tree that have a slot of the inventory, in order of those.
    pub fn contents(&self, inventory: TargetId) -> Vec<(u8, TargetId)> {
        let is_here = |&(_, item): &(u8, TargetId)| self.scene.target_paths.contains(item);
        match &self.role {
            Role::Host(host) => host.ledger.slots().contents(inventory).filter(is_here).collect(),
            Role::Client(replica) => replica.contents(inventory).collect(),
        }
    }

    pub fn stow(&mut self, item: TargetId, slot: Slot) {
        self.on_host(|host| host.stow(item, slot));
    }

    /// Puts an item back into its slot, if it has one and is out of it.
    pub fn unequip(&mut self, item: TargetId) {
        self.slot_of(item)
            .filter(|_| !self.is_stowed(item))
            .into_iter()
            .for_each(|slot| self.stow(item, slot));
    }

    pub fn take_slot_from(&mut self, item: TargetId) {
        self.on_host(|host| host.take_slot_from(item));
    }

    /// Puts an item into an empty hand, if the claims allow. It keeps its slot if that is in `own`.
    pub fn give(
        &mut self,
        item: TargetId,
        hand: HandId,
        policy: GripPolicy,
        own: Option<TargetId>,
    ) -> bool {
        let taker =
            self.scene.hands.get(&hand).filter(|it| it.facts.activity != Activity::Disabled);
        let both = self.role.host_mut().zip(taker);
        both.is_some_and(|(host, taker)| {
            host.give(item, (hand, taker.facts.pawn), policy, own).is_ok()
        })
    }

    /// `plan` is what this peer expects to come of it. Says whether the request is on its way.
    pub fn request_switch(
        &mut self,
        hand: HandId,
        posture: Posture,
        switch: Switch,
        plan: Option<Plan>,
    ) -> bool {
        let held = self.expected().held_by(hand);
        let about =
            if let Switch::Equip(_) = switch { plan.and_then(|plan| plan.holds) } else { held };
        let intent = Intent::Switch { held, switch };
        self.request(
            Pending { plan, ..Pending::new(hand, intent.action(), about) },
            posture,
            intent,
        )
        .is_some()
    }

    /// With a `plan`, the hand lets go inside an inventory. With a `dock`, it aims at that.
    pub fn request_release(
        &mut self,
        hand: HandId,
        posture: Posture,
        velocity: Velocity,
        plan: Option<Plan>,
        dock: Option<TargetId>,
    ) {
        let into = plan.and_then(|plan| Some(plan.stows?.1.inventory)).or(dock);
        let intent = Intent::Release { grip: self.requests.last_grab(hand), velocity, into };
        let pending = Pending::new(hand, Action::Release, self.requested_by(hand));
        self.request(Pending { plan, ..pending }, posture, intent);
    }
}
