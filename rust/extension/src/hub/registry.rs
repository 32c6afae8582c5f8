//! Nodes coming and going. One that is back in the tree within a frame has never left.

use std::cell::RefCell;
use std::rc::Rc;

use godot::classes::Engine;
use godot::prelude::*;
use interaction_core::FastMap;
use interaction_core::scene::{HandId, TargetId};

use super::{Component, Hand, HandNotice, Hub, Interactor, Site, Target};
use crate::engine::casts::Cast;
use crate::engine::settings;
use crate::engine::weak::WeakGd;
use crate::world::DoomCheck;

/// Either kind of node that registers.
#[derive(Clone)]
pub enum Member {
    Component(Rc<dyn Component>),
    Interactor(Rc<dyn Interactor>),
}

#[derive(Default)]
pub struct Registry {
    targets: RefCell<FastMap<TargetId, Rc<Target>>>,
    targets_by_node: RefCell<FastMap<InstanceId, Rc<Target>>>,
    hands: RefCell<FastMap<HandId, Rc<Hand>>>,
    /// In order of their ids, and replaced as a whole, so that it can be walked while it changes.
    all_hands: RefCell<Rc<[Rc<Hand>]>>,
    arrivals: RefCell<Vec<Member>>,
    /// Each with the frame in which it left.
    departures: RefCell<Vec<(Member, u64)>>,
}

impl Member {
    fn node(&self) -> WeakGd<Node3D> {
        match self {
            Self::Component(component) => component.node(),
            Self::Interactor(interactor) => interactor.node(),
        }
    }

    fn hub(&self) -> Option<Rc<Hub>> {
        match self {
            Self::Component(component) => Some(component.seat().get()?.0),
            Self::Interactor(interactor) => Some(interactor.seat().get()?.0),
        }
    }

    /// Registers a node that has entered the tree or has a new path.
    pub fn enter(&self) {
        let Some(node) = self.node().in_tree() else { return };
        let Some(hub) = Hub::of(&node.up()) else { return };
        if self.hub().is_some_and(|seated| !Rc::ptr_eq(&seated, &hub)) {
            self.evict();
        }
        hub.refresh_link();
        match self {
            Self::Component(component) => hub.seat_component(component),
            Self::Interactor(interactor) => hub.seat_interactor(interactor, &node),
        }
        hub.registry.arrivals.borrow_mut().push(self.clone());
    }

    pub fn exit(&self) {
        if let Some(hub) = self.hub() {
            let frame = Engine::singleton().get_process_frames();
            hub.registry.departures.borrow_mut().push((self.clone(), frame));
        }
    }

    /// Ends a registration now.
    pub fn evict(&self) {
        match self {
            Self::Component(component) => {
                component
                    .seat()
                    .get()
                    .into_iter()
                    .for_each(|(hub, id)| hub.evict_component(component, id));
            }
            Self::Interactor(interactor) => {
                interactor.seat().get().into_iter().for_each(|(hub, id)| hub.evict_hand(id));
            }
        }
    }
}

impl Hub {
    pub fn target(&self, id: TargetId) -> Option<Rc<Target>> {
        self.registry.targets.borrow().get(&id).cloned()
    }

    /// The target whose own node this is.
    pub fn target_at(&self, node: InstanceId) -> Option<Rc<Target>> {
        self.registry.targets_by_node.borrow().get(&node).cloned()
    }

    pub fn targets(&self) -> Vec<Rc<Target>> {
        let mut targets: Vec<_> = self.registry.targets.borrow().values().cloned().collect();
        targets.sort_unstable_by_key(|target| target.id);
        targets
    }

    pub fn hand(&self, id: HandId) -> Option<Rc<Hand>> {
        self.registry.hands.borrow().get(&id).cloned()
    }

    pub fn hands(&self) -> Rc<[Rc<Hand>]> {
        self.registry.all_hands.borrow().clone()
    }

    fn list_hands(&self) {
        let mut hands: Vec<_> = self.registry.hands.borrow().values().cloned().collect();
        hands.sort_unstable_by_key(|hand| hand.id);
        self.registry.all_hands.replace(hands.into());
    }

    fn seat_component(self: &Rc<Self>, component: &Rc<dyn Component>) {
        let Some(parent) = component.target_node() else { return };
        let path = self.key_of(&parent);
        let known = self.target_at(parent.instance_id());
        if let Some(target) = &known {
            self.session(|session| session.place_target(target.id, path));
            self.wake(target.id);
        }
        match component.seat().get() {
            Some((_, id)) if known.as_ref().is_some_and(|target| target.id == id) => return,
            Some((_, id)) => self.evict_component(component, id),
            None => {}
        }
        let target = known.unwrap_or_else(|| {
            let target =
                Rc::new(Target::new(self.session(|session| session.add_target(path)), &parent));
            self.registry.targets.borrow_mut().insert(target.id, target.clone());
            self.registry.targets_by_node.borrow_mut().insert(parent.instance_id(), target.clone());
            target
        });
        target.add(component.clone());
        component.seat().set(Some((self, target.id)));
        component.enter(Site { hub: self, target: &target });
    }

