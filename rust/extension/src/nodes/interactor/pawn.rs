//! Finds the pawn and the eyes that a hand belongs to.

use std::cell::Cell;

use godot::classes::{Camera3D, CharacterBody3D, Engine, PhysicsBody3D, XrOrigin3D};
use godot::prelude::*;

use crate::engine::casts::Cast;
use crate::engine::weak::WeakGd;
use crate::world::{Resident, ancestors, subtree};

/// How many ticks a pawn with no camera is left alone before it is searched again.
const CAMERA_SEARCH_TICKS: u64 = 60;

#[derive(Default)]
pub struct Lineage {
    pub chosen_pawn: Cell<Option<WeakGd<Node3D>>>,
    pub chosen_eyes: Cell<Option<WeakGd<Node3D>>>,
    pub hand: Resident,
    /// Only one that is above the hand, which cannot leave the tree without it.
    pub carrier: Resident,
    found_pawn: Cell<Option<WeakGd<Node3D>>>,
    found_camera: Cell<Option<WeakGd<Node3D>>>,
    next_camera_search: Cell<u64>,
}

impl Lineage {
    /// The hand's ancestors or its chosen pawn have changed.
    pub fn forget(&self) {
        self.found_pawn.set(None);
        self.carrier.set(None);
        self.found_camera.set(None);
        self.next_camera_search.set(0);
    }

    pub fn pawn(&self, hand: WeakGd<Node3D>) -> Option<Gd<Node3D>> {
        self.carrier.read(Gd::clone).or_else(|| {
            let pawn = self.find_pawn(hand)?;
            let is_final = self.chosen_pawn.get().is_none_or(|chosen| chosen == WeakGd::new(&pawn));
            if is_final
                && self.hand.read(|hand| *hand == pawn || pawn.is_ancestor_of(hand)) == Some(true)
            {
                self.carrier.set(Some(pawn.clone()));
            }
            Some(pawn)
        })
    }

    pub fn pawn_id(&self, hand: WeakGd<Node3D>) -> Option<InstanceId> {
        self.carrier
            .read(Gd::instance_id_unchecked)
            .or_else(|| Some(self.pawn(hand)?.instance_id()))
    }

    fn find_pawn(&self, hand: WeakGd<Node3D>) -> Option<Gd<Node3D>> {
        let known = |pawn: &Cell<Option<WeakGd<Node3D>>>| pawn.get()?.in_tree();
        known(&self.chosen_pawn).or_else(|| known(&self.found_pawn)).or_else(|| {
            let pawn = default_pawn(hand.in_tree()?);
            self.found_pawn.set(Some(WeakGd::new(&pawn)));
            Some(pawn)
        })
    }

    /// None if the hand has only itself. A camera that it follows is outside the pawn, and sees round corners.
    pub fn eyes(&self, hand: WeakGd<Node3D>, third_person: bool) -> Option<Gd<Node3D>> {
        self.chosen_eyes
            .get()
            .and_then(WeakGd::in_tree)
            .or_else(|| (!third_person).then(|| self.camera(hand))?)
    }

    fn camera(&self, hand: WeakGd<Node3D>) -> Option<Gd<Node3D>> {
        let tick = Engine::singleton().get_physics_frames();
        if self.found_camera.get().is_none() && tick < self.next_camera_search.get() {
            return None;
        }
        let pawn = self.pawn(hand)?;
        let known = self.found_camera.get().and_then(WeakGd::in_tree);
        if let Some(camera) = known.filter(|camera| *camera == pawn || pawn.is_ancestor_of(camera))
        {
            return Some(camera);
        }
        self.found_camera.set(None);
        self.next_camera_search.set(tick + CAMERA_SEARCH_TICKS);
        // The one that the hand is under comes first. One in another viewport is a map or a mirror.
        let above = ancestors(hand.in_tree()?.up()).filter_map(|node| node.as_a::<Camera3D>());
        let mut cameras = above
            .filter(|camera| {
                camera.instance_id() == pawn.instance_id() || pawn.is_ancestor_of(camera)
            })
            .chain(subtree(pawn.up()));
        let camera = cameras
            .find(|camera| camera.is_inside_tree() && camera.get_viewport() == pawn.get_viewport())?
            .up();
        self.found_camera.set(Some(WeakGd::new(&camera)));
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
