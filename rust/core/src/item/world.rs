//! The border between an item's rules and the engine: what a step may read, and what it asks for.

use glam::{Affine3, Vec3};
use smallvec::SmallVec;

use super::locks::AxisLocks;
use super::state::GroundName;
use crate::gear::impact::BodyId;
use crate::hand::{HandConfig, Palm};
use crate::math::{BodyState, Bounds, Frame, Pose, Velocity};
use crate::moment::Moment;
use crate::net::protocol::Streamed;
use crate::scene::{HandId, NodeId, TargetId};
use crate::search::GripPointRule;

/// A socket on a surface, as this peer has found it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Anchor {
    pub surface: NodeId,
    /// The socket's own node, or the skeleton of its bone.
    pub node: NodeId,
    pub bone: Option<i32>,
}

#[derive(Clone, Copy, Debug)]
pub struct GripPointSample {
    pub node: NodeId,
    /// None if its socket is missing.
    pub rule: Option<GripPointRule>,
    pub drives: Option<DrivenHandle>,
}

/// The handle that a grip point works, as a pump's does.
#[derive(Clone, Copy, Debug)]
pub struct DrivenHandle {
    /// The handle's own target.
    pub target: TargetId,
    /// What it slides along, in world space. None for one that turns.
    pub axis: Option<Vec3>,
    /// How far it can go from where it is, backward and forward.
    pub play: [f32; 2],
}

/// What joints tie a body to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Jointing {
    None,
    /// Only bodies that can follow it.
    Loose,
    /// The same, and the server streams some of those: other items, or a ragdoll's bones.
    Streamed,
    /// Something that cannot follow it.
    Fixed,
}

/// How a body can move by itself with no joint parting, in world space.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Freedom {
    Free,
    Hinge { pivot: Vec3, axis: Vec3 },
    Slider { axis: Vec3 },
    Pivot { pivot: Vec3 },
    Tied,
}

/// Where to look for an item's ground.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Support {
    /// Under the item. The `current` ground counts from farther away.
    Below { current: Option<NodeId> },
    /// Under this hand's pawn.
    Hand(HandId),
    /// Among the nodes that move the item.
    Carrier,
}

/// Where another body reaches into the item.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Overlap {
    pub body: BodyId,
    pub point: Vec3,
    /// Out of the other body.
    pub normal: Vec3,
    pub depth: f32,
    /// Infinite unless physics moves it.
    pub mass: f32,
    pub velocity: Vec3,
}

/// How a rigid body would fly.
#[derive(Clone, Copy, Debug, Default)]
pub struct FreeFall {
    pub gravity: Vec3,
    pub damping: f32,
    /// With the centre of mass. None while physics is busy on its own thread.
    pub state: Option<(BodyState, Vec3)>,
}

/// The scene around one item. Nothing here changes it, or runs a script. Poses are in world space.
pub trait World {
    // The item.
    fn is_in_tree(&self) -> bool;
    /// Neither paused nor disabled.
    fn is_running(&self) -> bool;
    /// Whether the item came with a scene, so that every peer has it in the same place.
    fn is_placed(&self) -> bool;
    /// Whether physics can move the item: it is a rigid body, or a ragdoll's bone.
    fn is_rigid(&self) -> bool;
    fn jointing(&self) -> Jointing;
    /// The body's own `freeze`, whether or not it is seized.
    fn is_frozen(&self) -> bool;
    /// The same, once the game's scripts had set the item up.
    fn began_frozen(&self) -> bool;
    fn pose(&self) -> Option<Pose>;
    /// The item's transform in its parent, and its parent's in the world.
    fn frames(&self) -> Option<[Affine3; 2]>;
    /// Where its scene put the item.
    fn authored_pose(&self) -> Option<Pose>;
    /// The same, in its parent.
    fn authored_transform(&self) -> Affine3;
    /// The largest axis of the item's scale at a scale factor of 1.
    fn authored_scale(&self) -> f32;
    /// In the item's own axes.
    fn centre_of_mass(&self) -> Option<Vec3>;
    /// In tree order.
    fn grip_points(&self) -> Vec<GripPointSample>;
    fn has_anchor(&self, grip_point: NodeId) -> bool;
    /// For a handle: from where the latest poses of `hand`'s pawn have the item that the handle is a part of,
    /// to where that item is. None unless the pawn holds such an item.
    fn lag_of_whole(&self, hand: HandId) -> Option<Pose>;
    /// Whether the item has options for its holder.
    fn is_tool(&self) -> bool;
    /// Around its colliders, in its own axes and in metres.
    fn bounds(&self) -> Bounds;
    /// Of all of its bones, for a ragdoll.
    fn mass(&self) -> f32;

