//! A client's copy of what the server has told it.
//!
//! The copy is kept under the server's ids, so it does not matter whether a node or its state comes
//! first. Everything that goes in or out of here is in this peer's own ids.

mod bindings;

use std::collections::VecDeque;
use std::mem;

use self::bindings::{Bindings, Remote};
use crate::FastMap;
use crate::event::Event;
use crate::gear::inventory::Slot;
use crate::item::state::ItemRecord;
use crate::math::{Delay, RemoteClock, Track};
use crate::net::protocol::{
    Epoch, HandPose, HandStatus, Holders, Move, Phase, Recipe, Record, Reply, RequestId, Stamp,
    Streamed, ToClient, Tombstone, Value,
};
use crate::scene::{Directory, HandId, Paths, Scene, TargetId};
use crate::shared_values::SharedValues;
use crate::slots::{Slots, Stowage};

/// A target's stream at one moment.
#[derive(Clone, Copy, Debug)]
pub struct Playback {
    /// What to show.
    pub value: Streamed,
    /// Whether the target moves on from there.
    pub moving: bool,
    /// When the target had that value, on the server's clock.
    pub time: Stamp,
    /// How long ago the target's holders changed. Negative while playback has yet to get there.
    pub since_release: f64,
}

#[derive(Debug)]
struct TargetCopy {
    record: Record,
    values: Option<SharedValues>,
    epoch: Epoch,
    track: Track<Streamed>,
    /// A client that is short of budget is sent some targets less often than others.
    delay: Delay,
}

impl Default for TargetCopy {
    fn default() -> Self {
        let (record, values, epoch, track) = Default::default();
        Self { record, values, epoch, track, delay: Delay::EXTRA }
    }
}

#[derive(Debug, Default)]
struct HandCopy {
    /// A hand's stamps come from its own player, so they must not set the clock of anything else.
    clock: RemoteClock,
    track: Track<HandPose>,
    delay: Delay,
    newest: Stamp,
    untracked: bool,
    status: HandStatus,
    holds: Option<Remote<TargetId>>,
    uses: Option<(Remote<TargetId>, Phase)>,
}

#[derive(Debug, Default)]
pub struct Replica {
    pub welcomed: bool,
    pub events: VecDeque<Event>,
    pub replies: Vec<(RequestId, Reply)>,
    /// The last checkpoint, until the server has been told that it has come.
    pub received: Option<u64>,
    pub target_ids: Bindings<TargetId>,
    pub hand_ids: Bindings<HandId>,

    targets: FastMap<Remote<TargetId>, TargetCopy>,
    hands: FastMap<Remote<HandId>, HandCopy>,
    /// By the server's ids.
    pub recipes: FastMap<TargetId, Recipe>,
    slots: Slots<TargetId>,
    tombstones: FastMap<TargetId, Tombstone>,
    destroyed: Directory<TargetId>,
    /// Our targets whose tombstones have come late, and may be of a level that has ended since.
    condemned: Vec<(TargetId, Remote<TargetId>)>,
    is_behind: bool,
    clock: RemoteClock,
    /// The interpolation delay of snapshots.
    pub delay: Delay,
}

