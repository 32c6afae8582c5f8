//! The values that a component replicates, other than its properties.

use interaction_core::math::Pose;
use interaction_core::net::protocol::Value;

use crate::hub::Site;

/// A named value of a target. While it has none, the target is as authored.
#[derive(Clone, Copy)]
pub struct Field(pub &'static str);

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
