//! The public resources, and the objects that their scripts are given. One class a file.

mod interaction_ability;
mod interaction_condition;
mod interaction_hand_pose;
mod interaction_option;
mod interaction_query;
mod interaction_scorer;
mod interaction_use;
mod manipulation_profile;

pub use interaction_ability::InteractionAbility;
pub use interaction_condition::InteractionCondition;
pub use interaction_hand_pose::InteractionHandPose;
pub use interaction_option::{InteractionOption, Look, expect_full_hands, may_serve_full_hands};
pub use interaction_query::{InteractionQuery, Parties};
pub use interaction_scorer::InteractionScorer;
pub use interaction_use::{InteractionUse, UseCommand};
pub use manipulation_profile::{ManipulationProfile, SharedProfile};
