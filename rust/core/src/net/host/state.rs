//! All that the server keeps, and the changes to grips that its other files share.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use glam::Vec3;

use super::feed::Feed;
use super::hand::HostHand;
use super::request::Command;
use super::use_state::{HostHold, HostUse};
use crate::FastMap;
use crate::event::Spot;
use crate::event::{Event, Throw};
use crate::ledger::{Capacity, Ledger};
use crate::net::protocol::{
    Allowance, HandNews, Holders, ReleaseReason, Reply, RequestId, Sample, ToClient,
};
use crate::scene::{HandId, PawnId, PeerId, Scene, TargetId};

pub type Claims = Ledger<TargetId, HandId, PawnId>;

#[derive(Debug, Default)]
pub(crate) struct Host {
    pub ledger: Claims,
    pub feed: Feed,
    pub events: VecDeque<Event>,
    /// Replies to this machine's own requests, which skip the wire and nothing else.
    pub own_replies: Vec<(RequestId, Reply)>,
    pub(super) hands: FastMap<HandId, HostHand>,
    pub(super) holds: BTreeMap<HandId, HostHold>,
    pub(super) uses: BTreeMap<HandId, HostUse>,
    pub(super) commands: VecDeque<(HandId, Command)>,
    /// Peers that have had a hand removed.
    pub had_hand_removed: BTreeSet<PeerId>,
    pub allowances: BTreeMap<PeerId, Allowance>,
    /// Hands with a sample to validate.
    pub(super) sampled: Vec<HandId>,
}

impl Host {
    pub fn hand(&self, hand: HandId) -> Option<&HostHand> {
        self.hands.get(&hand)
    }

    pub(super) fn note_sample(
        &mut self,
        id: HandId,
        sample: Sample,
        good: bool,
        scene: &Scene,
        now: f64,
    ) {
        // A sample that has overtaken its release must not drag the item along.
        let good = good && !(sample.hand.let_go && self.ledger.held_by(id).is_some());
        if let (Some(hand), Some(state)) = (scene.hands.get(&id), self.hands.get_mut(&id))
            && let Some((stamp, pose)) =
                state.record_sample(sample, good, hand.controller != PeerId::SERVER, now)
            && self.feed.peers().next().is_some()
        {
            let message =
                ToClient::HandPose { id, stamp, pose: pose.into(), tracked: sample.tracked };
            self.feed.streams.relay(id, hand.controller, &message);
        }
    }

    /// Where the hand's pawn is in this tick.
    pub fn locate(&mut self, hand: HandId, controller: PeerId, place: Vec3, now: f64) {
        self.feed.streams.locate(hand, controller, place);
        self.hands.entry(hand).or_default().pawn_track.record(now, place);
    }

    pub(super) fn reply(&mut self, peer: PeerId, request: RequestId, reply: Reply) {
        if peer == PeerId::SERVER {
            self.own_replies.push((request, reply));
        } else {
            self.feed.send_to(peer, ToClient::Reply { request, reply });
        }
    }

    pub fn set_load(&mut self, hand: HandId, load: f32) {
        let load = (load * f32::from(u8::MAX)).round() as u8;
        if self.feed.status(hand).map_or(0, |status| status.load) != load {
            self.feed.tell(hand, HandNews::Load(load));
        }
    }

    /// Carries on a grip that a lost server had granted.
    pub fn adopt(&mut self, target: TargetId, hand: HandId, pawn: PawnId) {
        self.ledger.equip(target, pawn);
        if self.ledger.claim(target, hand, pawn, Capacity::TwoHands).is_ok() {
            self.holders_changed(target, hand);
        }
    }

    pub fn end_grip(&mut self, hand: HandId, reason: ReleaseReason, throw: Option<Throw>) {
        let Some(target) = self.ledger.held_by(hand) else { return };
        // A player who is cut off has not dropped what they had equipped.
        if reason == ReleaseReason::TrackingLost {
            self.keep_slot(hand);
        }
        self.end_use_on(hand, target);
        self.set_load(hand, 0.0);
        self.ledger.release(hand);

        let last = self.ledger.hands(target).next().is_none();
        self.events.push_back(Event::GripEnded { target, hand, last, reason, throw });
        self.holders_changed(target, hand);
    }

    /// Has an equipped item go back to its slot when `hand` lets go, unless another hand is on it.
    pub fn keep_slot(&mut self, hand: HandId) {
        let alone = self.ledger.held_by(hand).filter(|&item| self.ledger.hands(item).count() == 1);
        if let Some((item, stowage)) =
            alone.and_then(|item| Some((item, self.ledger.slots().of(item)?)))
        {
            self.ledger.set_slot(item, Some(stowage.slot));
            self.end_uses_of(item);
            self.ledger
                .linked_parent(item)
                .inspect(|&parent| _ = self.ledger.unreserve(item, parent));
        }
    }

    /// Tells the item, its inventories and the clients of a change to its slot, if there is one.
    pub fn publish_slot(&mut self, item: TargetId) {
        let (before, now) = (
            self.feed.record(item).and_then(|record| record.stowage),
            self.ledger.slots().of(item),
        );
        if before != now {
            self.feed.set_stowage(item, now);
            let inventories = before.into_iter().chain(now).map(|stowage| stowage.slot.inventory);
            self.events.extend([item].into_iter().chain(inventories).map(Event::TargetChanged));
        }
    }

    /// Ends every grip on `target`, the primary one last.
    pub fn end_grips_on(&mut self, target: TargetId, reason: ReleaseReason) {
        for hand in self.ledger.hands(target).collect::<Holders>().into_iter().rev() {
            self.end_grip(hand, reason, None);
        }
    }

    /// Ends the grips on `target` with no throw, and has it go to `spot`.
    pub fn put_down(&mut self, target: TargetId, hand: HandId, spot: Spot) {
        self.end_grips_on(target, ReleaseReason::Released);
        self.events.push_back(Event::Placed { target, hand, spot });
    }

    pub(super) fn holders_changed(&mut self, target: TargetId, hand: HandId) {
        self.feed.set_holders(target, self.ledger.hands(target).collect());
        self.events.extend([Event::TargetChanged(target), Event::HandChanged(hand)]);
        self.publish_slot(target);
    }
}
