//! Decides what each client is sent. A target that nothing has changed is never mentioned.

use std::collections::{BTreeMap, BTreeSet};
use std::mem;

use glam::Vec3;

use super::outbox::Outbox;
use super::streams::Streams;
use super::value_feed::ValueFeed;
use crate::FastMap;
use crate::item::state::ItemRecord;
use crate::net::protocol::{
    Channel, Epoch, HandNews, HandStatus, Holders, Move, Packer, Phase, Recipe, Record, Stamp,
    Streamed, ToClient, Tombstone, Value,
};
use crate::scene::{Directory, HandId, PathKey, Paths, PeerId, Scene, TargetId};
use crate::shared_values::SharedValues;
use crate::slots::Stowage;

/// A target that is no longer as authored.
#[derive(Debug, Default)]
struct Entry {
    /// The record's streamed value is the one that clients were last sent reliably, at `stamp`.
    record: Record,
    stamp: Stamp,
    epoch: Epoch,
    latest: Option<Streamed>,
    /// The value when the target last counted as moving.
    moved_to: Option<Streamed>,
}

#[derive(Debug, Default)]
pub struct Feed {
    pub streams: Streams,
    pub values: ValueFeed,
    clients: BTreeMap<PeerId, Outbox>,
    /// Clients that have said hello and are owed the whole state.
    joining: BTreeSet<PeerId>,
    records: FastMap<TargetId, Entry>,
    statuses: BTreeMap<HandId, HandStatus>,
    tombstones: BTreeMap<TargetId, Tombstone>,
    recipes: BTreeMap<TargetId, Recipe>,
    destroyed: Directory<TargetId>,
    /// The targets that are out of the tree, and whose records still stand.
    set_aside: Directory<TargetId>,
    /// The targets that clients are to forget, in this flush.
    gone: BTreeSet<TargetId>,
    changed: BTreeSet<TargetId>,
    /// Hands and targets that came or went. Sent first, as the changed records refer to them.
    roster: Vec<ToClient<'static>>,
    /// Answers and announcements. Sent last, so that their handlers see the new state.
    /// Each is for one peer, or with None for all.
    notices: Vec<(Option<PeerId>, ToClient<'static>)>,
}

impl Feed {
    pub fn add_client(&mut self, peer: PeerId) {
        if !self.clients.contains_key(&peer) {
            self.joining.insert(peer);
        }
    }

    pub fn peers(&self) -> impl Iterator<Item = PeerId> {
        self.clients.keys().chain(&self.joining).copied()
    }

    pub fn serves(&self, peer: PeerId) -> bool {
        self.clients.contains_key(&peer)
    }

    pub fn drop_peer(&mut self, peer: PeerId) {
        self.clients.remove(&peer);
        self.joining.remove(&peer);
        self.streams.forget_viewer(peer);
    }

    pub fn record(&self, target: TargetId) -> Option<&Record> {
        Some(&self.records.get(&target)?.record)
    }

    pub fn is_streamed(&self, target: TargetId) -> bool {
        self.records.get(&target).is_some_and(|entry| entry.latest.is_some())
    }

    pub fn set_holders(&mut self, target: TargetId, holders: Holders) {
        self.streams.stop(target);
        self.edit(target).holders = holders;
    }

    pub fn set_user(&mut self, target: TargetId, user: Option<(HandId, Phase)>) {
        if self.record(target).and_then(|record| record.user) != user {
            self.edit(target).user = user;
        }
    }

    pub fn set_stowage(&mut self, target: TargetId, stowage: Option<Stowage<TargetId>>) {
        if self.record(target).and_then(|record| record.stowage) != stowage {
            self.streams.stop(target);
            self.edit(target).stowage = stowage;
        }
        stowage.into_iter().for_each(|stowage| self.mention(stowage.slot.inventory));
    }

    pub fn set_shared_values(&mut self, target: TargetId, values: &SharedValues) {
        self.mention(target);
        self.values.set(target, values);
    }

    /// Makes sure that clients know a target by its id.
    pub fn mention(&mut self, target: TargetId) {
        if !self.records.contains_key(&target) {
            self.edit(target);
        }
    }

    pub fn set_value(&mut self, target: TargetId, name: &str, value: Option<Value>) {
        if self.record(target).and_then(|record| record.value(name)) == value.as_ref() {
            return;
        }
        if let Some(Value::Target(mentioned)) = value {
            self.edit(mentioned);
        }
        let values = &mut self.edit(target).values;
        values.retain(|(key, _)| key != name);
        values.extend(value.map(|value| (name.to_owned(), value)));
    }

