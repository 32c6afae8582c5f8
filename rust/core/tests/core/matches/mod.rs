//! Whole matches, played on the core alone.

mod hostility;
mod replication;
mod requests;
mod rig;
mod simulation;
mod streams;
mod uses;
