//! Why a dock will not take an item, worded for the game's developer.

use godot::prelude::*;

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum Misfit {
    #[error("The dock has an occupant. Take that out, or call undock().")]
    Occupied,
    #[error("The dock is locked. Set locked to false on the server.")]
    Locked,
    #[error("The dock is paused or disabled. Check its process_mode.")]
    NotRunning,
    #[error("The item is not in the group \"{0}\". Add it, or change the dock's required_group.")]
    Group(StringName),
    #[error(
        "The item's origin is {distance:.2} m away, and capture_radius is {radius:.2} m. Bring it nearer, or raise that."
    )]
    Far { distance: f32, radius: f32 },
    #[error(
        "The item is turned {:.0}° from the dock, and alignment_tolerance is {:.0}°. Turn it, or raise that.",
        angle.to_degrees(),
        tolerance.to_degrees()
    )]
    Turned { angle: f32, tolerance: f32 },
    #[error("The item is a handle, has an external driver, or carries the dock.")]
    Bound,
    #[error(
        "Something solid lies between the item's origin and the dock. Move the dock clear of it."
    )]
    Parted,
}
