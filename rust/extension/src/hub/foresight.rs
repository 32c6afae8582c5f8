//! Has a client's item show a request's likely outcome before the server has answered.

use glam::Vec3;
use interaction_core::event::{Grasp, Throw};
use interaction_core::math::Velocity;
use interaction_core::net::protocol::Stamp;

use super::focus::in_range;
use super::search::Search;
use super::{Attempt, Hand, Hub, Site, Target};

impl Hub {
    fn predicts(&self, hand: &Hand) -> bool {
        !self.is_server()
            && self.session(|session| session.is_informed() && session.is_tracked(hand.id))
            && hand.interactor.settings().is_some_and(|settings| settings.predicts)
    }

    /// How the hand would meet a target that it is about to ask for, if that is to be shown at once.
    pub fn likely_grasp(&self, hand: &Hand, target: &Target) -> Option<Grasp> {
        let point = match self.session(|session| session.is_letting_go(hand.id)) {
            _ if !self.predicts(hand) => None,
            true => self.next_grab_point(hand, target),
            false => self.grab_point(hand, target),
        }?;
        let palm = self.latest_palm(hand)?.pose;
        Some(Grasp { palm, own_palm: palm, point })
    }

    /// For a juggler, whose last throw the server has yet to answer.
    fn next_grab_point(&self, hand: &Hand, target: &Target) -> Option<Vec3> {
        let is_free = self
            .session(|session| session.holders(target.id))
            .iter()
            .all(|&holder| holder == hand.id);
        let at = Search::new(self, hand, hand.posture().filter(|_| is_free)?)?
            .reach_to_grab(target)?
            .point;
        target.permits(hand, Attempt::Grab { at }).then_some(at)
    }

    /// For a hand that has just asked to let go.
    pub fn foresee_release(&self, hand: &Hand, velocity: Velocity) -> Option<()> {
        let held = self.session(|session| {
            session.requested_by(hand.id).filter(|&id| session.awaits_grip_answer(id))
        });
        let (target, palm) =
            (self.target(held.filter(|_| self.predicts(hand))?)?, self.latest_palm(hand)?);
        // From a pose that the server will refuse, the item drops somewhere else.
        let posture = hand.posture().filter(|&posture| in_range(hand, posture))?;
        Search::new(self, hand, posture)
            .is_none_or(|search| search.is_hand_in_sight(None))
            .then_some(())?;
        let (stamp, limits) = (Stamp::at(self.moment().time), hand.facts.get()?.limits.speed);
        let throw = Throw { stamp, palm: palm.pose, adjustment: palm.adjustment, velocity, limits };
        target.with_grabbable(|item| {
            item.foresee_release(Site { hub: self, target: &target }, hand, throw)
        })
    }
}
