//! What makes a save unfit to load. All of it is checked before anything is changed.

use std::fmt::Display;

use glam::Affine3;

use super::format::{Save, SavedItem, SavedPose, SavedTarget};
use crate::FastSet;
use crate::item::is_scale;
use crate::math::{Pose, pose_of};
use crate::scene::{MAX_PATH_BYTES, MAX_TEXT_BYTES};

pub const FORMAT: u64 = 1;
pub const MAX_TARGETS: usize = 100_000;
/// Of any kind, all through the data.
pub const MAX_VALUES: usize = 4_000_000;
pub const MAX_DEPTH: usize = 16;

/// Larger than any time, speed, travel or health in a game, and small enough to compute with.
const LARGEST: f32 = 1e9;
/// A message quotes no more than this of the data.
const MAX_QUOTE_BYTES: usize = 200;

/// Worded for the game's developer.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SaveError {
    #[error(
        "The data is no save: it must be the Dictionary that save_state() gave, with its \"format\". A file that is cut off reads as null."
    )]
    NoSave,
    #[error(
        "The save has format {0}, and this version of the addon reads up to {FORMAT}. Update the addon."
    )]
    Newer(u64),
    #[error(
        "The save has more than {MAX_TARGETS} targets or {MAX_VALUES} values, or a string of more than {MAX_PATH_BYTES} bytes."
    )]
    TooLarge,
    #[error("The save is nested more than {MAX_DEPTH} deep.")]
    TooDeep,
    #[error("The save is damaged at {place}: {problem}.")]
    Damaged { place: String, problem: String },
    #[error(
        "The save has been edited or cut off: its checksum does not match. To load one that you have edited, set its \"checksum\" to \"\"."
    )]
    Altered,
}

impl SaveError {
    pub fn at(place: impl Display, problem: impl Display) -> Self {
        let [place, problem] = [place.to_string(), problem.to_string()].map(|mut text| {
            text.truncate(text.floor_char_boundary(MAX_QUOTE_BYTES));
            text
        });
        Self::Damaged { place: format!("\"{place}\""), problem }
    }
}

/// Whether a path leads to one of a player's belongings, or into one.
pub fn is_belonging(path: &str) -> bool {
    path.starts_with('@')
}

/// Whether a path names a scene file of the project, and nothing else.
pub fn is_scene_path(path: &str) -> bool {
    let is_plain = |part: &str| !["", ".", ".."].contains(&part) && !part.contains([':', '\\']);
    path.strip_prefix("res://").is_some_and(|rest| rest.split('/').all(is_plain))
}

/// Whether physics can take a node with this transform.
pub fn is_transform(numbers: [f32; 12]) -> bool {
    let transform = Affine3::from_cols_array(&numbers);
    let lengths = [0, 1, 2].map(|axis| transform.matrix3.col(axis).length());
    let is_flat = transform.matrix3.determinant().abs() < 0.01 * lengths.iter().product::<f32>();
    lengths.iter().all(|length| (1e-3..1e4).contains(length))
        && !is_flat
        && pose_of(transform).is_some()
}

fn is_name(name: &str) -> bool {
    !name.is_empty() && !name.contains(['.', ':', '@', '"', '%'])
}

/// Whether a path leads to the root or under it.
fn is_inward(path: &str) -> bool {
    path == "." || path.strip_prefix('@').unwrap_or(path).split('/').all(is_name)
}

/// As [`is_inward`], for a path that may first go up.
fn is_path(path: &str) -> bool {
    path.split('/').skip_while(|&part| part == "..").all(is_name) || is_inward(path)
}

fn require(condition: bool, problem: &str) -> Result<(), String> {
    condition.then_some(()).ok_or_else(|| problem.into())
}

pub fn check(save: &Save) -> Result<(), SaveError> {
    (save.targets.len().max(save.gone.len()) <= MAX_TARGETS)
        .then_some(())
        .ok_or(SaveError::TooLarge)?;
    if let Some(path) = save.gone.iter().find(|path| !is_inward(path) || *path == ".") {
        return Err(SaveError::at("gone", format_args!("\"{path}\" is no path under the root")));
    }
    let mut taken = Taken::default();
    for (path, target) in &save.targets {
        let checked = check_target(path, target)
            .and_then(|()| target.item.iter().try_for_each(|item| taken.add(item)));
        checked.map_err(|problem| SaveError::at(format_args!("targets.{path}"), problem))?;
    }
    Ok(())
}

