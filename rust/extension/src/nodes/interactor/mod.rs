//! `InteractorNode`: its properties and signals, and its methods by topic.

mod adjusting;
mod methods;
mod node;
mod requests;
mod showing;
mod stowing;
mod using;

pub use node::InteractorNode;