impl Replica {
    pub fn receive(&mut self, message: ToClient, scene: &Scene, now: f64) {
        match message {
            ToClient::Welcome { stamp } => {
                self.clock.observe(stamp.seconds(), now);
                self.welcomed = true;
                self.events.push_back(Event::Resynced);
            }
            ToClient::Reply { request, reply } => self.replies.push((request, reply)),
            ToClient::Hand { id, paths } => {
                self.hands.entry(Remote(id)).or_default();
                self.hand_ids.learn(Remote(id), paths, &scene.hand_paths);
                self.report_claims_changed(Remote(id));
            }
            ToClient::HandNews { id, news } => {
                _ = self.hands.get_mut(&Remote(id)).map(|hand| hand.status.apply(news))
            }
            ToClient::HandGone { id } => {
                self.report_claims_changed(Remote(id));
                self.hands.remove(&Remote(id));
                self.hand_ids.forget_remote(Remote(id));
            }
            ToClient::HandPose { id, stamp, pose, tracked } => {
                let Some(hand) = self.hands.get_mut(&Remote(id)) else { return };
                hand.clock.observe(stamp.seconds(), now);
                hand.delay.observe(stamp.seconds(), hand.clock.to_theirs(now));
                hand.track.record(stamp.seconds(), pose.into());
                if stamp >= hand.newest {
                    (hand.newest, hand.untracked) = (stamp, !tracked);
                }
            }
            ToClient::Target { id, paths, stamp, epoch, record } => {
                // Records sent to a joining client keep their old stamps, which would skew the clock.
                if self.welcomed {
                    self.clock.observe(stamp.seconds(), now);
                }
                self.target_ids.learn(Remote(id), paths, &scene.target_paths);
                self.replace(Remote(id), stamp, record);
                self.targets.entry(Remote(id)).or_default().epoch = epoch;
                self.report_target_changed(Remote(id));
            }
            ToClient::Values { id, changes } => {
                let copy = self.targets.entry(Remote(id)).or_default();
                copy.values.get_or_insert_default().apply(changes);
                self.events.extend(self.target_ids.local(Remote(id)).map(Event::TargetChanged));
            }
            ToClient::Snapshot { stamp, continues, moves } => {
                self.clock.observe(stamp.seconds(), now);
                if !continues {
                    self.delay.pause();
                }
                self.delay.observe(stamp.seconds(), self.clock.to_theirs(now));
                moves.iter().for_each(|change| self.follow(change, stamp, now));
            }
            ToClient::TargetGone { id } => {
                self.destroyed.remove(id);
                self.events.extend(self.tombstones.remove(&id).map(|_| Event::TombstoneEnded));
                self.report_target_changed(Remote(id));
                self.forget(Remote(id));
            }
            ToClient::Destroyed { id, .. } if self.tombstones.contains_key(&id) => {}
            ToClient::Destroyed { id, tombstone } => {
                let target =
                    self.target_ids.learn(Remote(id), tombstone.paths, &scene.target_paths);
                self.forget(Remote(id));
                self.tombstones.insert(id, tombstone);
                self.destroyed.insert(id, tombstone.paths);
                self.condemned.extend(target.map(|target| (target, Remote(id))));
                self.report_destroyed();
            }
            ToClient::Made { id, recipe } => {
                self.recipes.insert(id, recipe);
                self.events.push_back(Event::RecipeChanged(id));
            }
            ToClient::Checkpoint { sent, is_behind } => {
                (self.received, self.is_behind) = (Some(sent), is_behind);
                self.report_destroyed();
            }
            ToClient::DebugLine { id, text, verdict } => {
                self.events.push_back(Event::DebugAnswered { id, text, verdict })
            }
            ToClient::Announce { target, name, arguments } => {
                if let Some(target) = self.target_ids.local(Remote(target)) {
                    let arguments = arguments.iter().map(|value| self.localize(value)).collect();
                    self.events.push_back(Event::Announced { target, name, arguments });
                }
            }
        }
    }

    pub fn has_tombstone(&self, id: TargetId) -> bool {
        self.tombstones.contains_key(&id)
    }

    pub fn bind(&mut self, scene: &Scene) {
        for hand in self.hand_ids.retry(&scene.hand_paths) {
            self.report_claims_changed(hand);
        }
        for target in self.target_ids.retry(&scene.target_paths) {
            self.report_target_changed(target);
        }
    }

    pub fn tombstone_at(&self, paths: Paths) -> Option<Tombstone> {
        self.tombstones.get(&self.destroyed.candidates(paths).next()?).copied()
    }

    pub fn forget_hand(&mut self, hand: HandId) {
        self.events.extend(self.held_by(hand).map(Event::TargetChanged));
        self.events.extend(self.use_of(hand).map(|(target, _)| Event::TargetChanged(target)));
        self.hand_ids.forget_local(hand);
    }

    pub fn forget_target(&mut self, target: TargetId) {
        self.events.extend(self.stowage(target).map(|it| Event::TargetChanged(it.slot.inventory)));
        self.events.extend(self.holders(target).into_iter().map(Event::HandChanged));
        self.target_ids.forget_local(target);
    }

