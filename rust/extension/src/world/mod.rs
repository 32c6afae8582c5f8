//! Physics queries and body control that behave alike on Jolt and GodotPhysics3D.

mod body;
mod colliders;
mod collisions;
mod exceptions;
mod motion;
mod placement;
mod pulled;
mod rewind;
mod socket;
mod space;
mod tree;
mod walk;

pub use body::{Body, wake_neighbours};
pub use colliders::{body_centre, bounds, has_collider};
pub use collisions::{Collisions, Impact, impulse_between, is_live, velocity_at};
pub use exceptions::{Exceptions, bodies_of_pawn};
pub use motion::{Obstruction, free_fall, guard, obstruction, state_of};
pub use placement::{Placer, as_drawn, drawn_pose, pose_of, to_appear_at};
pub use pulled::PulledBody;
pub use rewind::Rewound;
pub use socket::Socket;
pub use space::{Hit, Probe, Ray, Space};
pub use tree::{activity, ancestors, is_doomed, subtree, subtree_within};
pub use walk::walk;
