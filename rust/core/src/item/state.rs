//! The one state of an item, and its transitions. The same type is on the server, on the wire and
//! on clients.

use serde::{Deserialize, Serialize};

use super::grips::{Grips, is_scale};
use crate::math::Pose;
use crate::net::protocol::is_ground_path;
use crate::scene::{HandId, MAX_PATH_BYTES};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum ItemState {
    /// Physics and the game move the item.
    #[default]
    Free,
    /// Never with no grips.
    Held(Grips),
    /// The item rides on a surface, or in a dock.
    Attached(Attachment),
    /// Code moves the item, and the hands keep their grips.
    Driven { by: Driver, grips: Grips },
    /// The item turns or slides in its parent, with or without a hand on it.
    Handle(Grips),
    /// The item is put away. The ledger says where.
    Stowed,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Driver {
    /// A game's script, which runs on the server alone.
    Script,
    /// A mechanism such as a bow, which runs on every peer, so that no poses are sent.
    Mechanism,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Attachment {
    /// The surface's path from the multiplayer root. Empty while the surface has none.
    pub surface: String,
    /// A bone or a node under the surface. Empty for the surface itself.
    pub socket: String,
    /// The item's pose in the socket. Its position scales with the socket.
    pub seat: Pose,
    /// How long the item takes to ease into the seat.
    pub ease: f32,
}

/// Why an item cannot be attached or set free.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum MountError {
    #[error("the item is held")]
    Held,
    #[error("the item is a handle")]
    Handle,
    #[error("the item is a ragdoll")]
    Ragdoll,
    #[error("the item or the surface is stowed")]
    Stowed,
    #[error("the surface must be a Node3D in the tree, with a finite transform")]
    NoSurface,
    #[error("the surface has no bone or Node3D with the socket's name")]
    NoSocket,
    #[error("the surface is a part of the item, or rides on it")]
    Cycle,
    #[error(
        "the surface's path and the socket's name must each be at most {MAX_PATH_BYTES} bytes long"
    )]
    TooLong,
}

impl ItemState {
    /// The state of an item that nothing carries or drives.
    pub fn loose(grips: Grips, is_handle: bool) -> Self {
        match (is_handle, grips.is_empty()) {
            (true, _) => Self::Handle(grips),
            (false, true) => Self::Free,
            (false, false) => Self::Held(grips),
        }
    }

    pub fn is_loose(&self) -> bool {
        matches!(self, Self::Free | Self::Held(_) | Self::Handle(_))
    }

    /// None with no hand on the item.
    pub fn grips(&self) -> Option<&Grips> {
        match self {
            Self::Held(grips) | Self::Handle(grips) | Self::Driven { grips, .. } => {
                Some(grips).filter(|grips| !grips.is_empty())
            }
            Self::Free | Self::Attached(_) | Self::Stowed => None,
        }
    }

    /// With other hands on the item. A hand takes it off its surface, and leaves it to its driver.
    pub fn with_grips(&self, grips: Grips, is_handle: bool) -> Self {
        match *self {
            Self::Driven { by, .. } => Self::Driven { by, grips },
            Self::Attached(_) | Self::Stowed if grips.is_empty() => self.clone(),
            Self::Free | Self::Held(_) | Self::Handle(_) | Self::Attached(_) | Self::Stowed => {
                Self::loose(grips, is_handle)
            }
        }
    }

    /// With another driver, or with none. Either takes the item off its surface.
    pub fn with_driver(&self, driver: Option<Driver>, is_handle: bool) -> Self {
        let grips = self.grips().cloned().unwrap_or_default();
        match driver {
            Some(by) => Self::Driven { by, grips },
            None => Self::loose(grips, is_handle),
        }
    }

    /// Whether the item can be attached or set free.
    pub fn check_mountable(&self, is_handle: bool) -> Result<(), MountError> {
        match self.grips() {
            _ if is_handle => Err(MountError::Handle),
            Some(_) => Err(MountError::Held),
            None if *self == Self::Stowed => Err(MountError::Stowed),
            None => Ok(()),
        }
    }

    fn is_well_formed(&self) -> bool {
        match self {
            Self::Free | Self::Stowed => true,
            Self::Held(grips) => !grips.is_empty() && grips.is_well_formed(),
            Self::Handle(grips) | Self::Driven { grips, .. } => grips.is_well_formed(),
            Self::Attached(Attachment { surface, socket, seat, ease }) => {
                surface.len().max(socket.len()) <= MAX_PATH_BYTES
                    && seat.is_valid()
                    && ease.is_finite()
            }
        }
    }
}

/// What an item rides on, for clients.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct GroundName {
    /// From the multiplayer root.
    pub path: String,
    /// Where that was when the item came to it, for a client that does not have it.
    pub pose: Pose,
}

/// All that the server tells clients about an item, beside its streamed pose or travel. With this,
/// every peer can place the item by itself. A field that is None is as the scene has it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ItemRecord {
    pub state: ItemState,
    /// The scale factor that hands have given the item.
    pub scale: Option<f32>,
    /// The `freeze` of the server's body when free, for a client that may have to take over.
    pub frozen: Option<bool>,
    /// How far the holder of a physics item is to go over to the server's pose, from 0 to 1.
    pub lag: Option<f32>,
    /// A joint ties the held item to something that a client cannot move along, so that only physics can move it.
    pub jointed: bool,
    /// The held item does not follow the hands, and so blocks its holders.
    pub resists: bool,
    /// A handle's travel, while its stream is taken up by a driver's poses.
    pub travel: Option<f32>,
    /// A handle's pose in its parent at zero travel.
    pub rest: Option<Pose>,
    /// Where a spawned item began.
    pub start: Option<Pose>,
    pub ground: Option<Box<GroundName>>,
    /// Physics moves the ragdoll's bones, which are then streamed.
    pub is_limp: bool,
}

impl ItemRecord {
    /// Whether every peer knows all of this from its scene.
    pub fn is_as_authored(&self) -> bool {
        let Self {
            state,
            scale,
            frozen,
            lag,
            jointed,
            resists,
            travel,
            rest,
            start,
            ground,
            is_limp,
        } = self;
        state.is_loose()
            && state.grips().is_none()
            && frozen.is_none()
            && !(jointed | resists | is_limp)
            && ground.is_none()
            && scale.or(*lag).or(*travel).is_none()
            && rest.or(*start).is_none()
    }

    pub fn is_well_formed(&self) -> bool {
        self.state.is_well_formed()
            && self.scale.is_none_or(is_scale)
            && self
                .ground
                .as_ref()
                .is_none_or(|ground| is_ground_path(&ground.path) && ground.pose.is_valid())
            && [self.lag, self.travel].into_iter().flatten().all(f32::is_finite)
            && [self.rest, self.start].into_iter().flatten().all(Pose::is_valid)
    }

    /// With the hands under other ids, and without those that have none.
    pub fn with_hand_ids(&self, rename: impl Fn(HandId) -> Option<HandId>) -> Self {
        let mut grips = self.state.grips().cloned().unwrap_or_default();
        grips.retain(|grip| rename(grip.hand).map(|hand| grip.hand = hand).is_some());
        let state = self.state.with_grips(grips, matches!(self.state, ItemState::Handle(_)));
        Self { state, ground: self.ground.clone(), ..*self }
    }
}
