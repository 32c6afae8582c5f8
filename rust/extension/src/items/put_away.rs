//! Hides a stowed item and takes it out of physics, together with its parts and what rides on it.

use std::mem;

use interaction_core::FastSet;

use super::record::ManipulationRecord;
use crate::prelude::*;
use crate::records::hiding::show_or_hide;
use crate::records::{Target, TargetRef};
use crate::world::{set_solid, subtree_within};

/// Call when the item has gone into an inventory or come out of one, or rides on something else.
pub fn update(cx: TargetRef) {
    let mut items = Vec::from_iter(cx.hub.target(cx.target.id));
    if items.first().is_some_and(|item| follow_carrier(cx.with(item))) {
        let mut seen = FastSet::from_iter([cx.target.id]);
        cx.hub.add_riders(&mut items, |rider| seen.insert(rider.id));
        items[1..].iter().for_each(|rider| _ = follow_carrier(cx.with(rider)));
    }
}

/// Says whether that has changed anything.
fn follow_carrier(cx: TargetRef) -> bool {
    let is_stowed = cx.target.state(|state| state.is_stowed);
    let carrier = || cx.target.carrier().and_then(|carrier| carrier.cast().get());
    let is_put_away = is_stowed || carrier().is_some_and(|carrier| cx.hub.is_put_away(carrier));
    if cx.target.state(|state| mem::replace(&mut state.is_put_away, is_put_away)) == is_put_away {
        return false;
    }
    show_or_hide(cx);
    let target_at = |node: &Gd<Node>| cx.hub.target_at(node.instance_id_unchecked());
    let is_part = |node: &Gd<Node>| target_at(node).is_none_or(|inner| !is_loose_item(&inner));
    let root = cx.target.node.cast().get();
    for node in root.into_iter().flat_map(|root| subtree_within::<Node3D>(root, is_part)) {
        set_solid(&node, !is_put_away);
        if let Some(part) =
            target_at(&node.up()).filter(|part| is_put_away && part.id != cx.target.id)
        {
            cx.with(&part).cancel_grips();
            cx.hub.session(|session| session.end_uses_of(part.id));
        }
    }
    true
}

fn is_loose_item(target: &Target) -> bool {
    target.component::<ManipulationRecord>().is_some_and(|item| !item.is_handle())
}
