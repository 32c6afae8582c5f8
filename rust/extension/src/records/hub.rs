//! A hub, the targets that it serves, and the components under those.
//!
//! The three refer to each other, so they share a file. What happens to them is in the systems:
//! `hands/`, `uses/`, `items/`, `gear/` and `hub/`. No borrow is held across a call into a script
//! or a change to the engine, so a handler or a predicate may call any method and free any node.

use std::any::Any;
use std::cell::{Cell, RefCell};
use std::collections::{BTreeSet, VecDeque};
use std::rc::Weak;
use std::{iter, mem};

use godot::classes::tween::TweenPauseMode;
use godot::classes::{Engine, PhysicsBody3D, StaticBody3D};
use interaction_core::FastMap;
use interaction_core::event::{Grasp, Throw};
use interaction_core::item::update::Next;
use interaction_core::moment::Moment;
use interaction_core::net::protocol::Push;
use interaction_core::net::protocol::{ReleaseReason, Streamed, Value};
use interaction_core::rules::GripPolicy;
use interaction_core::scene::{Activity, Paths as PathPair};
use interaction_core::search::{Attempt, Grid, LongRange};
use interaction_core::session::Session;
use interaction_core::tags::Tags;
use interaction_core::usage::Step;
use smallvec::SmallVec;

use super::blocker::Blocker;
use super::grounds::Grounds;
use super::hand::Hand;
use super::interactor::InteractorRecord;
use super::link::Connection;
use super::paths::Paths;
use super::tombstones::Losses;
use crate::engine::clock::tick_length;
use crate::prelude::*;
use crate::world::{Impact, activity, ancestors, is_doomed, pose_of};

/// More than any real scene has. A game that reparents what is attached could make a loop.
const MAX_CARRIERS: usize = 256;
const SCENERY: &str = "Scenery";

/// Something that has happened to a target.
pub enum Notice<'a> {
    GripStarted {
        hand: HandId,
        first: bool,
    },
    GripEnded {
        hand: HandId,
        last: bool,
        reason: ReleaseReason,
        velocity: Velocity,
    },
    Used {
        hand: HandId,
    },
    UseStarted {
        hand: HandId,
        option: &'a str,
        is_predicted: bool,
    },
    /// This client is to show a use that it has just asked for.
    UsePredicted {
        hand: HandId,
        option: &'a str,
    },
    UseStepped(Step),
    /// A use has acted.
    Acted {
        hand: HandId,
        is_predicted: bool,
    },
    /// The hand has pushed the target in as a button, or with no `push`, has come off it.
    Pressed {
        hand: HandId,
        push: Option<Push>,
    },
    /// A target that is reserved through this one has lost its last hand.
    LinkedGripEnded {
        item: &'a Target,
    },
    /// A collision that another component has measured, and that physics may never see.
    Hit(Impact),
    /// The server's copy of a component has broadcast an event.
    Announced {
        name: &'a str,
        arguments: &'a [Value],
    },
    Focus {
        hand: WeakGd<Node3D>,
        started: bool,
    },
    /// An item has been attached to the target's own node, or has left it.
    Rider {
        item: &'a Target,
        attached: bool,
    },
    /// A free item that belongs on the target asks to be taken back, after a reset or a drop.
    ReturnRequested {
        item: &'a Target,
        reset: bool,
    },
}

/// The record of a node that gives its parent a behaviour. Only `add_tags` and `allows` may ask scripts.
pub trait Component: Any {
    fn registration(&self) -> &Registration;

    fn node(&self) -> WeakGd<Node3D> {
        self.registration().node
    }

    fn in_tree(&self) -> Option<Gd<Node3D>> {
        self.node().in_tree()
    }

    /// Whether the node is its own target, as a dock is. Otherwise its parent is the target.
    fn is_own_target(&self) -> bool {
        false
    }

    /// Whether hands can point at its target, so that the colliders under that belong to it.
    /// False for a mechanism.
    fn is_tangible(&self) -> bool {
        true
    }

    /// The component has been registered. The target's scripts may not be ready yet.
    fn enter(&self, _cx: TargetRef) {}

    /// The first tick or frame since `enter`.
    fn arrive(&self, _cx: TargetRef) {}

    /// The component is no longer registered, and must leave the target as it found it.
    fn leave(&self, _cx: TargetRef) {}

    /// The target has left with this component on it, and will not come back.
    fn end(&self, _cx: TargetRef) {}

    /// Makes the node and the session agree, in whichever direction this peer's role says.
    fn sync(&self, _cx: TargetRef) {}

    /// Runs while the target is awake, and says when to run again.
    fn update(&self, _cx: TargetRef, _moment: Moment) -> Next {
        Next::Never
    }

