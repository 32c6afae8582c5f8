//! What a mechanism can do with an item. Each `site` is the item's own.

use std::rc::Rc;

use godot::prelude::*;
use interaction_core::math::{Pose, Velocity};
use interaction_core::net::protocol::Stamp;

use super::attachment::Attachment;
use super::item::Writer;
use super::mounting::Refusal;
use super::{Manipulable, ManipulationNode};
use crate::engine::weak::WeakGd;
use crate::hub::{Moment, Site, Target, tick_length};

/// How long an item that has been guided passes through its holders and its guide.
const GUIDED_GRACE: f64 = 0.3;

impl Manipulable {
    pub fn of(target: &Target) -> Option<Rc<Self>> {
        target.components().iter().find_map(|component| {
            component.node().read(|node: &ManipulationNode| node.manipulable.clone())
        })
    }

    /// Whether nothing holds, reserves, carries or drives it. On the server.
    pub fn is_free(&self, site: Site) -> bool {
        let claimed = site.hub.session(|session| {
            // A use may be what docks it.
            session.ledger().is_none_or(|ledger| {
                ledger.hands(site.target.id).next().is_some()
                    || ledger.linked_parent(site.target.id).is_some()
            })
        });
        !claimed && self.item().is_some_and(|item| item.attachment().is_none() && !item.is_driven())
    }

    pub fn can_ride(&self, site: Site, surface: &Gd<Node3D>) -> bool {
        self.item().is_some_and(|item| {
            !item.is_driven() && item.check_rideable(site, surface, &self.handling()).is_ok()
        })
    }

    /// Attaches it at `seat` on the surface, easing it there.
    pub fn seat_at(&self, site: Site, surface: &Gd<Node3D>, seat: Pose, ease: f64) -> bool {
        let attachment = Attachment::new(surface, StringName::default(), seat, ease)
            .filter(|_| self.can_ride(site, surface));
        let Some((item, attachment)) = self.item().zip(attachment) else { return false };
        item.ride(site, attachment, &self.handling());
        self.show_state(site);
        true
    }

    pub fn detach(&self, site: Site) {
        self.item().iter().for_each(|item| item.detach(site, &self.handling()));
        self.show_state(site);
    }

    /// Changes with each reset.
    pub fn resets(&self) -> u32 {
        self.item().map_or(0, |item| item.mounting.resets.get())
    }

    /// Has it ask `seat` to take it back after each reset.
    pub fn set_home_seat(&self, seat: WeakGd<Node3D>) {
        self.item().iter().for_each(|item| item.mounting.home_seat.set(Some(seat)));
    }

    /// Has it ask `seat` to take it back when it is next free, unless a sensor takes it first.
    pub fn send_back_to(&self, seat: WeakGd<Node3D>) {
        self.item().iter().for_each(|item| item.mounting.bound_for.set(Some((seat, false))));
    }

    /// Attaches it at `pose` in world space, at once.
    pub fn lodge_in(&self, site: Site, surface: &Gd<Node3D>, pose: Pose) -> bool {
        let attachment = Attachment::new(surface, StringName::default(), Pose::IDENTITY, 0.0)
            .and_then(|attachment| attachment.keeping(pose));
        attachment.is_some_and(|attachment| self.seat_at(site, surface, attachment.seat, 0.0))
    }

    /// Has an attached item pass through the loose bodies that it overlaps. Being frozen it would
    /// shove them, they would shove its surface, and it would follow for ever.
    pub fn set_piercing(&self, site: Site, piercing: bool) {
        if let Some(item) = self.item() {
            item.mounting.piercing.set(piercing);
            item.join_carriers(site);
        }
    }

    /// What it is attached to.
    pub fn surface(&self) -> Option<WeakGd<Node3D>> {
        Some(self.item()?.attachment()?.surface)
    }

    /// Lets it fly from wherever it is mounted.
    pub fn launch(&self, site: Site, velocity: Velocity) -> Result<(), Refusal> {
        let Some(item) = self.item() else { return Ok(()) };
        let launched = item.set_free(site, true, velocity, &self.handling());
        self.show_state(site);
        launched
    }

    /// Whether its pose is the hands' doing, and not a part of easing into them.
    pub fn is_wielded(&self, moment: Moment) -> bool {
        self.item().is_some_and(|item| item.grips.carry.get().is_some() && !item.is_easing(moment))
    }

    /// Whether physics stands between it and the hands.
    pub fn is_pulled(&self) -> bool {
        self.item().is_some_and(|item| item.writer.get() == Writer::Pull)
    }

    /// Where the hands would have it, were nothing else to move it.
    pub fn pose_in_hands(&self, site: Site, moment: Moment) -> Option<Pose> {
        let item = self.item()?;
        let palm = |hand: &_| site.hub.palm(hand, moment);
        Some(item.grips.carry.get()?.solve(site.hub, palm, item.steering(&self.handling()))?.pose)
    }

    /// Where it is by the hands' poses at `moment`, which need not be the one that is shown.
    pub fn pose_at(&self, site: Site, moment: Moment) -> Option<Pose> {
        let in_hands = self.item()?.writer.get() == Writer::Hands;
        in_hands.then(|| self.pose_in_hands(site, moment)).flatten().or_else(|| site.target.pose())
    }

    /// Where and when the last hand had it, if that let go on purpose.
    pub fn released_at(&self) -> Option<(Pose, Stamp)> {
        self.item()?.grips.released_at.get()
    }

    /// Whether it could be handed to a guide.
    pub fn can_be_guided(&self) -> bool {
        self.item().is_some_and(|item| !item.is_driven()) && self.handling().constraint.is_none()
    }

    /// Hands its motion to a driver that runs on every peer, so that no poses need to be sent and
    /// none are late. Each peer calls this for itself, and then [`show_guided`](Self::show_guided).
    pub fn set_guide(&self, site: Site, guide: Option<WeakGd<Node>>) {
        let Some(item) = self.item() else { return };
        let (before, handling) = (item.mounting.guide.replace(guide), self.handling());
        if guide.is_none() {
            item.exceptions.linger((GUIDED_GRACE / tick_length()) as u32);
        }
        // The game may have given it another driver meanwhile.
        if site.hub.is_server() && (guide.is_some() || item.driver() == before) {
            item.set_driver(site, guide, &handling);
        }
        item.sync(site, &handling);
    }

    pub fn is_guided(&self) -> bool {
        self.item().is_some_and(|item| item.writer.get() == Writer::Guide)
    }

    /// A pose in a drawn frame is where it is to appear.
    pub fn show_guided(&self, pose: Pose, moment: Moment) {
        if let Some(item) = self.item().filter(|_| self.is_guided()) {
            item.show(pose, moment);
        }
    }

    /// Ends the guiding with a launch from exactly `pose`.
    pub fn launch_guided(&self, site: Site, pose: Pose, velocity: Velocity) -> bool {
        self.item().iter().for_each(|item| item.body.place(pose));
        self.set_guide(site, None);
        self.launch(site, velocity).is_ok()
    }
}