    // Its ground.
    fn find_ground(&self, support: Support) -> Option<NodeId>;
    /// None for a node outside the tree.
    fn frame_of(&self, ground: NodeId) -> Option<Frame>;
    /// The ground's path, if other peers can find it by that.
    fn name_ground(&self, ground: NodeId) -> Option<String>;
    /// Finds a ground that the server has named, and has [`resolve`](Self::resolve) know it.
    fn learn_ground(&self, name: &GroundName) -> Option<NodeId>;

    // Its bones, if it is a ragdoll.
    /// Whether physics moves them.
    fn is_limp(&self) -> bool;
    fn bone_pose(&self, bone: usize) -> Option<Pose>;
    fn bone_state(&self, bone: usize) -> Option<BodyState>;
    fn bone_nearest(&self, point: Vec3) -> Option<usize>;
    /// As [`obstruction`](Self::obstruction).
    fn bone_obstruction(&self, bone: usize, from: Pose, motion: Vec3) -> Option<(Vec3, Vec3)>;

    // Its stream.
    /// How to tell other peers of `pose`. `puller` is the hand that pulls the item by force.
    fn to_streamed(&self, pose: Pose, puller: Option<HandId>) -> Option<Streamed>;
    fn resolve(&self, streamed: Streamed) -> Option<Pose>;

    // Its physics.
    /// The length of a physics step in the game's own time.
    fn step_seconds(&self) -> f64;
    fn time_scale(&self) -> f64;
    fn body_state(&self) -> Option<BodyState>;
    /// None unless the item is a rigid body with a locked axis.
    fn axis_locks(&self) -> Option<AxisLocks>;
    /// As much of a velocity as does not carry the body into a wall within `seconds`.
    fn guard(&self, state: &BodyState, velocity: Vec3, seconds: f32) -> Vec3;
    /// None unless the item is a rigid body.
    fn free_fall(&self) -> Option<FreeFall>;
    /// How far the body gets along `motion`, and the normal of what stops it.
    fn obstruction(&self, from: Pose, motion: Vec3) -> Option<(Vec3, Vec3)>;
    /// What the item would reach into at `pose`, but for its parts, its load and its holders.
    fn overlaps(&self, pose: Pose) -> Vec<Overlap>;
    fn freedom(&self) -> Freedom;

    // Hands.
    fn hand_config(&self, hand: HandId) -> Option<HandConfig>;
    /// The palm as it is shown: another peer's is a little behind what is known of it.
    fn palm(&self, hand: HandId, moment: Moment) -> Option<Palm>;
    /// The palm for a physics tick to chase: it moves evenly, whatever the frame rate.
    fn steady_palm(&self, hand: HandId, moment: Moment) -> Option<Palm>;
    fn pawn_pose(&self, hand: HandId) -> Option<Pose>;

    // Surfaces and drivers.
    /// None for a node outside the tree.
    fn path_of(&self, node: NodeId) -> Option<String>;
    fn has_node(&self, node: NodeId) -> bool;
    fn find_anchor(&self, surface: &str, socket: &str) -> Option<Anchor>;
    fn anchor_transform(&self, anchor: Anchor) -> Option<Affine3>;
    /// Where a pose that is fixed to `node` appears in this frame.
    fn as_drawn(&self, node: NodeId, pose: Pose) -> Pose;
}

