//! Why a hand could not meet a target from anywhere.

use godot::classes::{CollisionObject3D, CsgShape3D};

use super::names::name_of;
use crate::prelude::*;
use crate::records::Target;
use crate::search::Search;
use crate::world::{ancestors, has_collider, shapes, subtree};

/// As the inspector numbers them.
fn list_layers(bits: u32) -> String {
    let set =
        (0..u32::BITS).filter(|bit| bits >> bit & 1 == 1).map(|bit| format!("layer {}", bit + 1));
    set.reduce(|all, one| format!("{all}, {one}")).unwrap_or("no layer".into())
}

pub fn explain_colliders(search: &Search, target: &Target) -> Option<String> {
    let node = target.node.in_tree()?;
    if node.get_world_3d() != search.world.hand.node.in_tree()?.get_world_3d() {
        return Some("It is in another World3D than the hand. Move one of them.".into());
    }
    let objects = subtree::<CollisionObject3D>(node.up())
        .filter(|object| !shapes(object).is_empty())
        .map(|object| (object.get_collision_layer(), object.up()));
    let solids = subtree::<CsgShape3D>(node.up())
        .filter(|shape| shape.is_using_collision())
        .map(|shape| (shape.get_collision_layer(), shape.up()));
    let (own, nested): (Vec<_>, Vec<_>) = objects
        .chain(solids)
        .filter_map(|(layers, collider)| Some((layers, search.world.hub.target_of(collider)?)))
        .partition(|(_, owner)| owner.id == target.id);

    let layers = own.iter().map(|&(layers, _)| layers).reduce(|all, one| all | one);
    Some(match (layers, nested.first()) {
        (Some(layers), _) if layers & search.mask != 0 => return None,
        (Some(layers), _) => format!(
            "Its collision_layer has {}, and shares none with the hand's collision_mask. Change either.",
            list_layers(layers)
        ),
        (None, Some((_, owner))) => format!(
            "It has no collider of its own: the one under it belongs to {}. Give it a body or an area with a collision shape.",
            name_of(search.world.hub, owner.node)
        ),
        (None, None) => explain_bareness(search, &node),
    })
}

fn explain_bareness(search: &Search, node: &Gd<Node3D>) -> String {
    let mut above = ancestors(node.up()).skip(1);
    let body = above.find_map(|node| node.try_cast::<CollisionObject3D>().ok());
    if has_collider(node) {
        "All its collision shapes are disabled. Enable one.".into()
    } else if subtree::<CsgShape3D>(node.up()).next().is_some() {
        "It has no collider. Turn on use_collision of its root CSG shape.".into()
    } else if let Some(body) = body.filter(|_| !node.is_class("CollisionObject3D")) {
        format!(
            "It has no collider. Move its component up under {}, or give it a body of its own.",
            name_of(search.world.hub, WeakGd::new(&body).cast())
        )
    } else {
        "It has no collider. Give it a body or an area with a collision shape.".into()
    }
}
