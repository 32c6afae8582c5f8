//! Puts a hand and its item where the player had them at a press, while the use's handlers run.

use std::collections::HashSet;

use interaction_core::hand::Palm;
use interaction_core::net::protocol::{HandPose, Sample};

use crate::items::ManipulationRecord;
use crate::prelude::*;
use crate::records::{Hand, Hub, Moment, Target, TargetRef};
use crate::world::pose_of;

/// A node's own transform before it was moved, and after.
struct Moved {
    node: WeakGd<Node3D>,
    before: Transform3D,
    after: Transform3D,
    is_hand: bool,
}

/// Moves everything back when it is dropped.
#[derive(Default)]
pub struct AsPressed(Vec<Moved>);

impl AsPressed {
    /// `palm` is where the `sample` has the hand's palm in the world.
    pub fn arrange(hub: &Hub, hand: &Rc<Hand>, sample: Sample, palm: Pose) -> Self {
        let pawn = palm * (sample.hand.pose * hand.config().palm_offset).inverse();
        let held = hub.held_by(hand);
        let holders = held.iter().flat_map(|target| TargetRef { hub, target }.holders());
        let partners = holders.filter(|other| other.id != hand.id && other.shares_pawn_with(hand));
        let pose_of_partner = |other: Rc<Hand>| {
            Some((hub.read(|session| session.pose_at(other.id, sample.stamp))?, other))
        };

        let (mut arranged, mut hands) = (Self::default(), Vec::new());
        for (pose, hand) in
            partners.filter_map(pose_of_partner).chain([(sample.hand, hand.clone())])
        {
            let pose = HandPose { pose: pawn * pose.pose, ..pose };
            // A hand that is its own pawn is the game's to move.
            if hand.interactor.pawn().is_some_and(|pawn| !hand.node.is(&pawn)) {
                arranged.place(hand.node, true, pose.pose);
            }
            hand.state(|state| state.palm = Some(Palm::of(pose, hand.config().palm_offset)));
            hands.push(hand);
        }
        held.and_then(|target| arranged.place_item(TargetRef { hub, target: &target }));
        hands.iter().for_each(|hand| hand.state(|state| state.palm = None));
        arranged
    }

    fn place_item(&mut self, cx: TargetRef) -> Option<()> {
        let item = ManipulationRecord::of(cx.target).filter(|item| item.is_seen_in_hands(cx))?;
        let shift = item.pose_in_hands(cx, Moment::LATEST)? * cx.target.pose()?.inverse();
        // Where each belongs is worked out first, as one may be under another.
        let mut carried: Vec<Rc<Target>> = vec![cx.hub.target(cx.target.id)?];
        let mut seen = HashSet::from([cx.target.id]);
        cx.hub.add_riders(&mut carried, |rider| seen.insert(rider.id));
        let goals: Vec<_> =
            carried.iter().filter_map(|one| Some((one.node, shift * one.pose()?))).collect();
        goals.into_iter().for_each(|(node, goal)| _ = self.place(node, false, goal));
        Some(())
    }

    fn place(&mut self, node: WeakGd<Node3D>, is_hand: bool, goal: Pose) -> Option<()> {
        let mut moved = node.in_tree()?;
        let (pose, before) = (pose_of(&moved)?, moved.get_transform());
        let goal = Some(goal).filter(|goal| goal.is_valid() && !goal.is_near(pose, 1e-4, 1e-4))?;
        let global = (goal * pose.inverse()).to_engine() * moved.get_global_transform();
        moved.set_global_transform(global);
        self.0.push(Moved { node, before, after: moved.get_transform(), is_hand });
        Some(())
    }
}

impl Drop for AsPressed {
    /// What a handler has done meanwhile stands: it may kick a hand, or put an item somewhere.
    fn drop(&mut self) {
        for Moved { node, before, after, is_hand } in self.0.drain(..).rev() {
            let Some(mut node) = node.get() else { continue };
            let now = node.get_transform();
            if now == after {
                node.set_transform(before);
            } else if is_hand {
                node.set_transform(before * after.affine_inverse() * now);
            }
        }
    }
}
