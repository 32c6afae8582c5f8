//! What a hub knows about the grounds that its items and pawns ride on.

use interaction_core::FastMap;
use interaction_core::net::protocol::GroundKey;

use crate::prelude::*;
use crate::world::pose_of;

/// A ground that a peer has named.
#[derive(Clone, Copy)]
struct Named {
    node: Option<WeakGd<Node3D>>,
    /// Stands in for a node that this peer does not have.
    pose: Option<Pose>,
}

/// Another peer's pawn that has been moved to its footing.
#[derive(Clone, Copy)]
pub struct PlacedPawn {
    pub placed_at: Vector3,
    /// Where the game last put it.
    pub reported: Vector3,
}

#[derive(Default)]
pub struct Grounds {
    named: FastMap<GroundKey, Named>,
    pub of_items: FastMap<TargetId, WeakGd<Node3D>>,
    pub pawns: FastMap<InstanceId, PlacedPawn>,
    /// The rigid bodies that physics is moving along with their ground, and the transforms that their nodes are to keep.
    pub conveyed: Vec<(WeakGd<Node3D>, Transform3D)>,
    /// Some hand of this peer is on ground that is fast.
    pub has_fast_hands: bool,
}

impl Grounds {
    pub fn name(&mut self, path: &str, node: Option<&Gd<Node3D>>, pose: Option<Pose>) -> GroundKey {
        let key = GroundKey::of(path);
        if self.named.len().is_power_of_two() && !self.named.contains_key(&key) {
            self.named.retain(|_, named| named.node.is_none_or(WeakGd::is_alive));
        }
        self.named.insert(key, Named { node: node.map(WeakGd::new), pose });
        key
    }

    pub fn node(&self, key: GroundKey) -> Option<Gd<Node3D>> {
        self.named.get(&key)?.node?.in_tree()
    }

    pub fn pose(&self, key: GroundKey) -> Option<Pose> {
        self.node(key).and_then(|node| pose_of(&node)).or(self.named.get(&key)?.pose)
    }
}

/// What a hand knows about the ground under its pawn.
#[derive(Clone, Default)]
pub struct HandGround {
    /// With its pose in the last tick.
    pub known: Option<(WeakGd<Node3D>, Pose)>,
    /// For another peer's hand: the last pose of the ground that its footing names.
    pub told: Option<Pose>,
    /// The tick of the last look for it, and where the pawn was then.
    pub looked: Option<(u64, Vec3)>,
    pub next_look: u64,
    /// The ticks until which it counts as moving, and as fast.
    pub moving_until: u64,
    pub fast_until: u64,
    /// Its path and key, if the pawn's footing on it is to be sent.
    pub name: Option<(Rc<str>, GroundKey)>,
    /// The tick from which the server may be told that path again.
    pub next_naming: u64,
}
