//! A shown hand's hold on one target: where the palm is on that, and how the hand lies there.

use glam::Affine3;
use interaction_core::hand::Fingers;
use interaction_core::hand::posing::{Bends, Freedom, Grasping, Rig, fit, lay_palm};
use interaction_core::math::scaled;
use interaction_core::search::Symmetry;

use super::shapes::solid_of;
use crate::engine::convert::scale_of;
use crate::hands::showing;
use crate::nodes::grip_point::GripPoint;
use crate::prelude::*;
use crate::records::{Hand, TargetRef};

/// A hand that slides along its item is fitted again at most this often, in seconds.
const REFIT_INTERVAL: f32 = 0.1;
/// How far it must have slid or turned for that, in metres and radians.
const REFIT_MOVE: (f32, f32) = (0.001, 0.015);

/// What a fit depends on.
#[derive(Clone, Copy)]
struct Situation {
    /// In the target.
    palm: Pose,
    /// Of the hand, then of the target.
    scales: [Vec3; 2],
    is_authored: bool,
}

impl Situation {
    fn is_like(&self, other: &Self) -> bool {
        let size = self.scales[0].y;
        self.is_authored == other.is_authored
            && self.palm.is_near(other.palm, REFIT_MOVE.0 * size, REFIT_MOVE.1)
            && self
                .scales
                .iter()
                .zip(other.scales)
                .all(|(own, other)| own.distance(other) < 0.005 * own.length())
    }
}

pub struct ShownGrip {
    pub target: TargetId,
    pub point_index: Option<u32>,
    point: Option<WeakGd<GripPoint>>,
    /// Where the hand took a target that is no item, in that target.
    taken_at: Option<Pose>,
    fitted: Option<(Situation, Grasping)>,
    since_fit: f32,
}

impl ShownGrip {
    pub fn new(cx: TargetRef, point_index: Option<u32>) -> Self {
        let point = point_index.and_then(|index| showing::point_at(cx.target, index));
        let point = point.as_ref().map(WeakGd::new);
        Self {
            target: cx.target.id,
            point_index,
            point,
            taken_at: None,
            fitted: None,
            since_fit: 0.0,
        }
    }

    /// In world space, for a target that is at `target` and a hand whose own palm is at `real`.
    pub fn palm(&mut self, cx: TargetRef, hand: &Hand, target: Pose, real: Pose) -> Pose {
        showing::palm_on(cx, hand, |_| self.point?.get()).unwrap_or_else(|| {
            target * *self.taken_at.get_or_insert_with(|| real.relative_to(target))
        })
    }

    /// For a hand of `scale` whose `palm` is on `target`, which is at `place`.
    pub fn grasping(
        &mut self,
        rig: &Rig,
        (target, place): (&Gd<Node3D>, Transform3D),
        (palm, scale): (Pose, Vec3),
        delta: f32,
        use_amount: impl FnOnce() -> f32,
    ) -> Grasping {
        let point = self.point.and_then(WeakGd::get);
        let point = point.as_ref().map(|point| point.bind());
        let authored = point.as_deref().and_then(authored_fingers);
        let now = Situation {
            palm: palm.relative_to(place.to_core().unwrap_or_default()),
            scales: [scale, scale_of(place)],
            is_authored: authored.is_some(),
        };
        self.since_fit += delta;
        self.fitted.take_if(|(then, _)| self.since_fit >= REFIT_INTERVAL && !then.is_like(&now));
        let (_, grasping) = *self.fitted.get_or_insert_with(|| {
            self.since_fit = 0.0;
            (now, grasp(rig, target, scaled(palm, scale), point.as_deref()))
        });
        let bends = authored.map(|fingers| Bends::from(fingers).pulling(use_amount()));
        Grasping { bends: bends.unwrap_or(grasping.bends), ..grasping }
    }
}

/// How a hand lies on `target`, with its hand space at `space` in the world.
pub fn grasp(
    rig: &Rig,
    target: &Gd<Node3D>,
    space: Affine3,
    point: Option<&GripPoint>,
) -> Grasping {
    let Some(fingers) = point.and_then(authored_fingers) else {
        let freedom = if point.is_some() { Freedom::Slide } else { Freedom::SlideAndTurn };
        return fit(rig, &solid_of(target, space), freedom);
    };
    let laid = point
        .filter(|point| is_central(point))
        .and_then(|_| lay_palm(rig, &solid_of(target, space)));
    Grasping { palm: laid.unwrap_or_default(), bends: fingers.into() }
}

/// Whether the point has to be in the middle of its item, and so cannot say where the palm is.
pub fn is_central(point: &GripPoint) -> bool {
    point.shaft_length > 0.0
        || point
            .sample()
            .is_some_and(|rule| matches!(rule.symmetry, Symmetry::Axis | Symmetry::Sphere))
}

fn authored_fingers(point: &GripPoint) -> Option<Fingers> {
    Some(point.hand_pose.as_ref()?.bind().fingers())
}
