//! What goes out unreliably: moving targets and other players' hands, within each client's budget.

use std::collections::{BTreeMap, HashMap};

use glam::Vec3;
use smallvec::SmallVec;

use crate::math::Track;
use crate::protocol::{Allowance, MAX_PACKET_BYTES, Move, Moves, Rate, Stamp, Streamed, ToClient};
use crate::scene::{HandId, PeerId, TargetId};

/// Seconds between the poses of a moving target.
const ROUND: f64 = 1.0 / 30.0;
/// A target that has not moved for this long has its pose confirmed reliably.
const REST_TIME: f64 = 0.1;
/// What a snapshot may hold, leaving room for its header.
const SNAPSHOT_BITS: u32 = 8 * (MAX_PACKET_BYTES as u32 - 20);
const HEADER_BYTES: f64 = 10.0;
/// At this distance from a client's pawn a thing is sent half as often as beside it.
const NEAR: f32 = 4.0;
/// What a client's own item counts for, against one that is beside it.
const OWN_WEIGHT: f64 = 10.0;
const DEFAULT_BUDGET: f64 = 30_000.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Subject {
    Target(TargetId),
    Hand(HandId),
}

#[derive(Debug, Default)]
struct Moving {
    moved: f64,
    place: Vec3,
    /// What clients have been shown, for judging what they reach for.
    shown: Track<Streamed>,
}

#[derive(Debug)]
struct Relayed {
    controller: PeerId,
    place: Vec3,
    /// Those that came for one flush, with its number.
    poses: (u64, SmallVec<[ToClient; 1]>),
}

#[derive(Debug, Default)]
struct Viewer {
    allowance: Allowance,
    /// The flush in which each thing was last sent, and when that was.
    sent: HashMap<Subject, (u64, f64)>,
    last_snapshot: Option<f64>,
}

/// Something that clients may be owed.
pub struct News {
    subject: Subject,
    /// The flush from which it is new.
    since: u64,
    place: Vec3,
    owner: Option<PeerId>,
    bytes: f64,
    change: Option<Move>,
}

#[derive(Debug, Default)]
pub struct Streams {
    /// Bytes a second for each client.
    pub budget: Option<f64>,
    moving: BTreeMap<TargetId, Moving>,
    hands: BTreeMap<HandId, Relayed>,
    viewers: BTreeMap<PeerId, Viewer>,
    flushes: u64,
    /// The flush that began the current round, and its time.
    round: (u64, f64),
}

impl Streams {
    pub fn note_move(&mut self, target: TargetId, place: Vec3, now: f64) {
        let moving = self.moving.entry(target).or_default();
        (moving.moved, moving.place) = (now, place);
    }

    pub fn stop(&mut self, target: TargetId) {
        if self.moving.remove(&target).is_some() {
            self.forget(Subject::Target(target));
        }
    }

    /// Where clients were shown a target that is still moving.
    pub fn shown_at(&self, target: TargetId, time: f64) -> Option<Streamed> {
        self.moving.get(&target)?.shown.at(time)
    }

    fn hand(&mut self, hand: HandId, controller: PeerId) -> &mut Relayed {
        let known = self.hands.entry(hand).or_insert(Relayed {
            controller,
            place: Vec3::ZERO,
            poses: Default::default(),
        });
        known.controller = controller;
        known
    }

    /// Where the hand's pawn is.
    pub fn locate(&mut self, hand: HandId, controller: PeerId, place: Vec3) {
        self.hand(hand, controller).place = place;
    }

    pub fn relay(&mut self, hand: HandId, controller: PeerId, pose: ToClient) {
        let next = self.flushes + 1;
        let (flush, poses) = &mut self.hand(hand, controller).poses;
        // However many a client sends, the others get two.
        let stale = if *flush == next { poses.len().saturating_sub(1) } else { poses.len() };
        poses.drain(..stale);
        poses.push(pose);
        *flush = next;
    }

    pub fn forget_hand(&mut self, hand: HandId) {
        self.hands.remove(&hand);
        self.forget(Subject::Hand(hand));
    }

    pub fn forget_viewer(&mut self, peer: PeerId) {
        self.viewers.remove(&peer);
    }

    fn forget(&mut self, subject: Subject) {
        for viewer in self.viewers.values_mut() {
            viewer.sent.remove(&subject);
        }
    }

    /// Begins a flush, and returns the targets that have come to rest.
    pub fn advance(&mut self, now: f64) -> Vec<TargetId> {
        self.flushes += 1;
        if now - self.round.1 < ROUND - 1e-6 {
            return Vec::new();
        }
        self.round = (self.flushes, now);
        let resting = self.moving.iter().filter(|(_, moving)| now - moving.moved >= REST_TIME);
        let resting: Vec<_> = resting.map(|(&id, _)| id).collect();
        resting.iter().for_each(|&id| self.stop(id));
        resting
    }

