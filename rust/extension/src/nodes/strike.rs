use interaction_core::gear::strike::StrikeConfig;

use super::component::{ComponentNode, component_class};
use crate::engine::setters::{Between, Finite, LAYERS, NOT_NEGATIVE};
use crate::explain::setup;
use crate::gear::strike::{self, Config, StrikeRecord};
use crate::prelude::*;

component_class! {
    /// An edge of its parent, an item with a [ManipulationNode], that strikes things while it is held.
    ///
    /// It does no damage by itself: the game decides in [signal struck]. An item may have several.
    ///
    /// The server finds the strikes. Its properties are not replicated: give every peer the same ones.
    pub struct StrikeNode: StrikeRecord {
        /// One end of the edge, relative to this node. Keep the edge at or outside the item's collider.
        #[export]
        edge_start: Vector3 = Vector3::new(-0.05, 0.0, -0.3) => set_edge_start(Finite),

        /// The other end.
        #[export]
        edge_end: Vector3 = Vector3::new(0.05, 0.0, -0.3) => set_edge_end(Finite),

        /// How thick the edge is.
        #[export(range = (0.001, 0.2, 0.001, or_greater, suffix = "m"))]
        edge_radius: f64 = 0.02 => set_edge_radius(Between(0.0, 100.0)),

        /// How fast the edge must close on a surface.
        #[export(range = (0.0, 10.0, 0.01, or_greater, suffix = "m/s"))]
        minimum_speed: f64 = 1.2 => set_minimum_speed(NOT_NEGATIVE),

        /// The group that a collider, or a node above it, must be in. Empty strikes any body.
        #[export]
        required_target_group: StringName => set_required_target_group,

        /// The physics layers that it strikes on.
        #[export(flags_3d_physics)]
        collision_mask: i64 = u32::MAX.into() => set_collision_mask(LAYERS),

        /// Whether [signal struck] also fires on clients, for sounds and effects.
        #[export]
        broadcast_events: bool => set_broadcast_events,
    }

    impl StrikeNode {
        /// The edge has met [param target], closing at [param speed]. [param hit] has the
        /// [code]position[/code] and the [code]normal[/code] in world space. Fires on the server, once
        /// for each contact.
        ///
        /// The target is the node in [member required_target_group], or else the collider's target, or
        /// else the collider.
        #[signal]
        fn struck(target: Gd<Node3D>, hit: VarDictionary, speed: f64);
    }
}

impl ComponentNode for StrikeNode {
    fn warnings(&self) -> PackedStringArray {
        setup::warnings(&self.base(), strike::problem(&self.base()))
    }

    fn push_config(&self) {
        self.record.config.replace(Config {
            rules: StrikeConfig {
                edge: [self.edge_start.to_core(), self.edge_end.to_core()],
                edge_radius: self.edge_radius as f32,
                minimum_speed: self.minimum_speed as f32,
                collision_mask: self.collision_mask as u32,
            },
            required_target_group: self.required_target_group.clone(),
            broadcast_events: self.broadcast_events,
        });
    }
}
