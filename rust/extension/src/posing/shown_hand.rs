//! A drawn hand from frame to frame. One that is still on its real hand writes nothing.

use glam::{Affine3, Mat3};
use godot::classes::Skeleton3D;
use godot::classes::skeleton_3d::ModifierCallbackModeProcess;
use interaction_core::hand::posing::{Bends, Grasping, Seating};
use interaction_core::math::scaled;

use super::bones::Bones;
use super::grip::ShownGrip;
use crate::engine::convert::affine;
use crate::hands::showing;
use crate::prelude::*;
use crate::records::{Hand, Hub, TargetRef};
use crate::world::{as_drawn, drawn_pose, to_appear_at};

/// A grip that is farther from the hand is worked from a distance, or is still flying to it.
const MAX_STRETCH: f32 = 0.4;
/// Less than this, in metres or radians, is rounding.
const UNSEEN: f32 = 2e-5;

/// What the palm is on.
#[derive(Clone, Copy, PartialEq)]
enum Place {
    Hand,
    Grip(TargetId, Option<u32>),
}

#[derive(Clone, Copy)]
pub struct Nodes {
    pub hand: WeakGd<Node3D>,
    pub skeleton: WeakGd<Skeleton3D>,
    pub model: Option<WeakGd<Node3D>>,
    /// Whether the model is the hand's child, and so follows that with no help.
    pub model_rides: bool,
}

/// The palm on a target, in world space.
struct Touch {
    node: Gd<Node3D>,
    place: Transform3D,
    palm: Pose,
}

pub struct ShownHand {
    bones: Bones,
    nodes: Nodes,
    grip: Option<ShownGrip>,
    seating: Option<Seating<Place>>,
    grasping: Grasping,
    /// The seat and the world scale that the model was last placed for.
    placed: Option<(Pose, f32)>,
    /// Where the seat's hand space is in the skeleton, and how large it is in the world.
    space: Affine3,
    scale: Vec3,
    /// The hand's `InteractionHandBody`, and how many children the hand had when that was looked for.
    body: (Option<WeakGd<Node3D>>, i32),
    is_visible: Option<bool>,
}

impl ShownHand {
    pub fn new(bones: Bones, nodes: Nodes) -> Self {
        Self {
            space: bones.rig.to_skeleton,
            bones,
            nodes,
            grip: None,
            seating: None,
            grasping: Grasping::in_place(Bends::RELAXED),
            placed: None,
            scale: Vec3::ONE,
            body: (None, -1),
            is_visible: None,
        }
    }

    /// Call in each frame, once the items have been placed. None if a node is missing or flat.
    pub fn update(&mut self, delta: f32) -> Option<()> {
        let (hub, hand) = Hub::of_hand(self.nodes.hand.id())?;
        let (node, config) = (self.nodes.hand.get()?, hand.config());
        let target = showing::shown_target(&hub, &hand);
        self.show(target.is_some() || hub.read(|session| session.is_tracked(hand.id)));

        let cx = target.as_deref().map(|target| TargetRef { hub: &hub, target });
        let held = self.follow_grip(cx, &hand, &node);
        let (place, seat) = match (&held, &self.grip) {
            (Some((_, seat)), Some(grip)) => (Place::Grip(grip.target, grip.point_index), *seat),
            _ => (Place::Hand, self.stopped_palm(&node).unwrap_or(config.palm_offset)),
        };
        let seat = self.seating.get_or_insert(Seating::new(place, seat)).follow(place, seat, delta);
        let has_moved = self.place(&node, seat, config.scale())?;

        let goal = match (held, &mut self.grip) {
            (Some((touch, _)), Some(grip)) => {
                let (target, palm) = ((&touch.node, touch.place), (touch.palm, self.scale));
                grip.grasping(&self.bones.rig, target, palm, delta, || {
                    showing::use_amount(&hub, &hand)
                })
            }
            (None, Some(_)) => Grasping::in_place(Bends::CLOSED),
            _ => Grasping::in_place(
                showing::fingers(&hub, &hand).map_or(Bends::RELAXED, Bends::from),
            ),
        };
        if self.grasping.approach(&goal, delta) || has_moved {
            let mut skeleton = self.nodes.skeleton.get()?;
            if skeleton.get_modifier_callback_mode_process() == ModifierCallbackModeProcess::MANUAL
            {
                skeleton.advance(f64::from(delta));
            }
        }
        Some(())
    }

    /// Call when the skeleton runs its modifiers. False if its bones are no longer those that were read.
    pub fn pose_bones(&self) -> bool {
        let skeleton =
            self.nodes.skeleton.get().filter(|it| it.get_version() == self.bones.version);
        let Some(mut skeleton) = skeleton else { return false };
        if self.placed.is_some() {
            let space = self.space * scaled(self.grasping.palm, Vec3::ONE);
            self.bones.write(&mut skeleton, space, &self.grasping.bends);
        }
        true
    }

