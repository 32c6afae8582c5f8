//! What a script can ask a hand about its inventory, and how the server fills a hand.

use super::node::{InteractorNode, commanding_hand};
use crate::engine::{argument, report};
use crate::hands::inventories::{InventoryRef, equipped_slot, give};
use crate::hub::emit_signals;
use crate::nodes::inventory::InteractionInventory;
use crate::prelude::*;

#[godot_api(secondary)]
impl InteractorNode {
    /// Puts [param target] into this hand from anywhere, at its best grip point, and says whether it
    /// did. That works also in the frame in which the item was spawned. Server only.
    ///
    /// The hand must be empty, and the item must have [member ManipulationNode.grab_enabled] on, and be
    /// no handle and no jointed body. Another hand keeps what it holds, unless the profile hands it
    /// over. Reach and [code]min_action_interval[/code] do not count.
    #[func(gd_self)]
    fn give_item(this: Gd<Self>, target: Variant) -> bool {
        let node = argument::node("give_item", &target);
        let Some((hub, hand)) = commanding_hand(this.instance_id_unchecked()) else {
            report::error(
                this.upcast_ref(),
                "give_item() needs the node to be in the tree. Nothing was changed.",
            );
            return false;
        };
        if !hub.is_server() {
            report::server_only(this.upcast_ref(), "give_item()");
            return false;
        }
        let is_given =
            node.and_then(|node| hub.target_of(node)).is_some_and(|item| give(&hub, &hand, &item));
        emit_signals(&hub);
        is_given
    }

    /// The inventory in force: [member stow_inventory], or else the pawn's first, or null. Works on
    /// every peer.
    #[func(gd_self)]
    fn find_inventory(this: Gd<Self>) -> Option<Gd<InteractionInventory>> {
        Self::with_hand(&this, |hub, hand| {
            InventoryRef::of_hand(hub, hand)?.target.node.cast().get()
        })
    }

    /// The slot that the held item has in [method find_inventory], or -1. Works on every peer. Where the
    /// hand is controlled, it changes as soon as the hand has asked.
    #[func(gd_self)]
    fn get_equipped_slot(this: Gd<Self>) -> i64 {
        Self::with_hand(&this, equipped_slot).map_or(-1, i64::from)
    }

    /// As [method get_held_target], once the hand's requests so far are granted. Works where the hand is
    /// controlled.
    #[func(gd_self)]
    fn get_requested_target(this: Gd<Self>) -> Option<Gd<Node3D>> {
        Self::find_target(&this, |hub, hand| {
            hub.read(|session| session.expected().held_by(hand.id))
        })
    }
}
