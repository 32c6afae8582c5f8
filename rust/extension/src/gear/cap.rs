//! The cap of a push button: where its face is, what lies on that, moving it in and out, and its use key.

use glam::Vec2;
use godot::classes::{ClassDb, MeshInstance3D};
use interaction_core::gear::button::SKIN;
use interaction_core::math::Bounds;

use crate::prelude::*;
use crate::resources::InteractionOption;
use crate::world::{Body, Probe, Space, bounds, has_collider, originals, pose_of, subtree};

/// Half the size of a cap that has neither collider nor mesh.
const DEFAULT_HALF: f32 = 0.02;
/// How far behind the face an item that has been pushed through it is looked for.
const DEPTH: f32 = 0.1;
const MOVED: &[&str] = &["position"];

/// The front of a cap at rest, which looks along +Z.
#[derive(Clone, Copy)]
pub struct Face {
    pub pose: Pose,
    pub half: Vec2,
}

impl Face {
    pub fn distance(self, point: Vec3) -> f32 {
        Bounds { centre: Vec3::ZERO, half: self.half.extend(0.0) }
            .distance(self.pose.inverse() * point)
    }

    /// The colliders that touch the face, or reach through it.
    pub fn touched_by(self, space: Space, probe: &Probe) -> impl Iterator<Item = Gd<Node>> + use<> {
        let middle = self.pose * Pose::at(Vec3::Z * (SKIN - DEPTH) / 2.0);
        let hits = space.in_box(probe, middle, (self.half * 2.0).extend(SKIN + DEPTH));
        hits.into_iter().filter_map(|hit| hit.collider?.get())
    }
}

pub struct Cap {
    body: Body,
    /// Around the cap, in the axes of the button's node.
    bounds: Bounds,
    depth: f32,
    /// Its position at rest, and the one that it was last given.
    moved: Option<[Vector3; 2]>,
}

impl Cap {
    pub fn of(button: &Gd<Node3D>) -> Option<Self> {
        let (node, frame) = (button.get_parent_node_3d()?, pose_of(button)?.to_engine());
        let meshes = subtree::<MeshInstance3D>(node.up())
            .map(|mesh| frame.affine_inverse() * mesh.get_global_transform() * mesh.get_aabb());
        let around = bounds(&node, frame).or_else(|| meshes.reduce(Aabb::merge));
        let bounds = around.map_or(
            Bounds { centre: Vec3::ZERO, half: Vec2::splat(DEFAULT_HALF).extend(0.0) },
            |it| Bounds { centre: it.center().to_core(), half: it.size.to_core() / 2.0 },
        );
        Some(Self { body: Body::new(node), bounds, depth: 0.0, moved: None })
    }

    /// How far in it is.
    pub fn depth(&self) -> f32 {
        self.depth
    }

    /// `button` is the pose of the button's node.
    pub fn face(&self, button: Pose) -> Face {
        let Bounds { centre, half } = self.bounds;
        Face {
            pose: button * Pose::at(centre + Vec3::Z * (half.z + self.depth)),
            half: half.truncate(),
        }
    }

    /// Moves it `depth` against `outward`, which is a direction in the world.
    pub fn push_in(&mut self, depth: f32, outward: Vec3) -> Option<()> {
        let mut node = self.body.node.get().filter(|_| depth != self.depth)?;
        let now = node.get_position();
        // The game may have moved the cap meanwhile.
        let rest = self.moved.map_or(now, |[rest, written]| rest + (now - written));
        let parent =
            node.get_parent_node_3d().filter(|it| it.is_inside_tree() && pose_of(it).is_some());
        let inward = parent.map_or(Basis::IDENTITY, |it| it.get_global_basis().inverse())
            * (-outward).to_engine();
        let position = rest + inward * depth;
        if depth > 0.0 && self.moved.is_none_or(|[before, _]| before != rest) {
            self.body.seize();
            originals::note(&node, [(MOVED[0], rest.to_variant())]);
        }
        (self.depth, self.moved) = (depth, (depth > 0.0).then_some([rest, position]));
        node.set_position(position);
        if depth == 0.0 {
            originals::forget(&node, MOVED);
            self.body.let_go();
        }
        Some(())
    }
}

/// Gives a cap that hands can point at an `InteractableNode`, unless it has one. Returns the new node.
pub fn make_usable(cap: &mut Gd<Node3D>) -> Option<WeakGd<Node>> {
    const CLASS: &str = "InteractableNode";
    let has_one = cap
        .get_children()
        .iter_shared()
        .any(|child| child.is_class(CLASS) && !child.is_queued_for_deletion());
    (!has_one && has_collider(cap)).then_some(())?;
    let mut option = InteractionOption::plain("press");
    option.set("text", &"Press".to_variant());
    option.set("predict_use", &true.to_variant());
    let mut interactable: Gd<Node> = ClassDb::singleton().instantiate(CLASS).try_to().ok()?;
    interactable.set("options", &Array::from(&[option]).to_variant());
    cap.add_child_ex(&interactable).force_readable_name(true).done();
    Some(WeakGd::new(&interactable))
}
