//! What a hand can reach and what hides it, and choosing among things that are near.

mod aim;
mod cone;
mod find;
mod grid;
mod grip_point;
mod hiding;
mod long_range;
mod ray;
mod sight;
mod world;

pub use aim::{Rank, angle_off, camera_span, facing};
pub use grid::Grid;
pub use grip_point::{GripPointRule, Reaching, Side, Symmetry, choose_grip_point};
pub use long_range::LongRange;
pub use sight::{CONTACT_SLACK, MAX_FINGER_LENGTH, Search};
pub use world::{Among, Attempt, FirstHit, Found, Hit, Outlook, Ray, SearchWorld};
