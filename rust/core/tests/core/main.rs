//! The core's tests, as one binary so that they link once.

mod generate;
mod ledger;
mod matches;
mod math;
mod protocol;
mod tags;
