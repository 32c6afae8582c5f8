//! What one peer knows about its own nodes: their ids, their paths and who controls each hand.

use std::hash::Hash;

use serde::{Deserialize, Serialize};

use crate::FastMap;
use crate::math::SpeedLimits;

/// The longest state or option id, in UTF-8.
pub const MAX_TEXT_BYTES: usize = 256;
/// The longest path or socket name that clients can be told.
pub const MAX_PATH_BYTES: usize = 8000;

/// Names any node on one peer. It means nothing to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NodeId(pub i64);

/// Names a target on one peer. Never reused. The server's ids are the ones on the wire.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct TargetId(pub u32);

/// Names a hand, as [`TargetId`] names a target.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct HandId(pub u32);

/// Equal for the hands of one pawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct PawnId(pub i64);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PeerId(pub i32);

impl PeerId {
    pub const NOBODY: Self = Self(0);
    pub const SERVER: Self = Self(1);
}

/// A node's path from the multiplayer root, hashed so that no peer can choose its length.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct PathKey([u8; 8]);

impl PathKey {
    /// 64-bit FNV-1a. It is part of the wire format, which rules out the standard hasher.
    pub fn of(path: &str) -> Self {
        let mix = |hash: u64, byte| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3);
        Self(path.bytes().fold(0xcbf2_9ce4_8422_2325, mix).to_le_bytes())
    }

    /// A shorter hash, for telling apart the few names within one target.
    pub(crate) fn folded(self) -> u32 {
        let hash = u64::from_le_bytes(self.0);
        (hash ^ (hash >> 32)) as u32
    }
}

/// The two paths by which another peer may know a node that the game has moved or renamed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Paths {
    pub current: PathKey,
    pub first: PathKey,
}

impl Paths {
    pub fn both(self) -> [PathKey; 2] {
        [self.current, self.first]
    }
}

/// Finds ids by path, and paths by id.
#[derive(Debug)]
pub struct Directory<Id> {
    paths: FastMap<Id, Paths>,
    by_current: FastMap<PathKey, Id>,
    /// Only nodes that have left their first path.
    by_first: FastMap<PathKey, Id>,
}

impl<Id> Default for Directory<Id> {
    fn default() -> Self {
        let (paths, by_current, by_first) = Default::default();
        Self { paths, by_current, by_first }
    }
}

impl<Id: Copy + Eq + Hash> Directory<Id> {
    /// Adds `id` at `path`, or moves it there.
    pub fn place(&mut self, id: Id, path: PathKey) {
        let first = self.remove(id).map_or(path, |paths| paths.first);
        self.insert(id, Paths { current: path, first });
    }

    /// Adds `id`, which must not be here.
    pub fn insert(&mut self, id: Id, Paths { current: path, first }: Paths) {
        self.paths.insert(id, Paths { current: path, first });
        self.by_current.insert(path, id);
        if first != path {
            self.by_first.insert(first, id);
        }
    }

    pub fn remove(&mut self, id: Id) -> Option<Paths> {
        let paths = self.paths.remove(&id)?;
        let indices = [(&mut self.by_current, paths.current), (&mut self.by_first, paths.first)];
        for (index, path) in indices {
            // A newer node may have taken the path already.
            if index.get(&path) == Some(&id) {
                index.remove(&path);
            }
        }
        Some(paths)
    }

    pub fn paths(&self, id: Id) -> Option<Paths> {
        self.paths.get(&id).copied()
    }

    pub fn contains(&self, id: Id) -> bool {
        self.paths.contains_key(&id)
    }

    /// The node that is at `path`, or else began there.
    pub fn at(&self, path: PathKey) -> Option<Id> {
        self.by_current.get(&path).or_else(|| self.by_first.get(&path)).copied()
    }

    /// The nodes that another peer may mean by `paths`, likeliest first.
    pub fn candidates(&self, paths: Paths) -> impl Iterator<Item = Id> {
        let at = |path| [self.by_current.get(&path), self.by_first.get(&path)];
        paths.both().into_iter().flat_map(at).flatten().copied()
    }
}

/// What the server allows a hand.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Limits {
    /// The project's is that of every play area. A hand's is 1 outside those, and its other limits include it.
    pub world_scale: f32,
    pub max_origin_distance: f32,
    pub min_action_interval: f64,
    pub pose_timeout: f64,
    pub approach_timeout: f64,
    pub speed: SpeedLimits,
}

/// Whether a node takes part.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Activity {
    Running,
    /// Keeps its grips, and refuses requests.
    Paused,
    /// Loses its grips, and refuses requests.
    Disabled,
}

/// A hand as its node describes it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct HandFacts {
    pub controller: PeerId,
    pub pawn: PawnId,
    pub activity: Activity,
    pub limits: Limits,
    pub tracked: bool,
    pub tracking_grace: f64,
}

#[derive(Clone, Copy, Debug)]
pub struct Hand {
    pub facts: HandFacts,
    /// The declared controller, except on a client that has lost its server.
    pub controller: PeerId,
    /// Only for a hand that this peer controls.
    pub untracked_since: Option<f64>,
}

#[derive(Debug, Default)]
pub struct Scene {
    pub target_paths: Directory<TargetId>,
    pub hand_paths: Directory<HandId>,
    pub hands: FastMap<HandId, Hand>,
}