    /// As `update` for a mechanism, once every awake item has been placed. In a tick, physics steps next.
    /// True keeps the target awake.
    fn follow_up(&self, _cx: TargetRef, _moment: Moment) -> bool {
        false
    }

    fn notice(&self, cx: TargetRef, notice: &Notice);

    /// An awake item is within the target's sensor in this tick. True keeps it from farther sensors.
    fn sense(&self, _cx: TargetRef, _item: &Target) -> bool {
        false
    }

    /// For developers: what the sensor would do with an item that is let go now, and why.
    fn explain_sensing(&self, _cx: TargetRef, _item: &Target) -> Option<String> {
        None
    }

    /// Whether the items that are attached to the target cannot be taken.
    fn holds_riders_fast(&self) -> bool {
        false
    }

    /// Whether a hand that reaches for an attached item gets the handle that the target is on.
    fn passes_grabs_on(&self) -> bool {
        false
    }

    fn add_tags(&self, _tags: &mut Tags) {}

    /// An attempt needs every component of its target to allow it.
    fn allows(&self, _hand: &Hand, _attempt: Attempt) -> Result<(), Blocker> {
        Ok(())
    }

    fn grabbable(&self) -> Option<&dyn Grabbable> {
        None
    }
}

/// The one component of a target that hands take hold of: an item, or a script's own grab target.
pub trait Grabbable {
    fn grip_policy(&self) -> GripPolicy;

    fn is_enabled(&self) -> bool;

    /// What a hand gets that reaches for it, unless that is the target itself.
    fn stand_in(&self, _cx: TargetRef) -> Option<Rc<Target>> {
        None
    }

    /// Whether it is a part of the level even while it is held, as a wall that is climbed is.
    fn is_scenery(&self) -> bool {
        false
    }

    /// Whether it can be carried off, as a handle cannot.
    fn is_loose(&self) -> bool {
        false
    }

    /// The last word on a grab, with the hand already in the ledger. It may ask a script.
    fn accepts_grip(&self, _hand: &Hand) -> bool {
        true
    }

    /// The last word on a use by a hand that holds the target. It may ask a script.
    fn accepts_use(&self, _hand: &Hand) -> bool {
        true
    }

    /// With no `grasp`, the target is put into the hand from wherever it is.
    fn begin_grip(&self, _cx: TargetRef, _hand: HandId, _grasp: Option<Grasp>) {}

    /// Returns the velocity that the item leaves with.
    fn end_grip(&self, cx: TargetRef, hand: HandId, throw: Option<Throw>) -> Velocity;

    fn reset(&self, _cx: TargetRef) {}

    /// The grip point that a hand would get, if it reached with `at`.
    fn grip_point(&self, _cx: TargetRef, _hand: HandId, _at: Vec3) -> Option<Vec3> {
        None
    }

    /// Puts an item that rides on a surface or in this peer's hands where those have it by now.
    fn catch_up(&self, _cx: TargetRef) {}

    /// On the server: where one of its own streamed values puts the item.
    fn pose_from(&self, _streamed: Streamed) -> Option<Pose> {
        None
    }

    /// Whether the item is where it belongs for the rest of this frame, unless a hand has moved.
    fn is_placed_for_frame(&self, _cx: TargetRef) -> bool {
        false
    }

    /// The item is awake in this tick, and a sensor has taken an interest or none has.
    fn note_sensing(&self, _cx: TargetRef, _sensed: bool) {}
}

/// A component's node, and where that is registered, if anywhere.
pub struct Registration {
    pub node: WeakGd<Node3D>,
    place: Cell<Place>,
}

#[derive(Clone, Default)]
enum Place {
    /// It has never been in the tree. With the node that its target was first seen under.
    New(Option<WeakGd<Node>>),
    In(Weak<Hub>, TargetId),
    #[default]
    Out,
}

impl Registration {
    pub fn of(node: WeakGd<Node3D>) -> Self {
        Self { node, place: Cell::new(Place::New(None)) }
    }

    #[inline]
    fn place(&self) -> Place {
        let place = self.place.take();
        self.place.set(place.clone());
        place
    }

    pub fn get(&self) -> Option<(Rc<Hub>, TargetId)> {
        let Place::In(hub, id) = self.place() else { return None };
        Some((hub.upgrade()?, id))
    }

    pub fn set(&self, place: Option<(&Rc<Hub>, TargetId)>) {
        self.place.set(place.map_or(Place::Out, |(hub, id)| Place::In(Rc::downgrade(hub), id)));
    }

    /// None once the node has been in the tree. Until then, what its target was first seen under.
    pub fn first_parent(&self) -> Option<Option<WeakGd<Node>>> {
        if let Place::New(parent) = self.place() { Some(parent) } else { None }
    }

