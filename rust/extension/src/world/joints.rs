//! What a body is tied to by joints.

use godot::classes::{
    HingeJoint3D, Joint3D, PhysicalBone3D, PhysicalBoneSimulator3D, PhysicsBody3D, PinJoint3D,
    RigidBody3D, SliderJoint3D,
};
use interaction_core::item::{Freedom, Jointing};

use super::placement::pose_of;
use super::tree::subtree;
use crate::prelude::*;

/// A longer rope is taken to be tied to something.
const MAX_LINKS: usize = 64;

/// A body knows its joints only in that each listens for it leaving the tree.
fn joints_of(body: &Gd<PhysicsBody3D>) -> Vec<Gd<Joint3D>> {
    let listener =
        |connection: VarDictionary| connection.get("callable")?.try_to::<Callable>().ok()?.object();
    let connections = body.get_signal_connection_list("tree_exiting");
    let joints =
        connections.iter_shared().filter_map(|connection| listener(connection)?.as_a::<Joint3D>());
    joints.filter(|joint| !joint.is_queued_for_deletion()).collect()
}

/// The rigid bodies at a joint's ends. None stands for anything else, and for the world.
fn ends_of(joint: &Gd<Joint3D>) -> [Option<Gd<RigidBody3D>>; 2] {
    [joint.get_node_a(), joint.get_node_b()].map(|path| joint.get_node_or_null(&path)?.as_a())
}

fn is_item(body: &Gd<RigidBody3D>) -> bool {
    body.get_children().iter_shared().any(|child| child.is_class("ManipulationNode"))
}

/// The bodies that joints lead to from `start`, without that. None if they also lead to something fixed.
fn linked_to(start: &Gd<RigidBody3D>) -> Option<Vec<Gd<RigidBody3D>>> {
    let (mut linked, mut next) = (vec![start.clone()], 0);
    while let Some(body) = linked.get(next) {
        next += 1;
        for end in joints_of(&body.up()).iter().flat_map(ends_of) {
            let end = end.filter(|end| end == start || !end.is_freeze_enabled());
            let end = end.filter(|_| linked.len() < MAX_LINKS)?;
            linked.extend((!linked.contains(&end)).then_some(end));
        }
    }
    Some(linked.split_off(1))
}

pub fn jointing(node: &Gd<Node3D>) -> Jointing {
    match node.as_a().map(|body| linked_to(&body)) {
        None if node.is_a::<PhysicalBone3D>() || node.is_a::<PhysicalBoneSimulator3D>() => {
            Jointing::Streamed
        }
        None => Jointing::None,
        Some(None) => Jointing::Fixed,
        Some(Some(linked)) if linked.is_empty() => Jointing::None,
        Some(Some(linked)) if linked.iter().any(is_item) => Jointing::Streamed,
        Some(Some(_)) => Jointing::Loose,
    }
}

/// The node if it is a body, and all that would have to move with it. For a ragdoll, its bones.
pub fn jointed_bodies(node: &Gd<Node3D>) -> Vec<Gd<PhysicsBody3D>> {
    if let Some(body) = node.as_a::<RigidBody3D>() {
        let linked = linked_to(&body)
            .unwrap_or_default()
            .into_iter()
            .filter(|other| !other.is_freeze_enabled());
        return linked.chain([body]).map(|body| body.up()).collect();
    }
    let ragdoll = if node.is_a::<PhysicalBone3D>() { node.get_parent() } else { Some(node.up()) };
    let bones = ragdoll.into_iter().flat_map(subtree::<PhysicalBone3D>);
    bones.filter(|bone| bone.clone().is_simulating_physics()).map(|bone| bone.up()).collect()
}

/// How a body can be moved by itself with no joint parting.
pub fn freedom(node: &Gd<Node3D>) -> Freedom {
    let body = match (jointing(node), node.as_a::<RigidBody3D>()) {
        (Jointing::None | Jointing::Loose, _) => return Freedom::Free,
        (_, Some(body)) => body,
        (_, None) => return Freedom::Tied,
    };
    let [joint] = &joints_of(&body.up())[..] else { return Freedom::Tied };
    // A joint's node says where the joint is only if it moves with an end, or if one end does not move.
    let ends = ends_of(joint);
    let holds_joint =
        |end: &Option<Gd<RigidBody3D>>| end.as_ref().is_none_or(|end| end.is_ancestor_of(joint));
    let Some(pose) = pose_of(joint).filter(|_| ends.iter().any(holds_joint)) else {
        return Freedom::Tied;
    };
    if joint.is_a::<HingeJoint3D>() {
        Freedom::Hinge { pivot: pose.position, axis: pose.forward() }
    } else if joint.is_a::<SliderJoint3D>() {
        Freedom::Slider { axis: pose.rotation * Vec3::X }
    } else if joint.is_a::<PinJoint3D>() {
        Freedom::Pivot { pivot: pose.position }
    } else {
        Freedom::Tied
    }
}
