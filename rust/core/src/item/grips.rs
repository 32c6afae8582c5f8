//! The hands on an item, and where each has it.

use glam::{Quat, Vec3};
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::locks::AxisLocks;
use crate::hand::Palm;
use crate::math::Slide;
use crate::math::{Adjustment, PairGrip, Placement, Pose, Steering, yaw_of};
use crate::profile::Rotation;
use crate::scene::HandId;

/// The most hands on one item.
const MAX_GRIPS: usize = 16;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Grip {
    pub hand: HandId,
    /// The item's pose in the palm, before the hand's adjustment.
    pub offset: Pose,
    /// Which of the item's grip points the hand has, in tree order.
    pub point: Option<u32>,
    /// Where the palm sits on that point, in the item's own axes. None if that is the point's anchor.
    pub seat: Option<Pose>,
    /// None unless the profile needs it.
    pub contact: Option<Contact>,
}

/// Where a hand has met its item.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Contact {
    /// In the item's own axes. For a ragdoll, this and the grip's offset are those of the `bone`.
    pub point: Vec3,
    pub bone: u8,
    /// The item's rotation in the world when it was taken.
    pub start: Quat,
}

impl Grip {
    pub fn point(&self) -> Vec3 {
        self.contact.unwrap_or_default().point
    }

    pub fn bone(&self) -> usize {
        self.contact.unwrap_or_default().bone.into()
    }

    /// Where the palm wants the point that it took.
    pub fn goal(&self, palm: Palm) -> Vec3 {
        palm.pose * (self.offset * self.point() + palm.adjustment.shift)
    }

    /// Where the palm would have the item, were that turned about the point that it took.
    pub fn carried(&self, palm: Palm) -> Pose {
        let rotation = (palm.pose * palm.adjustment.apply(self.offset)).rotation;
        Pose::new(self.goal(palm) - rotation * self.point(), rotation)
    }

    /// As much of the rotation of `wanted` as the mode allows, about the point that the hand took.
    #[inline]
    pub fn levelled(&self, wanted: Pose, mode: Rotation) -> Pose {
        let (Some(Contact { point, start, .. }), Rotation::Yaw | Rotation::Upright) =
            (self.contact, mode)
        else {
            return wanted;
        };
        let tilt = if mode == Rotation::Yaw { start } else { yaw_of(start) };
        let rotation = (yaw_of(wanted.rotation * start.conjugate()) * tilt).normalize();
        Pose::new(wanted * point - rotation * point, rotation)
    }

    /// The hand is to keep its goal, and to go on from an item that is turned so.
    pub fn turn_to(&mut self, rotation: Quat, palm: Palm) {
        let own = ((palm.pose.rotation * palm.adjustment.turn).conjugate() * rotation).normalize();
        self.offset = Pose::new(self.offset * self.point() - own * self.point(), own);
    }

    fn is_valid(&self) -> bool {
        self.offset.is_valid()
            && self.seat.is_none_or(Pose::is_valid)
            && self.contact.is_none_or(|contact| Pose::new(contact.point, contact.start).is_valid())
    }
}

/// Any number of grips, the primary one first. The first two steer, and others only add strength.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Grips {
    list: SmallVec<[Grip; 2]>,
    /// The item's scale factor when the offsets were measured.
    pub scale: f32,
    /// None for a body with no locked axis.
    pub locks: Option<Box<AxisLocks>>,
    /// Each hand has its own point of the item where it wants that, and no palm steers it.
    pub by_points: bool,
    /// How the second hand may move along the item.
    pub slide: Option<Box<Slide>>,
}

impl Default for Grips {
    fn default() -> Self {
        Self { list: SmallVec::new(), scale: 1.0, locks: None, by_points: false, slide: None }
    }
}

impl Grips {
    pub fn one(grip: Grip, scale: f32) -> Self {
        Self { list: [grip].into_iter().collect(), scale, ..Self::default() }
    }

    pub fn as_slice(&self) -> &[Grip] {
        &self.list
    }

    pub fn is_empty(&self) -> bool {
        self.list.is_empty()
    }

    pub fn hands(&self) -> impl Iterator<Item = HandId> + Clone {
        self.list.iter().map(|grip| grip.hand)
    }

    pub fn of(&self, hand: HandId) -> Option<&Grip> {
        self.list.iter().find(|grip| grip.hand == hand)
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut Grip> {
        self.list.iter_mut()
    }

    pub fn push(&mut self, grip: Grip) {
        self.list.push(grip);
    }

    /// Changes each grip, and drops those for which `keep` says no.
    pub fn retain(&mut self, keep: impl FnMut(&mut Grip) -> bool) {
        self.list.retain(keep);
    }

    /// A solver for the two hands that steer, if there are two.
    pub fn solver(&self) -> Option<PairGrip> {
        let ([first, second, ..], false) = (&self.list[..], self.by_points) else { return None };
        Some(
            PairGrip::from_offsets([first.offset, second.offset], self.scale)
                .sliding(self.slide.as_deref().copied()),
        )
    }

    /// Takes over the offsets and the scale that the two-hand solver has measured.
    pub fn set_steering(&mut self, (offsets, scale): ([Pose; 2], f32)) {
        self.list.iter_mut().zip(offsets).for_each(|(grip, offset)| grip.offset = offset);
        self.scale = scale;
    }

    /// Where a palm puts the item. None unless there is exactly one grip.
    pub fn in_one_palm(
        &self,
        palm: Pose,
        adjustment: Adjustment,
        reach: f32,
        steering: Steering,
    ) -> Option<Placement> {
        let [grip] = self.list[..] else { return None };
        if adjustment == Adjustment::NONE {
            return Some(Placement { pose: palm * grip.offset, scale: self.scale });
        }
        let adjustment = self.limit(grip.hand, adjustment, reach, steering)?;
        let scale = steering.scale(self.scale, adjustment.zoom);
        Some(Placement { pose: palm * adjustment.apply(grip.offset), scale })
    }

    /// As much of what the hands want as the body's axis locks allow.
    #[inline]
    pub fn unless_locked(&self, wanted: Placement) -> Placement {
        match &self.locks {
            Some(locks) => Placement { pose: locks.limit(wanted.pose), ..wanted },
            None => wanted,
        }
    }

    /// As much of an adjustment as a hand may make. Of two that steer together, neither may make any.
    /// `reach` is how far it can push.
    pub fn limit(
        &self,
        hand: HandId,
        wanted: Adjustment,
        reach: f32,
        steering: Steering,
    ) -> Option<Adjustment> {
        let grip = self.of(hand).filter(|_| self.list.len() == 1 || self.by_points)?;
        let held = if self.by_points { Pose::at(grip.offset * grip.point()) } else { grip.offset };
        let zoom = steering.scale(self.scale, wanted.zoom) / self.scale;
        Some(Adjustment { zoom, ..wanted.limited(held, reach) })
    }

    pub fn is_well_formed(&self) -> bool {
        self.list.len() <= MAX_GRIPS
            && is_scale(self.scale)
            && self.locks.as_ref().is_none_or(|locks| locks.start.is_valid())
            && self.slide.as_ref().is_none_or(|slide| slide.is_valid())
            && self.list.iter().all(Grip::is_valid)
    }
}

/// Whether an item can have this scale factor.
pub fn is_scale(scale: f32) -> bool {
    (1e-6..1e6).contains(&scale)
}

/// Where a point of the palm is in the item's own axes.
pub fn in_item(point: Vec3, item: Pose) -> Vec3 {
    Pose::at(point).relative_to(item).position
}
