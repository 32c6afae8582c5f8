//! What peers say to each other, and how it becomes bytes.

mod allowance;
mod codec;
mod compact;
mod limits;
mod messages;
mod samples;
mod simulator;
mod snapshot;
mod terms;
mod usage;

pub use allowance::{Allowance, Rate};
pub use codec::{Channel, DecodeError, Message, Packer, Sink, append, decode};
pub use compact::CompactHandPose;
pub use limits::*;
pub use messages::*;
pub use samples::{Footing, GroundKey, HandPose, Sample, Stamp, Streamed, is_ground_path};
pub use simulator::{Conditions, DelayLine};
pub use snapshot::{Epoch, Move, Moves};
pub use terms::{Action, Phase, Rejection, ReleaseReason, require};
pub use usage::{Holding, Refusal, Reply, UseRequest, UseUpdate};

pub use crate::scene::MAX_TEXT_BYTES;
