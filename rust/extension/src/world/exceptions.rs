//! Keeps an item from colliding with what holds or carries it, until the two have come apart.

use godot::classes::{AnimatableBody3D, PhysicsBody3D, PhysicsServer3D, StaticBody3D};

use super::colliders::body_rid;
use super::{Space, subtree};
use crate::prelude::*;

/// A kinematic hand reaches the place where its node is only a tick later.
const TICKS_APART: u8 = 2;

/// One exception. It is set on the item's body alone, so that it goes when the item is freed.
struct Pair {
    item: (WeakGd<Node3D>, Rid),
    holder: (WeakGd<PhysicsBody3D>, Rid),
    /// None while the item is held.
    ticks_apart: Option<u8>,
}

#[derive(Default)]
pub struct Exceptions {
    pairs: Vec<Pair>,
    ticks_to_linger: u32,
}

impl Exceptions {
    /// Exceptions with any body but these start waiting to come apart.
    pub fn set_holders(&mut self, item: &Gd<Node3D>, holders: Vec<Gd<PhysicsBody3D>>) {
        let pairs = &mut self.pairs;
        for pair in pairs.iter_mut() {
            pair.ticks_apart.get_or_insert(0);
        }
        for holder in holders {
            for part in subtree::<Node3D>(item.up()) {
                let Some(rid) = body_rid(&part) else { continue };
                let item = (WeakGd::new(&part), rid);
                let other = (WeakGd::new(&holder), holder.get_rid());
                let known = pairs.iter_mut().find(|pair| pair.item == item && pair.holder == other);
                if let Some(pair) = known {
                    pair.ticks_apart = None;
                } else if !has_own_exception(part, &holder) {
                    PhysicsServer3D::singleton().body_add_collision_exception(rid, other.1);
                    pairs.push(Pair { item, holder: other, ticks_apart: None });
                }
            }
        }
    }

    /// Keeps all exceptions for so many ticks, for an item that has yet to fly past its holders.
    pub fn linger(&mut self, ticks: u32) {
        self.ticks_to_linger = ticks;
    }

    /// Removes the exceptions whose bodies have come apart. Only in a physics tick.
    pub fn tick(&mut self) {
        let lingers = self.ticks_to_linger > 0;
        self.ticks_to_linger -= u32::from(lingers);
        self.remove_if(|pair| {
            let Some(ticks) = pair.ticks_apart else { return !pair.holder.0.is_alive() };
            let Some(holder) = pair.holder.0.in_tree() else { return true };
            let touching = Space::of(&holder).map(|space| space.touching(&holder.up(), 0.0));
            let overlaps = lingers || touching.iter().flatten().any(|hit| hit.rid == pair.item.1);
            pair.ticks_apart = Some(if overlaps { 0 } else { ticks + 1 });
            pair.ticks_apart >= Some(TICKS_APART)
        });
    }

    /// Whether any exception is waiting for its bodies to come apart.
    pub fn is_pending(&self) -> bool {
        self.pairs.iter().any(|pair| pair.ticks_apart.is_some())
    }

    pub fn clear(&mut self) {
        self.remove_if(|_| true);
    }

    fn remove_if(&mut self, over: impl FnMut(&mut Pair) -> bool) {
        for Pair { item: (part, rid), holder: (_, other), .. } in self.pairs.extract_if(.., over) {
            if part.get().and_then(|part| body_rid(&part)) == Some(rid) {
                PhysicsServer3D::singleton().body_remove_collision_exception(rid, other);
            }
        }
    }
}

pub fn bodies_of_pawn(pawn: &Gd<Node3D>, item: &Gd<Node3D>) -> Vec<Gd<PhysicsBody3D>> {
    // A hand placed straight in a level has the level as its pawn. The floor must still hold.
    let pawn_is_level = pawn.is_ancestor_of(item) && !pawn.is_a::<PhysicsBody3D>();
    let is_scenery = |body: &Gd<PhysicsBody3D>| {
        pawn_is_level && body.is_a::<StaticBody3D>() && !body.is_a::<AnimatableBody3D>()
    };
    let is_item = |body: &Gd<PhysicsBody3D>| {
        body.instance_id() == item.instance_id() || item.is_ancestor_of(body)
    };
    subtree(pawn.up()).filter(|body| !is_item(body) && !is_scenery(body)).collect()
}

/// An exception that the game made is the game's to remove.
fn has_own_exception(part: Gd<Node3D>, holder: &Gd<PhysicsBody3D>) -> bool {
    part.try_cast::<PhysicsBody3D>()
        .is_ok_and(|body| body.get_collision_exceptions().contains(holder))
}
