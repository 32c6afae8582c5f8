//! Follows the hands and the items that are near a push button.
//!
//! A tap is shorter than the time between two poses, so each peer watches its own hands, and tells the server.

use interaction_core::gear::button::{
    ButtonConfig, FINGERTIP_RADIUS, Finger, PALM_RADIUS, WATCHED, comes_from_front,
};
use interaction_core::hand::Reach;
use interaction_core::net::protocol::Push;
use interaction_core::scene::Activity;
use interaction_core::search::MAX_FINGER_LENGTH;

use super::cap::Face;
use crate::items::ManipulationRecord;
use crate::prelude::*;
use crate::records::{Hand, Hub, Target, TargetRef};

/// One of this peer's hands, which is near the button or holds something that is.
#[derive(Clone, Copy)]
pub struct Touch {
    pub hand: HandId,
    palm: Finger,
    fingertip: Finger,
    /// Its item in the face's frame a tick ago, and whether that pushes.
    item: Option<(Pose, bool)>,
    /// How far past the face the hand is.
    pub depth: Option<f32>,
    pub is_down: bool,
}

/// Whether the hand is one of this peer's, and may touch anything now.
pub fn is_at_work(hub: &Hub, hand: &Hand) -> bool {
    hand.activity() == Activity::Running
        && hub.read(|session| session.is_local(hand.id) && session.is_tracked(hand.id))
}

/// The sphere around a near hand, in which buttons watch it.
pub fn hand_sphere(hand: &Hand) -> Option<(Vec3, f32)> {
    let config = hand.config();
    let palm = matches!(config.reach, Reach::Near { .. }).then(|| hand.sample())??.hand
        * config.palm_offset;
    Some((palm.position, WATCHED * config.scale()))
}

/// The same for an item that can be carried.
pub fn item_sphere(item: &Target) -> Option<(Vec3, f32)> {
    let record =
        ManipulationRecord::of(item).filter(|record| !record.is_handle() && !record.is_stowed())?;
    let bounds = record.body()?.bounds();
    Some((item.pose()? * bounds.centre, bounds.half.length() + WATCHED / 2.0))
}

/// Whether either of the two moves the other.
pub fn are_joined(cx: TargetRef, item: &Target) -> bool {
    cx.hub.moves(item, cx.target) || cx.hub.moves(cx.target, item)
}

impl Touch {
    pub fn new(hand: HandId) -> Self {
        Self {
            hand,
            palm: Finger::default(),
            fingertip: Finger::default(),
            item: None,
            depth: None,
            is_down: false,
        }
    }

    /// `touching` has the items at the face, in a tick. Says whether there is still anything to watch.
    pub fn follow(
        &mut self,
        cx: TargetRef,
        config: ButtonConfig,
        face: Face,
        touching: Option<&[TargetId]>,
    ) -> bool {
        let hand = cx.hub.hand(self.hand).filter(|hand| is_at_work(cx.hub, hand));
        let held = hand.as_ref().and_then(|hand| {
            cx.hub.target(cx.hub.read(|session| session.expected().held_by(hand.id))?)
        });
        let hand = hand.filter(|_| held.as_ref().is_none_or(|held| !are_joined(cx, held)));
        let is_near =
            |&(centre, radius): &(Vec3, f32)| face.distance(centre) <= radius + face.half.length();
        let palm = hand.as_deref().and_then(hand_sphere).filter(is_near).map(|(palm, _)| palm);
        let scale = hand.as_ref().map_or(1.0, |hand| hand.config().scale());
        let fingertip = hand.as_ref().zip(palm).and_then(|(hand, palm)| {
            let tip = hand.sample()?.hand * hand.state(|state| state.motion.fingertip)?;
            Some(palm.move_towards(tip, MAX_FINGER_LENGTH * scale))
        });
        let inward = face.pose.inverse();
        let depths = [
            (&mut self.palm, palm, PALM_RADIUS),
            (&mut self.fingertip, fingertip, FINGERTIP_RADIUS),
        ]
        .map(|(finger, point, radius)| {
            finger.follow(point.map(|point| inward * point), radius, face.half, scale)
        });
        self.depth = depths.into_iter().flatten().reduce(f32::max);

        let item =
            held.filter(|held| hand.is_some() && item_sphere(held).as_ref().is_some_and(is_near));
        match item
            .as_ref()
            .and_then(|item| Some((item.id, inward * item.pose()?)))
            .map(|it| (it, touching))
        {
            Some(((id, pose), Some(touching))) => {
                let pushes = self.item.is_some_and(|(before, pushed)| {
                    pushed || comes_from_front(before * pose.inverse().position)
                });
                self.item = Some((pose, pushes && touching.contains(&id)));
            }
            Some((_, None)) => {}
            None => self.item = None,
        }
        self.is_down = self.pushes_with_item() || config.is_pushed_at(self.depth, self.is_down);
        palm.is_some() || item.is_some()
    }

    /// What it pushes the button in with, if it does.
    pub fn push(&self) -> Option<Push> {
        self.is_down.then_some(if self.pushes_with_item() { Push::Item } else { Push::Hand })
    }

    fn pushes_with_item(&self) -> bool {
        self.item.is_some_and(|(_, pushes)| pushes)
    }
}
