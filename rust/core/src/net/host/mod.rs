//! The server: it validates requests and owns the truth. Single-player is a host with no clients.
//!
//! The host cannot see the world, so it decides in steps. It hands out an [`WorldQuery`]; the
//! engine answers with [`WorldFacts`]; the host checks them against the state as it is by then.
//! A grab is then [`Provisional`] until its target agrees.

mod decision;
mod feed;
mod hand;
mod query;
mod streams;
mod uses;
mod validation;
mod viewer;

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::hash::Hash;

use glam::Vec3;

pub(crate) use self::feed::Feed;
use self::hand::{HostHand, is_plausible};
use self::query::Subject;
pub use self::query::{MAX_PAWN_DRIFT, Provisional, WorldFacts, WorldQuery};
use self::uses::{HostHold, HostUse};
use crate::FastMap;
use crate::event::{Event, Fault, Throw};
use crate::ledger::{Capacity, Ledger};
use crate::math::Pose;
use crate::net::protocol::{
    Allowance, Holders, Intent, MAX_PENDING_REQUESTS, Name, REQUEST_RATE, Rejection, ReleaseReason,
    Reply, RequestId, Sample, ToClient, ToServer, UseUpdate,
};
use crate::scene::{Directory, HandId, PawnId, PeerId, Scene, TargetId};

/// How far back a moving target is taken: a slow link, a resent request and the longest delay.
const MAX_REWIND: f64 = 0.75;

pub type Claims = Ledger<TargetId, HandId, PawnId>;

#[derive(Clone, Debug)]
struct Request {
    id: RequestId,
    peer: PeerId,
    hand: HandId,
    sample: Sample,
    pawn: Pose,
    intent: Intent<TargetId>,
}

#[derive(Debug)]
enum Command {
    Request(Request),
    Cancel { grip: RequestId, reason: ReleaseReason },
    UseUpdate(UseUpdate),
    Sample(Sample),
}

#[derive(Debug, Default)]
pub(crate) struct Host {
    pub ledger: Claims,
    pub feed: Feed,
    pub events: VecDeque<Event>,
    /// Replies to this machine's own requests, which skip the wire and nothing else.
    pub own_replies: Vec<(RequestId, Reply)>,
    hands: FastMap<HandId, HostHand>,
    holds: BTreeMap<HandId, HostHold>,
    uses: BTreeMap<HandId, HostUse>,
    commands: VecDeque<(HandId, Command)>,
    /// Peers that have had a hand removed.
    pub had_hand_removed: BTreeSet<PeerId>,
    pub allowances: BTreeMap<PeerId, Allowance>,
    /// Hands with a sample to judge.
    sampled: Vec<HandId>,
}

impl Host {
    pub fn hand(&self, hand: HandId) -> Option<&HostHand> {
        self.hands.get(&hand)
    }

