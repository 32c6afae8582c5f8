//! The project settings. They are read again when a game changes them.

use std::cell::RefCell;
use std::f64::consts::TAU;

use godot::classes::XrServer;
use godot::classes::{Os, ProjectSettings};
use godot::prelude::*;
use godot::register::info::PropertyHint;
use interaction_core::math::SpeedLimits;
use interaction_core::net::protocol::Conditions;
use interaction_core::scene::Limits;

struct Setting {
    name: &'static str,
    default: f64,
    range: &'static str,
}

/// Each row is a constant, its name under `interaction_system/`, its default and its range hint.
macro_rules! settings {
    ($($constant:ident: $name:literal, $default:expr, $range:literal;)*) => {
        $(const $constant: Setting = Setting {
            name: concat!("interaction_system/", $name),
            default: $default,
            range: $range,
        };)*
        const ALL: &[Setting] = &[$($constant),*];
    };
}

settings! {
    MAX_ORIGIN_DISTANCE: "limits/max_origin_distance", 5.0, "0,20,0.01,or_greater,suffix:m";
    MIN_ACTION_INTERVAL: "limits/min_action_interval", 0.08, "0,1,0.001,or_greater,suffix:s";
    POSE_TIMEOUT: "limits/pose_timeout", 0.75, "0,5,0.01,or_greater,suffix:s";
    MAX_THROW_SPEED: "limits/max_throw_speed", 25.0, "0,100,0.1,or_greater,suffix:m/s";
    MAX_ANGULAR_SPEED: "limits/max_angular_speed", 10.0 * TAU,
        "0,7200,1,or_greater,radians_as_degrees,suffix:°/s";
    DISTANCE_TOLERANCE: "limits/distance_tolerance", 0.25, "0,2,0.01,or_greater,suffix:m";
    ANGLE_TOLERANCE: "limits/angle_tolerance", TAU / 36.0, "0,90,0.1,or_greater,radians_as_degrees";
    APPROACH_TIMEOUT: "limits/approach_timeout", 5.0, "0,30,0.1,or_greater,suffix:s";
    STREAM_BUDGET: "limits/stream_budget", 30_000.0, "1000,100000,100,or_greater,suffix:B/s";
    // Read by `InteractionXRInput`.
    HAPTIC_STRENGTH: "accessibility/haptic_strength", 1.0, "0,1,0.01";
    SIMULATED_LAG: "debug/simulated_lag", 0.0, "0,1,0.001,or_greater,suffix:s";
    SIMULATED_JITTER: "debug/simulated_jitter", 0.0, "0,0.5,0.001,or_greater,suffix:s";
    SIMULATED_LOSS: "debug/simulated_loss", 0.0, "0,1,0.01";
}

