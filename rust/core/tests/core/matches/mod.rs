//! Whole matches, played on the core alone.

mod chaos;
mod replication;
mod requests;
mod rig;
mod uses;
