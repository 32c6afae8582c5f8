//! An item in the hands: taking it, following them, and letting go.

use std::cell::{Cell, RefCell};

use glam::Vec3;
use godot::prelude::*;
use interaction_core::event::{Grasp, Throw};
use interaction_core::math::{Constraint, Pose, Velocity};
use interaction_core::net::protocol::{ReleaseReason, Stamp, Value};
use interaction_core::profile::{GripSelection, Profile, Sharing};
use interaction_core::scene::HandId;
use interaction_core::search::choose_grip_point;

use super::carry::Carry;
use super::item::{Item, Writer};
use super::mounting::Mount;
use super::problems;
use super::record::POINTS;
use crate::engine::weak::WeakGd;
use crate::hub::{Blocker, Hand, Hub, Moment, Site};
use crate::nodes::grip_point::GripPoint;
use crate::sparse::Sparse;
use crate::world::way_back_in;

/// How long a client waits for the server to see what it saw. The holder sees it a round trip sooner.
const OWNER_PATIENCE: f64 = 1.0;
const WATCHER_PATIENCE: f64 = 0.2;

#[derive(Default)]
pub struct Grips {
    pub carry: Sparse<Carry>,
    /// Where and when the last hand had the item, if that let go on purpose.
    pub released_at: Sparse<(Pose, Stamp)>,
    /// What the server last described, on a client.
    pub described: Sparse<Carry>,
    /// When a client that has taken the item afresh by itself goes back to the server's description.
    second_thoughts: Cell<Option<f64>>,
    /// The grip points in use, on the server.
    points: RefCell<Vec<(HandId, WeakGd<GripPoint>)>>,
    /// What the profile made of the item when it was taken.
    constraint: Cell<Option<Constraint>>,
}

/// The grip point that the server has given to one of the holders.
pub fn held_point(site: Site, hand: HandId) -> Option<Gd<GripPoint>> {
    let slot = site.holders().iter().position(|holder| holder.id == hand)?;
    let Value::Int(index) = POINTS.get(slot)?.get(site)? else { return None };
    GripPoint::all_of(site.target.node.get()?).nth(index.try_into().ok()?)
}

impl Item {
    /// The best free point for a hand that reaches with `at`.
    pub(super) fn grip_point(
        &self,
        site: Site,
        hand: &Hand,
        at: Vec3,
        handling: &Profile,
    ) -> Result<Gd<GripPoint>, Blocker> {
        let first = self.carry_to_join(site, hand, handling).is_none();
        let taken = POINTS[0].get(site).filter(|_| !first);
        let (node, settings) =
            self.body.node.get().zip(hand.interactor.settings()).ok_or(Blocker::NotRunning)?;
        let points =
            GripPoint::all_of(node).zip(0..).filter(|(_, index)| taken != Some(Value::Int(*index)));
        let rules = points.filter_map(|(point, _)| {
            let rule = point.bind().rule()?;
            Some((point, rule))
        });
        choose_grip_point(rules, at, settings.side, first).map_err(|nearest| match nearest {
            Some((point, rule)) => Blocker::FarFromGripPoint {
                name: point.get_name().to_string(),
                distance: rule.position.distance(at),
                radius: rule.radius,
            },
            None => Blocker::NoGripPoint,
        })
    }

    /// What `hand` would be the second hand of. One that takes the item from another pawn is the first.
    fn carry_to_join(&self, site: Site, hand: &Hand, handling: &Profile) -> Option<Carry> {
        let takes_over = |carry: &Carry| {
            handling.sharing == Sharing::HandOver
                && site
                    .hub
                    .hand(carry.hands()[0])
                    .is_some_and(|holder| !holder.shares_pawn_with(hand))
        };
        self.grips.carry.get().filter(|carry| !takes_over(carry))
    }

