//! An item that is a handle: worked by a hand, left to its springs, or following the server.

use interaction_core::math::Handle as Mechanism;
use interaction_core::profile::Profile;

use super::item::Item;
use super::replication::playback;
use crate::hub::{Moment, Site};

impl Item {
    pub(super) fn follow_travel(&self, site: Site, moment: Moment, handling: &Profile) -> bool {
        let Some(mechanism) = handling.handle() else { return true };
        let before = self.travel.value();
        self.body.seize();
        if !site.hub.is_server() {
            let streamed = playback(site, moment, handling);
            self.work_handle(site, &mechanism);
            let held = self.travel.is_held();
            let mut ahead =
                self.foresight.leads_handle(held, [before, self.travel.value()], moment);
            if !ahead && site.hub.session(|session| session.is_informed()) {
                self.travel.follow_server(site, streamed);
                let eased =
                    self.foresight.ease_handle(self.travel.value(), moment, handling.blend_time);
                match eased.filter(|_| !held) {
                    Some(value) => self.travel.set_value(value),
                    // A hand goes on from there.
                    None => _ = self.work_handle(site, &mechanism),
                }
                ahead = eased.is_some();
            }
            self.travel.place(&mechanism);
            return ahead || held || streamed.is_some_and(|playback| playback.moving);
        }
        self.travel.find_rest(site, &mechanism);
        if self.travel.is_held() {
            self.work_handle(site, &mechanism);
        } else if !moment.drawn {
            self.travel.set_value(mechanism.relax(
                before,
                self.game_seconds(site),
                handling.blend_time,
            ));
        }
        self.travel.place(&mechanism);
        if !moment.drawn && self.travel.has_moved() {
            // Jolt would let a drawer pass through what sleeps in it.
            self.body.wake_neighbours();
        }
        self.travel.publish(site);
        moment.drawn
            || self.travel.is_held()
            || self.travel.value() != before
            || !site.target.is_running()
    }

    /// By the hand's samples themselves, as interpolating them would hide a tracking jump.
    fn work_handle(&self, site: Site, mechanism: &Mechanism) -> Option<()> {
        let carry = self.grips.carry.get()?;
        let palm = site.hub.latest_palm(&*site.hub.hand(carry.hands()[0])?)?;
        self.travel.follow(mechanism, carry.unlimited(palm.pose, palm.adjustment)?, palm.teleports)
    }
}
