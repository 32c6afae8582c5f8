//! The rules of using a thing: what is on offer, from where, how long it is held, and how it runs.

mod approach;
mod course;
mod hold;
mod offer;
mod sides;
mod tally;

pub use approach::stride;
pub use course::{Course, Step};
pub use hold::{Hold, is_long_enough};
pub use offer::{Interruption, Offer, Terms, pick};
pub use sides::Sides;
pub use tally::Tally;