    pub fn note_first_parent(&self, parent: impl FnOnce() -> Option<Gd<Node>>) {
        if self.first_parent().is_some() {
            self.place.set(Place::New(parent().as_ref().map(WeakGd::new)));
        }
    }
}

pub type Components = SmallVec<[Rc<dyn Component>; 1]>;

/// What an attached target rides on.
pub struct Ride {
    /// This takes the place of its parent.
    pub carrier: WeakGd<Node3D>,
    /// The targets from there up to the next that rides on something itself. Each has it as a rider.
    pub targets: Vec<TargetId>,
    /// The moving bodies under the whole chain, and the pawns that hold those.
    pub bodies: Vec<WeakGd<PhysicsBody3D>>,
}

#[derive(Default)]
pub struct TargetState {
    pub components: Components,
    /// As of the last time that a component entered the tree.
    pub parent: Option<WeakGd<Node>>,
    /// The scene roots that the target was placed in, innermost first. None if it was spawned.
    pub owners: SmallVec<[WeakGd<Node>; 2]>,
    pub ride: Option<Box<Ride>>,
    /// Items that have been attached to the target, and may still be.
    pub riders: SmallVec<[TargetId; 2]>,
    /// Some component is tangible, and some is not.
    pub is_tangible: bool,
    pub has_gear: bool,
    /// The target's scripts have had their `_ready`, and so their chance to connect signals.
    pub is_ready: bool,

    /// Its node is a copy of one that we had changed.
    pub is_copy: bool,
    /// On a client: it is hidden, because the server has taken its own out of the tree.
    pub is_hidden: bool,
    /// It is shown as stowed, which on a client may be ahead of the server.
    pub is_stowed: bool,
    /// It is hidden and out of physics, as it or what it rides on is stowed.
    pub is_put_away: bool,
    /// The target is in the hub's list of those to update.
    pub is_awake: bool,
    /// It is in the hub's list of the items that ride on a ground.
    pub has_ground: bool,
}

/// A `Node3D` and the components under it.
pub struct Target {
    pub id: TargetId,
    pub node: WeakGd<Node3D>,
    /// Touched only while the node is alive. It spares a lookup and a cast.
    strong: Gd<Node3D>,
    state: RefCell<TargetState>,
}

impl Target {
    pub fn new(id: TargetId, node: Gd<Node3D>) -> Self {
        Self { id, node: WeakGd::new(&node), strong: node, state: RefCell::default() }
    }

    /// The node, until a script next runs.
    pub fn alive(&self) -> Option<&Gd<Node3D>> {
        self.node.is_alive().then_some(&self.strong)
    }

    fn in_tree(&self) -> Option<&Node3D> {
        self.alive().map(|node| &**node).filter(|node| node.is_inside_tree())
    }

    /// Runs `action` for each component. It may change the list.
    #[inline]
    pub fn for_each(&self, mut action: impl FnMut(&dyn Component)) {
        let only = self.state.borrow().components.as_array().map(|[only]: &[_; 1]| only.clone());
        match only {
            Some(only) => action(&*only),
            None => self.components().iter().for_each(|part| action(&**part)),
        }
    }

    /// Runs `action` on the target's state. It must not call into the engine.
    #[inline]
    pub fn state<R>(&self, action: impl FnOnce(&mut TargetState) -> R) -> R {
        action(&mut self.state.borrow_mut())
    }

    /// A copy, so that the list can change while it is walked.
    pub fn components(&self) -> SmallVec<[Rc<dyn Component>; 4]> {
        self.state.borrow().components.iter().cloned().collect()
    }

    /// The first component of a type.
    pub fn component<T: Component>(&self) -> Option<Rc<T>> {
        let parts = &self.state.borrow().components;
        let found = parts.iter().find(|part| <dyn Any>::is::<T>(&***part))?;
        Rc::<dyn Any>::downcast(found.clone()).ok()
    }

    pub fn with_grabbable<R>(&self, action: impl FnOnce(&dyn Grabbable) -> R) -> Option<R> {
        let found =
            self.state.borrow().components.iter().find(|part| part.grabbable().is_some()).cloned();
        found?.grabbable().map(action)
    }

    pub fn grip_policy(&self) -> GripPolicy {
        self.with_grabbable(|item| item.grip_policy()).unwrap_or(GripPolicy::ONE_HAND)
    }

    /// Whether the target is a place for items, such as a dock, and nothing that a hand can point at.
    pub fn is_sensor(&self) -> bool {
        self.state.borrow().components.iter().any(|part| part.is_own_target())
    }

    pub fn is_ready(&self) -> bool {
        self.state.borrow().is_ready
    }

