//! What hands do in a tick: aim, focus, hold and use, and send or follow their poses.

pub mod aim;
pub mod arms;
pub mod body;
mod broad_phase;
pub mod focus;
pub mod footing;
pub mod inventories;
pub mod palms;
pub mod placing;
pub mod poses;
pub mod showing;
pub mod suitability;
pub mod uses;
pub mod views;
