//! What the classes do in the editor alone: warnings, hidden fields and help.

pub mod cautions;
pub mod fields;
pub mod freshness;
pub mod help;
