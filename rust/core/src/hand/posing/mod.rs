//! Posing a rigged hand: from a rig's rest pose and an item's shapes to the turn of each bone.
//!
//! All of it works in *hand space*, where every rig is a right hand of a usual size in metres. It
//! closes round the Y axis, with the thumb toward +Y, the fingers along −Z and its back toward +X.

mod bends;
mod bone_names;
mod closing;
mod easing;
mod fit;
mod hull;
mod mesh;
mod rig;
mod solid;

pub use bends::Bends;
pub use bone_names::{HandBones, MissingBones};
pub use easing::{Grasping, Seating};
pub use fit::{Freedom, REACH, fit, fit_curls, lay_palm};
pub use rig::{RestPose, Rig};
pub use solid::{Shape, Solid};
