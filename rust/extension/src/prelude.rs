//! What nearly every file needs: the engine's prelude, and the commonest of our own types.

pub use std::rc::Rc;

pub use glam::Vec3;
pub use godot::prelude::*;
pub use interaction_core::math::{Pose, Velocity};
pub use interaction_core::scene::{HandId, TargetId};

pub use crate::engine::{Cast, KeptNode, ToCore, ToEngine, WeakGd};
