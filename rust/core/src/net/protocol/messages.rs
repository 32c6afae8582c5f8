use glam::Vec3;
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::{
    Action, CompactHandPose, Epoch, HandPose, MAX_HANDS_PER_MESSAGE, MAX_LONG_PACKET_BYTES,
    MAX_NUMBERS, MAX_TEXT_BYTES, Message, Moves, Phase, ReleaseReason, Reply, Sample, Stamp,
    Streamed, UseRequest, UseUpdate, is_ground_path,
};
use crate::gear::inventory::Switch;
use crate::hand::Route;
use crate::item::state::ItemRecord;
use crate::math::{Pose, Velocity};
use crate::save::is_transform;
use crate::scene::{HandId, MAX_PATH_BYTES, Paths, TargetId};
use crate::shared_values::{ValueChanges, are_well_formed};
use crate::slots::Stowage;

/// Counts a peer's requests, from 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct RequestId(pub u64);

/// How a client refers to a node: by the server's id once it has been told that, by path before.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Name<Id> {
    Id(Id),
    Path(Paths),
}

/// What a hand pushes a button with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Push {
    Hand,
    Item,
}

/// What a hand wants, of a target that is named by `T`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Intent<T> {
    /// `seen` is when, on the server's clock, the target was where its player was shown it.
    Grab { target: Option<T>, seen: Option<Stamp> },
    /// A use of the target, or of the item in the hand.
    Interact { target: Option<T>, options: UseRequest },
    /// `grip` is the hand's latest grab request. A grip taken by a later one is left alone.
    /// `velocity` is over the ground. The hand may let go `into` a pouch that it is in, or a dock that it aims at.
    Release { grip: RequestId, velocity: Velocity, into: Option<T> },
    /// `held` is what the hand's player takes it to hold.
    Switch { held: Option<T>, switch: Switch },
    /// A release that leaves the item at `pose`: on the ground of the sample's footing, or else in the world.
    Place { grip: RequestId, pose: Pose },
    /// The hand has pushed a button in, or with no `push`, has come off it.
    Press { target: Option<T>, push: Option<Push> },
}

impl<T: Copy> Intent<T> {
    pub fn action(&self) -> Action {
        match self {
            Self::Grab { .. } => Action::Grab,
            Self::Interact { .. } => Action::Interact,
            Self::Release { .. } => Action::Release,
            Self::Place { .. } => Action::Place,
            Self::Press { .. } => Action::Press,
            Self::Switch { switch: Switch::Stow(_), .. } => Action::Stow,
            Self::Switch { switch: Switch::Equip(_) | Switch::Assign(_), .. } => Action::Equip,
        }
    }

    pub fn target(&self) -> Option<T> {
        match *self {
            Self::Grab { target, .. }
            | Self::Interact { target, .. }
            | Self::Press { target, .. } => target,
            Self::Release { .. } | Self::Switch { .. } | Self::Place { .. } => None,
        }
    }

    /// The same intent, with its target named another way.
    pub fn rename<U>(self, name: impl FnOnce(T) -> Option<U>) -> Intent<U> {
        match self {
            Self::Grab { target, seen } => Intent::Grab { target: target.and_then(name), seen },
            Self::Interact { target, options } => {
                Intent::Interact { target: target.and_then(name), options }
            }
            Self::Release { grip, velocity, into } => {
                Intent::Release { grip, velocity, into: into.and_then(name) }
            }
            Self::Place { grip, pose } => Intent::Place { grip, pose },
            Self::Press { target, push } => Intent::Press { target: target.and_then(name), push },
            Self::Switch { held, switch } => Intent::Switch { held: held.and_then(name), switch },
        }
    }
}