    /// The hands on `target` that exist on this peer.
    pub fn holders(&self, target: TargetId) -> Holders {
        let holders = self.target(target).into_iter().flat_map(|copy| &copy.record.holders);
        holders.filter_map(|&hand| self.hand_ids.local(Remote(hand))).collect()
    }

    pub fn held_by(&self, hand: HandId) -> Option<TargetId> {
        self.target_ids.local(self.hand(hand)?.holds?)
    }

    pub fn user(&self, target: TargetId) -> Option<HandId> {
        self.hand_ids.local(Remote(self.target(target)?.record.user?.0))
    }

    pub fn use_of(&self, hand: HandId) -> Option<(TargetId, Phase)> {
        let (target, phase) = self.hand(hand)?.uses?;
        Some((self.target_ids.local(target)?, phase))
    }

    pub fn value(&self, target: TargetId, name: &str) -> Option<Value> {
        self.target(target)?.record.value(name).map(|value| self.localize(value))
    }

    pub fn shared_values(&self, target: TargetId) -> Option<&SharedValues> {
        self.target(target)?.values.as_ref()
    }

    /// None also while this peer lacks the inventory.
    pub fn stowage(&self, item: TargetId) -> Option<Stowage<TargetId>> {
        let Stowage { slot, order } = self.target(item)?.record.stowage?;
        Some(Stowage {
            slot: Slot { inventory: self.target_ids.local(Remote(slot.inventory))?, ..slot },
            order,
        })
    }

    pub fn is_stowed(&self, item: TargetId) -> bool {
        self.target(item)
            .is_some_and(|copy| copy.record.stowage.is_some() && copy.record.holders.is_empty())
    }

    pub fn item_in(&self, slot: Slot) -> Option<TargetId> {
        let Remote(inventory) = self.target_ids.remote(slot.inventory)?;
        self.target_ids.local(Remote(self.slots.item_in(Slot { inventory, ..slot })?))
    }

    pub fn contents(&self, inventory: TargetId) -> impl Iterator<Item = (u8, TargetId)> {
        let all = self
            .target_ids
            .remote(inventory)
            .into_iter()
            .flat_map(|Remote(id)| self.slots.contents(id));
        all.filter_map(|(index, item)| Some((index, self.target_ids.local(Remote(item))?)))
    }

    /// Every item that has a slot.
    pub fn slotted_items(&self) -> impl Iterator<Item = TargetId> {
        self.slots.items().filter_map(|item| self.target_ids.local(Remote(item)))
    }

    pub fn item(&self, target: TargetId) -> Option<ItemRecord> {
        let item = self.target(target)?.record.item.as_ref()?;
        Some(item.with_hand_ids(|hand| self.hand_ids.local(Remote(hand))))
    }

    /// What to show of `target` at our `time`.
    pub fn streamed(&self, target: TargetId, time: f64, delay: Option<f64>) -> Option<Playback> {
        let TargetCopy { track, delay: own, .. } = self.target(target)?;
        let now = self.clock.to_theirs(time);
        let time =
            delay.map_or(own.playhead(now).min(self.delay.playhead(now)), |delay| now - delay);
        Some(Playback {
            value: track.at(time)?,
            moving: track.continues_after(time),
            time: Stamp::at(track.shown_time(time)?),
            since_release: time - track.start(),
        })
    }

    pub fn hand_pose(&self, hand: HandId, time: f64) -> Option<HandPose> {
        let copy = self.hand(hand)?;
        copy.track.at(copy.delay.playhead(copy.clock.to_theirs(time)))
    }

    pub fn status(&self, hand: HandId) -> Option<&HandStatus> {
        Some(&self.hand(hand)?.status)
    }

    pub fn is_tracked(&self, hand: HandId) -> bool {
        self.hand(hand).is_none_or(|copy| !copy.untracked)
    }

