//! Taking a target's motion away from the physics engine, and giving it back.

use std::cell::{Cell, OnceCell};

use godot::classes::node::PhysicsInterpolationMode;
use godot::classes::physics_server_3d::BodyState;
use godot::classes::rigid_body_3d::{CenterOfMassMode, FreezeMode};
use godot::classes::{
    AnimatableBody3D, CollisionObject3D, PhysicalBone3D, PhysicsBody3D, PhysicsServer3D,
    RigidBody3D,
};

use super::colliders::shapes;
use super::collisions::mass_of;
use super::{PlacedNode, Space, originals, pose_of, subtree, to_appear_at};
use crate::prelude::*;

/// How near a sleeping body must be to count as resting on this one.
const NEIGHBOUR_MARGIN: f32 = 0.05;

/// What seizing changes.
#[derive(Clone, Copy)]
struct Saved {
    interpolation: PhysicsInterpolationMode,
    freeze: Option<(bool, FreezeMode)>,
    sync_to_physics: Option<bool>,
    /// This one is only noted.
    is_top_level: bool,
}

impl Saved {
    const PROPERTIES: [&str; 4] =
        ["physics_interpolation_mode", "freeze", "freeze_mode", "sync_to_physics"];

    fn values(self) -> [Option<Variant>; 4] {
        let (freeze, mode) =
            self.freeze.map(|(freeze, mode)| (freeze.to_variant(), mode.to_variant())).unzip();
        [
            Some(self.interpolation.to_variant()),
            freeze,
            mode,
            self.sync_to_physics.map(|sync| sync.to_variant()),
        ]
    }
}

#[derive(Clone, Copy)]
struct Control {
    saved: Option<Saved>,
    /// The scale as a factor on the authored one.
    size: f32,
    /// The node is known to be in the tree, and so alive.
    is_present: bool,
}

/// A target as something to move. Any `Node3D` will do; only a rigid body is ever simulated.
pub struct Body {
    pub node: WeakGd<Node3D>,
    /// These two are touched only while the node is alive. They spare a lookup and a cast each frame.
    strong: Gd<Node3D>,
    rigid: Option<Gd<RigidBody3D>>,
    control: Cell<Control>,
    placer: OnceCell<Box<PlacedNode>>,
}

impl Body {
    pub fn new(node: Gd<Node3D>) -> Self {
        let control = Cell::new(Control { saved: None, size: 1.0, is_present: false });
        let rigid = node.clone().try_cast().ok();
        Self { node: WeakGd::new(&node), strong: node, rigid, control, placer: OnceCell::new() }
    }

    /// The owner must hear of the node leaving the tree, which it does before it is freed.
    pub fn set_present(&self, is_present: bool) {
        self.control.update(|control| Control { is_present, ..control });
    }

    fn alive(&self) -> Option<&Gd<Node3D>> {
        (self.control.get().is_present || self.node.is_alive()).then_some(&self.strong)
    }

    pub fn in_tree(&self) -> Option<&Gd<Node3D>> {
        self.alive().filter(|node| self.control.get().is_present || node.is_inside_tree())
    }

    pub fn rigid(&self) -> Option<&Gd<RigidBody3D>> {
        self.rigid.as_ref().filter(|_| self.alive().is_some())
    }

    /// The rigid body, or the ragdoll's bone.
    pub fn simulated(&self) -> Option<Gd<PhysicsBody3D>> {
        self.rigid().map(Gd::up).or_else(|| Some(self.bone()?.up()))
    }

    fn bone(&self) -> Option<Gd<PhysicalBone3D>> {
        self.rigid.is_none().then(|| self.node.cast().get())?
    }

    fn animatable(&self) -> Option<Gd<AnimatableBody3D>> {
        self.rigid.is_none().then(|| self.node.cast().get())?
    }

    fn saved(&self) -> Option<Saved> {
        self.control.get().saved
    }

    fn save(&self, saved: Option<Saved>) {
        self.control.update(|control| Control { saved, ..control });
        match (self.alive(), saved) {
            (Some(node), Some(saved)) => {
                let entries = Saved::PROPERTIES.into_iter().zip(saved.values());
                originals::note(node, entries.filter_map(|(name, value)| Some((name, value?))));
            }
            (Some(node), None) => originals::forget(node, &Saved::PROPERTIES),
            (None, _) => {}
        }
    }

    /// Whether the engine shows a move of it only after the next physics step.
    pub fn lags_behind_moves(&self) -> bool {
        self.animatable().is_some_and(|body| body.is_sync_to_physics_enabled())
    }

    pub fn pose(&self) -> Option<Pose> {
        pose_of(self.in_tree()?)
    }

    fn placer(&self) -> Option<&PlacedNode> {
        let node = self.in_tree()?;
        Some(self.placer.get_or_init(|| Box::new(PlacedNode::new(node.clone()))))
    }

    pub fn place(&self, pose: Pose) {
        self.placer().inspect(|placer| placer.place(pose, false));
    }