/// The part of a [`Sample`] that differs between a pawn's hands.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct SentHand {
    pub name: Name<HandId>,
    pub pose: HandPose,
    pub route: Option<Route>,
    pub tracked: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum ToServer {
    /// Asks for the whole state. Repeated until the `Welcome` comes.
    Hello,
    /// The hands of one pawn.
    Poses { stamp: Stamp, eyes: Vec3, hands: SmallVec<[SentHand; 2]> },
    /// `pawn` is where the client sees its pawn, relative to the target. For a use of the item in
    /// the hand, it is relative to the pawn's parent.
    Request {
        id: RequestId,
        hand: Name<HandId>,
        sample: Sample,
        pawn: Pose,
        intent: Intent<Name<TargetId>>,
    },
    /// Drops what the hand took with request `grip` or an earlier one. A cancel gets no answer.
    Cancel { hand: Name<HandId>, grip: RequestId, reason: ReleaseReason },
    /// A change to the hand's latest hold or use.
    UseUpdate { hand: Name<HandId>, update: UseUpdate },
    /// Where a hand is as another makes a request: a bow, as its arrow is let go.
    Sample { hand: Name<HandId>, sample: Sample },
    /// A developer's command, which the server may refuse.
    Debug { id: u32, command: DebugCommand },
    /// Answers a `Checkpoint`.
    Received { bytes: u64 },
    /// What the footings of the hand's poses will be on.
    Ground { hand: Name<HandId>, path: String },
}

/// What a developer can ask of a server.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum DebugCommand {
    Claims,
    ResetAll,
}

impl Message for ToServer {
    /// Poses are left to the host, so that one bad hand does not take the others with it.
    fn is_well_formed(&self) -> bool {
        match self {
            Self::Poses { hands, .. } => hands.len() <= MAX_HANDS_PER_MESSAGE,
            Self::Ground { path, .. } => is_ground_path(path),
            Self::Request { intent: Intent::Interact { options, .. }, .. } => {
                options.option.len() <= MAX_TEXT_BYTES
            }
            _ => true,
        }
    }
}

/// A replicated value or an event's argument. Components give them meaning; the hub carries them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Value {
    Nothing,
    Bool(bool),
    Int(i64),
    Float(f32),
    Text(String),
    Vector(Vec3),
    Pose(Pose),
    Hand(HandId),
    Target(TargetId),
    Numbers(Vec<u32>),
    /// Any node, by its path from the multiplayer root.
    Path(String),
}

impl Value {
    pub(crate) fn is_well_formed(&self) -> bool {
        match self {
            Self::Float(number) => number.is_finite(),
            Self::Text(text) => text.len() <= MAX_TEXT_BYTES,
            Self::Path(path) => path.len() <= MAX_PATH_BYTES,
            Self::Numbers(numbers) => numbers.len() <= MAX_NUMBERS,
            Self::Vector(vector) => vector.is_finite(),
            Self::Pose(pose) => pose.is_valid(),
            Self::Nothing | Self::Bool(_) | Self::Int(_) | Self::Hand(_) | Self::Target(_) => true,
        }
    }
}

/// The hands on a target, primary first.
pub type Holders = SmallVec<[HandId; 2]>;

/// All that sets a target apart from how its scene was authored.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Record {
    pub holders: Holders,
    pub user: Option<(HandId, Phase)>,
    /// With no holders, the target is stowed there.
    pub stowage: Option<Stowage<TargetId>>,
    pub values: Vec<(String, Value)>,
    pub streamed: Option<Streamed>,
    pub item: Option<Box<ItemRecord>>,
}

impl Record {
    pub fn value(&self, name: &str) -> Option<&Value> {
        self.values.iter().find(|(key, _)| key == name).map(|(_, value)| value)
    }
}

/// A target that was placed in a level, and that the server's level no longer has.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Tombstone {
    pub paths: Paths,
    /// How many of the scene roots around it have gone with it.
    pub scenes: u8,
    /// Otherwise it is only known to be missing, and the game may still put it in.
    pub is_freed: bool,
}

/// How a client gets a target that loading a save has added or moved. Paths are from the multiplayer root.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Recipe {
    /// An instance of the scene file, at `path`.
    Spawned { scene: String, path: String, transform: [f32; 12] },
    /// What the file of the scene at `level` has at `first` in it, which is to be at `path`.
    Placed { level: String, first: String, path: String },
}

