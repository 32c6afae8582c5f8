//! Nocking an arrow, the draw of a bow, and the shot that it gives.

use glam::{Mat3, Quat, Vec3};

use crate::math::Pose;
use crate::scene::TargetId;

/// A smaller change of the draw is rounding, and is not signalled.
const NOTICEABLE: f32 = 1e-4;

#[derive(Clone, Copy, Debug, Default)]
pub struct BowConfig {
    pub nock_radius: f32,
    pub maximum_draw: f32,
    pub maximum_lateral_offset: f32,
    pub minimum_shot_fraction: f32,
    pub full_draw_speed: f32,
    pub draw_exponent: f32,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct BowState {
    pub nocked: Option<TargetId>,
    /// An arrow that was taken off the string. It is not nocked again until its tail has left.
    pub dismissed: Option<TargetId>,
    /// The draw as last signalled.
    pub fraction: f32,
}

impl BowState {
    pub fn dismiss_arrow(&mut self) {
        self.dismissed = self.nocked.or(self.dismissed);
    }

    /// Says whether the change is worth a signal. Reaching either end of the draw always is.
    pub fn set_fraction(&mut self, fraction: f32) -> bool {
        let change = (fraction - self.fraction).abs();
        let changed = change > NOTICEABLE || (change > 0.0 && fraction.fract() == 0.0);
        if changed {
            self.fraction = fraction;
        }
        changed
    }
}

/// The middle of a string at rest, facing along the guide. None if the points give no direction.
pub fn string_pose(rest: Vec3, guide: Vec3) -> Option<Pose> {
    let back = (rest - guide).try_normalize().filter(|_| rest.distance(guide) > 1e-4)?;
    let right = Vec3::Y.cross(back).try_normalize().unwrap_or(Vec3::X);
    let axes = Mat3::from_cols(right, back.cross(right), back);
    Some(Pose::new(rest, Quat::from_mat3(&axes).normalize())).filter(|pose| pose.is_valid())
}

/// An arrow at a bow. Each `arrow` below is the pose in which the hand has the arrow.
#[derive(Clone, Copy, Debug)]
pub struct Draw {
    pub config: BowConfig,
    /// The [`string_pose`], in world space.
    pub string: Pose,
    /// The arrow's tail, in its own space.
    pub tail: Vec3,
}

impl Draw {
    fn offset(self, arrow: Pose) -> Vec3 {
        Pose::at(arrow * self.tail).relative_to(self.string).position
    }

    pub fn can_nock(self, arrow: Pose) -> bool {
        self.offset(arrow).length() <= self.config.nock_radius
    }

    /// Pulling too far back does no harm. Going too far any other way takes the arrow off.
    pub fn stays_nocked(self, arrow: Pose) -> bool {
        let offset = self.offset(arrow);
        offset.with_z(offset.z.min(0.0)).length() <= self.config.maximum_lateral_offset
    }

    /// From 0 to 1.
    pub fn fraction(self, arrow: Pose) -> f32 {
        (self.offset(arrow).z / self.config.maximum_draw).clamp(0.0, 1.0)
    }

    /// Where the string has the arrow.
    pub fn arrow_pose(self, fraction: f32) -> Pose {
        self.string * Pose::at(Vec3::Z * fraction * self.config.maximum_draw) * Pose::at(-self.tail)
    }

    /// The pose and the velocity that a released arrow leaves with. None if it just drops.
    pub fn shot(self, arrow: Pose) -> Option<(Pose, Vec3)> {
        let (config, fraction) = (self.config, self.fraction(arrow));
        let power = fraction.powf(config.draw_exponent);
        let velocity = self.string.forward() * config.full_draw_speed * power;
        (self.stays_nocked(arrow) && fraction >= config.minimum_shot_fraction && fraction > 0.0)
            .then(|| (self.arrow_pose(fraction), velocity))
    }
}
