//! Choosing among things that are near.

mod aim;
mod grid;
mod grip_point;

pub use aim::{Rank, angle_off, camera_span, facing};
pub use grid::Grid;
pub use grip_point::{GripPointRule, Side, choose_grip_point};

/// Well above what tracking noise can make of two equal distances.
const FOCUS_HYSTERESIS: f32 = 0.015;

/// Whether a near hand stays with its focus although a rival is nearer.
pub fn keeps_focus(focus_distance: f32, rival_distance: f32) -> bool {
    focus_distance < rival_distance + FOCUS_HYSTERESIS
}
