use godot::classes::physics_server_3d::BodyState;
use godot::classes::{PhysicsServer3D, RigidBody3D};

use crate::prelude::*;

/// Has queries find a live body somewhere else, until this is dropped. Its node stays where it is,
/// and no script may run meanwhile.
pub struct Rewound {
    body: Rid,
    transform: Variant,
}

impl Rewound {
    pub fn to(mut body: Gd<RigidBody3D>, pose: Pose) -> Option<Self> {
        body.force_update_transform();
        let body = Some(body).filter(|body| !body.is_freeze_enabled())?.get_rid();
        let mut physics = PhysicsServer3D::singleton();
        let transform = physics.body_get_state(body, BodyState::TRANSFORM);
        physics.body_set_state(body, BodyState::TRANSFORM, &pose.to_engine().to_variant());

        Some(Self { body, transform })
    }
}

impl Drop for Rewound {
    fn drop(&mut self) {
        let mut physics = PhysicsServer3D::singleton();
        physics.body_set_state(self.body, BodyState::TRANSFORM, &self.transform);
    }
}
