//! Whole matches, played on the core alone.

mod hostility;
mod replication;
mod requests;
pub mod rig;
mod simulation;
mod steady;
mod streams;
mod uses;
