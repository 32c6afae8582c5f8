//! Whose an item is.

use super::record::ManipulationRecord;
use crate::prelude::*;
use crate::records::{Hub, TargetRef};

/// The pawn that carries or wears the node, or has it stowed. Holding a handle is not carrying.
pub fn pawn_with(hub: &Hub, node: Gd<Node>) -> Option<Gd<Node3D>> {
    let hands = hub.hands();
    hub.keepers(node).find_map(|node| {
        let id = node.instance_id_unchecked();
        let item = hub
            .target_at(id)
            .filter(|it| it.component::<ManipulationRecord>().is_some_and(|it| !it.is_handle()));
        let holder =
            item.and_then(|item| TargetRef { hub, target: &item }.holders().first().cloned());
        let wearer = || {
            hands
                .iter()
                .find(|hand| hand.facts().is_some_and(|facts| facts.pawn.0 == id.to_i64()))
                .cloned()
        };
        holder.or_else(wearer)?.interactor.pawn()
    })
}
