//! Interaction System as a Godot extension: thin nodes over `interaction-core`.
//!
//! Doc comments on registered classes and their members are written for the editor's help, in
//! its BBCode.

// Layers, lowest first. A module imports only those above it, except that the properties of a
// query and of a use have the types of two nodes.

mod sparse;

mod memo;

mod engine;

mod world;

mod editor;

mod hub;

mod resources;

mod nodes;

mod entry;