impl Recipe {
    pub fn is_well_formed(&self) -> bool {
        match self {
            Self::Spawned { scene, path, transform } => {
                scene.len() + path.len() <= MAX_PATH_BYTES && is_transform(*transform)
            }
            Self::Placed { level, first, path } => {
                level.len() + first.len() + path.len() <= MAX_PATH_BYTES
            }
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum HandNews {
    /// The path of what its pawn stands on.
    Ground(String),
    /// The share of its strength that is in use, in 255ths.
    Load(u8),
}

/// The latest of each kind of [`HandNews`].
#[derive(Clone, Debug, Default)]
pub struct HandStatus {
    pub ground: Option<String>,
    pub load: u8,
}

impl HandStatus {
    pub fn apply(&mut self, news: HandNews) {
        match news {
            HandNews::Ground(path) => self.ground = Some(path),
            HandNews::Load(load) => self.load = load,
        }
    }

    /// For a client that joins.
    pub fn describe(&self) -> impl Iterator<Item = HandNews> {
        let load = (self.load > 0).then_some(HandNews::Load(self.load));
        self.ground.clone().map(HandNews::Ground).into_iter().chain(load)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum ToClient<'a> {
    /// The client has now been told everything that had changed before it joined.
    Welcome { stamp: Stamp },
    /// What has become of one of this client's requests.
    Reply { request: RequestId, reply: Reply },
    /// A hand has come, or moved to another path.
    Hand { id: HandId, paths: Paths },
    /// A hand has been removed.
    HandGone { id: HandId },
    /// Another peer's hand, stamped on the server's clock.
    HandPose { id: HandId, stamp: Stamp, pose: CompactHandPose, tracked: bool },
    /// A target's whole record. The moves of this `epoch` are relative to its streamed value.
    Target { id: TargetId, paths: Paths, stamp: Stamp, epoch: Epoch, record: Record },
    /// What has changed of a target's shared values. The first of these has them all.
    Values { id: TargetId, changes: ValueChanges },
    /// Ends a target's record or its tombstone.
    TargetGone { id: TargetId },
    /// `continues` says that the round before had one too.
    Snapshot {
        stamp: Stamp,
        continues: bool,
        #[serde(borrow)]
        moves: Moves<'a>,
    },
    /// Lasts until a `TargetGone`.
    Destroyed { id: TargetId, tombstone: Tombstone },
    /// Lasts until a `TargetGone` or a `Destroyed`.
    Made { id: TargetId, recipe: Recipe },
    /// A one-shot event, never replayed to a late joiner.
    Announce { target: TargetId, name: String, arguments: Vec<Value> },
    /// One line of the answer to a `Debug`. The last says whether that was allowed.
    DebugLine { id: u32, text: String, verdict: Option<bool> },
    /// So many reliable bytes have been sent. More than a window's worth follow only once this is answered.
    /// While the client `is_behind`, what follows has had to wait, and the game's own packets have passed it.
    Checkpoint { sent: u64, is_behind: bool },
    /// What changes too seldom to go with each of a hand's poses.
    HandNews { id: HandId, news: HandNews },
}

impl Message for ToClient<'_> {
    const LONGEST_PACKET: usize = MAX_LONG_PACKET_BYTES;

    fn is_well_formed(&self) -> bool {
        match self {
            Self::Reply { reply, .. } => reply.is_well_formed(),
            Self::HandNews { news: HandNews::Ground(path), .. } => is_ground_path(path),
            Self::HandPose { pose, .. } => HandPose::from(*pose).is_valid(),
            Self::Target { record, .. } => {
                record.streamed.is_none_or(Streamed::is_valid)
                    && record.item.as_ref().is_none_or(|item| item.is_well_formed())
                    && record.values.iter().all(|(_, value)| value.is_well_formed())
            }
            Self::Values { changes, .. } => are_well_formed(changes),
            Self::Made { recipe, .. } => recipe.is_well_formed(),
            Self::DebugLine { text, .. } => text.len() <= MAX_TEXT_BYTES,
            Self::Snapshot { moves, .. } => moves.is_well_formed(),
            Self::Announce { arguments, .. } => arguments.iter().all(Value::is_well_formed),
            _ => true,
        }
    }
}
