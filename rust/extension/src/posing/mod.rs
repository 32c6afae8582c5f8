//! What an `InteractionHandModifier` reads and writes: a skeleton, the hand's grip and an item's shapes.

mod bones;
mod grip;
mod preview;
mod shapes;
mod shown_hand;

pub use bones::{Bones, RigProblem};
pub use preview::{fit_grip, preview_grip};
pub use shown_hand::{Nodes, ShownHand};
