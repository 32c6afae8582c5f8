//! One streamed target or hand, which all viewers share.

use glam::Vec3;

use crate::math::Track;
use crate::net::protocol::{Move, Streamed};
use crate::scene::{HandId, PeerId, TargetId};

/// Seconds between the poses of a moving target.
pub const ROUND: f64 = 1.0 / 30.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum StreamKey {
    Target(TargetId),
    Hand(HandId),
}

/// What a stream is prioritised by. Kept small, as every viewer scans every header.
#[derive(Clone, Copy, Debug)]
pub struct StreamHeader {
    /// The flush from which the content is new, or 0 if there is nothing to send.
    pub since: u64,
    pub place: Vec3,
    /// Who holds a target, or controls a hand.
    pub owner: PeerId,
    pub bytes: f32,
    pub is_hand: bool,
}

#[derive(Debug)]
pub enum Content {
    Target {
        id: TargetId,
        moved: f64,
        change: Option<Move>,
        /// What clients have been shown, for validating what they reach for.
        shown: Track<Streamed>,
    },
    Hand {
        id: HandId,
        /// The encoded poses that came for one flush, and where the last of them starts.
        poses: Vec<u8>,
        last: usize,
    },
}

impl Content {
    pub fn key(&self) -> StreamKey {
        match *self {
            Self::Target { id, .. } => StreamKey::Target(id),
            Self::Hand { id, .. } => StreamKey::Hand(id),
        }
    }
}
