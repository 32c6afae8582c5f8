//! Physics queries and body control that behave alike on Jolt and GodotPhysics3D.

pub mod areas;
pub mod originals;
pub mod remake;
pub mod scene_files;

mod body;
mod cargo;
mod colliders;
mod collisions;
mod conveying;
mod exceptions;
mod hand_shape;
mod joints;
mod motion;
mod placement;
mod presence;
mod pulled;
mod rewind;
mod socket;
mod solidity;
mod space;
mod tree;
mod walk;

pub use body::{Body, is_simulated, neighbours, wake_neighbours};
pub use cargo::{Cargo, Carriage, shift};
pub use colliders::{
    body_centre, body_rid, bounds, collider_lag, has_collider, has_own_shape, own_bounds, shapes,
    update_colliders,
};
pub use collisions::{
    Impact, bounce_of, impacts_of, impulse_between, is_live, is_soft, mass_of, push, velocity_at,
};
pub use conveying::{convey, keep_pace, moor, stop_conveying};
pub use exceptions::{Exceptions, bodies_of_pawn};
pub use hand_shape::{Form, HandShape, Outline};
pub use interaction_core::search::Ray;
pub use joints::{freedom, jointed_bodies, jointing};
pub use motion::{
    Obstruction, are_excepted, first_blow, free_fall, guard_centre, obstruction, obstruction_past,
    state_of, way_back_in,
};
pub use placement::{
    PlacedNode, as_drawn, drawn_pose, interpolates, note_interpolation, pose_of, to_appear_at,
};
pub use presence::Presence;
pub use pulled::PulledBody;
pub use rewind::Rewound;
pub use socket::Socket;
pub use solidity::set_solid;
pub use space::{Filter, Hit, Probe, Sinking, Space, is_convex};
pub use tree::{DoomCheck, activity, ancestors, is_doomed, subtree, subtree_within};
pub use walk::walk;
