//! A registered target: a `Node3D` and the components under it.

use std::cell::{Cell, RefCell};
use std::iter;
use std::rc::Rc;

use godot::prelude::*;
use interaction_core::ledger::Capacity;
use interaction_core::math::Pose;
use interaction_core::net::protocol::ReleaseReason;
use interaction_core::scene::{Activity, TargetId};
use interaction_core::tags::Tags;
use smallvec::SmallVec;

use super::{Attempt, Blocker, Component, Grabbable, Hand, Hub, Notice, Outlook, Site, Usable};
use crate::engine::casts::Cast;
use crate::engine::weak::WeakGd;
use crate::world::{activity, ancestors, is_doomed, pose_of};

/// More than any real scene has. A game that reparents what is attached could make a loop.
const MAX_CARRIERS: usize = 256;

type Owners = SmallVec<[WeakGd<Node>; 2]>;
type Components = SmallVec<[Rc<dyn Component>; 2]>;

pub struct Target {
    pub id: TargetId,
    pub node: WeakGd<Node3D>,
    /// The scene roots that it was placed in, innermost first. None if it was spawned.
    owners: RefCell<Owners>,
    components: RefCell<Components>,
    /// Items that have been attached to it, and may still be.
    riders: RefCell<SmallVec<[TargetId; 2]>>,
    greeted: Cell<bool>,
    /// It is in the hub's list of those to update.
    pub(super) awake: Cell<bool>,
}

fn owners_of(node: &Gd<Node3D>) -> Owners {
    iter::successors(node.get_owner(), |owner| owner.get_owner())
        .map(|owner| WeakGd::new(&owner))
        .collect()
}

impl Target {
    pub(super) fn new(id: TargetId, node: &Gd<Node3D>) -> Self {
        let owners = RefCell::new(owners_of(node));
        Self {
            id,
            node: WeakGd::new(node),
            owners,
            components: RefCell::default(),
            riders: RefCell::default(),
            greeted: Cell::new(false),
            awake: Cell::new(false),
        }
    }

    /// Whether it is a place for items, such as a dock, and nothing that a hand can point at.
    pub(super) fn is_sensor(&self) -> bool {
        self.components().iter().any(|part| part.node() == self.node)
    }

    /// A copy, so that the list can change while it is walked.
    pub fn components(&self) -> Components {
        self.components.borrow().clone()
    }

    pub(super) fn add(&self, component: Rc<dyn Component>) {
        self.components.borrow_mut().push(component);
    }

    pub(super) fn remove(&self, component: &Rc<dyn Component>) {
        self.components.borrow_mut().retain(|other| other.node() != component.node());
    }

    /// Has `rider` updated whenever this target is, for as long as it rides on anything.
    pub fn add_rider(&self, rider: TargetId) {
        let mut riders = self.riders.borrow_mut();
        if rider != self.id && !riders.contains(&rider) {
            riders.push(rider);
        }
    }

    pub fn has_riders(&self) -> bool {
        !self.riders.borrow().is_empty()
    }

    pub(super) fn riders(&self, hub: &Hub) -> SmallVec<[TargetId; 2]> {
        if !self.has_riders() {
            return SmallVec::new();
        }
        let mut riders = self.riders.take();
        riders.retain(|&mut id| hub.target(id).is_some_and(|rider| rider.carrier().is_some()));
        self.riders.replace(riders.clone());
        riders
    }

    /// Whether its scripts have had their `_ready`, and so their chance to connect signals.
    pub fn is_greeted(&self) -> bool {
        self.greeted.get()
    }

    pub(super) fn greet(&self) {
        // A level that is built in code can set a node's owner only after adding it.
        if let Some(node) = self.node.get().filter(|_| !self.greeted.replace(true)) {
            self.owners.replace(owners_of(&node));
        }
    }

    /// Whether it came with a scene, so that every peer has it in the same place.
    pub fn is_placed(&self) -> bool {
        !self.owners.borrow().is_empty()
    }