/// A change that the engine is to make, once the step is over. They are applied in order.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Effect {
    /// Remember where the item is as its home, unless it has one.
    NoteStart,
    /// Stop physics and interpolation from moving the body.
    Seize,
    /// Undo `Seize`, and leave the body at rest.
    LetGo,
    /// Seize the body, and set the `freeze` that it will have once it is let go.
    SetFrozen(bool),
    /// Put the body there at once.
    Place(Pose),
    /// Seize and place the body. With `as_drawn`, the pose is where it is to appear.
    Show {
        pose: Pose,
        as_drawn: bool,
    },
    /// Seize the body, and place it where a streamed value says.
    ShowStreamed(Streamed),
    /// Set the item's transform in its parent.
    SetTransform(Affine3),
    /// Move a live body and all that is jointed to it or lies on it `by` this much, and give them this velocity.
    Teleport {
        by: Pose,
        velocity: Vec3,
    },
    /// Set a live body's velocities.
    SetVelocity(Velocity),
    /// Give another body an impulse.
    Shove {
        body: BodyId,
        impulse: Vec3,
        point: Vec3,
    },
    /// Have physics move a ragdoll's bones.
    GoLimp,
    SetBoneVelocity(usize, Velocity),
    /// Put a ragdoll's bones as they were when it began.
    ResetBones,
    /// Stop taking along what lies on the item.
    Unload,
    SleepBones,
    /// On a client: take the bones away from physics and animation, or give them back.
    PuppetBones(bool),
    ShowBone(usize, Pose),
    /// As `Stream`, under a bone's id.
    StreamBone(TargetId, Streamed, Vec3),
    /// Have clients forget what was streamed under a bone's id.
    ForgetBone(TargetId),
    /// Tell every peer that a handle has run into an end of its travel.
    LimitReached {
        at_maximum: bool,
        speed: f32,
    },
    /// Tell every peer the share of a hand's strength that is in use.
    SetLoad(HandId, f32),
    /// Set the item's scale factor.
    Resize(f32),
    /// Hide the item and take it out of physics, with all that rides on it, or bring those back.
    SetStowed(bool),
    /// Prepare the body for being pulled, or restore it.
    SetPulled(bool),
    /// With no friction, a pulled body slides along a wall instead of catching on it.
    SetSlippery(bool),
    /// If this hand has put the item through the floor, bring it back.
    KeepInWorld(HandId),
    /// Wake the bodies that sleep against the item, and take those that lie on it along from now on.
    WakeNeighbours,
    /// The item has left one surface, come to another, or both.
    Remounted {
        from: Option<Anchor>,
        to: Option<Anchor>,
    },
    /// The item's surface has placed it.
    Rode,
    /// Work out again which bodies the item must not collide with.
    UpdateExceptions,
    /// Ask this dock to take the item back.
    AskToReturn {
        dock: NodeId,
        reset: bool,
    },
    /// Have the item updated.
    Wake,
    /// Have its holders forget how they had moved and turned the item.
    ForgetAdjustments,
    /// End every grip on the item.
    CancelGrips,
    /// End this hand's grip.
    CancelGrip(HandId),
    /// End this hand's grip, which the pawn's other hand has taken over.
    HandOver(HandId),
    /// Have a hand work another item, which is a handle, from this pose in the item. None ends that.
    Steer {
        handle: TargetId,
        by: Option<(HandId, Pose)>,
    },
    /// Give the item's record to the session.
    Replicate,
    /// Give the session the item's streamed value, and its place in the world.
    Stream(Streamed, Vec3),
    /// Send the whole record reliably with the next packets.
    Resend,
    /// Run another step, which has to see the effects so far. See [`super::update::resume`].
    Then(Sequel),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Sequel {
    Describe,
    /// Tell clients of a change at once.
    Commit,
    Publish,
    /// The second hand may have come to a grip point that drives a handle, or left it.
    ReviewSteering,
    GoHome(Pose),
    /// Leave a frozen item on its moving ground, where it is.
    StayAboard(NodeId),
}

pub type Effects = SmallVec<[Effect; 4]>;
