//! `ManipulationNode`: its properties and signals, and its methods for moving the item from code.

mod control;
mod node;