    /// False if it was awake already.
    pub fn mark_awake(&self) -> bool {
        !self.state(|state| mem::replace(&mut state.is_awake, true))
    }

    pub fn add_rider(&self, item: TargetId) {
        self.state(|state| state.riders.extend((!state.riders.contains(&item)).then_some(item)));
    }

    pub fn is_tangible(&self) -> bool {
        self.state.borrow().is_tangible
    }

    /// Whether the target came with a scene, so that every peer has it in the same place.
    pub fn is_placed(&self) -> bool {
        !self.state.borrow().owners.is_empty()
    }

    pub fn carrier(&self) -> Option<WeakGd<Node3D>> {
        Some(self.state.borrow().ride.as_ref()?.carrier)
    }

    pub fn pose(&self) -> Option<Pose> {
        pose_of(self.in_tree()?)
    }

    /// Whether the target is in the tree, and not about to be freed.
    pub fn is_present(&self) -> bool {
        self.in_tree().is_some_and(|node| {
            !node.is_queued_for_deletion() && !node.get_parent().is_some_and(is_doomed)
        })
    }

    /// Whether any component that counts is in this state. A mechanism that the game has turned off
    /// does not turn off the item.
    pub fn has_activity(&self, wanted: impl Fn(Activity) -> bool) -> bool {
        let TargetState { components, is_tangible, .. } = &*self.state.borrow();
        let deciding = components.iter().filter(|part| part.is_tangible() == *is_tangible);
        let mut nodes = deciding.filter_map(|part| part.in_tree().or_else(|| part.node().get()));
        nodes.any(|node| wanted(activity(&node)))
    }

    pub fn is_running(&self) -> bool {
        !self.has_activity(|activity| activity != Activity::Running)
    }

    pub fn is_paused(&self) -> bool {
        self.has_activity(|activity| activity == Activity::Paused)
    }

    pub fn is_disabled(&self) -> bool {
        self.has_activity(|activity| activity == Activity::Disabled)
    }

    /// Asks scripts.
    pub fn tags(&self) -> Tags {
        let mut tags = Tags::default();
        self.for_each(|component| component.add_tags(&mut tags));
        tags
    }
}

/// A target together with its hub.
#[derive(Clone, Copy)]
pub struct TargetRef<'a> {
    pub hub: &'a Hub,
    pub target: &'a Target,
}

impl<'a> TargetRef<'a> {
    /// Another target of the same hub.
    pub fn with(self, target: &'a Target) -> Self {
        Self { target, ..self }
    }

    pub fn notify(self, notice: &Notice) {
        self.target.for_each(|component| component.notice(self, notice));
    }

    /// Makes the target's nodes and the session agree.
    pub fn sync(self) {
        if self.is_held() && self.target.is_disabled() {
            self.cancel_grips();
        }
        self.target.for_each(|component| component.sync(self));
    }

    pub fn is_held(self) -> bool {
        self.hub.read(|session| !session.holders(self.target.id).is_empty())
    }

    /// The hands on the target, primary first.
    pub fn holders(self) -> SmallVec<[Rc<Hand>; 2]> {
        let holders = self.hub.read(|session| session.holders(self.target.id));
        holders.into_iter().filter_map(|id| self.hub.hand(id)).collect()
    }

    pub fn user(self) -> Option<Rc<Hand>> {
        self.hub.hand(self.hub.read(|session| session.user(self.target.id))?)
    }

    /// On the server: whether the target has left the tree together with what it is under, as in a level
    /// that is kept aside. One that was taken out by itself is in a pool.
    pub fn has_left_with_parent(self) -> bool {
        let is_out = |node: &Gd<Node3D>| !node.is_inside_tree() && node.get_parent().is_some();
        self.hub.is_server() && self.target.alive().is_some_and(is_out)
    }

    /// Items are placed after the game has moved what carries them. This is for a search in between.
    pub fn catch_up_with_carriers(self) {
        let carriers =
            self.target.node.cast().in_tree().into_iter().flat_map(|node| self.hub.carriers(node));
        let targets: SmallVec<[_; 2]> =
            carriers.filter_map(|node| self.hub.target_at(node.instance_id_unchecked())).collect();
        for target in targets.iter().rev() {
            target.with_grabbable(|item| item.catch_up(self.with(target)));
        }
    }

    /// Ends every grip on the target with no throw. Does nothing on a client.
    pub fn cancel_grips(self) {
        self.hub
            .session(|session| session.cancel_grips_on(self.target.id, ReleaseReason::Cancelled));
    }
}

/// Either kind of node that registers.
#[derive(Clone)]
pub enum Member {
    Component(Rc<dyn Component>),
    Interactor(Rc<InteractorRecord>),
}

