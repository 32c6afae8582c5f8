//! The engine's side of an item whose parent is a `PhysicalBoneSimulator3D`.

use std::cell::RefCell;
use std::collections::BTreeMap;

use godot::classes::physics_server_3d::{BodyMode, BodyState};
use godot::classes::{PhysicalBone3D, PhysicalBoneSimulator3D, PhysicsServer3D};
use interaction_core::item::MAX_BONES;
use interaction_core::save::SavedBone;
use interaction_core::scene::PathKey;

use crate::prelude::*;
use crate::records::watcher::Watcher;
use crate::records::{Hub, TargetRef};
use crate::world::{bounds, pose_of, state_of, subtree};

const PROCESSED: &str = "modification_processed";

pub type SavedBones = BTreeMap<String, SavedBone>;

pub struct Ragdoll {
    simulator: WeakGd<PhysicalBoneSimulator3D>,
    /// In the skeleton's order, each with the id that it is streamed under.
    bones: Vec<(WeakGd<PhysicalBone3D>, TargetId)>,
    /// The bones once the game's scripts had set them up. Empty if they were not limp.
    start: SavedBones,
    /// What copies the bones to the skeleton, while a client places them.
    puppeteer: RefCell<Option<Callable>>,
    /// Bones move together, so one is enough to hear from.
    _watcher: Option<Watcher>,
}

impl Ragdoll {
    /// None for any other target. It changes the tree.
    pub fn of(hub: &Rc<Hub>, cx: TargetRef) -> Option<Self> {
        let simulator = cx.target.node.cast::<PhysicalBoneSimulator3D>().in_tree()?;
        let mut nodes: Vec<_> = subtree::<PhysicalBone3D>(simulator.up()).take(MAX_BONES).collect();
        nodes.sort_by_key(|bone| bone.get_bone_id());
        let _watcher = Some(Watcher::of(&mut nodes.first()?.up(), hub, cx.target.id));
        let with_id = |bone: &Gd<PhysicalBone3D>| {
            let path = PathKey::of(&format!("{}:bone", hub.path_to(&bone.up())));
            let id = hub.session(|session| session.add_target(path));
            hub.registry.borrow_mut().bones.insert(id, cx.target.id);
            (WeakGd::new(bone), id)
        };
        let (simulator, bones) = (WeakGd::new(&simulator), nodes.iter().map(with_id).collect());
        let mut ragdoll = Self {
            simulator,
            bones,
            start: SavedBones::new(),
            puppeteer: RefCell::default(),
            _watcher,
        };
        ragdoll.start = ragdoll.describe();
        Some(ragdoll)
    }

    /// The item has left the hub.
    pub fn end(&self, hub: &Hub) {
        self.set_puppet(false);
        for id in self.ids() {
            hub.registry.borrow_mut().bones.remove(&id);
            hub.session(|session| session.remove_target(id));
        }
    }

    pub fn ids(&self) -> impl Iterator<Item = TargetId> {
        self.bones.iter().map(|&(_, id)| id)
    }

    pub fn bone(&self, index: usize) -> Option<Gd<PhysicalBone3D>> {
        self.bones.get(index)?.0.in_tree()
    }

    pub fn bones(&self) -> impl Iterator<Item = Gd<PhysicalBone3D>> {
        self.bones.iter().filter_map(|(bone, _)| bone.in_tree())
    }

    pub fn is_limp(&self) -> bool {
        self.simulator.in_tree().is_some_and(|simulator| simulator.is_simulating_physics())
    }

    pub fn set_limp(&self, is_limp: bool) {
        match self.simulator.in_tree().filter(|_| self.is_limp() != is_limp) {
            Some(mut simulator) if is_limp => simulator.physical_bones_start_simulation(),
            Some(simulator) => _ = stand_up(simulator),
            None => {}
        }
    }

    pub fn nearest(&self, point: Vec3) -> Option<usize> {
        let distance = |index: usize| {
            let bone = self.bone(index)?.up::<Node3D>();
            let (pose, point) = (pose_of(&bone)?, (pose_of(&bone)?.inverse() * point).to_engine());
            let around = bounds(&bone, pose.to_engine())?;
            // Boxes overlap at a joint, and the nearer middle then decides.
            Some((
                point.clamp(around.position, around.end()).distance_to(point)
                    + 0.05 * around.center().distance_to(point),
                index,
            ))
        };
        (0..self.bones.len())
            .filter_map(distance)
            .min_by(|a, b| a.0.total_cmp(&b.0))
            .map(|(_, index)| index)
    }

    pub fn set_velocity(&self, index: usize, velocity: Velocity) {
        if let Some(mut bone) = self.bone(index) {
            bone.set_linear_velocity(velocity.linear.to_engine());
            bone.set_angular_velocity(velocity.angular.to_engine());
        }
    }

    pub fn sleep(&self) {
        let mut physics = PhysicsServer3D::singleton();
        for bone in self.bones().filter(|bone| bone.is_able_to_sleep()) {
            physics.body_set_state(bone.get_rid(), BodyState::SLEEPING, &true.to_variant());
        }
    }

