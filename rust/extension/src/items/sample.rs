//! Everything that an item's rules read from the engine.

use glam::{Affine3, BVec3};
use godot::classes::Engine;
use godot::classes::physics_server_3d::BodyAxis;
use interaction_core::hand::{HandConfig, Palm};
use interaction_core::item::following;
use interaction_core::item::{
    Anchor, AxisLocks, FreeFall, Freedom, GripPointSample, GroundName, Jointing, Overlap, Support,
    World,
};
use interaction_core::item::{DrivenHandle, Effects, Item};
use interaction_core::math::Constraint;
use interaction_core::math::{BodyState, Bounds, Frame};
use interaction_core::net::protocol::Streamed;
use interaction_core::profile::Profile;
use interaction_core::scene::NodeId;

use super::body::ItemBody;
use super::origin::read_parent;
use super::record::ManipulationRecord;
use super::surroundings;
use crate::engine::convert::affine;
use crate::ground;
use crate::hands::{footing, palms};
use crate::nodes::grip_point::GripPoint;
use crate::prelude::*;
use crate::records::Target;
use crate::records::{Moment, TargetRef};
use crate::uses::record::interactable;
use crate::world::{
    Socket, Space, as_drawn, free_fall, freedom, jointing, mass_of, obstruction_past, pose_of,
    state_of,
};

pub struct ItemWorld<'a> {
    pub cx: TargetRef<'a>,
    pub own: &'a ItemBody,
}

fn in_tree(node: NodeId) -> Option<Gd<Node3D>> {
    WeakGd::from_node_id(node)?.in_tree()
}

fn driven_handle(cx: TargetRef, part: WeakGd<Node3D>) -> Option<DrivenHandle> {
    let target = cx.hub.target_at(part.id()).filter(|target| target.id != cx.target.id)?;
    let record = target.component::<ManipulationRecord>()?;
    let (handle, travel) = (record.profile(Profile::handle)?, record.item(Item::travel));
    let axis = target
        .pose()
        .filter(|_| handle.constraint == Constraint::Linear)
        .map(|pose| pose.rotation * handle.axis);
    Some(DrivenHandle {
        target: target.id,
        axis,
        play: [handle.minimum, handle.maximum].map(|end| (end - travel) as f32),
    })
}

impl ItemWorld<'_> {
    /// Items that fall side by side read their parent once.
    fn read_parent(&self, parent: WeakGd<Node3D>) -> Option<Transform3D> {
        let Some(known) = &mut self.cx.hub.schedule.borrow_mut().known_parent else {
            return read_parent(parent);
        };
        if known.is_none_or(|(known, _)| known != parent) {
            *known = read_parent(parent).map(|transform| (parent, transform));
        }
        known.map(|(_, transform)| transform)
    }
}

