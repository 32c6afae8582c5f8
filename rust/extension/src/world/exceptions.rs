//! Keeps an item from colliding with what holds or carries it, until the two have come apart.

use std::cell::RefCell;

use godot::classes::{
    AnimatableBody3D, CharacterBody3D, PhysicsBody3D, PhysicsServer3D, StaticBody3D,
};
use interaction_core::FastMap;
use interaction_core::item::{Clearance, Touch};

use super::colliders::{body_rid, collider_lag};
use super::placement::pose_of;
use super::space::Space;
use super::tree::subtree;
use crate::prelude::*;

/// A kinematic hand reaches the place where its node is only a tick later.
const TICKS_APART: u8 = 2;
/// An item this near to its holder is about to touch them.
const TOUCH_MARGIN: f32 = 0.03;

thread_local! {
    /// A part and the item that it belongs to may both want the same exception.
    static USERS: RefCell<FastMap<[Rid; 2], u32>> = RefCell::default();
}

/// A body of the item, and one that holds or carries it. The exception is set on the first alone,
/// so that it goes when the item is freed.
struct Pair {
    part: WeakGd<Node3D>,
    holder: WeakGd<PhysicsBody3D>,
    rids: [Rid; 2],
    is_excepted: bool,
    /// None while the item is held.
    ticks_apart: Option<u8>,
    /// For a pawn that the item blocks. With where on their ground the part and the pawn last were.
    blocking: Option<(Clearance, Option<(Pose, Vec3)>)>,
}

impl Pair {
    fn set_excepted(&mut self, is_excepted: bool) {
        if std::mem::replace(&mut self.is_excepted, is_excepted) == is_excepted {
            return;
        }
        let ([part, holder], mut physics) = (self.rids, PhysicsServer3D::singleton());
        USERS.with_borrow_mut(|all| {
            let before = all.remove(&self.rids).unwrap_or_default();
            let users = if is_excepted { before + 1 } else { before.saturating_sub(1) };
            all.extend((users > 0).then_some((self.rids, users)));
            if before == 0 {
                physics.body_add_collision_exception(part, holder);
            } else if users == 0 && self.part.get().and_then(|part| body_rid(&part)) == Some(part) {
                physics.body_remove_collision_exception(part, holder);
            }
        });
    }

    /// `ground` is where the ground under the holder is.
    fn watch_holder(&mut self, is_pulled: bool, ground: Pose) -> Option<StepBack> {
        let (clearance, last) = self.blocking.as_mut()?;
        let (part, holder) = (self.part.in_tree()?, self.holder.in_tree()?);
        let (space, pose, place) =
            (Space::of(&holder)?, pose_of(&part)?, pose_of(&holder)?.position);
        let own = (pose.relative_to(ground), ground.inverse() * place);
        let before = last.replace(own).unwrap_or(own);
        if *clearance == Clearance::Solid && own.0 == before.0 {
            return None;
        }
        let (pose_before, place_before) = (ground * before.0, ground * before.1);
        let lag = collider_lag(&part).unwrap_or_default();
        let touch = space.contact(&holder.up(), lag, self.rids[0], TOUCH_MARGIN).map(|hit| {
            let point = lag.inverse() * hit.point;
            let item_step = point - pose_before * (pose.inverse() * point);
            Touch {
                normal: lag.rotation.conjugate() * hit.normal,
                item_step,
                holder_step: place - place_before,
                is_pulled,
                is_held: self.ticks_apart.is_none(),
            }
        });
        let back;
        (*clearance, back) = clearance.after(touch);
        *last = Some((own.0, ground.inverse() * (place + back)));
        let is_solid = *clearance == Clearance::Solid;
        self.set_excepted(!is_solid);
        (back != Vec3::ZERO).then_some(StepBack { pawn: self.holder, by: back })
    }
}

/// Undoes a pawn's step into an item, as a collision would have.
pub struct StepBack {
    pawn: WeakGd<PhysicsBody3D>,
    by: Vec3,
}