    pub fn place(&self, index: usize, pose: Pose) {
        if let Some(mut bone) = self
            .bone(index)
            .filter(|bone| pose_of(bone).is_none_or(|now| !now.is_near(pose, 1e-5, 1e-5)))
        {
            bone.set_global_transform(pose.to_engine());
            bone.force_update_transform();
        }
    }

    /// A client has its bones limp, so that no animation moves them, and static, so that physics does not.
    pub fn set_puppet(&self, is_puppet: bool) {
        let Some(mut simulator) = self.simulator.get() else { return };
        if !is_puppet {
            if let Some(callable) = self.puppeteer.take() {
                simulator.disconnect(PROCESSED, &callable);
                self.set_limp(false);
            }
            return;
        }
        self.set_limp(true);
        let mut physics = PhysicsServer3D::singleton();
        if self
            .bone(0)
            .is_some_and(|bone| physics.body_get_mode(bone.get_rid()) != BodyMode::STATIC)
        {
            self.bones().for_each(|bone| make_static(&mut physics, bone.get_rid()));
        }
        self.puppeteer.borrow_mut().get_or_insert_with(|| {
            let (own, bones): (_, Vec<_>) =
                (self.simulator, self.bones.iter().map(|&(bone, _)| bone).collect());
            let callable =
                Callable::from_fn("pose_skeleton", move |_| _ = pose_skeleton(own, &bones));
            simulator.connect(PROCESSED, &callable);
            callable
        });
    }

    /// A client has become the server, and physics takes the bones over where they are.
    pub fn take_over(&self) {
        if self.puppeteer.borrow().is_some() {
            let bones = self.describe();
            self.set_puppet(false);
            self.restore(&bones);
        }
    }

    /// Empty unless it is limp.
    pub fn describe(&self) -> SavedBones {
        let Some(own) =
            self.simulator.in_tree().filter(|_| self.is_limp()).and_then(|node| pose_of(&node))
        else {
            return SavedBones::new();
        };
        let describe = |bone: Gd<PhysicalBone3D>| {
            let velocity = state_of(&bone.up())
                .map_or([Vec3::ZERO; 2], |state| [state.velocity.linear, state.velocity.angular]);
            let velocity =
                velocity.map(|part| if part.length() > 1e-3 { part } else { Vec3::ZERO });
            Some((
                bone.get_name().to_string(),
                SavedBone { pose: pose_of(&bone)?.relative_to(own).into(), velocity },
            ))
        };
        self.bones().filter_map(describe).collect()
    }

    /// For a save. None if it is not limp, and did not begin so.
    pub fn saved(&self) -> Option<SavedBones> {
        Some(self.describe()).filter(|bones| !bones.is_empty() || !self.start.is_empty())
    }

    pub fn restore(&self, saved: &SavedBones) -> Option<()> {
        self.set_limp(!saved.is_empty());
        let own = pose_of(&*self.simulator.in_tree()?)?;
        for index in 0..self.bones.len() {
            let Some(&SavedBone { pose, velocity: [linear, angular] }) =
                self.bone(index).and_then(|bone| saved.get(&bone.get_name().to_string()))
            else {
                continue;
            };
            self.place(index, own * Pose::from(pose));
            self.set_velocity(index, Velocity { linear, angular });
        }
        Some(())
    }

    pub fn reset(&self) {
        self.restore(&self.start);
    }
}

/// A skeleton is drawn anew only when a pose is set, which stopping does not do.
fn stand_up(mut simulator: Gd<PhysicalBoneSimulator3D>) -> Option<()> {
    simulator.physical_bones_stop_simulation();
    let mut skeleton = simulator.get_skeleton()?;
    for &root in skeleton.get_parentless_bones().as_slice() {
        let position = skeleton.get_bone_pose_position(root);
        skeleton.set_bone_pose_position(root, position);
    }
    Some(())
}

/// A static body that keeps its velocity is a conveyor belt.
fn make_static(physics: &mut Gd<PhysicsServer3D>, bone: Rid) {
    for state in [BodyState::LINEAR_VELOCITY, BodyState::ANGULAR_VELOCITY] {
        physics.body_set_state(bone, state, &Vector3::ZERO.to_variant());
    }
    physics.body_set_mode(bone, BodyMode::STATIC);
}

/// The simulator hears only of what physics does to a bone.
fn pose_skeleton(
    simulator: WeakGd<PhysicalBoneSimulator3D>,
    bones: &[WeakGd<PhysicalBone3D>],
) -> Option<()> {
    let mut skeleton = simulator.in_tree()?.get_skeleton()?;
    let inward = skeleton.get_global_transform().affine_inverse();
    for bone in
        bones.iter().filter_map(|bone| bone.in_tree()).filter(|bone| bone.get_bone_id() >= 0)
    {
        skeleton.set_bone_global_pose(
            bone.get_bone_id(),
            inward * bone.get_global_transform() * bone.get_body_offset().affine_inverse(),
        );
    }
    Some(())
}
