use glam::Vec3;
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::{
    Action, CompactHandPose, Epoch, MAX_HANDS_PER_MESSAGE, MAX_NUMBERS, MAX_TEXT_BYTES, Message,
    Moves, Phase, ReleaseReason, Reply, UseRequest, UseUpdate,
};
use crate::math::{Adjustment, Lerp, Pose, Velocity};
use crate::scene::{HandId, Paths, TargetId};

/// Milliseconds on the sender's clock.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Stamp(pub u64);

impl Stamp {
    pub fn at(seconds: f64) -> Self {
        Self((seconds * 1000.0).round() as u64)
    }

    pub fn seconds(self) -> f64 {
        self.0 as f64 / 1000.0
    }
}

/// Counts a peer's requests, from 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct RequestId(pub u64);

/// How a client refers to a node: by the server's id once it has been told that, by path before.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Name<Id> {
    Id(Id),
    Path(Paths),
}

/// A hand as other peers need to see it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct HandPose {
    /// Relative to its pawn.
    pub pose: Pose,
    pub adjustment: Option<Adjustment>,
    /// Counts the times that it has been teleported, and wraps.
    pub teleports: u8,
    /// Its player has let go, and the request that says so may be held up behind this.
    pub let_go: bool,
}

impl HandPose {
    pub const fn at(pose: Pose) -> Self {
        Self { pose, adjustment: None, teleports: 0, let_go: false }
    }

    pub fn is_valid(self) -> bool {
        self.pose.is_valid() && self.adjustment.is_none_or(Adjustment::is_valid)
    }
}

impl Lerp for HandPose {
    fn lerp(self, other: Self, fraction: f32) -> Self {
        if self.teleports != other.teleports {
            return self;
        }
        let adjustment =
            other.adjustment.map(|to| self.adjustment.unwrap_or_default().lerp(to, fraction));
        Self {
            pose: self.pose.lerp(other.pose, fraction),
            adjustment: adjustment.or(self.adjustment),

            ..self
        }
    }
}

/// The one fast-changing value of a target, which is streamed and interpolated.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Streamed {
    Pose(Pose),
    /// A pose in the node's parent, which every peer moves by itself.
    LocalPose(Pose),
    Number(f32),
}

impl Streamed {
    /// A body that is held by force never stops trembling by this little, and is at rest all the same.
    pub fn is_near(self, other: Self) -> bool {
        match (self, other) {
            (Self::Pose(a), Self::Pose(b)) | (Self::LocalPose(a), Self::LocalPose(b)) => {
                a.is_near(b, 5e-5, 5e-5)
            }
            _ => self == other,
        }
    }
    pub fn is_valid(self) -> bool {
        match self {
            Self::Pose(pose) | Self::LocalPose(pose) => pose.is_valid(),
            Self::Number(number) => number.abs() < 1e9,
        }
    }
}

impl Lerp for Streamed {
    fn lerp(self, other: Self, fraction: f32) -> Self {
        match (self, other) {
            (Self::Pose(from), Self::Pose(to)) => Self::Pose(from.lerp(to, fraction)),
            (Self::LocalPose(from), Self::LocalPose(to)) => {
                Self::LocalPose(from.lerp(to, fraction))
            }
            (Self::Number(from), Self::Number(to)) => Self::Number(from + (to - from) * fraction),
            _ => self,
        }
    }
}

/// Where a hand and the eyes behind it are, relative to their pawn.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sample {
    pub stamp: Stamp,
    pub eyes: Vec3,
    pub hand: HandPose,
    pub tracked: bool,
}

/// What a hand wants, of a target that is named by `T`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Intent<T> {
    /// `seen` is when, on the server's clock, the target was where its player was shown it.
    Grab {
        target: Option<T>,
        seen: Option<Stamp>,
    },
    Interact {
        target: Option<T>,
        wish: UseRequest,
    },
    /// `grip` is the hand's latest grab request. A grip taken by a later one is left alone.
    Release {
        grip: RequestId,
        velocity: Velocity,
    },
}

impl<T: Copy> Intent<T> {
    pub fn action(&self) -> Action {
        match self {
            Self::Grab { .. } => Action::Grab,
            Self::Interact { .. } => Action::Interact,
            Self::Release { .. } => Action::Release,
        }
    }