    pub fn receive(
        &mut self,
        peer: PeerId,
        message: ToServer,
        scene: &Scene,
        now: f64,
    ) -> Result<(), Fault> {
        let own = |name| {
            resolve(name, &scene.hand_paths)
                .filter(|hand| scene.hands.get(hand).is_some_and(|hand| hand.controller == peer))
        };
        match message {
            ToServer::Hello => self.feed.greet(peer),
            _ if peer != PeerId::SERVER && !self.feed.serves(peer) => {}
            ToServer::Poses { stamp, eyes, hands } => {
                for (name, stance, tracked) in hands {
                    let Some(hand) = own(name) else { continue };
                    let state = self.hands.entry(hand).or_default();
                    let was_waiting = state.incoming.is_some();
                    state.offer(Sample { stamp, eyes, hand: stance, tracked });
                    if state.incoming.is_some() && !was_waiting {
                        self.sampled.push(hand);
                    }
                }
            }
            ToServer::Request { id, hand, sample, pawn, intent } => {
                let Some(hand) = own(hand) else {
                    self.reply(peer, id, Rejection::Unavailable.into());
                    // A client may go on using a hand for a while after the server has freed it.
                    let gone = resolve(hand, &scene.hand_paths).is_none()
                        && self.had_hand_removed.contains(&peer);
                    return if gone { Ok(()) } else { Err(Fault::ForeignHand) };
                };
                let intent = intent.rename(|target| resolve(target, &scene.target_paths));
                // A flood must not trap an item in the hand.
                let lets_go = matches!(intent, Intent::Release { .. })
                    && self.ledger.held_by(hand).is_some()
                    && self.hands.get(&hand).is_some_and(|state| state.queued == 0);
                let allowed = self.may_ask(peer, now) || lets_go;
                let request = Request { id, peer, hand, sample, pawn, intent };
                if !(allowed && self.enqueue(hand, Command::Request(request))) {
                    self.reply(peer, id, Rejection::HandBusy.into());
                }
                return if allowed { Ok(()) } else { Err(Fault::Flood) };
            }
            ToServer::Cancel { hand, grip, reason } => {
                if let Some(hand) = own(hand) {
                    self.enqueue(hand, Command::Cancel { grip, reason });
                }
            }
            ToServer::Sample { hand, sample } => {
                if let Some(hand) = own(hand).filter(|_| self.may_ask(peer, now)) {
                    self.enqueue(hand, Command::Sample(sample));
                }
            }
            ToServer::Debug { id, command } => {
                self.may_ask(peer, now).then_some(()).ok_or(Fault::Flood)?;
                self.events.push_back(Event::DebugAsked { peer, id, command });
            }
            ToServer::UseUpdate { hand, cue } => {
                if let Some(hand) = own(hand) {
                    self.enqueue(hand, Command::UseUpdate(cue));
                }
            }
        }
        Ok(())
    }

    fn enqueue(&mut self, hand: HandId, command: Command) -> bool {
        let state = self.hands.entry(hand).or_default();
        // An honest hand may follow each of its requests with two cues or cancellations.
        let has_room = state.queued <= 3 * MAX_PENDING_REQUESTS;
        if has_room {
            state.queued += 1;
            self.commands.push_back((hand, command));
        }
        has_room
    }

    /// Requests come first: the samples that rode with them are the older ones.
    pub fn next_query(&mut self, scene: &Scene, now: f64) -> Option<WorldQuery> {
        let subject = self
            .next_command(now)
            .or_else(|| self.next_hold(now))
            .or_else(|| self.next_sample())?;
        let (hand, sample) = subject.sample();
        let plausible =
            scene.hands.get(&hand).is_some_and(|hand| is_plausible(&sample, &hand.facts.limits));
        let earlier_pawn =
            self.hands.get(&hand).and_then(|state| state.pawn_when_sent(sample, now));
        let seen = match subject.request().map(|request| &request.intent) {
            Some(&Intent::Grab { target: Some(target), seen: Some(seen) }) => {
                self.feed.streams.shown_at(target, seen.seconds().max(now - MAX_REWIND))
            }
            _ => None,
        };
        Some(WorldQuery { subject, plausible, earlier_pawn, seen })
    }

    fn next_command(&mut self, now: f64) -> Option<Subject> {
        loop {
            let (hand, command) = self.commands.pop_front()?;
            let taken_by = self.hands.get_mut(&hand).map(|state| {
                state.queued = state.queued.saturating_sub(1);
                state.grip
            });
            match command {
                Command::Request(request) => {
                    self.close_ending_use(hand);
                    return Some(Subject::Request(request));
                }
                Command::Sample(sample) => return Some(Subject::Sample(hand, sample)),
                Command::Cancel { grip, reason } if taken_by.is_some_and(|taken| taken <= grip) => {
                    self.end_grip(hand, reason.forced(), None);
                }
                Command::Cancel { .. } => {}
                Command::UseUpdate(cue) => self.take_cue(hand, cue, now),
            }
        }
    }

