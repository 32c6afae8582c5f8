//! The item state machine, on a model of the engine.

pub mod model;
mod transitions;
