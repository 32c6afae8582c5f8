//! The server: it validates requests and owns the truth. Single-player is a host with no clients.
//!
//! The host cannot see the world, so it decides in steps. It hands out a [`WorldQuery`]; the
//! engine answers with [`WorldFacts`]; the host checks them against the state as it is by then.
//! A grab is then [`Provisional`] until its target agrees.

mod decision;
mod feed;
mod hand;
mod input;
mod outbox;
mod query;
mod request;
mod state;
mod stowing;
mod stream_entry;
mod streams;
mod use_state;
mod uses;
mod validation;
mod value_feed;
mod viewer;

pub(crate) use self::feed::Feed;
pub use self::query::{MAX_PAWN_DRIFT, Provisional, WorldFacts, WorldQuery};
pub use self::state::Claims;
pub(crate) use self::state::Host;
