//! An `InteractionInventory`'s record. The ledger knows what is in it.

use std::cell::RefCell;
use std::mem::replace;

use godot::classes::{CharacterBody3D, PhysicsBody3D};
use interaction_core::gear::inventory::{Inventory, Pile, StoreError, check_mass};
use interaction_core::tags::Filter;

use super::record::mechanism_methods;
use crate::engine::report;
use crate::engine::script::Override;
use crate::engine::slots::Slots;
use crate::items::ManipulationRecord;
use crate::prelude::*;
use crate::records::signals::{Argument, emit};
use crate::records::{Component, Moment, Next, Notice, Registration, Target, TargetRef};
use crate::world::{ancestors, bounds, own_bounds, pose_of};

/// How many of its items a moving inventory takes along in a tick. The others wait their turn.
const MOVES_PER_TICK: usize = 4;
/// How far a pouch may move before the next tick.
const POUCH_PLAY: f32 = 0.3;

#[derive(Default)]
pub struct Config {
    pub slot_count: usize,
    pub filter: Rc<Filter>,
    pub maximum_mass: f32,
    pub initial_items: Slots<Node3D>,
    pub drop_on_exit: bool,
    pub capture_radius: f32,
    pub item_parent: Option<WeakGd<Node>>,
}

#[derive(Default)]
struct State {
    has_begun: bool,
    /// What `slot_changed` last reported, in order of the slots.
    shown: Vec<(u8, TargetId)>,
    /// Where the inventory last was.
    pose: Pose,
    /// The next of `shown` to be taken along, and how many have yet to be.
    turn: usize,
    left_behind: usize,
}

pub struct InventoryRecord {
    registration: Registration,
    pub config: RefCell<Config>,
    state: RefCell<State>,
    can_store: Override,
}

pub fn contents(cx: TargetRef) -> Vec<(u8, Rc<Target>)> {
    let contents = cx.hub.read(|session| session.contents(cx.target.id));
    contents.into_iter().filter_map(|(slot, item)| Some((slot, cx.hub.target(item)?))).collect()
}

fn mass_of(item: &Target) -> f32 {
    ManipulationRecord::of(item).map_or(0.0, |item| item.mass())
}

pub fn total_mass(cx: TargetRef) -> f32 {
    contents(cx).iter().fold(0.0, |sum, (_, item)| sum + mass_of(item))
}

impl InventoryRecord {
    pub fn new(node: WeakGd<Node3D>) -> Self {
        let (config, state, can_store) = Default::default();
        Self { registration: Registration::of(node), config, state, can_store }
    }

    pub fn rules(&self, cx: TargetRef) -> Inventory {
        Inventory { id: cx.target.id, slot_count: self.config.borrow().slot_count }
    }

    /// Whether the inventory could hold the item, whatever it has been told to take.
    pub fn check_possible(&self, cx: TargetRef, item: &Target) -> Result<(), StoreError> {
        let record =
            ManipulationRecord::of(item).filter(|_| item.is_present()).ok_or(StoreError::NoItem)?;
        record.is_portable().then_some(()).ok_or(StoreError::Fixed)?;
        let mut keepers =
            cx.target.node.cast().get().into_iter().flat_map(|node| cx.hub.keepers(node));
        keepers.all(|node| !item.node.is(&node)).then_some(()).ok_or(StoreError::CarriesInventory)
    }

    /// Whether the inventory takes the item, given a free slot. Asks scripts.
    pub fn check(&self, cx: TargetRef, item: &Target) -> Result<(), StoreError> {
        let filter = self.config.borrow().filter.clone();
        if !filter.is_empty() {
            filter.check(&item.tags(), |_| false).map_err(StoreError::Filtered)?;
        }
        let verdict = self.can_store.approves(self.node(), "_can_store", vslice![item.node.get()]);
        // After the scripts, which may have changed anything.
        self.check_possible(cx, item)?;
        verdict.or(Err(StoreError::Vetoed))?;
        let maximum = self.config.borrow().maximum_mass;
        let others = || contents(cx).into_iter().filter(|(_, other)| other.id != item.id);
        let total = || others().fold(mass_of(item), |sum, (_, other)| sum + mass_of(&other));
        if maximum > 0.0 { check_mass(total(), maximum) } else { Ok(()) }
    }

