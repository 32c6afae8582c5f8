//! The hub joins one `MultiplayerAPI`'s nodes to a core session: it ticks them and carries their traffic.
//!
//! It works by *ask, commit, tell*. Scripts and the world are asked first; the session checks the
//! answers and commits; its events are applied to the nodes at once, and their signals are queued
//! and emitted last. No borrow is held across a call into a script or a change to the engine, so
//! a handler or a predicate may call any method and free any node.

mod aim;
mod contract;
mod debug;
mod dispatch;
mod endpoint;
mod explanation;
mod focus;
mod foresight;
mod graves;
mod hands;
mod inquiry;
mod instances;
mod long_range;
pub mod monitors;
mod objection;
mod offers;
mod palms;
mod paths;
mod registry;
mod search;
mod sensing;
mod suitability;
mod targets;
mod tick;
mod tracking;
mod transport;
mod uses;

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use godot::prelude::*;
use interaction_core::scene::TargetId;
use interaction_core::search::Grid;
use interaction_core::session::Session;

pub use self::contract::*;
use self::dispatch::Dispatcher;
use self::endpoint::InteractionHub;
use self::graves::Graveyard;
pub use self::hands::Hand;
pub use self::instances::{drop_all, maintain_all, open_default};
use self::long_range::LongRange;
pub use self::objection::Blocker;
pub use self::offers::{Choice, Outlook, Usable, UseContext, expect_full_hands};
pub use self::palms::Palm;
use self::paths::Unnamed;
pub use self::registry::Member;
use self::registry::Registry;
pub use self::targets::Target;
pub use self::tick::{game_tick_length, tick_length};
pub use self::tracking::Tracked;
use self::transport::Transport;
use crate::engine::weak::WeakGd;

pub struct Hub {
    /// The node at the root of the `MultiplayerAPI`, from which paths are counted.
    root: WeakGd<Node>,
    endpoint: Cell<Option<WeakGd<InteractionHub>>>,
    session: RefCell<Session>,
    registry: Registry,
    graveyard: Graveyard,
    unnamed: Unnamed,
    dispatcher: Dispatcher,
    sensors: RefCell<Grid<TargetId>>,
    long_range: LongRange,
    /// Nodes that wake a target when they hear that they have moved.
    watchers: RefCell<Vec<WeakGd<Node3D>>>,
    /// The physics frame of the last tick.
    ticked: Cell<Option<u64>>,
    /// The last frame that has had a tick or its `_process`.
    begun: Cell<Option<u64>>,
    /// The frame for which a second drawing has been arranged.
    redraw: Cell<Option<u64>>,
    /// The targets that need updating. All others cost nothing.
    awake: RefCell<Vec<Rc<Target>>>,
    /// Those that need updating in the next tick, and not before.
    dozing: RefCell<Vec<TargetId>>,
    transport: Transport,
    debug: debug::Commands,
}

impl Hub {
    fn new(root: WeakGd<Node>) -> Self {
        Self {
            root,
            endpoint: Cell::default(),
            session: RefCell::default(),
            registry: Registry::default(),
            graveyard: Graveyard::default(),
            unnamed: Unnamed::default(),
            dispatcher: Dispatcher::default(),
            sensors: RefCell::default(),
            long_range: LongRange::default(),
            watchers: RefCell::default(),
            ticked: Cell::default(),
            begun: Cell::default(),
            redraw: Cell::default(),
            awake: RefCell::default(),
            dozing: RefCell::default(),
            transport: Transport::default(),
            debug: debug::Commands::default(),
        }
    }

    /// Runs `action` on the session. It must not call into the engine.
    pub fn session<R>(&self, action: impl FnOnce(&mut Session) -> R) -> R {
        action(&mut self.session.borrow_mut())
    }

    pub fn is_server(&self) -> bool {
        self.session(|session| session.is_host())
    }

    /// Takes in what scripts have done since the hub last ran, so that they see its result at once.
    ///
    /// It calls no handler or virtual: the signals wait for [`Self::tell`].
    pub fn catch_up(&self) {
        self.refresh_link();
        self.sweep_departures();
        self.apply_events();
    }

    /// Has a target updated from now on, until its components say that they are at rest.
    pub fn wake(&self, target: TargetId) {
        self.target(target).iter().for_each(|target| self.keep_awake(target));
    }

    pub fn wake_in_tick(&self, target: TargetId) {
        self.dozing.borrow_mut().push(target);
    }

    fn keep_awake(&self, target: &Rc<Target>) {
        if !target.awake.replace(true) {
            self.awake.borrow_mut().push(target.clone());
        }
    }
}