    pub fn set_item(&mut self, target: TargetId, item: &ItemRecord) {
        let item = Some(item).filter(|item| !item.is_as_authored());
        if self.record(target).and_then(|record| record.item.as_deref()) != item {
            self.edit(target).item = item.cloned().map(Box::new);
        }
    }

    /// `place` is where `value` puts the target in the world. Says whether it has moved.
    pub fn set_stream(&mut self, target: TargetId, value: Streamed, place: Vec3, now: f64) -> bool {
        let entry = self.records.entry(target).or_default();
        entry.latest = Some(value);
        if entry.moved_to.is_some_and(|before| before.is_near(value)) {
            return false;
        }
        entry.moved_to = Some(value);
        // Clients can follow the stream only from a record of the same kind.
        if !entry.record.streamed.is_some_and(|base| base.is_like(value)) {
            self.changed.insert(target);
        }
        self.streams.note_move(target, place, now);
        true
    }

    /// The record of `target`, which will be sent reliably.
    pub fn edit(&mut self, target: TargetId) -> &mut Record {
        self.changed.insert(target);
        &mut self.records.entry(target).or_default().record
    }

    /// A target has come to `path`, or come back.
    pub fn place_target(&mut self, id: TargetId, path: PathKey) {
        self.set_aside.remove(id);
        // Clients would take this target for the one that was there.
        while let Some(displaced) = self.set_aside.at(path) {
            self.forget_target(displaced);
        }
        // What was only missing has turned up.
        if self
            .destroyed
            .at(path)
            .and_then(|id| self.tombstones.get(&id))
            .is_some_and(|it| !it.is_freed)
        {
            self.remove_tombstone_at(path);
        }
        if self.records.contains_key(&id) {
            self.edit(id);
        }
    }

    pub fn set_aside(&mut self, id: TargetId, paths: Paths) {
        self.set_aside.insert(id, paths);
    }

    /// Whether a target at `path` has been destroyed or set aside.
    pub fn remembers(&self, path: PathKey) -> bool {
        self.destroyed.at(path).or(self.set_aside.at(path)).is_some()
    }

    pub fn forget_target(&mut self, id: TargetId) {
        self.changed.remove(&id);
        self.values.forget(id);
        self.recipes.remove(&id);
        self.streams.stop(id);
        self.set_aside.remove(id);
        self.destroyed.remove(id);
        if self.records.remove(&id).is_some() | self.tombstones.remove(&id).is_some() {
            self.gone.insert(id);
        }
    }

    pub fn add_tombstone(&mut self, id: TargetId, tombstone: Tombstone) {
        self.forget_target(id);
        // Clients must still know the target by its id, as the game may have moved it on each of them.
        self.gone.remove(&id);
        self.roster.push(ToClient::Destroyed { id, tombstone });
        self.tombstones.insert(id, tombstone);
        self.destroyed.insert(id, tombstone.paths);
    }

    pub fn add_recipe(&mut self, id: TargetId, recipe: Recipe) {
        self.mention(id);
        self.roster.push(ToClient::Made { id, recipe: recipe.clone() });
        self.recipes.insert(id, recipe);
    }

    pub fn remove_tombstone_at(&mut self, path: PathKey) {
        self.destroyed.at(path).into_iter().for_each(|id| self.forget_target(id));
    }

    pub fn note_received(&mut self, peer: PeerId, bytes: u64) {
        self.clients.get_mut(&peer).into_iter().for_each(|outbox| outbox.note_received(bytes));
    }

    /// A client that has fallen too far behind to be served.
    pub fn stalled_client(&self) -> Option<PeerId> {
        self.clients.iter().find(|(_, outbox)| outbox.is_overfull()).map(|(&peer, _)| peer)
    }

    pub fn add_hand(&mut self, id: HandId, paths: Paths) {
        self.roster.push(ToClient::Hand { id, paths });
    }

    pub fn status(&self, hand: HandId) -> Option<&HandStatus> {
        self.statuses.get(&hand)
    }

    pub fn tell(&mut self, id: HandId, news: HandNews) {
        self.statuses.entry(id).or_default().apply(news.clone());
        self.roster.push(ToClient::HandNews { id, news });
    }

    pub fn forget_hand(&mut self, id: HandId) {
        self.statuses.remove(&id);
        self.streams.forget_hand(id);
        // After the announcements that name the hand.
        self.notices.push((None, ToClient::HandGone { id }));
    }

