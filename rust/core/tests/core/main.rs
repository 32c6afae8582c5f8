//! The core's tests, as one binary so that they link once.
#![expect(clippy::unwrap_used, reason = "a test's helpers may panic")]

mod generate;
mod ledger;
mod matches;
mod math;
mod protocol;
mod tags;
