//! The core's tests, as one binary so that they link once.

mod arm;
mod carry;
mod clearance;
mod drive;
mod frame;
mod gear;
mod generate;
mod grip;
mod grip_points;
mod handle;
mod items;
mod ledger;
mod locks;
mod matches;
mod math;
mod playback;
mod posing;
mod profile;
mod protocol;
mod save;
mod search;
mod shared_values;
mod swing;
mod tags;
mod throw;
mod usage;