pub struct SetAside {
    pub target: Rc<Target>,
    pub paths: PathPair,
    /// The last of its components to have left, which is freed when the target is.
    pub component: Rc<dyn Component>,
}

#[derive(Default)]
pub struct Registry {
    pub targets: FastMap<TargetId, Rc<Target>>,
    pub targets_by_node: FastMap<InstanceId, Rc<Target>>,
    pub hands: FastMap<HandId, Rc<Hand>>,
    pub hands_by_node: FastMap<InstanceId, Rc<Hand>>,
    /// In order of their ids, and replaced as a whole, so that it can be walked while it changes.
    pub all_hands: Rc<[Rc<Hand>]>,
    /// Those that hold or use something, or have asked to. Only these are followed in every tick.
    pub busy_hands: Rc<[Rc<Hand>]>,
    pub arrivals: Vec<Member>,
    /// Each with the frame in which it left the tree.
    pub departures: Vec<(Member, u64)>,
    /// The targets that are out of the tree, by their nodes, and those nodes by one component each.
    pub set_aside: FastMap<InstanceId, SetAside>,
    pub set_aside_by_component: FastMap<InstanceId, InstanceId>,
    /// Those of them that have been freed since the last tick.
    pub freed_aside: Vec<InstanceId>,
    pub losses: Losses,
    pub paths: Paths,
    pub sensors: Grid<TargetId>,
    pub has_had_sensors: bool,
    /// Where a moving item wakes each of them.
    pub handles_with_mass: Grid<TargetId>,
    pub has_had_inventories: bool,
    /// The inventories that hands can reach into, with room for how far those move in a tick.
    pub pouches: Grid<TargetId>,
    /// Around the face of each push button.
    pub buttons: Grid<TargetId>,
    /// The open docks that a hand can aim at.
    pub aim_docks: BTreeSet<TargetId>,
    /// The ragdoll that each streamed bone belongs to.
    pub bones: FastMap<TargetId, TargetId>,
}

/// What is to be done, and when.
#[derive(Default)]
pub struct Schedule {
    pub endpoint: Option<WeakGd<Node>>,
    /// The targets that need updating. All others cost nothing.
    pub awake: Vec<Rc<Target>>,
    /// Those that need updating in the next tick or the next frame, and not before.
    pub wake_next_tick: Vec<Rc<Target>>,
    pub wake_next_frame: Vec<Rc<Target>>,
    /// Those to sync with the next events.
    pub stale: Vec<TargetId>,
    /// Nodes that wake a target when they hear that they have moved.
    pub watchers: Vec<WeakGd<Node3D>>,
    /// Signals and other calls into scripts, waiting until that is safe.
    pub calls: VecDeque<Box<dyn FnOnce()>>,
    /// The physics frame of the last tick.
    pub ticked: Option<u64>,
    /// The last frame that has had a tick or its `_process`.
    pub begun: Option<u64>,
    pub rounds_without_broad_phase: u8,
    /// The last pass was online, and so may have moved other peers' hands.
    pub follows_hands: bool,
    /// A frame has been drawn since the last tick.
    pub is_drawn: bool,
    /// While items are being placed: the transform of a parent that has been read since anything moved.
    pub known_parent: Option<Option<(WeakGd<Node3D>, Transform3D)>>,
    /// The frame for which a second drawing has been arranged.
    pub redraw: Option<u64>,
    /// Counts the frames while the hub has no node and no connection, and skips its ticks.
    pub dormant_frames: Option<u32>,
}

/// Which loops are running further up the stack.
#[derive(Default)]
pub struct Loops {
    pub applies_events: Cell<bool>,
    pub emits_signals: Cell<bool>,
}

/// Joins the nodes of one `MultiplayerAPI` to a core session.
pub struct Hub {
    /// The node at the root of the `MultiplayerAPI`, from which paths are counted.
    pub root: WeakGd<Node>,
    /// Registers a node with whichever hub serves it now.
    pub register: fn(&Member),
    pub registry: RefCell<Registry>,
    pub schedule: RefCell<Schedule>,
    pub connection: RefCell<Connection>,
    pub long_range: RefCell<LongRange>,
    pub grounds: RefCell<Grounds>,
    pub loops: Loops,
    session: RefCell<Session>,
}

thread_local! {
    static HUBS: RefCell<Vec<Rc<Hub>>> = const { RefCell::new(Vec::new()) };
}

/// Runs `action` on the list of all hubs. It must not call a script.
pub fn with_hubs<R>(action: impl FnOnce(&mut Vec<Rc<Hub>>) -> R) -> R {
    HUBS.with_borrow_mut(action)
}

pub fn all_hubs() -> SmallVec<[Rc<Hub>; 2]> {
    with_hubs(|hubs| hubs.iter().cloned().collect())
}