    fn next_sample(&mut self) -> Option<Subject> {
        loop {
            let hand = self.sampled.pop()?;
            if let Some(sample) = self.hands.get_mut(&hand).and_then(|state| state.incoming.take())
            {
                return Some(Subject::Sample(hand, sample));
            }
        }
    }

    fn note_sample(&mut self, id: HandId, sample: Sample, good: bool, scene: &Scene, now: f64) {
        // It has overtaken the release, and must not take the item along.
        let good = good && !(sample.hand.let_go && self.ledger.held_by(id).is_some());
        if let (Some(hand), Some(state)) = (scene.hands.get(&id), self.hands.get_mut(&id))
            && let Some((stamp, stance)) = state.judged(sample, good, now)
            && self.feed.peers().next().is_some()
        {
            let pose =
                ToClient::HandPose { id, stamp, stance: stance.into(), tracked: sample.tracked };
            self.feed.streams.relay(id, hand.controller, &pose);
        }
    }

    /// Where the hand's pawn is in this tick.
    pub fn locate(&mut self, hand: HandId, controller: PeerId, place: Vec3, now: f64) {
        self.feed.streams.locate(hand, controller, place);
        self.hands.entry(hand).or_default().trail.record(now, place);
    }

    /// Whether a client is within its rate of requests that cost physics queries.
    fn may_ask(&mut self, peer: PeerId, now: f64) -> bool {
        peer == PeerId::SERVER
            || self.allowances.entry(peer).or_default().spend(1.0, REQUEST_RATE, now)
    }

    fn reply(&mut self, peer: PeerId, request: RequestId, reply: Reply) {
        if peer == PeerId::SERVER {
            self.own_replies.push((request, reply));
        } else {
            self.feed.tell(peer, ToClient::Reply { request, reply });
        }
    }

    /// Carries on a grip that a lost server had granted.
    pub fn adopt(&mut self, target: TargetId, hand: HandId, pawn: PawnId) {
        if self.ledger.claim(target, hand, pawn, Capacity::TwoHands).is_ok() {
            self.holders_changed(target, hand);
        }
    }

    pub fn end_grip(&mut self, hand: HandId, reason: ReleaseReason, throw: Option<Throw>) {
        if let Some(target) = self.ledger.release(hand) {
            let last = self.ledger.hands(target).next().is_none();
            self.events.push_back(Event::GripEnded { target, hand, last, reason, throw });
            self.holders_changed(target, hand);
        }
    }

    /// Ends every grip on `target`, the primary one last.
    pub fn end_grips_on(&mut self, target: TargetId, reason: ReleaseReason) {
        for hand in self.ledger.hands(target).collect::<Holders>().into_iter().rev() {
            self.end_grip(hand, reason, None);
        }
    }

    /// Ends the hand's grip and use, and forgets its history, so that another controller starts afresh.
    pub fn reset_hand(&mut self, hand: HandId) {
        self.end_grip(hand, ReleaseReason::Cancelled, None);
        self.end_use(hand);
        self.hands.remove(&hand);
    }

    /// Releases the remote hands that have fallen silent.
    pub fn expire(&mut self, scene: &Scene, now: f64) {
        for (&id, hand) in &scene.hands {
            let silent = |state: &HostHand| now - state.last_heard > hand.facts.limits.pose_timeout;
            if hand.controller != PeerId::SERVER && self.hands.get(&id).is_some_and(silent) {
                self.end_grip(id, ReleaseReason::TrackingLost, None);
                self.cancel_use(id);
            }
        }
    }

    fn holders_changed(&mut self, target: TargetId, hand: HandId) {
        self.feed.set_holders(target, self.ledger.hands(target).collect());
        self.events.extend([Event::TargetChanged(target), Event::HandChanged(hand)]);
    }
}

fn resolve<Id: Copy + Eq + Hash>(name: Name<Id>, directory: &Directory<Id>) -> Option<Id> {
    match name {
        Name::Id(id) => directory.contains(id).then_some(id),
        Name::Path(paths) => directory.candidates(paths).next(),
    }
}