    /// Places it unless it is there: placing wakes an item, so that has to stop once it is at rest.
    pub fn show(&self, pose: Pose, as_drawn: bool) {
        let Some(placer) = self.placer() else { return };
        placer.place(if as_drawn { to_appear_at(&self.strong, pose) } else { pose }, true);
    }

    /// As [`show`](Self::show) with a pose in its parent, which spares reading that. False if the
    /// node does not follow its parent.
    pub fn show_in_parent(&self, pose: Pose) -> bool {
        let follows = self.saved().is_some_and(|saved| !saved.is_top_level);
        follows && self.placer().map(|placer| placer.place_in_parent(pose)).is_some()
    }

    /// Moves a live body in one jump, and stops it.
    pub fn teleport(&self, pose: Pose) {
        self.place(pose);
        self.set_velocity(Velocity::ZERO);
        if let Some(mut node) = self.node.in_tree() {
            node.force_update_transform();
            node.reset_physics_interpolation();
        }
    }

    /// Its scale as a factor on the authored one.
    fn size(&self) -> f32 {
        self.control.get().size
    }

    /// For a copy that has been scaled already.
    pub fn assume_size(&self, size: f32) {
        self.control.update(|control| Control { size, ..control });
    }

    /// The largest axis of its own scale at size 1.
    pub fn authored_scale(&self) -> f32 {
        let scale =
            self.node.get().map_or(1.0, |node| node.get_scale().to_core().abs().max_element());
        if self.rigid().is_some() { scale } else { scale / self.size() }
    }

    /// Scales it about its origin, colliders included. Where that is done child by child, `grows`
    /// is asked about each, with the ratio.
    pub fn resize(&self, size: f32, grows: impl Fn(&Gd<Node3D>, f32) -> bool) {
        let Some(mut node) = self.node.get() else { return };
        let ratio = size / self.size();
        self.control.update(|control| Control { size, ..control });
        if self.rigid().is_none() {
            self.placer.get().iter().for_each(|placer| placer.forget_scale());
            let scale = node.get_scale();
            return node.set_scale(scale * ratio);
        }
        // GodotPhysics3D resets the scale of a live body, but not that of its children.
        let children = node.get_children();
        let children = children.iter_shared().filter_map(|child| child.as_a::<Node3D>());
        for mut child in
            children.filter(|child| !child.is_set_as_top_level() && grows(child, ratio))
        {
            let transform = child.get_transform();
            child.set_transform(transform.scaled(Vector3::splat(ratio)));
        }
    }

    /// The body's own `freeze`, seized or not. Anything but a rigid body counts as frozen.
    pub fn is_frozen(&self) -> bool {
        match self.saved() {
            Some(saved) => saved.freeze.is_none_or(|(freeze, _)| freeze),
            None => self.rigid().is_none_or(|rigid| rigid.is_freeze_enabled()),
        }
    }

    pub fn is_seized(&self) -> bool {
        self.saved().is_some()
    }

    /// Stops everything else from moving it. Seizing it again undoes a script's unfreezing.
    pub fn seize(&self) {
        let rigid = self.rigid();
        if !self.is_seized()
            && let Some(mut node) = self.node.get()
        {
            let animatable = self.animatable();
            self.save(Some(Saved {
                is_top_level: node.is_set_as_top_level(),
                interpolation: node.get_physics_interpolation_mode(),
                freeze: rigid.map(|rigid| (rigid.is_freeze_enabled(), rigid.get_freeze_mode())),
                sync_to_physics: animatable.as_ref().map(|body| body.is_sync_to_physics_enabled()),
            }));
            // It is placed in every drawn frame, which both of these would override.
            node.set_physics_interpolation_mode(PhysicsInterpolationMode::OFF);
            animatable.into_iter().for_each(|mut body| body.set_sync_to_physics(false));
        }
        // The kinematic mode would fling anything in its way, whatever its mass.
        let still = |rigid: &RigidBody3D| {
            rigid.is_freeze_enabled() && rigid.get_freeze_mode() == FreezeMode::STATIC
        };
        if let Some(mut rigid) = rigid.filter(|rigid| !still(rigid)).cloned() {
            self.set_velocity(Velocity::ZERO);
            rigid.set_freeze_mode(FreezeMode::STATIC);
            rigid.set_freeze_enabled(true);
            if rigid.is_inside_tree() {
                // Between ticks the physics server is a step ahead, and would yet move the node there.
                let (rid, transform) = (rigid.get_rid(), rigid.get_global_transform().to_variant());
                PhysicsServer3D::singleton().body_set_state(rid, BodyState::TRANSFORM, &transform);
            }
        }
    }

    /// Seizes it, and sets the `freeze` that it will have once it is let go.
    pub fn set_frozen(&self, frozen: bool) {
        self.seize();
        let freeze = self.saved().and_then(|saved| saved.freeze).map(|(_, mode)| (frozen, mode));
        if let Some(saved) = self.saved().filter(|saved| saved.freeze != freeze) {
            self.save(Some(Saved { freeze, ..saved }));
        }
    }

