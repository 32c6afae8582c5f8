use std::f32::consts::PI;

use glam::{Quat, Vec3};
use serde::{Deserialize, Serialize};

use super::Pose;

/// Nearer than this, the line between two hands says more about noise than about intent.
const TOO_CLOSE: f32 = 0.08;
/// Hands that were too close steer again from here.
const APART_AGAIN: f32 = 0.1;
/// The shortest turn flips over at 180°, so the grip is taken afresh well before.
const MAX_STRAIN: f32 = PI * 2.0 / 3.0;

/// What an item turns and scales about when two hands hold it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Pivot {
    /// The first hand, which also gives the roll, as for a rifle.
    Primary,
    /// Halfway between the hands, which share the roll, as for binoculars.
    Midpoint,
}

/// How two hands move an item.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Steering {
    /// What it turns and scales about.
    pub pivot: Pivot,
    /// The least and the greatest scale that the hands may give it. None keeps its scale.
    pub scale_limits: Option<(f32, f32)>,
}

impl Steering {
    /// The scale `from` times `factor`. One that starts outside the limits can only get nearer to them.
    pub fn scale(self, from: f32, factor: f32) -> f32 {
        self.scale_limits.map_or(from, |(least, greatest)| {
            (from * factor).max(least.min(from)).min(greatest.max(from))
        })
    }
}

/// Where an item is, and how large.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Placement {
    /// Its pose.
    pub pose: Pose,
    /// Its uniform scale.
    pub scale: f32,
}

/// The stretch of an item along which a second hand may slide, in the item's own axes.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Slide {
    /// A unit vector.
    pub axis: Vec3,
    /// Where along that the palm took hold.
    pub start: f32,
    /// How far from there it may go, backward and forward.
    pub play: [f32; 2],
}

#[allow(missing_docs, reason = "hidden from the promised API")]
impl Slide {
    /// How far a palm at `point` has slid.
    pub fn shift(self, point: Vec3) -> f32 {
        (point.dot(self.axis) - self.start).max(self.play[0]).min(self.play[1])
    }

    /// Where the second of two palms has slid to, to be `span` from the first.
    fn follow(self, [first, second]: [Vec3; 2], span: f32) -> Vec3 {
        let along = (second - first).dot(self.axis);
        let aside = (second - first).reject_from_normalized(self.axis).length_squared();
        if along * along < aside {
            // Hands that are side by side tell nothing by their distance.
            return second;
        }
        let step = (span * span - aside).max(0.0).sqrt().copysign(along) - along;
        // A grip that has been taken afresh may be past an end already.
        let [back, ahead] = self.play.map(|end| self.start + end - second.dot(self.axis));
        second + self.axis * step.clamp(back.min(0.0), ahead.max(0.0))
    }

    pub fn is_valid(self) -> bool {
        self.axis.is_normalized()
            && Pose::at(Vec3::new(self.start, self.play[0], self.play[1])).is_valid()
    }
}

/// The two-hand solver: an item as two palms hold it, the primary one first.
///
/// The item swings to follow the line between the palms. While they are too close for that line to
/// mean anything, it rides on them without swinging, and it goes on from there when they part. So
/// hands that meet or cross never flip it. The result does not depend on the frame of reference.
///
/// ```
/// use interaction_core::glam::Vec3;
/// use interaction_core::math::{PairGrip, Pivot, Placement, Pose, Steering};
///
/// let rifle = Placement { pose: Pose::IDENTITY, scale: 1.0 };
/// let mut grip = PairGrip::capture([Pose::IDENTITY, Pose::at(Vec3::NEG_Z * 0.4)], rifle);
///
/// let steering = Steering { pivot: Pivot::Primary, scale_limits: None };
/// let aimed = grip.solve([Pose::IDENTITY, Pose::at(Vec3::X * 0.4)], steering);
/// assert!(aimed.pose.forward().abs_diff_eq(Vec3::X, 1e-5));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PairGrip {
    offsets: [Pose; 2],
    scale: f32,
    steers: bool,
    slide: Option<Slide>,
    last: Option<([Pose; 2], Placement)>,
}

/// From the first palm to the second, in the first one's axes.
fn span([first, second]: [Pose; 2]) -> Vec3 {
    second.relative_to(first).position
}

