//! An item as the server describes it, and as a client takes that up.

use interaction_core::net::protocol::Value;
use interaction_core::profile::Profile;
use interaction_core::session::Playback;

use super::attachment::Attachment;
use super::carry::Carry;
use super::item::{Item, Writer};
use super::record::{DRIVEN, FROZEN, LAG, SIZE, TRAVEL};
use crate::hub::{Moment, Site};
use crate::world::pose_of;

/// The server's stream, on a client.
pub fn playback(site: Site, moment: Moment, handling: &Profile) -> Option<Playback> {
    site.hub.session(|session| {
        session.streamed(site.target.id, moment.time, handling.interpolation_delay)
    })
}

impl Item {
    pub(super) fn describe(&self, site: Site, handling: &Profile) {
        let driven = self.is_driven();
        Carry::write(site, self.grips.carry.get(), self.body.size());
        Attachment::write(site, self.attachment().as_deref());
        DRIVEN.set(site, driven.then_some(Value::Bool(true)));
        LAG.set(site, LAG.get(site).filter(|_| self.writer.get() == Writer::Pull));
        let travel = Value::Float(self.travel.value() as f32);
        TRAVEL.set(site, (driven && handling.constraint.is_some()).then_some(travel));
        match handling.handle().filter(|_| !driven) {
            Some(mechanism) => {
                self.travel.find_rest(site, &mechanism);
                self.travel.publish_rest(site);
                self.travel.place(&mechanism);
                self.travel.publish(site);
            }
            None if self.writer.get() == Writer::Engine => _ = self.publish(site),
            None => {}
        }
    }

    pub fn publish_now(&self, site: Site) {
        if self.writer.get() != Writer::Travel {
            self.strayed.set(true);
            self.publish(site);
        }
        site.hub.session(|session| session.resend(site.target.id));
    }

    /// Says whether that was news.
    pub(super) fn publish(&self, site: Site) -> bool {
        let Some(node) = self.body.node.in_tree() else { return false };
        let Some(pose) = pose_of(&node) else { return false };
        if !self.strayed.get() && site.target.is_placed() && self.origin.is_as_authored(pose) {
            return false;
        }
        self.strayed.set(true);
        let puller = self.pull().and_then(|_| site.holders().first()?.interactor.pawn());
        self.origin.streamed(&node, pose, puller).is_some_and(|value| {
            site.hub.session(|session| session.stream(site.target.id, value, pose.position))
        })
    }

    pub(super) fn read(&self, site: Site, handling: &Profile) {
        self.read_grips(site, handling);
        self.read_mount(site, handling);
        if self.grips.carry.get().is_none() {
            self.resize(site, SIZE.number(site).unwrap_or(1.0));
        }
        if let Some(frozen) = FROZEN.get(site) {
            self.body.set_frozen(frozen == Value::Bool(true));
        }
    }

    pub(super) fn follow_server(&self, site: Site, moment: Moment, handling: &Profile) -> bool {
        let informed = site.hub.session(|session| session.is_informed());
        let streamed = playback(site, moment, handling);
        let goal = match streamed {
            Some(playback) => self.origin.resolve(playback.value),
            // What this peer did to it before joining never happened on the server.
            None => self.origin.authored().filter(|_| informed && self.strayed.get()),
        };

        if handling.constraint.is_some() {
            self.travel.follow_server(site, streamed);
        }
        self.body.seize();
        let easing = goal.is_some_and(|goal| self.show(goal, moment));
        if informed {
            self.strayed.set(streamed.is_some() || easing);
        }
        easing || streamed.is_some_and(|playback| playback.moving)
    }
}