    pub fn send_to(&mut self, peer: PeerId, message: ToClient<'static>) {
        self.notices.push((Some(peer), message));
    }

    /// An argument that clients would refuse is sent as `Value::Nothing`.
    pub fn announce(&mut self, target: TargetId, name: &str, mut arguments: Vec<Value>) {
        let malformed = arguments.iter_mut().filter(|value| !value.is_well_formed());
        malformed.for_each(|value| *value = Value::Nothing);
        let mentioned = arguments.iter().filter_map(|argument| match *argument {
            Value::Target(mentioned) => Some(mentioned),
            _ => None,
        });
        mentioned.chain([target]).for_each(|id| self.mention(id));
        self.notices.push((None, ToClient::Announce { target, name: name.to_owned(), arguments }));
    }

    /// Turns all that has happened since the last call into packets.
    pub fn flush(
        &mut self,
        scene: &Scene,
        now: f64,
        packer: &mut Packer,
        mut send: impl FnMut(PeerId, Channel, &[u8]),
    ) {
        self.streams.advance(now, |id| _ = self.changed.insert(id));
        let mut state = mem::take(&mut self.roster);
        state.extend(mem::take(&mut self.gone).into_iter().map(|id| ToClient::TargetGone { id }));
        // Before the records: a client takes a spawned target with a record and no values to have none.
        self.values.flush(now, &mut state);
        for id in mem::take(&mut self.changed) {
            let Some(entry) = self.records.get_mut(&id) else { continue };
            (entry.record.streamed, entry.stamp, entry.epoch) =
                (entry.latest, Stamp::at(now), entry.epoch.next());
            state.extend((!self.clients.is_empty()).then(|| self.describe(id, scene)).flatten());
        }

        if !self.clients.is_empty() {
            self.streams.update(now, |id| {
                let entry = self.records.get(&id)?;
                let holder = entry.record.holders.first().and_then(|hand| scene.hands.get(hand));
                let change = Move::between(id, entry.epoch, entry.record.streamed?, entry.latest?)?;
                Some((entry.latest?, change, holder.map_or(PeerId::NOBODY, |hand| hand.controller)))
            });
        }
        for (&peer, outbox) in &mut self.clients {
            let notices = self.notices.iter().filter(|(only, _)| only.is_none_or(|to| to == peer));
            let reliable = state.iter().chain(notices.map(|(_, message)| message));
            outbox.send(reliable, packer, |packet| send(peer, Channel::Reliable, packet));
            if !outbox.is_far_behind() {
                self.streams.serve(peer, now, packer, &mut |packet| {
                    send(peer, Channel::Unreliable, packet)
                });
            }
        }
        for peer in mem::take(&mut self.joining) {
            let everything = self.full_state(scene, now);
            let outbox = self.clients.entry(peer).or_default();
            outbox.send(&everything, packer, |packet| send(peer, Channel::Reliable, packet));
        }
        self.notices.clear();
    }

    fn describe(&self, id: TargetId, scene: &Scene) -> Option<ToClient<'static>> {
        let paths = scene.target_paths.paths(id).or_else(|| self.set_aside.paths(id))?;
        let entry = self.records.get(&id)?;
        let Entry { stamp, epoch, ref record, .. } = *entry;
        Some(ToClient::Target { id, paths, stamp, epoch, record: record.clone() })
    }

    fn full_state(&self, scene: &Scene, now: f64) -> Vec<ToClient<'static>> {
        let hand = |&id| Some(ToClient::Hand { id, paths: scene.hand_paths.paths(id)? });
        let tombstone = |(&id, &tombstone)| ToClient::Destroyed { id, tombstone };
        let changed: BTreeSet<_> = self.records.keys().collect();
        (BTreeSet::from_iter(scene.hands.keys()).into_iter().filter_map(hand))
            .chain(self.statuses.iter().flat_map(|(&id, status)| {
                status.describe().map(move |news| ToClient::HandNews { id, news })
            }))
            .chain(self.tombstones.iter().map(tombstone))
            .chain(
                self.recipes
                    .iter()
                    .map(|(&id, recipe)| ToClient::Made { id, recipe: recipe.clone() }),
            )
            .chain(
                changed
                    .into_iter()
                    .flat_map(|&id| [self.values.describe(id), self.describe(id, scene)])
                    .flatten(),
            )
            .chain([ToClient::Welcome { stamp: Stamp::at(now) }])
            .collect()
    }
}
