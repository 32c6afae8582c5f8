//! The project settings. They are read live, so a game may change them while it runs.

use std::cell::RefCell;
use std::f64::consts::TAU;

use godot::classes::{Os, ProjectSettings};
use godot::prelude::*;
use godot::register::info::PropertyHint;
use interaction_core::math::SpeedLimits;
use interaction_core::net::protocol::Conditions;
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

pub const ANGLE_TOLERANCE: Setting = Setting {
    name: "interaction_system/limits/angle_tolerance",
    default: TAU / 36.0,
    range: "0,90,0.1,or_greater,radians_as_degrees",
};
const APPROACH_TIMEOUT: Setting = Setting {
    name: "interaction_system/limits/approach_timeout",
    default: 5.0,
    range: "0,30,0.1,or_greater,suffix:s",
};

pub const STREAM_BUDGET: Setting = Setting {
    name: "interaction_system/limits/stream_budget",
    default: 30_000.0,
    range: "1000,100000,100,or_greater,suffix:B/s",
};
/// Read by `InteractionXRInput`.
const HAPTIC_STRENGTH: Setting = Setting {
    name: "interaction_system/accessibility/haptic_strength",
    default: 1.0,
    range: "0,1,0.01",
};
const SIMULATED_LAG: Setting = Setting {
    name: "interaction_system/debug/simulated_lag",
    default: 0.0,
    range: "0,1,0.001,or_greater,suffix:s",
};
const SIMULATED_JITTER: Setting = Setting {
    name: "interaction_system/debug/simulated_jitter",
    default: 0.0,
    range: "0,0.5,0.001,or_greater,suffix:s",
};
const SIMULATED_LOSS: Setting =
    Setting { name: "interaction_system/debug/simulated_loss", default: 0.0, range: "0,1,0.01" };

/// A setting that is on or off, and off by default.
pub struct Switch(&'static str);

pub const SKIP_HOLDS: Switch = Switch("interaction_system/accessibility/skip_holds");
pub const ALLOW_REMOTE_COMMANDS: Switch = Switch("interaction_system/debug/allow_remote_commands");

const SWITCHES: [Switch; 2] = [SKIP_HOLDS, ALLOW_REMOTE_COMMANDS];
const ALL: [Setting; 13] = [
    MAX_ORIGIN_DISTANCE,
    MIN_ACTION_INTERVAL,
    POSE_TIMEOUT,
    MAX_THROW_SPEED,
    MAX_ANGULAR_SPEED,
    DISTANCE_TOLERANCE,
    ANGLE_TOLERANCE,
    APPROACH_TIMEOUT,
    STREAM_BUDGET,
    HAPTIC_STRENGTH,
    SIMULATED_LAG,
    SIMULATED_JITTER,
    SIMULATED_LOSS,
];

thread_local! {
    /// The settings whose bad value has been reported.
    static REPORTED: RefCell<Vec<&'static str>> = const { RefCell::new(Vec::new()) };
}

pub fn register() {
    for Setting { name, default, range } in ALL {
        declare(name, &default.to_variant(), PropertyHint::RANGE, range);
    }
    for Switch(name) in SWITCHES {
        declare(name, &false.to_variant(), PropertyHint::NONE, "");
    }
}

fn declare(name: &str, default: &Variant, hint: PropertyHint, hint_string: &str) {
    let mut project = ProjectSettings::singleton();
    if !project.has_setting(name) {
        project.set_setting(name, default);
    }
    project.set_initial_value(name, default);
    project.set_as_basic(name, true);
    let info = vdict! {
        "name" => name,
        "type" => default.get_type().ord(),
        "hint" => hint.ord(),
        "hint_string" => hint_string,
    };
    project.add_property_info(&info);
}

impl Switch {
    pub fn is_on(&self) -> bool {
        let project = ProjectSettings::singleton();
        project.has_setting(self.0) && project.get_setting_with_override(self.0).booleanize()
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

/// A perfect link in a release export, whatever the settings were left at.
pub fn simulated_link() -> Conditions {
    if !Os::singleton().is_debug_build() {
        return Conditions::default();
    }
    Conditions {
        lag: SIMULATED_LAG.get(),
        jitter: SIMULATED_JITTER.get(),
        loss: SIMULATED_LOSS.get(),
    }
}

pub fn limits() -> Limits {
    Limits {
        max_origin_distance: MAX_ORIGIN_DISTANCE.get() as f32,
        min_action_interval: MIN_ACTION_INTERVAL.get(),
        pose_timeout: POSE_TIMEOUT.get(),
        approach_timeout: APPROACH_TIMEOUT.get(),
        speed: SpeedLimits {
            linear: MAX_THROW_SPEED.get() as f32,
            angular: MAX_ANGULAR_SPEED.get() as f32,
        },
    }
}
