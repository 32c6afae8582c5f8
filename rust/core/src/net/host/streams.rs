//! What goes out unreliably: moving targets and other players' hands.

use std::collections::BTreeMap;

use glam::Vec3;

use super::viewer::{Viewer, Workbench};
use crate::FastMap;
use crate::math::Track;
use crate::net::protocol::{Move, Packer, Sink, Stamp, Streamed, ToClient, append};
use crate::scene::{HandId, PeerId, TargetId};

/// Seconds between the poses of a moving target.
pub const ROUND: f64 = 1.0 / 30.0;
/// A target that has not moved for this long has its pose confirmed reliably.
const REST_TIME: f64 = 0.1;
const DEFAULT_BUDGET: f64 = 30_000.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Subject {
    Target(TargetId),
    Hand(HandId),
}

/// What every client weighs about one thing. It is small, as they all go through all of them.
#[derive(Clone, Copy, Debug)]
pub struct News {
    /// The flush from which it is new, or 0 if there is nothing to send.
    pub since: u64,
    pub place: Vec3,
    /// Who holds a target, or controls a hand.
    pub owner: PeerId,
    pub bytes: f32,
    pub is_hand: bool,
}

#[derive(Debug)]
pub enum Content {
    Target {
        id: TargetId,
        moved: f64,
        change: Option<Move>,
        /// What clients have been shown, for judging what they reach for.
        shown: Track<Streamed>,
    },
    Hand {
        id: HandId,
        /// The encoded poses that came for one flush, and where the last of them starts.
        poses: Vec<u8>,
        last: usize,
    },
}

/// Each thing has one index into `news`, `contents` and every viewer's memory.
#[derive(Debug, Default)]
pub struct Streams {
    /// Bytes a second for each client.
    pub budget: Option<f64>,
    indices: FastMap<Subject, usize>,
    news: Vec<News>,
    contents: Vec<Content>,
    viewers: BTreeMap<PeerId, Viewer>,
    workbench: Workbench,
    flushes: u64,
    /// The flush that began the current round, and its time.
    round: (u64, f64),
}

impl Content {
    fn subject(&self) -> Subject {
        match *self {
            Self::Target { id, .. } => Subject::Target(id),
            Self::Hand { id, .. } => Subject::Hand(id),
        }
    }
}

impl Streams {
    fn entry(&mut self, subject: Subject) -> (&mut News, &mut Content) {
        let index = *self.indices.entry(subject).or_insert(self.news.len());
        if index == self.news.len() {
            let is_hand = matches!(subject, Subject::Hand(_));
            self.news.push(News {
                since: 0,
                place: Vec3::ZERO,
                owner: PeerId::NOBODY,
                bytes: 0.0,
                is_hand,
            });
            self.contents.push(match subject {
                Subject::Target(id) => {
                    Content::Target { id, moved: 0.0, change: None, shown: Track::default() }
                }
                Subject::Hand(id) => Content::Hand { id, poses: Vec::new(), last: 0 },
            });
        }
        (&mut self.news[index], &mut self.contents[index])
    }

    fn forget(&mut self, subject: Subject) {
        let Some(index) = self.indices.remove(&subject) else { return };
        self.viewers.values_mut().for_each(|viewer| viewer.swap_remove(index, self.news.len()));
        self.news.swap_remove(index);
        self.contents.swap_remove(index);
        self.indices.extend(self.contents.get(index).map(|moved| (moved.subject(), index)));
    }

    pub fn note_move(&mut self, target: TargetId, place: Vec3, now: f64) {
        if let (news, Content::Target { moved, .. }) = self.entry(Subject::Target(target)) {
            (*moved, news.place) = (now, place);
        }
    }

    pub fn stop(&mut self, target: TargetId) {
        self.forget(Subject::Target(target));
    }

    /// Where clients were shown a target that is still moving.
    pub fn shown_at(&self, target: TargetId, time: f64) -> Option<Streamed> {
        match &self.contents[*self.indices.get(&Subject::Target(target))?] {
            Content::Target { shown, .. } => shown.at(time),
            Content::Hand { .. } => None,
        }
    }

    /// Where the hand's pawn is.
    pub fn locate(&mut self, hand: HandId, controller: PeerId, place: Vec3) {
        let (news, _) = self.entry(Subject::Hand(hand));
        (news.owner, news.place) = (controller, place);
        if let Some(viewer) = self.viewers.get_mut(&controller) {
            viewer.pawn = Some(place);
        }
    }

    pub fn relay(&mut self, hand: HandId, controller: PeerId, pose: &ToClient) {
        let next = self.flushes + 1;
        if let (news, Content::Hand { poses, last, .. }) = self.entry(Subject::Hand(hand)) {
            // However many a client sends, the others get two.
            poses.drain(..if news.since == next { *last } else { poses.len() });
            *last = poses.len();
            append(pose, poses);
            (news.since, news.owner, news.bytes) = (next, controller, poses.len() as f32);
        }
    }

    pub fn forget_hand(&mut self, hand: HandId) {
        self.forget(Subject::Hand(hand));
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
        for (news, content) in self.news.iter_mut().zip(&mut self.contents) {
            let Content::Target { id, change, shown, .. } = content else { continue };
            news.since = 0;
            let Some((value, latest, owner)) = describe(*id) else { continue };
            if self.round.0 == self.flushes {
                shown.record(Stamp::at(now).seconds(), value);
            }
            *change = Some(latest);
            let next_door = TargetId(id.0.wrapping_sub(1));
            (news.since, news.owner, news.bytes) =
                (self.round.0, owner, latest.bits(next_door) as f32 / 8.0);
        }
    }

    /// Sends as much of what `peer` is owed as its budget allows.
    pub fn serve(&mut self, peer: PeerId, now: f64, packer: &mut Packer, send: &mut impl Sink) {
        let viewer = self.viewers.entry(peer).or_insert_with(|| Viewer::new(peer));
        let budget = self.budget.unwrap_or(DEFAULT_BUDGET);
        if viewer.choose(&self.news, budget, (self.flushes, now), &mut self.workbench) {
            viewer.send(&self.contents, now, &mut self.workbench, packer, send);
        }
    }
}
