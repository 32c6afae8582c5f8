//! How nodes and claims are named in explanations.

use crate::prelude::*;
use crate::records::Hub;

/// A node's path from the multiplayer root, in quotes.
pub fn name_of(hub: &Hub, node: WeakGd<Node3D>) -> String {
    node.in_tree()
        .map_or("A node outside the tree".into(), |node| format!("\"{}\"", hub.path_to(&node)))
}

/// As in "held by ... and used by ...". A client does not know of reservations.
pub fn describe_claims(hub: &Hub, target: TargetId) -> Option<String> {
    let by = |verb, id: HandId| {
        let hand = hub.hand(id)?;
        Some(format!("{verb} by {} of peer {}", name_of(hub, hand.node), hand.controller()?.0))
    };
    hub.read(|session| {
        let parent = session.ledger().and_then(|ledger| hub.target(ledger.linked_parent(target)?));
        let inventory = session
            .stowage(target)
            .filter(|_| session.is_stowed(target))
            .and_then(|it| hub.target(it.slot.inventory));
        (session.holders(target).into_iter().filter_map(|id| by("held", id)))
            .chain(session.user(target).and_then(|id| by("used", id)))
            .chain(inventory.map(|inventory| format!("stowed in {}", name_of(hub, inventory.node))))
            .chain(parent.map(|parent| format!("reserved through {}", name_of(hub, parent.node))))
            .reduce(|all, one| format!("{all} and {one}"))
    })
}
