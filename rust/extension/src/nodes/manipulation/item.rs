//! The one writer of an item's pose.

use std::cell::Cell;

use interaction_core::event::{Grasp, Throw};
use interaction_core::math::{Blend, Pose, Velocity};
use interaction_core::protocol::Value;
use interaction_core::scene::HandId;

use super::origin::Origin;
use crate::hub::{Hand, Moment, Site, Target};
use crate::resources::Handling;
use crate::world::{Body, Exceptions};

/// The item's pose in its holder's palm. With it every peer places the item by itself.
const GRIP: &str = "grip";
/// Whether the server's body is frozen, for a client that may have to take over.
const FROZEN: &str = "frozen";

#[derive(Clone, Copy)]
enum Motion {
    /// On the server, left to physics and the game.
    Free,
    Held {
        hand: HandId,
        offset: Pose,
        blend: Blend,
    },
    /// On a client, following the server's poses.
    Replicated {
        blend: Blend,
        frozen: Option<bool>,
    },
}

pub struct Item {
    pub body: Body,
    pub origin: Origin,
    motion: Cell<Motion>,
    exceptions: Exceptions,
    /// Other peers cannot know its pose without being told.
    strayed: Cell<bool>,
}

impl Item {
    pub fn new(target: &Target) -> Self {
        Self {
            body: Body::new(target.node),
            origin: Origin::new(target.node),
            motion: Cell::new(Motion::Free),
            exceptions: Exceptions::default(),
            strayed: Cell::new(false),
        }
    }

    pub fn begin_grip(&self, site: Site, hand: &Hand, grasp: Grasp, handling: Handling) {
        let (Some(pose), Some(settings)) = (self.body.pose(), hand.interactor.settings()) else {
            return;
        };
        self.origin.settle(&self.body);
        self.body.wake_neighbours();
        let (offset, blend_time) = if handling.align {
            (Pose::at(settings.grab_offset), handling.blend_time)
        } else {
            (pose.relative_to(grasp.palm), 0.0)
        };
        self.hold(site, hand, offset, blend_time);
    }

    pub fn end_grip(&self, site: Site, throw: Option<Throw>, handling: Handling) -> Velocity {
        let Motion::Held { offset, blend, .. } = self.motion.replace(Motion::Free) else {
            return Velocity::ZERO;
        };
        // The hand that is drawn lags behind the one that threw.
        if let Some(throw) = throw {
            self.body.place(blend.apply(throw.palm * offset, site.hub.moment().time));
        }
        let was_frozen = self.body.is_frozen();
        self.let_go(site, !handling.simulate_on_release);

        let centre = throw
            .filter(|_| handling.allow_throw)
            .and_then(|_| self.body.centre_of_mass(was_frozen));
        let velocity = throw.zip(centre).map_or(Velocity::ZERO, |(throw, centre)| throw.at(centre));
        self.body.set_velocity(velocity);
        velocity
    }

    pub fn reset(&self, site: Site, home: Pose) {
        self.body.wake_neighbours();
        let frozen = self.origin.began_frozen().unwrap_or_else(|| self.body.is_frozen());
        // Seized, so that no engine reads the jump as motion.
        self.body.seize();
        self.body.place(home);
        self.let_go(site, frozen);
    }

    /// Leaves the body as it would be with no `ManipulationNode`.
    pub fn abandon(&self, handling: Handling) {
        match self.motion.replace(Motion::Free) {
            Motion::Free => {}
            Motion::Held { .. } => self.body.let_go(!handling.simulate_on_release),
            Motion::Replicated { .. } => self.body.let_go(self.body.is_frozen()),
        }
        self.exceptions.clear();
    }

    pub fn sync(&self, site: Site, handling: Handling) {
        let holders = site.holders();
        if site.hub.is_server() {
            self.sync_server(site, holders.first().map(|hand| hand.id), handling);
        } else {
            self.sync_client(site, holders.first().map(|hand| &**hand), handling);
        }
        if let Some(node) = self.body.node.get() {
            let pawns: Vec<_> = holders.iter().filter_map(|hand| hand.interactor.pawn()).collect();
            self.exceptions.set_holders(&node, &pawns);
        }
        site.hub.wake(site.target.id);
    }

    /// Grips begin and end by their own calls. The rest is for a client that has become the host.
    fn sync_server(&self, site: Site, holder: Option<HandId>, handling: Handling) {
        match self.motion.get() {
            Motion::Free => {}
            Motion::Held { hand, offset, .. } if holder == Some(hand) => {
                set_value(site, GRIP, Some(Value::Pose(offset)))
            }
            // The ledger is ahead of the event that ends this grip.
            Motion::Held { .. } if value(site, GRIP).is_some() => {}
            Motion::Held { .. } => drop(self.end_grip(site, None, handling)),
            Motion::Replicated { frozen, .. } => {
                self.motion.set(Motion::Free);
                self.body.let_go(frozen.unwrap_or_else(|| self.body.is_frozen()));
            }
        }
    }

