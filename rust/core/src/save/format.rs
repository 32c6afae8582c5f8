//! What a save holds. Every later release reads this, so a field never changes its name or its meaning.
//!
//! A field that is None is as the scene has it. Each number survives being printed with 14 digits.

use std::collections::{BTreeMap, BTreeSet};

use glam::Vec2;
use glam::{Affine3, Quat, Vec3};
use serde::{Deserialize, Serialize};

use crate::math::Pose;
use crate::shared_values::{SharedValue, SharedValues, ValueError};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Save {
    /// By their paths from the root. A player's belongings are "@1", "@2" and so on.
    pub targets: BTreeMap<String, SavedTarget>,
    /// The paths of the placed targets that the level has lost.
    pub gone: BTreeSet<String>,
    /// The root is a pawn.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub of_player: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct SavedTarget {
    /// What to make it from, if the level does not have it.
    pub scene: Option<String>,
    /// The path that a placed target has now.
    pub moved_to: Option<String>,
    /// In its parent: the three axes and then the origin. A handle's is at zero travel.
    pub transform: Option<[f32; 12]>,
    pub item: Option<SavedItem>,
    pub grab_enabled: Option<bool>,
    pub enabled: Option<bool>,
    pub state: Option<String>,
    pub values: Option<BTreeMap<String, SavedValue>>,
    /// By the ids of the options.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub uses: BTreeMap<String, SavedUses>,
    pub health: Option<f32>,
    pub locked: Option<bool>,
    /// Whether a push button that toggles is down.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub down: Option<bool>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct SavedItem {
    pub frozen: bool,
    /// Seconds until it freezes.
    pub freeze_in: Option<f32>,
    /// Linear, then angular.
    pub velocity: Option<[Vec3; 2]>,
    pub scale: Option<f32>,
    pub travel: Option<f32>,
    /// Which way a joystick tilts by its travel. None is toward its X.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub heading: Option<Vec2>,
    /// How fast a handle with mass is going.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub travel_speed: Option<f32>,
    /// A limp ragdoll's bones, by their nodes' names. Empty for one that is not limp.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bones: Option<BTreeMap<String, SavedBone>>,
    /// In world space.
    pub home: Option<SavedPose>,
    /// The dock that it goes back to when it is let go.
    pub returns_to: Option<String>,
    pub held: Option<SavedHold>,
    pub attached: Option<SavedAttachment>,
    pub slot: Option<SavedSlot>,
    /// What a held blade sticks in. The seat has its tip at the surface.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stuck: Option<SavedAttachment>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SavedHold {
    /// The item's scale factor when the offsets were measured.
    pub scale: f32,
    pub grips: Vec<SavedGrip>,
    /// Each hand holds its own point.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub by_points: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SavedGrip {
    pub hand: String,
    pub offset: SavedPose,
    pub point: Option<u32>,
    /// Where the palm sits on that point, in the item.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub seat: Option<SavedPose>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub contact: Option<SavedContact>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SavedContact {
    /// The point that the hand took in the item, and the item's rotation then.
    pub taken: SavedPose,
    pub bone: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SavedBone {
    /// In the ragdoll's own node.
    pub pose: SavedPose,
    /// Linear, then angular.
    pub velocity: [Vec3; 2],
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SavedAttachment {
    pub surface: String,
    pub socket: String,
    pub seat: SavedPose,
    /// It is a spear that sticks there.
    pub embedded: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SavedSlot {
    pub inventory: String,
    pub index: u8,
    /// How many of the inventory's items were stowed before it.
    pub order: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SavedUses {
    pub count: u32,
    /// Seconds left.
    pub cooldown: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SavedPose {
    pub position: Vec3,
    /// A quaternion: x, y, z, w.
    pub rotation: [f32; 4],
}

/// Numbers are text here, as JSON has no integers and Godot prints too few digits of a float.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum SavedValue {
    Bool(bool),
    Int(String),
    Float(String),
    String(String),
    Vector2([f32; 2]),
    Vector3([f32; 3]),
    Vector4([f32; 4]),
    Vector2i([i32; 2]),
    Vector3i([i32; 3]),
    Vector4i([i32; 4]),
    Color([f32; 4]),
}

/// A time that has not run out, as a number that does not read back as zero.
pub fn seconds_left(seconds: f64) -> f32 {
    if seconds > 0.0 { (seconds as f32).max(1e-6) } else { 0.0 }
}

impl Save {
    pub fn is_spawned(&self, path: &str) -> bool {
        self.targets.get(path).is_some_and(|target| target.scene.is_some())
    }

    /// Whether `path` leads into something that the save makes from a scene file.
    pub fn is_in_spawned(&self, path: &str) -> bool {
        is_within(path, |above| above != path && self.is_spawned(above))
    }

    /// What is gone takes its parts with it, so they need no listing.
    pub fn leave_out_lost_parts(&mut self) {
        let is_implied = |path: &&String| {
            is_within(path, |above| {
                above != *path && self.gone.contains(above) && !self.is_spawned(above)
            })
        };
        self.gone = self.gone.iter().filter(|path| !is_implied(path)).cloned().collect();
    }

    /// Whether the placed target at `path` is gone. What has been spawned in the place of one has all its parts.
    pub fn has_lost(&self, path: &str) -> bool {
        self.gone.contains(path)
            || is_within(path, |above| self.gone.contains(above) && !self.is_spawned(above))
    }
}

/// Whether `path` is one of `paths`, or is under one.
pub fn is_within(path: &str, has: impl Fn(&str) -> bool) -> bool {
    path.match_indices('/').map(|(end, _)| &path[..end]).chain([path]).any(has)
}

impl From<Pose> for SavedPose {
    fn from(pose: Pose) -> Self {
        Self { position: pose.position, rotation: pose.rotation.to_array() }
    }
}

impl From<SavedPose> for Pose {
    fn from(pose: SavedPose) -> Self {
        Self { position: pose.position, rotation: Quat::from_array(pose.rotation) }
    }
}

impl SavedTarget {
    pub fn transform(&self) -> Option<Affine3> {
        self.transform.as_ref().map(Affine3::from_cols_array)
    }

    pub fn set_values(&mut self, values: &SharedValues) {
        self.values = Some(values.iter().map(|(key, value)| (key.into(), value.into())).collect());
    }

    pub fn values(&self) -> Result<Option<SharedValues>, ValueError> {
        let Some(saved) = &self.values else { return Ok(None) };
        let mut values = SharedValues::default();
        for (key, value) in saved {
            values.set(key, Some(value.parse().ok_or_else(|| ValueError::Value(key.clone()))?))?;
        }
        Ok(Some(values))
    }
}

impl From<&SharedValue> for SavedValue {
    fn from(value: &SharedValue) -> Self {
        match *value {
            SharedValue::Bool(flag) => Self::Bool(flag),
            SharedValue::Int(number) => Self::Int(number.to_string()),
            SharedValue::Float(number) => Self::Float(format!("{number:?}")),
            SharedValue::Text(ref text) => Self::String(text.clone()),
            SharedValue::Vector2(parts) => Self::Vector2(parts),
            SharedValue::Vector3(parts) => Self::Vector3(parts),
            SharedValue::Vector4(parts) => Self::Vector4(parts),
            SharedValue::Vector2i(parts) => Self::Vector2i(parts),
            SharedValue::Vector3i(parts) => Self::Vector3i(parts),
            SharedValue::Vector4i(parts) => Self::Vector4i(parts),
            SharedValue::Color(parts) => Self::Color(parts),
        }
    }
}

impl SavedValue {
    fn parse(&self) -> Option<SharedValue> {
        Some(match *self {
            Self::Bool(flag) => SharedValue::Bool(flag),
            Self::Int(ref digits) => SharedValue::Int(digits.parse().ok()?),
            Self::Float(ref digits) => SharedValue::Float(digits.parse().ok()?),
            Self::String(ref text) => SharedValue::Text(text.clone()),
            Self::Vector2(parts) => SharedValue::Vector2(parts),
            Self::Vector3(parts) => SharedValue::Vector3(parts),
            Self::Vector4(parts) => SharedValue::Vector4(parts),
            Self::Vector2i(parts) => SharedValue::Vector2i(parts),
            Self::Vector3i(parts) => SharedValue::Vector3i(parts),
            Self::Vector4i(parts) => SharedValue::Vector4i(parts),
            Self::Color(parts) => SharedValue::Color(parts),
        })
    }
}
