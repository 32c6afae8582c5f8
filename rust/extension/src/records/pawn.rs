//! Finds the pawn and the eyes that a hand belongs to.

use godot::classes::{Camera3D, CharacterBody3D, PhysicsBody3D, XrOrigin3D};
use interaction_core::scene::{HandFacts, Limits};

use crate::engine::clock;
use crate::prelude::*;
use crate::world::{Space, ancestors, body_centre, pose_of, subtree};

/// How many ticks a pawn with no camera is left alone before it is searched again.
const CAMERA_SEARCH_TICKS: u64 = 60;
const HIDING_CHECK_TICKS: u64 = 8;

#[derive(Default)]
pub struct PawnLookup {
    pub chosen_pawn: Option<WeakGd<Node3D>>,
    pub chosen_eyes: Option<WeakGd<Node3D>>,
    /// The hand's own node while that is in the tree, which it leaves before it is freed.
    pub hand: Option<KeptNode>,
    /// Until the hand enters another world.
    pub space: Option<Space>,
    /// The hand's facts as last worked out, and the authority and the project's limits behind them.
    /// Whatever else they depend on clears this when it changes.
    pub facts: Option<(i32, Limits, HandFacts)>,
    /// The ids of the hand and all above it.
    lineage: Vec<InstanceId>,
    /// The pawn if that is above the hand, and so cannot leave the tree without it.
    above: Option<KeptNode>,
    /// The `XROrigin3D` above the hand, once that has been looked for.
    play_area: Option<Option<KeptNode>>,
    found_pawn: Option<WeakGd<Node3D>>,
    found_camera: Option<WeakGd<Node3D>>,
    next_camera_search: u64,
    /// The answer of [`may_be_hidden`](Self::may_be_hidden), and the tick until which it stands.
    hidable: (bool, u64),
}

impl PawnLookup {
    /// The hand's ancestors or its chosen pawn have changed.
    pub fn forget(&mut self) {
        (self.above, self.found_pawn, self.found_camera, self.next_camera_search) =
            Default::default();
        (self.facts, self.lineage, self.hidable, self.play_area) = Default::default();
    }

    /// Whether the pawn stays the same until the hand leaves the tree.
    pub fn is_pawn_above(&self) -> bool {
        self.above.is_some()
    }

    /// The hand and all above it. Empty outside the tree.
    pub fn lineage(&mut self) -> &[InstanceId] {
        if let Some(hand) = self.hand.as_ref().filter(|_| self.lineage.is_empty()) {
            self.lineage.extend(ancestors(hand.gd().up()).map(|node| node.instance_id_unchecked()));
        }
        &self.lineage
    }

    pub fn play_area(&mut self) -> Option<&Gd<Node3D>> {
        let hand = self.hand.as_ref()?;
        let find = || {
            ancestors(hand.gd().up())
                .find_map(|node| node.as_a::<XrOrigin3D>())
                .map(|origin| KeptNode::of(origin.up()))
        };
        self.play_area.get_or_insert_with(find).as_ref().map(KeptNode::gd)
    }

    /// `read` must not change the engine or call a script.
    pub fn with_pawn<R>(&mut self, read: impl FnOnce(&Gd<Node3D>) -> R) -> Option<R> {
        if let Some(pawn) = &self.above {
            return Some(read(pawn.gd()));
        }
        let pawn = self.find_pawn()?;
        let is_final = self.chosen_pawn.is_none_or(|chosen| chosen == WeakGd::new(&pawn));
        if is_final && self.lineage().contains(&pawn.instance_id_unchecked()) {
            self.above = Some(KeptNode::of(pawn.clone()));
        }
        Some(read(&pawn))
    }

    pub fn pawn_pose(&mut self) -> Option<Pose> {
        match &self.above {
            Some(pawn) => pose_of(pawn),
            None => self.with_pawn(|pawn| pose_of(pawn))?,
        }
    }

    fn find_pawn(&mut self) -> Option<Gd<Node3D>> {
        let known =
            [self.chosen_pawn, self.found_pawn].into_iter().flatten().find_map(WeakGd::in_tree);
        known.or_else(|| {
            let pawn = default_pawn(self.hand.as_ref()?.gd().clone());
            self.found_pawn = Some(WeakGd::new(&pawn));
            Some(pawn)
        })
    }

    /// None if the hand has only itself. A camera that it follows is outside the pawn, and sees round corners.
    pub fn eyes(&mut self, third_person: bool) -> Option<Gd<Node3D>> {
        self.chosen_eyes
            .and_then(WeakGd::in_tree)
            .or_else(|| (!third_person).then(|| self.camera())?)
    }

    /// Whether the hand is seen from somewhere else: from eyes apart from it, or from a pawn's body.
    /// A change is noticed within a few ticks.
    #[inline]
    pub fn may_be_hidden(&mut self, third_person: bool) -> bool {
        if clock::tick() >= self.hidable.1 {
            let is_apart = match (self.eyes(third_person), &self.hand) {
                (Some(eyes), Some(hand)) => {
                    eyes.get_global_position().distance_to(hand.get_global_position()) > 1e-3
                }
                _ => self.with_pawn(body_centre).flatten().is_some(),
            };
            self.hidable = (is_apart, clock::tick() + HIDING_CHECK_TICKS);
        }
        self.hidable.0
    }

    fn camera(&mut self) -> Option<Gd<Node3D>> {
        if self.found_camera.is_none() && clock::tick() < self.next_camera_search {
            return None;
        }
        let pawn = self.with_pawn(Gd::clone)?;
        let is_own = |camera: &Gd<Node3D>| *camera == pawn || pawn.is_ancestor_of(camera);
        if let Some(camera) = self.found_camera.and_then(WeakGd::in_tree).filter(is_own) {
            return Some(camera);
        }
        (self.found_camera, self.next_camera_search) = (None, clock::tick() + CAMERA_SEARCH_TICKS);
        // The one that the hand is under comes first. One in another viewport is a map or a mirror.
        let above =
            ancestors(self.hand.as_ref()?.gd().up()).filter_map(|node| node.as_a::<Camera3D>());
        let mut cameras = above.chain(subtree(pawn.up())).map(|camera| camera.up::<Node3D>());
        let camera = cameras.find(|camera| {
            is_own(camera)
                && camera.is_inside_tree()
                && camera.get_viewport() == pawn.get_viewport()
        })?;
        self.found_camera = Some(WeakGd::new(&camera));
        Some(camera)
    }
}

fn default_pawn(hand: Gd<Node3D>) -> Gd<Node3D> {
    fn above<T: Inherits<Node3D> + Inherits<Node>>(
        node: &Gd<Node3D>,
    ) -> impl Iterator<Item = Option<Gd<Node3D>>> {
        ancestors(node.up()).skip(1).map(|node| Some(node.as_a::<T>()?.up()))
    }
    if let Some(origin) = above::<XrOrigin3D>(&hand).flatten().next() {
        let body = above::<CharacterBody3D>(&origin).next().flatten();
        return body.unwrap_or(origin);
    }
    let pawn =
        above::<PhysicsBody3D>(&hand).flatten().next().or_else(|| above::<Node3D>(&hand).next()?);
    pawn.unwrap_or(hand)
}
