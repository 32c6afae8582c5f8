//! Decides what each client is sent. A target that nothing has changed is never mentioned.

use std::collections::{BTreeMap, BTreeSet};
use std::mem;

use crate::event::Packet;

use crate::protocol::{Channel, Holders, Phase, Record, Stamp, Streamed, ToClient, Value, encode};
use crate::scene::{HandId, Paths, PeerId, Scene, TargetId};

/// Seconds between the poses of a moving item.
const STREAM_INTERVAL: f64 = 1.0 / 30.0 - 1e-6;
/// An item that has not moved for this long has its pose confirmed reliably.
const REST_TIME: f64 = 0.1;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Audience {
    All,
    Only(PeerId),
    AllBut(PeerId),
}

impl Audience {
    fn includes(self, peer: PeerId) -> bool {
        match self {
            Self::All => true,
            Self::Only(one) => peer == one,
            Self::AllBut(one) => peer != one,
        }
    }
}

#[derive(Debug, Default)]
pub struct Feed {
    clients: BTreeSet<PeerId>,
    /// Clients that have said hello and are owed the whole state.
    joining: BTreeSet<PeerId>,
    records: BTreeMap<TargetId, Record>,
    /// The `Destroyed` messages that still stand.
    graves: BTreeMap<TargetId, ToClient>,
    changed: BTreeSet<TargetId>,
    /// When each moving item last moved.
    moving: BTreeMap<TargetId, f64>,
    last_stream: f64,
    /// Hands and targets that came or went. Sent first, as the changed records refer to them.
    roster: Vec<ToClient>,
    /// Answers and announcements. Sent last, so that their handlers see the new state.
    notices: Vec<(Audience, ToClient)>,
    poses: Vec<(Audience, ToClient)>,
}

impl Feed {
    pub fn greet(&mut self, peer: PeerId) {
        if !self.clients.contains(&peer) {
            self.joining.insert(peer);
        }
    }

    pub fn peers(&self) -> impl Iterator<Item = PeerId> {
        self.clients.union(&self.joining).copied()
    }

    pub fn serves(&self, peer: PeerId) -> bool {
        self.clients.contains(&peer)
    }

    pub fn drop_peer(&mut self, peer: PeerId) {
        self.clients.remove(&peer);
        self.joining.remove(&peer);
    }

    pub fn record(&self, target: TargetId) -> Option<&Record> {
        self.records.get(&target)
    }

    pub fn set_holders(&mut self, target: TargetId, holders: Holders) {
        self.moving.remove(&target);
        self.edit(target).holders = holders;
    }

