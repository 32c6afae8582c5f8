//! An item's scale factor and a handle's travel, carried over to a copy of its node.

use glam::Vec2;
use interaction_core::item::Item;

use super::body::ItemBody;
use super::record::ManipulationRecord;
use crate::engine::convert::affine;
use crate::prelude::*;
use crate::records::{Hub, all_hubs};
use crate::world::originals;

const SCALE: &str = "_scale_factor";
/// A rigid body's children are scaled in its place, and a scene does not store those of an instance.
const CHILD_SCALE: &str = "_first_child_scale";
const TRAVEL: &str = "_travel";
const HEADING: &str = "_heading";

fn first_child_scale(node: &Gd<Node3D>) -> Vector3 {
    let first = node.get_children().iter_shared().find_map(|child| child.as_a::<Node3D>());
    first.map_or(Vector3::ONE, |child| child.get_scale())
}

pub fn note_scale(own: &ItemBody, scale: f32) {
    match own.body.node.get() {
        Some(node) if scale == 1.0 => originals::forget(&node, &[SCALE, CHILD_SCALE]),
        Some(node) => originals::note(
            &node,
            [(SCALE, scale.to_variant()), (CHILD_SCALE, first_child_scale(&node).to_variant())],
        ),
        None => {}
    }
}

pub fn note_travel(record: &ManipulationRecord, own: &ItemBody) {
    let (travel, heading) = record.item(|item| (item.travel(), item.heading()));
    match own.body.node.get() {
        Some(node) if travel == 0.0 => originals::forget(&node, &[TRAVEL, HEADING]),
        Some(node) => originals::note(
            &node,
            [
                (TRAVEL, travel.to_variant()),
                (HEADING, Vector2::new(heading.x, heading.y).to_variant()),
            ],
        ),
        None => {}
    }
}

/// Takes up what the original had noted. `node` is the item's, and in the tree.
pub fn resume(record: &ManipulationRecord, own: &ItemBody, node: &Gd<Node3D>) {
    if let Some(scale) = originals::fact(node, SCALE)
        .filter(|&scale| record.edit(|item: &mut Item| item.resume_scale(scale)))
    {
        let is_scaled = originals::fact(node, CHILD_SCALE).is_none_or(|noted: Vector3| {
            noted.to_core().abs_diff_eq(first_child_scale(node).to_core(), 1e-4)
        });
        match own.body.rigid().is_none() || is_scaled {
            true => own.body.assume_size(scale),
            false => own.body.resize(scale, |_, _| true),
        }
    }
    let parent = node.get_parent_node_3d().map(|parent| parent.get_global_transform());
    let frames = [node.get_transform(), parent.unwrap_or_default()].map(affine);
    let heading =
        originals::fact(node, HEADING).map_or(Vec2::X, |it: Vector2| Vec2::new(it.x, it.y));
    if let Some((travel, handle)) =
        originals::fact(node, TRAVEL).zip(record.profile(|profile| profile.handle()))
        && let Some(rest) =
            record.edit(|item| item.resume_travel(&handle, frames, (travel, heading)))
    {
        own.origin.borrow_mut().set_rest(node, rest.to_engine());
    }
}

/// Undoes our changes while a copy is still being made, so that the game can set its own before it adds
/// the copy. `component` has just been given its parent or a property.
pub fn restore_early(component: &Node3D) -> Option<()> {
    let parent = component.get_parent().filter(|parent| originals::has_note(parent))?;
    let node = parent.as_a::<Node3D>().filter(|node| !node.is_inside_tree())?;
    let is_known = |hub: &Rc<Hub>| {
        let (registry, id) = (hub.registry.borrow(), node.instance_id());
        registry.targets_by_node.contains_key(&id) || registry.set_aside.contains_key(&id)
    };
    (!all_hubs().iter().any(is_known)).then(|| _ = originals::restore_copy(&node))
}
