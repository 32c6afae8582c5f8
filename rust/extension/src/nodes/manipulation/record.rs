//! The values that an item replicates. With these, every peer can place it by itself.

use crate::nodes::field::Field;

/// The item's pose in the primary and the supporting palm.
pub const GRIPS: [Field; 2] = [Field("grip"), Field("grip2")];
/// Which of the item's grip points the primary and the supporting hand have.
pub const POINTS: [Field; 2] = [Field("point"), Field("point2")];
pub const SIZE: Field = Field("size");
/// The `freeze` of the server's body when free, for a client that may have to take over.
pub const FROZEN: Field = Field("frozen");
/// How far the holder of a physics item is to go over to the server's pose, from 0 to 1.
pub const LAG: Field = Field("lag");
pub const DRIVEN: Field = Field("driven");
/// The path of what it is attached to, the socket on that, its pose there, and its time to ease in.
pub const SURFACE: Field = Field("surface");
pub const SOCKET: Field = Field("socket");
pub const SEAT: Field = Field("seat");
pub const EASE: Field = Field("ease");
/// A handle's pose in its parent at zero travel.
pub const REST: Field = Field("rest");
/// A handle's travel while its stream is taken up by a driver's poses.
pub const TRAVEL: Field = Field("travel");
/// Where a spawned item began.
pub const START: Field = Field("start");