    /// Restores what `seize` changed, and leaves a rigid body at rest.
    pub fn let_go(&self) {
        let Some(saved) = self.saved() else { return };
        self.save(None);
        let Some(mut node) = self.node.get() else { return };
        // Transform, then freeze, then velocity: Jolt loses a velocity that is set while frozen.
        if node.is_inside_tree() {
            node.force_update_transform();
        }
        if let Some((mut rigid, (freeze, mode))) = self.rigid().cloned().zip(saved.freeze) {
            rigid.set_freeze_enabled(freeze);
            rigid.set_freeze_mode(mode);
            if !freeze {
                self.set_velocity(Velocity::ZERO);
                rigid.set_sleeping(false);
            }
        }
        if let Some((mut body, sync)) = self.animatable().zip(saved.sync_to_physics) {
            body.set_sync_to_physics(sync);
        }
        node.set_physics_interpolation_mode(saved.interpolation);
        if let Some(mut node) = self.node.in_tree() {
            node.reset_physics_interpolation();
        }
    }

    /// Zero for anything but a live rigid body.
    pub fn velocity(&self) -> Velocity {
        // The node learns only in the next step that a script has woken it.
        let sleeps = |rigid: &RigidBody3D| {
            PhysicsServer3D::singleton()
                .body_get_state(rigid.get_rid(), BodyState::SLEEPING)
                .booleanize()
        };
        let live = self.rigid().filter(|rigid| !rigid.is_freeze_enabled() && !sleeps(rigid));
        live.map_or(Velocity::ZERO, |rigid| Velocity {
            linear: rigid.get_linear_velocity().to_core(),
            angular: rigid.get_angular_velocity().to_core(),
        })
    }

    /// Does nothing to a frozen body, which would keep the velocity and act as a conveyor belt.
    pub fn set_velocity(&self, velocity: Velocity) {
        if let Some(mut rigid) = self.rigid().filter(|rigid| !rigid.is_freeze_enabled()).cloned() {
            rigid.set_linear_velocity(velocity.linear.to_engine());
            rigid.set_angular_velocity(velocity.angular.to_engine());
        } else if let Some(mut bone) =
            self.bone().filter(|bone| mass_of(bone.get_rid()).is_finite())
        {
            bone.set_linear_velocity(velocity.linear.to_engine());
            bone.set_angular_velocity(velocity.angular.to_engine());
        }
    }

    /// In its own axes.
    pub fn centre_of_mass(&self) -> Option<Vec3> {
        let Some(rigid) = self.rigid() else { return Some(Vec3::ZERO) };
        if rigid.get_center_of_mass_mode() == CenterOfMassMode::CUSTOM {
            return Some(rigid.get_center_of_mass().to_core());
        }
        let known = PhysicsServer3D::singleton()
            .body_get_direct_state(rigid.get_rid())?
            .get_center_of_mass_local();
        if known != Vector3::ZERO || !self.is_frozen() {
            return Some(known.to_core());
        }
        // GodotPhysics3D has none for a body that it has never simulated.
        let shapes = shapes(&rigid.up());
        let sum: Vec3 = shapes.iter().map(|(_, transform)| transform.origin.to_core()).sum();
        Some(sum / shapes.len().max(1) as f32)
    }

    /// Whether physics is moving it, so that nothing that touches it is asleep.
    pub fn is_awake(&self) -> bool {
        self.rigid().is_some_and(|rigid| !rigid.is_freeze_enabled() && !rigid.is_sleeping())
    }

    /// Returns the loose bodies that touch it.
    pub fn wake_neighbours(&self) -> Vec<Gd<RigidBody3D>> {
        self.node.in_tree().map(wake_neighbours).unwrap_or_default()
    }
}

/// Whether the physics server writes its transform.
pub fn is_simulated(node: Gd<Node>) -> bool {
    node.is_a::<RigidBody3D>() || node.is_a::<AnimatableBody3D>() || node.is_a::<PhysicalBone3D>()
}

/// The bodies that touch a node's colliders, or nearly.
pub fn neighbours(node: &Gd<Node3D>) -> impl Iterator<Item = Gd<PhysicsBody3D>> + use<> {
    let space = node.is_inside_tree().then(|| Space::of(node)).flatten();
    let objects = subtree::<CollisionObject3D>(node.up());
    let hits = objects.flat_map(move |object| {
        space.map(|space| space.touching(&object, NEIGHBOUR_MARGIN)).unwrap_or_default()
    });
    hits.filter_map(|hit| hit.collider?.cast().get())
}

/// Call before taking a node away: a sleeping stack on top of it would be left floating.
pub fn wake_neighbours(node: Gd<Node3D>) -> Vec<Gd<RigidBody3D>> {
    let rigid = neighbours(&node).filter_map(|body| body.as_a::<RigidBody3D>());
    let mut loose: Vec<_> = rigid.filter(|body| !body.is_freeze_enabled()).collect();
    loose.iter_mut().for_each(|body| body.set_sleeping(false));
    loose
}
