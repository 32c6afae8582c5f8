//! Interaction System as a Godot extension: thin nodes over `interaction-core`.
//!
//! Doc comments on registered classes and their members are written for the editor's help, in
//! its BBCode. docs/contributing/architecture.md says what each module is for.

mod editor;
mod engine;
mod entry;
mod explain;
mod gear;
mod ground;
mod hands;
mod hub;
mod interactable;
mod items;
mod nodes;
mod posing;
mod prelude;
mod records;
mod requests;
mod resources;
mod saving;
mod search;
mod uses;
mod world;