fn check_target(path: &str, target: &SavedTarget) -> Result<(), String> {
    require(is_inward(path), "that is no path under the root")?;
    let is_made = is_belonging(path) && !path.contains('/');
    require(
        target.scene.as_deref().map_or(!is_made, is_scene_path),
        "its scene must be a file under res://",
    )?;
    require(
        path != "." || (target.scene.is_none() && target.moved_to.is_none()),
        "the root stays where it is",
    )?;
    let is_place = |to: &str| is_inward(to) && to != "." && !is_belonging(to);
    require(
        target.moved_to.as_deref().is_none_or(is_place),
        "its moved_to is no path under the root",
    )?;
    require(
        target.transform.is_none_or(is_transform),
        "its transform must be finite, with no scale of zero",
    )?;
    let mut names = target.state.iter().chain(target.uses.keys());
    require(
        names.all(|name| name.len() <= MAX_TEXT_BYTES),
        "its state or an option's id is too long",
    )?;
    let mut amounts = target.uses.values().map(|uses| uses.cooldown).chain(target.health);
    require(
        amounts.all(is_amount),
        "its health and its cooldowns must be finite, and not negative",
    )?;
    target.values().map_err(|error| format!("in its values, {error}"))?;
    target.item.iter().try_for_each(check_item)
}

fn is_amount(number: f32) -> bool {
    (0.0..=LARGEST).contains(&number)
}

fn check_item(item: &SavedItem) -> Result<(), String> {
    let grips = || item.held.iter().flat_map(|held| &held.grips);
    let bones = || item.bones.iter().flat_map(|bones| bones.values());
    let mut poses = grips()
        .map(|grip| grip.offset)
        .chain(item.attached.iter().chain(&item.stuck).map(|it| it.seat))
        .chain(grips().filter_map(|grip| Some(grip.contact?.taken)))
        .chain(grips().filter_map(|grip| grip.seat))
        .chain(bones().map(|bone| bone.pose))
        .chain(item.home);
    require(
        poses.all(|pose: SavedPose| Pose::from(pose).is_valid()),
        "a pose must be finite, with a rotation of length 1",
    )?;
    require(
        item.scale.into_iter().chain(item.held.iter().map(|held| held.scale)).all(is_scale),
        "its scale is out of range",
    )?;
    require(
        item.heading.is_none_or(|heading| heading.is_normalized()),
        "its heading must have a length of 1",
    )?;
    let speeds = item
        .velocity
        .into_iter()
        .chain(bones().map(|bone| bone.velocity))
        .flatten()
        .flat_map(|part| part.to_array());
    let mut amounts =
        speeds.chain(item.travel).chain(item.travel_speed).map(f32::abs).chain(item.freeze_in);
    require(amounts.all(is_amount), "its velocity, travel or freeze_in is out of range")?;
    let mut paths = (item.attached.iter().chain(&item.stuck).map(|it| &it.surface))
        .chain(item.slot.iter().map(|slot| &slot.inventory))
        .chain(&item.returns_to);
    require(
        paths.all(|path| is_path(path)) && grips().all(|grip| is_inward(&grip.hand)),
        "it names a node by something that is no path",
    )?;
    require(item.held.as_ref().is_none_or(|held| !held.grips.is_empty()), "it is held by no hand")?;
    require(
        item.attached.is_none() || (item.held.is_none() && item.slot.is_none()),
        "it is attached, and also held or stowed",
    )
}

/// The hands and the slots that have an item.
#[derive(Default)]
struct Taken<'a> {
    hands: FastSet<&'a str>,
    slots: FastSet<(&'a str, u8)>,
}

impl<'a> Taken<'a> {
    fn add(&mut self, item: &'a SavedItem) -> Result<(), String> {
        let mut grips = item.held.iter().flat_map(|held| &held.grips);
        require(
            grips.all(|grip| self.hands.insert(&grip.hand)),
            "its hand holds another item too",
        )?;
        let is_own = item.slot.iter().all(|slot| self.slots.insert((&slot.inventory, slot.index)));
        require(is_own, "another item has its slot too")
    }
}