impl StepBack {
    /// The pawn's scripts hear of the move.
    pub fn apply(self) -> Option<()> {
        let mut pawn = self.pawn.in_tree().filter(|pawn| pawn.can_process())?;
        if let Some(mut walker) = pawn.as_a::<CharacterBody3D>() {
            let (velocity, outward) =
                (walker.get_velocity().to_core(), self.by.normalize_or_zero());
            walker.set_velocity((velocity - outward * velocity.dot(outward).min(0.0)).to_engine());
        }
        pawn.move_and_collide(self.by.to_engine()).map(drop)
    }
}

#[derive(Default)]
pub struct Exceptions {
    pairs: Vec<Pair>,
    ticks_to_linger: u32,
}

impl Exceptions {
    /// Exceptions with any body but these start waiting to come apart. The item stays solid to those
    /// that it `blocks`, as far as [`Clearance`] allows.
    pub fn set_holders(
        &mut self,
        item: &Gd<Node3D>,
        holders: Vec<Gd<PhysicsBody3D>>,
        blocks: &[InstanceId],
    ) {
        // Godot logs an error when it lists an exception with a body that has been freed.
        self.remove_if(|pair| !pair.holder.is_alive());
        for pair in &mut self.pairs {
            pair.ticks_apart.get_or_insert(0);
        }
        let parts =
            (!holders.is_empty()).then(|| subtree::<Node3D>(item.up())).into_iter().flatten();
        for (rid, part) in parts.filter_map(|part| Some((body_rid(&part)?, part))) {
            for holder in &holders {
                let rids = [rid, holder.get_rid()];
                let known = self.pairs.iter().position(|pair| pair.rids == rids);
                if known.is_none() && is_games_exception(&part, holder, rids) {
                    continue;
                }
                let (part, holder) = (WeakGd::new(&part), WeakGd::new(holder));
                let new = Pair {
                    part,
                    holder,
                    rids,
                    is_excepted: false,
                    ticks_apart: None,
                    blocking: None,
                };
                self.pairs.extend(known.is_none().then_some(new));
                let index = known.unwrap_or(self.pairs.len() - 1);
                let pair = &mut self.pairs[index];
                let start = if pair.is_excepted { Clearance::PASSING } else { Clearance::Solid };
                pair.blocking =
                    blocks.contains(&holder.id()).then(|| pair.blocking.unwrap_or((start, None)));
                pair.ticks_apart = None;
                pair.set_excepted(
                    pair.blocking.is_none_or(|(clearance, _)| clearance != Clearance::Solid),
                );
            }
        }
    }

    /// Keeps all exceptions for so many ticks, for an item that has yet to fly past its holders.
    pub fn linger(&mut self, ticks: u32) {
        self.ticks_to_linger = ticks;
    }

    /// Call whenever the item has been placed.
    #[inline]
    pub fn watch_holders(
        &mut self,
        is_pulled: bool,
        ground: Pose,
        hold_back: impl FnMut(StepBack),
    ) {
        self.pairs
            .iter_mut()
            .filter_map(|pair| pair.watch_holder(is_pulled, ground))
            .for_each(hold_back);
    }

    /// Removes the exceptions whose bodies have come apart. Only in a physics tick.
    pub fn tick(&mut self) {
        let lingers = self.ticks_to_linger > 0;
        self.ticks_to_linger -= u32::from(lingers);
        self.remove_if(|pair| {
            let Some(ticks) = pair.ticks_apart else { return !pair.holder.is_alive() };
            let Some(holder) = pair.holder.in_tree().filter(|_| pair.is_excepted) else {
                return true;
            };
            let touching = Space::of(&holder).map(|space| space.touching(&holder.up(), 0.0));
            let overlaps = lingers || touching.iter().flatten().any(|hit| hit.rid == pair.rids[0]);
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
        self.pairs.extract_if(.., over).for_each(|mut pair| pair.set_excepted(false));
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
fn is_games_exception(part: &Gd<Node3D>, holder: &Gd<PhysicsBody3D>, rids: [Rid; 2]) -> bool {
    !USERS.with_borrow(|users| users.contains_key(&rids))
        && part
            .as_a::<PhysicsBody3D>()
            .is_some_and(|body| body.get_collision_exceptions().contains(holder))
}
