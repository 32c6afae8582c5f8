//! What any class needs of the engine: references, conversion, scripts, settings and errors.

pub mod argument;
pub mod by_name;
pub mod casts;
pub mod clock;
pub mod convert;
pub mod kept;
pub mod report;
pub mod script;
pub mod setters;
pub mod settings;
pub mod shared;
pub mod slots;
pub mod weak;

pub use casts::Cast;
pub use convert::{ToCore, ToEngine};
pub use kept::KeptNode;
pub use weak::WeakGd;
