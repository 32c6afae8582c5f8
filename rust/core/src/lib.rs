//! The rules and math of Interaction System, with no engine, clock or I/O.
//!
//! - [`math`]: poses, the two-hand solver and throws. Metres, radians and seconds; −Z is forward.
//! - [`tags`]: hierarchical tags and the filter that a hand applies to them.
//! - [`ledger`]: who holds, reserves or uses what.
//!
//! These three are the crate's promised API. The hidden modules serve the Godot extension and
//! change with it.
#![forbid(unsafe_code)]
#![warn(missing_docs)]

pub use glam;

pub mod ledger;
pub mod math;
pub mod tags;

#[doc(hidden)]
pub mod event;
#[doc(hidden)]
pub mod gear;
#[doc(hidden)]
pub mod hand;
#[doc(hidden)]
pub mod item;
#[doc(hidden)]
pub mod moment;
#[doc(hidden)]
pub mod net;
#[doc(hidden)]
pub mod profile;
#[doc(hidden)]
pub mod rules;
#[doc(hidden)]
pub mod save;
#[doc(hidden)]
pub mod scene;
#[doc(hidden)]
pub mod search;
#[doc(hidden)]
pub mod session;
#[doc(hidden)]
pub mod shared_values;
#[doc(hidden)]
pub mod slots;
#[doc(hidden)]
pub mod usage;

/// For ids and hashes, where the standard hasher would cost more than the rest of a lookup.
#[doc(hidden)]
pub type FastMap<K, V> = rustc_hash::FxHashMap<K, V>;

#[doc(hidden)]
pub type FastSet<T> = rustc_hash::FxHashSet<T>;