    pub fn begin_grip(
        &self,
        site: Site,
        hand: &Hand,
        grasp: Grasp,
        handling: &Profile,
    ) -> Option<()> {
        let point = self.add_hand(site, hand, grasp, handling)?;
        self.grips.points.borrow_mut().extend(point.map(|point| (hand.id, WeakGd::new(&point))));
        if self.attachment().is_some() {
            self.set_mount(site, Mount::Loose);
        }
        self.publish_points(site);
        self.commit(site, handling);
        Some(())
    }

    /// Adds a hand to the carry, and returns the grip point that it takes, if any.
    pub(super) fn add_hand(
        &self,
        site: Site,
        hand: &Hand,
        grasp: Grasp,
        handling: &Profile,
    ) -> Option<Option<Gd<GripPoint>>> {
        let point = (handling.grip_selection != GripSelection::Free)
            .then(|| self.grip_point(site, hand, grasp.point, handling).ok())
            .flatten();
        let anchor = point.as_ref().and_then(|point| point.bind().anchor());
        self.grips.carry.set(Some(match self.carry_to_join(site, hand, handling) {
            Some(carry) => {
                carry.joined_by(site.hub, hand.id, grasp.palm, self.steering(handling))?
            }
            None => self.take(site, hand, grasp, anchor, handling)?,
        }));
        Some(point)
    }

    /// The first hand's grip.
    fn take(
        &self,
        site: Site,
        hand: &Hand,
        grasp: Grasp,
        anchor: Option<Pose>,
        handling: &Profile,
    ) -> Option<Carry> {
        let pose = self.body.pose()?;
        self.origin.settle(&self.body);
        self.body.wake_neighbours();
        self.freeze_in.set(None);
        self.grips.constraint.set(handling.constraint);
        if let Some(mechanism) = handling.handle() {
            self.travel.grasp(&mechanism, pose, grasp);
            // What the hand has done since it asked counts too.
            let teleports = site.hub.latest_palm(hand)?.teleports;
            self.travel.follow(
                &mechanism,
                grasp.own_palm * pose.relative_to(grasp.palm),
                teleports,
            );
        }
        let settings = hand.interactor.settings()?;
        // What is to come to the palm, if anything.
        let brought = match anchor {
            _ if handling.constraint.is_some() => None,
            _ if handling.align => anchor.or(Some(pose)),
            _ if !settings.is_distant(grasp) => None,
            _ => anchor.or(Some(Pose::new(grasp.point, grasp.palm.rotation))),
        };
        self.ease_over(brought.map_or(0.0, |_| handling.blend_time));
        let offset = brought.map_or(pose.relative_to(grasp.palm), |brought| {
            Pose::at(settings.grab_offset) * pose.relative_to(brought)
        });
        Some(Carry::One { hand: hand.id, offset, size: self.body.size() })
    }

    /// Returns the velocity that the item leaves with.
    pub fn end_grip(
        &self,
        site: Site,
        hand: HandId,
        throw: Option<Throw>,
        handling: &Profile,
    ) -> Velocity {
        let Some(carry) = self.grips.carry.get().filter(|carry| carry.hands().contains(&hand))
        else {
            return Velocity::ZERO;
        };
        self.grips.released_at.set(None);
        let remaining = carry.without(hand);
        self.grips.carry.set(remaining);
        self.grips.points.borrow_mut().retain(|&(holder, _)| holder != hand);
        self.publish_points(site);
        if remaining.is_some() {
            self.pull().iter().for_each(|pull| pull.restart());
            self.commit(site, handling);
            return Velocity::ZERO;
        }

        let velocity = throw.and_then(|throw| self.follow_through(site, carry, throw, handling));
        let velocity = velocity.filter(|_| handling.allow_throw).unwrap_or_default();
        self.travel.release();
        if self.writer.get() == Writer::Hands && handling.simulate_on_release {
            self.keep_in_the_world(site, hand);
        }
        if handling.constraint.is_none() {
            self.body.set_frozen(!handling.simulate_on_release);
            self.freeze_in.set(handling.freeze_after);
        }
        self.commit(site, handling);
        self.body.set_velocity(velocity);
        velocity
    }

