//! A hand's properties, as plain data.

use glam::Vec3;

use crate::math::{Pose, SpeedLimits};
use crate::scene::{Activity, HandFacts, Limits, PawnId, PeerId};
use crate::search::Side;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Reach {
    /// A radius of 0 is a plain ray.
    Ray { distance: f32, radius: f32 },
    /// A sphere around the palm.
    Near { radius: f32 },
    /// Triggers, if the hand has any, take the place of the distance.
    Cone { distance: f32 },
}

impl Default for Reach {
    fn default() -> Self {
        Self::Near { radius: 0.0 }
    }
}

impl Reach {
    fn scaled(self, by: f32) -> Self {
        match self {
            Self::Ray { distance, radius } => {
                Self::Ray { distance: distance * by, radius: radius * by }
            }
            Self::Near { radius } => Self::Near { radius: radius * by },
            Self::Cone { distance } => Self::Cone { distance: distance * by },
        }
    }
}

/// A hand's own limits. None leaves one to the project.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct LimitOverrides {
    pub max_origin_distance: Option<f64>,
    pub min_action_interval: Option<f64>,
    pub pose_timeout: Option<f64>,
    pub max_throw_speed: Option<f64>,
    pub max_angular_speed: Option<f64>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct HandConfig {
    pub active: bool,
    /// None leaves it to the node's multiplayer authority.
    pub controller: Option<PeerId>,
    pub reach: Reach,
    /// What a near hand takes things with when it touches none.
    pub far_reach: Option<Reach>,
    /// How far an item can be pushed, whatever the search.
    pub trace_distance: f32,
    /// The whole width of the view cone.
    pub view_angle: f32,
    pub follow_camera: bool,
    pub checks_sight: bool,
    pub predicts: bool,
    pub nearby_radius: f32,
    pub use_time: f64,
    pub uses_while_holding: bool,
    pub approach_speed: f64,
    pub side: Side,
    pub collision_mask: u32,
    pub palm_offset: Pose,
    pub grab_offset: Vec3,
    /// Added to the `grab_offset` for a tool, and for what is equipped or given.
    pub equip_offset: Vec3,
    pub focus_interval: f64,
    pub pose_interval: f64,
    pub tracking_grace: f64,
    pub overrides: LimitOverrides,
    /// The world scale that the distances have been multiplied by. None is 1.
    pub world_scale: Option<f32>,
}

impl HandConfig {
    /// Whether the hand keeps a list of the targets around it.
    pub fn tracks(&self) -> bool {
        self.nearby_radius > 0.0 || matches!(self.reach, Reach::Cone { .. })
    }

    /// For a hand that is `by` times as large, as in a play area with that world scale.
    pub fn scaled(self, by: f32) -> Self {
        Self {
            reach: self.reach.scaled(by),
            far_reach: self.far_reach.map(|reach| reach.scaled(by)),
            trace_distance: self.trace_distance * by,
            nearby_radius: self.nearby_radius * by,
            approach_speed: self.approach_speed * f64::from(by),
            palm_offset: Pose::new(self.palm_offset.position * by, self.palm_offset.rotation),
            grab_offset: self.grab_offset * by,
            equip_offset: self.equip_offset * by,
            world_scale: Some(by),
            ..self
        }
    }

    pub fn scale(&self) -> f32 {
        self.world_scale.unwrap_or(1.0)
    }

    pub fn limits(&self, project: Limits) -> Limits {
        let own = self.overrides;
        let pick = |own: Option<f64>, project: f32| own.map_or(project, |own| own as f32);
        Limits {
            world_scale: self.scale(),
            max_origin_distance: pick(own.max_origin_distance, project.max_origin_distance)
                * self.scale(),
            min_action_interval: own.min_action_interval.unwrap_or(project.min_action_interval),
            pose_timeout: own.pose_timeout.unwrap_or(project.pose_timeout),
            approach_timeout: project.approach_timeout,
            speed: SpeedLimits {
                linear: pick(own.max_throw_speed, project.speed.linear) * self.scale(),
                angular: pick(own.max_angular_speed, project.speed.angular),
            },
        }
    }

    /// What the session is told of a hand whose node is as the arguments say.
    pub fn facts(
        &self,
        authority: PeerId,
        pawn: PawnId,
        activity: Activity,
        tracked: bool,
        project: Limits,
    ) -> HandFacts {
        HandFacts {
            controller: self.controller.unwrap_or(authority),
            pawn,
            activity: if self.active { activity } else { Activity::Disabled },
            limits: self.limits(project),
            tracked,
            tracking_grace: self.tracking_grace,
        }
    }
}
