//! What is under an item, and what is in its way.

use godot::classes::{CollisionObject3D, PhysicsBody3D};
use interaction_core::gear::impact::BodyId;
use interaction_core::item::Overlap;

use super::body::ItemBody;
use crate::ground::{self, Look};
use crate::prelude::*;
use crate::records::{Target, TargetRef};
use crate::world::{
    Sinking, Space, bodies_of_pawn, body_rid, is_soft, mass_of, pose_of, state_of, subtree,
    velocity_at,
};

/// How far down an item looks for a new ground, and for the one that it has been thrown from.
const DEPTHS: [f32; 2] = [3.0, 30.0];
/// An item takes a ground as its own from this far above that.
const CLEARANCE: f32 = 0.3;

/// The ground that a free item lies on, or is flying over.
pub fn ground_below(
    cx: TargetRef,
    own: &ItemBody,
    current: Option<WeakGd<Node3D>>,
) -> Option<WeakGd<Node3D>> {
    let (node, bone) = (own.body.in_tree()?, own.ragdoll().and_then(|ragdoll| ragdoll.bone(0)));
    let is_ragdoll = bone.is_some();
    let body: Gd<PhysicsBody3D> = bone.map(|bone| bone.up()).or_else(|| own.body.simulated())?;
    let from = pose_of(&body)?.position + Vec3::Y * CLEARANCE / 6.0;
    // Two streamed items are equally late. It is a hand that puts one of them ahead.
    let counts = |item: &Target| Some(item.node) == current || cx.with(item).is_held();
    let look = Look {
        from,
        depth: DEPTHS[usize::from(current.is_some())],
        mask: body.get_collision_mask(),
        rider: node,
        counts: &counts,
    };
    let Some(found) = ground::below(cx.hub, &look) else { return current };
    let (found, depth) = found?;
    let (weak, item) = (
        WeakGd::new(&found),
        cx.hub.target_at(found.instance_id()).filter(|it| it.with_grabbable(|_| ()).is_some()),
    );
    if Some(weak) == current && item.is_none() {
        return current;
    }
    let size = if is_ragdoll { 1.0 } else { own.bounds().radius_about(Vec3::ZERO, Vec3::ZERO) };
    // On an item it may lie on top of others.
    let is_near = depth <= size + if item.is_some() { 3.0 * CLEARANCE } else { DEPTHS[0] };
    let rides = || {
        ground::frame_of(&found)
            .zip(state_of(&body))
            .is_none_or(|(frame, state)| frame.could_carry(from, state.velocity.linear))
    };
    let is_loop = || {
        item.is_some_and(|item| {
            cx.hub.grounds.borrow().of_items.get(&item.id) == Some(&own.body.node)
        })
    };
    (is_near && !is_loop() && (Some(weak) == current || rides())).then_some(weak)
}

/// The bodies that go wherever the item does.
fn load_of(cx: TargetRef, own: &ItemBody) -> Vec<Rid> {
    let mut riders = Vec::from_iter(cx.hub.target(cx.target.id));
    let grounds = cx.hub.grounds.borrow();
    let on_it = grounds.of_items.iter().filter(|&(_, &ground)| ground == own.body.node);
    riders.extend(on_it.filter_map(|(&id, _)| cx.hub.target(id)));
    let mut seen: Vec<_> = riders.iter().map(|rider| rider.id).collect();
    cx.hub.add_riders(&mut riders, |rider| {
        (!seen.contains(&rider.id)).then(|| seen.push(rider.id)).is_some()
    });
    let nodes =
        riders.iter().filter_map(|rider| rider.node.cast().in_tree()).flat_map(subtree::<Node3D>);
    nodes.filter_map(|node| body_rid(&node)).chain(own.load()).collect()
}

/// The bodies that cannot be in the way of where this peer shows the item: its load, and this peer's
/// own pawns, which are as far ahead of the server as the item is to be.
pub fn passed_by(cx: TargetRef, own: &ItemBody) -> Vec<Rid> {
    let hands = cx.hub.hands();
    let pawns = hands
        .iter()
        .filter(|hand| cx.hub.is_local(hand))
        .filter_map(|hand| body_rid(&hand.interactor.pawn()?));
    load_of(cx, own).into_iter().chain(pawns).collect()
}

/// What the item would reach into at `pose`.
pub fn overlaps(cx: TargetRef, own: &ItemBody, pose: Pose) -> Option<Vec<Overlap>> {
    let (node, mut skipped) = (own.body.in_tree()?, load_of(cx, own));
    let (space, by) = (Space::of(node)?, (pose * own.body.pose()?.inverse()).to_engine());
    let hands = cx.hub.busy_hands();
    let holders = hands
        .iter()
        .filter(|hand| cx.hub.read(|session| session.requested_by(hand.id)) == Some(cx.target.id));
    let pawns = holders.filter_map(|hand| hand.interactor.pawn());
    skipped.extend(pawns.flat_map(|pawn| bodies_of_pawn(&pawn, node)).map(|body| body.get_rid()));
    let mut met = Vec::new();
    for part in subtree::<PhysicsBody3D>(node.up()) {
        // GodotPhysics3D lists a null for an exception whose body has gone.
        let excepted = part.get_collision_exceptions().upcast_any_array();
        let excepted =
            excepted.iter_shared().filter_map(|it| it.try_to::<Gd<PhysicsBody3D>>().ok());
        let skipped: Vec<_> =
            skipped.iter().copied().chain(excepted.map(|body| body.get_rid())).collect();
        met.extend(space.sinkings(
            &part.up::<CollisionObject3D>(),
            by * part.get_global_transform(),
            &skipped,
        ));
    }
    let describe = |Sinking { hit, depth }| {
        let (mass, velocity) = (mass_of(hit.rid), velocity_at(hit.rid, hit.point));
        Overlap {
            body: BodyId(hit.rid.to_u64()),
            point: hit.point,
            normal: hit.normal,
            depth,
            mass,
            velocity,
        }
    };
    Some(met.into_iter().filter(|met| !is_soft(met.hit.collider)).map(describe).collect())
}