    pub fn set_user(&mut self, target: TargetId, user: Option<(HandId, Phase)>) {
        if self.record(target).and_then(|record| record.user) != user {
            self.edit(target).user = user;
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

    pub fn set_streamed(&mut self, target: TargetId, value: Streamed, now: f64) {
        match self.records.get_mut(&target).and_then(|record| record.streamed.as_mut()) {
            Some(known) if *known == value => return,
            Some(known) => *known = value,
            // Clients can follow the stream only once they have the record.
            None => self.edit(target).streamed = Some(value),
        }
        self.moving.insert(target, now);
    }

    /// The record of `target`, which will be sent reliably.
    pub fn edit(&mut self, target: TargetId) -> &mut Record {
        self.changed.insert(target);
        self.records.entry(target).or_default()
    }

    pub fn forget_target(&mut self, id: TargetId) {
        self.changed.remove(&id);
        self.moving.remove(&id);
        if self.records.remove(&id).is_some() | self.graves.remove(&id).is_some() {
            self.roster.push(ToClient::TargetGone { id });
        }
    }

    pub fn bury(&mut self, id: TargetId, paths: Paths, owners: u8) {
        // Clients must still know it by its id, as the game may have moved it on each of them.
        self.roster.retain(|message| *message != ToClient::TargetGone { id });
        let grave = ToClient::Destroyed { id, paths, owners };
        self.roster.push(grave.clone());
        self.graves.insert(id, grave);
    }

    pub fn introduce_hand(&mut self, id: HandId, paths: Paths) {
        self.roster.push(ToClient::Hand { id, paths });
    }

    pub fn forget_hand(&mut self, id: HandId) {
        // After the announcements that name it.
        self.notices.push((Audience::All, ToClient::HandGone { id }));
    }

    pub fn relay(&mut self, from: PeerId, pose: ToClient) {
        self.poses.push((Audience::AllBut(from), pose));
    }

    pub fn tell(&mut self, peer: PeerId, message: ToClient) {
        self.notices.push((Audience::Only(peer), message));
    }

    /// An argument that clients would refuse reaches them as nothing.
    pub fn announce(&mut self, target: TargetId, name: &str, mut arguments: Vec<Value>) {
        arguments
            .iter_mut()
            .filter(|value| !value.is_well_formed())
            .for_each(|value| *value = Value::Nothing);
        let mentioned = arguments.iter().filter_map(|argument| match *argument {
            Value::Target(mentioned) => Some(mentioned),
            _ => None,
        });
        for id in mentioned.chain([target]) {
            if !self.records.contains_key(&id) {
                self.edit(id);
            }
        }
        self.notices
            .push((Audience::All, ToClient::Announce { target, name: name.to_owned(), arguments }));
    }

    /// Turns all that has happened since the last call into packets.
    pub fn flush(&mut self, scene: &Scene, now: f64, packets: &mut Vec<Packet>) {
        self.stream(now);
        let mut state = mem::take(&mut self.roster);
        let changed = mem::take(&mut self.changed);
        if !self.clients.is_empty() {
            state.extend(changed.into_iter().filter_map(|id| self.describe(id, scene, now)));
        }
        let mut send = |to, channel, bytes: Vec<Vec<u8>>| {
            packets.extend(bytes.into_iter().map(|bytes| Packet { to, channel, bytes }));
        };
        for &peer in &self.clients {
            send(
                peer,
                Channel::Reliable,
                encode(state.iter().chain(addressed(&self.notices, peer))),
            );
            send(peer, Channel::Unreliable, encode(addressed(&self.poses, peer)));
        }
        for peer in mem::take(&mut self.joining) {
            send(peer, Channel::Reliable, encode(&self.everything(scene, now)));
            self.clients.insert(peer);
        }
        self.notices.clear();
        self.poses.clear();
    }

    fn stream(&mut self, now: f64) {
        if now - self.last_stream < STREAM_INTERVAL {
            return;
        }
        self.last_stream = now;
        self.moving.retain(|&id, &mut moved| {
            let resting = now - moved >= REST_TIME;
            if resting {
                self.changed.insert(id);
            } else if !self.clients.is_empty()
                && let Some(value) = self.records.get(&id).and_then(|record| record.streamed)
            {
                self.poses
                    .push((Audience::All, ToClient::Stream { id, stamp: Stamp::at(now), value }));
            }
            !resting
        });
    }

    fn describe(&self, id: TargetId, scene: &Scene, now: f64) -> Option<ToClient> {
        let (paths, record) = (scene.target_paths.paths(id)?, self.record(id)?.clone());
        Some(ToClient::Target { id, paths, stamp: Stamp::at(now), record })
    }

    fn everything(&self, scene: &Scene, now: f64) -> Vec<ToClient> {
        let hand = |&id| Some(ToClient::Hand { id, paths: scene.hand_paths.paths(id)? });
        (scene.hands.keys().filter_map(hand))
            .chain(self.graves.values().cloned())
            .chain(self.records.keys().filter_map(|&id| self.describe(id, scene, now)))
            .chain([ToClient::Welcome { stamp: Stamp::at(now) }])
            .collect()
    }
}

fn addressed(messages: &[(Audience, ToClient)], peer: PeerId) -> impl Iterator<Item = &ToClient> {
    messages.iter().filter(move |(audience, _)| audience.includes(peer)).map(|(_, message)| message)
}
