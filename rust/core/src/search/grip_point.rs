use glam::Vec3;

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

/// A grip point that no other hand has taken.
#[derive(Clone, Copy, Debug)]
pub struct GripPointRule {
    pub position: Vec3,
    pub radius: f32,
    pub side: Side,
    pub first_hand: bool,
    pub second_hand: bool,
    pub priority: i64,
}

/// The point for a hand that reaches to `at`: of those that allow it, the highest, then the nearest.
///
/// The error has the nearest point that only its radius rules out, if there is one.
pub fn choose_grip_point<T>(
    points: impl IntoIterator<Item = (T, GripPointRule)>,
    at: Vec3,
    side: Side,
    first: bool,
) -> Result<T, Option<(T, GripPointRule)>> {
    let allows = |point: &GripPointRule| {
        point.side.suits(side) && if first { point.first_hand } else { point.second_hand }
    };
    let distance = |point: &GripPointRule| point.position.distance(at);
    let rank = |point: &GripPointRule| (distance(point) <= point.radius).then_some(point.priority);
    let best = points
        .into_iter()
        .filter(|(_, point)| allows(point))
        .min_by(|(_, a), (_, b)| rank(b).cmp(&rank(a)).then(distance(a).total_cmp(&distance(b))));
    match best {
        Some((id, point)) if rank(&point).is_some() => Ok(id),
        nearest => Err(nearest),
    }
}

/// The point for a hand that is given the item: of those that allow it, the highest, then the first.
pub fn best_grip_point<T>(
    points: impl IntoIterator<Item = (T, GripPointRule)>,
    side: Side,
) -> Option<T> {
    let allowed =
        points.into_iter().filter(|(_, point)| point.first_hand && point.side.suits(side));
    allowed.min_by_key(|(_, point)| std::cmp::Reverse(point.priority)).map(|(id, _)| id)
}
