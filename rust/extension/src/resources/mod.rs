//! The public resources, one class a file.

mod interaction_option;
mod manipulation_profile;

pub use interaction_option::InteractionOption;
pub use manipulation_profile::ManipulationProfile;
