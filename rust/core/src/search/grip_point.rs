use glam::{Quat, Vec3, Vec4};

use crate::math::Pose;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Side {
    #[default]
    Any,
    Left,
    Right,
}

impl Side {
    pub fn from_number(number: i64) -> Self {
        match number {
            1 => Self::Left,
            2 => Self::Right,
            _ => Self::Any,
        }
    }

    fn suits(self, other: Self) -> bool {
        self == other || self == Self::Any || other == Self::Any
    }
}

/// The turns after which an item is held just the same.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Symmetry {
    #[default]
    None,
    /// A half turn about the point's Y.
    Flip,
    /// Any turn about the point's Y.
    Axis,
    Sphere,
}

impl Symmetry {
    /// Which of its turns is nearest to `wanted`. `may_invert` adds those that stand the Y axis on its head.
    fn nearest(self, wanted: Quat, may_invert: bool) -> Quat {
        let about_y = |wanted: Quat| match self {
            Self::Flip if wanted.y.abs() > wanted.w.abs() => Quat::from_xyzw(0.0, 1.0, 0.0, 0.0),
            Self::Flip => Quat::IDENTITY,
            _ => Quat::from_vec4(Vec4::new(0.0, wanted.y, 0.0, wanted.w).normalize_or(Vec4::W)),
        };
        let half_turn = Quat::from_xyzw(1.0, 0.0, 0.0, 0.0);
        let (upright, inverted) =
            (about_y(wanted), half_turn * about_y(half_turn.conjugate() * wanted));
        match self {
            Self::None => Quat::IDENTITY,
            Self::Sphere => wanted,
            _ if may_invert && inverted.dot(wanted).abs() > upright.dot(wanted).abs() => inverted,
            _ => upright,
        }
    }
}

/// A hand that comes to an item. All is in world space.
#[derive(Clone, Copy, Debug)]
pub struct Reaching {
    /// What the hand reaches with: its palm, or where its ray hits.
    pub at: Vec3,
    pub palm: Quat,
    pub side: Side,
    pub touches: bool,
    pub item: Pose,
}

/// A grip point's properties, and where it is.
#[derive(Clone, Copy, Debug, Default)]
pub struct GripPointRule {
    pub anchor: Pose,
    pub radius: f32,
    pub side: Side,
    pub first_hand: bool,
    pub second_hand: bool,
    pub priority: i64,
    /// Along the anchor's Y, half of it to either side.
    pub shaft_length: f32,
    pub slides: bool,
    pub symmetry: Symmetry,
    /// Metres for each radian that the palm is turned from its seat.
    pub angle_weight: f32,
    pub mirrors: bool,
}

impl GripPointRule {
    /// Whether every hand sits on the anchor itself.
    pub fn is_plain(&self) -> bool {
        self.shaft_length == 0.0 && self.symmetry == Symmetry::None && !self.mirrors
    }

    pub fn allows(&self, side: Side, is_first: bool) -> bool {
        (self.mirrors || self.side.suits(side))
            && if is_first { self.first_hand } else { self.second_hand }
    }

    /// The anchor for one of the hands. The left's may be mirrored across the item's own X.
    pub fn anchor_for(&self, side: Side, item: Pose) -> Pose {
        if !self.mirrors || side != Side::Left {
            return self.anchor;
        }
        let Pose { position, rotation: turn } = self.anchor.relative_to(item);
        item * Pose::new(
            position.with_x(-position.x),
            Quat::from_xyzw(turn.x, -turn.y, -turn.z, turn.w),
        )
    }

    /// Where on the point the palm belongs: as near as its shaft allows, and as little turned as its symmetry does.
    pub fn seat(&self, hand: Reaching) -> Pose {
        let anchor = self.anchor_for(hand.side, hand.item);
        let wanted = Pose::new(hand.at, hand.palm).relative_to(anchor);
        let along = wanted.position.y.clamp(-self.shaft_length / 2.0, self.shaft_length / 2.0);
        anchor * Pose::new(Vec3::Y * along, self.symmetry.nearest(wanted.rotation, hand.touches))
    }
}

/// The point for a hand: of those within their radius, the highest, then the nearest and least turned.
///
/// The error has the nearest point and its distance, if only its radius rules that out.
pub fn choose_grip_point<T>(
    points: impl IntoIterator<Item = (T, GripPointRule)>,
    hand: Reaching,
) -> Result<T, Option<(T, f32)>> {
    let measured = points.into_iter().map(|(id, point)| {
        let seat = point.seat(hand);
        let distance = seat.position.distance(hand.at);
        let rank = (distance <= point.radius).then_some(point.priority);
        let turn =
            rank.map_or(0.0, |_| point.angle_weight * seat.rotation.angle_between(hand.palm));
        (id, distance, rank, distance + turn)
    });
    match measured
        .min_by(|(.., a, cost_a), (.., b, cost_b)| b.cmp(a).then(cost_a.total_cmp(cost_b)))
    {
        Some((id, _, Some(_), _)) => Ok(id),
        nearest => Err(nearest.map(|(id, distance, ..)| (id, distance))),
    }
}
