//! The inventories that a hand can get at: its own, and the pouches that it reaches into.

use interaction_core::gear::inventory::{Inventory, Plan, SlotView, Switch};
use interaction_core::hand::Reach;
use interaction_core::net::protocol::Rejection;
use interaction_core::rules::GripPolicy;
use interaction_core::search::Found;

use crate::gear::inventory::InventoryRecord;
use crate::items::ManipulationRecord;
use crate::prelude::*;
use crate::records::{Attempt, Hand, Hub, Target, TargetRef};
use crate::uses::context::check_attempt;
use crate::uses::record::interactable;
use crate::world::subtree_within;

/// An inventory's target and its record.
pub struct InventoryRef {
    pub target: Rc<Target>,
    pub record: Rc<InventoryRecord>,
}

impl InventoryRef {
    pub fn of(target: Rc<Target>) -> Option<Self> {
        Some(Self { record: target.component()?, target })
    }

    /// The one that is chosen for the hand, unless it is out of that player's power for now.
    pub fn of_hand(hub: &Hub, hand: &Hand) -> Option<Self> {
        let is_pawns = hand.interactor.extras().stow_inventory.is_none();
        Self::chosen_for(hub, hand).filter(|own| is_pawns || own.is_open_to(hub, hand))
    }

    /// The hand's `stow_inventory`, or else its pawn's first.
    pub fn chosen_for(hub: &Hub, hand: &Hand) -> Option<Self> {
        let at = |node: InstanceId| Self::of(hub.target_at(node)?);
        let chosen = hand.interactor.extras().stow_inventory.filter(|chosen| chosen.is_alive());
        if let Some(chosen) = chosen {
            return at(chosen.id());
        }
        // A bag that lies under the pawn in the tree is not the pawn's own.
        let is_no_item = |node: &Gd<Node>| {
            hub.target_at(node.instance_id_unchecked()).is_none_or(|it| !it.is_tangible())
        };
        subtree_within::<Node3D>(hand.interactor.pawn()?.up(), is_no_item)
            .find_map(|node| at(node.instance_id_unchecked()))
    }

    pub fn rules(&self, hub: &Hub) -> Inventory {
        self.record.rules(TargetRef { hub, target: &self.target })
    }

    /// Whether it takes what a hand holds, given room. Asks scripts.
    pub fn takes(&self, hub: &Hub, held: Option<TargetId>) -> Result<(), Rejection> {
        let item = held.and_then(|id| hub.target(id)).ok_or(Rejection::InvalidTarget)?;
        Ok(self.record.check(TargetRef { hub, target: &self.target }, &item)?)
    }

    /// What this peer expects of a request by its hand. Asks scripts.
    pub fn plan(&self, hub: &Hub, hand: &Hand, switch: Switch) -> Option<Plan> {
        let held = hub.read(|session| session.expected().held_by(hand.id));
        let (storable, rules) = (self.takes(hub, held), self.rules(hub));
        let plan =
            hub.read(|session| rules.plan(&session.expected(), switch, held, storable)).ok()?;
        plan.holds
            .is_none_or(|item| Some(item) == held || may_take_out(hub, hand, item))
            .then_some(plan)
    }

    /// Whether it is a pouch that the hand may reach into with its palm at `palm`, give or take `slack`.
    pub fn is_reached(&self, hub: &Hub, hand: &Hand, palm: Vec3, slack: f32) -> bool {
        let radius = self.record.config.borrow().capture_radius;
        let is_inside =
            self.target.pose().is_some_and(|pose| pose.position.distance(palm) <= radius + slack);
        radius > 0.0
            && is_inside
            && matches!(hand.config().reach, Reach::Near { .. })
            && self.target.is_running()
            && self.is_open_to(hub, hand)
    }

    /// False if it is put away, or another player wears it.
    fn is_open_to(&self, hub: &Hub, hand: &Hand) -> bool {
        self.target.node.cast::<Node>().get().is_some_and(|node| {
            let is_worn_by = |other: &Rc<Hand>| {
                !other.shares_pawn_with(hand) && hub.moves_with(other, node.clone())
            };
            !hub.is_put_away(node.clone())
                && (hub.moves_with(hand, node.clone()) || !hub.hands().iter().any(is_worn_by))
        })
    }
}

/// The pouches that the palm is in, nearest first.
pub fn pouches_at(hub: &Hub, hand: &Hand, palm: Vec3) -> impl Iterator<Item = InventoryRef> {
    let near = hub.registry.borrow().pouches.containing(palm);
    let pouches = near.into_iter().filter_map(|id| InventoryRef::of(hub.target(id)?));
    pouches.filter(move |pouch| pouch.is_reached(hub, hand, palm, 0.0))
}

/// What an empty hand would get by grabbing with its palm at `palm`. Asks scripts.
pub fn item_to_draw(hub: &Hub, hand: &Hand, palm: Vec3) -> Option<Found> {
    let is_empty = || hub.read(|session| session.expected().held_by(hand.id).is_none());
    (!hub.registry.borrow().pouches.is_empty() && is_empty()).then_some(())?;
    let mut items = pouches_at(hub, hand, palm)
        .filter_map(|pouch| hub.read(|it| it.expected().last_stowed(pouch.target.id)));
    let target = items.find(|&item| may_take_out(hub, hand, item))?;
    Some(Found { target, contact: palm, point: palm, distance: 0.0, distant: false })
}

/// Whether the hand is empty and in the pouch that has `item`, give or take `slack`. Asks scripts.
pub fn may_draw(hub: &Hub, hand: &Hand, item: TargetId, palm: Vec3, slack: f32) -> bool {
    let slot = hub.read(|session| {
        session
            .slot_of(item)
            .filter(|_| session.is_stowed(item) && session.expected().held_by(hand.id).is_none())
    });
    let pouch = slot.and_then(|slot| InventoryRef::of(hub.target(slot.inventory)?));
    pouch.is_some_and(|pouch| pouch.is_reached(hub, hand, palm, slack))
        && may_take_out(hub, hand, item)
}

/// Whether a stowed item and its scripts let the hand have it.
pub fn may_take_out(hub: &Hub, hand: &Hand, item: TargetId) -> bool {
    hub.target(item)
        .is_some_and(|item| check_attempt(&item, hand, Attempt::Grab { at: Vec3::ZERO }).is_ok())
}

/// The slot of its own inventory that the hand's item has, as this peer expects it.
pub fn equipped_slot(hub: &Hub, hand: &Hand) -> Option<u8> {
    let slot =
        hub.read(|session| session.expected().slot_of(session.expected().held_by(hand.id)?))?;
    (InventoryRef::of_hand(hub, hand)?.target.id == slot.inventory).then_some(slot.index)
}

/// On the server: puts an item into an empty hand from anywhere. The session's events do the rest.
pub fn give(hub: &Hub, hand: &Hand, item: &Target) -> bool {
    let is_open = ManipulationRecord::of(item)
        .is_some_and(|it| it.is_portable() && it.holders.grab_enabled.get())
        && interactable(item).is_none_or(|record| record.enabled.get())
        && item.is_present()
        && !item.is_disabled()
        && !hub.carries(item, hand);
    let own = InventoryRef::of_hand(hub, hand).map(|own| own.target.id);
    let policy = GripPolicy { hands_over: item.grip_policy().hands_over, ..GripPolicy::ONE_HAND };
    is_open && hub.session(|session| session.give(item.id, hand.id, policy, own))
}