    /// A hand can put a direct item through the floor, from where it would fall for ever.
    fn keep_in_the_world(&self, site: Site, hand: HandId) -> Option<()> {
        let (posture, pose) = (site.hub.hand(hand)?.posture()?, self.body.pose()?);
        let shift = way_back_in(&self.body.rigid()?, posture.pawn * posture.eyes)?;
        self.body.place(Pose::at(shift) * pose);
        Some(())
    }

    /// Brings the item to where the releasing hand had it, and works out what that hand gives it.
    fn follow_through(
        &self,
        site: Site,
        carry: Carry,
        throw: Throw,
        handling: &Profile,
    ) -> Option<Velocity> {
        let carried =
            carry.in_one_palm(site.hub, throw.palm, throw.adjustment, self.steering(handling))?;
        self.grips.released_at.set(Some((carried.pose, throw.stamp)));
        let palm = site.hub.latest_palm(&*site.hub.hand(carry.hands()[0])?)?;
        let moment = site.hub.moment();
        match (self.writer.get(), self.pull(), handling.handle()) {
            (Writer::Hands, ..) => {
                self.resize(site, carried.scale);
                self.show(carried.pose, moment);
                Some(throw.at(self.body.pose()? * self.body.centre_of_mass()?))
            }
            (Writer::Pull, Some(pull), _) => {
                pull.follow_teleport(&self.body, palm, moment.time);
                pull.throw(
                    &self.body,
                    throw.at(carried.pose * self.body.centre_of_mass()?),
                    handling,
                )
            }
            (Writer::Travel, _, Some(mechanism)) => {
                self.travel.follow(
                    &mechanism,
                    carry.unlimited(throw.palm, throw.adjustment)?,
                    palm.teleports,
                );
                None
            }
            _ => None,
        }
    }

    fn publish_points(&self, site: Site) {
        let carry = self.grips.carry.get();
        for (slot, field) in POINTS.into_iter().enumerate() {
            let hand = carry.and_then(|carry| carry.hands().get(slot).copied());
            let held = self
                .grips
                .points
                .borrow()
                .iter()
                .copied()
                .find(|&(holder, _)| Some(holder) == hand);
            let index = held.zip(self.body.node.get()).and_then(|((_, point), node)| {
                GripPoint::all_of(node).position(|other| WeakGd::new(&other) == point)
            });
            field.set(site, index.map(|index| Value::Int(index as i64)));
        }
    }

    /// Ends the grips that the scene or the profile no longer supports.
    pub(super) fn check_grips(&self, site: Site, handling: &Profile) {
        let Some(carry) = self.grips.carry.get() else { return };
        if carry.hands().len() > 1 {
            // What it had done to the item is part of the two hands' grip by now.
            site.holders().iter().for_each(|hand| hand.gesture.forget_adjustment());
        }
        if !self.foresight.is_waiting()
            && self.grips.second_thoughts.get().is_some_and(|time| time <= site.hub.moment().time)
        {
            self.take_up(site, self.grips.described.get(), handling);
        }
        if !site.hub.is_server() || self.body.node.in_tree().is_none() {
            return;
        }
        let supported = problems::of_handling(self.body.node, handling).is_none()
            && handling.constraint == self.grips.constraint.get()
            && carry.hands().len() <= handling.capacity().hands();
        if !supported {
            return site.cancel_grips();
        }
        let points = self.grips.points.borrow().clone();
        for (hand, _) in points
            .into_iter()
            .filter(|(_, point)| point.get().and_then(|point| point.bind().anchor()).is_none())
        {
            site.hub.session(|session| session.cancel_grip(hand, ReleaseReason::Cancelled));
        }
    }

