//! What any class needs of the engine: references, conversion, scripts, settings and errors.

pub mod casts;
pub mod convert;
pub mod report;
pub mod script;
pub mod setters;
pub mod settings;
pub mod slots;
pub mod weak;
