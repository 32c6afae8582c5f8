//! The values that an item replicates. With these, every peer can place it by itself.

use interaction_core::math::Pose;
use interaction_core::protocol::Value;

use crate::hub::Site;

/// One of an item's replicated values. While it has none, the item is as authored.
#[derive(Clone, Copy)]
pub struct Field(&'static str);

/// The item's pose in the primary and the supporting palm.
pub const GRIPS: [Field; 2] = [Field("grip"), Field("grip2")];
/// Which of the item's grip points the primary hand has.
pub const POINT: Field = Field("point");
pub const SIZE: Field = Field("size");
/// The `freeze` of the server's body when free, for a client that may have to take over.
pub const FROZEN: Field = Field("frozen");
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

impl Field {
    /// Does nothing on a client.
    pub fn set(self, site: Site, value: Option<Value>) {
        site.hub.session(|session| session.set_value(site.target.id, self.0, value));
    }

    pub fn get(self, site: Site) -> Option<Value> {
        site.hub.session(|session| session.value(site.target.id, self.0))
    }

    pub fn pose(self, site: Site) -> Option<Pose> {
        if let Value::Pose(pose) = self.get(site)? { Some(pose) } else { None }
    }

    pub fn number(self, site: Site) -> Option<f32> {
        if let Value::Float(number) = self.get(site)? { Some(number) } else { None }
    }

    pub fn text(self, site: Site) -> Option<String> {
        if let Value::Text(text) = self.get(site)? { Some(text) } else { None }
    }
}