    /// On a client that has become the host: drops the grips that the new ledger does not have.
    pub(super) fn adopt_grips(&self, site: Site, handling: &Profile) {
        self.forget_foresight();
        let Some(carry) = self.grips.described.take().and(self.grips.carry.get()) else { return };
        self.grips.second_thoughts.set(None);
        self.grips.constraint.set(handling.constraint);
        let holders = site.hub.session(|session| session.holders(site.target.id));
        for &hand in carry.hands().iter().filter(|hand| !holders.contains(hand)) {
            self.end_grip(site, hand, None, handling);
        }
        let palm = site.holders().first().and_then(|hand| site.hub.latest_palm(hand));
        if let (Some(mechanism), Some(Carry::One { offset, .. }), Some(palm)) =
            (handling.handle(), self.grips.carry.get(), palm)
        {
            self.travel.grasp(
                &mechanism,
                palm.pose * offset,
                Grasp { palm: palm.pose, own_palm: palm.pose, point: palm.pose.position },
            );
        }
    }

    pub(super) fn read_grips(&self, site: Site, handling: &Profile) {
        let described = Carry::read(site);
        let changed = self.grips.described.replace(described) != described || described.is_none();
        let is_foreign =
            |carry: Carry| !site.hub.session(|session| session.is_local(carry.hands()[0]));
        let outbid = handling.sharing == Sharing::Exclusive && described.is_some_and(is_foreign);
        if self.foresight.settles(site, outbid).unwrap_or(changed) {
            self.take_up(site, described, handling);
        }
    }

    /// Goes over to the server's carry, easing from where this peer's own has the item now.
    fn take_up(&self, site: Site, described: Option<Carry>, handling: &Profile) {
        if self.writer.get() == Writer::Hands {
            self.follow_hands(site, site.hub.moment(), handling);
        }
        self.grips.carry.set(described);
        self.grips.second_thoughts.set(None);
        if !self.is_held_here(site) {
            self.travel.release();
        }
        if described.is_some() {
            self.foresight.land();
            if !handling.physics || self.writer.get() == Writer::Hands {
                self.ease_over(handling.blend_time);
            }
            // Now, before the hands move on and their motion is taken for an error.
            if self.writer.get() == Writer::Hands {
                self.follow_hands(site, site.hub.moment(), handling);
            }
        }
    }

    fn solve(&self, site: Site, moment: Moment, handling: &Profile) -> Option<Pose> {
        let mut carry = self.grips.carry.get()?;
        let palm_of = if self.writer.get() == Writer::Pull { Hub::steady_palm } else { Hub::palm };
        let placement = carry.solve(
            site.hub,
            |hand| palm_of(site.hub, hand, moment),
            self.steering(handling),
        )?;
        if let (Some(Carry::Two { grip: before, .. }), Carry::Two { grip, hands }) =
            (self.grips.carry.replace(Some(carry)), carry)
            && before.offsets() != grip.offsets()
        {
            // The two hands have had to take it afresh. Only the server's way of doing so counts.
            Carry::write(site, Some(carry), placement.scale);
            let own = site.hub.session(|session| session.is_local(hands[0]));
            let patience = if own { OWNER_PATIENCE } else { WATCHER_PATIENCE };
            self.grips
                .second_thoughts
                .set(self.grips.described.get().map(|_| moment.time + patience));
        }
        self.resize(site, placement.scale);
        Some(placement.pose).filter(|pose| pose.is_valid())
    }

    pub(super) fn follow_hands(&self, site: Site, moment: Moment, handling: &Profile) -> bool {
        if let Some(goal) = self.solve(site, moment, handling) {
            self.show(self.temper(site, goal, moment, handling), moment);
        }
        true
    }

    pub(super) fn follow_by_force(&self, site: Site, moment: Moment, handling: &Profile) -> bool {
        let holders = site.holders();
        if let (Some(pull), Some(primary), Some(goal)) =
            (self.pull(), holders.first(), self.solve(site, moment, handling))
            && site.target.is_running()
            && pull.step(site.hub, &self.body, (primary, holders.len()), goal, handling)
                == Some(false)
        {
            site.cancel_grips();
        }
        self.publish_lag(site, moment, handling);
        self.publish(site);
        true
    }
}
