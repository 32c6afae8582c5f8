//! What a search asks of the engine, and what it finds.

use glam::Vec3;

use crate::hand::Trail;
use crate::math::Pose;
use crate::scene::TargetId;

/// What a ray can hit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ray {
    BodiesAndAreas,
    Bodies,
    /// Bodies, also one that the ray starts in.
    BodiesFromInside,
}

#[derive(Clone, Copy, Debug)]
pub struct Hit<C> {
    pub collider: C,
    pub point: Vec3,
}

/// The colliders that a query looks for.
#[derive(Clone, Copy, Debug)]
pub struct Among<'a, C> {
    pub mask: u32,
    pub except: &'a [C],
}

impl<C> Among<'_, C> {
    pub fn all(mask: u32) -> Self {
        Self { mask, except: &[] }
    }
}

/// How a usable target is to be looked at.
#[derive(Clone, Copy, Debug)]
pub struct Outlook {
    pub enabled: bool,
    /// The point that must be in view.
    pub point: Vec3,
    pub max_distance: Option<f32>,
    pub view_angle: Option<f32>,
    pub priority: i64,
}

/// A target, and where a search met it.
#[derive(Clone, Copy, Debug)]
pub struct Found {
    pub target: TargetId,
    pub contact: Vec3,
    /// What the hand reaches the target with: its palm if it is near, and otherwise the contact.
    pub point: Vec3,
    /// How much of the hand's reach that takes.
    pub distance: f32,
    /// The target was met by a near hand's far reach.
    pub distant: bool,
}

/// What a hand might do to a target.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Attempt {
    /// Taking it with this point: the palm of a near hand, or where a ray hits.
    Grab { at: Vec3 },
    /// Using it.
    Use,
}

/// The answer to a physics query in the world `W`.
pub type FirstHit<W> = Option<Hit<<W as SearchWorld>::Collider>>;

/// The physics world and its targets, as one hand sees them.
pub trait SearchWorld: Copy {
    type Collider: Copy;

    fn ray(&self, line: [Vec3; 2], kind: Ray, among: Among<Self::Collider>) -> FirstHit<Self>;
    /// A collider that `point` is inside.
    fn around(&self, point: Vec3, among: Among<Self::Collider>) -> FirstHit<Self>;
    /// The nearest point of the nearest collider within `radius`.
    fn nearest(&self, centre: Vec3, radius: f32, among: Among<Self::Collider>) -> FirstHit<Self>;
    /// The first collider that a moving sphere meets, not counting those that it starts in.
    fn sweep(&self, line: [Vec3; 2], radius: f32, among: Among<Self::Collider>) -> FirstHit<Self>;
    /// Every collider that reaches into a sphere.
    fn within(&self, centre: Vec3, radius: f32, mask: u32) -> Vec<Self::Collider>;
    /// True only if no collider reaches into a sphere. False also if asking is not worth it.
    fn is_surely_empty(&self, centre: Vec3, radius: f32, mask: u32) -> bool;

    fn has_triggers(&self) -> bool;
    /// The colliders within `margin` of the hand's triggers, were the hand and its pawn at these poses.
    fn in_triggers(&self, hand: Pose, pawn: Pose, margin: f32, mask: u32) -> Vec<Self::Collider>;
    /// The centre of the pawn's body, if it has one.
    fn body_centre(&self) -> Option<Vec3>;

    fn target_of(&self, collider: Self::Collider) -> Option<TargetId>;
    /// The pawn's own colliders, what it holds, and areas that are no target never block.
    fn is_transparent(&self, collider: Self::Collider, target: Option<TargetId>) -> bool;
    /// The nearest target that this one is under, or rides on.
    fn whole_of(&self, part: TargetId) -> Option<TargetId>;
    /// Empty for another peer's hand.
    fn with_trail<R>(&self, action: impl FnOnce(&mut Trail) -> R) -> R;
    /// The grip point by which the hand would take a target, if it reached with `at`.
    fn grip_point(&self, target: TargetId, at: Vec3) -> Option<Vec3>;
    /// Tells physics where a target is by now. False if that is not in the tree.
    fn update_colliders(&self, target: TargetId) -> bool;
    /// From where a target is to where physics still has it. A kinematic body moves only in a step.
    fn collider_lag(&self, target: TargetId) -> Option<Pose>;
    fn position(&self, target: TargetId) -> Option<Vec3>;
    fn outlook(&self, target: TargetId) -> Option<Outlook>;
    /// Whether the target is an item that can be carried off.
    fn is_loose(&self, target: TargetId) -> bool;
    /// Whether the target is free, and allows a near hand to take it with its far reach.
    fn can_be_fetched(&self, target: TargetId) -> bool;
    /// Whether the target is in the tree, and not about to be freed.
    fn is_present(&self, target: TargetId) -> bool;
    /// None if the hand has no scorers. Asks scripts.
    fn score(&self, found: &Found, angle: f32) -> Option<f64>;
    /// How far a hand at `origin` has to look for things to use: at least its own `reach`.
    fn use_distance_at(&self, origin: Vec3, reach: f32) -> f32;
}