impl Hub {
    pub fn new(root: WeakGd<Node>, register: fn(&Member)) -> Self {
        let (registry, schedule, connection, long_range, grounds, loops, session) =
            Default::default();
        Self { root, register, registry, schedule, connection, long_range, grounds, loops, session }
    }

    /// The hub that an `InteractorNode` is registered with, and its hand there.
    pub fn of_hand(node: InstanceId) -> Option<(Rc<Self>, Rc<Hand>)> {
        let hand_in = |hub: &Rc<Self>| hub.registry.borrow().hands_by_node.get(&node).cloned();
        with_hubs(|hubs| hubs.iter().find_map(|hub| hand_in(hub).map(|hand| (hub.clone(), hand))))
    }

    /// Runs `action` on the session. It must not call into the engine.
    #[inline]
    pub fn session<R>(&self, action: impl FnOnce(&mut Session) -> R) -> R {
        action(&mut self.session.borrow_mut())
    }

    /// As [`session`](Self::session), for an `action` that may read the engine and the session again.
    #[inline]
    pub fn read<R>(&self, action: impl FnOnce(&Session) -> R) -> R {
        action(&self.session.borrow())
    }

    pub fn is_server(&self) -> bool {
        self.read(Session::is_host)
    }

    pub fn is_online(&self) -> bool {
        self.read(Session::is_online)
    }

    /// Whether this peer controls the hand.
    pub fn is_local(&self, hand: &Hand) -> bool {
        self.read(|session| session.is_local(hand.id))
    }

    /// The present, in the tick or the frame that is running.
    pub fn moment(&self) -> Moment {
        let engine = Engine::singleton();
        let drawn = !engine.is_in_physics_frame();
        let ticks_ahead = match self.schedule.borrow().ticked {
            _ if drawn => engine.get_physics_interpolation_fraction(),
            // The game's own nodes have their tick before the hub.
            ticked => f64::from(u8::from(ticked != Some(engine.get_physics_frames()))),
        };
        let ahead = if ticks_ahead == 0.0 { 0.0 } else { ticks_ahead * tick_length() };
        Moment { time: self.read(Session::now) + ahead, drawn }
    }

    /// Whether the coming frame has had neither a tick nor its `_process`. Input arrives then.
    pub fn is_between_frames(&self) -> bool {
        self.schedule.borrow().begun != Some(Engine::singleton().get_process_frames())
    }

    pub fn target(&self, id: TargetId) -> Option<Rc<Target>> {
        self.registry.borrow().targets.get(&id).cloned()
    }

    /// The target whose own node this is.
    pub fn target_at(&self, node: InstanceId) -> Option<Rc<Target>> {
        self.registry.borrow().targets_by_node.get(&node).cloned()
    }

    /// The target that a node belongs to: the nearest one, from the node upward.
    pub fn target_of(&self, node: Gd<Node>) -> Option<Rc<Target>> {
        ancestors(node).find_map(|node| {
            self.target_at(node.instance_id_unchecked()).filter(|target| target.is_tangible())
        })
    }

    /// What a hand gets that reaches for `target`: the lock for a key in it, or the gun for its pump.
    pub fn target_for_hand(&self, target: Rc<Target>) -> Rc<Target> {
        target
            .with_grabbable(|item| item.stand_in(TargetRef { hub: self, target: &target }))
            .flatten()
            .unwrap_or(target)
    }

    /// The nearest target that `part` is under, or rides on.
    pub fn whole_of(&self, part: &Target) -> Option<Rc<Target>> {
        let mut above = self.carriers(part.node.cast().get()?).skip(1);
        above.find_map(|node| {
            self.target_at(node.instance_id_unchecked()).filter(|whole| whole.is_tangible())
        })
    }

    /// As [`target_of`](Self::target_of), counting also targets that no hand can point at.
    pub fn any_target_of(&self, node: Gd<Node>) -> Option<Rc<Target>> {
        ancestors(node).find_map(|node| self.target_at(node.instance_id_unchecked()))
    }

    /// In order of their ids.
    pub fn targets(&self) -> Vec<Rc<Target>> {
        let mut targets: Vec<_> = self.registry.borrow().targets.values().cloned().collect();
        targets.sort_unstable_by_key(|target| target.id);
        targets
    }

    pub fn hand(&self, id: HandId) -> Option<Rc<Hand>> {
        self.registry.borrow().hands.get(&id).cloned()
    }

    pub fn hands(&self) -> Rc<[Rc<Hand>]> {
        self.registry.borrow().all_hands.clone()
    }

    pub fn busy_hands(&self) -> Rc<[Rc<Hand>]> {
        self.registry.borrow().busy_hands.clone()
    }

