//! An `InteractorNode`'s properties, as the hub wants them.

use interaction_core::math::SpeedLimits;
use interaction_core::scene::{Limits, PeerId};
use interaction_core::search::Side;

use super::InteractorNode;
use crate::engine::convert::ToCore;
use crate::hub::{HandSettings, Reach};

/// Who may use the hand and within which limits. None leaves it to the tree or the project.
#[derive(Clone, Copy)]
pub struct Conduct {
    pub active: bool,
    pub controller: Option<PeerId>,
    pub tracking_grace: f64,
    /// It has tags or groups to check.
    pub filters: bool,
    pub has_view_scene: bool,
    max_origin_distance: Option<f64>,
    min_action_interval: Option<f64>,
    pose_timeout: Option<f64>,
    max_throw_speed: Option<f64>,
    max_angular_speed: Option<f64>,
}

impl Conduct {
    pub fn limits(&self, project: Limits) -> Limits {
        let pick = |own: Option<f64>, project: f32| own.map_or(project, |own| own as f32);
        Limits {
            max_origin_distance: pick(self.max_origin_distance, project.max_origin_distance),
            min_action_interval: self.min_action_interval.unwrap_or(project.min_action_interval),
            pose_timeout: self.pose_timeout.unwrap_or(project.pose_timeout),
            approach_timeout: project.approach_timeout,
            speed: SpeedLimits {
                linear: pick(self.max_throw_speed, project.speed.linear),
                angular: pick(self.max_angular_speed, project.speed.angular),
            },
        }
    }
}

impl InteractorNode {
    pub(super) fn settings(&self) -> HandSettings {
        let ray =
            Reach::Ray { distance: self.trace_distance as f32, radius: self.trace_radius as f32 };
        HandSettings {
            reach: match self.search_mode {
                Self::SEARCH_NEAR => Reach::Near { radius: self.near_radius as f32 },
                Self::SEARCH_CONE => Reach::Cone { distance: self.trace_distance as f32 },
                _ => ray,
            },
            far_reach: (self.distance_grab && self.search_mode == Self::SEARCH_NEAR).then_some(ray),
            trace_distance: self.trace_distance as f32,
            view_angle: self.interaction_angle as f32,
            follow_camera: self.follow_camera,
            predicts: self.predict_grab,
            nearby_radius: self.nearby_radius as f32,
            use_time: self.use_time,
            side: Side::from_number(self.hand),
            collision_mask: self.collision_mask as u32,
            palm_offset: self.palm_offset.to_core().unwrap_or_default(),
            grab_offset: self.grab_offset.to_core(),
            focus_interval: self.focus_update_hz.recip(),
            pose_interval: self.pose_replication_hz.recip(),
        }
    }

    pub(super) fn conduct(&self) -> Conduct {
        let set = |value: f64| Some(value).filter(|&value| value >= 0.0);
        Conduct {
            active: self.active,
            controller: Some(PeerId(self.controller_peer as i32))
                .filter(|&peer| peer != PeerId::NOBODY),
            tracking_grace: self.tracking_loss_grace,
            filters: [&self.required_tags, &self.blocked_tags, &self.required_groups]
                .iter()
                .any(|names| !names.is_empty()),
            has_view_scene: self.view_scene.is_some(),
            max_origin_distance: set(self.max_origin_distance_override),
            min_action_interval: set(self.min_action_interval_override),
            pose_timeout: set(self.pose_timeout_override),
            max_throw_speed: set(self.max_throw_speed_override),
            max_angular_speed: set(self.max_angular_speed_override),
        }
    }
}