    /// As [`check`](Self::check), and that there is room, going by what this peer has asked for too.
    pub fn check_room(
        &self,
        cx: TargetRef,
        item: &Target,
        slot: Option<u8>,
    ) -> Result<(), StoreError> {
        self.check(cx, item)?;
        cx.hub.read(|session| self.rules(cx).slot_for(&session.expected(), item.id, slot)).map(drop)
    }

    /// On the server. The session's events do the rest.
    pub fn store(&self, cx: TargetRef, item: &Target, slot: Option<u8>) -> Result<(), StoreError> {
        self.check(cx, item)?;
        let rules = self.rules(cx);
        cx.hub.session(|session| {
            rules.slot_for(session, item.id, slot).map(|slot| session.stow(item.id, slot))
        })
    }

    /// On the server: lets the items fall out where the inventory is. One that is equipped stays in the hand.
    pub fn eject(&self, cx: TargetRef, items: &[Rc<Target>]) {
        let (mut pile, walkers) = self.place_for_pile();
        for item in items {
            cx.hub.session(|session| session.take_slot_from(item.id));
            let stowed = ManipulationRecord::of(item).filter(|record| record.is_stowed());
            let Some((record, (node, pose))) = stowed.zip(item.node.in_tree().zip(item.pose()))
            else {
                continue;
            };
            let around = bounds(&node, Pose::at(pose.position).to_engine()).unwrap_or_default();
            let position = pile.add([around.position, around.end()].map(ToCore::to_core));
            record.put_out(cx.with(item), Pose { position, ..pose }, walkers.clone());
        }
    }

    /// Items come out on top of a chest that the inventory is inside of, and pass through a player.
    fn place_for_pile(&self) -> (Pile, Vec<Gd<PhysicsBody3D>>) {
        self.note_pose();
        let mut top = self.state.borrow().pose.position;
        let above = self.node().cast().in_tree().into_iter().flat_map(ancestors);
        let (walkers, others): (Vec<_>, _) = above
            .filter_map(|node| node.as_a::<PhysicsBody3D>())
            .partition(Cast::is_a::<CharacterBody3D>);
        let around = others.first().and_then(|body| own_bounds(&body.up()));
        if let Some(chest) =
            around.filter(|chest| chest.grow(0.001).contains_point(top.to_engine()))
        {
            top.y = chest.end().y;
        }
        (Pile { top }, walkers)
    }

    /// Says whether the inventory has moved. Call it also as the node leaves the tree.
    pub fn note_pose(&self) -> bool {
        let pose = self.node().in_tree().and_then(|node| pose_of(&node));
        pose.is_some_and(|pose| replace(&mut self.state.borrow_mut().pose, pose) != pose)
    }

    /// Stores the initial items, the first time that it is called.
    pub fn begin(&self, cx: TargetRef) {
        if !cx.target.is_ready() || replace(&mut self.state.borrow_mut().has_begun, true) {
            return;
        }
        let nodes = self.config.borrow().initial_items.filled();
        for (weak, name) in
            nodes.iter().map(|node| (WeakGd::new(node), node.get_name())).collect::<Vec<_>>()
        {
            let item = cx.hub.target_at(weak.id());
            item.as_deref()
                .and_then(ManipulationRecord::of)
                .inspect(|record| record.set_home_seat(self.node()));
            // The game's scripts may have had other plans for it.
            let is_left_alone = |item: &Rc<Target>| {
                cx.hub.read(|it| it.ledger().is_some_and(|it| !it.is_claimed(item.id)))
            };
            let outcome = match item {
                Some(item) if is_left_alone(&item) => self.store(cx, &item, None),
                None if cx.hub.is_server() && weak.in_tree().is_some() => Err(StoreError::NoItem),
                _ => Ok(()),
            };
            if let (Err(cause), Some(node)) = (outcome, self.node().get()) {
                report::error(
                    &node,
                    format_args!("\"{name}\" of initial_items cannot be stored. {cause}"),
                );
            }
        }
    }

