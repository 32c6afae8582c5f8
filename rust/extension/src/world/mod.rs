//! Physics queries and body control that behave alike on Jolt and GodotPhysics3D.

mod body;
mod colliders;
mod exceptions;
mod placement;
mod space;
mod tree;

pub use body::Body;
pub use colliders::{body_centre, has_collider};
pub use exceptions::Exceptions;
pub use placement::{Placer, drawn_pose, pose_of};
pub use space::{Hit, Probe, Ray, Space};
pub use tree::{activity, ancestors, subtree};