    fn seat_interactor(self: &Rc<Self>, interactor: &Rc<dyn Interactor>, node: &Gd<Node3D>) {
        let path = self.key_of(node);
        if let Some((_, id)) = interactor.seat().get() {
            self.session(|session| session.place_hand(id, path));
        } else if let Some(facts) = interactor.facts(settings::limits()) {
            let id = self.session(|session| session.add_hand(path, facts));
            self.registry.hands.borrow_mut().insert(id, Rc::new(Hand::new(id, interactor.clone())));
            self.list_hands();
            interactor.seat().set(Some((self, id)));
        }
    }

    fn evict_component(&self, component: &Rc<dyn Component>, id: TargetId) {
        let Some(target) = self.target(id) else { return };
        let last = target.components().len() == 1;
        // The grips and uses end while their listeners are still registered.
        if last || component.grabbable().is_some() || !target.node.is_alive() {
            self.session(|session| session.invalidate_target(id));
        } else if component.usable().is_some() {
            self.session(|session| session.end_uses_of(id));
        }
        self.apply_events();
        if target.node.in_tree().is_none() || last {
            self.drop_focus_on(id);
        }
        component.leave(Site { hub: self, target: &target });
        component.seat().set(None);
        target.remove(component);
        if last {
            self.set_sensor(id, None);
            if let Some(paths) = self.session(|session| session.remove_target(id)) {
                self.mourn(target.clone(), paths);
            }
            self.apply_events();
            self.registry.targets.borrow_mut().remove(&id);
            self.registry.targets_by_node.borrow_mut().remove(&target.node.id());
            self.unnamed.forget(target.node.id());
        }
    }

    fn evict_hand(&self, id: HandId) {
        let Some(hand) = self.hand(id) else { return };
        self.set_focus(&hand, None);
        self.session(|session| session.remove_hand(id));
        self.apply_events();
        self.show_held(&hand);
        hand.interactor.notice(self, HandNotice::Tracking(Vec::new()));
        hand.stop_aiming();
        hand.stop_following();
        hand.interactor.seat().set(None);
        self.registry.hands.borrow_mut().remove(&id);
        self.list_hands();
        self.unnamed.forget(hand.node.id());
    }

    pub(super) fn evict_all(&self) {
        self.hands().iter().for_each(|hand| self.evict_hand(hand.id));
        for target in self.targets() {
            target
                .components()
                .iter()
                .for_each(|component| self.evict_component(component, target.id));
        }
    }

    pub(super) fn sweep_departures(&self) {
        if self.registry.departures.borrow().is_empty() {
            return;
        }
        let frame = Engine::singleton().get_process_frames();
        for (member, left) in self.registry.departures.take() {
            match member.node().get() {
                Some(node) if node.is_inside_tree() => {}
                Some(_) if left == frame => {
                    self.registry.departures.borrow_mut().push((member, left))
                }
                _ => member.evict(),
            }
        }
    }

    /// Ends the grips and uses of what is about to be freed, while its signals can still be emitted.
    pub(super) fn release_doomed(&self) {
        let mut check = DoomCheck::default();
        let claimed: Vec<_> = self.session(|session| session.held_and_used().collect());
        for target in claimed.into_iter().filter_map(|id| self.target(id)) {
            if target.node.get().is_some_and(|node| check.is_doomed(&node)) {
                self.session(|session| session.invalidate_target(target.id));
            }
        }
    }

    /// Has every node look for its hub again.
    pub(super) fn reseat_all(&self) {
        let hands = self.hands();
        let hands = hands.iter().map(|hand| Member::Interactor(hand.interactor.clone()));
        let components = self.targets().into_iter().flat_map(|target| target.components());
        self.registry.arrivals.borrow_mut().extend(hands.chain(components.map(Member::Component)));
    }

    pub(super) fn has_arrivals(&self) -> bool {
        !self.registry.arrivals.borrow().is_empty()
    }

    /// Introduces the nodes that have entered since the last tick or frame, now that they are ready.
    pub(super) fn greet_arrivals(&self) {
        let api = self.has_arrivals().then(|| self.api()).flatten();
        for member in self.registry.arrivals.take() {
            let Some(node) = member.node().in_tree() else { continue };
            // A branch may be given its own `MultiplayerAPI` after it has entered the tree.
            if node.get_multiplayer() != api {
                member.enter();
            } else if let Member::Component(component) = member
                && let Some(target) = component.seat().get().and_then(|(_, id)| self.target(id))
            {
                self.apply_events();
                let site = Site { hub: self, target: &target };
                target.greet();
                component.arrive(site);
                self.sync_target(&target);
            }
        }
    }
}
