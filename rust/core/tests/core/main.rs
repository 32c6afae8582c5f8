//! The core's tests, as one binary so that they link once.

mod drive;
mod gear;
mod generate;
mod grip;
mod handle;
mod items;
mod ledger;
mod matches;
mod math;
mod playback;
mod profile;
mod protocol;
mod search;
mod tags;
mod throw;
mod usage;
