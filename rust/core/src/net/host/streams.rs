//! What goes out unreliably: moving targets and other players' hands.

use std::collections::BTreeMap;

use glam::Vec3;

use super::stream_entry::{Content, ROUND, StreamHeader, StreamKey};
use super::viewer::{ScratchBuffers, Viewer};
use crate::FastMap;
use crate::math::Track;
use crate::net::protocol::{Move, Packer, Sink, Stamp, Streamed, ToClient, append};
use crate::scene::{HandId, PeerId, TargetId};

/// A target that has not moved for this long has its pose confirmed reliably.
const REST_TIME: f64 = 0.1;
const DEFAULT_BUDGET: f64 = 30_000.0;

/// Each stream has one index into `headers`, `contents` and every viewer's `sent`.
#[derive(Debug, Default)]
pub struct Streams {
    /// Bytes a second for each client.
    pub budget: Option<f64>,
    indices: FastMap<StreamKey, usize>,
    headers: Vec<StreamHeader>,
    contents: Vec<Content>,
    viewers: BTreeMap<PeerId, Viewer>,
    scratch: ScratchBuffers,
    flushes: u64,
    /// The flush that began the current round, and its time.
    round: (u64, f64),
}

impl Streams {
    fn entry(&mut self, key: StreamKey) -> (&mut StreamHeader, &mut Content) {
        let index = *self.indices.entry(key).or_insert(self.headers.len());
        if index == self.headers.len() {
            let is_hand = matches!(key, StreamKey::Hand(_));
            self.headers.push(StreamHeader {
                since: 0,
                place: Vec3::ZERO,
                owner: PeerId::NOBODY,
                bytes: 0.0,
                is_hand,
            });
            self.contents.push(match key {
                StreamKey::Target(id) => {
                    Content::Target { id, moved: 0.0, change: None, shown: Track::default() }
                }
                StreamKey::Hand(id) => Content::Hand { id, poses: Vec::new(), last: 0 },
            });
        }
        (&mut self.headers[index], &mut self.contents[index])
    }

    fn forget(&mut self, key: StreamKey) {
        let Some(index) = self.indices.remove(&key) else { return };
        self.viewers.values_mut().for_each(|viewer| viewer.swap_remove(index, self.headers.len()));
        self.headers.swap_remove(index);
        self.contents.swap_remove(index);
        self.indices.extend(self.contents.get(index).map(|moved| (moved.key(), index)));
    }

    pub fn note_move(&mut self, target: TargetId, place: Vec3, now: f64) {
        if let (header, Content::Target { moved, .. }) = self.entry(StreamKey::Target(target)) {
            (*moved, header.place) = (now, place);
        }
    }

    pub fn stop(&mut self, target: TargetId) {
        self.forget(StreamKey::Target(target));
    }

    /// Where clients were shown a target that is still moving.
    pub fn shown_at(&self, target: TargetId, time: f64) -> Option<Streamed> {
        match &self.contents[*self.indices.get(&StreamKey::Target(target))?] {
            Content::Target { shown, .. } => shown.at(time),
            Content::Hand { .. } => None,
        }
    }

    /// Where the hand's pawn is.
    pub fn locate(&mut self, hand: HandId, controller: PeerId, place: Vec3) {
        let (header, _) = self.entry(StreamKey::Hand(hand));
        (header.owner, header.place) = (controller, place);
        if let Some(viewer) = self.viewers.get_mut(&controller) {
            viewer.pawn = Some(place);
        }
    }

    pub fn relay(&mut self, hand: HandId, controller: PeerId, pose: &ToClient) {
        let next = self.flushes + 1;
        if let (header, Content::Hand { poses, last, .. }) = self.entry(StreamKey::Hand(hand)) {
            // However many a client sends, the others get two.
            poses.drain(..if header.since == next { *last } else { poses.len() });
            *last = poses.len();
            append(pose, poses);
            (header.since, header.owner, header.bytes) = (next, controller, poses.len() as f32);
        }
    }

    pub fn forget_hand(&mut self, hand: HandId) {
        self.forget(StreamKey::Hand(hand));
    }

    pub fn forget_viewer(&mut self, peer: PeerId) {
        self.viewers.remove(&peer);
    }

    /// Begins a flush, and names the targets that have come to rest.
    pub fn advance(&mut self, now: f64, mut rests: impl FnMut(TargetId)) {
        self.flushes += 1;
        if now - self.round.1 < ROUND - 1e-6 {
            return;
        }
        self.round = (self.flushes, now);
        for index in (0..self.contents.len()).rev() {
            if let Content::Target { id, moved, .. } = self.contents[index]
                && now - moved >= REST_TIME
            {
                self.stop(id);
                rests(id);
            }
        }
    }

    /// `describe` gives a target's value, the move to that, and the peer that holds it.
    pub fn update(
        &mut self,
        now: f64,
        describe: impl Fn(TargetId) -> Option<(Streamed, Move, PeerId)>,
    ) {
        for (header, content) in self.headers.iter_mut().zip(&mut self.contents) {
            let Content::Target { id, change, shown, .. } = content else { continue };
            header.since = 0;
            let Some((value, latest, owner)) = describe(*id) else { continue };
            if self.round.0 == self.flushes {
                shown.record(Stamp::at(now).seconds(), value);
            }
            *change = Some(latest);
            let previous_id = TargetId(id.0.wrapping_sub(1));
            (header.since, header.owner, header.bytes) =
                (self.round.0, owner, latest.bits(previous_id) as f32 / 8.0);
        }
    }

    /// Sends as much of what `peer` is owed as its budget allows.
    pub fn serve(&mut self, peer: PeerId, now: f64, packer: &mut Packer, send: &mut impl Sink) {
        let viewer = self.viewers.entry(peer).or_insert_with(|| Viewer::new(peer));
        let budget = self.budget.unwrap_or(DEFAULT_BUDGET);
        if viewer.choose(&self.headers, budget, (self.flushes, now), &mut self.scratch) {
            viewer.send(&self.contents, now, &mut self.scratch, packer, send);
        }
    }
}
