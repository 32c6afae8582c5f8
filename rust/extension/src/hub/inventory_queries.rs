//! Answers the host's questions about requests that involve an inventory.

use interaction_core::gear::inventory::{SlotView, Switch};
use interaction_core::net::host::{MAX_PAWN_DRIFT, WorldFacts};
use interaction_core::net::protocol::Intent;

use crate::hands::inventories::{InventoryRef, may_take_out};
use crate::prelude::*;
use crate::records::{Hand, Hub};
use crate::uses::offers::Tolerance;

/// None for any other request. `in_sight` gives the facts about the hand's pose.
pub fn investigate(
    hub: &Hub,
    hand: &Hand,
    intent: &Intent<TargetId>,
    in_sight: impl FnOnce() -> Option<WorldFacts>,
) -> Option<WorldFacts> {
    let held = hub.held_by(hand);
    let storing = |inventory: &InventoryRef, facts: WorldFacts| WorldFacts {
        inventory: Some(inventory.rules(hub)),
        storable: inventory.takes(hub, held.as_ref().map(|held| held.id)),
        ..facts
    };
    match *intent {
        Intent::Switch { switch, .. } => {
            let facts = in_sight().unwrap_or_default();
            let Some(own) = InventoryRef::of_hand(hub, hand) else { return Some(facts) };
            let item = match switch {
                Switch::Equip(index) => {
                    hub.read(|session| session.item_in(own.rules(hub).slot(index)))
                }
                Switch::Stow(_) | Switch::Assign(_) => None,
            };
            Some(WorldFacts {
                equippable: item.filter(|&item| may_take_out(hub, hand, item)),
                ..storing(&own, facts)
            })
        }
        Intent::Release { into: Some(pouch), .. } => {
            InventoryRef::of(hub.target(pouch)?)?;
            let (pouch, facts) = reach_into(hub, hand, pouch, in_sight()?)?;
            Some(WorldFacts { available: held.as_ref()?.is_running(), ..storing(&pouch, facts) })
        }
        Intent::Grab { target: Some(item), .. } => {
            let slot =
                hub.read(|session| session.slot_of(item).filter(|_| session.is_stowed(item)))?;
            let (pouch, facts) = reach_into(hub, hand, slot.inventory, in_sight()?)?;
            let (inventory, contact) = (Some(pouch.rules(hub)), Some(facts.palm.position));
            Some(WorldFacts {
                inventory,
                contact,
                available: may_take_out(hub, hand, item),
                ..facts
            })
        }
        _ => None,
    }
}

fn reach_into(
    hub: &Hub,
    hand: &Hand,
    pouch: TargetId,
    facts: WorldFacts,
) -> Option<(InventoryRef, WorldFacts)> {
    let pouch = InventoryRef::of(hub.target(pouch)?)?;
    // The server's copy of a client's pawn may be behind, but not of what that wears.
    let may_lag = !hub.is_local(hand) && !hub.travels_with(hand, &pouch.target);
    let slack = Tolerance::of_project().distance + if may_lag { MAX_PAWN_DRIFT } else { 0.0 };
    pouch.is_reached(hub, hand, facts.palm.position, slack).then_some((pouch, facts))
}
