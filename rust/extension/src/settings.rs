//! The project settings. They are read live, so a game may change them while it runs.

use std::cell::RefCell;
use std::f64::consts::TAU;

use godot::classes::ProjectSettings;
use godot::prelude::*;
use godot::register::info::PropertyHint;
use interaction_core::math::SpeedLimits;
use interaction_core::scene::Limits;

pub struct Setting {
    name: &'static str,
    default: f64,
    range: &'static str,
}

const MAX_ORIGIN_DISTANCE: Setting = Setting {
    name: "interaction_system/limits/max_origin_distance",
    default: 5.0,
    range: "0,20,0.01,or_greater,suffix:m",
};
const MIN_ACTION_INTERVAL: Setting = Setting {
    name: "interaction_system/limits/min_action_interval",
    default: 0.08,
    range: "0,1,0.001,or_greater,suffix:s",
};
const POSE_TIMEOUT: Setting = Setting {
    name: "interaction_system/limits/pose_timeout",
    default: 0.75,
    range: "0,5,0.01,or_greater,suffix:s",
};
const MAX_THROW_SPEED: Setting = Setting {
    name: "interaction_system/limits/max_throw_speed",
    default: 25.0,
    range: "0,100,0.1,or_greater,suffix:m/s",
};
const MAX_ANGULAR_SPEED: Setting = Setting {
    name: "interaction_system/limits/max_angular_speed",
    default: 10.0 * TAU,
    range: "0,7200,1,or_greater,radians_as_degrees,suffix:°/s",
};
pub const DISTANCE_TOLERANCE: Setting = Setting {
    name: "interaction_system/limits/distance_tolerance",
    default: 0.25,
    range: "0,2,0.01,or_greater,suffix:m",
};

const ALL: [Setting; 6] = [
    MAX_ORIGIN_DISTANCE,
    MIN_ACTION_INTERVAL,
    POSE_TIMEOUT,
    MAX_THROW_SPEED,
    MAX_ANGULAR_SPEED,
    DISTANCE_TOLERANCE,
];

thread_local! {
    /// The settings whose bad value has been reported.
    static REPORTED: RefCell<Vec<&'static str>> = const { RefCell::new(Vec::new()) };
}

pub fn register() {
    let mut project = ProjectSettings::singleton();
    for Setting { name, default, range } in ALL {
        if !project.has_setting(name) {
            project.set_setting(name, &default.to_variant());
        }
        project.set_initial_value(name, &default.to_variant());
        project.set_as_basic(name, true);
        let info = vdict! {
            "name" => name,
            "type" => VariantType::FLOAT.ord(),
            "hint" => PropertyHint::RANGE.ord(),
            "hint_string" => range,
        };
        project.add_property_info(&info);
    }
}

impl Setting {
    /// The value, or the default in place of one that makes no sense.
    pub fn get(&self) -> f64 {
        let project = ProjectSettings::singleton();
        if !project.has_setting(self.name) {
            return self.default;
        }
        let value = project.get_setting_with_override(self.name);
        let number =
            value.try_to::<f64>().or_else(|_| value.try_to::<i64>().map(|whole| whole as f64));
        let good = number.ok().filter(|number| number.is_finite() && *number >= 0.0);
        let reported = REPORTED.with_borrow_mut(|reported| {
            let known = reported.contains(&self.name);
            reported.retain(|&name| name != self.name);
            reported.extend(good.is_none().then_some(self.name));
            known
        });
        if good.is_none() && !reported {
            let Self { name, default, .. } = self;
            godot_error!(
                "The project setting {name} must be a finite number of 0 or more, not {value}. Using {default}."
            );
        }
        good.unwrap_or(self.default)
    }
}

pub fn limits() -> Limits {
    Limits {
        max_origin_distance: MAX_ORIGIN_DISTANCE.get() as f32,
        min_action_interval: MIN_ACTION_INTERVAL.get(),
        pose_timeout: POSE_TIMEOUT.get(),
        speed: SpeedLimits {
            linear: MAX_THROW_SPEED.get() as f32,
            angular: MAX_ANGULAR_SPEED.get() as f32,
        },
    }
}