    /// If it was freed out of a scene that lives on: that scene, and how many inner ones went too.
    pub(super) fn grave(&self) -> Option<(InstanceId, u8)> {
        let is_gone = |node: WeakGd<Node>| node.get().is_none_or(is_doomed);
        let owners = self.owners.borrow();
        let freed = owners.iter().take_while(|&&owner| is_gone(owner)).count();
        let scene = owners.get(freed)?.in_tree().filter(|_| is_gone(self.node.cast()))?;
        Some((scene.instance_id(), u8::try_from(freed).ok()?))
    }

    /// Follows the server in freeing it, together with that many scene roots around it.
    pub(super) fn destroy(&self, owners: u8) {
        // A node that the game has spawned at the same path is not the one that the server freed.
        let scenes = self.owners.borrow().clone();
        let doomed = iter::once(self.node.cast()).chain(scenes.iter().copied()).nth(owners.into());
        if let Some(mut node) =
            doomed.filter(|_| scenes.len() > owners.into()).and_then(WeakGd::get)
        {
            node.queue_free();
        }
    }

    /// Whether it is outside the tree while a scene that it was placed in goes on.
    pub(super) fn is_set_aside(&self) -> bool {
        self.node.in_tree().is_none()
            && self.owners.borrow().iter().any(|owner| owner.in_tree().is_some())
    }

    pub fn pose(&self) -> Option<Pose> {
        pose_of(&*self.node.in_tree()?)
    }

    pub fn with_grabbable<R>(&self, action: impl FnOnce(&dyn Grabbable) -> R) -> Option<R> {
        let found = self
            .components
            .borrow()
            .iter()
            .find(|component| component.grabbable().is_some())
            .cloned();
        found?.grabbable().map(action)
    }

    pub fn with_usable<R>(&self, action: impl FnOnce(&dyn Usable) -> R) -> Option<R> {
        let found =
            self.components.borrow().iter().find(|component| component.usable().is_some()).cloned();
        found?.usable().map(action)
    }

    pub fn usable_node(&self) -> Option<WeakGd<Node3D>> {
        Some(self.components.borrow().iter().find(|component| component.usable().is_some())?.node())
    }

    pub fn outlook(&self) -> Option<Outlook> {
        self.with_usable(|usable| usable.outlook())?
    }

    /// Whether it has something to use that is not disabled. It may be paused.
    pub(super) fn is_usable(&self) -> bool {
        // Between two parents it has no outlook, and is paused.
        self.with_usable(|usable| usable.outlook().is_none_or(|outlook| outlook.enabled))
            == Some(true)
            && self.activities().all(|activity| activity != Activity::Disabled)
    }

    pub(super) fn is_paused(&self) -> bool {
        self.activities().any(|activity| activity == Activity::Paused)
    }

    /// Whether it is in the tree, and not about to be freed.
    pub(super) fn is_present(&self) -> bool {
        self.node.in_tree().is_some_and(|node| !is_doomed(node.up()))
    }

    pub fn tags(&self) -> Tags {
        let mut tags = Tags::default();
        self.components().iter().for_each(|component| component.add_tags(&mut tags));
        tags
    }

    pub fn capacity(&self) -> Capacity {
        self.with_grabbable(|item| item.capacity()).unwrap_or(Capacity::OneHand)
    }

    pub(super) fn hands_over(&self) -> bool {
        self.with_grabbable(|item| item.hands_over()) == Some(true)
    }

    pub(super) fn carrier(&self) -> Option<WeakGd<Node3D>> {
        self.with_grabbable(|item| item.carrier())?
    }

    pub(super) fn is_tangible(&self) -> bool {
        self.components.borrow().iter().any(|component| component.is_tangible())
    }

    pub fn is_running(&self) -> bool {
        self.activities().all(|activity| activity == Activity::Running)
    }

    /// A mechanism that the game has turned off does not turn off the item.
    fn activities(&self) -> impl Iterator<Item = Activity> {
        let tangible = self.is_tangible();
        let deciding =
            self.components().into_iter().filter(move |part| part.is_tangible() == tangible);
        deciding.filter_map(|component| Some(activity(component.node().get()?.up())))
    }