impl World for ItemWorld<'_> {
    fn is_in_tree(&self) -> bool {
        self.own.body.in_tree().is_some()
    }

    fn is_running(&self) -> bool {
        self.cx.target.is_running()
    }

    fn is_placed(&self) -> bool {
        self.cx.target.is_placed()
    }

    fn is_rigid(&self) -> bool {
        self.own.body.simulated().is_some() || self.own.ragdoll().is_some()
    }

    fn jointing(&self) -> Jointing {
        self.own.body.in_tree().map_or(Jointing::None, jointing)
    }

    fn is_frozen(&self) -> bool {
        self.own.body.is_frozen()
    }

    fn began_frozen(&self) -> bool {
        self.own.origin.borrow().began_frozen.unwrap_or_else(|| self.is_frozen())
    }

    fn pose(&self) -> Option<Pose> {
        self.own.body.pose()
    }

    fn frames(&self) -> Option<[Affine3; 2]> {
        let node = self.own.body.in_tree()?;
        let parent = node
            .get_parent_node_3d()
            .map_or(Transform3D::IDENTITY, |parent| parent.get_global_transform());
        Some([node.get_transform(), parent].map(affine))
    }

    fn authored_pose(&self) -> Option<Pose> {
        self.own.origin.borrow().authored_pose(&|parent| self.read_parent(parent))
    }

    fn authored_transform(&self) -> Affine3 {
        affine(self.own.origin.borrow().authored_transform())
    }

    fn authored_scale(&self) -> f32 {
        self.own.body.authored_scale()
    }

    fn centre_of_mass(&self) -> Option<Vec3> {
        self.own.body.centre_of_mass()
    }

    fn grip_points(&self) -> Vec<GripPointSample> {
        let sample = |point: Gd<GripPoint>| {
            let (node, point) = (WeakGd::new(&point).node_id(), point.bind());
            GripPointSample {
                node,
                rule: point.sample(),
                drives: point.driven_part().and_then(|part| driven_handle(self.cx, part)),
            }
        };
        self.own.body.node.get().into_iter().flat_map(GripPoint::all_of).map(sample).collect()
    }

    fn has_anchor(&self, grip_point: NodeId) -> bool {
        let point = WeakGd::<GripPoint>::from_node_id(grip_point);
        point.and_then(|point| point.read(GripPoint::sample)?).is_some()
    }

    fn lag_of_whole(&self, hand: HandId) -> Option<Pose> {
        let (hub, hand) = (self.cx.hub, self.cx.hub.hand(hand)?);
        let is_whole =
            |held: &Rc<Target>| held.id != self.cx.target.id && hub.moves(held, self.cx.target);
        let hands = hub.busy_hands();
        let partners = hands.iter().filter(|other| other.shares_pawn_with(&hand));
        let whole = partners
            .filter_map(|other| hub.target(hub.read(|session| session.requested_by(other.id))?))
            .find(is_whole)?;
        let record = whole.component::<ManipulationRecord>()?;
        let world = &ItemWorld { cx: self.cx.with(&whole), own: &*record.body()? };
        record.with_step(world.cx, world, Moment::LATEST, &mut Effects::new(), |step| {
            following::lag(step)
        })
    }

    fn is_tool(&self) -> bool {
        interactable(self.cx.target).is_some_and(|record| record.has_holder_options())
    }

    fn bounds(&self) -> Bounds {
        self.own.bounds()
    }

    fn mass(&self) -> f32 {
        let of_bones = || Some(self.own.ragdoll()?.bones().map(|bone| bone.get_mass()).sum());
        let of_bone = || Some(mass_of(self.own.body.simulated()?.get_rid()));
        self.own
            .body
            .rigid()
            .map(|body| body.get_mass())
            .or_else(of_bones)
            .or_else(of_bone)
            .unwrap_or(1.0)
    }

    fn find_ground(&self, support: Support) -> Option<NodeId> {
        let hub = self.cx.hub;
        let found = match support {
            Support::Below { current } => surroundings::ground_below(
                self.cx,
                self.own,
                current.and_then(WeakGd::from_node_id),
            ),
            Support::Hand(hand) => footing::ground_of(hub, &*hub.hand(hand)?),
            Support::Carrier => {
                ground::of_carriers(self.cx, |pawn| footing::ground_of_pawn(hub, pawn))
            }
        };
        found.filter(|node| node.id() != self.own.body.node.id()).map(WeakGd::node_id)
    }

    fn frame_of(&self, ground: NodeId) -> Option<Frame> {
        ground::frame_of(&in_tree(ground)?)
    }

    fn name_ground(&self, ground: NodeId) -> Option<String> {
        ground::name(self.cx.hub, &in_tree(ground)?)
    }

    fn learn_ground(&self, name: &GroundName) -> Option<NodeId> {
        let node = self.cx.hub.node_at(&name.path).filter(|node| !self.own.body.node.is(node));
        self.cx.hub.grounds.borrow_mut().name(&name.path, node.as_ref(), Some(name.pose));
        Some(WeakGd::new(&node?).node_id())
    }

    fn is_limp(&self) -> bool {
        self.own.ragdoll().is_some_and(|ragdoll| ragdoll.is_limp())
    }

    fn bone_pose(&self, bone: usize) -> Option<Pose> {
        pose_of(&*self.own.ragdoll()?.bone(bone)?)
    }

    fn bone_state(&self, bone: usize) -> Option<BodyState> {
        state_of(&self.own.ragdoll()?.bone(bone)?.up())
    }

    fn bone_nearest(&self, point: Vec3) -> Option<usize> {
        self.own.ragdoll()?.nearest(point)
    }

    fn bone_obstruction(&self, bone: usize, from: Pose, motion: Vec3) -> Option<(Vec3, Vec3)> {
        let ragdoll = self.own.ragdoll().filter(|_| Space::is_open())?;
        let own = surroundings::passed_by(self.cx, self.own);
        let met = obstruction_past(&*ragdoll.bone(bone)?, from, motion, &own)?;
        Some((met.travel, met.surface.normal))
    }

    fn to_streamed(&self, pose: Pose, puller: Option<HandId>) -> Option<Streamed> {
        let pawn = puller.and_then(|hand| self.cx.hub.hand(hand)?.interactor.pawn());
        let parent = self.cx.target.state(|state| state.parent);
        let read = |parent| self.read_parent(parent);
        self.own.origin.borrow().streamed(self.own.body.in_tree()?, parent, pose, pawn, &read)
    }

    fn resolve(&self, streamed: Streamed) -> Option<Pose> {
        self.own.resolve(self.cx.hub, streamed)
    }

    fn step_seconds(&self) -> f64 {
        self.own.body.in_tree().map_or(0.0, |node| node.get_physics_process_delta_time())
    }

    fn time_scale(&self) -> f64 {
        Engine::singleton().get_time_scale()
    }

    fn body_state(&self) -> Option<BodyState> {
        state_of(&self.own.body.simulated().filter(|_| self.is_in_tree())?)
    }

    fn axis_locks(&self) -> Option<AxisLocks> {
        let body = self.own.body.rigid()?;
        let locked = |axes: [BodyAxis; 3]| BVec3::from(axes.map(|axis| body.get_axis_lock(axis)));
        let linear = locked([BodyAxis::LINEAR_X, BodyAxis::LINEAR_Y, BodyAxis::LINEAR_Z]);
        let angular = locked([BodyAxis::ANGULAR_X, BodyAxis::ANGULAR_Y, BodyAxis::ANGULAR_Z]);
        (linear | angular).any().then_some(AxisLocks { linear, angular, start: self.pose()? })
    }

    fn guard(&self, state: &BodyState, velocity: Vec3, seconds: f32) -> Vec3 {
        let guarded = self
            .own
            .if_changed(|changes| Some(changes.pulled.as_ref()?.guard(state, velocity, seconds)));
        guarded.flatten().unwrap_or(velocity)
    }

    fn free_fall(&self) -> Option<FreeFall> {
        let body = self.own.body.rigid()?;
        let (gravity, damping) = free_fall(body);
        // The physics server cannot be asked while it is busy on its own thread.
        let state =
            Space::of(body).and_then(|_| Some((state_of(&body.up())?, self.centre_of_mass()?)));
        Some(FreeFall { gravity, damping, state })
    }

    fn obstruction(&self, from: Pose, motion: Vec3) -> Option<(Vec3, Vec3)> {
        let body =
            self.own.body.rigid().filter(|body| self.is_in_tree() && Space::of(body).is_some())?;
        let met =
            obstruction_past(body, from, motion, &surroundings::passed_by(self.cx, self.own))?;
        Some((met.travel, met.surface.normal))
    }

    fn overlaps(&self, pose: Pose) -> Vec<Overlap> {
        surroundings::overlaps(self.cx, self.own, pose).unwrap_or_default()
    }

    fn freedom(&self) -> Freedom {
        self.own.body.in_tree().map_or(Freedom::Tied, freedom)
    }

    fn hand_config(&self, hand: HandId) -> Option<HandConfig> {
        Some(self.cx.hub.hand(hand)?.config())
    }

    fn palm(&self, hand: HandId, moment: Moment) -> Option<Palm> {
        palms::palm(self.cx.hub, &*self.cx.hub.hand(hand)?, moment)
    }

    fn steady_palm(&self, hand: HandId, moment: Moment) -> Option<Palm> {
        palms::steady_palm(self.cx.hub, &*self.cx.hub.hand(hand)?, moment)
    }

    fn pawn_pose(&self, hand: HandId) -> Option<Pose> {
        self.cx.hub.hand(hand)?.pawn_pose()
    }

    fn path_of(&self, node: NodeId) -> Option<String> {
        let (hub, node) = (self.cx.hub, in_tree(node)?);
        let path = hub.path_to(&node);
        hub.registry.borrow_mut().paths.note_mention(node.instance_id(), &path);
        Some(path)
    }

    fn has_node(&self, node: NodeId) -> bool {
        WeakGd::<Node>::from_node_id(node).and_then(WeakGd::in_tree).is_some()
    }

    fn find_anchor(&self, surface: &str, socket: &str) -> Option<Anchor> {
        let surface = self.cx.hub.node_at(Some(surface).filter(|path| !path.is_empty())?)?;
        Some(Socket::on(&surface, socket)?.anchor(&surface))
    }

    fn anchor_transform(&self, anchor: Anchor) -> Option<Affine3> {
        Socket::of(anchor)?.transform().map(affine)
    }

    fn as_drawn(&self, node: NodeId, pose: Pose) -> Pose {
        in_tree(node).map_or(pose, |node| as_drawn(&node, pose))
    }
}
