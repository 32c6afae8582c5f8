use std::mem;

use godot::classes::node::PhysicsInterpolationMode;
use godot::classes::notify::Node3DNotification;
use godot::classes::{Engine, Shape3D};

use super::interactor::InteractorNode;
use crate::editor::freshness;
use crate::engine::report;
use crate::engine::setters::{Finite, LAYERS, NOT_NEGATIVE, Properties, class};
use crate::explain::setup;
use crate::hands::body::{BodyConfig, BodyRecord};
use crate::prelude::*;
use crate::records::Hub;
use crate::world::is_convex;

/// After the hub has moved other peers' hands.
const PRIORITY: i32 = 1001;
/// After every other node: from then until physics has stepped, the hand is on its layer.
const PHYSICS_PRIORITY: i32 = i32::MAX;
const NO_HAND: &str = "Its parent must be an InteractorNode. Move it under a hand.";
const NOT_CONVEX: &str =
    "Its shape must be a box, a sphere, a capsule, a cylinder or a convex polygon.";

class! {
    /// The hand as it is shown: it stops at solids, pushes loose items, and is seen by areas.
    ///
    /// Add it as a child of an [InteractorNode], and put the hand's mesh under it. On every peer it
    /// is at [method InteractorNode.get_grip_transform] while nothing is in the way, and otherwise as
    /// near to that as solids let it get. What the hand can take is still decided by the real palm.
    ///
    /// An [Area3D] gives this node in [signal Area3D.body_entered], on every peer. Nothing else meets
    /// it: no ray, character or rigid body.
    ///
    /// Its properties are not replicated: give every peer the same values. Under an [XROrigin3D] its
    /// shape is multiplied by [member XROrigin3D.world_scale].
    #[derive(GodotClass)]
    #[class(init, tool, base = Node3D)]
    pub struct InteractionHandBody: Base<Node3D> {
        /// The layers on which areas see it, on every peer.
        #[export(flags_3d_physics)]
        collision_layer: i64 = 1 => set_collision_layer(LAYERS) then Self::note_change,
        /// The layers of what stops it on every peer, and of what it pushes on the server.
        #[export(flags_3d_physics)]
        collision_mask: i64 = 1 => set_collision_mask(LAYERS) then Self::note_change,
        /// The most force of a push, on the server. A loose body that weighs more than this stops the
        /// hand, on every peer. A hand that holds something does not push.
        #[export(range = (0.0, 1000.0, 1.0, or_greater, suffix = "N"))]
        push_force: f64 = 100.0 => set_push_force(NOT_NEGATIVE) then Self::note_change,
        /// On: it pushes only while [method InteractorNode.get_finger_pose] is a fist, so that an open
        /// hand can reach for things. The server's copy counts.
        #[export]
        push_only_when_closed: bool => set_push_only_when_closed then Self::note_change,
        /// A convex shape for the hand, on every peer. With none it is a box of 4 by 9 by 16 cm, which
        /// reaches 10 cm along the palm's -Z, or 5 cm with curled fingers.
        #[export]
        shape: Option<Gd<Shape3D>> => set_shape then Self::note_new_shape,
        /// Where [member shape] is, relative to the palm, on every peer.
        #[export]
        shape_offset: Transform3D = Transform3D::IDENTITY => set_shape_offset(Finite) then Self::note_change,
        record: Option<BodyRecord>,
        has_changed: bool,
        is_shape_checked: bool,
        /// Its parent, while that is a hand in a running game.
        hand: Option<InstanceId>,
        /// The palm's offset, while the node is at that in its parent.
        placed: Option<Pose>,
    }
}

#[godot_api]
impl INode3D for InteractionHandBody {
    fn on_notification(&mut self, what: Node3DNotification) {
        use Node3DNotification as N;
        freshness::notice::<Self>(what, || WeakGd::from_id(self.base().instance_id()));
        match what {
            N::ENTER_TREE if !Engine::singleton().is_editor_hint() => self.enter(),
            N::INTERNAL_PROCESS => _ = self.update(false),
            N::INTERNAL_PHYSICS_PROCESS => _ = self.update(true),
            N::EXIT_WORLD | N::DISABLED => (self.record, self.placed) = (None, None),
            _ => {}
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        let about_parent = self.parent_hand().is_none().then_some(NO_HAND.into());
        let about_shape = self.has_unfit_shape().then_some(NOT_CONVEX.into());
        setup::warnings_with(&self.base(), None, [about_parent, about_shape])
    }
}

#[godot_api(secondary)]
impl InteractionHandBody {
    /// Whether a solid keeps it from the real palm. Works on every peer.
    #[func]
    fn is_hand_blocked(&self) -> bool {
        self.record.as_ref().is_some_and(BodyRecord::is_blocked)
    }
}

impl Properties for InteractionHandBody {
    fn label(&self) -> String {
        report::label(&self.base())
    }
}

impl InteractionHandBody {
    fn parent_hand(&self) -> Option<InstanceId> {
        Some(self.base().get_parent().filter(|it| it.is_a::<InteractorNode>())?.instance_id())
    }

    fn has_unfit_shape(&self) -> bool {
        self.shape.as_ref().is_some_and(|shape| !is_convex(shape))
    }

    /// The record hears of it later: a setter may run in an area's signal, while physics is locked.
    fn note_change(&mut self) {
        self.has_changed = true;
    }

    fn note_new_shape(&mut self) {
        (self.has_changed, self.is_shape_checked) = (true, false);
    }

    fn enter(&mut self) {
        self.hand = self.parent_hand();
        let runs = self.hand.is_some();
        if !runs {
            report::error(&self.base(), NO_HAND);
        }
        let mut node = self.base_mut();
        node.set_physics_interpolation_mode(PhysicsInterpolationMode::OFF);
        node.set_process_priority(PRIORITY);
        node.set_physics_process_priority(PHYSICS_PRIORITY);
        node.set_process_internal(runs);
        node.set_physics_process_internal(runs);
    }

    fn configure_record(&mut self) {
        if !mem::replace(&mut self.is_shape_checked, true) && self.has_unfit_shape() {
            report::error(&self.base(), NOT_CONVEX);
        }
        let place = self.shape_offset.to_core().unwrap_or_default().to_engine();
        let config = BodyConfig {
            layer: self.collision_layer as u32,
            mask: self.collision_mask as u32,
            force: self.push_force as f32,
            pushes_only_when_closed: self.push_only_when_closed,
            shape: self.shape.clone().filter(is_convex).map(|shape| (shape, place)),
        };
        if !self.record.as_mut().is_some_and(|record| record.configure(&config)) {
            let node = self.base().clone();
            self.record = BodyRecord::new(&node, config);
        }
    }

    fn update(&mut self, is_tick: bool) -> Option<()> {
        let (hub, hand) = Hub::of_hand(self.hand?)?;
        if mem::take(&mut self.has_changed) || self.record.is_none() {
            self.configure_record();
        }
        let (shown, is_apart) = self.record.as_mut()?.update(&hub, &hand, is_tick)?;
        // In the open its parent carries it, and a write would only move the meshes under it again.
        let offset = (!is_apart).then(|| hand.config().palm_offset);
        if mem::replace(&mut self.placed, offset) != offset || is_apart {
            self.base_mut().set_global_transform(shown.to_engine());
        }
        Some(())
    }
}
