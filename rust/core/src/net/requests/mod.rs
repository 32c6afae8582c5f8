//! The hands that this peer controls: their requests, each answered once, and their tracking.

mod state;
mod use_state;
mod uses;

pub use self::state::{Pending, Requests, Unsent};

pub use self::use_state::PredictionStage;