    /// Whether the target, its scripts and the hand's filter all agree to a deed. Runs scripts.
    pub(super) fn permits(&self, hand: &Hand, deed: Attempt) -> bool {
        self.consider(hand, deed).is_ok()
    }

    /// As [`permits`](Self::permits), with the reason.
    pub(super) fn consider(&self, hand: &Hand, deed: Attempt) -> Result<(), Blocker> {
        Blocker::NotOffered.unless(self.offers(deed))?;
        Blocker::NotRunning.unless(self.is_running())?;
        self.check_filter(hand)?;
        self.components().iter().try_for_each(|component| component.allows(hand, deed))?;
        // The scripts have had their chance to free it.
        Blocker::NotRunning.unless(self.is_present())
    }

    pub(super) fn offers(&self, deed: Attempt) -> bool {
        self.components.borrow().iter().any(|component| component.offers(deed))
    }

    pub(super) fn check_filter(&self, hand: &Hand) -> Result<(), Blocker> {
        let filter = hand.interactor.filter().ok_or(Blocker::NotRunning)?;
        if filter.is_empty() {
            return Ok(());
        }
        let (tags, node) = (self.tags(), self.node.get().ok_or(Blocker::NotRunning)?);
        filter.check(&tags, |group| node.is_in_group(group)).map_err(Blocker::Filtered)
    }
}

impl Site<'_> {
    pub fn notify(self, notice: &Notice) {
        self.target.components().iter().for_each(|component| component.notice(self, notice));
    }

    /// The hands on the target, primary first.
    pub fn holders(self) -> SmallVec<[Rc<Hand>; 2]> {
        let holders = self.hub.session(|session| session.holders(self.target.id));
        holders.into_iter().filter_map(|id| self.hub.hand(id)).collect()
    }

    /// Ends every grip on the target with no throw. Does nothing on a client.
    pub fn cancel_grips(self) {
        self.hub
            .session(|session| session.cancel_grips_on(self.target.id, ReleaseReason::Cancelled));
    }

    /// Cancels its grips and sends it home.
    pub fn reset(self) {
        self.cancel_grips();
        self.hub.apply_events();
        self.target.with_grabbable(|item| item.reset(self));
    }
}

impl Hub {
    /// The target that a node belongs to: the nearest one, from the node upward.
    pub fn target_of(&self, node: Gd<Node>) -> Option<Rc<Target>> {
        ancestors(node).find_map(|node| {
            self.target_at(node.instance_id()).filter(|target| target.is_tangible())
        })
    }

    /// As [`target_of`](Self::target_of), counting also targets that no hand can point at.
    pub fn any_target_of(&self, node: Gd<Node>) -> Option<Rc<Target>> {
        ancestors(node).find_map(|node| self.target_at(node.instance_id()))
    }

    /// `node` and then all that moves it: its parents, or for an attached item what that rides on.
    pub fn carriers(&self, node: Gd<Node>) -> impl Iterator<Item = Gd<Node>> {
        let next = |node: &Gd<Node>| match self
            .target_at(node.instance_id())
            .and_then(|target| target.carrier())
        {
            Some(carrier) => carrier.cast().get(),
            None => node.get_parent(),
        };
        iter::successors(Some(node), next).take(MAX_CARRIERS)
    }

    pub fn reset_all(&self) {
        for target in &self.targets() {
            // A button that resets the level is itself in use, and is to end as it would have.
            self.session(|session| {
                let lasting =
                    |&user: &_| session.active_use(user).is_some_and(|course| course.has_lasted());
                session
                    .user(target.id)
                    .filter(lasting)
                    .into_iter()
                    .for_each(|user| session.cancel_use(user));
            });
            Site { hub: self, target }.reset();
        }
    }

    pub fn sync_target(&self, target: &Target) {
        let site = Site { hub: self, target };
        if target.activities().any(|activity| activity == Activity::Disabled) {
            site.cancel_grips();
        }
        target.components().iter().for_each(|component| component.sync(site));
    }
}