    /// `describe` gives a target's value, the move to that, and the peer that holds it.
    pub fn news(
        &mut self,
        now: f64,
        describe: impl Fn(TargetId) -> Option<(Streamed, Move, Option<PeerId>)>,
    ) -> Vec<News> {
        let (mut news, mut previous) = (Vec::new(), TargetId(0));
        for (&id, moving) in &mut self.moving {
            let Some((value, change, owner)) = describe(id) else { continue };
            if self.round.0 == self.flushes {
                moving.shown.record(Stamp::at(now).seconds(), value);
            }
            let bytes = f64::from(change.bits(previous)) / 8.0;
            news.push(News {
                subject: Subject::Target(id),
                since: self.round.0,
                place: moving.place,
                owner,
                bytes,
                change: Some(change),
            });
            previous = id;
        }
        news.extend(self.hands.iter().map(
            |(&id, &Relayed { controller, place, poses: (since, ref poses) })| {
                News {
                    subject: Subject::Hand(id),
                    since,
                    place,
                    owner: Some(controller),
                    bytes: poses
                        .iter()
                        .filter_map(|pose| postcard::experimental::serialized_size(pose).ok())
                        .sum::<usize>() as f64,
                    change: None,
                }
            },
        ));
        news
    }

    /// As much of what `peer` is owed as its budget allows.
    pub fn serve(&mut self, peer: PeerId, news: &[News], now: f64) -> Vec<ToClient> {
        let per_second = self.budget.unwrap_or(DEFAULT_BUDGET);
        let rate = Rate { per_second, burst: (2.0 * ROUND * per_second).max(200.0) };
        let viewer = self.viewers.entry(peer).or_default();
        let is_owed = |news: &&News| {
            let is_echo = news.change.is_none() && news.owner == Some(peer);
            !is_echo && news.since > viewer.sent.get(&news.subject).map_or(0, |&(flush, _)| flush)
        };
        let mut owed: Vec<&News> = news.iter().filter(is_owed).collect();
        let mut left = viewer.allowance.left(rate, now) - HEADER_BYTES;
        if owed.iter().map(|news| news.bytes).sum::<f64>() > left {
            let pawn =
                self.hands.values().find(|hand| hand.controller == peer).map(|hand| hand.place);
            owed.sort_by_cached_key(|news| {
                std::cmp::Reverse(viewer.urgency(news, peer, pawn, now).to_bits())
            });
            // Among fewer, each id takes about a byte more.
            let affordable = owed.iter().take_while(|news| {
                left -= news.bytes + 1.0;
                left >= 0.0
            });
            owed.truncate(affordable.count());
        }
        viewer.sent.extend(owed.iter().map(|news| (news.subject, (self.flushes, now))));
        let mut messages =
            viewer.snapshots(owed.iter().filter_map(|news| news.change).collect(), now);
        for news in owed {
            if let Subject::Hand(id) = news.subject {
                messages
                    .extend(self.hands.get(&id).into_iter().flat_map(|hand| hand.poses.1.clone()));
            }
        }
        let bytes: usize = messages
            .iter()
            .filter_map(|message| postcard::experimental::serialized_size(message).ok())
            .sum();
        let left = viewer.allowance.left(rate, now);
        let headers = bytes.div_ceil(MAX_PACKET_BYTES - 1);
        viewer.allowance.spend(((bytes + headers) as f64).min(left), rate, now);
        messages
    }
}

impl Viewer {
    /// Never negative. Waiting makes anything urgent in the end.
    fn urgency(&self, news: &News, peer: PeerId, pawn: Option<Vec3>, now: f64) -> f64 {
        let waited = now - self.sent.get(&news.subject).map_or(0.0, |&(_, time)| time);
        let nearness = pawn.map_or(1.0, |pawn| NEAR / (NEAR + pawn.distance(news.place)));
        waited * if news.owner == Some(peer) { OWN_WEIGHT } else { nearness.into() }
    }

    fn snapshots(&mut self, mut moves: Vec<Move>, now: f64) -> Vec<ToClient> {
        moves.sort_by_key(|change| change.id);
        let (mut batches, mut bits) = (Vec::<Vec<Move>>::new(), 0);
        for change in moves {
            let longer =
                batches.last().and_then(|batch| Some(bits + change.bits(batch.last()?.id)));
            match batches.last_mut().zip(longer).filter(|&(_, bits)| bits <= SNAPSHOT_BITS) {
                Some((batch, longer)) => {
                    batch.push(change);
                    bits = longer;
                }
                None => {
                    batches.push(vec![change]);
                    bits = change.bits(TargetId(0));
                }
            }
        }
        let continues = self.last_snapshot.is_some_and(|last| now - last < 1.9 * ROUND);
        self.last_snapshot = if batches.is_empty() { self.last_snapshot } else { Some(now) };
        batches
            .into_iter()
            .map(|moves| ToClient::Snapshot {
                stamp: Stamp::at(now),
                continues,
                moves: Moves(moves),
            })
            .collect()
    }
}