    pub fn target(&self) -> Option<T> {
        match *self {
            Self::Grab { target, .. } | Self::Interact { target, .. } => target,
            Self::Release { .. } => None,
        }
    }

    /// The same intent, with its target named another way.
    pub fn rename<U>(self, name: impl FnOnce(T) -> Option<U>) -> Intent<U> {
        match self {
            Self::Grab { target, seen } => Intent::Grab { target: target.and_then(name), seen },
            Self::Interact { target, wish } => {
                Intent::Interact { target: target.and_then(name), wish }
            }
            Self::Release { grip, velocity } => Intent::Release { grip, velocity },
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum ToServer {
    Hello,
    /// The hands of one pawn, each with whether it is tracked.
    Poses {
        stamp: Stamp,
        eyes: Vec3,
        hands: SmallVec<[(Name<HandId>, HandPose, bool); 2]>,
    },
    /// `pawn` is where the client sees its pawn, relative to the target.
    Request {
        id: RequestId,
        hand: Name<HandId>,
        sample: Sample,
        pawn: Pose,
        intent: Intent<Name<TargetId>>,
    },
    /// Drops what the hand took with request `grip` or an earlier one. It gets no answer.
    Cancel {
        hand: Name<HandId>,
        grip: RequestId,
        reason: ReleaseReason,
    },
    UseUpdate {
        hand: Name<HandId>,
        cue: UseUpdate,
    },
    /// Where a hand is as another makes a request: a bow, as its arrow is let go.
    Sample {
        hand: Name<HandId>,
        sample: Sample,
    },
    /// The server may well refuse it.
    Debug {
        id: u32,
        command: DebugCommand,
    },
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
            Self::Request { intent: Intent::Interact { wish, .. }, .. } => {
                wish.option.len() <= MAX_TEXT_BYTES
            }
            Self::Hello
            | Self::Request { .. }
            | Self::Cancel { .. }
            | Self::UseUpdate { .. }
            | Self::Sample { .. }
            | Self::Debug { .. } => true,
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
            Self::Text(text) | Self::Path(text) => text.len() <= MAX_TEXT_BYTES,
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
    pub values: Vec<(String, Value)>,
    pub streamed: Option<Streamed>,
}

impl Record {
    pub fn value(&self, name: &str) -> Option<&Value> {
        self.values.iter().find(|(key, _)| key == name).map(|(_, value)| value)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum ToClient<'a> {
    /// The client has now been told everything that had changed before it joined.
    Welcome {
        stamp: Stamp,
    },
    Reply {
        request: RequestId,
        reply: Reply,
    },
    Hand {
        id: HandId,
        paths: Paths,
    },
    HandGone {
        id: HandId,
    },
    HandPose {
        id: HandId,
        stamp: Stamp,
        stance: CompactHandPose,
        tracked: bool,
    },
    Target {
        id: TargetId,
        paths: Paths,
        stamp: Stamp,
        epoch: Epoch,
        record: Record,
    },
    TargetGone {
        id: TargetId,
    },
    /// `continues` says that the round before had one too.
    Snapshot {
        stamp: Stamp,
        continues: bool,
        #[serde(borrow)]
        moves: Moves<'a>,
    },
    /// A target that was placed in the level has been freed, and so have `owners` of the scene
    /// roots around it. It stands until a `TargetGone`.
    Destroyed {
        id: TargetId,
        paths: Paths,
        owners: u8,
    },
    /// A one-shot event, never replayed to a late joiner.
    Announce {
        target: TargetId,
        name: String,
        arguments: Vec<Value>,
    },
    /// One line of the answer to a `Debug`. The last says whether that was allowed.
    DebugLine {
        id: u32,
        text: String,
        verdict: Option<bool>,
    },
}

impl Message for ToClient<'_> {
    fn is_well_formed(&self) -> bool {
        match self {
            Self::Reply { reply, .. } => reply.is_well_formed(),
            Self::HandPose { stance, .. } => HandPose::from(*stance).is_valid(),
            Self::Target { record, .. } => {
                record.streamed.is_none_or(Streamed::is_valid)
                    && record.values.iter().all(|(_, value)| value.is_well_formed())
            }
            Self::DebugLine { text, .. } => text.len() <= MAX_TEXT_BYTES,
            Self::Snapshot { moves, .. } => moves.is_well_formed(),
            Self::Announce { arguments, .. } => arguments.iter().all(Value::is_well_formed),
            _ => true,
        }
    }
}