/// How near to zero a vector comes on its way from `from` to `to`.
fn closest_approach(from: Vec3, to: Vec3) -> f32 {
    let step = to - from;
    let along = (-from.dot(step) / step.length_squared().max(f32::MIN_POSITIVE)).clamp(0.0, 1.0);
    (from + step * along).length()
}

impl PairGrip {
    /// Takes hold of an item where it is.
    pub fn capture(palms: [Pose; 2], item: Placement) -> Self {
        let offsets = palms.map(|palm| item.pose.relative_to(palm));
        Self { last: Some((palms, item)), ..Self::from_offsets(offsets, item.scale) }
    }

    /// A grip that was captured elsewhere, from its [`offsets`](Self::offsets).
    pub fn from_offsets(offsets: [Pose; 2], scale: f32) -> Self {
        let steers = span(offsets.map(Pose::inverse)).length() >= TOO_CLOSE;
        Self { offsets, scale, steers, slide: None, last: None }
    }

    #[doc(hidden)]
    pub fn sliding(self, slide: Option<Slide>) -> Self {
        Self { slide, ..self }
    }

    /// The item's pose in each palm, and its scale, when the grip was last taken afresh.
    pub fn offsets(&self) -> ([Pose; 2], f32) {
        (self.offsets, self.scale)
    }

    /// The item's pose in each palm, and its scale, as last solved. A hand that stays goes on from this.
    pub fn latest_offsets(&self) -> ([Pose; 2], f32) {
        self.last.map_or(self.offsets(), |(palms, item)| Self::capture(palms, item).offsets())
    }

    /// Where the palms put the item. One that is not [valid](Pose::is_valid) leaves it where it was.
    pub fn solve(&mut self, palms: [Pose; 2], steering: Steering) -> Placement {
        if !palms.into_iter().all(Pose::is_valid) {
            return self
                .last
                .map_or(Placement { pose: self.offsets[0], scale: self.scale }, |(_, item)| item);
        }
        let now = span(palms);
        let before = self.last.map_or(now, |(palms, _)| span(palms));
        if self.steers && closest_approach(before, now) < TOO_CLOSE {
            (self.offsets, self.scale) = self.latest_offsets();
            self.steers = false;
        }
        let (item, strain) = self.place(palms, steering);
        self.last = Some((palms, item));
        let parted = !self.steers && now.length() >= APART_AGAIN;
        if parted || strain > MAX_STRAIN {
            (self.offsets, self.scale) = self.latest_offsets();
            self.steers |= parted;
        }
        item
    }

    /// Also returns the largest angle that had to be bridged.
    fn place(&self, palms: [Pose; 2], steering: Steering) -> (Placement, f32) {
        let share =
            if steering.pivot == Pivot::Midpoint && self.slide.is_none() { 0.5 } else { 0.0 };
        let [first, second] = [palms[0] * self.offsets[0], palms[1] * self.offsets[1]];
        let carried = first.lerp(second, share).rotation;
        let twist = if share > 0.0 { first.angle_to(second) } else { 0.0 };

        // In the item's own axes, so that no world axis can break a tie.
        let mut held = self.offsets.map(|offset| offset.inverse().position);
        held[1] = self.slide.map_or(held[1], |slide| slide.follow(held, span(palms).length()));
        let (authored, actual) =
            (held[1] - held[0], carried.conjugate() * (palms[1].position - palms[0].position));
        let (swing, scale) = match authored.try_normalize().zip(actual.try_normalize()) {
            Some((from, to)) if self.steers => (
                Quat::from_rotation_arc(from, to).normalize(),
                steering.scale(self.scale, actual.length() / authored.length()),
            ),
            _ => (Quat::IDENTITY, self.scale),
        };

        let rotation = (carried * swing).normalize();
        let growth = if scale == self.scale { 1.0 } else { scale / self.scale };
        let pivot = palms[0].position.lerp(palms[1].position, share);
        let position = pivot - rotation * (held[0].lerp(held[1], share) * growth);
        let strain = twist.max(Pose::new(Vec3::ZERO, swing).angle_to(Pose::IDENTITY));
        (Placement { pose: Pose::new(position, rotation), scale }, strain)
    }
}
