//! Usable targets: what each has on offer for a hand.

pub mod context;
pub mod offers;
pub mod options;
pub mod record;
pub mod values;
