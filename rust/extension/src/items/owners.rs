//! Whose an item is.

use super::record::ManipulationRecord;
use crate::prelude::*;
use crate::records::{Hand, Hub, TargetRef};

/// The first hand on an item. Holding a handle or a jointed body is not carrying.
pub fn carrying_hand(cx: TargetRef) -> Option<Rc<Hand>> {
    let first = cx.holders().first().cloned()?;
    ManipulationRecord::of(cx.target)?.is_portable().then_some(first)
}

/// The pawn that carries or wears the node, or has it stowed.
pub fn pawn_with(hub: &Hub, node: Gd<Node>) -> Option<Gd<Node3D>> {
    let hands = hub.hands();
    hub.keepers(node).find_map(|node| {
        let id = node.instance_id_unchecked();
        let holder =
            hub.target_at(id).and_then(|item| carrying_hand(TargetRef { hub, target: &item }));
        let wearer = || {
            hands
                .iter()
                .find(|hand| hand.facts().is_some_and(|facts| facts.pawn.0 == id.to_i64()))
                .cloned()
        };
        holder.or_else(wearer)?.interactor.pawn()
    })
}
