use glam::Vec3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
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
pub fn choose_grip_point<T>(
    points: impl IntoIterator<Item = (T, GripPointRule)>,
    at: Vec3,
    side: Side,
    first: bool,
) -> Option<T> {
    let allows = |point: &GripPointRule| {
        point.position.distance(at) <= point.radius
            && point.side.suits(side)
            && if first { point.first_hand } else { point.second_hand }
    };
    let better = |a: &GripPointRule, b: &GripPointRule| {
        b.priority
            .cmp(&a.priority)
            .then(a.position.distance(at).total_cmp(&b.position.distance(at)))
    };
    points
        .into_iter()
        .filter(|(_, point)| allows(point))
        .min_by(|(_, a), (_, b)| better(a, b))
        .map(|(id, _)| id)
}
