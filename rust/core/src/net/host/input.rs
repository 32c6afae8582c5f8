//! Queues what peers send, turns the queue into queries, and times out the hands that send nothing.

use std::hash::Hash;
use std::iter;

use super::hand::{HostHand, is_plausible};
use super::query::{QueryKind, WorldQuery};
use super::request::{Command, Request};
use super::state::Host;
use crate::event::{Event, Fault};
use crate::net::protocol::{
    HandNews, Intent, MAX_PENDING_REQUESTS, Name, REQUEST_RATE, Rejection, ReleaseReason, Sample,
    SentHand, ToServer,
};
use crate::scene::{Directory, HandId, PeerId, Scene};

/// How far back a moving target is rewound: a slow link, a resent request and the longest delay.
const MAX_REWIND: f64 = 0.75;

impl Host {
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
            ToServer::Hello => self.feed.add_client(peer),
            _ if peer != PeerId::SERVER && !self.feed.serves(peer) => {}
            ToServer::Poses { stamp, eyes, hands } => {
                for SentHand { name, pose, route, tracked } in hands {
                    let Some(hand) = own(name) else { continue };
                    let state = self.hands.entry(hand).or_default();
                    let was_waiting = state.incoming.is_some();
                    state.offer(Sample { stamp, eyes, hand: pose, route, pinch: None, tracked });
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
                let allowed = self.allows_request(peer, now) || lets_go;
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
                if let Some(hand) = own(hand).filter(|_| self.allows_request(peer, now)) {
                    self.enqueue(hand, Command::Sample(sample));
                }
            }
            ToServer::Debug { id, command } => {
                self.allows_request(peer, now).then_some(()).ok_or(Fault::Flood)?;
                self.events.push_back(Event::DebugAsked { peer, id, command });
            }
            ToServer::Ground { hand, path } => {
                // Each is passed on to every client, so it counts as many requests.
                let cost = 4 + path.len() / 16;
                let allowed = (0..cost).all(|_| self.allows_request(peer, now));
                allowed.then_some(()).ok_or(Fault::Flood)?;
                own(hand)
                    .into_iter()
                    .for_each(|hand| self.feed.tell(hand, HandNews::Ground(path.clone())));
            }
            ToServer::Received { bytes } => self.feed.note_received(peer, bytes),
            ToServer::UseUpdate { hand, update } => {
                if let Some(hand) = own(hand) {
                    self.enqueue(hand, Command::UseUpdate(update));
                }
            }
        }
        Ok(())
    }

    fn enqueue(&mut self, hand: HandId, command: Command) -> bool {
        let state = self.hands.entry(hand).or_default();
        // An honest hand may follow each of its requests with two updates or cancellations.
        let has_room = state.queued <= 3 * MAX_PENDING_REQUESTS;
        if has_room {
            state.queued += 1;
            self.commands.push_back((hand, command));
        }
        has_room
    }

    /// Requests come first: the samples that came with them are the older ones.
    pub fn next_query(&mut self, scene: &Scene, now: f64) -> Option<WorldQuery> {
        let asked = self.next_command(scene, now).or_else(|| self.next_hold(now));
        let kind = asked.or_else(|| self.next_sample())?;
        let (hand, sample) = kind.sample();
        let plausible =
            scene.hands.get(&hand).is_some_and(|hand| is_plausible(&sample, &hand.facts.limits));
        let earlier_pawn =
            self.hands.get(&hand).and_then(|state| state.pawn_when_sent(sample, now));
        let seen = match kind.request().map(|request| &request.intent) {
            Some(&Intent::Grab { target: Some(target), seen: Some(seen) }) => {
                self.feed.streams.shown_at(target, seen.seconds().max(now - MAX_REWIND))
            }
            _ => None,
        };
        Some(WorldQuery { kind, plausible, earlier_pawn, seen })
    }

    /// The first command that need not wait. Requests that a stall has bunched up are spread out
    /// again, and hold up their own hand's later commands.
    fn first_due(&self, scene: &Scene, now: f64) -> Option<usize> {
        let is_early = |request: &Request| {
            let both = self.hands.get(&request.hand).zip(scene.hands.get(&request.hand));
            request.peer != PeerId::SERVER
                && matches!(request.intent, Intent::Grab { .. } | Intent::Interact { .. })
                && both.is_some_and(|(state, hand)| {
                    state.is_early(request.sample.stamp, now, &hand.facts.limits)
                        || state.has_just_waited(now)
                })
        };
        let mut waiting = Vec::new();
        self.commands.iter().position(|(hand, command)| {
            if !waiting.contains(hand)
                && matches!(command, Command::Request(request) if is_early(request))
            {
                waiting.push(*hand);
            }
            !waiting.contains(hand)
        })
    }

    fn next_command(&mut self, scene: &Scene, now: f64) -> Option<QueryKind> {
        loop {
            let (hand, command) = self.commands.remove(self.first_due(scene, now)?)?;
            let taken_by = self.hands.get_mut(&hand).map(|state| {
                state.queued = state.queued.saturating_sub(1);
                state.grip
            });
            match command {
                Command::Request(request) => {
                    self.close_ending_use(hand);
                    return Some(QueryKind::Request(request));
                }
                Command::Sample(sample) => return Some(QueryKind::Sample(hand, sample)),
                Command::Cancel { grip, reason } if taken_by.is_some_and(|taken| taken <= grip) => {
                    self.end_grip(hand, reason.forced(), None);
                }
                Command::Cancel { .. } => {}
                Command::UseUpdate(update) => self.apply_use_update(hand, update),
            }
        }
    }

    fn next_sample(&mut self) -> Option<QueryKind> {
        let mut newest_first = iter::from_fn(|| self.sampled.pop());
        newest_first.find_map(|hand| {
            Some(QueryKind::Sample(hand, self.hands.get_mut(&hand)?.incoming.take()?))
        })
    }

    /// Whether a client is within its rate of requests that cost physics queries.
    fn allows_request(&mut self, peer: PeerId, now: f64) -> bool {
        peer == PeerId::SERVER
            || self.allowances.entry(peer).or_default().spend(1.0, REQUEST_RATE, now)
    }

    /// Ends the hand's grip and use, and forgets its history, so that another controller starts afresh.
    pub fn reset_hand(&mut self, hand: HandId) {
        self.keep_slot(hand);
        self.end_grip(hand, ReleaseReason::Cancelled, None);
        self.end_use(hand);
        self.hands.remove(&hand);
    }

    /// Releases the remote hands that have fallen silent.
    pub fn expire(&mut self, scene: &Scene, now: f64) {
        for (&id, hand) in &scene.hands {
            let silent = |state: &HostHand| state.is_silent(now, &hand.facts.limits);
            if hand.controller != PeerId::SERVER && self.hands.get(&id).is_some_and(silent) {
                self.end_grip(id, ReleaseReason::TrackingLost, None);
                self.cancel_use(id);
            }
        }
    }
}

fn resolve<Id: Copy + Eq + Hash>(name: Name<Id>, directory: &Directory<Id>) -> Option<Id> {
    match name {
        Name::Id(id) => directory.contains(id).then_some(id),
        Name::Path(paths) => directory.candidates(paths).next(),
    }
}