    /// A move that has overtaken its record, or been overtaken by the next, is as good as lost.
    fn follow(&mut self, change: Move, stamp: Stamp, now: f64) {
        if let Some(copy) =
            self.targets.get_mut(&Remote(change.id)).filter(|copy| copy.epoch == change.epoch)
            && let Some(value) = copy.record.streamed.and_then(|base| change.applied_to(base))
        {
            copy.delay.observe(stamp.seconds(), self.clock.to_theirs(now));
            copy.track.record(stamp.seconds(), value);
            self.events.extend(self.target_ids.local(Remote(change.id)).map(Event::TargetMoved));
        }
    }

    fn target(&self, target: TargetId) -> Option<&TargetCopy> {
        self.targets.get(&self.target_ids.remote(target)?)
    }

    fn hand(&self, hand: HandId) -> Option<&HandCopy> {
        self.hands.get(&self.hand_ids.remote(hand)?)
    }

    fn localize(&self, value: &Value) -> Value {
        let local = match *value {
            Value::Hand(id) => self.hand_ids.local(Remote(id)).map(Value::Hand),
            Value::Target(id) => self.target_ids.local(Remote(id)).map(Value::Target),
            _ => Some(value.clone()),
        };
        local.unwrap_or(Value::Nothing)
    }

    fn replace(&mut self, id: Remote<TargetId>, stamp: Stamp, record: Record) {
        let copy = self.targets.entry(id).or_default();
        let (before, after) = (mem::take(&mut copy.record.holders), record.holders.clone());
        copy.delay.pause();
        if before != after || copy.record.stowage != record.stowage {
            copy.track.restart(stamp.seconds());
        }
        self.slots.set(id.0, record.stowage);
        let left = copy.record.stowage.filter(|&left| Some(left) != record.stowage);
        if let Some(value) = record.streamed {
            copy.track.record(stamp.seconds(), value);
        }
        let (last_user, user) = (copy.record.user, record.user);
        copy.record = record;

        if let Some(hand) = last_user.and_then(|(hand, _)| self.hands.get_mut(&Remote(hand))) {
            hand.uses.take_if(|&mut (used, _)| used == id);
        }
        if let Some((hand, phase)) = user
            && let Some(hand) = self.hands.get_mut(&Remote(hand))
        {
            hand.uses = Some((id, phase));
        }

        for &hand in before.iter().chain(&after) {
            let Some(copy) = self.hands.get_mut(&Remote(hand)) else { continue };
            if !before.contains(&hand) {
                // The grip was measured against where the hand is by now, not where it is shown.
                copy.track.skip_to(stamp.seconds());
            }
            // The record of what the hand took next may have come first.
            let other = copy.holds.filter(|&held| held != id);
            copy.holds = if after.contains(&hand) { Some(id) } else { other };
            self.events.extend(self.hand_ids.local(Remote(hand)).map(Event::HandChanged));
        }
        let left = left.and_then(|left| self.target_ids.local(Remote(left.slot.inventory)));
        self.events.extend(left.map(Event::TargetChanged));
    }

    fn forget(&mut self, id: Remote<TargetId>) {
        self.replace(id, Stamp::default(), Record::default());
        self.targets.remove(&id);
        self.events.extend(self.recipes.remove(&id.0).map(|_| Event::RecipeChanged(id.0)));
        self.target_ids.forget_remote(id);
    }

    fn report_destroyed(&mut self) {
        if !self.is_behind {
            self.events.extend(self.condemned.drain(..).filter_map(|(target, Remote(id))| {
                Some(Event::Destroyed { target, tombstone: *self.tombstones.get(&id)? })
            }));
        }
    }

    /// Reports a change of `id` to its node, its inventory and its holders.
    fn report_target_changed(&mut self, id: Remote<TargetId>) {
        let Some(target) = self.target_ids.local(id) else { return };
        self.events.push_back(Event::TargetChanged(target));
        self.events.extend(self.stowage(target).map(|it| Event::TargetChanged(it.slot.inventory)));
        self.events.extend(self.holders(target).into_iter().map(Event::HandChanged));
    }

    fn report_claims_changed(&mut self, hand: Remote<HandId>) {
        let Some(copy) = self.hands.get(&hand) else { return };
        for target in [copy.holds, copy.uses.map(|(target, _)| target)].into_iter().flatten() {
            self.report_target_changed(target);
        }
    }
}
