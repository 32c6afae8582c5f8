//! Tells components of the items that come near them. It is the moving item that pays for this.

use glam::Vec3;
use interaction_core::scene::TargetId;

use super::{Hub, Site, Target};

impl Hub {
    /// Sets the centre and radius within which a target senses items. Says whether that changed.
    pub fn set_sensor(&self, target: TargetId, sphere: Option<(Vec3, f32)>) -> bool {
        self.sensors.borrow_mut().set(target, sphere)
    }

    /// Offers an awake item to the sensors around it, nearest first, until one takes an interest.
    pub(super) fn sense(&self, item: &Target) {
        let sensors = self.sensors.borrow();
        let position =
            (!sensors.is_empty()).then(|| item.pose()).flatten().map(|pose| pose.position);
        let near = position.map(|position| sensors.containing(position)).unwrap_or_default();
        drop(sensors);
        let interested = near.into_iter().filter_map(|id| self.target(id)).any(|sensor| {
            sensor
                .components()
                .iter()
                .any(|component| component.sense(Site { hub: self, target: &sensor }, item))
        });
        item.with_grabbable(|grabbable| {
            grabbable.note_sensing(Site { hub: self, target: item }, interested)
        });
    }
}