    fn sync_client(&self, site: Site, holder: Option<&Hand>, handling: Handling) {
        let before = self.motion.get();
        if let (Some(holder), Some(Value::Pose(grip))) = (holder, value(site, GRIP)) {
            if !matches!(before, Motion::Held { hand, offset, .. } if (hand, offset) == (holder.id, grip))
            {
                self.hold(site, holder, grip, handling.blend_time);
            }
            return;
        }
        let time = site.hub.moment().time;
        let goal = site.hub.session(|session| session.remote_target_pose(site.target.id, time));
        let blend = match (before, self.body.pose().zip(goal)) {
            (Motion::Held { .. }, Some((shown, (goal, _)))) => {
                Blend::new(shown, goal, time, handling.blend_time as f32)
            }
            (Motion::Replicated { blend, .. }, _) => blend,
            _ => Blend::default(),
        };
        let frozen = value(site, FROZEN).map(|frozen| frozen == Value::Bool(true));
        self.motion.set(Motion::Replicated { blend, frozen });
        self.body.seize();
    }

    /// Whether it has to be updated again.
    pub fn update(&self, site: Site, moment: Moment) -> bool {
        if !moment.drawn {
            self.exceptions.tick();
        }
        let moving = match self.motion.get() {
            // Poses are sent in the tick.
            Motion::Free if moment.drawn => true,
            Motion::Free => {
                self.publish(site);
                false
            }
            Motion::Held { hand, offset, blend } => {
                self.follow_hand(site, hand, offset, blend, moment);
                true
            }
            Motion::Replicated { blend, .. } => self.follow_server(site, blend, moment),
        };
        moving || self.exceptions.is_pending()
    }

    pub fn publish_now(&self, site: Site) {
        self.strayed.set(true);
        self.publish(site);
        site.hub.session(|session| session.resend(site.target.id));
    }

    fn publish(&self, site: Site) {
        let Some(pose) = self.body.pose() else { return };
        if self.strayed.get() || !site.target.is_placed() || !self.origin.is_as_authored(pose) {
            self.strayed.set(true);
            site.hub.session(|session| session.set_pose(site.target.id, pose));
        }
    }

    fn hold(&self, site: Site, hand: &Hand, offset: Pose, blend_time: f64) {
        let moment = site.hub.moment();
        let ends = self.body.pose().zip(site.hub.palm(hand, moment));
        let blend = ends
            .map(|(shown, palm)| Blend::new(shown, palm * offset, moment.time, blend_time as f32));
        self.motion.set(Motion::Held { hand: hand.id, offset, blend: blend.unwrap_or_default() });
        self.body.seize();
        set_value(site, GRIP, Some(Value::Pose(offset)));
        self.publish_now(site);
    }

    fn let_go(&self, site: Site, frozen: bool) {
        self.body.let_go(frozen);
        set_value(site, GRIP, None);
        set_value(site, FROZEN, Some(Value::Bool(frozen)));
        self.publish_now(site);
    }

    fn follow_hand(&self, site: Site, hand: HandId, offset: Pose, blend: Blend, moment: Moment) {
        let Some(palm) = site.hub.hand(hand).and_then(|hand| site.hub.palm(&hand, moment)) else {
            return;
        };
        let pose = blend.apply(palm * offset, moment.time);
        self.body.seize();
        if moment.drawn {
            self.body.place_drawn(pose);
        } else {
            self.body.place(pose);
        }
    }

    fn follow_server(&self, site: Site, blend: Blend, moment: Moment) -> bool {
        let (informed, remote) = site.hub.session(|session| {
            (session.is_informed(), session.remote_target_pose(site.target.id, moment.time))
        });
        let (goal, moving) = match remote {
            Some((pose, moving)) => (Some(pose), moving),
            // What this peer did to it before joining never happened on the server.
            None => (self.origin.authored().filter(|_| informed && self.strayed.get()), false),
        };
        if informed {
            self.strayed.set(remote.is_some());
        }
        self.body.seize();
        // Placing it wakes it again, so it has to stop being placed once it is there.
        let pose = goal.map(|goal| blend.apply(goal, moment.time));
        if let Some(pose) = pose.filter(|&pose| !self.body.is_at(pose)) {
            self.body.place(pose);
        }
        moving || !blend.is_over(moment.time)
    }
}

fn value(site: Site, name: &str) -> Option<Value> {
    site.hub.session(|session| session.value(site.target.id, name))
}

fn set_value(site: Site, name: &str, value: Option<Value>) {
    site.hub.session(|session| session.set_value(site.target.id, name, value));
}
