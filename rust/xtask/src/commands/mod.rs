//! One module for each task.

pub mod bench;
pub mod build;
pub mod demo;
pub mod install;
pub mod lint;
pub mod package;
pub mod reference;
pub mod test;
