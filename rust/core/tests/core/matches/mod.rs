//! Whole matches, played on the core alone.

mod hostility;
mod items;
mod pacing;
mod replication;
mod requests;
pub mod rig;
mod rules;
mod simulation;
mod steady;
mod streams;
mod switching;
mod uses;
