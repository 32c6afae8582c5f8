//! What a body is tied to by joints.

use godot::classes::{Joint3D, PhysicalBone3D, PhysicsBody3D, RigidBody3D};
use interaction_core::item::Jointing;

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

pub fn jointing(node: &Gd<Node3D>) -> Jointing {
    let Some(start) = node.as_a::<RigidBody3D>() else {
        return if node.is_a::<PhysicalBone3D>() { Jointing::Fixed } else { Jointing::None };
    };
    let (mut linked, mut next) = (vec![start.up::<PhysicsBody3D>()], 0);
    while let Some(body) = linked.get(next) {
        next += 1;
        for joint in joints_of(body) {
            for path in [joint.get_node_a(), joint.get_node_b()] {
                let end = joint.get_node_or_null(&path).and_then(|end| end.as_a::<RigidBody3D>());
                match end.filter(|end| *end == start || !end.is_freeze_enabled()) {
                    Some(end) if linked.contains(&end.up()) => {}
                    Some(end) if linked.len() < MAX_LINKS => linked.push(end.up()),
                    _ => return Jointing::Fixed,
                }
            }
        }
    }
    if linked.len() > 1 { Jointing::Loose } else { Jointing::None }
}