    pub fn mark_busy(&self, hand: &Rc<Hand>) {
        let busy = &mut self.registry.borrow_mut().busy_hands;
        if let Err(place) = busy.binary_search_by_key(&hand.id, |other| other.id) {
            *busy = busy[..place].iter().chain([hand]).chain(&busy[place..]).cloned().collect();
        }
    }

    /// What the server has confirmed to be in the hand.
    pub fn held_by(&self, hand: &Hand) -> Option<Rc<Target>> {
        self.target(self.read(|session| session.held_by(hand.id))?)
    }

    pub fn is_held_by_pawn_of(&self, hand: &Hand, target: &Target) -> bool {
        TargetRef { hub: self, target }.holders().iter().any(|holder| holder.shares_pawn_with(hand))
    }

    /// Only the hands that this peer controls have a focus.
    pub fn is_focused(&self, target: TargetId) -> bool {
        self.hands().iter().any(|hand| hand.focus() == Some(target))
    }

    /// `node` and then all that moves it: its parents, or for an attached item what that rides on.
    pub fn carriers(&self, node: Gd<Node>) -> impl Iterator<Item = Gd<Node>> {
        let carrier_of = |node: &Gd<Node>| self.target_at(node.instance_id_unchecked())?.carrier();
        let next = move |node: &Gd<Node>| {
            carrier_of(node).map_or_else(|| node.get_parent(), |carrier| carrier.cast().get())
        };
        iter::successors(Some(node), next).take(MAX_CARRIERS)
    }

    /// Adds what rides on the `carriers`, and on that in turn, if `is_new` says so.
    pub fn add_riders(
        &self,
        carriers: &mut Vec<Rc<Target>>,
        mut is_new: impl FnMut(&Target) -> bool,
    ) {
        let mut next = 0;
        while let Some(carrier) = carriers.get(next) {
            next += 1;
            if carrier.state(|state| state.riders.is_empty()) {
                continue;
            }
            let mut riders = carrier.state(|state| mem::take(&mut state.riders));
            let rides = |rider: Rc<Target>| {
                rider.state(|state| {
                    state.ride.as_ref().is_some_and(|ride| ride.targets.contains(&carrier.id))
                })
            };
            riders.retain(|&mut id| self.target(id).is_some_and(rides));
            carrier.state(|state| state.riders.clone_from(&riders));
            let riders = riders.into_iter().filter_map(|id| self.target(id));
            carriers.extend(riders.filter(|rider| is_new(rider)));
        }
    }

    /// Whether the node is, is under or rides on an item that is stowed.
    pub fn is_put_away(&self, node: Gd<Node>) -> bool {
        let mut above =
            self.carriers(node).filter_map(|node| self.target_at(node.instance_id_unchecked()));
        self.registry.borrow().has_had_inventories
            && above.any(|target| target.state(|state| state.is_put_away))
    }

    /// As [`carriers`](Self::carriers), going on from a stowed or equipped item to its inventory.
    pub fn keepers(&self, node: Gd<Node>) -> impl Iterator<Item = Gd<Node>> {
        let next = move |node: &Gd<Node>| {
            let Some(target) = self.target_at(node.instance_id_unchecked()) else {
                return node.get_parent();
            };
            let inventory = self
                .read(|session| session.stowage(target.id))
                .and_then(|it| self.target(it.slot.inventory));
            let keeper = inventory.map(|inventory| inventory.node).or(target.carrier());
            keeper.map_or_else(|| node.get_parent(), |keeper| keeper.cast().get())
        };
        iter::successors(Some(node), next).take(MAX_CARRIERS)
    }

    /// Whether `part` is `whole`, is under it or rides on it.
    pub fn moves(&self, whole: &Target, part: &Target) -> bool {
        part.node
            .cast()
            .get()
            .is_some_and(|node| self.carriers(node).any(|node| whole.node.is(&node)))
    }

    /// Whether the hand is under the target, or under something that rides on it.
    pub fn carries(&self, target: &Target, hand: &Hand) -> bool {
        let lookup = &mut *hand.interactor.lookup.borrow_mut();
        let nearest = lookup.lineage().iter().find_map(|&node| self.target_at(node));
        let above = nearest.and_then(|above| above.node.cast().get());
        above.is_some_and(|above| self.carriers(above).any(|node| target.node.is(&node)))
    }

    /// Whether the target is on the hand's pawn, or on something that the pawn holds.
    pub fn travels_with(&self, hand: &Hand, target: &Target) -> bool {
        target.node.cast().get().is_some_and(|node| self.moves_with(hand, node))
    }

