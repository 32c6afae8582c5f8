//! When a dock captures an item, shows it as hovering, leaves it alone or takes it back.

use glam::Vec3;
use std::mem::{replace, take};

use crate::math::Pose;
use crate::scene::TargetId;

/// How far beyond the capture radius a hand has to pull an item, before the dock takes it from that hand again.
const WITHDRAWAL: f32 = 0.03;

#[derive(Clone, Copy, Debug, Default)]
pub struct DockConfig {
    pub capture_radius: f32,
    pub alignment_tolerance: f32,
    pub snap_time: f64,
    pub return_on_drop: bool,
    pub capture_by_aim: bool,
    pub capture_while_held: bool,
    pub broadcast_events: bool,
}

/// Why a dock will not take an item, worded for the game's developer.
#[derive(Debug, PartialEq, thiserror::Error)]
pub enum DockError {
    #[error("The dock has an occupant. Take that out, or call undock().")]
    Occupied,
    #[error("The dock is locked. Set locked to false on the server.")]
    Locked,
    #[error(
        "The dock is paused or disabled, or is on an item that is stowed. Check its process_mode."
    )]
    NotRunning,
    #[error("The item is not in the group \"{0}\". Add it, or change the dock's required_group.")]
    WrongGroup(String),
    #[error(
        "The item's origin is {distance:.2} m away, and capture_radius is {radius:.2} m. Bring it nearer, or raise that."
    )]
    TooFar { distance: f32, radius: f32 },
    #[error(
        "The item is turned {:.0}° from the dock, and alignment_tolerance is {:.0}°. Turn it, or raise that.",
        angle.to_degrees(),
        tolerance.to_degrees()
    )]
    Misaligned { angle: f32, tolerance: f32 },
    #[error("The item is a handle, has an external driver, or carries the dock.")]
    CannotAttach,
    #[error(
        "Something solid lies between the item's origin and the dock. Move the dock clear of it."
    )]
    Obstructed,
}

/// A dock, and an item that it might capture.
pub struct DockFacts {
    pub locked: bool,
    pub running: bool,
    /// The required group, if the item is not in it.
    pub missing_group: Option<String>,
    pub dock: Pose,
    pub item: Pose,
    /// The hand that holds the item aims at the dock, so that it may be anywhere.
    pub is_aimed_at: bool,
}

impl DockConfig {
    /// How far a hand's ray passes from the dock, if it is aimed at that. It may miss by `tolerance`.
    pub fn aim_error(self, hand: Pose, reach: f32, dock: Vec3, tolerance: f32) -> Option<f32> {
        let Vec3 { x, y, z } = Pose::at(dock).relative_to(hand).position;
        let is_aimed = x.hypot(y) <= self.capture_radius + tolerance
            && (0.0..=reach + tolerance).contains(&-z);
        (self.capture_by_aim && is_aimed).then_some(x.hypot(y))
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct DockState {
    /// The item that is attached to the dock.
    pub occupant: Option<TargetId>,
    hovering: Option<TargetId>,
    /// The hovering item has been sensed since the last tick.
    hover_renewed: bool,
    /// An item that was undocked by anything but a hand, and its count of resets then. Capturing it
    /// again where it lies would undo the undocking.
    dismissed: Option<(TargetId, u32)>,
    /// An item that a hand is pulling out. Capturing it from the hand would never let it leave.
    withdrawn: Option<TargetId>,
}

impl DockState {
    pub fn is_open(self, locked: bool) -> bool {
        self.occupant.is_none() && !locked
    }

    /// Every check that needs no query of the world, in the order in which they are reported.
    pub fn check(self, config: DockConfig, facts: DockFacts) -> Result<(), DockError> {
        let (radius, tolerance) = (config.capture_radius, config.alignment_tolerance);
        let distance = facts.item.position.distance(facts.dock.position);
        Err(if self.occupant.is_some() {
            DockError::Occupied
        } else if facts.locked {
            DockError::Locked
        } else if !facts.running {
            DockError::NotRunning
        } else if let Some(group) = facts.missing_group {
            DockError::WrongGroup(group)
        } else if facts.is_aimed_at {
            return Ok(());
        } else if distance > radius {
            DockError::TooFar { distance, radius }
        } else if !facts.item.is_near(facts.dock, radius, tolerance) {
            DockError::Misaligned { angle: facts.item.angle_to(facts.dock), tolerance }
        } else {
            return Ok(());
        })
    }

    /// Whether a free item is captured if it fits.
    pub fn may_capture(self, item: TargetId, resets: u32) -> bool {
        self.dismissed != Some((item, resets))
    }

    /// Whether a held item is captured if it fits.
    pub fn may_take_from_hand(self, config: DockConfig, item: TargetId) -> bool {
        config.capture_while_held && self.withdrawn != Some(item)
    }

    /// Whether a held item hovers if it fits. The first to come keeps the dock.
    pub fn may_hover(self, config: DockConfig, item: TargetId, held_locally: bool) -> bool {
        (held_locally || config.broadcast_events) && self.hovering.is_none_or(|own| own == item)
    }

    /// Says whether the hovering item changed. A hover must be set again in every tick.
    pub fn set_hovering(&mut self, item: Option<TargetId>) -> bool {
        self.hover_renewed |= item.is_some();
        replace(&mut self.hovering, item) != item
    }

    /// Call once a tick. Says whether a hover ended.
    pub fn expire_hover(&mut self) -> bool {
        !take(&mut self.hover_renewed) && self.set_hovering(None)
    }

    /// The occupant has left. Says whether it is to come back when it is let go.
    pub fn undocked(
        &mut self,
        config: DockConfig,
        item: TargetId,
        resets: u32,
        held: bool,
    ) -> bool {
        self.dismissed = (!held).then_some((item, resets));
        self.withdrawn = (held && config.capture_while_held).then_some(item);
        held && config.return_on_drop
    }

    /// The item that the dock leaves alone for now.
    pub fn spared(self) -> Option<TargetId> {
        self.dismissed.map(|(item, _)| item).or(self.withdrawn)
    }

    /// Stops sparing the item once it has been grabbed or let go, has left or, with no `distance`, is gone.
    pub fn update_spared(&mut self, config: DockConfig, distance: Option<f32>, held: bool) {
        let is_within = |radius: f32| distance.is_some_and(|distance| distance <= radius);
        self.dismissed = self.dismissed.filter(|_| !held && is_within(config.capture_radius));
        self.withdrawn =
            self.withdrawn.filter(|_| held && is_within(config.capture_radius + WITHDRAWAL));
    }

    /// How long an item that asks to come back takes to ease in. None if the dock refuses it.
    pub fn return_time(self, config: DockConfig, locked: bool, reset: bool) -> Option<f64> {
        let after_drop = self.is_open(locked) && config.return_on_drop;
        if reset { Some(0.0) } else { after_drop.then_some(config.snap_time) }
    }

    pub fn needs_ticks(self) -> bool {
        self.hovering.is_some() || self.spared().is_some()
    }
}