    /// Where the hand touches what it holds, and that palm relative to the hand as both are drawn.
    fn follow_grip(
        &mut self,
        cx: Option<TargetRef>,
        hand: &Hand,
        node: &Gd<Node3D>,
    ) -> Option<(Touch, Pose)> {
        let key = cx.map(|cx| (cx.target.id, showing::point_index(cx, hand)));
        self.grip.take_if(|grip| Some((grip.target, grip.point_index)) != key);
        let (cx, (_, point_index)) = cx.zip(key)?;
        let grip = self.grip.get_or_insert_with(|| ShownGrip::new(cx, point_index));
        let (target, config) = (cx.target.node.in_tree()?, hand.config());
        let (place, real) =
            (target.get_global_transform(), hand.interactor.transform()?.to_core()?);
        let palm = grip.palm(cx, hand, place.to_core()?, real * config.palm_offset);
        let seat = as_drawn(&target, palm).relative_to(as_drawn(node, real));
        let is_near =
            seat.position.distance(config.palm_offset.position) <= MAX_STRETCH * config.scale();
        is_near.then_some((Touch { node: target, place, palm }, seat))
    }

    /// The palm as the hand's `InteractionHandBody` has it, relative to the hand.
    fn stopped_palm(&mut self, hand: &Gd<Node3D>) -> Option<Pose> {
        let (known, count) = (self.body.0, hand.get_child_count());
        if count != self.body.1 || known.is_some_and(|body| !body.is_alive()) {
            let mut children = (0..count).filter_map(|index| hand.get_child(index));
            let body = children.find(|child| child.is_class("InteractionHandBody"));
            self.body = (body.map(|body| WeakGd::new(&body).cast()), count);
        }
        Some(drawn_pose(&self.body.0?.in_tree()?)?.relative_to(drawn_pose(hand)?))
    }

    /// Puts the model on the `seat`, and finds that in the skeleton. Returns whether the wrist has to move.
    fn place(&mut self, hand: &Gd<Node3D>, seat: Pose, world_scale: f32) -> Option<bool> {
        let is_same = |(old, scale): (Pose, f32)| {
            scale == world_scale && old.is_near(seat, UNSEEN * scale, 10.0 * UNSEEN)
        };
        if self.nodes.model_rides && self.placed.is_some_and(is_same) {
            return Some(false);
        }
        let skeleton: Gd<Node3D> = self.nodes.skeleton.in_tree()?.upcast();
        let palm = to_appear_at(&skeleton, drawn_pose(hand)? * seat);
        if let Some(model) = self.nodes.model.and_then(WeakGd::in_tree) {
            move_model(model, palm, world_scale);
        }
        let outward = skeleton.get_global_transform();
        outward.to_core()?;
        let Mat3 { x_axis, y_axis, z_axis } =
            affine(outward).matrix3 * self.bones.rig.to_skeleton.matrix3;
        let size = y_axis.length();
        self.scale = Vec3::new(size.copysign(x_axis.cross(y_axis).dot(z_axis)), size, size);
        let space = affine(outward).inverse() * scaled(palm, self.scale);
        let unseen = UNSEEN * self.bones.rig.to_skeleton.matrix3.y_axis.length();
        let has_moved = self.placed.replace((seat, world_scale)).is_none()
            || !space.abs_diff_eq(self.space, unseen);
        if has_moved {
            self.space = space;
        }
        Some(has_moved)
    }

    fn show(&mut self, is_visible: bool) {
        if self.is_visible.replace(is_visible) != Some(is_visible)
            && let Some(mut model) = self.nodes.model.and_then(WeakGd::get)
        {
            // A handler of `visibility_changed` must not run while the modifier is bound.
            model.call_deferred("set_visible", vslice![is_visible]);
        }
    }
}

/// A mirrored model stays mirrored.
fn move_model(mut model: Gd<Node3D>, palm: Pose, world_scale: f32) -> Option<()> {
    let parent = model.get_parent_node_3d().filter(|_| !model.is_set_as_top_level());
    let parent = parent.map_or(Transform3D::IDENTITY, |parent| parent.get_global_transform());
    let rotation = palm.relative_to(parent.to_core()?).rotation;
    let position = affine(parent).inverse().transform_point3(palm.position);
    let scale =
        Vec3::splat(world_scale).with_x(world_scale.copysign(model.get_basis().determinant()));
    model.set_transform(scaled(Pose::new(position, rotation), scale).to_engine());
    Some(())
}