    /// Says whether any item is still left behind.
    fn take_items_along(&self, cx: TargetRef) -> bool {
        let has_moved = self.note_pose();
        let (pose, due, is_behind) = {
            let State { shown, pose, turn, left_behind, .. } = &mut *self.state.borrow_mut();
            *left_behind = if has_moved { shown.len() } else { shown.len().min(*left_behind) };
            let count = MOVES_PER_TICK.min(*left_behind);
            let due: Vec<_> =
                (*turn..*turn + count).map(|index| shown[index % shown.len()].1).collect();
            (*turn, *left_behind) = ((*turn + count) % shown.len().max(1), *left_behind - count);
            (*pose, due, *left_behind > 0)
        };
        let items =
            due.into_iter().filter_map(|item| ManipulationRecord::of(&*cx.hub.target(item)?));
        items.for_each(|item| item.ride_along(pose));
        is_behind
    }

    fn show_contents(&self, cx: TargetRef, contents: Vec<(u8, TargetId)>) {
        let before = replace(&mut self.state.borrow_mut().shown, contents.clone());
        let item_in = |list: &[(u8, TargetId)], slot| {
            Some(list[list.binary_search_by_key(&slot, |it| it.0).ok()?].1)
        };
        let emptied = before.iter().filter(|(slot, _)| item_in(&contents, *slot).is_none());
        let filled = contents.iter().filter(|entry| before.binary_search(entry).is_err());
        for &(slot, _) in emptied.chain(filled) {
            let item = item_in(&contents, slot).and_then(|item| cx.hub.target(item));
            emit(
                cx.hub,
                self.node(),
                "slot_changed",
                vec![Argument::plain(slot), Argument::Node(item.map(|item| item.node))],
            );
        }
    }
}

impl Component for InventoryRecord {
    mechanism_methods!();

    fn is_own_target(&self) -> bool {
        true
    }

    fn enter(&self, cx: TargetRef) {
        cx.hub.registry.borrow_mut().has_had_inventories = true;
    }

    fn leave(&self, cx: TargetRef) {
        cx.hub.registry.borrow_mut().pouches.set(cx.target.id, None);
    }

    fn end(&self, cx: TargetRef) {
        let items: Vec<_> =
            contents(cx).into_iter().map(|(_, item)| item).filter(|_| cx.hub.is_server()).collect();
        if self.config.borrow().drop_on_exit {
            self.eject(cx, &items);
        } else {
            items.iter().filter_map(|item| item.node.get()).for_each(|mut item| item.queue_free());
        }
    }

    fn sync(&self, cx: TargetRef) {
        if cx.target.is_ready() {
            self.show_contents(cx, cx.hub.read(|session| session.contents(cx.target.id)));
        }
        let count = self.state.borrow().shown.len();
        self.state.borrow_mut().left_behind = count;
        let follows = count > 0 || self.config.borrow().capture_radius > 0.0;
        self.node().get().into_iter().for_each(|mut node| node.set_notify_transform(follows));
        cx.hub.wake(cx.target.id);
    }

    fn update(&self, cx: TargetRef, moment: Moment) -> Next {
        self.begin(cx);
        if moment.drawn {
            return Next::Tick;
        }
        let is_behind = self.take_items_along(cx);
        let (centre, radius) =
            (self.state.borrow().pose.position, self.config.borrow().capture_radius);
        cx.hub
            .registry
            .borrow_mut()
            .pouches
            .set(cx.target.id, (radius > 0.0).then_some((centre, radius + POUCH_PLAY)));
        if is_behind { Next::Tick } else { Next::Never }
    }

    fn notice(&self, cx: TargetRef, notice: &Notice) {
        // A reset asks no script: the item was here to begin with.
        if let Notice::ReturnRequested { item, reset: true } = *notice
            && self.check_possible(cx, item).is_ok()
        {
            let rules = self.rules(cx);
            _ = cx.hub.session(|session| {
                rules.slot_for(session, item.id, None).map(|slot| session.stow(item.id, slot))
            });
        }
    }

    fn explain_sensing(&self, cx: TargetRef, item: &Target) -> Option<String> {
        Some(match self.check_room(cx, item, None) {
            Ok(()) => "has room for it.".into(),
            Err(error) => format!("would not take it. {error}"),
        })
    }
}