/// A setting that is on or off, and off by default.
struct Switch(&'static str);

const SKIP_HOLDS: Switch = Switch("interaction_system/accessibility/skip_holds");
const ALLOW_REMOTE_COMMANDS: Switch = Switch("interaction_system/debug/allow_remote_commands");

/// The values of all settings that the extension goes by.
#[derive(Clone, Copy)]
pub struct Settings {
    pub limits: Limits,
    pub distance_tolerance: f32,
    pub angle_tolerance: f32,
    pub stream_budget: f64,
    /// A perfect link in a release export, whatever the settings were left at.
    pub simulated_link: Conditions,
    pub skip_holds: bool,
    pub allow_remote_commands: bool,
    pub physics_has_own_thread: bool,
    pub uses_jolt: bool,
}

#[derive(Default)]
struct Cache {
    settings: Option<Settings>,
    /// The settings whose bad value has been reported.
    reported: Vec<&'static str>,
}

thread_local! {
    static CACHE: RefCell<Cache> = RefCell::default();
}

/// The settings as of the last [`refresh`] or the end of the last frame, with no engine call.
pub fn current() -> Settings {
    CACHE.with_borrow(|cache| cache.settings).unwrap_or_else(read)
}

/// As [`current`], with what a script has set just now. Godot signals that only after the frame.
pub fn refresh() -> Settings {
    if ProjectSettings::singleton().check_changed_settings_in_group("interaction_system/")
        || world_scale() != current().limits.world_scale
    {
        read()
    } else {
        current()
    }
}

fn world_scale() -> f32 {
    Some(XrServer::singleton().get_world_scale() as f32)
        .filter(|scale| scale.is_normal())
        .unwrap_or(1.0)
}

/// Has the settings read again when they are next needed.
pub fn forget() {
    CACHE.with_borrow_mut(|cache| cache.settings = None);
}

pub fn register() {
    for &Setting { name, default, range } in ALL {
        declare(name, &default.to_variant(), PropertyHint::RANGE, range);
    }
    for Switch(name) in [SKIP_HOLDS, ALLOW_REMOTE_COMMANDS] {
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
    fn is_on(&self) -> bool {
        let project = ProjectSettings::singleton();
        project.has_setting(self.0) && project.get_setting_with_override(self.0).booleanize()
    }
}

impl Setting {
    /// The value, or the default in place of one that makes no sense.
    fn get(&self) -> f64 {
        self.get_up_to(f64::MAX, "a finite number of 0 or more")
    }

    fn get_up_to(&self, most: f64, expected: &str) -> f64 {
        let project = ProjectSettings::singleton();
        if !project.has_setting(self.name) {
            return self.default;
        }
        let value = project.get_setting_with_override(self.name);
        let number =
            value.try_to::<f64>().or_else(|_| value.try_to::<i64>().map(|whole| whole as f64));
        let good = number.ok().filter(|number| (0.0..=most).contains(number));
        let reported = CACHE.with_borrow_mut(|Cache { reported, .. }| {
            let known = reported.contains(&self.name);
            reported.retain(|&name| name != self.name);
            reported.extend(good.is_none().then_some(self.name));
            known
        });
        if good.is_none() && !reported {
            let Self { name, default, .. } = self;
            godot_error!(
                "The project setting {name} must be {expected}, not {value}. Using {default}."
            );
        }
        good.unwrap_or(self.default)
    }
}

fn read() -> Settings {
    let simulated_link = || Conditions {
        lag: SIMULATED_LAG.get(),
        jitter: SIMULATED_JITTER.get(),
        loss: SIMULATED_LOSS.get(),
    };
    let settings = Settings {
        limits: Limits {
            world_scale: world_scale(),
            max_origin_distance: MAX_ORIGIN_DISTANCE.get() as f32,
            min_action_interval: MIN_ACTION_INTERVAL.get(),
            pose_timeout: POSE_TIMEOUT.get(),
            approach_timeout: APPROACH_TIMEOUT.get(),
            speed: SpeedLimits {
                linear: MAX_THROW_SPEED.get() as f32,
                angular: MAX_ANGULAR_SPEED.get() as f32,
            },
        },
        distance_tolerance: DISTANCE_TOLERANCE.get() as f32,
        angle_tolerance: ANGLE_TOLERANCE.get_up_to(TAU + 1e-4, "in radians, from 0 to 6.28") as f32,
        stream_budget: STREAM_BUDGET.get(),
        simulated_link: Os::singleton().is_debug_build().then(simulated_link).unwrap_or_default(),
        skip_holds: SKIP_HOLDS.is_on(),
        allow_remote_commands: ALLOW_REMOTE_COMMANDS.is_on(),
        physics_has_own_thread: Switch("physics/3d/run_on_separate_thread").is_on(),
        uses_jolt: ProjectSettings::singleton()
            .get_setting_with_override("physics/3d/physics_engine")
            .to_string()
            .contains("Jolt"),
    };
    CACHE.with_borrow_mut(|cache| cache.settings = Some(settings));
    settings
}
