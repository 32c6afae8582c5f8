//! `InteractorNode`: its properties and signals, and its methods by topic.

mod adjusting;
mod methods;
mod node;
mod requests;
mod stowing;
mod using;

pub use node::InteractorNode;