    /// As [`travels_with`](Self::travels_with), for any node.
    pub fn moves_with(&self, hand: &Hand, node: Gd<Node>) -> bool {
        let pawn = hand.facts().map(|facts| facts.pawn.0);
        let is_held = |carrier: Rc<Target>| {
            self.is_held_by_pawn_of(hand, &carrier)
                && carrier.with_grabbable(|it| it.is_scenery()) != Some(true)
        };
        let mut ids = self.carriers(node).map(|node| node.instance_id_unchecked());
        ids.any(|node| Some(node.to_i64()) == pawn || self.target_at(node).is_some_and(is_held))
    }

    /// A node's path from the multiplayer root. `node` must be in the tree.
    pub fn path_to(&self, node: &Gd<Node3D>) -> String {
        GString::from(&self.root.get().map(|root| root.get_path_to(node)).unwrap_or_default())
            .to_string()
    }

    pub fn node_at(&self, path: &str) -> Option<Gd<Node3D>> {
        match path.strip_prefix("InteractionHub/") {
            Some(SCENERY) => self.scenery(),
            _ => self.root.in_tree()?.get_node_or_null(path)?.as_a(),
        }
    }

    /// Sets the centre and radius within which a target senses items. Says whether that changed.
    pub fn set_sensor(&self, target: TargetId, sphere: Option<(Vec3, f32)>) -> bool {
        self.registry.borrow_mut().sensors.set(target, sphere)
    }

    /// Has a target updated from now on, until its components say that they are at rest.
    pub fn wake(&self, target: TargetId) {
        if let Some(target) = self.registry.borrow().targets.get(&target) {
            self.keep_awake(target);
        }
    }

    pub fn keep_awake(&self, target: &Rc<Target>) {
        if target.mark_awake() {
            self.schedule.borrow_mut().awake.push(target.clone());
        }
    }

    pub fn schedule(&self, target: &Rc<Target>, next: Next) {
        match next {
            Next::Always => self.keep_awake(target),
            Next::Frame => self.schedule.borrow_mut().wake_next_frame.push(target.clone()),
            Next::Tick => self.schedule.borrow_mut().wake_next_tick.push(target.clone()),
            Next::Never => {}
        }
    }

    /// Has a target synced with the next events, for callers that the engine is in the middle of.
    pub fn sync_later(&self, target: TargetId) {
        self.schedule.borrow_mut().stale.push(target);
    }

    /// Queues a call into a script, to be made when signals are next emitted.
    pub fn later(&self, call: impl FnOnce() + 'static) {
        self.schedule.borrow_mut().calls.push_back(Box::new(call));
    }

    /// Puts the calls that `action` queues before those that are waiting.
    pub fn queue_first(&self, action: impl FnOnce()) {
        let mut waiting = mem::take(&mut self.schedule.borrow_mut().calls);
        action();
        self.schedule.borrow_mut().calls.append(&mut waiting);
    }

    /// Queues a signal. Its arguments are made last, so that a node freed meanwhile becomes null.
    pub fn emit(
        &self,
        emitter: WeakGd<Node3D>,
        name: &'static str,
        arguments: impl FnOnce() -> Vec<Variant> + 'static,
    ) {
        self.later(move || {
            if let Some(mut emitter) = emitter.get() {
                emitter.emit_signal(name, &arguments());
            }
        });
    }

    pub fn endpoint(&self) -> Option<Gd<Node>> {
        self.schedule.borrow().endpoint?.in_tree()
    }

    /// The node that a collider goes by. One made on the physics server goes by a body with no shape
    /// that all peers have, at the world's origin.
    pub fn node_for(&self, collider: Option<WeakGd<Node>>) -> Option<Gd<Node3D>> {
        collider.and_then(|node| node.cast().get()).or_else(|| self.scenery())
    }

    fn scenery(&self) -> Option<Gd<Node3D>> {
        let mut endpoint = self.endpoint()?;
        endpoint.try_get_node_as(SCENERY).or_else(|| {
            let mut scenery = StaticBody3D::new_alloc();
            scenery.set_name(SCENERY);
            endpoint.add_child(&scenery);
            Some(scenery.upcast())
        })
    }

    /// Has the awake items placed once more at the very end of this frame.
    ///
    /// Tweens, skeletons and remote transforms move things after every `_process`. The newest tween
    /// runs after all of them, and before the transforms go to the renderer.
    pub fn draw_again(&self) {
        let engine = Engine::singleton();
        let frame = engine.get_process_frames();
        if !engine.is_in_physics_frame()
            && self.schedule.borrow_mut().redraw.replace(frame) != Some(frame)
            && let Some(mut endpoint) = self.endpoint()
        {
            let mut last = endpoint.create_tween();
            last.set_pause_mode(TweenPauseMode::PROCESS);
            last.tween_callback(&endpoint.callable("draw"));
        }
    }
}
